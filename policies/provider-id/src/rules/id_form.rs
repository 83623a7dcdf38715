//! Provider IDs that Nodes get in another form than their infrastructure provider writes.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Arg;
use capi_model::{Bootstrap, Object, has_placeholder, split_outside_placeholders};

use crate::flag;
use crate::forms::split_scheme;
use crate::nodes::Nodes;

pub(crate) const RULES: [Rule<Nodes>; 4] =
    [FOREIGN_PROVIDER_ID, QUOTED_PROVIDER_ID, OPENSTACK_REGION_IN_ID, TALOS_PROXMOX_PROVIDER_ID];

fn flags<'v, 'a>(nodes: &'v Nodes<'a>) -> impl Iterator<Item = &'v Arg<'a>> {
    nodes.kubelets.iter().filter_map(|kubelet| kubelet.flag("provider-id"))
}

const FOREIGN_PROVIDER_ID: Rule<Nodes> = Rule {
    name: "foreign-provider-id",
    actions: Actions::WARN,
    about: "The kubelet's `provider-id` is not what the machines' infrastructure provider writes. It has another scheme \
            or number of slashes, or a host name where the provider has the instance's ID. On vSphere, cloud-init's \
            instance ID is the host name too. It is silent if a file or command mentions the flag.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/reconcilers/machine/machine_controller_noderef.go",
    check: foreign_provider_id,
};

fn foreign_provider_id(nodes: &Nodes<'_>, findings: &mut Findings) {
    let Some(platform) = nodes.platform else { return };
    let ends_in_name =
        matches!(platform.name, "azure" | "byoh" | "docker" | "gcp" | "kubevirt" | "metal3" | "tinkerbell");
    for Arg { value, path, .. } in flags(nodes) {
        let value = value.trim_start_matches(['"', '\'']);
        // `kubelet-provider-id` reports what is wrong on any infrastructure.
        let is_reported = Bootstrap::fits(nodes.context.object.kind) && flag::mismatch(value).is_some();
        if is_reported || split_scheme(value).is_none_or(|(scheme, _)| has_placeholder(scheme)) {
            continue;
        }
        let rest = platform.prefixes.iter().find_map(|prefix| value.strip_prefix(prefix));
        let message = match rest.filter(|rest| !rest.starts_with('/')) {
            None => format!("begin it with {}", platform.prefixes.first().copied().unwrap_or_default()),
            Some(rest) if rest.contains("hostname") && !ends_in_name => {
                "use the instance's ID in place of its host name".into()
            }
            Some(rest) if rest.contains("instance_id") && platform.name == "vsphere" => {
                "this instance ID is the host name, so remove the flag and leave the ID to the cloud controller".into()
            }
            Some(_) => continue,
        };
        if !nodes.may_mention(&["provider-id"]) {
            let message = format!("the Node's provider ID will not match its Machine's; {message}");
            findings.add(path, message).subject(value);
        }
    }
}

const QUOTED_PROVIDER_ID: Rule<Nodes> = Rule {
    name: "quoted-provider-id",
    actions: Actions::WARN,
    about: "The kubelet's `provider-id` has quotes that become part of the Node's ID. Templates for kubeadm write \
            `'{{ instance_id }}'`, and there systemd takes the quotes off. Under RKE2, k3s and Canonical Kubernetes \
            nothing does. Quotes inside a Jinja expression are fine.",
    source: "https://github.com/canonical/cluster-api-k8s/commit/fccde40",
    check: quoted_provider_id,
};

fn quoted_provider_id(nodes: &Nodes<'_>, findings: &mut Findings) {
    for flag in flags(nodes).filter(|_| matches!(nodes.distribution(), "rke2" | "k3s" | "ck8s")) {
        if split_outside_placeholders(flag.value, '\'').nth(1).is_some() {
            let message = "these quotes stay in the Node's provider ID, so its Machine never finds it; remove them";
            findings.add(&flag.path, message);
        }
    }
}

const OPENSTACK_REGION_IN_ID: Rule<Nodes> = Rule {
    name: "openstack-region-in-id",
    actions: Actions::WARN,
    about: "The Machine's provider ID has an OpenStack region and the Node's has none, or the other way round. From \
            v0.11 the provider writes the `identityRef.region` of the machine template into the ID. The Node has a \
            region only if the kubelet's `provider-id` names one, or if the cloud controller has `OS_CCM_REGIONAL`. The \
            cloud controller is judged only where the config itself installs it.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/controllers/openstackmachine_controller.go",
    check: openstack_region_in_id,
};

fn openstack_region_in_id(nodes: &Nodes<'_>, findings: &mut Findings) {
    if !nodes.is_on("openstack") {
        return;
    }
    let region = || Some(nodes.machine_template("OpenStackMachineTemplate")?.child("identityRef").text("region"));
    for flag in flags(nodes) {
        let Some(rest) = flag.value.strip_prefix("openstack://") else { continue };
        let [written, _] = split_outside_placeholders(rest, '/').collect::<Vec<_>>()[..] else { continue };
        let Some(region) = region() else { return };
        let remedy = match (written, region.text()) {
            ("", "") => continue,
            ("", _) => "begin it with openstack://REGION/, since the machine template has an identityRef.region",
            // A machine without an identity of its own may be given that of its cluster.
            (_, "") if nodes.infrastructure_cluster("OpenStackCluster").is_none_or(has_region) => continue,
            (_, "") => "begin it with openstack:///, since the machine template has no identityRef.region",
            (written, wanted) if written == wanted || has_placeholder(written) || has_placeholder(wanted) => continue,
            _ => "name the region of the machine template's identityRef",
        };
        let message = format!("the Node's provider ID will not match its Machine's; {remedy}");
        findings.add(&flag.path, message).also_at(&region.path);
    }
    if let Some(kubelet) = nodes.kubelets.first().filter(|_| flags(nodes).next().is_none())
        && nodes.installs("openstack-cloud-controller-manager")
        && !nodes.may_mention(&["OS_CCM_REGIONAL", "provider-id"])
        && let Some(region) = region().filter(|region| region.filled().is_some())
    {
        let message = "Machines get this region in their provider ID and Nodes do not, so they never match; give the cloud \
                       controller OS_CCM_REGIONAL=true, or remove the region";
        findings.add(&region.path, message).also_at(&kubelet.path);
    }
}

fn has_region(cluster: &Object<'_>) -> bool {
    cluster.fields().child("identityRef").text("region").filled().is_some()
}

const TALOS_PROXMOX_PROVIDER_ID: Rule<Nodes> = Rule {
    name: "talos-proxmox-provider-id",
    actions: Actions::WARN,
    about: "Talos's cloud controller gives Proxmox Nodes the ID `talos://nocloud/ADDRESS`, which is not their Machines'. \
            It takes the right one from the VM's metadata, where the provider puts it only on request. This is silent \
            unless the config installs that controller, and if it installs Proxmox's own too.",
    source: "https://github.com/ionos-cloud/cluster-api-provider-proxmox/blob/38e3ded/pkg/cloudinit/metadata.go",
    check: talos_proxmox_provider_id,
};

fn talos_proxmox_provider_id(nodes: &Nodes<'_>, findings: &mut Findings) {
    if nodes.distribution() == "talos"
        && nodes.is_on("proxmox")
        && nodes.installs("talos-cloud-controller-manager")
        && !nodes.may_mention(&["proxmox-cloud-controller-manager", "provider-id", "providerID"])
        && let Some(template) = nodes.machine_template("ProxmoxMachineTemplate")
    {
        let injection = template.child("metadataSettings").flag("providerIDInjection");
        if !injection.is_true() {
            let message = "Nodes will get a talos:// ID, so their Machines never find them; set \
                           metadataSettings.providerIDInjection: true";
            findings.add(&injection.path, message);
        }
    }
}
