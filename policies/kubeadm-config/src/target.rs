//! Which config to judge for an object, and at which Kubernetes release.

use capi_engine::Context;
use capi_model::flags::own_version;
use capi_model::{Kind, MachineGroup, Object, Release, Role, Text, Version};

use crate::setup::KUBERNETES_VERSION;

pub(crate) struct Target<'a> {
    /// The judged object, or the config that it references.
    pub(crate) config: &'a Object<'a>,
    /// Whether workers are known to use the config.
    pub(crate) is_for_workers: bool,
    pub(crate) release: Option<Release>,
    /// Whether the release is the setting's, taken because the config's user could not be read.
    pub(crate) is_release_a_guess: bool,
}

impl<'a> Target<'a> {
    /// The config, if it is of a kind that `fits`.
    pub(crate) fn find(context: &'a Context<'a>, fits: fn(Kind) -> bool) -> Option<Self> {
        let object = context.object;
        let (config, workers) = match object.kind.role {
            Role::MachineDeployment | Role::MachinePool => {
                let machines = MachineGroup::of(object).filter(|machines| !machines.bypasses_config())?;
                let reference = machines.config_ref.as_ref().filter(|config| config.known_kind().is_some_and(fits))?;
                (context.follow(reference)?, Some(machines))
            }
            _ if !fits(object.kind) => return None,
            Role::ControlPlane => (object, None),
            // Each user is judged with the config too. Here the newest stands for all, since most faults are removals.
            _ => (object, context.users().into_iter().max_by_key(MachineGroup::parsed_version)),
        };
        let is_for_workers = workers.is_some();
        let is_given = |version: &Text<'_>| version.filled().is_some() || version.path.is_mistyped();
        let given = own_version(config).into_iter().chain(workers.map(|workers| workers.version)).find(is_given);
        let version = match &given {
            Some(version) => Version::parse(version.text()),
            None => context.settings.get(&KUBERNETES_VERSION).first().and_then(|text| Version::parse(text)),
        };
        Some(Self {
            config,
            is_for_workers,
            release: version.map(|version| version.release),
            is_release_a_guess: given.is_none() && context.has_failed_lookup(),
        })
    }
}
