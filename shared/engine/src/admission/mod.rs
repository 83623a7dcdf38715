//! Kubewarden's `validate` operation: a request's bytes in, a response's bytes out.

mod repair;
mod request;
mod response;

use capi_model::{Kind, Object, RawObject, budget};

use self::request::Request;
use self::response::Response;
use crate::judgement::{Change, Channel, Event, Revision, has_same_text, judge};
use crate::lookup::Lookups;
use crate::verdict::MAX_LINES;
use crate::{ObjectSource, Operation, Policy, Report, Settings, Severity, Verdict};

/// A second judgement may blame other listed objects, which are then read again in their turn.
const MAX_REFRESHES: usize = 2;
/// What one request may spend, in about Wasm instructions. Splitting it and writing the answer come on top.
const BUDGET: u64 = 750_000_000;

/// Judges `{"request": …, "settings": …}` and gives the response as JSON.
pub fn validate(policy: &Policy, payload: &[u8], source: &dyn ObjectSource) -> Vec<u8> {
    Request::parse(payload)
        .and_then(|request| budget::limit(BUDGET, || answer(policy, &request, source)))
        .unwrap_or_else(|| Response::not_a_request().to_json())
}

/// `None` if the request lacks the object that its operation implies.
fn answer(policy: &Policy, request: &Request<'_>, source: &dyn ObjectSource) -> Option<Vec<u8>> {
    let find = if policy.is_composed() { Kind::find_any } else { Kind::find };
    let kind = find(&request.kind.group, &request.kind.kind);
    let Some(kind) = kind.filter(|kind| !request.is_for_subresource() && policy.covers(*kind, request.operation))
    else {
        return Some(Response::accept().to_json());
    };
    let (raw, raw_old) = match request.operation {
        Operation::Delete => (request.old_object.as_ref()?, None),
        Operation::Update => (request.object.as_ref()?, request.old_object.as_ref()),
        Operation::Create | Operation::Connect => (request.object.as_ref()?, None),
    };
    let version = &*request.kind.version;
    let is_unknown_version = kind.is_built_in() && !kind.versions().contains(&version);
    if !is_unknown_version && request.operation == Operation::Update && needs_no_judging(policy, raw, raw_old) {
        return Some(Response::accept().to_json());
    }

    let settings = match Settings::parse(policy, request.settings) {
        Ok(settings) => settings,
        // Hosts validate settings first. If one did not, that is no fault of the request.
        Err(_) => return Some(Response::with_invalid_settings().to_json()),
    };
    let object = Object::new(kind, version, raw);
    let old = raw_old.map(|old| Object::deferred(kind, version, old));
    let namespace = request.namespace().or_else(|| object.metadata().namespace()).unwrap_or("default");
    let lookups = Lookups::new(policy, source, namespace);
    let event = event(request, &object, old.as_ref().map(|old| Revision { object: old, lookups: &lookups }));
    let new = Revision { object: &object, lookups: &lookups };
    let respond = |can_repair| {
        let change = Change { new, event, channel: Channel::Admission, can_repair };
        Response::from_verdict(&judge_on_fresh_objects(policy, &settings, &change), raw)
    };
    // An object that cannot be patched is judged again, so that no warning claims a repair that was not made.
    let response = respond(true).or_else(|| respond(false))?;
    Some(if budget::is_spent() { response.cut_short(policy) } else { response }.to_json())
}

/// A class or a template is often mended a moment before the request that needs it, and the host's cache may not know
/// yet. So what a denial rests on is read again, and if any of it has changed, the request is judged again.
fn judge_on_fresh_objects(policy: &Policy, settings: &Settings, change: &Change<'_>) -> Verdict {
    let lookups = change.new.lookups;
    let mut verdict = judge(policy, settings, change);
    for _ in 0..MAX_REFRESHES {
        let mut denials = verdict.with(Severity::Deny).take(MAX_LINES).peekable();
        if denials.peek().is_none() || !lookups.documents.refresh(lookups.reader(), denials.flat_map(Report::sources)) {
            break;
        }
        verdict = judge(policy, settings, change);
    }
    verdict
}

/// Most traffic ends here, before any `spec` is parsed.
fn needs_no_judging(policy: &Policy, new: &RawObject<'_>, old: Option<&RawObject<'_>>) -> bool {
    (new.is_deleting() && !policy.fixes_while_deleting) || old.is_some_and(|old| has_same_text(policy, new, old))
}

fn event<'a>(request: &Request<'_>, object: &Object<'_>, old: Option<Revision<'a>>) -> Event<'a> {
    match request.operation {
        Operation::Delete => Event::Delete { is_foreground: request.is_foreground_deletion() },
        Operation::Create if request.is_anonymous() && object.metadata().is_stored() => Event::Audit,
        Operation::Create => Event::Create,
        Operation::Update | Operation::Connect => old.map_or(Event::UpdateOfOneOf(&[]), Event::Update),
    }
}
