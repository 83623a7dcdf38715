//! A field of an object, as steps from its root.

use capi_engine::SourceStep as Step;
use capi_model::{Path, Segment};
use capi_packed::Tree;
use capi_yaml::{Entry, Node};

pub(crate) fn steps(path: &Path) -> Vec<Step> {
    let step = |segment| match segment {
        Segment::Key(key) => Step::Key(key.into()),
        Segment::Index(index) => Step::Index(index),
    };
    path.segments().into_iter().map(step).collect()
}

pub(crate) fn entry<'n>(mapping: &'n Node, name: &str) -> Option<&'n Entry> {
    mapping.entries().iter().find(|entry| entry.name() == name)
}

/// The value one step down, even if it is null.
pub(crate) fn child<'n>(node: &'n Node, step: &Step) -> Option<&'n Node> {
    match step {
        Step::Key(key) => entry(node, key).map(|entry| &*entry.value),
        Step::Index(index) => node.items().get(*index).map(|item| &**item),
    }
}

pub(crate) fn find<'n>(root: &'n Node, path: &[Step]) -> Option<&'n Node> {
    path.iter().try_fold(root, child)
}

/// The same in an object as it was loaded.
pub(crate) fn find_packed<'n>(root: Tree<'n>, path: &[Step]) -> Option<Tree<'n>> {
    path.iter().try_fold(root, |node, step| match step {
        Step::Key(key) => Some(node.entry(key)?.value),
        Step::Index(index) => node.item(*index),
    })
}

/// The last step, if that is a key.
pub(crate) fn own_key(path: &[Step]) -> Option<&str> {
    if let Step::Key(key) = path.last()? { Some(key) } else { None }
}

/// The keys, without the indices between them.
pub(crate) fn keys(path: &[Step]) -> impl DoubleEndedIterator<Item = &str> {
    path.iter().filter_map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None })
}
