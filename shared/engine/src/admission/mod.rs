//! Kubewarden's `validate` operation: a request's bytes in, a response's bytes out.

mod request;
mod response;

use capi_model::{Kind, Object, RawObject};

use self::request::Request;
use self::response::Response;
use crate::judge::{Hearing, Standing};
use crate::lookup::Lookups;
use crate::{ObjectSource, Operation, Policy, Settings};

/// Judges `{"request": …, "settings": …}` and gives the response as JSON.
pub fn validate(policy: &Policy, payload: &[u8], source: &dyn ObjectSource) -> Vec<u8> {
    Request::parse(payload)
        .and_then(|request| answer(policy, &request, source))
        .unwrap_or_else(|| Response::not_a_request().to_json())
}

/// `None` if the request lacks the object that its operation implies.
fn answer(policy: &Policy, request: &Request<'_>, source: &dyn ObjectSource) -> Option<Vec<u8>> {
    let kind = Kind::find(&request.kind.group, &request.kind.kind);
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
    let old = raw_old.map(|old| Object::new(kind, version, old));
    let namespace = request.namespace().or_else(|| object.metadata().namespace()).unwrap_or("default");
    let lookups = Lookups::new(policy, source, namespace);
    let standing =
        old.as_ref().map_or_else(|| standing_without_old(request, &object), |old| Standing::Update(old, &lookups));
    let hearing = Hearing { policy, settings: &settings, object: &object, standing, lookups: &lookups };
    if hearing.is_unchanged() {
        return Some(Response::accept().to_json());
    }
    Some(response::from_verdict(hearing.verdict(), raw))
}

/// Most traffic ends here, before any `spec` is parsed.
fn needs_no_judging(policy: &Policy, new: &RawObject<'_>, old: Option<&RawObject<'_>>) -> bool {
    (new.is_deleting() && !policy.fixes_while_deleting)
        || old.is_some_and(|old| new.reads_the_same(old, policy.watched_annotations))
}

fn standing_without_old(request: &Request<'_>, object: &Object<'_>) -> Standing<'static> {
    match request.operation {
        Operation::Delete => Standing::FirstHand,
        Operation::Create if request.is_anonymous() && object.metadata().is_stored() => Standing::Audit,
        Operation::Create => Standing::of_new(object),
        // With no old object, an old fault cannot be told from a new one.
        Operation::Update | Operation::Connect => Standing::SecondHand,
    }
}
