pub(crate) mod autoscaler;
pub(crate) mod autoscaler_annotations;
pub(crate) mod cluster_dns;
pub(crate) mod dropped_replicas;
pub(crate) mod host_names;
mod kubeadm_ranges;
pub(crate) mod labels;
pub(crate) mod live_cluster;
pub(crate) mod node_ranges;
pub(crate) mod pod_capacity;
pub(crate) mod ranges;
pub(crate) mod reference_kind;
pub(crate) mod scale_from_zero;
pub(crate) mod selector;
pub(crate) mod talos;
pub(crate) mod versions;

use capi_engine::{Context, Subject};
use capi_model::{MachineGroup, Role};

/// The machines that the request's object describes.
pub(crate) struct Machines<'a> {
    context: &'a Context<'a>,
    group: MachineGroup<'a>,
}

impl Subject for Machines<'static> {
    type View<'a> = Machines<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Machines<'a>> {
        MachineGroup::of(context.object).map(|group| Machines { context, group })
    }
}

impl Machines<'_> {
    /// Whether these are workers that a user sizes and upgrades. A deployment does both for its own MachineSets.
    fn are_users_workers(&self) -> bool {
        match self.group.role() {
            Role::MachineDeployment | Role::MachinePool => true,
            Role::MachineSet => self.group.metadata().owner(Role::MachineDeployment).is_none(),
            _ => false,
        }
    }
}
