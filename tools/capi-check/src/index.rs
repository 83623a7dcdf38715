//! How the objects of one revision find each other. Those of an overlay that was built find only each other.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use capi_model::{Kind, RawObject};
use rayon::prelude::*;

use crate::input::SetId;
use crate::revision::{File, Identity, Object, Revision};

pub(crate) struct Index<'a> {
    definitions: HashMap<(SetId<'a>, Identity<'a>), Definitions<'a>>,
    links: Links<'a>,
    names: OnceLock<Names<'a>>,
}

/// By set, group, kind and namespace.
type Names<'a> = HashMap<(SetId<'a>, [&'a str; 3]), BTreeSet<&'a str>>;

enum Definitions<'a> {
    One(&'a Object),
    /// For each file that defines the object, and each folder above one, the definition that is nearest to it.
    Several(HashMap<&'a Path, Nearest<'a>>),
}

struct Nearest<'a> {
    /// How many levels further down it is.
    distance: usize,
    /// `None` if different definitions are equally near.
    object: Option<&'a Object>,
}

/// The references between the objects.
#[derive(Default)]
struct Links<'a> {
    /// By an object's index, the objects that it references.
    referents: Vec<Vec<&'a Object>>,
    /// By an object's index, the objects that reference it.
    users: Vec<Vec<&'a Object>>,
    /// The users of what the revision does not define, by set, namespace, kind and name.
    users_of_missing: HashMap<(SetId<'a>, [String; 3]), Vec<&'a Object>>,
    /// The providers of the kinds that are defined or referenced.
    providers: HashSet<&'static str>,
}

impl<'a> Index<'a> {
    pub(crate) fn new(revision: &'a Revision) -> Self {
        let (mut definitions, mut namesakes) = (HashMap::with_capacity(revision.objects.len()), HashMap::new());
        // Objects that only have a `generateName` are all different.
        for object in revision.objects.iter().filter(|object| !object.name().is_empty()) {
            let key = (object.file.set(), object.identity());
            if let Some(Definitions::One(earlier)) = definitions.insert(key, Definitions::One(object)) {
                namesakes.entry(key).or_insert_with(|| vec![earlier]).push(object);
            }
        }
        definitions.par_extend(namesakes.into_par_iter().map(|(key, objects)| (key, Definitions::several(&objects))));
        let index = Self { definitions, links: Links::default(), names: OnceLock::new() };
        Self { links: index.link(&revision.objects), ..index }
    }

    /// The definition in the same file, else in the same folder, else the nearest. If several are equally near and
    /// differ, which one is meant is unknown.
    pub(crate) fn find(&self, identity: Identity<'_>, near: &File) -> Option<&'a Object> {
        match self.definitions(identity, near)? {
            Definitions::One(object) => Some(object),
            Definitions::Several(nearest) => file_and_folders(near).find_map(|path| nearest.get(path))?.object,
        }
    }

    pub(crate) fn defines(&self, identity: Identity<'_>, near: &File) -> bool {
        self.definitions(identity, near).is_some()
    }

    /// The names of a kind's objects in one namespace, sorted.
    pub(crate) fn names(&self, kind: Kind, namespace: &str, near: &File) -> Vec<String> {
        let names: &HashMap<(SetId<'_>, [&str; 3]), _> = self.names.get_or_init(|| {
            let mut names = HashMap::<_, BTreeSet<_>>::new();
            for &(set, (group, kind, namespace, name)) in self.definitions.keys() {
                names.entry((set, [group, kind, namespace])).or_default().insert(name);
            }
            names
        });
        names
            .get(&(near.set(), [kind.group(), kind.name, namespace]))
            .into_iter()
            .flatten()
            .map(|name| (*name).into())
            .collect()
    }

    pub(crate) fn has_namesakes(&self, object: &Object) -> bool {
        matches!(self.definitions(object.identity(), &object.file), Some(Definitions::Several(_)))
    }

    /// The objects whose references lead to this definition.
    pub(crate) fn users(&self, object: &Object) -> &[&'a Object] {
        &self.links.users[object.id.index]
    }

    /// The objects that reference something which this revision does not define.
    pub(crate) fn users_of_missing(&self, object: &'a Object) -> &[&'a Object] {
        let (_, kind, namespace, name) = object.identity();
        let key = (object.file.set(), [namespace, kind, name].map(String::from));
        self.links.users_of_missing.get(&key).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn referents(&self, object: &Object) -> &[&'a Object] {
        &self.links.referents[object.id.index]
    }

    pub(crate) fn has_provider(&self, provider: &str) -> bool {
        self.links.providers.contains(provider)
    }

    fn definitions<'s>(&'s self, identity: Identity<'s>, near: &'s File) -> Option<&'s Definitions<'a>> {
        let definitions: &'s HashMap<(SetId<'s>, Identity<'s>), Definitions<'a>> = &self.definitions;
        definitions.get(&(near.set(), identity))
    }

    fn link(&self, objects: &'a [Object]) -> Links<'a> {
        let follow = |user: &'a Object| {
            let (mut referents, mut missing) = (Vec::new(), Vec::new());
            for [group, kind, name] in references(user) {
                match self.find((&group, &kind, user.namespace(), &name), &user.file) {
                    Some(referent) => referents.push(referent),
                    None => missing.push((Kind::find(&group, &kind).map(Kind::provider), kind, name)),
                }
            }
            (referents, missing)
        };
        let (referents, missing): (_, Vec<_>) = objects.par_iter().map(follow).unzip();
        let mut links = Links { referents, users: vec![Vec::new(); objects.len()], ..Links::default() };
        for (user, missing) in objects.iter().zip(missing) {
            links.providers.extend(user.kind.map(Kind::provider));
            links.referents[user.id.index].iter().for_each(|referent| links.users[referent.id.index].push(user));
            for (provider, kind, name) in missing {
                links.providers.extend(provider);
                let key = (user.file.set(), [user.namespace().into(), kind, name]);
                links.users_of_missing.entry(key).or_default().push(user);
            }
        }
        links
    }
}

impl<'a> Definitions<'a> {
    fn several(objects: &[&'a Object]) -> Self {
        let mut nearest = HashMap::new();
        // Within one file, the last definition is the one that stays applied.
        for object in objects.chunk_by(|one, other| Arc::ptr_eq(&one.file, &other.file)).filter_map(<[_]>::last) {
            for (distance, path) in file_and_folders(&object.file).enumerate() {
                let known = nearest.entry(path).or_insert(Nearest { distance, object: Some(object) });
                if distance < known.distance {
                    *known = Nearest { distance, object: Some(object) };
                } else if distance == known.distance {
                    known.object = known.object.filter(|known| known.fingerprint() == object.fingerprint());
                }
            }
        }
        Self::Several(nearest)
    }
}

/// The group, the kind and the name of each object in its own namespace that an object references.
fn references(object: &Object) -> Vec<[String; 3]> {
    let Some(kind) = object.kind.filter(|kind| !kind.is_class_only()) else { return Vec::new() };
    let json = object.json();
    let Some(raw) = RawObject::parse(&json) else { return Vec::new() };
    let parsed = capi_model::Object::new(kind, object.version(), &raw);
    let local = capi_model::references(&parsed)
        .into_iter()
        .filter(|reference| reference.namespace.is_none_or(|namespace| namespace == object.namespace()));
    local.map(|reference| [reference.group, reference.kind, reference.name].map(String::from)).collect()
}

/// A file's path and each folder above it. The last is empty, and so is shared by all files.
fn file_and_folders(file: &File) -> impl Iterator<Item = &Path> {
    let path = file.path.strip_prefix(".").unwrap_or(&file.path);
    path.ancestors().chain(path.has_root().then_some(Path::new("")))
}
