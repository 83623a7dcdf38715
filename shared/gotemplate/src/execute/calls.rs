//! Calls a function: counts its arguments, evaluates them, and checks their types as Go does.

use super::Executor;
use crate::error::{Error, Fault, shortened};
use crate::functions::{Arguments, Body, Function, Parameter};
use crate::number::{UNUSUAL_NUMBER, truncate};
use crate::syntax::{Operand, Span, Term};
use crate::value::{IntegerType, ItemType, Value};

/// What a command gives to its first operand.
pub(super) struct Inputs<'a> {
    pub(super) arguments: &'a [Operand],
    /// The value from before the pipe, which is the last argument.
    pub(super) piped: Option<Value>,
    /// The operand that gave the piped value, if it was just a field or a variable.
    pub(super) piped_from: Option<&'a Operand>,
}

impl<'a> Inputs<'a> {
    pub(super) const NONE: Self = Self { arguments: &[], piped: None, piped_from: None };

    pub(super) fn count(&self) -> usize {
        self.arguments.len() + usize::from(self.piped.is_some())
    }

    /// The operand that a message should name for the argument at `index`.
    fn origin(&self, index: usize) -> Option<&'a Operand> {
        self.arguments.get(index).or(self.piped_from)
    }
}

impl<'a> Executor<'a> {
    /// Calls the function that is named at `name`. A method's `receiver` follows its arguments.
    pub(super) fn call(
        &mut self,
        function: &Function,
        name: Span,
        mut inputs: Inputs<'a>,
        receiver: Option<Value>,
        dot: &Value,
    ) -> Result<Value, Error> {
        let count = inputs.count();
        function.check_count(count).map_err(|fault| self.error(name, fault))?;
        let mut values = Vec::with_capacity(count + 1);
        for index in 0..count {
            let parameter = function.parameter(index);
            let value = match inputs.arguments.get(index) {
                Some(operand) => self.argument(operand, parameter, dot)?,
                None => inputs.piped.take().unwrap_or(Value::Absent),
            };
            if let Body::StopAt(truth) = function.body {
                if index + 1 == count || self.context.is_true(&value) == truth {
                    return Ok(value);
                }
                continue;
            }
            match accept(parameter, value) {
                Ok(value) => values.push(value),
                Err(value) => {
                    return Err(self.wrong_argument(
                        name,
                        index,
                        parameter.description(),
                        inputs.origin(index),
                        &value,
                    ));
                }
            }
        }
        values.extend(receiver);
        self.run(function, &values, inputs.arguments).map_err(|fault| match fault {
            Fault::Argument { index, wanted } => {
                self.wrong_argument(name, index, wanted, inputs.origin(index), Arguments(&values).get(index))
            }
            _ => self.error(name, fault),
        })
    }

    fn run(&mut self, function: &Function, values: &[Value], operands: &[Operand]) -> Result<Value, Fault> {
        self.context.spend(2)?;
        for value in values {
            match value {
                Value::Text(text) => self.context.spend_on_bytes(text.len())?,
                Value::Version(version) => self.context.spend_on_bytes(version.original.len())?,
                _ => {}
            }
        }
        match (function.body, operands) {
            (Body::Run(run), _) => run(&mut self.context, Arguments(values)),
            // This is `fail`. Only a constant message is repeated, since any other may hold values from the data.
            (_, [Operand { term: Term::Constant(Value::Text(message)), .. }]) => Err(Fault::fails(format!(
                "is called with \"{}\"; change the variables so that the template does not reach it",
                shortened(message)
            ))),
            _ => Err(Fault::fails("is called; change the variables so that the template does not reach it")),
        }
    }

    /// Evaluates an argument. A constant number takes the parameter's type if it fits.
    fn argument(&mut self, operand: &'a Operand, parameter: Parameter, dot: &Value) -> Result<Value, Error> {
        match (&operand.term, parameter) {
            (Term::Nil, _) => Ok(Value::Absent),
            (Term::Constant(Value::Float(number)), Parameter::Int) if number.fract() == 0.0 => {
                truncate(*number).map(Value::int).ok_or_else(|| self.error_here("a call", UNUSUAL_NUMBER))
            }
            (Term::Constant(Value::Integer(_, number)), Parameter::Float) => Ok(Value::Float(*number as f64)),
            (Term::HugeInteger, Parameter::Float) => Err(self.error_here("a call", UNUSUAL_NUMBER)),
            _ => self.operand(operand, Inputs::NONE, dot),
        }
    }

    fn wrong_argument(
        &self,
        name: Span,
        index: usize,
        wanted: &str,
        operand: Option<&Operand>,
        found: &Value,
    ) -> Error {
        let given = match operand {
            Some(operand) if matches!(operand.term, Term::Dot | Term::Variable) => {
                shortened(self.tree.text(operand.whole()))
            }
            Some(_) => "that argument".to_owned(),
            None => "the piped value".to_owned(),
        };
        let description = if found.is_nil() { "null or not set" } else { found.description() };
        let advice = match found {
            Value::Absent | Value::Null => "set it, test it first with if, or give it a fallback with default",
            Value::Float(_) | Value::Integer(..) | Value::Text(_) if wanted == Parameter::Int.description() => {
                "convert it with int"
            }
            Value::Float(_) | Value::Integer(..) | Value::Bool(_) if wanted == Parameter::Text.description() => {
                "convert it with toString"
            }
            _ => "check the order and the types of the arguments",
        };
        let words = format!("needs {wanted} as argument {}, but {given} is {description}; {advice}", index + 1);
        self.error(name, Fault::fails(words))
    }
}

/// The value as the function sees it, or the same value as an error if the parameter refuses it.
fn accept(parameter: Parameter, value: Value) -> Result<Value, Value> {
    match (parameter, &value) {
        (Parameter::Any, Value::Absent) => Ok(Value::Null),
        (Parameter::Map, Value::Absent) => Ok(Value::nil_map()),
        (Parameter::Map, Value::Map(map)) if map.item_type == ItemType::Any => Ok(value),
        (Parameter::Any, _)
        | (Parameter::Text, Value::Text(_))
        | (Parameter::Int, Value::Integer(IntegerType::Int, _))
        | (Parameter::Float, Value::Float(_))
        | (Parameter::Bool, Value::Bool(_))
        | (Parameter::Version, Value::Version(_) | Value::Absent) => Ok(value),
        _ => Err(value),
    }
}
