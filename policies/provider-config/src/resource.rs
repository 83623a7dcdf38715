//! The view of the rules that read a few fields of one provider's kinds.

use capi_engine::{Context, Subject};
use capi_model::{List, Node};

/// The object being judged. Its [group](crate::group::Group) says of which kinds it can be.
pub(crate) struct Resource<'a> {
    pub(crate) context: &'a Context<'a>,
    /// `spec`, or in a template the `spec` that clones will get.
    pub(crate) fields: Node<'a>,
}

impl Subject for Resource<'static> {
    type View<'a> = Resource<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Resource<'a>> {
        [Resource { context, fields: context.object.fields() }]
    }
}

/// Whether a list has items, or cannot be read, as when a variable stands for all of it.
pub(crate) fn may_hold_items<T>(list: &List<T>) -> bool {
    !list.is_empty() || list.path.is_mistyped()
}
