//! Talos. `cluster-wiring` has two more rules on `talosVersion` and `configPatches`.

mod config;
mod generation;
mod keys;
mod outline;
mod settings;
mod versions;

use capi_model::Kind;

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) static GROUPS: &[Group] = &[Group::new(is_talos, &RULES).looking_up(|kind| Machines::masks(kind, &[]))];

/// One array, so that the patches are read once.
const RULES: [capi_engine::Rule<config::Config>; 10] = [
    generation::WRONG_GENERATE_TYPE,
    generation::INVALID_VERSION,
    keys::PATCH_WITHOUT_PARENT,
    keys::UNKNOWN_KEY,
    settings::REFUSED_SETTING,
    settings::FIXED_HOST_NAME,
    settings::NO_SERVICE_PROXY,
    versions::UNSUPPORTED_KUBERNETES,
    versions::CONFIG_NEWER_THAN_INSTALLER,
    versions::PINNED_IMAGE,
];

fn is_talos(kind: Kind) -> bool {
    kind.provider() == "talos"
}
