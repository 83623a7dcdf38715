//! A machine's ports, against what the provider manages for its cluster.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{List, Node, Role};

use super::TEMPLATE;
use super::cluster::OpenStackCluster;
use super::machine::Port;
use crate::neighbours::Machines;

pub(super) const RULES: [Rule<Machines>; 3] = [NO_SECURITY_GROUP, MANAGED_GROUP_REPLACED, OUTSIDE_CLUSTER_NETWORK];

/// The machines' ports, if they have some and all pass a test.
fn ports_if_all<'a>(machines: &Machines<'a>, test: impl Fn(&Port<'a>) -> bool) -> Option<List<Port<'a>>> {
    Some(Port::all_in(machines.infrastructure(&[TEMPLATE])?))
        .filter(|ports| !ports.is_empty() && ports.iter().all(test))
}

/// Whether a group or network is picked by a name that the provider does not give. An ID could be anything's.
fn is_foreign(selector: &Node<'_>) -> bool {
    selector.child("filter").text("name").known().is_some_and(|name| !name.starts_with("k8s-cluster"))
}

const NO_SECURITY_GROUP: Rule<Machines> = Rule {
    name: "openstack-no-security-group",
    actions: Actions::OFF,
    about: "An OpenStack control plane on a managed network has no security group, and its cluster manages none. Its \
            machines get the project's default group, which admits only its own members, so the API cannot be reached. \
            Without port security it passes. A project whose default group was opened looks the same, so turn \
            this on only where that is not done.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/issues/556",
    check: no_security_group,
};

fn no_security_group(machines: &Machines<'_>, findings: &mut Findings) {
    if machines.group.role() == Role::ControlPlane
        && let Some(template) = machines.infrastructure(&[TEMPLATE])
        && let groups = template.fields().list("securityGroups", drop)
        && groups.is_empty()
        && Port::all_in(template).iter().all(|port| port.groups.is_empty() && !port.no_security.is_true())
        && let Some(cluster) = OpenStackCluster::of_machines(machines)
        && !(cluster.managed_subnets().is_empty()
            || cluster.managed_groups().exists()
            || cluster.no_port_security().is_true())
    {
        let message = "the machines get only the default group, which blocks the API; set managedSecurityGroups";
        findings.add(&cluster.managed_groups().path(), message).also_at(&groups.path);
    }
}

const MANAGED_GROUP_REPLACED: Rule<Machines> = Rule {
    name: "openstack-managed-group-replaced",
    actions: Actions::WARN,
    about: "Every port of an OpenStack machine names security groups of its own, in a cluster with managed groups. A \
            port's groups replace the managed one, and the other machines admit only members of that. Groups on the \
            machine itself are added instead, and pass. Rules of your own may admit the machine, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/controllers/openstackmachine_controller.go",
    check: managed_group_replaced,
};

fn managed_group_replaced(machines: &Machines<'_>, findings: &mut Findings) {
    let replaces = |port: &Port<'_>| !port.groups.is_empty() && port.groups.iter().all(is_foreign);
    if let Some(ports) = ports_if_all(machines, replaces)
        && let Some(port) = ports.first()
        && OpenStackCluster::of_machines(machines).is_some_and(|cluster| cluster.managed_groups().exists())
    {
        let message = "these groups replace the managed one, so other machines drop the traffic; move them to the \
                       machine's securityGroups";
        findings.add(&port.groups.path, message);
    }
}

const OUTSIDE_CLUSTER_NETWORK: Rule<Machines> = Rule {
    name: "openstack-outside-cluster-network",
    actions: Actions::WARN,
    about: "The ports of an OpenStack control plane are all on other networks than the managed one. The provider adds \
            a machine to the load balancer by its address on the cluster's network, and finds none. A port without a \
            network is on the cluster's, and one that picks its network by ID passes too.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/controllers/openstackmachine_controller.go",
    check: outside_cluster_network,
};

fn outside_cluster_network(machines: &Machines<'_>, findings: &mut Findings) {
    if machines.group.role() == Role::ControlPlane
        && let Some(ports) = ports_if_all(machines, |port| is_foreign(&port.fields.child("network")))
        && OpenStackCluster::of_machines(machines)
            .is_some_and(|cluster| cluster.has_balancer() && !cluster.managed_subnets().is_empty())
    {
        let message = "no port is on the cluster's network, so the balancer gets no members; add one without a network";
        findings.add(&ports.path, message);
    }
}
