//! A machine template, against its cluster and its control plane.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Format;
use capi_model::{Bootstrap, Kind, Object, Text};

use super::is_template;
use super::network::devices;
use crate::endpoint::KubeVip;
use crate::neighbours::{Fields, Machines};

const FIELDS: &Fields = &[
    ("VSphereCluster", &["failureDomainSelector", "server", "thumbprint"]),
    ("VSphereMachineTemplate", &["network.devices.deviceName", "network.devices.networkName", "server", "thumbprint"]),
];

pub(super) fn masks(kind: Kind) -> Vec<String> {
    // The supervisor's kinds have the same names.
    Machines::masks(kind, if kind.provider() == "vsphere" { FIELDS } else { &[] })
}

pub(super) const RULES: [Rule<Machines>; 2] = [STALE_THUMBPRINT, KUBE_VIP_INTERFACE];

fn template<'a>(machines: &Machines<'a>) -> Option<&'a Object<'a>> {
    let reference = machines.group.infrastructure_ref.as_ref()?;
    reference.known_kind().filter(|kind| is_template(*kind)).and_then(|_| machines.context.follow(reference))
}

const STALE_THUMBPRINT: Rule<Machines> = Rule {
    name: "vsphere-stale-thumbprint",
    actions: Actions::WARN,
    about: "A vSphere machine template and its cluster have different thumbprints for one vCenter. The template's \
            wins, so after a new certificate its machines cannot be created or deleted. Thumbprints of different \
            lengths pass. A certificate that the provider trusts anyway needs neither, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/blob/111a1ba9b/pkg/services/vimmachine.go",
    check: stale_thumbprint,
};

fn stale_thumbprint(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(template) = template(machines).map(Object::fields) else { return };
    let own = template.text("thumbprint");
    let Some(ours) = own.known() else { return };
    let Some(cluster) = machines.cluster_part(&["VSphereCluster"]).map(Object::fields) else { return };
    let other = cluster.text("thumbprint");
    if template.text("server").filled().is_none_or(|server| server == cluster.text("server").text())
        && other.known().is_some_and(|theirs| theirs.len() == ours.len() && !theirs.eq_ignore_ascii_case(ours))
    {
        let message =
            "the VSphereCluster has another thumbprint for this vCenter, so one of the two is refused; remove this one";
        findings.add(&own.path, message).also_at(&other.path);
    }
}

const KUBE_VIP_INTERFACE: Rule<Machines> = Rule {
    name: "vsphere-kube-vip-interface",
    actions: Actions::WARN,
    about: "kube-vip names an interface such as `ens192`, which the provider renames. Under cloud-init a device is \
            called by its `deviceName`, or else `eth0`, `eth1` and so on, and kube-vip exits if its interface is \
            missing. Ignition passes, and so does a name that another file or a command has. An image may ignore the \
            provider's network configuration, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/blob/111a1ba9b/pkg/util/constants.go",
    check: kube_vip_interface,
};

fn kube_vip_interface(machines: &Machines<'_>, findings: &mut Findings) {
    // A look-up brings no files, so only the control plane's own request shows kube-vip.
    let object = machines.context.object;
    if machines.infrastructure_kind() != "VSphereMachineTemplate"
        || Bootstrap::of(object).and_then(|config| config.format()) != Some(Format::CloudConfig)
    {
        return;
    }
    for pod in KubeVip::all_in(object) {
        let Some(name) = pod.variable("vip_interface").filter(|name| name.starts_with("en")) else { continue };
        let Some(template) = template(machines) else { return };
        let devices = devices(&template.fields());
        let may_be_it = |device: &Text<'_>| device.known().map_or(device.filled().is_some(), |other| other == name);
        let names: Vec<_> = devices.iter().map(|device| device.text("deviceName")).collect();
        if !names.is_empty() && !names.iter().any(may_be_it) && !pod.any_other_text(|text| text.contains(name)) {
            let message = "the interfaces are called eth0 and so on, so kube-vip does not find its vip_interface; \
                           leave that empty";
            findings.add(&pod.manifest.path, message).also_at(&devices.path);
        }
    }
}
