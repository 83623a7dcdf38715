//! YAML inside a string field, as go-yaml v3 reads it. The transpiler and RKE2's provider both use that library.

use std::rc::Rc;

use capi_yaml::{Dialect, Error, Limits, Node, Problem};

/// A valid Container Linux Config is 8 levels deep, and the CRD allows it 32 KiB.
const LIMITS: Limits = Limits { depth: 64, alias_bytes: 1 << 20 };
const MAX_BYTES: usize = 256 << 10;

/// The first document, which is all that the controllers read, for a program that decodes every value in it.
/// `None` if there is no document.
pub(crate) fn parse(text: &str) -> Result<Option<Rc<Node>>, Error> {
    let root = parse_undecoded(text)?;
    root.as_deref().and_then(first_error).map_or(Ok(root), Err)
}

/// The same, for a program that decodes only the keys that it knows. The caller asks [`Node::error`] of their values.
pub(crate) fn parse_undecoded(text: &str) -> Result<Option<Rc<Node>>, Error> {
    if text.is_empty() {
        return Ok(None);
    }
    if text.len() > MAX_BYTES {
        return Err(Error { problem: Problem::TooLong(MAX_BYTES), offset: 0 });
    }
    capi_yaml::first_document(text, Dialect::GoYaml3, LIMITS)
}

fn first_error(node: &Node) -> Option<Error> {
    let mut children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
    node.error().or_else(|| children.find_map(|child| first_error(child)))
}
