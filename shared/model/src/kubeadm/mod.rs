//! The `KubeadmConfigSpec`, wherever the four kubeadm kinds keep it.

mod edits;
mod settings;
mod user_data;

pub use edits::{is_edited, is_rendered};
pub use settings::{Arg, ClusterSetup, Component, ComponentSetup, NodeSetup, Settings, Stage};
pub use user_data::{File, Filesystem, Ntp, Partition, User, UserData};

use crate::document::Node;
use crate::{Kind, Object, Role, Text, rke2};

/// Where Ignition puts kubeadm's configuration.
pub const IGNITION_KUBEADM_FILE: &str = "/etc/kubeadm.yml";

/// The format of bootstrap data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// For cloud-init; the default.
    CloudConfig,
    /// For Ignition.
    Ignition,
}

impl Format {
    /// The `format` field of a kubeadm or RKE2 kind.
    pub fn field<'a>(object: &'a Object<'a>) -> Option<Text<'a>> {
        format(object).or_else(|| Some(rke2::Agent::of(object)?.format))
    }

    /// The format that a `format` field asks for, unless it is one of which nothing is known.
    pub fn read(field: &Text<'_>) -> Option<Self> {
        match field.text() {
            _ if field.path.is_mistyped() => None,
            "" | "cloud-config" => Some(Self::CloudConfig),
            "ignition" => Some(Self::Ignition),
            _ => None,
        }
    }
}

/// The `format` field of a kubeadm kind.
pub fn format<'a>(object: &'a Object<'a>) -> Option<Text<'a>> {
    Some(config_spec(object)?.text("format"))
}

/// A field mask for a dotted path below the `KubeadmConfigSpec`.
pub fn mask(kind: Kind, field: &str) -> String {
    kind.mask(&[if is_control_plane(kind) { "kubeadmConfigSpec." } else { "" }, field].concat())
}

/// Whether a kind is a control plane or a template for one.
pub fn is_control_plane(kind: Kind) -> bool {
    matches!(kind.role, Role::ControlPlane | Role::ControlPlaneTemplate)
}

fn config_spec<'a>(object: &'a Object<'a>) -> Option<Node<'a>> {
    let body = object.kind.is_kubeadm().then(|| object.body())?;
    Some(if is_control_plane(object.kind) { body.child("kubeadmConfigSpec") } else { body })
}
