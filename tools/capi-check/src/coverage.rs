//! How much of the input was judged.

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use crate::input::{self, Field, Reason};
use crate::revision::{Object, Revision};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Coverage {
    pub(crate) judged_objects: usize,
    /// The files that hold those objects, without the ones that went into overlays.
    pub(crate) judged_files: usize,
    pub(crate) overlays: usize,
    /// Judged objects with a variable or an encrypted value.
    pub(crate) unknown_values: usize,
    pub(crate) skipped_charts: usize,
    pub(crate) skipped_templates: usize,
    pub(crate) skipped_patches: usize,
    /// Files, and folders that were not entered.
    pub(crate) excluded: usize,
    pub(crate) options_file: Option<String>,
}

impl Coverage {
    pub(crate) fn of(revision: &Revision) -> Self {
        let judged: Vec<_> = revision.objects.iter().filter(|object| is_judged(object)).collect();
        let files = |is_overlay| {
            let files = judged.iter().map(|object| &object.file).filter(|file| file.is_overlay == is_overlay);
            files.map(Arc::as_ptr).collect::<HashSet<_>>().len()
        };
        Self {
            judged_objects: judged.len(),
            judged_files: files(false),
            overlays: files(true),
            unknown_values: judged
                .par_iter()
                .filter(|object| Field::root(object.root()).surely_holds_unknown())
                .count(),
            skipped_charts: revision.skipped.count(Reason::Chart),
            skipped_templates: revision.skipped.count(Reason::Template),
            skipped_patches: revision.skipped.count(Reason::Patch),
            excluded: revision.skipped.count(Reason::Excluded),
            options_file: None,
        }
    }
}

/// Of Cluster API's own kinds, no rule reads an API version that the model lacks.
fn is_judged(object: &Object) -> bool {
    match object.kind {
        Some(kind) => !kind.is_built_in() || kind.versions().contains(&object.version()),
        None => input::is_cluster_api(object.root().text("apiVersion")),
    }
}
