//! Parses what is inside an action: declarations, commands and operands.

use super::blocks::Parser;
use super::{Command, Dialect, Operand, Pipeline, Span, Term};
use crate::error::Error;
use crate::functions;
use crate::limits::Limit;

/// Where a pipeline stands, which decides how it ends and how many variables it may declare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Action,
    Range,
    Parentheses,
}

impl Parser<'_> {
    /// Parses a pipeline, and the `}}` or `)` that ends it.
    pub(super) fn pipeline(&mut self, place: Place) -> Result<Pipeline, Error> {
        self.scanner.skip_spaces();
        let offset = self.scanner.offset;
        let (targets, assigns) = self.targets(place)?;
        let mut commands = Vec::with_capacity(1);
        loop {
            self.scanner.skip_spaces();
            if !commands.is_empty() && self.pipeline_end(place)? {
                return Ok(Pipeline { offset, targets, assigns, commands });
            }
            let command = self.command()?;
            let is_plain_value = match command.head.term {
                Term::Dot => command.head.fields.is_none(),
                Term::Nil | Term::Constant(_) | Term::HugeInteger => true,
                Term::Variable | Term::Function(_) | Term::Group(_) => false,
            };
            if is_plain_value && !commands.is_empty() {
                return Err(self.scanner.fails("", "a value follows a pipe; call a function there, such as default"));
            }
            commands.push(command);
        }
    }

    fn pipeline_end(&mut self, place: Place) -> Result<bool, Error> {
        match place {
            Place::Parentheses if self.scanner.is_at_closing() => {
                Err(self.scanner.fails("", "a parenthesis is never closed; add ) before the action ends"))
            }
            Place::Parentheses => Ok(self.scanner.eat(b")")),
            Place::Action | Place::Range => Ok(self.scanner.closing()),
        }
    }

    /// Parses `$a :=`, `$a =` or `$a, $b :=`, if one is here. The flag says that it is an assignment.
    fn targets(&mut self, place: Place) -> Result<(Vec<Span>, bool), Error> {
        let mut targets = Vec::new();
        loop {
            let start = self.scanner.offset;
            if !self.scanner.eat(b"$") {
                return Ok((targets, false));
            }
            self.scanner.word()?;
            let name = self.scanner.since(start);
            if !self.scanner.is_at_boundary() {
                return Err(self.scanner.unexpected());
            }
            self.scanner.skip_spaces();
            let Some(sign) = [":=", "=", ","].into_iter().find(|sign| self.scanner.rest().starts_with(sign)) else {
                self.scanner.offset = start;
                return Ok((targets, false));
            };
            self.scanner.offset += sign.len();
            targets.push(name);
            self.variables.push(name.of(self.scanner.source));
            self.check(Limit::Names, self.variables.len())?;
            if sign != "," {
                return Ok((targets, sign == "="));
            }
            self.scanner.skip_spaces();
            if place != Place::Range || targets.len() > 1 || self.scanner.peek() != Some(b'$') {
                return Err(self.scanner.fails("", "a comma is out of place; only range $key, $value := … takes one"));
            }
        }
    }

    /// Parses operands up to the end of the pipeline, or up to and including a pipe.
    fn command(&mut self) -> Result<Command, Error> {
        let head = self.operand()?;
        let mut arguments = Vec::new();
        loop {
            let is_separated = self.scanner.skip_spaces();
            if self.scanner.eat(b"|") || self.scanner.peek() == Some(b')') || self.scanner.is_at_closing() {
                return Ok(Command { head, arguments });
            }
            if !is_separated {
                return Err(self.scanner.unexpected());
            }
            arguments.push(self.operand()?);
        }
    }

    fn operand(&mut self) -> Result<Operand, Error> {
        let start = self.scanner.offset;
        let term = self.term()?;
        let span = self.scanner.since(start);
        if matches!(term, Term::Nil | Term::Constant(_) | Term::HugeInteger) {
            return Ok(Operand { term, span, fields: None });
        }
        while self.scanner.eat(b".") {
            let field = self.scanner.word()?;
            if field.is_empty() && matches!(term, Term::Dot) && self.scanner.offset == start + 1 {
                return Ok(Operand { term, span: self.scanner.since(start), fields: None });
            }
            if field.bytes().next().is_none_or(|byte| byte.is_ascii_digit()) {
                let words = "a field's name is missing or starts with a digit; use index, as in (index .list 0)";
                return Err(self.scanner.fails("", words));
            }
        }
        let fields = (self.scanner.offset > span.end).then(|| self.scanner.since(span.end + 1));
        Ok(Operand { term, span, fields })
    }

    fn term(&mut self) -> Result<Term, Error> {
        match self.scanner.bytes() {
            _ if self.scanner.is_at_closing() => Err(self.scanner.unexpected()),
            [b'0'..=b'9' | b'+' | b'-', ..] | [b'.', b'0'..=b'9', ..] => self.scanner.number(),
            [b'.', ..] => Ok(Term::Dot),
            [b'"' | b'`', ..] => Ok(Term::Constant(self.scanner.string()?.into())),
            [b'\'', ..] => self.scanner.character(),
            [b'$', ..] => self.variable(),
            [b'(', ..] => {
                self.scanner.offset += 1;
                self.nested(|parser| parser.pipeline(Place::Parentheses)).map(|inner| Term::Group(Box::new(inner)))
            }
            _ => self.name(),
        }
    }

    fn variable(&mut self) -> Result<Term, Error> {
        let start = self.scanner.offset;
        self.scanner.offset += 1;
        self.scanner.word()?;
        let name = self.scanner.since(start).of(self.scanner.source);
        if name == "$" || self.variables.contains(&name) {
            Ok(Term::Variable)
        } else {
            Err(self.scanner.fails(name, "is not declared here; declare it with := in this block or an outer one"))
        }
    }

    fn name(&mut self) -> Result<Term, Error> {
        let name = self.scanner.word()?;
        let words = match name {
            "" => return Err(self.scanner.unexpected()),
            "nil" => return Ok(Term::Nil),
            "true" | "false" => return Ok(Term::Constant((name == "true").into())),
            _ if let Some(function) = functions::find(name, self.dialect) => return Ok(Term::Function(function)),
            "block" | "break" | "continue" | "define" | "else" | "end" | "if" | "range" | "template" | "with" => {
                "is out of place; start an action of its own with it"
            }
            _ if self.dialect == Dialect::Naming => {
                "is not a function; naming templates have only Go's own, not Sprig's"
            }
            "now" | "date" | "env" | "expandenv" | "uuidv4" | "randAlpha" | "randAlphaNum" | "getHostByName" => {
                "is left out by Cluster API, since its result varies; take the value from a variable"
            }
            "toYaml" | "fromYaml" | "required" | "include" | "tpl" | "lookup" => {
                "is Helm's, and Cluster API lacks it; use toJson, fromJson, fail or template instead"
            }
            _ => "is not a function; start a variable with a dot, or print another program's braces with {{ \"{{\" }}",
        };
        Err(self.scanner.fails(name, words))
    }
}
