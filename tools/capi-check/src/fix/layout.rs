//! What the text around a node looks like: its lines, brackets and comments.

use std::ops::Range;

use capi_yaml::Node;

use super::spelling::Setting;
use crate::written::start_of;

/// A text whose every line ends in `\n`.
#[derive(Clone, Copy)]
pub(super) struct Layout<'t>(pub(super) &'t str);

impl<'t> Layout<'t> {
    /// What the members of a collection are written into.
    pub(super) fn setting(self, collection: &Node) -> Setting {
        let text = &self.0[start_of(self.0, collection)..];
        if !text.starts_with(['{', '[']) {
            Setting::Block
        } else if self.0.trim_ascii_start().starts_with(['{', '[']) || text[1..].trim_ascii_start().starts_with('"') {
            Setting::Json
        } else {
            Setting::Flow
        }
    }

    /// Where a node's own text ends. The span of a block runs on over blank lines and comments.
    pub(super) fn end(self, node: &Node) -> usize {
        if node.scalar().is_none() && self.setting(node) == Setting::Block {
            self.end_of_members(node)
        } else {
            self.0[..node.span.end].trim_ascii_end().len()
        }
    }

    pub(super) fn end_of_members(self, collection: &Node) -> usize {
        members(collection).map(|member| self.end(member)).max().unwrap_or(collection.span.start)
    }

    /// Where the last entry or item starts.
    pub(super) fn last_member(self, collection: &Node) -> Option<usize> {
        let keys = collection.entries().iter().map(|entry| entry.key.span.start);
        let items = collection.items().last().and_then(|item| self.start_of_item(collection, item));
        keys.filter(|start| *start >= collection.span.start).max().or(items)
    }

    /// Where an item starts, with its dash if it has one.
    pub(super) fn start_of_item(self, list: &Node, item: &Node) -> Option<usize> {
        match self.setting(list) {
            Setting::Block => self.0[..item.span.start].trim_ascii_end().strip_suffix('-').map(str::len),
            Setting::Flow | Setting::Json => Some(item.span.start),
        }
    }

    /// The bytes before this one on its line.
    pub(super) fn column(self, offset: usize) -> usize {
        offset - self.0[..offset].rfind('\n').map_or(0, |at| at + 1)
    }

    /// Those bytes, if they are all white space.
    pub(super) fn indent_before(self, offset: usize) -> Option<&'t str> {
        Some(&self.0[offset - self.column(offset)..offset]).filter(|before| before.trim_ascii().is_empty())
    }

    /// The line break that ends this byte's line.
    pub(super) fn line_end(self, offset: usize) -> usize {
        self.0[offset..].find('\n').map_or(self.0.len() - 1, |at| offset + at)
    }

    /// The comments in a part of the text that holds nothing but this node.
    pub(super) fn comments(self, node: &Node, part: Range<usize>) -> Vec<&'t str> {
        let mut scalars = Vec::new();
        collect_scalars(node, &mut scalars);
        scalars.sort_by_key(|span| span.start);
        let (mut comments, mut start) = (Vec::new(), part.start);
        for span in scalars.into_iter().chain(std::iter::once(part.end..part.end)) {
            let gap = self.0.get(start..span.start.min(part.end)).unwrap_or_default();
            comments.extend(gap.lines().filter_map(|line| line.find('#').map(|at| &line[at..])));
            start = start.max(span.end);
        }
        comments
    }
}

/// The keys, values and items that are written inside a node, and not brought by an alias.
fn members(node: &Node) -> impl Iterator<Item = &Node> {
    let all = node.entries().iter().flat_map(|entry| [&entry.key, &entry.value]).chain(node.items());
    all.map(|member| &**member).filter(|member| member.span.start >= node.span.start)
}

fn collect_scalars(node: &Node, spans: &mut Vec<Range<usize>>) {
    spans.extend(node.scalar().map(|_| node.span.clone()));
    members(node).for_each(|member| collect_scalars(member, spans));
}
