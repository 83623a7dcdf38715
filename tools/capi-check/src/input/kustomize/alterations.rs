//! What kustomizations may change in the files that they take as resources.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::kustomization::Kustomization;
use super::{RESOURCES, folder_of};
use crate::input::files::real_path;

/// The keys with which a kustomization can change names, labels or any other field.
#[rustfmt::skip]
const PATCHING_KEYS: &[&str] = &[
    "commonLabels", "components", "labels", "namePrefix", "nameSuffix", "patches", "patchesJson6902",
    "patchesStrategicMerge", "replacements", "transformers", "vars",
];

/// What may become of a file's objects before they are applied.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Alteration {
    pub(crate) sets_namespace: bool,
    pub(crate) may_patch: bool,
}

#[derive(Default)]
pub(super) struct Alterations {
    /// The resources of the kustomization in each folder.
    resources: HashMap<PathBuf, Vec<PathBuf>>,
    /// For files and folders.
    known: HashMap<PathBuf, Alteration>,
}

impl Alterations {
    pub(super) fn add(&mut self, kustomization: &Kustomization) {
        let folder = real_path(folder_of(&kustomization.path));
        let resources = kustomization.paths(RESOURCES).chain(kustomization.paths(&["components"]));
        self.resources.insert(folder.clone(), resources.map(|(_, path)| real_path(&path)).collect());
        let has = |key: &&str| kustomization.root.get(key).is_some();
        let own = Alteration { sets_namespace: has(&"namespace"), may_patch: PATCHING_KEYS.iter().any(has) };
        // What an overlay does to this folder may have been noted before its resources were known.
        let earlier = self.known.remove(&folder).unwrap_or_default();
        let mut pending = vec![(folder, own.and(earlier))];
        while let Some((path, added)) = pending.pop() {
            let known = self.known.entry(path.clone()).or_default();
            if known.and(added) != *known {
                *known = known.and(added);
                pending.extend(self.resources.get(&path).into_iter().flatten().map(|below| (below.clone(), added)));
            }
        }
    }

    pub(super) fn of(&self, real_path: &Path) -> Alteration {
        self.known.get(real_path).copied().unwrap_or_default()
    }
}

impl Alteration {
    fn and(self, other: Self) -> Self {
        Self {
            sets_namespace: self.sets_namespace || other.sets_namespace,
            may_patch: self.may_patch || other.may_patch,
        }
    }
}
