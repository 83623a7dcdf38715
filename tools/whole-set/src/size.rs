//! How many machines a group has, and whether its rollout needs one more.

use capi_model::{MAX_SIZE_ANNOTATION, MIN_SIZE_ANNOTATION};

use crate::field::Field;

/// The least and the most machines of a group. They differ under the autoscaler.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

impl Size {
    /// `None` if a variable hides it.
    pub(crate) fn read(metadata: &Field<'_>, replicas: &Field<'_>) -> Option<Self> {
        match autoscaler_bounds(metadata) {
            [min, max] if min.exists() && max.exists() => Some(Self { least: min.count()?, most: max.count()? }),
            _ => {
                let count = if replicas.exists() { replicas.count()? } else { 1 };
                Some(Self { least: count, most: count })
            }
        }
    }
}

pub(crate) fn autoscaler_bounds<'a>(metadata: &Field<'a>) -> [Field<'a>; 2] {
    [MIN_SIZE_ANNOTATION, MAX_SIZE_ANNOTATION].map(|key| metadata.at("annotations").entry(key))
}

pub(crate) fn percentage(text: &str) -> Option<u64> {
    text.strip_suffix('%')?.parse::<u32>().ok().map(u64::from)
}

/// Whether a rollout cannot remove an old machine until a new one is ready.
pub(crate) fn needs_spare(kind: &str, spec: &Field<'_>, replicas: u32) -> bool {
    let strategy = spec.first(&["rollout.strategy", "rolloutStrategy", "strategy"]);
    let [surge, unavailable] = ["rollingUpdate.maxSurge", "rollingUpdate.maxUnavailable"].map(|path| strategy.at(path));
    let is_rolling = matches!(strategy.at("type").text(), "" | "RollingUpdate");
    let has_surge = !surge.exists() || surge.known().is_some_and(|surge| !matches!(surge, "0" | "0%"));
    // A percentage of unavailable machines is rounded down.
    let rounds_to_zero = percentage(unavailable.text()).is_some_and(|percent| percent * u64::from(replicas) < 100);
    let keeps_all = !unavailable.exists() || unavailable.count() == Some(0) || rounds_to_zero;
    match kind {
        _ if replicas == 0 => false,
        "K0sControlPlane" => spec.at("updateStrategy").text() == "Recreate",
        "Machine" | "MachineSet" => false,
        _ => is_rolling && has_surge && keeps_all,
    }
}
