//! Patches that Cluster API's webhook refuses, although no Cluster uses them.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Kind;

use super::class::JudgedClass;

const SOURCE: &str =
    "https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/core/webhooks/admission/patch_validation.go";

pub(super) const UNMATCHED_SELECTOR: Rule<JudgedClass> = Rule {
    name: "unmatched-selector",
    actions: Actions::WARN,
    about: "A part of a patch's selector matches no template of the class. Its kind and its API version must \
            both be those of the class's reference, which is easily missed when a provider is upgraded. It only warns, \
            since an overlay may add the template. In a cluster, Cluster API's own webhook refuses the class.",
    source: SOURCE,
    check: unmatched_selector,
};

fn unmatched_selector(judged: &JudgedClass<'_>, findings: &mut Findings) {
    judged.report(judged.class.unmatched_selectors(), findings);
}

pub(super) const UNPARSABLE_PATCH: Rule<JudgedClass> = Rule {
    name: "unparsable-patch",
    actions: Actions::WARN,
    about: "A patch that no Cluster may use has a Go template that does not parse. Cluster API's webhook \
            refuses the class all the same. For a Cluster that does use the patch, `invalid-patch` denies.",
    source: SOURCE,
    check: unparsable_patch,
};

fn unparsable_patch(judged: &JudgedClass<'_>, findings: &mut Findings) {
    let context = judged.context;
    // Each rendering of a Cluster reports the patches that are always on.
    let renders_clusters = context.is_update() || !context.names(Kind::CLUSTER, context.namespace()).is_empty();
    judged.report(judged.class.unparsable_patches(renders_clusters), findings);
}
