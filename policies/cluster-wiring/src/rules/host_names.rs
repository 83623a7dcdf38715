//! Machine names that become host names.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Role, has_placeholder, quote};

use super::Machines;

/// The providers that hand a machine's name to cloud-init as its host name.
const NAMED_AFTER_MACHINE: [&str; 2] = ["vsphere", "openstack"];

pub(crate) const RULES: [Rule<Machines>; 1] = [DOTTED_MACHINE_NAME];

const DOTTED_MACHINE_NAME: Rule<Machines> = Rule {
    name: "dotted-machine-name",
    actions: Actions::WARN,
    about: "On vSphere or OpenStack, several machines get names with a dot before their random part. cloud-init keeps a \
            host name only up to its first dot, so they all get the same one. It passes if `machineNaming` gives the \
            machines other names. An image that keeps the whole name needs an exemption.",
    source: "https://github.com/vmware-archive/cluster-api-upgrade-tool/issues/136",
    check: dotted_machine_name,
};

fn dotted_machine_name(machines: &Machines<'_>, findings: &mut Findings) {
    let group = &machines.group;
    let name = group.metadata().name();
    let Some((host, _)) = name.text().split_once('.').filter(|_| !has_placeholder(name.text())) else { return };
    let uses_kubeadm = group.object.kind.is_kubeadm() || group.config_ref.iter().any(|config| config.is_kubeadm());
    let provider = group.infrastructure_ref.as_ref().and_then(|template| template.known_kind()).map(|it| it.provider());
    let fields = group.object.fields();
    let has_own_names =
        ["machineNaming", "machineNamingStrategy"].into_iter().any(|key| fields.is_filled(key).is_true());
    if (group.role() == Role::ControlPlane || machines.are_users_workers())
        && provider.is_some_and(|provider| NAMED_AFTER_MACHINE.contains(&provider))
        && group.replicas().value > Some(1)
        && uses_kubeadm
        && !has_own_names
    {
        let message = format!(
            "every machine will get the host name {}, so their Nodes clash; use a name without dots",
            quote(host)
        );
        findings.add(&name.path, message);
    }
}
