//! Names that tell the groups of workers apart.
//!
//! The renderer gives every generated name the same random part. A name that was shortened, or that a naming template
//! made without the group's name, can then equal another object's, and a reference would lead to the wrong object. So
//! the other policies see such a name with a random part of its group's own.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hasher};

use capi_topology::{RANDOM, Rendered, Role, WorkerKind, WorkerPart};

/// How many random parts there are of five hexadecimal digits.
const RANDOM_PARTS: u64 = 1 << 20;

struct Alias {
    name: String,
    alias: String,
}

/// The aliases of each group of workers that needs any.
#[derive(Default)]
pub(crate) struct Aliases(BTreeMap<(WorkerKind, String), Vec<Alias>>);

impl Aliases {
    pub(crate) fn new(cluster: &str, objects: &[Rendered]) -> Self {
        let (mut aliases, mut taken) = (Self::default(), BTreeSet::new());
        for Rendered { role, object, .. } in objects {
            let Role::Workers(kind, group, WorkerPart::Machines) = role else { continue };
            // A group's bootstrap and infrastructure objects share the second name.
            let names = [&object["metadata"]["name"], &object["spec"]["template"]["spec"]["infrastructureRef"]["name"]];
            let usual = format!("{cluster}-{group}-{RANDOM}");
            let names = names.iter().filter_map(|name| name.as_str()).filter(|name| *name != usual && can_vary(name));
            let names = BTreeSet::from_iter(names);
            if names.is_empty() {
                continue;
            }
            aliases.0.entry((*kind, group.clone())).or_insert_with(|| {
                let random = random_part(group, &mut taken);
                names.iter().map(|&name| Alias { name: name.into(), alias: name.replace(RANDOM, &random) }).collect()
            });
        }
        aliases
    }

    /// A name or the JSON of the object in this role, as the other policies are to see it.
    pub(crate) fn apply(&self, role: &Role, text: String) -> String {
        self.of(role).iter().fold(text, |text, Alias { name, alias }| text.replace(name, alias))
    }

    /// A message about the object in this role, with the names that were rendered.
    pub(crate) fn undo(&self, role: &Role, text: String) -> String {
        self.of(role).iter().fold(text, |text, Alias { name, alias }| text.replace(alias, name))
    }

    fn of(&self, role: &Role) -> &[Alias] {
        let Role::Workers(kind, group, _) = role else { return &[] };
        self.0.get(&(*kind, group.clone())).map_or(&[], Vec::as_slice)
    }
}

/// Whether the name has a random part, and reads the same inside JSON.
fn can_vary(name: &str) -> bool {
    name.contains(RANDOM) && !name.contains(|c: char| c.is_control() || matches!(c, '"' | '\\'))
}

/// It follows from the group's name and not from its position, so that both revisions of an update agree on it.
fn random_part(group: &str, taken: &mut BTreeSet<u64>) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(group.as_bytes());
    let mut number = hasher.finish() % RANDOM_PARTS;
    while !taken.insert(number) {
        number += 1;
    }
    format!("{number:05x}")
}
