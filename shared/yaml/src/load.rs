//! From events to trees, within limits.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use crate::events::{Event, Parser, Style};
use crate::mapping::{self, Repeats};
use crate::respell::Respelt;
use crate::scalar::Flaw;
use crate::{Dialect, Error, Node, Problem, Scalar, Value, simple, spaces};

/// What a node counts for in an expansion, beside its text.
const NODE_BYTES: usize = 16;
/// libyaml compares each `%TAG` directive with all before it, so a text is read only up to this many.
const MAX_TAGS: usize = 200;
/// What a byte and a node take of the request's budget, with the rules that walk the tree.
const BYTE_PRICE: u64 = 500;
const NODE_PRICE: u64 = 4_000;

/// How much a text may ask of its reader.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Levels of nesting, those that aliases bring included.
    pub depth: usize,
    /// Bytes that all aliases together may expand to.
    pub alias_bytes: usize,
}

/// The first document of a text, which is all that Go's `Unmarshal` reads; `None` if there is none. A text that the
/// [budget](capi_budget) cannot pay for is too long.
pub fn first_document(text: &str, dialect: Dialect, limits: Limits) -> Result<Option<Rc<Node>>, Error> {
    let over_budget = Error { problem: Problem::TooLong(text.len()), offset: 0 };
    if !pay_for(text) {
        return Err(over_budget);
    }
    let start = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let repeats = if dialect == Dialect::GoYaml2 { Repeats::LastWins } else { Repeats::Refused };
    let mut loader = Loader { dialect, repeats, limits, alias_bytes: 0 };
    let Some(loaded) = loader.load(text, start..text.len())? else { return Ok(None) };
    if !capi_budget::pay(loader.alias_bytes / NODE_BYTES, NODE_PRICE) {
        return Err(over_budget);
    }
    loaded.refusal.map_or(Ok(Some(loaded.root)), Err)
}

fn pay_for(text: &str) -> bool {
    // Nearly every node begins or ends at one of these bytes.
    let marks = [*b"\n:-", *b",[{"].map(|[a, b, c]| memchr::memchr3_iter(a, b, c, text.as_bytes()));
    !capi_budget::is_limited()
        || (capi_budget::pay(text.len(), BYTE_PRICE)
            && capi_budget::pay(marks.into_iter().map(Iterator::count).sum(), NODE_PRICE))
}

pub(crate) struct Loader {
    pub(crate) dialect: Dialect,
    pub(crate) repeats: Repeats,
    pub(crate) limits: Limits,
    /// What the aliases of all documents so far expand to.
    pub(crate) alias_bytes: usize,
}

pub(crate) struct Loaded {
    pub(crate) root: Rc<Node>,
    /// The first thing in it that libyaml accepts and Go does not.
    pub(crate) refusal: Option<Error>,
    /// Where Go stops reading.
    pub(crate) end: usize,
}

impl Loader {
    /// The first document in a part of a text. Offsets count from the start of the whole text.
    pub(crate) fn load(&mut self, whole: &str, part: Range<usize>) -> Result<Option<Loaded>, Error> {
        let (start, text) = (part.start, whole.get(part).unwrap_or_default());
        match simple::document(self, text, start) {
            Some(root) => Ok(Some(Loaded { root, refusal: None, end: start + text.len() })),
            None => self.load_with_libyaml(text, start),
        }
    }

    pub(crate) fn load_with_libyaml(&mut self, text: &str, start: usize) -> Result<Option<Loaded>, Error> {
        let directives = memchr::memmem::find_iter(text.as_bytes(), "%TAG");
        if let Some(at) = directives.filter(|at| text.as_bytes().get(at.wrapping_sub(1)) != Some(&b' ')).nth(MAX_TAGS) {
            return Err(Error { problem: Problem::TooLong(at), offset: start + at });
        }
        let alias_bytes = self.alias_bytes;
        let mut result = Builder::new(self, text, start, None).document();
        let mut attempts = Respelt::attempts(text, self.dialect, self.limits.depth);
        while matches!(result, Err(Error { problem: Problem::Syntax(_), .. }))
            && let Some(respelt) = attempts.next()
        {
            self.alias_bytes = alias_bytes;
            result = Builder::new(self, &respelt.text, start, Some(&respelt)).document();
        }
        result.map_err(|error| spaces::blame(text, start, error))
    }
}

/// One attempt at one document. What runs for every event is inlined, which saves 2% of the Wasm instructions.
struct Builder<'a> {
    loader: &'a mut Loader,
    parser: Parser<'a>,
    text: &'a str,
    /// Where `text` starts in the whole text.
    start: usize,
    respelt: Option<&'a Respelt>,
    anchors: BTreeMap<String, Anchor>,
    /// The nodes of all collections that have not ended yet. One stack for all saves an allocation for each.
    children: Vec<Rc<Node>>,
    refusal: Option<Error>,
}

enum Anchor {
    /// On a collection that has not ended yet.
    Open,
    Closed(Measured),
}

/// A node, and how large it is with its aliases expanded.
#[derive(Clone)]
struct Measured {
    node: Rc<Node>,
    bytes: usize,
    height: usize,
}

impl Measured {
    fn new(value: Value, span: Range<usize>, is_anchored: bool, bytes: usize, height: usize) -> Self {
        Self { node: Rc::new(Node { value, span, is_anchored }), bytes, height }
    }
}

/// What is known of a node's place before it is read.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    depth: usize,
    is_in_flow: bool,
    is_key: bool,
}

impl<'a> Builder<'a> {
    fn new(loader: &'a mut Loader, text: &'a str, start: usize, respelt: Option<&'a Respelt>) -> Self {
        let (anchors, children) = Default::default();
        Self { loader, parser: Parser::new(text), text, start, respelt, anchors, children, refusal: None }
    }

    #[inline(always)]
    fn event(&mut self) -> Result<(Event, Range<usize>), Error> {
        match self.parser.next() {
            Ok((event, span)) => Ok((event, self.start + span.start..self.start + span.end)),
            Err(error) => Err(Error { offset: self.start + error.offset, ..error }),
        }
    }

    fn document(mut self) -> Result<Option<Loaded>, Error> {
        let mut root = None;
        loop {
            match self.event()? {
                (Event::DocumentStart { is_yaml_1_2 }, span) => {
                    if is_yaml_1_2 {
                        self.refuse("Go does not read YAML 1.2; remove the %YAML line", span.start);
                    }
                    root = self.node(Surroundings::default())?.ok();
                }
                (Event::DocumentEnd | Event::StreamEnd, span) => {
                    return Ok(root.map(|root| Loaded { root: root.node, refusal: self.refusal, end: span.end }));
                }
                _ => {}
            }
        }
    }

    /// The next node, or else where the enclosing collection ends.
    fn node(&mut self, around: Surroundings) -> Result<Result<Measured, usize>, Error> {
        let (event, mut span) = self.event()?;
        let measured = match event {
            Event::Alias(name) => self.alias(&name, span.start, around.depth)?,
            Event::Scalar { anchor, tag, style, mut text } => {
                if let Some(respelt) = self.respelt {
                    span.end = self.start + respelt.restore(&mut text, style, span.end - self.start);
                }
                let bytes = NODE_BYTES + text.len();
                let measured = match self.scalar(text, tag.as_deref(), style, &span, around)? {
                    Ok(scalar) => Measured::new(Value::Scalar(scalar), span, anchor.is_some(), bytes, 0),
                    Err(flaw) => self.undecodable(flaw, span.start, anchor.is_some())?,
                };
                if let Some(name) = anchor {
                    self.anchors.insert(name, Anchor::Closed(measured.clone()));
                }
                measured
            }
            Event::CollectionStart { anchor, is_map, is_flow } => {
                if let Some(name) = &anchor {
                    self.anchors.insert(name.clone(), Anchor::Open);
                }
                let measured = self.collection(span.start, is_map, is_flow, anchor.is_some(), around.depth)?;
                // If the name was used again inside, that later anchor keeps it.
                if let Some(open @ Anchor::Open) = anchor.and_then(|name| self.anchors.get_mut(&name)) {
                    *open = Anchor::Closed(measured.clone());
                }
                measured
            }
            _ => return Ok(Err(span.end)),
        };
        Ok(Ok(measured))
    }

    #[inline(always)]
    fn scalar(
        &mut self,
        text: Box<str>,
        tag: Option<&str>,
        style: Style,
        span: &Range<usize>,
        around: Surroundings,
    ) -> Result<Result<Scalar, Flaw>, Error> {
        let (all, start) = (self.text, self.start);
        let written = || all.get(span.start - start..span.end - start).unwrap_or_default();
        match style {
            Style::Plain if around.is_in_flow && text.bytes().any(|byte| byte == b'?') => {
                self.refuse("a value with a ? needs quotes inside [ ] or { }", span.start);
            }
            // Every escape makes the text shorter than what was written.
            Style::DoubleQuoted if text.len() + 2 < span.len() => {
                if let Some(at) = escaped_slash(written()) {
                    self.refuse("Go does not know the escape \\/; write / alone", span.start + at);
                }
            }
            _ => {}
        }
        let scalar = match tag {
            None if style == Style::Plain => Scalar::bare(text),
            None => Scalar::quoted(text),
            Some("!") if style == Style::Plain && self.loader.dialect == Dialect::GoYaml3 => Scalar::bare(text),
            // For Go, a comma that touches a tag is part of it. The error gets the text respelt.
            Some(_)
                if text.is_empty()
                    && all.as_bytes().get(span.end - start) == Some(&b',')
                    && written().split_ascii_whitespace().next_back().is_some_and(|word| word.starts_with('!')) =>
            {
                return Err(Error::syntax("a value that starts with ! needs quotes", span.start));
            }
            Some(tag) => match Scalar::tagged(text, tag) {
                Ok(scalar) => scalar,
                Err(flaw) => return Ok(Err(flaw)),
            },
        };
        if self.loader.dialect == Dialect::GoYaml2 && !around.is_key && scalar.is_infinite_or_nan() {
            self.refuse("JSON has no .inf or .nan; put the value in quotes", span.start);
        }
        Ok(Ok(scalar))
    }

    fn collection(
        &mut self,
        start: usize,
        is_map: bool,
        is_flow: bool,
        is_anchored: bool,
        depth: usize,
    ) -> Result<Measured, Error> {
        if depth >= self.loader.limits.depth {
            return Err(Error { problem: Problem::TooDeep(self.loader.limits.depth), offset: start });
        }
        let (first, mut bytes, mut height) = (self.children.len(), NODE_BYTES, 1);
        let end = loop {
            let is_key = is_map && (self.children.len() - first).is_multiple_of(2);
            match self.node(Surroundings { depth: depth + 1, is_in_flow: is_flow, is_key })? {
                Ok(child) => {
                    (bytes, height) = (bytes.saturating_add(child.bytes), height.max(child.height + 1));
                    self.children.push(child.node);
                }
                Err(end) => break end,
            }
        };
        let children = self.children.drain(first..);
        let value = if is_map {
            match mapping::entries(children, self.loader.dialect, self.loader.repeats, &mut self.refusal) {
                Ok(entries) => Value::Map(entries.into()),
                Err((flaw, offset)) => return self.undecodable(flaw, offset, is_anchored),
            }
        } else {
            Value::List(children.collect())
        };
        Ok(Measured::new(value, start..end, is_anchored, bytes, height))
    }

    fn alias(&mut self, name: &str, offset: usize, depth: usize) -> Result<Measured, Error> {
        let (limits, fail) = (self.loader.limits, |problem| Err(Error { problem, offset }));
        let target = match self.anchors.get(name) {
            Some(Anchor::Closed(target)) => target,
            Some(Anchor::Open) => return self.undecodable(Flaw::AliasInsideItsAnchor, offset, false),
            None => return fail(Problem::UnknownAlias),
        };
        self.loader.alias_bytes = self.loader.alias_bytes.saturating_add(target.bytes);
        if self.loader.alias_bytes > limits.alias_bytes {
            return fail(Problem::TooManyAliases(limits.alias_bytes));
        }
        if depth + target.height > limits.depth {
            return fail(Problem::TooDeep(limits.depth));
        }
        Ok(target.clone())
    }

    /// go-yaml v2 fails at once. For v3, a node that remembers the flaw stands in for the value.
    fn undecodable(&self, flaw: Flaw, offset: usize, is_anchored: bool) -> Result<Measured, Error> {
        if self.loader.dialect == Dialect::GoYaml2 {
            return Err(flaw.at(offset));
        }
        Ok(Measured::new(Value::Scalar(Scalar::undecodable(flaw)), offset..offset, is_anchored, NODE_BYTES, 0))
    }

    fn refuse(&mut self, sentence: &str, offset: usize) {
        self.refusal.get_or_insert_with(|| Error::syntax(sentence, offset));
    }
}

/// Where a double-quoted scalar has the escape `\/`.
fn escaped_slash(written: &str) -> Option<usize> {
    let mut bytes = written.bytes().enumerate();
    while let Some((at, _)) = bytes.find(|(_, byte)| *byte == b'\\') {
        if bytes.next()?.1 == b'/' {
            return Some(at);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Documents;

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
