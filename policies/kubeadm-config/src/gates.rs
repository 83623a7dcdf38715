//! Whether a release accepts a feature gate, in a flag or in a configuration file.

use capi_model::kubeadm::Component;
use capi_model::{Release, quote};

use crate::facts::{GATES, Lock, NOTED_GATE_REMOVALS, Standing, is_from_programs, removed_in};

/// Why a program refuses a gate.
pub(crate) struct GateFault {
    pub(crate) message: String,
    pub(crate) is_certain: bool,
}

/// The fault in setting a gate, if it is removed, unknown or locked to the other value. An unknown name costs a search
/// of the table, so a caller stops after a few faults.
pub(crate) fn judge(
    name: &str,
    value: bool,
    component: Component,
    release: impl Into<Option<Release>>,
) -> Option<GateFault> {
    let release = release.into();
    let (message, is_certain) = match GATES.standing(name, release) {
        Standing::Removed { .. } => return removal(name, component, release),
        Standing::Present(lock) if lock == if value { Lock::LockedOff } else { Lock::LockedOn } => {
            let (release, locked) = (release?, !value);
            let message = format!(
                "the feature gate {name} is locked to {locked} in {release}, so {component} will not start; remove it"
            );
            (message, is_from_programs(release))
        }
        Standing::NotYet { since } => (
            format!("the feature gate {name} is known only from 1.{since}, so {component} may not start; remove it"),
            false,
        ),
        Standing::Unknown { is_certain } => {
            let advice = GATES.nearest(name, release).map_or("remove it".into(), |meant| format!("write {meant}"));
            (format!("{component} has no feature gate {}, and will not start; {advice}", quote(name)), is_certain)
        }
        Standing::Present(_) | Standing::PastNewest | Standing::BeforeOldest => return None,
    };
    Some(GateFault { message, is_certain })
}

/// The fault in naming a gate that an earlier release had.
pub(crate) fn removal(name: &str, component: Component, release: Option<Release>) -> Option<GateFault> {
    let Standing::Removed { since, is_certain } = GATES.standing(name, release) else { return None };
    Some(GateFault {
        message: format!("the feature gate {name} was removed in 1.{since}, so {component} will not start; remove it"),
        is_certain: is_certain || removed_in(NOTED_GATE_REMOVALS, name).is_some(),
    })
}
