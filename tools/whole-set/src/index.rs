//! Finding the objects of a set by parts of their identity.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::set::Member;

/// What objects are looked for by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum By<'a> {
    Kind(&'a str),
    KindAndName(&'a str, &'a str),
    KindAndNamespace(&'a str, &'a str),
    NamespaceAndName(&'a str, &'a str),
    /// The group, the kind, the namespace and the name.
    Identity([&'a str; 4]),
}

/// For each variant of [`By`], what finds a member.
const WAYS: [fn(&Member) -> By<'_>; 5] = [
    |member| By::Kind(&member.kind),
    |member| By::KindAndName(&member.kind, &member.name),
    |member| By::KindAndNamespace(&member.kind, &member.namespace),
    |member| By::NamespaceAndName(&member.namespace, &member.name),
    Member::identity,
];

impl By<'_> {
    /// The same as one text. Each way has separators in other places, so that its keys differ from those of the others.
    pub(crate) fn key(self) -> String {
        match self {
            Self::Kind(kind) => kind.into(),
            Self::KindAndName(kind, name) => ["", kind, "", name].join("\0"),
            Self::KindAndNamespace(kind, namespace) => [kind, namespace].join("\0"),
            Self::NamespaceAndName(namespace, name) => ["", namespace, name].join("\0"),
            Self::Identity([group, kind, namespace, name]) => [group, kind, namespace, name, ""].join("\0"),
        }
    }

    /// Its position in [`WAYS`].
    fn way(self) -> usize {
        match self {
            Self::Kind(_) => 0,
            Self::KindAndName(..) => 1,
            Self::KindAndNamespace(..) => 2,
            Self::NamespaceAndName(..) => 3,
            Self::Identity(_) => 4,
        }
    }

    fn hashed(self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }
}

/// A sorted table for each way. Maps with keys of their own would take as much memory as the objects.
pub(crate) struct Index([Table; WAYS.len()]);

/// Sorted by hash, then by what was hashed, then by environment, and then by position.
struct Table {
    hashes: Vec<u64>,
    positions: Vec<usize>,
}

impl Index {
    /// Members without a name are left out.
    pub(crate) fn new(members: &[Member]) -> Self {
        Self(WAYS.map(|way| {
            let named = members.iter().filter(|member| !member.name.is_empty());
            let mut rows =
                Vec::from_iter(named.map(|member| (way(member).hashed(), member.environment, member.position)));
            rows.sort_unstable();
            for alike in rows.chunk_by_mut(|one, other| one.0 == other.0) {
                alike.sort_by_key(|(.., position)| way(&members[*position]));
            }
            let (hashes, positions) = rows.into_iter().map(|(hash, _, position)| (hash, position)).unzip();
            Table { hashes, positions }
        }))
    }

    /// The positions of the members that `by` finds, by environment and then in order.
    pub(crate) fn find(&self, members: &[Member], by: By<'_>) -> &[usize] {
        let (Table { hashes, positions }, hash) = (&self.0[by.way()], by.hashed());
        let alike = &positions[hashes.partition_point(|it| *it < hash)..hashes.partition_point(|it| *it <= hash)];
        let key = |position: &usize| WAYS[by.way()](&members[*position]);
        if [alike.first(), alike.last()].into_iter().flatten().all(|position| key(position) == by) {
            return alike;
        }
        &alike[alike.partition_point(|position| key(position) < by)
            ..alike.partition_point(|position| key(position) <= by)]
    }
}
