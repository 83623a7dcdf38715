//! What control planes of all providers have in common.

use crate::{Kind, Object, Path, Role, Version, masks_of};

/// A control plane's version and its place, if it has one that can be parsed.
pub fn control_plane_version(object: &Object<'_>) -> Option<(Version, Path)> {
    let field = (object.kind.role == Role::ControlPlane).then(|| object.spec().text("version"))?;
    Some((Version::parse(field.text())?, field.path))
}

/// The field mask with which a look-up brings [`control_plane_version`].
pub fn control_plane_version_mask(kind: Kind) -> String {
    masks_of(kind, |object| _ = object.body().text("version")).concat()
}

/// Whether the object is a control plane whose status shows that its first machine has come up. All later machines join.
pub fn is_initialized_control_plane(object: &Object<'_>) -> bool {
    object.kind.role == Role::ControlPlane
        && (object.status_flag(&["initialization", "controlPlaneInitialized"]) || object.status_flag(&["initialized"]))
}
