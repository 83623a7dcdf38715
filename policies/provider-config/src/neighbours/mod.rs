//! The views of the rules that compare an object with others of its cluster. Each look-up is made when a rule asks for
//! it, and only if the reference names a kind that the rule knows.

mod control_plane;
mod machines;

use capi_engine::Context;
use capi_model::{Bootstrap, Kind, Node, Object, Path, Reference, contains, masks_of};

pub(crate) use control_plane::{ControlPlane, guess_cluster};
pub(crate) use machines::Machines;

/// A reference to an object whose name follows from the field at `path`.
pub(crate) fn reference_by_name(kind: Kind, name: &str, path: Path) -> Reference<'_> {
    Reference { group: kind.group(), version: None, kind: kind.name, name, namespace: None, path }
}

/// The referent, if it is of one of these kinds.
pub(crate) fn follow<'a>(
    context: &Context<'a>,
    reference: Option<&Reference<'_>>,
    kinds: &[&str],
) -> Option<&'a Object<'a>> {
    context.follow(reference.filter(|reference| kinds.contains(&reference.kind))?)
}

/// Whether something other than its provider builds what an infrastructure cluster describes.
pub(crate) fn is_externally_managed(object: &Object<'_>) -> bool {
    object.metadata().annotation("cluster.x-k8s.io/managed-by").value.is_some()
}

/// Whether any string of the judged object holds one of these words.
pub(crate) fn mentions(object: &Object<'_>, words: &[&str]) -> bool {
    let test = |text: &str| words.iter().any(|word| contains(text, word));
    match Bootstrap::of(object) {
        Some(config) => config.any_text(test),
        None => !object.fields().find_texts(&test).is_empty(),
    }
}

/// Kinds, and the dotted paths below [`Object::fields`] that rules read when they look one up.
pub(crate) type Fields = [(&'static str, &'static [&'static str])];

/// The masks that bring those fields of a kind.
pub(crate) fn field_masks(kind: Kind, fields: &Fields) -> Vec<String> {
    let Some((_, paths)) = fields.iter().find(|(name, _)| *name == kind.name) else { return Vec::new() };
    masks_of(kind, |object| paths.iter().for_each(|path| _ = object.fields().at(path, Node::has)))
}
