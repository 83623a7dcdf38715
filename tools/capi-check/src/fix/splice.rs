//! A change to a field, as a change to the least part of its document's text.

use std::ops::Range;

use capi_engine::SourceStep as Step;
use capi_yaml::{Node, Value as Shape};
use serde_json::{Value, json};

use super::Obstacle;
use super::change::{Action, Change, string};
use super::layout::Layout;
use super::spelling::{self, Setting};
use crate::field;
use crate::written::{Written, start_of};

/// Text in place of some bytes.
#[derive(Clone)]
pub(super) struct Splice {
    pub(super) range: Range<usize>,
    pub(super) text: String,
}

/// An entry or an item.
struct Member<'n> {
    parent: &'n Node,
    key: Option<&'n Node>,
    value: &'n Node,
}

/// Whether the result means what it should is for the caller to check, by reading it back.
pub(super) fn splice(text: &str, root: &Node, change: &Change) -> Result<Splice, Obstacle> {
    let (mut member, mut rest) = (Member { parent: root, key: None, value: root }, change.path.as_slice());
    while let Some((step, later)) = rest.split_first()
        && let Some(value) = field::child(member.value, step)
    {
        let parent = member.value;
        let key = field::own_key(std::slice::from_ref(step)).and_then(|key| Some(&*field::entry(parent, key)?.key));
        // What an alias or a merge brings has its anchor's place, which is earlier.
        if ![Some(parent), key, Some(value)].into_iter().flatten().is_sorted_by_key(|node| node.span.start) {
            return Err(Obstacle::Alias);
        }
        (member, rest) = (Member { parent, key, value }, later);
    }
    let (editor, node) = (Editor { text, layout: Layout(text) }, member.value);
    let splice = match (&change.action, rest) {
        (Action::Set(value), []) => editor.set(&member, value),
        (Action::Set(value), _) if node.is_null() => editor.set(&member, &nested(rest, value)),
        (Action::Set(value), [step, below @ ..]) => editor.add(node, step, &nested(below, value)),
        (Action::Replace(part, new), []) => editor.replace(node, member.parent, part.clone(), new),
        (Action::Rename(new), []) => member.key.and_then(|key| editor.rewrite(key, member.parent, new)),
        (Action::Remove, []) => editor.remove(&member),
        _ => None,
    };
    splice.ok_or(Obstacle::Layout)
}

/// The value with the mappings and lists that lead to it.
fn nested(path: &[Step], value: &Value) -> Value {
    path.iter().rev().fold(value.clone(), |value, step| match step {
        Step::Key(key) => json!({key: value}),
        Step::Index(_) => json!([value]),
    })
}

struct Editor<'t> {
    text: &'t str,
    layout: Layout<'t>,
}

impl Editor<'_> {
    fn set(&self, &Member { parent, key, value: node }: &Member<'_>, value: &Value) -> Option<Splice> {
        let (setting, end) = (self.layout.setting(parent), self.layout.end(node));
        let is_on_one_line = node.scalar().is_some() && !node.span.is_empty() && end == node.span.end;
        match (value, key) {
            (Value::String(new), _) if string(node).is_some() => self.rewrite(node, parent, new),
            (_, Some(key)) if !is_on_one_line => {
                let range = key.span.end..end.max(node.span.end.min(self.layout.line_end(key.span.end)));
                let text = format!(":{}", spelling::after_colon(value, setting, self.layout.column(key.span.start)));
                self.layout.comments(node, range.clone()).is_empty().then_some(Splice { range, text })
            }
            _ => Some(Splice { range: start_of(self.text, node)..end, text: spelling::inline(value, setting) }),
        }
    }

    fn rewrite(&self, node: &Node, parent: &Node, new: &str) -> Option<Splice> {
        let (part, new) = spelling::difference(node.scalar()?.text(), new);
        self.replace(node, parent, part, new)
    }

    fn replace(&self, node: &Node, parent: &Node, part: Range<usize>, new: &str) -> Option<Splice> {
        let written = Written::of(self.text, node)?;
        spelling::within(&written, node.scalar()?.text(), part, new, self.layout.setting(parent))
    }

    /// Adds a member after the last one, and on a line of its own if that has one.
    fn add(&self, parent: &Node, step: &Step, value: &Value) -> Option<Splice> {
        let (setting, last) = (self.layout.setting(parent), self.layout.last_member(parent));
        let indent = last.map_or(0, |start| self.layout.column(start));
        let member = match (step, &parent.value) {
            (Step::Key(key), Shape::Map(_)) => spelling::entry(key, value, setting, indent),
            (Step::Index(_), Shape::List(_)) if setting == Setting::Block => {
                format!("- {}", spelling::inline(value, setting))
            }
            (Step::Index(_), Shape::List(_)) => spelling::inline(value, setting),
            _ => return None,
        };
        let end = self.layout.end_of_members(parent);
        let (at, text) = match (last, setting) {
            (None, _) => (parent.span.end - 1, member),
            (Some(_), Setting::Block) => (self.layout.line_end(end), format!("\n{}{member}", " ".repeat(indent))),
            (Some(start), _) => match self.layout.indent_before(start) {
                Some(indent) => (end, format!(",\n{indent}{member}")),
                None => (end, format!(", {member}")),
            },
        };
        Some(Splice { range: at..at, text })
    }

    fn remove(&self, &Member { parent, key, value }: &Member<'_>) -> Option<Splice> {
        let start = key.map_or_else(|| self.layout.start_of_item(parent, value), |key| Some(key.span.start))?;
        let end = self.layout.end(value).max(start);
        let (before, after) = (self.text[..start].trim_ascii_end(), self.text[end..].trim_ascii_start());
        if self.layout.setting(parent) != Setting::Block {
            let range = match (before.strip_suffix(','), after.strip_prefix(',')) {
                (_, Some(next)) => start..self.text.len() - next.trim_ascii_start().len(),
                (Some(earlier), None) => earlier.len()..end,
                (None, None) => start..end,
            };
            return self
                .layout
                .comments(value, value.span.start..end)
                .is_empty()
                .then(|| Splice { range, text: String::new() });
        }
        let after_key = key.map_or(start, |key| key.span.end);
        if parent.entries().len() + parent.items().len() == 1 {
            // With nothing in its place, the collection would be null.
            let empty = if key.is_some() { "{}" } else { "[]" };
            let line = &before[before.rfind('\n').unwrap_or_default()..];
            let splice = match line.ends_with(':') && !line.contains('#') {
                true => Splice { range: before.len()..end, text: format!(" {empty}") },
                false => Splice { range: start..end, text: format!("  {empty}") },
            };
            return self.layout.comments(value, after_key..end).is_empty().then_some(splice);
        }
        // The member's comments stay, each on a line of its own.
        let (indent, next_line) = (" ".repeat(self.layout.column(start)), self.layout.line_end(end) + 1);
        let comments = self.layout.comments(value, after_key..next_line).into_iter();
        Some(match self.layout.indent_before(start) {
            Some(_) => Splice {
                range: start - indent.len()..next_line,
                text: comments.map(|comment| format!("{indent}{comment}\n")).collect(),
            },
            // It shares its line with a dash, so the next member moves up.
            None => {
                let next = self.text.len() - self.text[next_line..].trim_start_matches(' ').len();
                Splice { range: start..next, text: comments.map(|comment| format!("{comment}\n{indent}")).collect() }
            }
        })
    }
}
