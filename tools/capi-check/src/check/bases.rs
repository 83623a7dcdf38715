//! Resources that a kustomization may still patch, and that were not built.

use capi_engine::{Policy, Report, Severity, Verdict};

use super::neighbours::Neighbours;

/// Its denials mostly rest on a field that is absent, such as an address or a subnet, which is what overlays add.
const JUDGES_WHAT_OVERLAYS_ADD: &str = "provider-config";

/// Turns a denial into a warning where a patch that was skipped may mend it.
pub(super) fn soften(policy: &Policy, verdict: &mut Verdict, neighbours: &Neighbours<'_, '_>) {
    let may_be_mended = |report: &Report| {
        let holders = report.paths().map(|path| neighbours.holder(path));
        // A fault in a topology comes from its class and its templates too.
        let mut holders = holders.chain(report.sources().iter().map(|source| neighbours.source(source)));
        report.policy().unwrap_or(policy.name) == JUDGES_WHAT_OVERLAYS_ADD
            && holders.any(|object| object.file.alteration.may_patch)
    };
    for report in &mut verdict.reports {
        if report.severity == Severity::Deny && may_be_mended(report) {
            report.severity = Severity::Warn;
        }
    }
}
