//! Machines, with their bootstrap format and their infrastructure, whichever of the three the request is about.

use capi_engine::{Context, Subject};
use capi_model::infrastructure::has_image;
use capi_model::kubeadm::Format;
use capi_model::{MachineGroup, Object, Role, Text, quote};

pub(crate) struct Pairing<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) machines: MachineGroup<'a>,
    pub(crate) infrastructure: &'a Object<'a>,
    /// Absent for other bootstrap providers, and for a Secret of the user's own.
    pub(crate) bootstrap: Option<BootstrapFormat<'a>>,
}

/// The format of the machines' bootstrap data.
pub(crate) struct BootstrapFormat<'a> {
    pub(crate) format: Format,
    pub(crate) field: Text<'a>,
    config: &'a Object<'a>,
}

impl Subject for Pairing<'static> {
    type View<'a> = Pairing<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Pairing<'a>> {
        Pairing::all(context)
    }
}

impl<'a> Pairing<'a> {
    pub(crate) fn all(context: &'a Context<'a>) -> impl Iterator<Item = Self> {
        let groups = MachineGroup::of(context.object).map_or_else(|| context.users(), |machines| vec![machines]);
        groups.into_iter().filter_map(move |machines| {
            let reference = machines.infrastructure_ref.as_ref()?;
            let infrastructure =
                reference.known_kind().filter(|kind| has_image(*kind)).and_then(|_| context.follow(reference))?;
            Some(Self { context, bootstrap: BootstrapFormat::of(context, &machines), machines, infrastructure })
        })
    }

    /// The bootstrap, if it has this format.
    pub(crate) fn bootstrap_with(&self, format: Format) -> Option<&BootstrapFormat<'a>> {
        self.bootstrap.as_ref().filter(|bootstrap| bootstrap.format == format)
    }
}

impl<'a> BootstrapFormat<'a> {
    fn of(context: &'a Context<'a>, machines: &MachineGroup<'a>) -> Option<Self> {
        let config = match machines.role() {
            Role::ControlPlane => machines.object,
            _ if machines.bypasses_config() => return None,
            _ => context.follow(machines.config_ref.as_ref()?)?,
        };
        let field = Format::field(config)?;
        Some(Self { format: Format::read(&field)?, field, config })
    }

    /// Names the config, unless it is the request's object.
    pub(crate) fn place(&self) -> String {
        match self.field.path.referent() {
            Some(_) => format!(" in {} {}", self.config.kind, quote(self.config.name())),
            None => String::new(),
        }
    }
}
