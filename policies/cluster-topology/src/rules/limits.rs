//! What was not checked.

use capi_engine::{Actions, Findings, Rule};
use capi_topology::FailureKind;

use super::RenderingRule;
use crate::outcome::Outcome;

pub(crate) const UNRENDERED_TOPOLOGY: RenderingRule = Rule {
    name: "unrendered-topology",
    actions: Actions::WARN_ONLY,
    about: "A topology could not be worked out, so some or all of its objects were not checked. The class has an \
            external patch, or a Go template uses a function that is random or not implemented here, or a limit on \
            steps, depth or size was reached. Failures of the inline patches before an external one are still reported.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/controllers/topology/cluster/patches/external/external_patch_generator.go",
    check: unrendered_topology,
};

fn unrendered_topology(outcome: &Outcome<'_>, findings: &mut Findings) {
    for (cluster, failure) in outcome.failures(FailureKind::ExternalPatch) {
        cluster.report(failure, format!("{failure}, and no object was checked"), findings);
    }
    // One limit is reached again by every later patch.
    if let Some((cluster, failure)) = outcome.failures(FailureKind::Unsupported).next() {
        cluster.report(failure, format!("some objects were not checked: {failure}"), findings);
    }
    // At admission, lookup-failed says why a template was not read.
    for (cluster, failure) in outcome.failures(FailureKind::UnreadTemplate) {
        if cluster.context.is_offline() {
            let message =
                format!("{failure} in the API version that the class names, so it was not checked; write both alike");
            cluster.report(failure, message, findings);
        }
    }
}

pub(crate) const UNCHECKED_CLUSTERS: RenderingRule = Rule {
    name: "unchecked-clusters",
    actions: Actions::WARN_ONLY,
    about: "An updated class has more Clusters with different inputs than one request has time to render. The warning \
            counts those that were not checked. `capi-check` has no such budget.",
    source: "https://github.com/kubewarden/kubewarden-controller/blob/3460bb7/crates/policy-server/src/cli.rs",
    check: unchecked_clusters,
};

fn unchecked_clusters(outcome: &Outcome<'_>, findings: &mut Findings) {
    let Outcome::Unchecked(context, count) = outcome else { return };
    let clusters =
        if *count == 1 { "1 Cluster of this class was".into() } else { format!("{count} Clusters of this class were") };
    let message =
        format!("{clusters} not checked, because the budget for one request is spent; check them with capi-check");
    findings.add(&context.object.spec_path(), message);
}
