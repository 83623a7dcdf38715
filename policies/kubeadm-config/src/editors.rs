//! The commands and files of a config that may change a flag on the node.

use std::collections::BTreeSet;

use capi_model::kubeadm::Component;
use capi_model::{Bootstrap, Object, budget};

/// The words in the texts that may edit kubeadm's configuration, or the static pods that it makes.
#[derive(Default)]
pub(crate) struct Editors {
    in_scripts: BTreeSet<String>,
    in_patches: BTreeSet<String>,
}

impl Editors {
    pub(crate) fn of<'f>(object: &Object<'_>, patch_folders: impl Iterator<Item = &'f str>) -> Self {
        let Some(config) = Bootstrap::of(object) else { return Self::default() };
        let files = config.files();
        let patches =
            patch_folders.flat_map(|folder| files.iter().filter(move |file| file.path.text().starts_with(folder)));
        Self {
            in_scripts: words(config.early_texts().into_iter().filter(|text| config.names_config_file(text))),
            in_patches: words(patches.filter_map(|file| Some(file.plain_content()?.text()))),
        }
    }

    /// Whether the texts have every word of `part`, which is a flag's name or a part of its value.
    pub(crate) fn may_change(&self, component: Component, part: &str) -> bool {
        let wanted = words([part].into_iter());
        // A patch can change a static pod's flags, but not the kubelet's.
        let is_patched = component != Component::Kubelet && wanted.is_subset(&self.in_patches);
        !wanted.is_empty() && (wanted.is_subset(&self.in_scripts) || is_patched)
    }
}

fn words<'t>(texts: impl Iterator<Item = &'t str>) -> BTreeSet<String> {
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_')));
    budget::paid_words(words.map(|word| word.trim_start_matches('-')).filter(|word| !word.is_empty()))
        .map(str::to_owned)
        .collect()
}
