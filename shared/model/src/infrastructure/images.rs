//! A machine's image.

use crate::providers::KindFields;
use crate::{Field, Kind, Object, masks_of};

/// The names and ids of the image that an infrastructure object asks for.
pub fn images(object: &Object<'_>) -> Vec<Field<String>> {
    object.body().first_scalars(KindFields::of(object.kind.descriptor().image_fields, object.kind))
}

/// Whether the model knows where a kind names its image.
pub fn has_image(kind: Kind) -> bool {
    !KindFields::of(kind.descriptor().image_fields, kind).is_empty()
}

/// The field masks with which a look-up brings [`images`]; none for a kind whose image is not known.
pub fn image_masks(kind: Kind) -> Vec<String> {
    masks_of(kind, |object| _ = images(object))
}
