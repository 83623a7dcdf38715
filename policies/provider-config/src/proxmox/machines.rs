//! A machine template, against the machines that use it and their cluster.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Format;
use capi_model::{Bootstrap, Kind, Node, Role, masks_of, quote};

use super::TEMPLATE;
use crate::neighbours::{Fields, Machines};

const FIELDS: &Fields =
    &[("ProxmoxCluster", &["zoneConfig.zone"]), (TEMPLATE, &["checks", "network.zone", "vmIDRange"])];

pub(super) fn masks(kind: Kind) -> Vec<String> {
    let format = match kind.role {
        Role::ControlPlane | Role::BootstrapTemplate if kind.is_kubeadm() => {
            masks_of(kind, |object| _ = Bootstrap::of(object).map(|config| config.format()))
        }
        _ => Vec::new(),
    };
    [format, Machines::masks(kind, FIELDS)].concat()
}

pub(super) const RULES: [Rule<Machines>; 3] = [GUEST_CHECK, UNKNOWN_ZONE, TOO_FEW_IDS];

fn template<'a>(machines: &Machines<'a>) -> Option<Node<'a>> {
    Some(machines.infrastructure(&[TEMPLATE]).filter(|template| template.api_version.is_some())?.fields())
}

const GUEST_CHECK: Rule<Machines> = Rule {
    name: "proxmox-guest-check",
    actions: Actions::WARN,
    about: "Proxmox machines boot with Talos or Ignition, and keep the provider's check of cloud-init. They have no \
            cloud-init to ask, so they never finish provisioning. Either of the two switches in `checks` passes, since \
            the manifests do not show whether the image has a guest agent.",
    source: "https://github.com/ionos-cloud/cluster-api-provider-proxmox/blob/38e3ded/internal/service/vmservice/vm.go",
    check: guest_check,
};

fn guest_check(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(checks) = template(machines).map(|template| template.child("checks")) else { return };
    let switches = ["skipCloudInitStatus", "skipQemuGuestAgent"].map(|key| checks.flag(key));
    if switches.iter().any(|switch| switch.is_true()) {
        return;
    }
    if let Some(system) = system_without_cloud_init(machines) {
        // Talos has a guest agent only as an extension, and this switch implies the other.
        let switch = if system == "Talos" { "skipQemuGuestAgent" } else { "skipCloudInitStatus" };
        let message =
            format!("{system} cannot report cloud-init's status, so provisioning never ends; set {switch}: true");
        let finding = findings.add(&checks.path(), message);
        switches.iter().for_each(|switch| _ = finding.also_at(&switch.path));
    }
}

fn system_without_cloud_init(machines: &Machines<'_>) -> Option<&'static str> {
    let group = &machines.group;
    let kind = group.config_ref.as_ref().map_or(Some(group.object.kind), |reference| reference.known_kind())?;
    if kind.provider() == "talos" {
        return Some("Talos");
    }
    let config = match &group.config_ref {
        _ if !kind.is_kubeadm() => return None,
        Some(reference) => machines.context.follow(reference)?,
        None => group.object,
    };
    (Bootstrap::of(config)?.format() == Some(Format::Ignition)).then_some("Ignition")
}

const UNKNOWN_ZONE: Rule<Machines> = Rule {
    name: "proxmox-unknown-zone",
    actions: Actions::WARN,
    about: "A Proxmox machine's `network.zone` is not in its cluster's `zoneConfig`, so it gets no address. The zone \
            `default` always exists. The cluster may be changed next, so this only warns.",
    source: "https://github.com/ionos-cloud/cluster-api-provider-proxmox/blob/38e3ded/pkg/kubernetes/ipam/ipam.go",
    check: unknown_zone,
};

fn unknown_zone(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(zone) = template(machines).map(|template| template.child("network").text("zone")) else { return };
    let Some(name) = zone.known().filter(|name| *name != "default") else { return };
    let Some(cluster) = machines.cluster_part(&["ProxmoxCluster"]) else { return };
    let zones = cluster.fields().list("zoneConfig", |config| config.text("zone"));
    if zones.iter().all(|other| other.known().is_some_and(|other| other != name)) {
        let message = format!(
            "the ProxmoxCluster has no zone {}, so the machines get no address; add it to zoneConfig",
            quote(name)
        );
        findings.add(&zone.path, message).also_at(&zones.path);
    }
}

const TOO_FEW_IDS: Rule<Machines> = Rule {
    name: "proxmox-too-few-ids",
    actions: Actions::WARN,
    about: "A Proxmox template's `vmIDRange` has fewer IDs than there are replicas. The machines that find none free \
            fail.",
    source: "https://github.com/ionos-cloud/cluster-api-provider-proxmox/blob/38e3ded/internal/service/vmservice/vm.go",
    check: too_few_ids,
};

fn too_few_ids(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(range) = template(machines).map(|template| template.child("vmIDRange")) else { return };
    let replicas = machines.group.replicas();
    let (Some(start @ 1..), Some(end @ 1..)) = (range.integer("start").value, range.integer("end").value) else {
        return;
    };
    if let Some(wanted) = replicas.value.filter(|wanted| *wanted > end - start + 1) {
        let message = format!(
            "this range has too few IDs for {wanted} machines, so the last ones fail; widen it, with one to spare for \
             a rollout"
        );
        findings.add(&range.path(), message).also_at(&replicas.path);
    }
}
