//! Which kustomizations are built, and the objects that come of each.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use capi_yaml::Document;
use rayon::prelude::*;

use super::kustomization::{Kustomization, is_kustomization};
use super::layers::Layers;
use super::program::{self, Failure};
use super::{RESOURCES, folder_of, patch_files};
use crate::input::files::{Candidate, real_path};
use crate::input::objects::{self, Contents, File};
use crate::input::{Error, Source, Variables, display_name, relevance};
use crate::notice::Notice;

/// The lists that name what changes or makes objects.
const TOOLS: &[&str] = &["components", "transformers", "generators"];
const HELM_KEYS: &[&str] = &["helmCharts", "helmChartInflationGenerator"];

/// All that a kustomization takes in, at any depth.
#[derive(Default)]
struct Inputs {
    /// By their real paths, with the kustomizations' own.
    files: HashSet<PathBuf>,
    concerns_cluster_api: bool,
    /// Whether something is missing or broken, so that nobody knows what it would build.
    is_incomplete: bool,
    needs_plugins: bool,
}

impl Inputs {
    fn of(kustomization: &Kustomization) -> Self {
        let mut inputs = Self::default();
        inputs.add(kustomization, false);
        inputs
    }

    fn add(&mut self, kustomization: &Kustomization, is_tool: bool) {
        if !self.files.insert(real_path(&kustomization.path)) {
            return;
        }
        self.concerns_cluster_api |=
            relevance::mentions(&kustomization.source.text) || kustomization.patches_cluster_api();
        self.is_incomplete |= kustomization.is_broken();
        self.needs_plugins |= HELM_KEYS.iter().any(|key| !kustomization.list(key).is_empty());
        patch_files(kustomization).for_each(|path| self.add_file(&path, false));
        for key in RESOURCES.iter().chain(TOOLS) {
            let is_tool = is_tool || matches!(*key, "transformers" | "generators");
            for (entry, path) in kustomization.paths(&[key]) {
                if path.is_file() {
                    self.add_file(&path, is_tool);
                } else if let Some(inner) = Kustomization::in_folder(&path) {
                    self.add(&inner, is_tool);
                } else {
                    self.is_incomplete |= !is_remote(entry);
                }
            }
        }
    }

    fn add_file(&mut self, path: &Path, is_tool: bool) {
        if path.is_file() && self.files.insert(real_path(path)) {
            self.concerns_cluster_api = self.concerns_cluster_api || relevance::file_mentions(path).unwrap_or(false);
            let is_plugin =
                |source: Source| source.documents().flatten().any(|tool| tool.text("apiVersion") != "builtin");
            self.needs_plugins |= is_tool && Source::read(path).is_ok_and(is_plugin);
        }
    }
}

fn is_remote(entry: &str) -> bool {
    entry.contains("://") || ["git@", "github.com/", "git::"].iter().any(|start| entry.starts_with(start))
}

/// Builds each kustomization that no other takes in, several at once. Returns the real paths of the files that went
/// into them.
pub(in crate::input) fn build_overlays(
    files: &[Candidate],
    variables: &Variables,
    add: &mut dyn FnMut(Contents),
) -> HashSet<PathBuf> {
    let found = files.iter().filter(|file| is_kustomization(&file.path)).filter_map(|file| {
        let kustomization = Kustomization::in_folder(folder_of(&file.path)).filter(|found| !found.is_component())?;
        let mut inputs = Inputs::of(&kustomization);
        inputs.files.remove(&real_path(&kustomization.path));
        Some((file, inputs))
    });
    let found: Vec<_> = found.collect();
    let taken_in: HashSet<_> = found.iter().flat_map(|(_, inputs)| &inputs.files).collect();
    let wanted = found.par_iter().filter_map(|(file, inputs)| {
        // A parsed kustomization cannot cross threads, so each is read again.
        let kustomization = Kustomization::in_folder(folder_of(&file.path))?;
        let path = real_path(&kustomization.path);
        let is_wanted = !taken_in.contains(&path) && (inputs.concerns_cluster_api || inputs.is_incomplete);
        let build = || Ok(read_output(file, &kustomization, program::build(folder_of(&file.path))?, variables));
        is_wanted.then(|| (file, inputs, path, (!inputs.needs_plugins).then(build)))
    });
    let mut built = HashSet::new();
    for (file, inputs, path, result) in wanted.collect::<Vec<_>>() {
        match result {
            None => {
                let message = "this overlay is not built, because it needs Helm or a plugin; its files are checked as \
                               they are, so build it yourself and pipe the result to capi-check -";
                let notices = vec![Notice::about_input("unbuilt-overlay", Error::in_file(&file.path, message))];
                add(Contents { notices, ..Contents::default() });
            }
            Some(Ok(contents)) => {
                add(contents);
                built.extend(inputs.files.iter().cloned().chain([path]));
            }
            Some(Err(Failure::Overlay(message))) => add(Contents::failed(Error::in_file(&file.path, message))),
            Some(Err(Failure::NoProgram)) => {
                add(Contents::failed(Error::general("--kustomize needs kustomize or kubectl on PATH; install one")));
                break;
            }
        }
    }
    built
}

/// The built objects, with each value's place in the file that it was written in.
fn read_output(file: &Candidate, kustomization: &Kustomization, output: String, variables: &Variables) -> Contents {
    let output = Source::new(display_name(&file.path), output, Vec::new());
    let layers = Layers::of(kustomization, &output);
    let place = |document: Document| Document { root: layers.place(&document.root), ..document };
    let documents = output.manifests().into_iter().map(|document| document.map(place)).collect();
    let file = File { is_overlay: true, ..File::new(layers.into_source(), file) };
    objects::collect(&Arc::new(file), documents, variables)
}
