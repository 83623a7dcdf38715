//! References between objects.

use crate::document::Node;
use crate::{Kind, MachineGroup, Object, Path, Text, cluster, split_at_first};

/// A reference to an object, in the form of either API version.
#[derive(Debug, Clone)]
pub struct Reference<'a> {
    /// The API group.
    pub group: &'a str,
    /// The API version, which only the v1beta1 form has. It is no part of the referent's identity.
    pub version: Option<&'a str>,
    /// The kind's name.
    pub kind: &'a str,
    /// The referent's name.
    pub name: &'a str,
    /// The referent's namespace, which only the v1beta1 form has.
    pub namespace: Option<&'a str>,
    /// Where the reference is.
    pub path: Path,
}

/// An object's references to its providers' objects: a Cluster's control plane and infrastructure, or the bootstrap
/// config and infrastructure of machines.
pub fn references<'a>(object: &'a Object<'a>) -> Vec<Reference<'a>> {
    let references = match MachineGroup::of(object) {
        Some(machines) => [machines.config_ref, machines.infrastructure_ref],
        None if object.kind == Kind::CLUSTER => cluster::parts(object),
        None => [None, None],
    };
    references.into_iter().flatten().collect()
}

impl<'a> Reference<'a> {
    pub(crate) fn new(node: &Node<'a>) -> Self {
        let versioned = split_at_first(node.text("apiVersion").text(), b'/');
        Self {
            group: node.text("apiGroup").filled().or(versioned.map(|(group, _)| group)).unwrap_or_default(),
            version: versioned.map(|(_, version)| version),
            kind: node.text("kind").text(),
            name: node.text("name").text(),
            namespace: node.text("namespace").filled(),
            path: node.path(),
        }
    }

    /// Go clients write an unset reference as `{}`.
    pub(crate) fn read(node: &Node<'a>) -> Option<Self> {
        node.exists()
            .then(|| Self::new(node))
            .filter(|reference| !reference.kind.is_empty() || !reference.name.is_empty())
    }

    /// A field that holds just a name, such as `clusterName`.
    pub(crate) fn by_name(kind: Kind, name: &Text<'a>) -> Option<Self> {
        let path = name.path.clone();
        Some(Self { group: kind.group(), version: None, kind: kind.name, name: name.filled()?, namespace: None, path })
    }

    /// The referent's kind, if the model knows it.
    pub fn known_kind(&self) -> Option<Kind> {
        Kind::find(self.group, self.kind)
    }

    /// Whether the referent is one of the four kubeadm kinds.
    pub fn is_kubeadm(&self) -> bool {
        self.known_kind().is_some_and(Kind::is_kubeadm)
    }

    /// Whether both name the same object. Group, kind and name are all that Cluster API's conversion keeps.
    pub fn has_same_referent(&self, other: &Reference<'_>) -> bool {
        (self.name, self.kind, self.group) == (other.name, other.kind, other.group)
    }

    /// Whether this names `object`.
    pub fn points_at(&self, object: &Object<'_>) -> bool {
        self.known_kind() == Some(object.kind) && self.name == object.name()
    }
}
