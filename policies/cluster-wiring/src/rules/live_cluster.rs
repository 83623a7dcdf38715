//! Edits that a running Cluster accepts and cannot follow.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{Cluster, List, Path, Text};

const DEFAULT_SERVICE_DOMAIN: &str = "cluster.local";

pub(crate) const RULES: [Rule<Edit>; 2] = [CHANGED_ENDPOINT, CHANGED_NETWORK];

/// An update of a Cluster that runs, or may.
pub(crate) struct Edit<'a> {
    old: Cluster<'a>,
    new: Cluster<'a>,
    surely_runs: bool,
}

impl Subject for Edit<'static> {
    type View<'a> = Edit<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Edit<'a>> {
        context.old.and_then(Cluster::of).zip(Cluster::of(context.object)).and_then(|(old, new)| {
            let surely_runs = match old.is_initialized() {
                Some(false) => return None,
                Some(true) => true,
                None if old.object.metadata().is_stored() => return None,
                None => old.endpoint_host.filled().is_some(),
            };
            Some(Edit { old, new, surely_runs })
        })
    }
}

const CHANGED_ENDPOINT: Rule<Edit> = Rule {
    name: "changed-endpoint",
    actions: Actions::DENY,
    about: "An update changes the API endpoint of a running Cluster. Filling it in for the first time passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/9228",
    check: changed_endpoint,
};

fn changed_endpoint(Edit { old, new, .. }: &Edit<'_>, findings: &mut Findings) {
    const MESSAGE: &str =
        "nodes, certificates and kubeconfigs keep the old endpoint; change it back, or build a new cluster";
    // Cluster API fills an empty endpoint in again.
    let port = |cluster: &Cluster<'_>| cluster.endpoint_port.value.filter(|port| *port != 0);
    let (Some(old_host), Some(new_host), Some(old_port)) =
        (old.endpoint_host.filled(), new.endpoint_host.filled(), port(old))
    else {
        return;
    };
    if !old_host.eq_ignore_ascii_case(new_host) {
        findings.add(&new.endpoint_host.path, MESSAGE);
    }
    if port(new).is_some_and(|new_port| new_port != old_port) {
        findings.add(&new.endpoint_port.path, MESSAGE);
    }
}

const CHANGED_NETWORK: Rule<Edit> = Rule {
    name: "changed-network",
    actions: Actions::DENY,
    about: "An update changes the pod ranges, service ranges or service domain of a running Cluster. It passes \
            until the control plane has come up, so that a bad range can be corrected. It only warns when a value \
            is first set, and on a manifest that does not show whether the Cluster runs.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/webhooks/admission/cluster.go",
    check: changed_network,
};

fn changed_network(Edit { old, new, surely_runs }: &Edit<'_>, findings: &mut Findings) {
    let mut report = |path: &Path, was_set: bool| {
        findings
            .add(
                path,
                "a running cluster keeps the old value, and only new machines get this one; change it back, or build \
                 a new cluster",
            )
            .only_warn_if(!surely_runs || !was_set);
    };
    let differ =
        |old: &List<Text<'_>>, new: &List<Text<'_>>| !old.iter().map(Text::text).eq(new.iter().map(Text::text));
    for (old, new) in [(&old.pod_ranges, &new.pod_ranges), (&old.service_ranges, &new.service_ranges)] {
        if differ(old, new) && !old.iter().any(|range| range.path.is_mistyped()) && !old.path.is_mistyped() {
            report(&new.path, !old.is_empty());
        }
    }
    let [old_domain, new_domain] =
        [old, new].map(|cluster| cluster.service_domain.filled().unwrap_or(DEFAULT_SERVICE_DOMAIN));
    if old_domain != new_domain {
        report(&new.service_domain.path, old.service_domain.filled().is_some());
    }
}
