//! One repair can uncover another, as quoting a mode uncovers its missing zero. So the set is checked and repaired in
//! rounds, in memory, and each file is written once at the end.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use capi_packed::Packed;

use super::draft::Draft;
use super::report::{Finding, Fixes, Left};
use super::{FieldEdit, Mode, Obstacle, change, write};
use crate::check::{self, Outcome};
use crate::render::machine_changes;
use crate::revision::{File, Revision};
use crate::values::Configuration;

/// More rounds than any chain of repairs needs. It ends the run if two rules undo each other's.
const MAX_ROUNDS: usize = 10;

/// The repairs of one file.
struct Work {
    file: Arc<File>,
    draft: Result<Draft, Obstacle>,
    made: Vec<Finding>,
    /// By its position in the revision, each changed object as it was.
    originals: HashMap<usize, Packed>,
}

/// The findings of a check that have a repair.
pub(crate) struct Offers(pub(super) Vec<(Finding, Vec<FieldEdit>)>);

impl Offers {
    pub(crate) fn of(outcome: &Outcome<'_>) -> Self {
        let faults = outcome.faults.iter().filter(|fault| !fault.edits.is_empty());
        Self(faults.map(|fault| (Finding::of(fault), fault.edits.clone())).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// `first` is from a check of these revisions, if there was one. With `wanted`, only those findings are repaired, and what their repairs uncover.
pub(super) fn repair_all(
    mode: Mode,
    configuration: &Configuration,
    old: &Revision,
    revision: &mut Revision,
    mut first: Option<Offers>,
    wanted: Option<&HashSet<Finding>>,
) -> Fixes {
    let (mut files, before, mut left, mut unwanted) = (BTreeMap::new(), revision.clone(), Vec::new(), HashSet::new());
    for round in 0..MAX_ROUNDS {
        let Offers(mut offers) = first.take().unwrap_or_else(|| Offers::of(&check::run(configuration, old, revision)));
        if let Some(wanted) = wanted.filter(|_| round == 0) {
            unwanted
                .extend(offers.iter().map(|(finding, _)| finding).filter(|finding| !wanted.contains(finding)).cloned());
        }
        offers.retain(|(finding, _)| !unwanted.contains(finding));
        let offered = offers.len();
        left = repair(offers, &mut files, revision);
        if left.len() == offered {
            break;
        }
    }

    let mut fixes = Fixes::new(mode, left);
    for work in files.values_mut().filter(|work| !work.made.is_empty()) {
        let Ok(draft) = &work.draft else { continue };
        let result = if mode == Mode::Write {
            write::replace(&draft.path, &draft.original, &draft.current.bytes)
        } else {
            Ok(())
        };
        let made = std::mem::take(&mut work.made);
        match result {
            Ok(()) => fixes.add_file(made, &work.file.source.name, draft.texts(&work.file.source)),
            Err(obstacle) => {
                fixes.add_left(made.into_iter().map(|finding| Left::new(finding, &obstacle)));
                work.undo(revision);
            }
        }
    }
    if !files.is_empty() {
        fixes.add_rollouts(machine_changes(&before, revision));
    }
    fixes
}

/// One round. It gives the repairs that it did not make.
fn repair(
    offers: Vec<(Finding, Vec<FieldEdit>)>,
    files: &mut BTreeMap<PathBuf, Work>,
    revision: &mut Revision,
) -> Vec<Left> {
    let (mut by_file, mut left) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (finding, edits) in offers {
        let mut holders = edits.iter().map(|edit| &revision.objects[edit.object].file);
        match holders.next().filter(|file| holders.all(|other| Arc::ptr_eq(file, other))) {
            Some(file) => {
                files.entry(file.path.clone()).or_insert_with(|| Work::new(file));
                by_file.entry(file.path.clone()).or_default().push((finding, edits));
            }
            None => left.push(Left::new(finding, &Obstacle::SeveralFiles)),
        }
    }
    for (path, work) in files {
        left.extend(by_file.remove(path).map(|offers| work.repair(offers, revision)).unwrap_or_default());
    }
    left
}

impl Work {
    fn new(file: &Arc<File>) -> Self {
        Self { file: Arc::clone(file), draft: Draft::open(file), made: Vec::new(), originals: HashMap::new() }
    }

    fn repair(&mut self, offers: Vec<(Finding, Vec<FieldEdit>)>, revision: &mut Revision) -> Vec<Left> {
        let results = match &mut self.draft {
            Ok(draft) => {
                draft.repair(&Vec::from_iter(offers.iter().map(|(_, edits)| edits.as_slice())), &revision.objects)
            }
            Err(obstacle) => vec![Err(obstacle.clone()); offers.len()],
        };
        let (mut by_object, mut left) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for ((finding, _), result) in offers.into_iter().zip(results) {
            match result {
                Ok(changes) => {
                    changes.into_iter().for_each(|(object, change)| by_object.entry(object).or_default().push(change));
                    self.made.push(finding);
                }
                Err(obstacle) => left.push(Left::new(finding, &obstacle)),
            }
        }
        for (index, changes) in by_object {
            let object = &mut revision.objects[index];
            self.originals.entry(index).or_insert_with(|| object.content().clone());
            let mut value = object.value();
            change::apply_all(&mut value, &changes);
            object.replace(&value);
        }
        left
    }

    fn undo(&mut self, revision: &mut Revision) {
        self.originals.drain().for_each(|(index, content)| revision.objects[index].set_content(content));
    }
}
