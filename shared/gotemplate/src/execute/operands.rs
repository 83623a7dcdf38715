//! Evaluates pipelines, variables and fields.

use super::Executor;
use super::calls::Inputs;
use crate::error::{Error, Fault};
use crate::functions;
use crate::syntax::{Dialect, Operand, Pipeline, Span, Term};
use crate::value::Value;

const NOT_A_FUNCTION: &str = "is not a function, but has arguments; put the function first, as in (eq .a .b)";

impl<'a> Executor<'a> {
    pub(super) fn pipeline(&mut self, pipeline: &'a Pipeline, dot: &Value) -> Result<Value, Error> {
        self.offset = pipeline.offset;
        self.descend()?;
        let (mut piped, mut piped_from) = (None, None);
        for command in &pipeline.commands {
            let value =
                self.operand(&command.head, Inputs { arguments: &command.arguments, piped, piped_from }, dot)?;
            piped = Some(if value.is_nil() { Value::Absent } else { value });
            piped_from = Some(&command.head).filter(|head| matches!(head.term, Term::Dot | Term::Variable));
        }
        let value = piped.unwrap_or(Value::Absent);
        for &target in &pipeline.targets {
            if pipeline.assigns {
                self.assign(target, value.clone())?;
            } else {
                self.variables.push((self.tree.text(target), value.clone()));
            }
        }
        self.depth -= 1;
        Ok(value)
    }

    pub(super) fn assign(&mut self, name: Span, value: Value) -> Result<(), Error> {
        let index = self.variable(name)?;
        self.variables[index].1 = value;
        Ok(())
    }

    /// The index of the innermost variable of that name.
    fn variable(&mut self, name: Span) -> Result<usize, Error> {
        let wanted = self.tree.text(name);
        self.spend(self.variables.len() * (1 + wanted.len() / 8) / 8)?;
        self.variables.iter().rposition(|(other, _)| *other == wanted).ok_or_else(|| {
            self.error(name, Fault::fails("is not declared here; declare it with := in this block or an outer one"))
        })
    }

    /// Evaluates an operand. `inputs` go to its last field if it has fields, and otherwise to its term.
    pub(super) fn operand(&mut self, operand: &'a Operand, inputs: Inputs<'a>, dot: &Value) -> Result<Value, Error> {
        match operand.fields {
            None => self.term(operand, inputs, dot),
            Some(fields) => {
                let receiver = self.term(operand, Inputs::NONE, dot)?;
                self.fields(operand, fields, receiver, inputs, dot)
            }
        }
    }

    fn term(&mut self, operand: &'a Operand, inputs: Inputs<'a>, dot: &Value) -> Result<Value, Error> {
        self.spend(1)?;
        let span = operand.span;
        match &operand.term {
            Term::Function(function) => self.call(function, span, inputs, None, dot),
            Term::Variable if inputs.count() > 0 => Err(self.error(span, Fault::fails(NOT_A_FUNCTION))),
            _ if inputs.count() > 0 => Err(self.error_here("a value", Fault::fails(NOT_A_FUNCTION))),
            Term::Dot => Ok(dot.clone()),
            Term::Constant(value) => Ok(value.clone()),
            Term::Variable => self.variable(span).map(|index| self.variables[index].1.clone()),
            Term::Group(pipeline) => self.pipeline(pipeline, dot),
            Term::Nil => Err(self.error(span, Fault::fails("can only be an argument; write \"null\" to print null"))),
            Term::HugeInteger => {
                Err(self.error_here("", Fault::fails("a number is too large for an int; put it in quotes")))
            }
        }
    }

    fn fields(
        &mut self,
        operand: &Operand,
        fields: Span,
        mut value: Value,
        mut inputs: Inputs<'a>,
        dot: &Value,
    ) -> Result<Value, Error> {
        let path = self.tree.text(fields);
        self.spend(path.len() / 8)?;
        let mut place = None;
        let mut start = fields.start;
        for length in path.as_bytes().split(|&byte| byte == b'.').map(<[u8]>::len) {
            self.spend(1)?;
            let field = Span { start, end: start + length };
            if matches!(&value, Value::Map(map) if self.context.is_root(map)) {
                let read = self.context.reads.add_path(self.tree.text(Span { start, end: fields.end }));
                place = Some((read, start + read.len()));
            }
            let inputs =
                if field.end == fields.end { std::mem::replace(&mut inputs, Inputs::NONE) } else { Inputs::NONE };
            value = match value {
                Value::Version(_) => match functions::version_method(self.tree.text(field)) {
                    Some(method) => self.call(method, field, inputs, Some(value), dot)?,
                    None => {
                        return Err(self.field_error(
                            operand,
                            field,
                            "is not part of a version; use Major, Minor or Patch".into(),
                        ));
                    }
                },
                _ => self.field(operand, field, &value, inputs.count())?,
            };
            if let (Value::Absent, Some((read, read_end))) = (&value, place)
                && field.end <= read_end
            {
                self.context.reads.add_absent(read);
                // Each further field is absent too, and would compare the whole path again.
                place = None;
            }
            start = field.end + 1;
        }
        Ok(value)
    }

    fn field(&self, operand: &Operand, field: Span, receiver: &Value, inputs: usize) -> Result<Value, Error> {
        let found = match receiver {
            Value::Map(_) if inputs > 0 => return Err(self.field_error(operand, field, NOT_A_FUNCTION.into())),
            Value::Map(map) => map.get(self.tree.text(field)),
            Value::Absent => None,
            other => {
                let advice = match other {
                    Value::Null => "test it first with if",
                    _ => {
                        "only a map has fields, and range and with move the dot, so there start at $ to read a variable"
                    }
                };
                let words = format!("is a field of something that is {}; {advice}", other.description());
                return Err(self.field_error(operand, field, words));
            }
        };
        match found {
            None if self.tree.dialect == Dialect::Naming => {
                Err(self.field_error(operand, field, "is not set; use only the fields that this name is given".into()))
            }
            _ => Ok(found.unwrap_or(Value::Absent)),
        }
    }

    /// An error that names the chain up to `field`. A pipeline in parentheses is left out, since it may hold any text.
    fn field_error(&self, operand: &Operand, field: Span, words: String) -> Error {
        let start = if matches!(operand.term, Term::Group(_)) { operand.span.end } else { operand.span.start };
        self.error(Span { start, end: field.end }, Fault::fails(words))
    }
}
