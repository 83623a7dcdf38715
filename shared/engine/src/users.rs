//! Who may use a template or a config, where nothing can be listed.

use capi_model::{Kind, Object, Role};

/// The kinds and names worth asking for. Published templates mostly give an object and its user one name.
pub(crate) fn guess(object: &Object<'_>) -> Vec<(Kind, String)> {
    let metadata = object.metadata();
    let roles: &[Role] = match object.kind.role {
        Role::BootstrapTemplate => &[Role::MachineDeployment],
        Role::InfraMachineTemplate => &[Role::ControlPlane, Role::MachineDeployment],
        Role::BootstrapConfig | Role::InfraPool => &[Role::MachinePool],
        _ => return Vec::new(),
    };
    // Once Cluster API has adopted a config, its owner is its user.
    if let Some(owner) = metadata.owner(Role::MachinePool).or_else(|| metadata.owner(Role::Machine)) {
        return owner.reference.known_kind().map(|kind| (kind, owner.reference.name.into())).into_iter().collect();
    }
    // PolicyServer logs an error for each look-up that finds nothing, and these objects share no name with a user.
    let is_for_one_machine = metadata.owner(Role::MachineSet).or_else(|| metadata.owner(Role::ControlPlane)).is_some();
    if is_for_one_machine || metadata.is_clone() || metadata.is_topology_owned() || metadata.is_owned_by_class() {
        return Vec::new();
    }
    let kinds = Kind::all().filter(|kind| roles.contains(&kind.role) && kind.is_built_in());
    kinds.map(|kind| (kind, object.name().into())).collect()
}
