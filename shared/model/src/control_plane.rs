//! What control planes of all providers have in common.

use crate::{Kind, Object, Path, Role, Version};

/// A control plane's version and its place, if it has one that can be parsed.
pub fn control_plane_version(object: &Object<'_>) -> Option<(Version, Path)> {
    let field = (object.kind.role == Role::ControlPlane).then(|| object.spec().text("version"))?;
    Some((Version::parse(field.text())?, field.path))
}

/// The field mask with which a look-up brings [`control_plane_version`].
pub fn control_plane_version_mask(kind: Kind) -> String {
    kind.mask("version")
}
