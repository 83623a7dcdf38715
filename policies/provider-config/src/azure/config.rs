//! What a kubeadm config expects of its Azure machines.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Lookup, Rule};
use capi_model::{Bootstrap, Kind, Node, Role, quote};

use super::{CLUSTER, POOL, TEMPLATE, vm_settings};
use crate::neighbours::{ControlPlane, Machines, reference_by_name};
use crate::resource::Resource;

const SECRET_SUFFIX: &str = "-azure-json";
const DISK_PREFIX: &str = "/dev/disk/azure/scsi1/lun";
/// A config has one cloud config, and each further name would cost look-ups.
const MOST_SECRETS: usize = 2;

pub(super) const RULES: [Rule<Resource>; 2] = [STALE_CLOUD_CONFIG, MISSING_DATA_DISK];
pub(super) const RULES_WITH_CLUSTER: [Rule<ControlPlane>; 1] = [INTERNAL_HAIRPIN];

fn config_spec<'a>(Resource { context, fields }: &Resource<'a>) -> Node<'a> {
    if context.object.kind.role == Role::ControlPlane { fields.child("kubeadmConfigSpec") } else { fields.clone() }
}

const STALE_CLOUD_CONFIG: Rule<Resource> = Rule {
    name: "azure-stale-cloud-config",
    actions: Actions::WARN,
    about: "A kubeadm config reads `azure.json` from the Secret of a machine template that does not exist. The \
            provider names that Secret after each template or pool, so a new template needs a new name here, or no \
            bootstrap data is made. The Secret of another template that exists passes. You may keep such a Secret \
            yourself, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/controllers/helpers.go",
    check: stale_cloud_config,
};

fn stale_cloud_config(config: &Resource<'_>, findings: &mut Findings) {
    let secrets = config_spec(config).list("files", |file| file.at("contentFrom.secret.name", Node::text));
    let owners = secrets.iter().filter_map(|secret| Some((secret, secret.known()?.strip_suffix(SECRET_SUFFIX)?)));
    for (secret, owner) in owners.take(MOST_SECRETS) {
        let is_absent = |kind: Kind| {
            matches!(config.context.look_up(&reference_by_name(kind, owner, secret.path.clone())), Lookup::Absent)
        };
        let users = Machines::all(config.context);
        if users.iter().all(|machines| machines.group.infrastructure_ref.as_ref().is_some_and(|own| own.name != owner))
            && let Some(own) = users.iter().find_map(|machines| machines.infrastructure(&[TEMPLATE, POOL]))
            && Kind::all().filter(|kind| matches!(kind.name, TEMPLATE | POOL)).all(is_absent)
        {
            let expected = [own.name(), SECRET_SUFFIX].concat();
            let message = format!(
                "no template or pool gives this Secret its name, so no bootstrap data is made; write {}",
                quote(&expected)
            );
            findings.add(&secret.path, message).subject(owner);
        }
    }
}

const MISSING_DATA_DISK: Rule<Resource> = Rule {
    name: "azure-missing-data-disk",
    actions: Actions::WARN,
    about: "A kubeadm config formats an Azure data disk that its machines do not have. What was to be mounted there, \
            usually etcd's data, is then missing. A data disk without a `lun` gets the first free one, which is \
            counted. An image may bring data disks of its own, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/internal/api/v1beta1/azuremachine_default.go",
    check: missing_data_disk,
};

fn missing_data_disk(config: &Resource<'_>, findings: &mut Findings) {
    let devices = config_spec(config).child("diskSetup").list("filesystems", |filesystem| filesystem.text("device"));
    let wanted =
        devices.iter().filter_map(|device| Some((device, device.text().strip_prefix(DISK_PREFIX)?.parse().ok()?)));
    let wanted: Vec<(_, i64)> = wanted.collect();
    if wanted.is_empty() {
        return;
    }
    for infrastructure in
        Machines::all(config.context).iter().filter_map(|machines| machines.infrastructure(&[TEMPLATE, POOL]))
    {
        let disks = vm_settings(infrastructure).list("dataDisks", |disk| disk.integer("lun"));
        if disks.iter().any(|lun| lun.path.is_mistyped()) {
            continue;
        }
        let chosen: BTreeSet<_> = disks.iter().filter_map(|lun| lun.value).collect();
        let assigned: BTreeSet<_> =
            (0..).filter(|lun| !chosen.contains(lun)).take(disks.len().saturating_sub(chosen.len())).collect();
        for (device, lun) in wanted.iter().filter(|(_, lun)| !chosen.contains(lun) && !assigned.contains(lun)) {
            let message = format!(
                "the machines have no data disk at LUN {lun}, so this filesystem is never made; add one to dataDisks \
                 in {}",
                quote(infrastructure.name())
            );
            findings.add(&device.path, message).also_at(&disks.path).subject(device.text());
        }
    }
}

const INTERNAL_HAIRPIN: Rule<ControlPlane> = Rule {
    name: "azure-internal-hairpin",
    actions: Actions::WARN,
    about: "A kubeadm control plane is behind an internal Azure load balancer, through which no VM can reach itself. \
            `kubeadm init` then waits for its own API server. The provider's template maps the endpoint to the node in \
            `/etc/hosts`, and a control plane that mentions that file passes. An image may do it, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/templates/cluster-template-private.yaml",
    check: internal_hairpin,
};

fn internal_hairpin(control_plane: &ControlPlane<'_>, findings: &mut Findings) {
    if let Some(cluster) = control_plane.infrastructure(&[CLUSTER])
        && let kind = cluster.fields().at("networkSpec.apiServerLB.type", Node::text)
        && kind.text() == "Internal"
        && !control_plane.mentions(&["/etc/hosts", "iptables"])
        && Bootstrap::of(control_plane.context.object).is_some_and(|config| !config.runs_unseen_script())
    {
        let commands = control_plane.fields.child("kubeadmConfigSpec").texts("preKubeadmCommands");
        let message = "the first node cannot reach itself through an internal balancer; before kubeadm init, map the \
                       endpoint's name to 127.0.0.1 in /etc/hosts";
        findings.add(&commands.path, message).also_at(&kind.path);
    }
}
