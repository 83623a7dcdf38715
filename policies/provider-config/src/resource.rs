//! The view of the rules that read a few fields of one provider's kinds.

use capi_engine::{Context, Subject};
use capi_model::Node;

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
