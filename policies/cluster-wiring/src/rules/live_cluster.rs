//! Edits that a running Cluster accepts and cannot follow.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{Cluster, Kind, List, Reference, Text};
use ipnet::IpNet;

use crate::network::MAX_RANGES;

pub(super) const DEFAULT_SERVICE_DOMAIN: &str = "cluster.local";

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

impl Edit<'_> {
    /// Whether the Cluster's control plane is of a kind that allows an edit, or of one of which nothing is known.
    fn may_allow(&self, allows: impl Fn(Kind) -> bool) -> bool {
        self.new.control_plane_ref.as_ref().is_some_and(|reference| reference.known_kind().is_none_or(allows))
    }
}

const CHANGED_ENDPOINT: Rule<Edit> = Rule {
    name: "changed-endpoint",
    actions: Actions::DENY,
    about: "An update changes the API endpoint of a running Cluster. Filling it in for the first time passes, and so \
            does a change under a K0smotronControlPlane, whose controller makes it. It only warns under Kamaji, \
            which can move its endpoint, and under a control plane that the policy does not know.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/9228",
    check: changed_endpoint,
};

fn changed_endpoint(edit: &Edit<'_>, findings: &mut Findings) {
    const MESSAGE: &str =
        "nodes, certificates and kubeconfigs keep the old endpoint; change it back, or build a new cluster";
    let Edit { old, new, .. } = edit;
    // Cluster API fills an endpoint in again while its host or its port is missing.
    let (Some((old_host, old_port)), Some((new_host, new_port))) = (endpoint(old), endpoint(new)) else { return };
    let control_plane = new.control_plane_ref.as_ref().and_then(Reference::known_kind);
    if control_plane.is_some_and(|kind| kind.descriptor().moves_endpoint.contains(&kind.name)) {
        return;
    }
    let may_be_meant = edit.may_allow(|kind| kind.descriptor().has_movable_endpoint.contains(&kind.name));
    if !old_host.eq_ignore_ascii_case(new_host) {
        findings.add(&new.endpoint_host.path, MESSAGE).only_warn_if(may_be_meant);
    }
    if new_port != old_port {
        findings.add(&new.endpoint_port.path, MESSAGE).only_warn_if(may_be_meant);
    }
}

fn endpoint<'a>(cluster: &Cluster<'a>) -> Option<(&'a str, i64)> {
    cluster.endpoint_host.filled().zip(cluster.endpoint_port.value.filter(|port| *port != 0))
}

const CHANGED_NETWORK: Rule<Edit> = Rule {
    name: "changed-network",
    actions: Actions::DENY,
    about: "An update changes the pod ranges, service ranges or service domain of a running Cluster. It passes until \
            the control plane has come up, so that a bad range can be corrected. It only warns when a value is first \
            set, when a range is added or widened, and on a manifest that does not show whether the Cluster runs. It \
            also only warns under Kamaji, k0smotron, k3s and a control plane that the policy does not know.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/webhooks/admission/cluster.go",
    check: changed_network,
};

fn changed_network(edit: &Edit<'_>, findings: &mut Findings) {
    const MESSAGE: &str =
        "a running cluster keeps its old network settings, whatever this says; change it back, or build a new cluster";
    let Edit { old, new, surely_runs } = edit;
    let is_in_doubt = !surely_runs || edit.may_allow(|kind| kind.descriptor().allows_range_changes);
    for (old, new) in [(&old.pod_ranges, &new.pod_ranges), (&old.service_ranges, &new.service_ranges)] {
        let is_unreadable = old.path.is_mistyped() || old.iter().any(|range| range.path.is_mistyped());
        let [before, after] = [old, new].map(parsed);
        if before != after && !is_unreadable {
            // Adding or widening a range is how a migration that was done by hand is recorded.
            let is_kept =
                |old: &Result<IpNet, _>| old.iter().all(|old| after.iter().flatten().any(|new| new.contains(old)));
            findings.add(&new.path, MESSAGE).only_warn_if(is_in_doubt || before.iter().all(is_kept));
        }
    }
    let [old_domain, new_domain] =
        [old, new].map(|cluster| cluster.service_domain.filled().unwrap_or(DEFAULT_SERVICE_DOMAIN));
    if old_domain != new_domain {
        findings
            .add(&new.service_domain.path, MESSAGE)
            .only_warn_if(is_in_doubt || old.service_domain.filled().is_none());
    }
}

/// Each range, or its text if it is none.
fn parsed<'a>(ranges: &List<Text<'a>>) -> Vec<Result<IpNet, &'a str>> {
    ranges.iter().take(MAX_RANGES).map(|range| range.text().parse().map_err(|_| range.text())).collect()
}
