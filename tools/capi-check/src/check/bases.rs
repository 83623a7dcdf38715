//! Resources that a kustomization may still patch, and that were not built.

use capi_engine::{Policy, Severity, Verdict};

use super::neighbours::Neighbours;

/// Its denials mostly rest on a field that is absent, such as an address or a subnet, which is what overlays add.
const JUDGES_WHAT_OVERLAYS_ADD: &str = "provider-config";

/// Turns a denial into a warning where a patch that was skipped may mend it.
pub(super) fn soften(policy: &Policy, verdict: &mut Verdict, neighbours: &Neighbours<'_, '_>) {
    if policy.name != JUDGES_WHAT_OVERLAYS_ADD {
        return;
    }
    for report in verdict.reports.iter_mut().filter(|report| report.severity == Severity::Deny) {
        if report.paths().any(|path| neighbours.holder(path).file.alteration.may_patch) {
            report.severity = Severity::Warn;
        }
    }
}
