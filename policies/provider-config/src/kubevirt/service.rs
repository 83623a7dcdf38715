//! The Service that the provider puts in front of the control plane.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Node, Object, Role, quote};

use super::TEMPLATE;
use crate::endpoint::Endpoint;
use crate::neighbours::{Fields, Machines, is_externally_managed};

const CLUSTER: &str = "KubevirtCluster";
const VM_NAMESPACE: &str = "virtualMachineTemplate.metadata.namespace";
const SERVICE_NAMESPACE: &str = "controlPlaneServiceTemplate.metadata.namespace";
const SERVICE_TYPE: &str = "controlPlaneServiceTemplate.spec.type";

const FIELDS: &Fields = &[
    (CLUSTER, &["controlPlaneEndpoint", "infraClusterSecretRef.name", SERVICE_NAMESPACE, SERVICE_TYPE]),
    (TEMPLATE, &[VM_NAMESPACE]),
];

pub(super) fn masks(kind: Kind) -> Vec<String> {
    Machines::masks(kind, FIELDS)
}

pub(super) const RULES: [Rule<Machines>; 2] = [SERVICE_IN_OTHER_NAMESPACE, NODE_PORT_ENDPOINT];

/// The cluster of a control plane, if its Service is to become the endpoint.
fn cluster<'a>(machines: &Machines<'a>) -> Option<&'a Object<'a>> {
    if machines.group.role() != Role::ControlPlane || machines.infrastructure_kind() != TEMPLATE {
        return None;
    }
    (machines.cluster_part(&[CLUSTER]))
        .filter(|cluster| !is_externally_managed(cluster) && Endpoint::of(cluster).host.filled().is_none())
}

fn is_elsewhere(cluster: &Object<'_>) -> bool {
    cluster.fields().at("infraClusterSecretRef.name", Node::text).filled().is_some()
}

const SERVICE_IN_OTHER_NAMESPACE: Rule<Machines> = Rule {
    name: "kubevirt-service-in-other-namespace",
    actions: Actions::WARN,
    about: "The VMs of a KubeVirt control plane are in another namespace than its Service, which then selects none of \
            them. A cluster that has an endpoint already passes. So does one on another infrastructure cluster, unless \
            it names the Service's namespace. Something else may keep the Service's endpoints, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-kubevirt/blob/0eadfed/pkg/loadbalancer/loadbalancer.go",
    check: service_in_other_namespace,
};

fn service_in_other_namespace(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(cluster) = cluster(machines) else { return };
    let Some(template) = machines.infrastructure(&[TEMPLATE]) else { return };
    let (vms, service) =
        (template.fields().at(VM_NAMESPACE, Node::text), cluster.fields().at(SERVICE_NAMESPACE, Node::text));
    let default = cluster.metadata().namespace().filter(|_| !is_elsewhere(cluster));
    if let (Some(own), Some(other)) = (vms.known(), service.filled().or(default))
        && own != other
        && !capi_model::has_placeholder(other)
    {
        let message = format!(
            "the API server's Service will select none of these VMs; put them in its namespace, {}",
            quote(other)
        );
        findings.add(&vms.path, message).also_at(&service.path);
    }
}

const NODE_PORT_ENDPOINT: Rule<Machines> = Rule {
    name: "kubevirt-node-port-endpoint",
    actions: Actions::WARN,
    about: "A KubevirtCluster on another infrastructure cluster asks for a Service of the type `NodePort`, and has no \
            endpoint. The provider takes the Service's cluster address all the same, which Cluster API cannot reach \
            from outside. The Secret may lead back to the same cluster, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-kubevirt/blob/0eadfed/controllers/kubevirtcluster_controller.go",
    check: node_port_endpoint,
};

fn node_port_endpoint(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(cluster) = cluster(machines).filter(|cluster| is_elsewhere(cluster)) else { return };
    let kind = cluster.fields().at(SERVICE_TYPE, Node::text);
    if kind.text() == "NodePort" {
        let message = "the endpoint will be an address inside the other cluster; write LoadBalancer";
        findings.add(&kind.path, message).also_at(&machines.group.object.spec_path());
    }
}
