//! What the model knows of a provider. Fields are named by dotted paths below `spec`, or in a template below
//! `spec.template.spec`.

use super::PROVIDERS;
use crate::kubeadm::{Arg, Component};
use crate::{Kind, Object, Role};

/// A provider's kinds, where they keep the fields that rules read, and how its controllers behave.
#[derive(Debug)]
pub struct Provider {
    /// Its name, as the chart's values spell it; `core` for Cluster API's own kinds.
    pub name: &'static str,
    /// Whether cloud-init gets the bootstrap data of its machines as written, and so runs the Jinja in it.
    pub passes_jinja_on: bool,
    /// Whether it is cloud-init that carries a cloud-config out on its machines.
    pub uses_cloud_init: bool,
    /// The control plane kinds whose controller changes the endpoint of a running Cluster.
    pub moves_endpoint: &'static [&'static str],
    /// The control plane kinds that can be moved to a new endpoint, after which the Cluster has to be edited to match.
    pub has_movable_endpoint: &'static [&'static str],
    /// Whether its control planes follow a change to a running Cluster's address ranges, or never read them.
    pub allows_range_changes: bool,
    /// Whether it replaces a `providerID` that a machine got from its template.
    pub overwrites_template_provider_id: bool,
    /// The scheme of its machines' provider IDs, where a rule needs to know it.
    pub provider_id_scheme: Option<&'static str>,
    /// Whether Cluster API itself ships it.
    pub(crate) is_built_in: bool,
    pub(crate) apis: &'static [Api],
    /// Its templates that only a ClusterClass uses. Each is in the API of the kind that is made from it.
    pub(crate) class_templates: &'static [&'static str],
    pub(crate) bootstrap: Option<BootstrapLayout>,
    pub(crate) flags: FlagLayout,
    /// Where its control plane references a machine template; the first that is set counts. A managed control plane
    /// has no machines, and so has none.
    pub(crate) machine_template_fields: &'static [&'static str],
    /// Where its kinds name a machine's image.
    pub(crate) image_fields: &'static [KindFields],
    /// Where its kinds keep the address ranges of a cluster's machines.
    pub(crate) network_fields: &'static [KindFields],
}

/// Those of a provider's kinds that share an API group and its versions.
#[derive(Debug)]
pub(crate) struct Api {
    pub(crate) group: &'static str,
    /// Newest first.
    pub(crate) versions: &'static [&'static str],
    pub(crate) kinds: &'static [(&'static str, Role)],
}

/// Where a bootstrap provider's config keeps what [`Bootstrap`](crate::Bootstrap) reads.
#[derive(Debug)]
pub(crate) struct BootstrapLayout {
    /// Where a control plane embeds the config; `""` if its fields stand directly in `spec`. The other fields are
    /// below this one.
    pub(crate) in_control_plane: &'static str,
    /// The field that chooses between cloud-config and Ignition. Without one, the data is always cloud-config.
    pub(crate) format: Option<&'static str>,
    pub(crate) files: &'static str,
    /// The lists of commands that run before the node starts or joins a cluster.
    pub(crate) early_commands: &'static [&'static str],
    /// The one among them that is a script of its own. The others share a script with the command that starts the node.
    pub(crate) boot_commands: Option<&'static str>,
    /// The lists of commands that run after the node has started.
    pub(crate) late_commands: &'static [&'static str],
    /// The strings that hold further configuration for cloud-init or Ignition.
    pub(crate) additional_texts: &'static [&'static str],
    pub(crate) kubelet_flags: KubeletFlags,
    /// The files or folders on the node from which the kubelet's flags are taken.
    pub(crate) config_paths: &'static [&'static str],
    /// Whether its cloud-config starts with `## template: jinja`.
    pub(crate) has_jinja_header: bool,
}

/// How a bootstrap config gives the kubelet flags.
#[derive(Debug)]
pub(crate) enum KubeletFlags {
    /// This field is a list of `name=value`.
    Strings(&'static str),
    /// This function gives one list for each kind of node that the config serves.
    Read(for<'a> fn(&'a Object<'a>) -> Vec<Vec<Arg<'a>>>),
}

/// Where a provider's kinds keep what [`flags::Program`](crate::flags::Program) reads. kubeadm's have their own reader.
#[derive(Debug)]
pub(crate) struct FlagLayout {
    pub(crate) fields: &'static [FlagField],
    /// The field in which a bootstrap config can ask for another Kubernetes version than that of its machines.
    pub(crate) config_version: Option<&'static str>,
    /// Whether flags can be replaced in ways that the model does not see.
    pub(crate) has_other_sources: bool,
}

impl FlagLayout {
    pub(crate) const NONE: Self = Self { fields: &[], config_version: None, has_other_sources: false };
}

/// A field with flags for one program.
#[derive(Debug)]
pub(crate) struct FlagField {
    pub(crate) kinds: &'static [&'static str],
    pub(crate) component: Component,
    pub(crate) field: &'static str,
    pub(crate) spelling: Spelling,
    /// The flags that the provider uses up itself, or replaces with its own.
    pub(crate) not_passed_on: &'static [&'static str],
}

impl FlagField {
    pub(crate) const fn new(
        kinds: &'static [&'static str],
        component: Component,
        field: &'static str,
        spelling: Spelling,
    ) -> Self {
        Self { kinds, component, field, spelling, not_passed_on: &[] }
    }

    pub(crate) const fn except(self, not_passed_on: &'static [&'static str]) -> Self {
        Self { not_passed_on, ..self }
    }
}

/// How a field spells flags.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Spelling {
    /// A map of names, without dashes, to values.
    Map,
    /// A list of `name=value`, with or without dashes, as k3s and RKE2 read it.
    K3s,
    /// A list of the words of a command line.
    Words,
    /// A list of values for this one flag.
    ValuesOf(&'static str),
    /// A list of arguments for k0s, of which `--kubelet-extra-args` holds the kubelet's.
    K0sArguments,
}

/// Where some kinds keep a value.
#[derive(Debug)]
pub(crate) struct KindFields {
    pub(crate) kinds: &'static [&'static str],
    /// Groups of fields, which may pass through lists. The provider uses the first group in which any is set.
    pub(crate) alternatives: &'static [&'static [&'static str]],
}

impl Provider {
    /// What a descriptor leaves unsaid.
    pub(crate) const DEFAULTS: Self = Self {
        name: "",
        passes_jinja_on: true,
        uses_cloud_init: true,
        moves_endpoint: &[],
        has_movable_endpoint: &[],
        allows_range_changes: false,
        overwrites_template_provider_id: false,
        provider_id_scheme: None,
        is_built_in: false,
        apis: &[],
        class_templates: &[],
        bootstrap: None,
        flags: FlagLayout::NONE,
        machine_template_fields: &[],
        image_fields: &[],
        network_fields: &[],
    };

    /// Every known provider, in a stable order.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        PROVIDERS.iter().copied()
    }
}

impl KindFields {
    /// The alternatives that a table has for a kind.
    pub(crate) fn of(table: &[Self], kind: Kind) -> &'static [&'static [&'static str]] {
        table.iter().find(|row| row.kinds.contains(&kind.name)).map_or(&[], |row| row.alternatives)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_descriptor_names_only_its_own_kinds() {
        for provider in Provider::all() {
            let names = provider.image_fields.iter().chain(provider.network_fields).flat_map(|row| row.kinds);
            for name in names.chain(provider.flags.fields.iter().flat_map(|field| field.kinds)) {
                assert!(Kind::all().any(|kind| kind.name == *name && kind.provider() == provider.name), "{name}");
            }
        }
    }
}
