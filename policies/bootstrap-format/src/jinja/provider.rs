//! Whether cloud-init runs Jinja on a config's machines. Some infrastructure providers keep it from doing so.

use capi_engine::{Context, Setting, Shape};
use capi_model::{Bootstrap, MachineGroup, Provider};

pub(crate) const INSTALLED_PROVIDERS: Setting = Setting {
    name: "installedProviders",
    about: "The providers that this cluster has, which the chart fills in. If one of them keeps Jinja from running, \
            the rules on Jinja only warn of a config whose machines are not known.",
    shape: Shape::List(&[]),
    expects: "a provider's name, such as nutanix",
    accepts: |name| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
    },
    pattern: "^[a-z0-9-]+$",
};

/// Whether the bootstrap data is rendered as Jinja. Of several groups of machines, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rendering {
    Never,
    Maybe,
    Surely,
}

impl Rendering {
    /// This may look the config's user up, so ask only when there is something to report.
    pub(crate) fn of(context: &Context<'_>, config: &Bootstrap<'_>) -> Self {
        Self::by_providers_that(|provider| provider.passes_jinja_on, context, config)
    }

    /// Likewise, whether it is cloud-init that reads the data, with or without Jinja.
    pub(crate) fn by_cloud_init(context: &Context<'_>, config: &Bootstrap<'_>) -> Self {
        Self::by_providers_that(|provider| provider.uses_cloud_init, context, config)
    }

    fn by_providers_that(qualifies: fn(&Provider) -> bool, context: &Context<'_>, config: &Bootstrap<'_>) -> Self {
        let others = || Provider::all().filter(|provider| !qualifies(provider));
        let flags = config.kubelet_flags();
        let schemes: Vec<_> = flags.iter().flatten().filter_map(|flag| Some(flag.value.split_once("://")?.0)).collect();
        if others().filter_map(|provider| provider.provider_id_scheme).any(|scheme| schemes.contains(&scheme)) {
            return Self::Never;
        }

        let machines = MachineGroup::of(config.object).map_or_else(|| context.users(), |machines| vec![machines]);
        let infrastructure = machines.iter().filter_map(|machines| machines.infrastructure_ref.as_ref());
        let known = infrastructure.map(|reference| match reference.known_kind() {
            Some(kind) if qualifies(kind.descriptor()) => Self::Surely,
            Some(_) => Self::Never,
            None => Self::Maybe,
        });
        known.max().unwrap_or_else(|| {
            let installed = context.settings.get(&INSTALLED_PROVIDERS);
            let is_installed =
                |provider: &Provider| installed.contains(&provider.name) || context.has_provider(provider);
            if context.has_failed_lookup() || others().any(is_installed) { Self::Maybe } else { Self::Surely }
        })
    }
}
