//! Reading a manifest of any kind. A field of an unexpected type reads as absent; the schema's rules report it.

use capi_model::{Path, Segment};
use capi_packed::Tree;

use crate::unknown::is_unknown;

/// A field, or the place where one would be.
#[derive(Clone)]
pub(crate) struct Field<'a> {
    pub(crate) node: Option<Tree<'a>>,
    steps: Vec<Segment<'a>>,
}

impl<'a> Field<'a> {
    pub(crate) fn root(node: Tree<'a>) -> Self {
        Self { node: Some(node), steps: Vec::new() }
    }

    fn below(&self, step: Segment<'a>, node: Option<Tree<'a>>) -> Self {
        Self { node: node.filter(|node| !node.is_null()), steps: [&self.steps, &[step][..]].concat() }
    }

    /// The field at a dotted path.
    pub(crate) fn at(&self, dotted: &'a str) -> Self {
        let mut field = Self { node: self.node, steps: Vec::with_capacity(self.steps.len() + 4) };
        field.steps.extend(&self.steps);
        for key in dotted.split_terminator('.') {
            field.node = field.node.and_then(|node| node.get(key));
            field.steps.push(Segment::Key(key));
        }
        field
    }

    /// The first of these fields that is set, or else the last. API versions differ in where they keep a value.
    pub(crate) fn first(&self, paths: &[&'a str]) -> Self {
        let found = paths.iter().map(|path| self.at(path)).find(Self::exists);
        found.unwrap_or_else(|| self.at(paths.last().copied().unwrap_or_default()))
    }

    /// One entry of a map, whose key may have dots.
    pub(crate) fn entry(&self, key: &'a str) -> Self {
        self.below(Segment::Key(key), self.node.and_then(|node| node.get(key)))
    }

    pub(crate) fn item(&self, index: usize) -> Self {
        self.below(Segment::Index(index), self.node.and_then(|node| node.item(index)))
    }

    pub(crate) fn items(&self) -> Vec<Self> {
        let items = self.node.into_iter().flat_map(Tree::items).enumerate();
        items.map(|(index, item)| self.below(Segment::Index(index), Some(item))).collect()
    }

    pub(crate) fn entries(&self) -> Vec<Self> {
        let entries = self.node.into_iter().flat_map(Tree::entries);
        entries.map(|entry| self.below(Segment::Key(entry.name()), Some(entry.value))).collect()
    }

    /// Every field at any depth whose key is wanted. A topology's variables and a class's patches are free in form, and
    /// so are left out.
    pub(crate) fn find_all(&self, is_wanted: &impl Fn(&str) -> bool) -> Vec<Self> {
        let mut found = Vec::new();
        if let Some(node) = self.node {
            collect(node, &mut self.steps.clone(), is_wanted, &mut found);
        }
        found
    }

    /// Every scalar at any depth whose text is wanted.
    pub(crate) fn find_texts(&self, is_wanted: &impl Fn(&str) -> bool) -> Vec<Self> {
        let below = self.items().into_iter().chain(self.entries()).flat_map(|field| field.find_texts(is_wanted));
        is_wanted(self.text()).then(|| self.clone()).into_iter().chain(below).collect()
    }

    pub(crate) fn exists(&self) -> bool {
        self.node.is_some()
    }

    /// The last key on the way to the field.
    pub(crate) fn key(&self) -> &'a str {
        let mut keys = self.steps.iter().rev();
        keys.find_map(|step| if let Segment::Key(key) = step { Some(*key) } else { None }).unwrap_or_default()
    }

    /// A scalar as it is written, or `""`.
    pub(crate) fn text(&self) -> &'a str {
        self.node.and_then(Tree::scalar).unwrap_or_default()
    }

    /// A scalar that is not empty, and has no variable in it.
    pub(crate) fn known(&self) -> Option<&'a str> {
        Some(self.text()).filter(|text| !text.is_empty() && !is_unknown(text))
    }

    /// A whole number of zero or more, with or without quotes.
    pub(crate) fn count(&self) -> Option<u32> {
        self.text().parse().ok()
    }

    pub(crate) fn is_string(&self) -> bool {
        self.node.is_some_and(Tree::is_string)
    }

    pub(crate) fn path(&self) -> Path {
        Path::in_judged(self.steps.iter().copied())
    }

    pub(crate) fn steps(&self) -> &[Segment<'a>] {
        &self.steps
    }
}

fn collect<'a>(
    node: Tree<'a>,
    steps: &mut Vec<Segment<'a>>,
    is_wanted: &impl Fn(&str) -> bool,
    found: &mut Vec<Field<'a>>,
) {
    let items = node.items().enumerate().map(|(index, item)| (Segment::Index(index), item));
    let entries = node.entries().map(|entry| (Segment::Key(entry.name()), entry.value));
    for (step, below) in items.chain(entries) {
        steps.push(step);
        match step {
            Segment::Key("variables" | "patches" | "metadata") => {}
            Segment::Key(key) if is_wanted(key) && !below.is_null() => {
                found.push(Field { node: Some(below), steps: steps.clone() });
            }
            _ => collect(below, steps, is_wanted, found),
        }
        steps.pop();
    }
}
