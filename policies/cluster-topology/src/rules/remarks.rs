//! Patches that never fail, but hardly do what their author meant.

use capi_engine::{Actions, Findings, Rule, Trace};
use capi_topology::{FailureKind, RemarkKind};

use super::RenderingRule;
use crate::outcome::Outcome;

pub(crate) const MISPRINTED_VALUE: RenderingRule = Rule {
    name: "misprinted-value",
    actions: Actions::WARN,
    about: "A patch's Go template prints `<no value>`, `<nil>`, `%!d(…)`, `map[…]` or a number like `1e+06` into a \
            string. Nothing fails until a node or a provider reads that string.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/controllers/topology/cluster/patches/inline/json_patch_generator.go",
    check: |outcome, findings| report(outcome, RemarkKind::Misprint, findings),
};

pub(crate) const MISSHAPEN_VALUE: RenderingRule = Rule {
    name: "misshapen-value",
    actions: Actions::WARN,
    about: "A patch writes a list, a mapping or a scalar where the template has another of them, or appends a list as \
            one item of another. The provider's CRD very likely refuses the result. For Cluster API's own kinds, `refused-object` \
            reports this for certain.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/5944",
    check: |outcome, findings| report(outcome, RemarkKind::ChangedShape, findings),
};

pub(crate) const OVERWRITTEN_CONTENT: RenderingRule = Rule {
    name: "overwritten-content",
    actions: Actions::WARN,
    about: "A patch overwrites files, commands or users that the template or an earlier patch had, and they are lost. \
            `add` on a field that exists replaces all of it, so an `add` that loses fields of a mapping is reported too.",
    source: "https://github.com/kubernetes-sigs/cluster-api/pull/7630",
    check: |outcome, findings| report(outcome, RemarkKind::DroppedContent, findings),
};

pub(crate) const UNDONE_PATCH: RenderingRule = Rule {
    name: "undone-patch",
    actions: Actions::WARN,
    about: "Cluster API discards what a patch writes. It takes only `spec.template.spec` from a patched template, and \
            puts back a control plane's version, replicas, timeouts, machine metadata and machine template reference.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/controllers/topology/cluster/patches/patch.go",
    check: |outcome, findings| report(outcome, RemarkKind::Undone, findings),
};

fn report(outcome: &Outcome<'_>, kind: RemarkKind, findings: &mut Findings) {
    // An extension may put anything right, as when it replaces a mark that an inline patch left for it.
    let Some(cluster) =
        outcome.rendered().filter(|cluster| cluster.failures(FailureKind::ExternalPatch).next().is_none())
    else {
        return;
    };
    for remark in cluster.rendering.remarks.iter().filter(|remark| remark.kind == kind) {
        let rendered = cluster.rendering.objects.iter().find(|rendered| Some(&rendered.role) == remark.role.as_ref());
        let has_schema = rendered.is_some_and(|rendered| {
            let text = |key: &str| rendered.object[key].as_str().unwrap_or_default();
            capi_schema::schema_of(text("apiVersion"), text("kind")).is_some()
        });
        if kind == RemarkKind::ChangedShape && has_schema {
            continue;
        }
        let trace = cluster.trace(std::slice::from_ref(&remark.origin), remark.role.as_ref());
        let subject = [remark.origin.patch.as_deref().unwrap_or_default(), &remark.subject].join("\0");
        findings.add_traced(
            Trace { origin: None, ..trace },
            &subject,
            format!("{}: {}", remark.origin, remark.message),
        );
    }
}
