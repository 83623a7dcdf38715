//! RKE2's `agentConfig`, wherever its four kinds keep it.

use crate::kubeadm::{Arg, Format};
use crate::{Bootstrap, Field, Kind, List, Object, Text, masks_of};

/// What RKE2 puts into bootstrap data.
pub struct Agent<'a> {
    /// `format`.
    pub format: Text<'a>,
    /// `additionalUserData.config`: cloud-config, or Butane under Ignition.
    pub additional_config: Text<'a>,
    /// Whether `additionalUserData.data` holds anything.
    pub has_additional_data: Field<bool>,
    /// `kubelet.extraArgs`, which RKE2 spells `name=value`.
    pub kubelet_args: Vec<Arg<'a>>,
}

/// The entries of `additionalUserData.data` in one of RKE2's kinds: cloud-config keys, each with its value as YAML.
pub fn additional_data<'a>(object: &'a Object<'a>) -> Option<List<(&'a str, Text<'a>)>> {
    Agent::fits(object.kind).then(|| object.body().descend("agentConfig.additionalUserData").text_entries("data"))
}

impl<'a> Agent<'a> {
    /// Whether this is one of RKE2's kinds.
    pub fn fits(kind: Kind) -> bool {
        kind.provider() == "rke2"
    }

    /// The view, if the object's kind [fits](Self::fits).
    pub fn of(object: &'a Object<'a>) -> Option<Self> {
        let agent = Self::fits(object.kind).then(|| object.body().child("agentConfig"))?;
        let (additional, args) = (agent.child("additionalUserData"), agent.child("kubelet").texts("extraArgs"));
        Some(Self {
            format: agent.text("format"),
            additional_config: additional.text("config"),
            has_additional_data: additional.is_filled("data"),
            kubelet_args: args.iter().filter_map(Arg::from_string).collect(),
        })
    }

    /// The field mask with which a look-up brings the kubelet's arguments.
    pub fn kubelet_mask(kind: Kind) -> String {
        masks_of(kind, |object| _ = Bootstrap::of(object).map(|config| config.kubelet_flags())).concat()
    }

    /// The field mask with which a look-up brings `format`.
    pub fn format_mask(kind: Kind) -> String {
        masks_of(kind, |object| _ = Format::field(object)).concat()
    }
}
