//! The `KubeadmConfigSpec`, wherever the four kubeadm kinds keep it.

mod arguments;
mod blocks;
mod certificates;
mod edits;
mod network;
mod settings;
mod user_data;
mod values;

pub use arguments::{Arg, Component, ComponentSetup};
pub use blocks::Stage;
pub(crate) use blocks::{kubelet_flags, programs};
pub use certificates::certificate_files;
pub use edits::{is_edited, is_rendered};
pub use network::Network;
pub use settings::{ClusterSetup, NodeSetup, Settings};
pub use user_data::{File, Filesystem, Ntp, Partition, User, UserData};
pub use values::{BootstrapToken, ClusterValues, JoinValues, NodeValues, Taint, Volume};

use crate::document::Node;
use crate::{Bootstrap, Kind, Object, Role, Text};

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
    /// The `format` field of any bootstrap provider that has one.
    pub fn field<'a>(object: &'a Object<'a>) -> Option<Text<'a>> {
        Bootstrap::of(object)?.format_field()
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
#[deprecated(since = "0.2.0", note = "derive masks from a view with `masks_of`")]
pub fn mask(kind: Kind, field: &str) -> String {
    let body = if kind.is_template() { "spec.template.spec." } else { "spec." };
    [body, if is_control_plane(kind) { "kubeadmConfigSpec." } else { "" }, field].concat()
}

/// Whether a kind is a control plane or a template for one.
pub fn is_control_plane(kind: Kind) -> bool {
    matches!(kind.role, Role::ControlPlane | Role::ControlPlaneTemplate)
}

fn config_spec<'a>(object: &'a Object<'a>) -> Option<Node<'a>> {
    object.kind.is_kubeadm().then(|| Some(Bootstrap::of(object)?.config))?
}
