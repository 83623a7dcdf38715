//! One file with its repairs, before it is written.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

use capi_engine::{EditKind, SourceStep as Step};
use capi_yaml::Node;
use serde_json::{Value, json};

use super::change::{self, Action, Change};
use super::splice::{Splice, splice};
use super::{FieldEdit, Obstacle, bytes};
use crate::field;
use crate::input::MAX_DOCUMENT_BYTES;
use crate::input::Source;
use crate::revision::{File, Object};

pub(super) struct Draft {
    pub(super) path: PathBuf,
    /// The bytes on disk.
    pub(super) original: Vec<u8>,
    pub(super) current: Version,
    /// By the byte at which an object starts on disk, its document and its path in that.
    homes: HashMap<usize, (usize, Vec<Step>)>,
}

/// The file's bytes, and what they are read as.
pub(super) struct Version {
    pub(super) bytes: Vec<u8>,
    pub(super) source: Source,
    documents: Vec<Rc<Node>>,
}

/// One edit, worked out for a version.
struct Planned {
    object: usize,
    document: usize,
    in_object: Change,
    in_document: Change,
    splice: Splice,
    /// Whether an alias may share the field.
    has_anchor: bool,
}

/// The changes that a repair made, each with its object's position, or why it made none.
pub(super) type Made = Result<Vec<(usize, Change)>, Obstacle>;

impl Draft {
    pub(super) fn open(file: &File) -> Result<Self, Obstacle> {
        if !file.is_editable() {
            return Err(Obstacle::NotEditable);
        }
        if file.source.text.len() > MAX_DOCUMENT_BYTES {
            return Err(Obstacle::TooLarge);
        }
        let original = fs::read(&file.path).map_err(Obstacle::from)?;
        let current = Version::read(original.clone()).ok_or(Obstacle::Broken)?;
        if current.source.text != file.source.text {
            return Err(Obstacle::ChangedMeanwhile);
        }
        if current.documents.iter().any(|document| document.get("sops").is_some()) {
            return Err(Obstacle::Encrypted);
        }
        let mut homes = HashMap::new();
        for (document, root) in current.documents.iter().enumerate() {
            each_object(root, &mut Vec::new(), &mut |node, path| {
                _ = homes.insert(node.span.start, (document, path.into()))
            });
        }
        Ok(Self { path: file.path.clone(), original, current, homes })
    }

    /// The text before and after the repairs. UTF-8 keeps its line ends, so that a diff of the two applies to the file.
    pub(super) fn texts<'d>(&'d self, before: &'d Source) -> [&'d str; 2] {
        match [&self.original, &self.current.bytes].map(|bytes| str::from_utf8(bytes)) {
            [Ok(before), Ok(after)] if !before.contains('\0') => [before, after],
            _ => [&before.text, &self.current.source.text],
        }
    }

    /// Makes each repair whole or not at all. One that touches an earlier one's text waits for the next round.
    pub(super) fn repair(&mut self, repairs: &[&[FieldEdit]], objects: &[Object]) -> Vec<Made> {
        let (mut taken, mut filled_in) = (BTreeMap::new(), HashMap::new());
        let mut plans =
            Vec::from_iter(repairs.iter().map(|edits| self.plan(edits, objects, &mut taken, &mut filled_in)));
        let candidates =
            Vec::from_iter(plans.iter().enumerate().filter_map(|(at, plan)| Some((at, plan.as_deref().ok()?))));
        let (mut accepted, mut refused, mut next) = (Vec::new(), Vec::new(), None);
        // Nearly always all pass at once. Otherwise halving finds those that do not.
        let mut groups = vec![candidates.as_slice()];
        while let Some(group) = groups.pop().filter(|group| !group.is_empty()) {
            let edits = Vec::from_iter(accepted.iter().copied().chain(group.iter().flat_map(|(_, plan)| *plan)));
            match (self.current.with(&edits), group) {
                (Some(version), _) => (accepted, next) = (edits, Some(version)),
                (None, [(at, plan)]) => refused.push((*at, plan.iter().any(|edit| edit.has_anchor))),
                (None, _) => groups.extend([&group[group.len() / 2..], &group[..group.len() / 2]]),
            }
        }
        for (at, has_anchor) in refused {
            plans[at] = Err(if has_anchor { Obstacle::Alias } else { Obstacle::Layout });
        }
        if let Some(version) = next {
            self.current = version;
        }
        let changes = |plan: Vec<Planned>| plan.into_iter().map(|edit| (edit.object, edit.in_object)).collect();
        plans.into_iter().map(|plan| plan.map(changes)).collect()
    }

    /// `taken` has the start and the end of each splice so far. `filled_in` keeps what variables made of each object.
    fn plan<'o>(
        &self,
        edits: &[FieldEdit],
        objects: &'o [Object],
        taken: &mut BTreeMap<usize, usize>,
        filled_in: &mut HashMap<usize, HashSet<&'o str>>,
    ) -> Result<Vec<Planned>, Obstacle> {
        let mut plan = Vec::new();
        for FieldEdit { object, path, kind } in edits {
            let judged = objects[*object].root();
            let (document, prefix) = self.homes.get(&judged.span().start).ok_or(Obstacle::Layout)?;
            let root = &*self.current.documents[*document];
            let written = field::find(root, prefix).ok_or(Obstacle::Layout)?;
            if json!(field::find_packed(judged, path)) != json!(field::find(written, path)) {
                return Err(Obstacle::Variable);
            }
            if Change::is_done(written, path, kind) {
                continue;
            }
            if let EditKind::Set(Value::String(new)) = kind
                && filled_in.entry(*object).or_insert_with(|| change::filled_in(judged, written)).contains(&**new)
            {
                return Err(Obstacle::Variable);
            }
            let in_object = Change::of(written, path, kind).ok_or(Obstacle::Ambiguous)?;
            let in_document = in_object.below(prefix);
            let splice = splice(&self.current.source.text, root, &in_document)?;
            if taken.range(..=splice.range.end).next_back().is_some_and(|(_, end)| *end >= splice.range.start) {
                return Err(Obstacle::Overlap);
            }
            taken.insert(splice.range.start, splice.range.end);
            // Reading back would tell too, at the cost of parsing the whole file for each such edit.
            if has_alias(root, &in_document) {
                return Err(Obstacle::Alias);
            }
            let mut nodes =
                (0..=in_document.path.len()).filter_map(|depth| field::find(root, &in_document.path[..depth]));
            let has_anchor = nodes.any(|node| node.is_anchored);
            plan.push(Planned { object: *object, document: *document, in_object, in_document, splice, has_anchor });
        }
        if plan.is_empty() { Err(Obstacle::Ambiguous) } else { Ok(plan) }
    }
}

impl Version {
    /// `None` if any document is broken.
    fn read(bytes: Vec<u8>) -> Option<Self> {
        let source = Source::from_bytes("".as_ref(), bytes.clone()).ok()?;
        let documents =
            source.manifests().into_iter().map(|document| Some(document.ok()?.root)).collect::<Option<_>>()?;
        Some(Self { bytes, source, documents })
    }

    /// The version with these edits, if it is read back with their changes and with no other.
    fn with(&self, edits: &[&Planned]) -> Option<Self> {
        let mut splices = Vec::from_iter(edits.iter().map(|edit| &edit.splice));
        splices.sort_by_key(|splice| splice.range.start);
        let next = Self::read(bytes::spliced(&self.bytes, &self.source.text, &splices))?;
        let mut changes = HashMap::<_, Vec<_>>::new();
        edits.iter().for_each(|edit| changes.entry(edit.document).or_default().push(&edit.in_document));
        let is_as_expected = |(at, (before, after)): (usize, (&Rc<Node>, &Rc<Node>))| {
            let mut expected: Value = json!(**before);
            change::apply_all(&mut expected, changes.get(&at).into_iter().flatten().copied()).is_some()
                && expected == json!(**after)
        };
        let mut pairs = self.documents.iter().zip(&next.documents).enumerate();
        (self.documents.len() == next.documents.len() && pairs.all(is_as_expected)).then_some(next)
    }
}

/// Whether a change surely shows in a second place, because an alias or a merge shares a node that it alters.
fn has_alias(root: &Node, Change { path, action }: &Change) -> bool {
    let keeps_value = matches!(action, Action::Rename(_) | Action::Remove);
    let altered = path.iter().take(path.len().saturating_sub(keeps_value.into()));
    let mut nodes = altered.scan(root, |parent, step| {
        let child = match step {
            Step::Key(key) => &field::entry(parent, key)?.value,
            Step::Index(index) => parent.items().get(*index)?,
        };
        *parent = child;
        Some(child)
    });
    nodes.any(|node| Rc::strong_count(node) > 1)
}

/// Visits a document's object, or the objects in its lists.
fn each_object(node: &Node, path: &mut Vec<Step>, visit: &mut impl FnMut(&Node, &[Step])) {
    visit(node, path);
    let list = node.get("items").map(|items| (Step::Key("items".into()), items));
    for (step, child) in (0..).map(Step::Index).zip(node.items().iter().map(|item| &**item)).chain(list) {
        path.push(step);
        each_object(child, path, visit);
        path.pop();
    }
}
