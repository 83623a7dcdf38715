//! From the paths on the command line to the objects in each file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use walkdir::WalkDir;

use super::files::{Candidate, Listing, real_path};
use super::kustomize::{self, Kustomizations};
use super::objects::{self, Contents, File, Found};
use super::skipped::{MAX_NAMED_TEMPLATES, Reason, Skipped};
use super::{Error, Exclusions, MAX_DOCUMENT_BYTES, Source, Variables, relevance, unread};
use crate::notice::Notice;
use crate::revision::Side;

/// How the input is read. Both revisions are read alike.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) exclusions: Vec<Exclusions>,
    pub(crate) variables: Variables,
    /// Whether kustomize may be run.
    pub(crate) builds_overlays: bool,
}

/// Reads the files under the roots on every core, and hands on what each holds, in order. A file that two paths lead to is read
/// once. `other_roots` are those of the other revision.
pub(crate) fn load(
    roots: &[PathBuf],
    (side, other_roots): (Side, &[PathBuf]),
    reading: &Reading,
    add: &mut dyn FnMut(Contents),
) -> Skipped {
    let Listing { mut files, mut chart_templates, excluded, errors } = list(roots, (side, other_roots), reading);
    errors.into_iter().for_each(|error| add(Contents::failed(error)));
    let mut skipped = Skipped::default();
    // The notice names the first chart, so that should be one with clusters.
    chart_templates.sort_by_cached_key(|templates| !folder_mentions_cluster_api(&templates.path));
    chart_templates.into_iter().for_each(|templates| skipped.add(Reason::Chart, templates));
    excluded.into_iter().for_each(|candidate| skipped.add(Reason::Excluded, candidate));

    let kustomizations = Kustomizations::around(roots, &files);
    if reading.builds_overlays {
        let built = kustomize::build_overlays(&files, &reading.variables, add);
        files.retain(|candidate| !built.contains(&real_path(&candidate.path)));
    }
    let all: Vec<_> = files.par_iter().map(|candidate| read_file(candidate, reading, &kustomizations)).collect();
    for (candidate, mut contents) in files.into_iter().zip(all) {
        if let Some(reason) = contents.skipped_as {
            skipped.add(reason, candidate);
            if reason == Reason::Template && skipped.paths(reason).nth(MAX_NAMED_TEMPLATES).is_some() {
                contents.notices.clear();
            }
        } else {
            contents.is_other_file = contents.object_count == 0 && contents.errors.is_empty();
        }
        add(contents);
    }
    add(Contents { notices: skipped.notices(reading.builds_overlays).collect(), ..Contents::default() });
    skipped
}

/// A root of the earlier revision that lies inside a new root is no part of that one. That is a base which is checked
/// out in the workspace.
fn list(roots: &[PathBuf], (side, other_roots): (Side, &[PathBuf]), reading: &Reading) -> Listing {
    let (counterparts, left_out) = if side == Side::Old { (other_roots, &[][..]) } else { (&[][..], other_roots) };
    let mut listing = Listing::default();
    for (number, root) in roots.iter().enumerate() {
        let tests: Vec<_> = reading.exclusions.iter().map(|patterns| patterns.below(root, counterparts)).collect();
        listing.add(number, root, &|relative| tests.iter().any(|is_excluded| is_excluded(relative)));
    }
    let [real_roots, left_out] =
        [roots, left_out].map(|paths| Vec::from_iter(paths.iter().map(|path| real_path(path))));
    let mut seen = HashSet::new();
    for candidates in [&mut listing.files, &mut listing.chart_templates, &mut listing.excluded] {
        candidates.retain(|candidate| {
            let (path, root) = (real_path(&candidate.path), &real_roots[candidate.root]);
            let holds_it = |inner: &PathBuf| inner != root && inner.starts_with(root) && path.starts_with(inner);
            !left_out.iter().any(holds_it) && seen.insert(path)
        });
    }
    listing
}

fn folder_mentions_cluster_api(folder: &Path) -> bool {
    let mut files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.any(|entry| relevance::file_mentions(entry.path()).unwrap_or(false))
}

fn read_file(candidate: &Candidate, reading: &Reading, kustomizations: &Kustomizations) -> Contents {
    let real = real_path(&candidate.path);
    if kustomizations.patches_cluster_api_inline(&real) {
        return Contents { skipped_as: Some(Reason::Patch), ..Contents::default() };
    }
    if !candidate.may_hold_manifests() || is_large_and_unrelated(candidate) {
        return Contents::default();
    }
    let source = match Source::read_manifests(&candidate.path) {
        Ok(source) => source,
        Err(error) => return unreadable(candidate, error),
    };
    // Most JSON files are tools', and some are large. They are read only in case a header is misspelt.
    if candidate.has_extension("json") && !["apiVersion", "\"metadata\""].iter().any(|key| source.text.contains(key)) {
        return Contents::default();
    }
    let file = Arc::new(File { alteration: kustomizations.alteration(&real), ..File::new(source, candidate) });
    let mut contents = objects::read(&file, &reading.variables);
    let text = &file.source.text;
    if kustomizations.is_patch(&real) || contents.has_patch_directive {
        // A patch need not have a header, but it has to be YAML.
        let errors = file
            .source
            .map_manifests(|documents| Vec::from_iter(documents.into_iter().filter_map(Result::err)))
            .concat();
        // A patch for a provider's CRD or Deployment mentions the group too.
        let is_other = |other: &Found| !relevance::is_cluster_api(other.content.root().text("apiVersion"));
        let is_for_others =
            contents.object_count > 0 && contents.objects.is_empty() && contents.others.iter().all(is_other);
        let skipped_as = (relevance::mentions(text) && !is_for_others).then_some(Reason::Patch);
        contents = Contents { errors, skipped_as, ..Contents::default() };
    }
    let unread_names = unread_names(&contents, text);
    let contents = if candidate.is_named() { contents } else { as_found_in_a_folder(contents, file.as_ref()) };
    Contents { unread_names, ..contents }
}

fn unread_names(contents: &Contents, text: &str) -> Vec<String> {
    // A template has one error, which stands for all its documents.
    let lines = contents.errors.iter().filter(|_| contents.object_count > 0).filter_map(|error| error.line);
    if contents.errors.is_empty() || !relevance::mentions(text) {
        return Vec::new();
    }
    unread::names(text, &lines.collect())
}

/// A repository may hold large files of data, which are not worth reading to the end.
fn is_large_and_unrelated(candidate: &Candidate) -> bool {
    !candidate.is_named()
        && candidate.path.metadata().is_ok_and(|file| file.len() > MAX_DOCUMENT_BYTES as u64)
        && relevance::file_mentions(&candidate.path).is_ok_and(|mentions| !mentions)
}

/// Nobody asked for this file, so it fails the check only if it is a broken manifest of Cluster API.
fn as_found_in_a_folder(mut contents: Contents, file: &File) -> Contents {
    let text = &file.source.text;
    if let Some(error) = contents.template_error() {
        let message = format!("not checked, because {}", error.message);
        let notice =
            relevance::declares(text).then(|| Notice::about_input("template", Error { message, ..error.clone() }));
        let skipped_as = notice.is_some().then_some(Reason::Template);
        return Contents { skipped_as, notices: Vec::from_iter(notice), ..Contents::default() };
    }
    if !contents.errors.is_empty() && !relevance::declares(text) {
        let first = std::mem::take(&mut contents.errors).into_iter().next();
        // The patches of a broken kustomization are taken for whole objects.
        let may_matter = contents.has_faulty_known_kind || kustomize::is_kustomization(&file.path);
        let first = first.filter(|_| may_matter || relevance::mentions(text));
        contents.notices.extend(first.map(|error| Notice::about_input("unreadable-file", error)));
    }
    contents
}

fn unreadable(candidate: &Candidate, error: Error) -> Contents {
    if candidate.is_named() {
        Contents::failed(error)
    } else if candidate.path.is_symlink() && !candidate.path.exists() {
        let error = Error { message: "this link leads to no file, so nothing was checked".into(), ..error };
        Contents { notices: vec![Notice::about_input("unreadable-file", error)], ..Contents::default() }
    } else if relevance::file_mentions(&candidate.path).unwrap_or(true) {
        Contents::failed(error)
    } else {
        Contents::default()
    }
}
