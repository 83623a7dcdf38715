//! From a parsed tree to a table.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use capi_yaml::{Entry, Node, Scalar, Typed, Value};

use crate::{FEW_ENTRIES, IN_STRINGS, LIST, MAP, MAX_LENGTH, NO_STRING, Packed, SCALAR, Slot, Table};

impl Packed {
    /// `source` is the text that the node's places are in, or else empty. It must be under 4 GiB, and each scalar under
    /// 512 MiB.
    pub fn new(node: &Node, source: &Arc<String>) -> Self {
        let mut slots = Vec::with_capacity(256);
        slots.push(Slot::default());
        let mut packer = Packer { source, strings: String::new(), slots, shared: HashMap::new() };
        packer.slots[0] = packer.slot(node);
        // Copies of the exact size leave no gaps in the heap, as shrinking in place would.
        let (strings, slots) = (packer.strings.as_str().into(), packer.slots.as_slice().into());
        Self(Arc::new(Table { source: Arc::clone(source), strings, slots }))
    }
}

struct Packer<'a> {
    source: &'a str,
    strings: String,
    slots: Vec<Slot>,
    /// The nodes that aliases may lead to again, so that they are packed once.
    shared: HashMap<*const Node, Slot>,
}

impl Packer<'_> {
    fn child(&mut self, node: &Rc<Node>) -> Slot {
        if Rc::strong_count(node) == 1 {
            return self.slot(node);
        }
        self.shared.get(&Rc::as_ptr(node)).copied().unwrap_or_else(|| {
            let slot = self.slot(node);
            self.shared.insert(Rc::as_ptr(node), slot);
            slot
        })
    }

    fn slot(&mut self, node: &Node) -> Slot {
        let (shape, first, length) = match &node.value {
            Value::Scalar(scalar) => self.scalar(scalar, node.span.start),
            Value::List(items) => (LIST, self.children(items.len(), items.iter()), items.len()),
            Value::Map(entries) => (MAP, self.entries(entries), entries.len()),
        };
        let narrow = |number: usize| u32::try_from(number).unwrap_or(u32::MAX);
        Slot {
            span: [narrow(node.span.start), narrow(node.span.end)],
            first: narrow(first),
            shape_and_length: shape | narrow(length).min(MAX_LENGTH),
        }
    }

    fn scalar(&mut self, scalar: &Scalar, start: usize) -> (u32, usize, usize) {
        let text = scalar.text();
        let shape = if matches!(scalar.typed(), Typed::Text(_)) { SCALAR } else { SCALAR | NO_STRING };
        // It starts at its place, or after a quote.
        match [start, start + 1].into_iter().find(|&at| self.source.get(at..at + text.len()) == Some(text)) {
            Some(first) => (shape, first, text.len()),
            None => {
                self.strings += text;
                (shape | IN_STRINGS, self.strings.len() - text.len(), text.len())
            }
        }
    }

    /// Takes so many slots, fills the first of them with these nodes, and says where they start.
    fn children<'n>(&mut self, count: usize, nodes: impl Iterator<Item = &'n Rc<Node>>) -> usize {
        let first = self.slots.len();
        self.slots.resize(first + count, Slot::default());
        for (position, node) in (first..).zip(nodes) {
            self.slots[position] = self.child(node);
        }
        first
    }

    fn entries(&mut self, entries: &[Entry]) -> usize {
        let (count, nodes) = (2 * entries.len(), entries.iter().flat_map(|entry| [&entry.key, &entry.value]));
        if entries.len() <= FEW_ENTRIES {
            return self.children(count, nodes);
        }
        let first = self.children(2 * count, nodes);
        let mut order = Vec::from_iter(0..entries.len());
        order.sort_by_key(|index| entries[*index].name());
        for (rank, index) in order.into_iter().enumerate() {
            let written = first + 2 * index;
            self.slots.copy_within(written..written + 2, first + count + 2 * rank);
        }
        first
    }
}
