//! The files that kubeadm takes for patches, and what it makes of their names.

use capi_model::kubeadm::File;

use super::{OwnConfig, below, file_name};

pub(crate) const KUBELET: &str = "kubeletconfiguration";
/// The release from which the kubelet can be patched, and so workers read patches.
const KUBELET_SINCE: u32 = 25;
/// What can be patched, and from which release.
pub(crate) const TARGETS: [(&str, u32); 6] = [
    ("etcd", 0),
    ("kube-apiserver", 0),
    ("kube-controller-manager", 0),
    ("kube-scheduler", 0),
    (KUBELET, KUBELET_SINCE),
    ("corednsdeployment", 31),
];

/// A file in a patches directory.
pub(crate) struct Patch<'c, 'a> {
    pub(crate) file: &'c File<'a>,
    pub(crate) directory: &'a str,
    pub(crate) name: Name,
    /// Whether no machine that is yet to be made may read it.
    pub(crate) may_go_unread: bool,
}

/// What a file's name tells kubeadm.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Name {
    Patch {
        target: &'static str,
        is_json_patch: bool,
    },
    WrongEnding,
    UnknownTarget,
    /// The target is known only from this release on.
    LaterTarget(u32),
    UnknownType,
}

impl<'a> OwnConfig<'a> {
    /// The files in the patches directories and the folders below them, in the order in which kubeadm applies them.
    pub(crate) fn patches(&self) -> impl Iterator<Item = Patch<'_, 'a>> {
        // `joinConfiguration` is last, and is read by more machines.
        let directory_of = |path: &str| {
            let mut directories = self.setup.kubeadm.nodes.iter().rev().map(|node| &node.patches_directory);
            directories.find(|directory| directory.filled().is_some_and(|folder| below(folder, path).is_some()))
        };
        self.last_files(move |path| directory_of(path).is_some()).filter_map(move |file| {
            let directory = directory_of(file.path.text())?;
            Some(Patch {
                file,
                directory: directory.text(),
                name: read_name(self, file_name(file.path.text())),
                may_go_unread: self.may_go_unread(&directory.path) || !self.reads_patches(),
            })
        })
    }

    pub(crate) fn reads_patches(&self) -> bool {
        !(self.is_for_workers() && self.setup.is_before(KUBELET_SINCE))
    }
}

/// A name has the form `target[suffix][+type].ending`.
fn read_name(config: &OwnConfig<'_>, name: &str) -> Name {
    if !name.ends_with(".yaml") && !name.ends_with(".json") {
        return Name::WrongEnding;
    }
    let Some(&(target, since)) = TARGETS.iter().find(|(target, _)| name.starts_with(target)) else {
        return Name::UnknownTarget;
    };
    if config.setup.is_before(since) {
        return Name::LaterTarget(since);
    }
    match name.split('.').next().and_then(|stem| stem.split_once('+')) {
        None => Name::Patch { target, is_json_patch: false },
        // kubeadm looks only at how the type starts.
        Some((_, kind)) if ["json", "merge", "strategic"].iter().any(|known| kind.starts_with(known)) => {
            Name::Patch { target, is_json_patch: kind.starts_with("json") }
        }
        Some(_) => Name::UnknownType,
    }
}
