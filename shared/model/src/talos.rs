//! Talos machine configuration, in a TalosConfig, its template or a TalosControlPlane.

use crate::document::Node;
use crate::{Kind, List, Object, Role, Text};

/// One Talos config. The fields have the API's names.
#[allow(missing_docs)]
pub struct Config<'a> {
    pub generate_type: Text<'a>,
    pub talos_version: Text<'a>,
    pub config_patches: List<()>,
}

impl<'a> Config<'a> {
    /// Whether this is one of Talos's kinds.
    pub fn fits(kind: Kind) -> bool {
        kind.provider() == "talos"
    }

    /// The configs in an object: one, or in a control plane one for each entry of `controlPlaneConfig`.
    pub fn all_in(object: &'a Object<'a>) -> Vec<Self> {
        match (Self::fits(object.kind), object.kind.role) {
            (true, Role::ControlPlane) => {
                let entries = object.spec().children("controlPlaneConfig");
                // Go clients write an unused `init` entry with empty values.
                let is_used =
                    |config: &Self| config.generate_type.filled().is_some() || !config.config_patches.is_empty();
                entries.iter().map(Self::read).filter(is_used).collect()
            }
            (true, _) => vec![Self::read(&object.body())],
            _ => Vec::new(),
        }
    }

    fn read(node: &Node<'a>) -> Self {
        Self {
            generate_type: node.text("generateType"),
            talos_version: node.text("talosVersion"),
            config_patches: node.list("configPatches", drop),
        }
    }
}
