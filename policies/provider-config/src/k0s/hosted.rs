//! The Service and the storage of a control plane that runs in pods.

use capi_engine::{Actions, Findings, Rule};

use crate::distributions::NODE_PORTS;
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 3] = [HOSTED_WITHOUT_ADDRESS, HOSTED_NODE_PORT, IGNORED_KINE];

const HOSTED_WITHOUT_ADDRESS: Rule<Resource> = Rule {
    name: "k0s-hosted-without-address",
    actions: Actions::WARN,
    about: "A K0smotronControlPlane has a Service of type `ClusterIP`, and neither `externalAddress` nor `ingress`, so its \
            Cluster never gets an endpoint. The provider finds an address only for the other types. A controller of your \
            own may fill the address in, so this only warns.",
    source: "https://github.com/k0sproject/k0smotron/blob/3897bbe6/internal/controller/controlplane/k0smotron_controlplane_controller.go",
    check: hosted_without_address,
};

fn hosted_without_address(control_plane: &Resource<'_>, findings: &mut Findings) {
    let fields = &control_plane.fields;
    let (service, address) = (fields.child("service"), fields.text("externalAddress"));
    let kind = service.text("type");
    if service.exists()
        && matches!(kind.text(), "" | "ClusterIP")
        && address.filled().is_none()
        && !fields.has("ingress").is_true()
    {
        let message = "k0smotron finds no address for a ClusterIP Service, so the Cluster never gets an endpoint; use \
                       LoadBalancer or NodePort, or set externalAddress";
        findings.add(&kind.path, message).also_at(&address.path);
    }
}

const HOSTED_NODE_PORT: Rule<Resource> = Rule {
    name: "k0s-hosted-node-port",
    actions: Actions::WARN,
    about: "A K0smotronControlPlane asks for a node port outside 30000 to 32767, so its Service is refused. With the type \
            `NodePort`, `apiPort` and `konnectivityPort` are the node ports too. The management cluster may allow a wider \
            range, so this only warns.",
    source: "https://github.com/k0sproject/k0smotron/blob/3897bbe6/internal/controller/k0smotron.io/k0smotroncluster_service.go",
    check: hosted_node_port,
};

fn hosted_node_port(control_plane: &Resource<'_>, findings: &mut Findings) {
    let service = control_plane.fields.child("service");
    for port in ["apiPort", "konnectivityPort"].map(|key| service.integer(key)) {
        if let Some(number) = port.value.filter(|number| *number != 0 && !NODE_PORTS.contains(number))
            && service.text("type").text() == "NodePort"
        {
            let message =
                format!("{number} is no node port, so the Service is refused; choose one from 30000 to 32767");
            findings.add(&port.path, message);
        }
    }
}

const IGNORED_KINE: Rule<Resource> = Rule {
    name: "k0s-ignored-kine",
    actions: Actions::WARN,
    about: "A K0smotronControlPlane has a data source in `storage.kine`, and its `storage.type` is `etcd`, which is the \
            default. The cluster then keeps its data in a new etcd, and not in that database. In v1beta1, \
            `kineDataSourceURL` and `kineDataSourceSecretName` choose kine by themselves, and pass even beside `etcd`.",
    source: "https://github.com/k0sproject/k0smotron/blob/3897bbe6/internal/controller/k0smotron.io/k0smotroncluster_configmap.go",
    check: ignored_kine,
};

fn ignored_kine(control_plane: &Resource<'_>, findings: &mut Findings) {
    let storage = control_plane.fields.child("storage");
    let (kind, kine) = (storage.text("type"), storage.child("kine"));
    let has_source = ["dataSourceURL", "dataSourceSecretName"].into_iter().any(|key| kine.text(key).filled().is_some());
    if has_source && matches!(kind.text(), "" | "etcd") {
        let message =
            "k0smotron will keep the cluster's data in etcd, and ignore storage.kine; set storage.type to kine";
        findings.add(&kind.path, message);
    }
}
