//! The version of machines that kubeadm bootstraps.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{MachineGroup, Reference, Release, Role};

const FORMATS: &str =
    "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/bootstrap/kubeadm/pkg/types/utils.go";

pub(crate) const RULES: [Rule<KubeadmMachines>; 2] = [MISSING_VERSION, UNSUPPORTED_VERSION];

/// Machines whose bootstrap data kubeadm's provider has yet to render.
pub(crate) struct KubeadmMachines;

impl Subject for KubeadmMachines {
    type View<'a> = MachineGroup<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = MachineGroup<'a>> {
        MachineGroup::of(context.object).filter(|machines| {
            let is_kubeadm =
                machines.object.kind.is_kubeadm() || machines.config_ref.as_ref().is_some_and(Reference::is_kubeadm);
            // Even an empty name counts as data that is there, except on a pool.
            let name = &machines.data_secret_name;
            let has_data = if machines.role() == Role::MachinePool { name.filled() } else { name.value }.is_some();
            is_kubeadm && !has_data
        })
    }
}

const MISSING_VERSION: Rule<KubeadmMachines> = Rule {
    name: "missing-version",
    actions: Actions::DENY,
    about: "Machines that kubeadm bootstraps have no `version`, without which no bootstrap data is rendered.",
    source: FORMATS,
    check: missing_version,
};

fn missing_version(machines: &MachineGroup<'_>, findings: &mut Findings) {
    // A control plane's schema demands a version, so one without is a partial manifest, such as an overlay's patch.
    if machines.version.filled().is_none() && machines.config_ref.is_some() {
        findings.add(
            &machines.version.path,
            "kubeadm bootstrap data cannot be rendered without a Kubernetes version, so no machine boots; set one",
        );
    }
}

const UNSUPPORTED_VERSION: Rule<KubeadmMachines> = Rule {
    name: "unsupported-version",
    actions: Actions::WARN,
    about: "Machines that kubeadm bootstraps are older than 1.22, for which Cluster API v1.11 and later render \
            nothing.",
    source: FORMATS,
    check: unsupported_version,
};

fn unsupported_version(machines: &MachineGroup<'_>, findings: &mut Findings) {
    if machines.parsed_version().is_some_and(|version| version.release < Release::v1(22)) {
        findings.add(
            &machines.version.path,
            "Cluster API v1.11 and later render no bootstrap data below 1.22; upgrade Kubernetes first",
        );
    }
}
