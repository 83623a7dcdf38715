//! Values as text, in the forms of Go's `fmt`.

pub(crate) mod float;
mod printf;
mod quote;
mod verbs;

pub(crate) use printf::printf;
pub(crate) use quote::quote;

use crate::context::Context;
use crate::error::Fault;
use crate::limits::Limit;
use crate::value::Value;

/// What an action prints for an absent or null value.
pub(crate) const NO_VALUE: &str = "<no value>";

/// A string that cannot grow past the limit.
#[derive(Default)]
pub(crate) struct Output(String);

impl Output {
    pub(crate) fn push(&mut self, text: &str) -> Result<(), Fault> {
        Limit::Text.check(self.0.len() + text.len())?;
        self.0.push_str(text);
        Ok(())
    }

    pub(crate) fn push_char(&mut self, c: char) -> Result<(), Fault> {
        self.0.push(c);
        Limit::Text.check(self.0.len())
    }

    pub(crate) fn repeat(&mut self, text: &str, count: usize) -> Result<(), Fault> {
        Limit::Text.check(text.len().saturating_mul(count))?;
        self.push(&text.repeat(count))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn into_string(self) -> String {
        self.0
    }

    pub(crate) fn into_value(self, context: &mut Context) -> Result<Value, Fault> {
        context.spend_on_bytes(self.0.len())?;
        context.text(&self.0)
    }
}

/// Writes a value as `%v` does.
pub(crate) fn print(context: &mut Context, output: &mut Output, value: &Value) -> Result<(), Fault> {
    verbs::write(context, output, value, verbs::Verb::PLAIN, 0)
}

/// A value as Sprig's `toString` gives it.
pub(crate) fn to_text(context: &mut Context, value: &Value) -> Result<std::rc::Rc<str>, Fault> {
    if let Value::Text(text) = value {
        return Ok(text.clone());
    }
    let mut output = Output::default();
    print(context, &mut output, value)?;
    context.allocate(output.0.len())?;
    Ok(output.as_str().into())
}
