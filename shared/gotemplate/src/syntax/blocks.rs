//! Parses text, actions and the blocks that they form.

use std::mem;

use super::pipelines::Place;
use super::scanner::Scanner;
use super::{Branch, Dialect, Node, Tree};
use crate::error::{Error, Fault, Phase};
use crate::limits::Limit;

pub(super) struct Parser<'a> {
    pub(super) scanner: Scanner<'a>,
    pub(super) dialect: Dialect,
    /// The variables that may be named here.
    pub(super) variables: Vec<&'a str>,
    definitions: Vec<(String, Vec<Node>)>,
    depth: usize,
    is_in_range: bool,
}

/// What ended a list of nodes. After `else`, the rest of its action is still unread.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Source,
    End,
    Else,
}

/// A block's keyword and its place, for the error if the block is never closed.
#[derive(Clone, Copy)]
struct Opening<'a> {
    keyword: &'a str,
    offset: usize,
}

pub(crate) fn parse(source: &str, dialect: Dialect) -> Result<Tree, Error> {
    let scanner = Scanner { source, offset: 0 };
    let mut parser =
        Parser { scanner, dialect, variables: Vec::new(), definitions: Vec::new(), depth: 0, is_in_range: false };
    // A template that the request's budget cannot pay for is too long as well.
    let is_paid = capi_budget::pay(source.len(), crate::limits::SOURCE_BYTE_PRICE);
    parser.check(Limit::Source, if is_paid { source.len() } else { usize::MAX })?;
    match parser.nodes()? {
        (main, Ending::Source) => parser.define(dialect.main_name().to_owned(), main)?,
        (_, Ending::End) => return Err(parser.scanner.fails("end", "closes no block; remove it")),
        (_, Ending::Else) => return Err(parser.scanner.fails("else", "is outside if, with and range; remove it")),
    }
    Ok(Tree { source: source.into(), dialect, definitions: parser.definitions })
}

impl<'a> Parser<'a> {
    pub(super) fn check(&self, limit: Limit, amount: usize) -> Result<(), Error> {
        limit.check(amount).map_err(|fault| self.scanner.error("", fault))
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.depth += 1;
        self.check(Limit::Nesting, self.depth)?;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    fn nodes(&mut self) -> Result<(Vec<Node>, Ending), Error> {
        let mut nodes = Vec::new();
        loop {
            let (text, has_action) = self.scanner.text_and_opening();
            if text.end > text.start {
                nodes.push(Node::Text(text));
            }
            if !has_action {
                return Ok((nodes, Ending::Source));
            }
            if self.scanner.comment()? {
                continue;
            }
            let opening = self.keyword()?;
            match opening.keyword {
                "end" => return self.close("end").map(|()| (nodes, Ending::End)),
                "else" => return Ok((nodes, Ending::Else)),
                "define" => self.definition(opening)?,
                _ => nodes.push(self.action(opening)?),
            }
        }
    }

    /// Reads the word that starts an action, which may be no keyword or empty.
    fn keyword(&mut self) -> Result<Opening<'a>, Error> {
        self.scanner.skip_spaces();
        let offset = self.scanner.offset;
        let word = self.scanner.word()?;
        Ok(Opening { keyword: if self.scanner.is_at_boundary() { word } else { "" }, offset })
    }

    fn action(&mut self, opening: Opening<'a>) -> Result<Node, Error> {
        match opening.keyword {
            "if" | "with" => self.scoped(|parser| parser.choice(opening)),
            "range" => self.scoped(|parser| parser.range(opening)),
            "template" | "block" => self.call(opening),
            keyword @ ("break" | "continue") if !self.is_in_range => {
                Err(self.scanner.fails(keyword, "is outside range; remove it"))
            }
            "break" => self.close("break").map(|()| Node::Break),
            "continue" => self.close("continue").map(|()| Node::Continue),
            _ => {
                self.scanner.offset = opening.offset;
                self.pipeline(Place::Action).map(Node::Action)
            }
        }
    }

    fn scoped(&mut self, parse: impl FnOnce(&mut Self) -> Result<Node, Error>) -> Result<Node, Error> {
        let outer = self.variables.len();
        let node = parse(self);
        self.variables.truncate(outer);
        node
    }

    fn close(&mut self, keyword: &str) -> Result<(), Error> {
        self.scanner.skip_spaces();
        if self.scanner.closing() {
            Ok(())
        } else {
            Err(self.scanner.fails(keyword, "takes nothing more here; end the action with }}"))
        }
    }

    /// Parses a block's nodes. The flag says that `else` ended them.
    fn body(&mut self, opening: Opening) -> Result<(Vec<Node>, bool), Error> {
        let (nodes, ending) = self.nested(Self::nodes)?;
        if ending == Ending::Source {
            let fault = Fault::fails("is never closed; add {{ end }}");
            return Err(fault.at(Phase::Parse, self.scanner.source, opening.offset, opening.keyword));
        }
        Ok((nodes, ending == Ending::Else))
    }

    /// Parses nodes that only `end` may close.
    fn last_body(&mut self, opening: Opening) -> Result<Vec<Node>, Error> {
        match self.body(opening)? {
            (nodes, false) => Ok(nodes),
            (_, true) => Err(self.scanner.fails("else", "is out of place; close the block before it with {{ end }}")),
        }
    }

    fn otherwise(&mut self, opening: Opening) -> Result<Vec<Node>, Error> {
        self.close("else")?;
        self.last_body(opening)
    }

    fn choice(&mut self, opening: Opening) -> Result<Node, Error> {
        let mut branches = Vec::with_capacity(1);
        let otherwise = loop {
            let pipeline = self.pipeline(Place::Action)?;
            let (body, has_else) = self.body(opening)?;
            branches.push(Branch { pipeline, body });
            if !has_else {
                break Vec::new();
            }
            let next = self.keyword()?;
            if next.keyword != opening.keyword {
                self.scanner.offset = next.offset;
                break self.otherwise(opening)?;
            }
        };
        Ok(Node::Choice { sets_dot: opening.keyword == "with", branches, otherwise })
    }

    fn range(&mut self, opening: Opening) -> Result<Node, Error> {
        let pipeline = self.pipeline(Place::Range)?;
        let was_in_range = mem::replace(&mut self.is_in_range, true);
        let (body, has_else) = self.body(opening)?;
        self.is_in_range = was_in_range;
        let otherwise = if has_else { self.otherwise(opening)? } else { Vec::new() };
        Ok(Node::Range { each: Branch { pipeline, body }, otherwise })
    }

    fn call(&mut self, opening: Opening) -> Result<Node, Error> {
        let name = self.template_name(opening)?;
        let is_block = opening.keyword == "block";
        self.scanner.skip_spaces();
        let argument = if !is_block && self.scanner.closing() { None } else { Some(self.pipeline(Place::Action)?) };
        if is_block {
            self.defined_body(opening, name.clone())?;
        }
        Ok(Node::Call { offset: opening.offset, name, argument })
    }

    fn definition(&mut self, opening: Opening) -> Result<(), Error> {
        if self.depth > 0 {
            return Err(self.scanner.fails("define", "is inside a block; move it to the top level"));
        }
        let name = self.template_name(opening)?;
        self.close("define")?;
        self.defined_body(opening, name)
    }

    fn template_name(&mut self, opening: Opening) -> Result<String, Error> {
        self.scanner.skip_spaces();
        match self.scanner.peek() {
            Some(b'"' | b'`') => self.scanner.string(),
            _ => Err(self.scanner.fails(opening.keyword, "lacks a template's name; give one in double quotes")),
        }
    }

    /// Parses the body of `define` or `block`, which sees nothing of what surrounds it.
    fn defined_body(&mut self, opening: Opening, name: String) -> Result<(), Error> {
        let outer = (mem::take(&mut self.variables), mem::take(&mut self.is_in_range));
        let body = self.last_body(opening)?;
        (self.variables, self.is_in_range) = outer;
        self.define(name, body)
    }

    /// A name may be defined again only if one of the two bodies is blank, and that one gives way.
    fn define(&mut self, name: String, body: Vec<Node>) -> Result<(), Error> {
        let source = self.scanner.source;
        let is_blank = |nodes: &[Node]| {
            nodes.iter().all(|node| matches!(node, Node::Text(text) if text.of(source).trim().is_empty()))
        };
        match self.definitions.iter_mut().find(|(other, _)| *other == name) {
            None => self.definitions.push((name, body)),
            Some((_, earlier)) if is_blank(earlier) => *earlier = body,
            Some(_) if is_blank(&body) => {}
            Some(_) => return Err(self.scanner.fails(&name, "is the name of two templates; rename one")),
        }
        self.check(Limit::Names, self.definitions.len())
    }
}
