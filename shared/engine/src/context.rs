//! What a [`Subject`](crate::Subject) builds its views from.

use capi_model::{MachineGroup, Object, Provider, Reference, Referent, Role, references};

use crate::judgement::Channel;
use crate::lookup::{Lookups, Wanted};
use crate::{Gap, Lookup, Settings, users};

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
    /// Whether the object is deleted with `propagationPolicy: Foreground`, which deletes all that it owns at once.
    pub is_foreground_deletion: bool,
    /// Whether the object is a control plane whose first machine is known to have come up. The engine itself softens
    /// findings in `initConfiguration` and in kubeadm's feature gates.
    pub is_initialized_control_plane: bool,
    pub(crate) lookups: &'a Lookups<'a>,
    pub(crate) occasion: Occasion,
}

/// Why an object is being examined.
#[derive(Clone, Copy)]
pub(crate) struct Occasion {
    pub(crate) channel: Channel,
    pub(crate) is_audit: bool,
    pub(crate) is_update: bool,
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
        let cause = reference.path.anchor().cloned().unwrap_or_else(|| self.object.metadata().name().path);
        self.fetch(Wanted { referent, preferred_version: reference.version, is_guess: false, cause })
    }

    /// The objects that reference this one, of the kinds that the policy looks up. In files that is all of them. At
    /// admission it is those that can be guessed, so that none proves nothing.
    pub fn referrers(&self) -> Vec<&'a Object<'a>> {
        let known = self.lookups.users(self.object.kind, self.object.name());
        let is_guess = known.is_none();
        let found = known.unwrap_or_else(|| users::guess(self.object)).into_iter().filter_map(|(kind, name)| {
            let (referent, cause) = (Referent { kind, name, via: None }, self.object.metadata().name().path);
            match self.fetch(Wanted { referent, preferred_version: None, is_guess, cause }) {
                Lookup::Found(object) => Some(object),
                _ => None,
            }
        });
        found.filter(|object| references(object).iter().any(|reference| reference.points_at(self.object))).collect()
    }

    /// The machines among the [`referrers`](Self::referrers): those that use this template or config.
    pub fn users(&self) -> Vec<MachineGroup<'a>> {
        self.referrers().into_iter().filter_map(MachineGroup::of).collect()
    }

    /// Whether the other manifests show that an object in this role references this one. Nothing is looked up.
    pub fn is_known_to_be_used_by(&self, role: Role) -> bool {
        let users = self.lookups.source.users(self.object.kind, self.object.name());
        users.is_some_and(|users| users.iter().any(|(kind, _)| kind.role == role))
    }

    /// Whether the other manifests show that a provider is in use. At admission this is never known.
    pub fn has_provider(&self, provider: &Provider) -> bool {
        self.lookups.source.has_provider(provider.name)
    }

    /// Every manifest, if the source has them as a `T`, and the position of the one that is being judged.
    pub fn whole_set<T: std::any::Any>(&self) -> Option<(&'a T, usize)> {
        let (set, position) = self.lookups.source.whole_set()?;
        Some((set.downcast_ref()?, position))
    }

    /// The object's namespace, in which its referents are.
    pub fn namespace(&self) -> &'a str {
        self.lookups.namespace
    }

    /// Whether a look-up has failed so far, so that an absence proves nothing.
    pub fn has_failed_lookup(&self) -> bool {
        self.lookups.failure_count() > 0
    }

    /// Records that rules could not run because no Kubernetes version is known.
    pub fn note_missing_version(&self) {
        self.lookups.gaps.borrow_mut().push(Gap::Version);
    }

    fn fetch(&self, wanted: Wanted<'_>) -> Lookup<'a> {
        let Referent { kind, name, .. } = &wanted.referent;
        match self.lookups.rendered {
            // What could not be rendered is not known to be absent.
            Some(neighbours) => neighbours.get(*kind, name).map_or(Lookup::Skipped, Lookup::Found),
            None if self.settings.lookups && is_name(name) => self.lookups.get(wanted),
            None => Lookup::Skipped,
        }
    }
}

/// Whether a name is safe to look up. It becomes part of a URL.
pub(crate) fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte))
}
