//! Rendered objects that cannot be written.

use capi_engine::{Actions, Findings, Rule};
use capi_model::budget;
use capi_schema::Reason;
use capi_topology::{Document, FailureKind, FieldPath, Rendered, Step};

use super::RenderingRule;
use crate::outcome::{Outcome, RenderedCluster, is_filled_in_later};
use crate::redact::HIDDEN;
use crate::trace::holds_generated_name;

pub(crate) const REFUSED_OBJECT: RenderingRule = Rule {
    name: "refused-object",
    actions: Actions::DENY,
    about: "The API server will refuse a rendered object of one of Cluster API's own kinds. Examples are an unknown \
            field, a wrong type, a flag or a file that is listed twice, and an even number of control plane machines. \
            The Cluster's condition often gives no reason. Nulls, empty values and fields that may be newer than this \
            policy only warn.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/5944",
    check: refused_object,
};

fn refused_object(outcome: &Outcome<'_>, findings: &mut Findings) {
    for (cluster, failure) in outcome.failures(FailureKind::BlockedField) {
        cluster.report(failure, failure.to_string(), findings);
    }
    if let Some(cluster) = outcome.rendered() {
        for rendered in cluster.rendering.objects.iter().take_while(|_| !budget::is_spent()) {
            find_refusals(cluster, rendered, findings);
        }
    }
}

fn find_refusals(cluster: &RenderedCluster<'_>, rendered: &Rendered, findings: &mut Findings) {
    for refusal in capi_schema::refusals(&rendered.object) {
        let steps = refusal.path.iter().map(|step| match step {
            capi_schema::Step::Key(key) => Step::Key(key.clone()),
            capi_schema::Step::Index(index) => Step::Index(*index),
        });
        let path = FieldPath(steps.collect());
        let origin = rendered.origin(&path);
        if cluster.context.is_offline() {
            let is_unknown =
                path.find(&rendered.object).and_then(|value| value.as_str()).is_some_and(is_filled_in_later);
            // Storing a template drops its nulls.
            let is_dropped = refusal.reason == Reason::Null && matches!(origin.place.document, Document::Template(_));
            if is_dropped || (is_unknown && refusal.reason != Reason::UnknownField) {
                continue;
            }
        }
        let keys: Vec<_> = path.iter().filter_map(Step::key).collect();
        let subject = format!("{:?} {}", refusal.reason, keys.join("."));
        // The end of the path says enough, and leaves room for the advice.
        let tail = path.iter().rposition(|step| step.key() == Some("spec")).map_or(0, |spec| spec + 1);
        let mut field =
            FieldPath(path[tail.max(path.len().saturating_sub(4)).min(path.len().saturating_sub(1))..].into());
        // A variable of several lines that is pasted in without an indent turns up as keys.
        if let Some(Step::Key(key)) = field.0.last_mut().filter(|_| refusal.reason == Reason::UnknownField)
            && rendered.may_be_computed(&path, key)
        {
            *key = HIDDEN.into();
        }
        let kind = rendered.object["kind"].as_str().unwrap_or_default();
        let message = format!("the {kind} will be refused at {field}: {}", refusal.message);
        let is_about_text = !matches!(refusal.reason, Reason::UnknownField | Reason::WrongType);
        findings
            .add_traced(cluster.trace(&[origin], Some(&rendered.role)), &subject, message)
            .only_warn_if(!refusal.is_certain || (is_about_text && holds_generated_name(rendered, &path)));
    }
}
