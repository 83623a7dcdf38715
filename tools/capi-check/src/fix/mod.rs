//! `--fix` and `--diff`. `docs/fix.md` describes them.

mod bytes;
mod change;
mod draft;
mod layout;
mod obstacle;
mod offer;
mod report;
mod rounds;
mod spelling;
mod splice;
mod write;

use std::collections::HashSet;

use self::obstacle::Obstacle;
pub(crate) use self::offer::{FieldEdit, edits};
pub(crate) use self::report::Fixes;
use self::report::Left;
pub(crate) use self::rounds::Offers;
use self::rounds::repair_all;
use crate::input::is_piped;
use crate::revision::Revision;
use crate::values::Configuration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Write,
    Diff,
}

/// Repairs what a check of the old and the new revision has found. If it writes any file, they are afterwards what
/// the files hold. `load` reads them again, with or without kustomize's overlays.
pub(crate) fn run(
    mode: Mode,
    configuration: &Configuration,
    offers: Offers,
    revisions: &mut [Revision; 2],
    load: &dyn Fn(bool) -> Result<[Revision; 2], String>,
) -> Result<Fixes, String> {
    let [old, new] = revisions;
    let can_load = !old.roots.iter().chain(&new.roots).any(|root| is_piped(root));
    let fixes = if can_load && new.objects.iter().any(|object| object.file.is_overlay) {
        // A fault in an overlay is repaired only where its source file has it by itself too.
        let mut wanted = HashSet::from_iter(offers.0.into_iter().map(|(finding, _)| finding));
        let [old, mut sources] = load(false)?;
        let mut fixes = repair_all(mode, configuration, &old, &mut sources, None, Some(&wanted));
        fixes.findings().for_each(|finding| _ = wanted.remove(finding));
        fixes.add_left(wanted.into_iter().map(|finding| Left::new(finding, &Obstacle::Overlay)));
        fixes
    } else {
        repair_all(mode, configuration, old, new, Some(offers), None)
    };
    // Without this the objects are right too, but a line that was added or removed is not counted.
    if can_load && fixes.has_written() {
        *revisions = load(true)?;
    }
    Ok(fixes)
}
