//! A list of objects that is read item by item, since `kubectl get` writes a whole fleet as one document.
//!
//! The items are found by their looks, without parsing. That is safe because each is then parsed alone, and so is the
//! rest of the document. A cut in the wrong place, such as inside quotes, leaves a part that is not valid.

use std::ops::Range;
use std::rc::Rc;

use capi_yaml::{Document, Entry, Limits, Node, Value};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::documents::{self, Broken, Language, Piece};
use super::header::Header;
use super::source::LIMITS;
use super::{json, tree};

pub(super) struct List {
    pub(super) items: Vec<Piece>,
    item_type: ItemType,
    /// How many levels above an item's piece are not part of it.
    depth: usize,
}

/// The API server leaves the header out of the items of a typed list, such as a `MachineList`. kubectl fills it in.
#[derive(Default)]
pub(super) struct ItemType {
    api_version: String,
    kind: String,
}

impl List {
    /// `None` unless the piece is a `kind: List` or the like with a sound header, or an array of JSON.
    pub(super) fn find(text: &str, piece: &Piece) -> Option<Self> {
        #[derive(Deserialize)]
        struct Json<'a> {
            #[serde(borrow)]
            items: Vec<&'a RawValue>,
        }
        let (whole, is_json) = (&text[piece.bytes.clone()], piece.language == Language::Json);
        let pieces = |items: Vec<&RawValue>| {
            Vec::from_iter(
                items.iter().map(|item| Piece { bytes: json::bytes_of(item, text), language: Language::Json }),
            )
        };
        if is_json && whole.trim_start().starts_with('[') {
            let items = pieces(serde_json::from_str(whole).ok()?);
            return Some(Self { items, item_type: ItemType::default(), depth: 1 });
        }
        let (items, stand_in, depth) = match is_json {
            true => (pieces(serde_json::from_str::<Json<'_>>(whole).ok()?.items), " ", 2),
            false => (yaml_items(text, &piece.bytes)?, " []\n", 1),
        };
        let before = &text[piece.bytes.start..items.first()?.bytes.start];
        let rest = [before, stand_in, &text[items.last()?.bytes.end..piece.bytes.end]].concat();
        let [Ok(Document { root, refusal: None })] = &Vec::from_iter(documents::read(&rest, LIMITS))[..] else {
            return None;
        };
        let header = Header::of(root);
        let is_sound =
            header.items()?.span.contains(&(before.len() + stand_in.len() / 2)) && header.fault(|| true).is_none();
        is_sound.then(|| Self { items, item_type: ItemType::of(root), depth })
    }

    /// Gives each object as if it were a document.
    pub(super) fn read(&self, text: &str, item: &Piece) -> Vec<Result<Document, Broken>> {
        let typed = |Document { root, refusal }| {
            let root = match item.language {
                Language::Json => self.item_type.fill_in(&root),
                // With its dash, the piece is a list of one item.
                _ => tree::with_children(&root, |_, item| self.item_type.fill_in(item)),
            };
            Document { root, refusal }
        };
        let documents = item.read(text, Limits { depth: LIMITS.depth - self.depth, ..LIMITS });
        documents.into_iter().map(|document| document.map(typed)).collect()
    }
}

/// The lines of each item below a line `items:`.
fn yaml_items(text: &str, document: &Range<usize>) -> Option<Vec<Piece>> {
    let mut lines = text[document.clone()]
        .split_inclusive('\n')
        .scan(document.start, |next, line| Some((std::mem::replace(next, *next + line.len()), line)));
    lines.find(|(_, line)| line.trim_ascii_end() == "items:")?;
    let (mut starts, mut end, mut dash_column) = (Vec::new(), document.end, None);
    for (at, line) in lines {
        let column = line.bytes().take_while(|byte| *byte == b' ').count();
        match (column.cmp(dash_column.as_ref().unwrap_or(&column)), &line.as_bytes()[column..]) {
            (std::cmp::Ordering::Greater, _) | (_, [b'\n' | b'#', ..]) => {}
            (std::cmp::Ordering::Equal, [b'-', b' ' | b'\n', ..]) => {
                dash_column = Some(column);
                starts.push(at);
            }
            _ => {
                end = at;
                break;
            }
        }
    }
    starts.push(end);
    Some(starts.array_windows().map(|&[start, end]| Piece { bytes: start..end, language: Language::Yaml }).collect())
}

impl ItemType {
    pub(super) fn of(list: &Node) -> Self {
        let kind = list.text("kind").strip_suffix("List").unwrap_or_default();
        Self { api_version: list.text("apiVersion").into(), kind: kind.into() }
    }

    pub(super) fn fill_in(&self, item: &Rc<Node>) -> Rc<Node> {
        let header = [("apiVersion", &self.api_version), ("kind", &self.kind)];
        let is_inherited = header.iter().all(|(key, value)| !value.is_empty() && item.text(key).is_empty());
        let Some(first) = item.entries().first().filter(|_| is_inherited) else { return Rc::clone(item) };
        // They are written nowhere, so they take the place of the item's first key.
        let node = |text: &str| tree::string(text, first.key.span.clone());
        let own = item.entries().iter().filter(|entry| header.iter().all(|(key, _)| entry.name() != *key)).cloned();
        let entries = header.iter().map(|(key, value)| Entry { key: node(key), value: node(value) }).chain(own);
        Rc::new(Node { value: Value::Map(entries.collect()), span: item.span.clone(), is_anchored: item.is_anchored })
    }
}
