//! From events to trees, within limits.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use crate::events::{Event, Parser};
use crate::{Entry, Error, Node, Problem, Value};

/// What a node counts for in an expansion, beside its text.
const NODE_BYTES: usize = 16;

/// How much a text may ask of its reader.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Levels of nesting, those that aliases bring included.
    pub depth: usize,
    /// Bytes that all aliases together may expand to.
    pub alias_bytes: usize,
}

/// The documents of a text. It ends after an error, unless that is a duplicate key.
pub struct Documents<'a> {
    parser: Parser<'a>,
    limits: Limits,
    anchors: BTreeMap<String, Measured>,
    alias_bytes: usize,
    is_done: bool,
}

/// A node, and how large it is with its aliases expanded.
#[derive(Clone)]
struct Measured {
    node: Rc<Node>,
    bytes: usize,
    height: usize,
}

impl<'a> Documents<'a> {
    /// Reads a text that has no byte order mark.
    pub fn new(text: &'a str, limits: Limits) -> Self {
        Self { parser: Parser::new(text), limits, anchors: BTreeMap::new(), alias_bytes: 0, is_done: false }
    }

    fn document(&mut self) -> Result<Option<Rc<Node>>, Error> {
        self.anchors.clear();
        loop {
            match self.parser.next()?.0 {
                Event::StreamEnd => return Ok(None),
                Event::DocumentStart => return Ok(self.node(0)?.ok().map(|measured| measured.node)),
                _ => {}
            }
        }
    }

    /// The next node, or else where the enclosing collection ends.
    fn node(&mut self, depth: usize) -> Result<Result<Measured, usize>, Error> {
        let (event, span) = self.parser.next()?;
        let (anchor, is_map) = match event {
            Event::Alias(name) => {
                return self.alias(&name, depth).map(Ok).map_err(|problem| Error { problem, offset: span.start });
            }
            Event::Scalar { anchor, scalar } => {
                let bytes = NODE_BYTES + scalar.text().len();
                return Ok(Ok(self.finish(anchor, Value::Scalar(scalar), span, bytes, 0)));
            }
            Event::ListStart { anchor } => (anchor, false),
            Event::MapStart { anchor } => (anchor, true),
            _ => return Ok(Err(span.end)),
        };
        if depth >= self.limits.depth {
            return Err(Error { problem: Problem::TooDeep(self.limits.depth), offset: span.start });
        }
        let (mut children, mut bytes, mut height) = (Vec::new(), NODE_BYTES, 1);
        let end = loop {
            match self.node(depth + 1)? {
                Ok(child) => {
                    (bytes, height) = (bytes.saturating_add(child.bytes), height.max(child.height + 1));
                    children.push(child.node);
                }
                Err(end) => break end,
            }
        };
        let value = if is_map { Value::Map(entries(children)?.into()) } else { Value::List(children.into()) };
        Ok(Ok(self.finish(anchor, value, span.start..end, bytes, height)))
    }

    fn alias(&mut self, name: &str, depth: usize) -> Result<Measured, Problem> {
        let target = self.anchors.get(name).ok_or(Problem::UnknownAlias)?;
        self.alias_bytes = self.alias_bytes.saturating_add(target.bytes);
        if self.alias_bytes > self.limits.alias_bytes {
            return Err(Problem::TooManyAliases(self.limits.alias_bytes));
        }
        if depth + target.height > self.limits.depth {
            return Err(Problem::TooDeep(self.limits.depth));
        }
        Ok(target.clone())
    }

    fn finish(
        &mut self,
        anchor: Option<String>,
        value: Value,
        span: Range<usize>,
        bytes: usize,
        height: usize,
    ) -> Measured {
        let measured = Measured { node: Rc::new(Node { value, span, is_anchored: anchor.is_some() }), bytes, height };
        if let Some(name) = anchor {
            self.anchors.insert(name, measured.clone());
        }
        measured
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<Rc<Node>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let document = if self.is_done { None } else { self.document().transpose() };
        self.is_done = !matches!(document, Some(Ok(_) | Err(Error { problem: Problem::DuplicateKey, .. })));
        document
    }
}

/// Pairs keys with values, and applies merge keys.
fn entries(children: Vec<Rc<Node>>) -> Result<Vec<Entry>, Error> {
    let mut entries = Vec::with_capacity(children.len() / 2);
    let mut children = children.into_iter();
    while let (Some(key), Some(value)) = (children.next(), children.next()) {
        if key.scalar().is_none() {
            return Err(Error { problem: Problem::ComplexKey, offset: key.span.start });
        }
        entries.push(Entry { key, value });
    }
    if let Some(entry) = repeated(&entries) {
        return Err(Error { problem: Problem::DuplicateKey, offset: entry.key.span.start });
    }
    if entries.iter().any(is_merge) { merged(&entries) } else { Ok(entries) }
}

fn is_merge(entry: &Entry) -> bool {
    entry.key.scalar().is_some_and(|key| key.is_merge_key())
}

fn repeated(entries: &[Entry]) -> Option<&Entry> {
    if entries.len() < 2 {
        return None;
    }
    let mut sorted: Vec<_> =
        entries.iter().filter(|entry| !is_merge(entry)).map(|entry| (entry.name(), entry)).collect();
    // Lengths mostly differ, and are cheaper to compare.
    sorted.sort_by_key(|(name, _)| (name.len(), *name));
    sorted.array_windows().find(|[first, second]| first.0 == second.0).map(|[_, second]| second.1)
}

/// As in kubectl, what is written later wins, a merge included; within one merge, the first mapping wins.
fn merged(entries: &[Entry]) -> Result<Vec<Entry>, Error> {
    let mut result = BTreeMap::new();
    for entry in entries {
        if !is_merge(entry) {
            result.insert(entry.name(), entry);
            continue;
        }
        let sources =
            if let Value::List(items) = &entry.value.value { items } else { std::slice::from_ref(&entry.value) };
        for source in sources.iter().rev() {
            let Value::Map(inherited) = &source.value else {
                return Err(Error { problem: Problem::InvalidMerge, offset: entry.key.span.start });
            };
            result.extend(inherited.iter().map(|entry| (entry.name(), entry)));
        }
    }
    Ok(result.into_values().cloned().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str) -> Result<Vec<Rc<Node>>, Error> {
        Documents::new(text, Limits { depth: 8, alias_bytes: 1 << 20 }).collect()
    }

    #[test]
    fn merges_follow_kubectl() {
        let documents = load("b: &b {a: 2}\nc: {<<: *b, a: 1}\nd: {a: 1, <<: *b}\ne: {<<: [{a: 3}, *b]}").unwrap();
        assert_eq!(["c", "d", "e"].map(|key| documents[0].get(key).unwrap().text("a")), ["1", "2", "3"]);
    }

    #[test]
    fn what_go_accepts_and_yaml_1_2_does_not_is_read() {
        let documents = load("a:\n  b: [\n1\n]\n  c: \"x\ny\"\n---\n---\nd: |\n  no final line break").unwrap();
        assert_eq!(documents[0].get("a").unwrap().text("c"), "x y");
        assert!(documents[1].is_null());
        assert_eq!(documents[2].text("d"), "no final line break");
    }

    #[test]
    fn errors_have_a_cause_and_a_place() {
        for (text, problem, offset) in [
            ("ä: 1\nä: 2", Problem::DuplicateKey, 6),
            ("a: {{ b }}", Problem::ComplexKey, 4),
            ("a: &a [*a]", Problem::UnknownAlias, 7),
            ("<<: 1", Problem::InvalidMerge, 0),
            ("[[[[[[[[[]]]]]]]]]", Problem::TooDeep(8), 8),
            ("- &a [[[[1]]]]\n- [[[[*a]]]]", Problem::TooDeep(8), 21),
            ("a: \u{1}", Problem::Syntax("control characters are not allowed".into()), 3),
        ] {
            assert_eq!(load(text).unwrap_err(), Error { problem, offset }, "{text}");
        }
    }

    #[test]
    fn an_alias_bomb_is_refused_unexpanded() {
        let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(30));
        let bomb = format!("a0: &a0 x\n{}", (1..7).map(level).collect::<String>());
        assert_eq!(load(&bomb).unwrap_err().problem, Problem::TooManyAliases(1 << 20));
    }
}
