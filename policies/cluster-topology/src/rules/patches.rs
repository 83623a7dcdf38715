//! Patches that fail when the topology controller applies them. It then leaves the whole cluster as it is.

use capi_engine::{Actions, Findings, Rule};
use capi_topology::{Document, Failure, FailureKind};

use super::RenderingRule;
use crate::outcome::{Outcome, RenderedCluster};

pub(crate) const UNSET_VARIABLE: RenderingRule = Rule {
    name: "unset-variable",
    actions: Actions::DENY,
    about: "A patch copies a variable, or a field of one, that this Cluster does not set. Cluster API accepts the \
            Cluster, and then stops reconciling its topology. The same goes for a builtin that the patched template \
            does not see, such as `builtin.controlPlane` in a worker's.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/controllers/topology/cluster/patches/variables/value.go",
    check: unset_variable,
};

fn unset_variable(outcome: &Outcome<'_>, findings: &mut Findings) {
    for (cluster, failure) in outcome.failures(FailureKind::UnsetVariable) {
        // In files, missing-variable says it at the Cluster.
        let is_required = |missing: &Failure| failure.subject.split(['.', '[']).next() == Some(&missing.subject);
        if !(cluster.context.is_offline() && cluster.failures(FailureKind::MissingVariable).any(is_required)) {
            // Cluster API sets this builtin up to v1.10, and from v1.11 refuses a class that copies it.
            let is_of_earlier_release = failure.subject == "builtin.cluster.network.ipFamily";
            cluster.report(failure, failure.to_string(), findings).only_warn_if(is_of_earlier_release);
        }
    }
}

pub(crate) const TEMPLATE_ERROR: RenderingRule = Rule {
    name: "template-error",
    actions: Actions::DENY,
    about: "A patch's Go template fails with this Cluster's variables, or prints something that is not YAML. Common \
            causes are a string function on an unset variable, a comparison of a number with an integer literal (every \
            variable's number is a float), and a value of several lines that is not indented.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/controllers/topology/cluster/patches/inline/json_patch_generator.go",
    check: template_error,
};

fn template_error(outcome: &Outcome<'_>, findings: &mut Findings) {
    let failures = [FailureKind::TemplateError, FailureKind::InvalidYaml].map(|kind| outcome.failures(kind));
    for (cluster, failure) in failures.into_iter().flatten() {
        cluster.report(failure, failure.to_string(), findings);
    }
}

pub(crate) const MISSING_PATCH_PATH: RenderingRule = Rule {
    name: "missing-patch-path",
    actions: Actions::DENY,
    about: "A patch's path is not in the template. `add` makes no parents and no list to append to, and `replace` and \
            `remove` need the field itself. For a template in a file this only warns, because defaults and conversion \
            add and drop fields when it is stored.",
    source: "https://github.com/nutanix-cloud-native/cluster-api-provider-nutanix/pull/386",
    check: missing_patch_path,
};

fn missing_patch_path(outcome: &Outcome<'_>, findings: &mut Findings) {
    for (cluster, failure) in outcome.failures(FailureKind::MissingPath) {
        cluster.report(failure, failure.to_string(), findings).only_warn_if(!is_template_stored(cluster, failure));
    }
}

fn is_template_stored(cluster: &RenderedCluster<'_>, failure: &Failure) -> bool {
    let mut templates = failure.origin.related.iter().filter_map(|place| match &place.document {
        Document::Template(template) => cluster.prepared.class.template(template),
        _ => None,
    });
    !cluster.context.is_offline() || templates.any(|template| template["metadata"]["uid"].is_string())
}

pub(crate) const INVALID_PATCH: RenderingRule = Rule {
    name: "invalid-patch",
    actions: Actions::DENY,
    about: "A patch that this Cluster uses has a Go template that does not parse, or a malformed operation. Helm's \
            functions, such as `toYaml`, do not exist here, and Jinja's braces must be escaped. In a cluster, Cluster \
            API's own webhook decides this, so there it only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/webhooks/patch_validation.go",
    check: invalid_patch,
};

fn invalid_patch(outcome: &Outcome<'_>, findings: &mut Findings) {
    for (cluster, failure) in outcome.failures(FailureKind::InvalidClass) {
        // A file that lacks a reference may be a fragment, which an overlay completes.
        let is_certain = cluster.context.is_offline() && failure.origin.patch.is_some();
        cluster.report(failure, failure.to_string(), findings).only_warn_if(!is_certain);
    }
}
