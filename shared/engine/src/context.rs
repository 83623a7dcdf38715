//! What a [`Subject`](crate::Subject) builds its views from.

use capi_model::{Kind, MachineGroup, Object, Reference, Referent, Role};

use crate::lookup::{Lookups, Wanted};
use crate::{Gap, Lookup, Settings};

/// The object being judged, and the way to its neighbours.
pub struct Context<'a> {
    /// The object; for a deletion, the one that is deleted.
    pub object: &'a Object<'a>,
    /// What it was before an update.
    pub old: Option<&'a Object<'a>>,
    /// The policy's settings.
    pub settings: &'a Settings,
    /// Whether the object is new and written by its author: not cloned, moved, restored or audited.
    pub is_new: bool,
    pub(crate) lookups: &'a Lookups<'a>,
}

impl<'a> Context<'a> {
    /// The referent, if it can be had.
    pub fn follow(&self, reference: &Reference<'_>) -> Option<&'a Object<'a>> {
        match self.look_up(reference) {
            Lookup::Found(object) => Some(object),
            _ => None,
        }
    }

    /// The referent, or why there is none. The request's object stands in for its stored copy.
    pub fn look_up(&self, reference: &Reference<'_>) -> Lookup<'a> {
        if reference.points_at(self.object) {
            return Lookup::Found(self.object);
        }
        // Cluster API refuses a reference into another namespace, and a policy must not be a way to read there.
        let is_local = reference.namespace.is_none_or(|namespace| namespace == self.lookups.namespace);
        let Some(kind) = reference.known_kind().filter(|_| is_local) else { return Lookup::Skipped };
        let referent = Referent { kind, name: reference.name.into(), via: Some(reference.path.clone()) };
        self.fetch(referent, reference.version, Some(reference))
    }

    /// The machines that use this template or pool config, among the objects that share its name. Published templates
    /// mostly put a referent after its user, and give both one name.
    pub fn users(&self) -> Vec<MachineGroup<'a>> {
        let roles: &[Role] = match self.object.kind.role {
            Role::BootstrapTemplate => &[Role::MachineDeployment],
            Role::InfraMachineTemplate => &[Role::ControlPlane, Role::MachineDeployment],
            Role::BootstrapConfig | Role::InfraPool if !self.is_one_machines_clone() => &[Role::MachinePool],
            _ => return Vec::new(),
        };
        let kinds = Kind::all().filter(|kind| roles.contains(&kind.role) && kind.is_built_in());
        let namesakes = kinds.filter_map(|kind| {
            match self.fetch(Referent { kind, name: self.object.name().into(), via: None }, None, None) {
                Lookup::Found(object) => MachineGroup::of(object),
                _ => None,
            }
        });
        namesakes.filter(|machines| machines.uses(self.object)).collect()
    }

    /// The object's namespace, in which its referents are.
    pub fn namespace(&self) -> &'a str {
        self.lookups.namespace
    }

    /// Whether a look-up has failed so far, so that an absence proves nothing.
    pub fn has_failed_lookup(&self) -> bool {
        self.lookups.failure_count() > 0
    }

    /// Records that rules were silent for want of a Kubernetes version.
    pub fn note_missing_version(&self) {
        self.lookups.gaps.borrow_mut().push(Gap::Version);
    }

    fn is_one_machines_clone(&self) -> bool {
        let metadata = self.object.metadata();
        [Role::Machine, Role::MachineSet, Role::ControlPlane].into_iter().any(|role| metadata.owner(role).is_some())
    }

    fn fetch(
        &self,
        referent: Referent,
        preferred_version: Option<&str>,
        reference: Option<&Reference<'_>>,
    ) -> Lookup<'a> {
        // The name becomes part of a URL.
        let is_name = |name: &str| {
            name.starts_with(|first: char| first.is_ascii_alphanumeric())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte))
        };
        if !self.settings.lookups || !is_name(&referent.name) {
            return Lookup::Skipped;
        }
        let anchor = reference.and_then(|reference| reference.path.anchor()).cloned();
        let cause = anchor.unwrap_or_else(|| self.object.metadata().name().path);
        self.lookups.get(Wanted { referent, preferred_version, cause })
    }
}
