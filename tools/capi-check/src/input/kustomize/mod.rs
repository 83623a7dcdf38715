//! What kustomizations make of files: patches, which are no whole objects, and overlays, which are built on request.

mod alterations;
mod graft;
mod kustomization;
mod layers;
mod overlay;
mod program;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub(crate) use self::alterations::Alteration;
use self::alterations::Alterations;
pub(super) use self::kustomization::is_kustomization;
use self::kustomization::{Body, Kustomization};
pub(super) use self::overlay::build_overlays;
use super::files::{Candidate, folders_around, real_path};
use super::is_piped;

/// The lists that name whole objects.
const RESOURCES: &[&str] = &["resources", "bases"];

/// What the kustomizations among and above the input say of its files. All paths are real ones.
#[derive(Default)]
pub(super) struct Kustomizations {
    patches: HashSet<PathBuf>,
    resources: HashSet<PathBuf>,
    /// The kustomizations that themselves hold patches for Cluster API.
    with_inline_patches: HashSet<PathBuf>,
    alterations: Alterations,
}

impl Kustomizations {
    pub(super) fn around(roots: &[PathBuf], files: &[Candidate]) -> Self {
        let found = files.iter().filter(|file| is_kustomization(&file.path)).map(|file| folder_of(&file.path).into());
        let above = roots.iter().filter(|root| !is_piped(root)).flat_map(|root| folders_around(root));
        let folders: HashSet<PathBuf> = found.chain(above).collect();
        let mut known = Self::default();
        for kustomization in folders.iter().filter_map(|folder| Kustomization::in_folder(folder)) {
            known.alterations.add(&kustomization);
            known.resources.extend(kustomization.paths(RESOURCES).map(|(_, path)| real_path(&path)));
            known.patches.extend(patch_files(&kustomization).map(|path| real_path(&path)));
            known
                .with_inline_patches
                .extend(kustomization.patches_cluster_api().then(|| real_path(&kustomization.path)));
        }
        known
    }

    /// A file that some kustomization also takes as a resource is whole.
    pub(super) fn is_patch(&self, real_path: &Path) -> bool {
        self.patches.contains(real_path) && !self.resources.contains(real_path)
    }

    pub(super) fn alteration(&self, real_path: &Path) -> Alteration {
        self.alterations.of(real_path)
    }

    pub(super) fn patches_cluster_api_inline(&self, real_path: &Path) -> bool {
        self.with_inline_patches.contains(real_path)
    }
}

fn patch_files(kustomization: &Kustomization) -> impl Iterator<Item = PathBuf> + use<> {
    kustomization
        .patches()
        .into_iter()
        .filter_map(|patch| if let Body::File(path) = patch.body { Some(path) } else { None })
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
