//! Sprig's functions on strings. Lengths and positions count bytes.

use super::Parameter::{Any, Int, Text};
use super::{Arguments, Function, Outcome, fixed, size, variadic};
use crate::context::Context;
use crate::data::sort_entries;
use crate::error::Fault;
use crate::format::{self, Output};
use crate::value::{Entries, ItemType, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    fixed(&["join"], &[Text, Any], join),
    fixed(&["replace"], &[Text, Text, Text], replace),
    fixed(&["splitList"], &[Text, Text], |context, args| {
        let parts = split(context, args.text(1), args.text(0), usize::MAX)?;
        context.list(ItemType::Text, parts)
    }),
    fixed(&["split"], &[Text, Text], |context, args| split_to_map(context, args.text(1), args.text(0), usize::MAX)),
    fixed(&["splitn"], &[Text, Int, Text], |context, args| {
        split_to_map(context, args.text(2), args.text(0), size(args.int(1)).unwrap_or(usize::MAX))
    }),
    variadic(&["quote"], &[], Any, |context, args| {
        words(context, args, |context, output, value| {
            let text = format::to_text(context, value)?;
            format::quote(output, &text, '"')
        })
    }),
    variadic(&["squote"], &[], Any, |context, args| {
        words(context, args, |context, output, value| {
            output.push("'")?;
            format::print(context, output, value)?;
            output.push("'")
        })
    }),
    variadic(&["cat"], &[], Any, |context, args| words(context, args, format::print)),
    fixed(&["toString"], &[Any], |context, args| format::to_text(context, args.get(0)).map(Value::Text)),
    fixed(&["trim"], &[Text], |context, args| context.text(args.text(0).trim())),
    fixed(&["trimPrefix"], &[Text, Text], |context, args| {
        context.text(args.text(1).strip_prefix(args.text(0)).unwrap_or(args.text(1)))
    }),
    fixed(&["trimSuffix"], &[Text, Text], |context, args| {
        context.text(args.text(1).strip_suffix(args.text(0)).unwrap_or(args.text(1)))
    }),
    fixed(&["trimAll", "trimall"], &[Text, Text], |context, args| {
        context.spend_on_bytes(args.text(1).len().saturating_mul(1 + args.text(0).len() / 16))?;
        context.text(args.text(1).trim_matches(|c| args.text(0).contains(c)))
    }),
    fixed(&["contains"], &[Text, Text], |_, args| Ok(args.text(1).contains(args.text(0)).into())),
    fixed(&["hasPrefix"], &[Text, Text], |_, args| Ok(args.text(1).starts_with(args.text(0)).into())),
    fixed(&["hasSuffix"], &[Text, Text], |_, args| Ok(args.text(1).ends_with(args.text(0)).into())),
    fixed(&["indent"], &[Int, Text], |context, args| indent(context, args, "")),
    fixed(&["nindent"], &[Int, Text], |context, args| indent(context, args, "\n")),
    fixed(&["repeat"], &[Int, Text], |context, args| {
        let mut output = Output::default();
        output.repeat(args.text(1), count(args)?)?;
        output.into_value(context)
    }),
    fixed(&["trunc"], &[Int, Text], truncate),
    fixed(&["substr"], &[Int, Int, Text], substring),
    fixed(&["abbrev"], &[Int, Text], abbreviate),
    fixed(&["plural"], &[Text, Text, Int], |_, args| Ok(args.get(usize::from(args.int(2) != 1)).clone())),
    fixed(&["hello"], &[], |_, _| Ok("Hello!".into())),
];

const SPLIT_CHARACTER: Fault = Fault::Unknown("cuts a character in two");

type Write = fn(&mut Context, &mut Output, &Value) -> Result<(), Fault>;

pub(super) fn joined<'a>(
    context: &mut Context,
    values: impl Iterator<Item = &'a Value>,
    separator: &str,
    write: Write,
) -> Result<Output, Fault> {
    let mut output = Output::default();
    for (index, value) in values.enumerate() {
        output.push(if index > 0 { separator } else { "" })?;
        write(context, &mut output, value)?;
    }
    Ok(output)
}

/// The arguments that are not null, with spaces between them.
fn words(context: &mut Context, args: Arguments, write: Write) -> Outcome {
    joined(context, args.0.iter().filter(|value| !value.is_nil()), " ", write)?.into_value(context)
}

fn join(context: &mut Context, args: Arguments) -> Outcome {
    let items = match args.get(1) {
        Value::List(list) => context.items(list)?,
        other => [other.clone()].into(),
    };
    context.spend(items.len() / 8)?;
    joined(context, items.iter().filter(|item| !item.is_nil()), args.text(0), format::print)?.into_value(context)
}

fn replace(context: &mut Context, args: Arguments) -> Outcome {
    let mut output = Output::default();
    for (index, part) in args.text(2).split(args.text(0)).enumerate() {
        context.spend(1)?;
        output.push(if index > 0 { args.text(1) } else { "" })?;
        output.push(part)?;
    }
    output.into_value(context)
}

/// At most `most` parts. An empty separator splits between characters.
fn split(context: &mut Context, mut text: &str, separator: &str, most: usize) -> Result<Vec<Value>, Fault> {
    if !separator.is_empty() {
        return text.splitn(most, separator).map(|part| context.text(part)).collect();
    }
    let mut parts = Vec::new();
    while let Some(first) = text.chars().next().filter(|_| parts.len() < most) {
        let (part, rest) = text.split_at(if parts.len() + 1 == most { text.len() } else { first.len_utf8() });
        parts.push(context.text(part)?);
        text = rest;
    }
    Ok(parts)
}

/// The parts under the keys `_0`, `_1` and so on.
fn split_to_map(context: &mut Context, text: &str, separator: &str, most: usize) -> Outcome {
    let parts = split(context, text, separator, most)?;
    context.spend(parts.len() * 8)?;
    let mut entries: Entries =
        parts.into_iter().enumerate().map(|(index, part)| (format!("_{index}").into(), part)).collect();
    sort_entries(&mut entries);
    context.map(ItemType::Text, entries)
}

fn count(args: Arguments) -> Result<usize, Fault> {
    size(args.int(0)).ok_or(Fault::fails("is given a negative count; make it zero or more"))
}

fn indent(context: &mut Context, args: Arguments, start: &str) -> Outcome {
    let spaces = count(args)?;
    let mut output = Output::default();
    for (index, line) in args.text(1).split('\n').enumerate() {
        context.spend(2)?;
        output.push(if index > 0 { "\n" } else { start })?;
        output.repeat(" ", spaces)?;
        output.push(line)?;
    }
    output.into_value(context)
}

/// Go's `text[start:end]`.
pub(super) fn bytes(context: &mut Context, text: &str, start: i64, end: i64) -> Outcome {
    let (start, end) = size(start)
        .zip(size(end))
        .filter(|&(start, end)| start <= end && end <= text.len())
        .ok_or(Fault::fails("is given positions outside the string; test the length first with len"))?;
    context.text(text.get(start..end).ok_or(SPLIT_CHARACTER)?)
}

/// A negative count keeps the end of the string.
fn truncate(context: &mut Context, args: Arguments) -> Outcome {
    let (count, text) = (args.int(0), args.text(1));
    let length = text.len() as i64;
    if count < 0 {
        bytes(context, text, (length + count).max(0), length)
    } else {
        bytes(context, text, 0, count.min(length))
    }
}

fn substring(context: &mut Context, args: Arguments) -> Outcome {
    let (start, end, text) = (args.int(0), args.int(1), args.text(2));
    let length = text.len() as i64;
    let runs_to_end = start >= 0 && !(0..=length).contains(&end);
    bytes(context, text, start.max(0), if runs_to_end { length } else { end })
}

fn abbreviate(context: &mut Context, args: Arguments) -> Outcome {
    let text = args.text(1);
    match size(args.int(0)).filter(|width| (4..text.len()).contains(width)) {
        Some(width) => context.text(&format!("{}...", text.get(..width - 3).ok_or(SPLIT_CHARACTER)?)),
        None => Ok(args.get(1).clone()),
    }
}
