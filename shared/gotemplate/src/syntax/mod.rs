//! The syntax tree of a template. Names and text stay in the source, and the tree holds their spans.

mod blocks;
mod constants;
mod pipelines;
mod scanner;

pub(crate) use blocks::parse;

use crate::functions::Function;
use crate::value::Value;

/// The two ways in which Cluster API sets a template up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// With Sprig.
    Patch,
    /// Without Sprig, and with `missingkey=error`.
    Naming,
}

impl Dialect {
    /// The name under which the template can call or define itself.
    pub(crate) fn main_name(self) -> &'static str {
        match self {
            Self::Patch => "tpl",
            Self::Naming => "template name generator",
        }
    }
}

pub(crate) struct Tree {
    pub(crate) source: Box<str>,
    pub(crate) dialect: Dialect,
    /// The main template and those that it defines.
    pub(crate) definitions: Vec<(String, Vec<Node>)>,
}

impl Tree {
    pub(crate) fn definition(&self, name: &str) -> Option<&[Node]> {
        self.definitions.iter().find(|(other, _)| other == name).map(|(_, body)| body.as_slice())
    }

    pub(crate) fn main(&self) -> &[Node] {
        self.definition(self.dialect.main_name()).unwrap_or_default()
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        span.of(&self.source)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn of(self, source: &str) -> &str {
        source.get(self.start..self.end).unwrap_or_default()
    }
}

pub(crate) enum Node {
    Text(Span),
    /// Prints the value, unless the pipeline gives it to a variable.
    Action(Pipeline),
    /// `if` or `with`. A chain of `else if` is flat, so that its length needs no stack.
    Choice {
        sets_dot: bool,
        branches: Vec<Branch>,
        otherwise: Vec<Node>,
    },
    Range {
        each: Branch,
        otherwise: Vec<Node>,
    },
    /// `template`, or the call that `block` makes.
    Call {
        offset: usize,
        name: String,
        argument: Option<Pipeline>,
    },
    Break,
    Continue,
}

pub(crate) struct Branch {
    pub(crate) pipeline: Pipeline,
    pub(crate) body: Vec<Node>,
}

pub(crate) struct Pipeline {
    pub(crate) offset: usize,
    /// The variables before `:=` or `=`.
    pub(crate) targets: Vec<Span>,
    /// Whether the targets are assigned to rather than declared.
    pub(crate) assigns: bool,
    pub(crate) commands: Vec<Command>,
}

impl Pipeline {
    /// The operand, if the pipeline computes nothing else.
    pub(crate) fn only_operand(&self) -> Option<&Operand> {
        match self.commands.as_slice() {
            [command] if command.arguments.is_empty() => Some(&command.head),
            _ => None,
        }
    }
}

pub(crate) struct Command {
    pub(crate) head: Operand,
    pub(crate) arguments: Vec<Operand>,
}

/// A term and the fields that are read from it. In `.a.b` the term is dot, with an empty span.
pub(crate) struct Operand {
    pub(crate) term: Term,
    pub(crate) span: Span,
    /// The fields without their first dot, as in `a.b`.
    pub(crate) fields: Option<Span>,
}

impl Operand {
    /// The span of the term with its fields.
    pub(crate) fn whole(&self) -> Span {
        Span { start: self.span.start, end: self.fields.unwrap_or(self.span).end }
    }
}

pub(crate) enum Term {
    Dot,
    Nil,
    /// A string, a boolean or a number. A number takes the type of a parameter that it fits.
    Constant(Value),
    /// An integer that only `uint64` can hold. It parses, but fails when it is used as an int.
    HugeInteger,
    Variable,
    Function(&'static Function),
    Group(Box<Pipeline>),
}
