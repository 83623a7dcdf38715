//! How workers and a Kamaji control plane reach each other.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Path};

use crate::distributions::NODE_PORTS;
use crate::neighbours::{ControlPlane, Fields};
use crate::ports::{API_PORT, cluster_port};
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 3] = [NODE_PORT_WITHOUT_ADDRESS, INGRESS_ENDS_TLS, KUBELET_BY_HOST_NAME];
pub(super) const CLUSTER_RULES: [Rule<ControlPlane>; 2] = [INVALID_NODE_PORT, SECOND_ENDPOINT];

const ADD_ON_KEY: &str = "kamaji.clastix.io/ingress.domain";
const ENDPOINT: &str = "controlPlaneEndpoint.host";
pub(super) const FIELDS: &Fields = &[
    ("Cluster", &["clusterNetwork"]),
    ("AWSCluster", &[ENDPOINT, "controlPlaneLoadBalancer.loadBalancerType"]),
    ("HetznerCluster", &[ENDPOINT, "controlPlaneLoadBalancer.enabled"]),
    ("KubevirtCluster", &[ENDPOINT]),
    ("PacketCluster", &[ENDPOINT]),
];

const NODE_PORT_WITHOUT_ADDRESS: Rule<Resource> = Rule {
    name: "kamaji-node-port-without-address",
    actions: Actions::DENY,
    about: "A KamajiControlPlane has a Service of type `NodePort` and no `serviceAddress`, so it never gets an address, and \
            never starts. Kamaji finds an address only for the other types.",
    source: "https://github.com/clastix/kamaji/blob/ddbabd8/api/v1alpha1/tenantcontrolplane_funcs.go",
    check: node_port_without_address,
};

fn node_port_without_address(control_plane: &Resource<'_>, findings: &mut Findings) {
    let network = control_plane.fields.child("network");
    let (kind, address) = (network.text("serviceType"), network.text("serviceAddress"));
    if kind.text() == "NodePort" && address.filled().is_none() {
        let message = "Kamaji finds no address for a NodePort Service, so the control plane never starts; set serviceAddress \
                       to an address of the management cluster's nodes";
        let is_in_doubt = network.text("advertiseAddress").filled().is_some();
        findings.add(&address.path, message).also_at(&kind.path).only_warn_if(is_in_doubt);
    }
}

const INGRESS_ENDS_TLS: Rule<Resource> = Rule {
    name: "kamaji-ingress-ends-tls",
    actions: Actions::WARN,
    about: "The Ingress of a KamajiControlPlane is not marked for TLS passthrough, so clients get the ingress controller's \
            certificate, and no worker can join. It judges the classes of NGINX and HAProxy, which take an annotation. \
            Kamaji's ingress add-on sets that itself, so a control plane with its annotation passes.",
    source: "https://github.com/clastix/cluster-api-control-plane-provider-kamaji/blob/b26279a/api/v1alpha2/kamajicontrolplane_types.go",
    check: ingress_ends_tls,
};

fn ingress_ends_tls(control_plane: &Resource<'_>, findings: &mut Findings) {
    let ingress = control_plane.fields.descend("network.ingress");
    let annotation = match ingress.text("className").text() {
        "nginx" => "nginx.ingress.kubernetes.io/ssl-passthrough",
        "haproxy" => "haproxy.org/ssl-passthrough",
        _ => return,
    };
    let annotations = ingress.untyped_entries("extraAnnotations");
    let metadata = control_plane.context.object.metadata();
    let has_add_on = metadata.annotation(ADD_ON_KEY).value.or(metadata.label(ADD_ON_KEY).value).is_some();
    if !has_add_on && !annotations.iter().any(|(key, _)| key.contains("passthrough")) {
        let message = format!(
            "the ingress controller will end TLS itself, so no worker can join; add the annotation {annotation}: \"true\""
        );
        findings.add(&annotations.path, message);
    }
}

const KUBELET_BY_HOST_NAME: Rule<Resource> = Rule {
    name: "kamaji-kubelet-by-host-name",
    actions: Actions::WARN,
    about: "A Kamaji control plane reaches kubelets by their host names, which its pods seldom can resolve, so `kubectl \
            logs` and `exec` fail. The API server takes the first type of address that a Node has, and tries no other. Your \
            DNS may know the names, so this only warns.",
    source: "https://github.com/clastix/kamaji/issues/858",
    check: kubelet_by_host_name,
};

fn kubelet_by_host_name(control_plane: &Resource<'_>, findings: &mut Findings) {
    let types = control_plane.fields.child("kubelet").texts("preferredAddressTypes");
    if let Some(first) = types.first().filter(|first| first.text() == "Hostname") {
        let message = "kubectl logs and exec fail unless DNS knows each Node's host name; put InternalIP first";
        findings.add(&first.path, message);
    }
}

const INVALID_NODE_PORT: Rule<ControlPlane> = Rule {
    name: "kamaji-invalid-node-port",
    actions: Actions::WARN,
    about: "A KamajiControlPlane asks for a node port outside 30000 to 32767, so its Service is refused. With the type \
            `NodePort`, the Cluster's `apiServerPort` and Konnectivity's port are the node ports too, and their defaults \
            are 6443 and 8132. The management cluster may allow a wider range, so this only warns.",
    source: "https://github.com/clastix/kamaji/blob/ddbabd8/internal/resources/k8s_service_resource.go",
    check: invalid_node_port,
};

fn invalid_node_port(ControlPlane { fields, cluster, .. }: &ControlPlane<'_>, findings: &mut Findings) {
    let kind = fields.child("network").text("serviceType");
    if kind.text() != "NodePort" {
        return;
    }
    let api = cluster_port(cluster);
    let konnectivity = Some(fields.descend("addons.konnectivity")).filter(Node::exists);
    let tunnel =
        konnectivity.map(|add_on| (add_on.child("server").integer("port"), 8132, "Konnectivity's server.port"));
    for (port, default, name) in
        [(api, API_PORT, "the Cluster's clusterNetwork.apiServerPort")].into_iter().chain(tunnel)
    {
        let number = port.value.unwrap_or(default);
        if !NODE_PORTS.contains(&number) {
            let message =
                format!("{number} is no node port, so the Service is refused; set {name} to one from 30000 to 32767");
            findings.add(&port.path, message).also_at(&kind.path).subject(name);
        }
    }
}

const SECOND_ENDPOINT: Rule<ControlPlane> = Rule {
    name: "kamaji-second-endpoint",
    actions: Actions::WARN,
    about: "The infrastructure of a Kamaji cluster makes a load balancer of its own, behind which there are no machines, and \
            may give the Cluster that endpoint. This judges AWS, Hetzner, KubeVirt and Equinix. An infrastructure cluster \
            passes if it has an endpoint already, or the annotation `cluster.x-k8s.io/managed-by`.",
    source: "https://github.com/clastix/cluster-api-control-plane-provider-kamaji/blob/b26279a/docs/providers-kubevirt.md",
    check: second_endpoint,
};

fn second_endpoint(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    let kinds = ["AWSCluster", "HetznerCluster", "KubevirtCluster", "PacketCluster"];
    let Some(infrastructure) = control_plane.infrastructure(&kinds) else { return };
    let fields = infrastructure.fields();
    let balancer = fields.child("controlPlaneLoadBalancer");
    let (is_off, path, remedy): (bool, Path, &str) = match infrastructure.kind.name {
        "AWSCluster" => {
            let kind = balancer.text("loadBalancerType");
            (kind.text() == "disabled", kind.path, "set its controlPlaneLoadBalancer.loadBalancerType to disabled")
        }
        "HetznerCluster" => {
            let enabled = balancer.flag("enabled");
            (enabled.value == Some(false), enabled.path, "set its controlPlaneLoadBalancer.enabled to false")
        }
        _ => (false, infrastructure.metadata().name().path, "annotate it with cluster.x-k8s.io/managed-by: kamaji"),
    };
    if !is_off && fields.at(ENDPOINT, Node::text).filled().is_none() {
        let message = format!(
            "the {} makes an endpoint of its own, which does not lead to Kamaji; {remedy}",
            infrastructure.kind
        );
        findings.add(&path, message).also_at(&control_plane.fields.child("network").path());
    }
}
