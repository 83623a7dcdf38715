//! Sprig's functions on regular expressions.

use super::Parameter::{Int, Text};
use super::{Arguments, Function, Outcome, fixed, size};
use crate::context::Context;
use crate::error::Fault;
use crate::format::Output;
use crate::regex::{Match, Regex};
use crate::value::{ItemType, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    fixed(&["regexMatch"], &[Text, Text], |context, args| match is_match(context, args) {
        // This function alone ignores an invalid pattern.
        Err(Fault::Fails(_)) => Ok(false.into()),
        outcome => outcome,
    }),
    fixed(&["mustRegexMatch"], &[Text, Text], is_match),
    fixed(&["regexReplaceAll", "mustRegexReplaceAll"], &[Text, Text, Text], |context, args| {
        replace(context, args, true)
    }),
    fixed(&["regexReplaceAllLiteral", "mustRegexReplaceAllLiteral"], &[Text, Text, Text], |context, args| {
        replace(context, args, false)
    }),
    fixed(&["regexFind", "mustRegexFind"], &[Text, Text], |context, args| {
        let found = Regex::new(context, args.text(0))?.find(context, args.text(1), 1)?;
        context.text(found.first().map_or("", |found| found.group(args.text(1), 0)))
    }),
    fixed(&["regexFindAll", "mustRegexFindAll"], &[Text, Text, Int], find_all),
    fixed(&["regexSplit", "mustRegexSplit"], &[Text, Text, Int], split),
    fixed(&["regexQuoteMeta"], &[Text], |context, args| {
        let mut output = Output::default();
        for c in args.text(0).chars() {
            output.push(if r"\.+*?()|[]{}^$".contains(c) { "\\" } else { "" })?;
            output.push_char(c)?;
        }
        output.into_value(context)
    }),
];

fn is_match(context: &mut Context, args: Arguments) -> Outcome {
    Regex::new(context, args.text(0))?.is_match(context, args.text(1)).map(Value::Bool)
}

fn find_all(context: &mut Context, args: Arguments) -> Outcome {
    let text = args.text(1);
    let matches = Regex::new(context, args.text(0))?.find(context, text, size(args.int(2)).unwrap_or(usize::MAX))?;
    if matches.is_empty() {
        return Ok(Value::nil_list(ItemType::Text));
    }
    let texts = matches.iter().map(|found| context.text(found.group(text, 0))).collect::<Result<_, _>>()?;
    context.list(ItemType::Text, texts)
}

/// An empty match at either end of the text splits nothing off.
fn split(context: &mut Context, args: Arguments) -> Outcome {
    let regex = Regex::new(context, args.text(0))?;
    let (text, most) = (args.text(1), size(args.int(2)).unwrap_or(usize::MAX));
    if most == 0 {
        return Ok(Value::nil_list(ItemType::Text));
    }
    if text.is_empty() && !args.text(0).is_empty() {
        return context.list(ItemType::Text, vec!["".into()]);
    }
    let mut parts = Vec::new();
    let mut previous = 0..0;
    for found in regex.find(context, text, most)?.iter().map(Match::range).filter(|found| found.end > 0).take(most - 1)
    {
        parts.push(context.text(text.get(previous.end..found.start).unwrap_or_default())?);
        previous = found;
    }
    if previous.start < text.len() {
        parts.push(context.text(text.get(previous.end..).unwrap_or_default())?);
    }
    context.list(ItemType::Text, parts)
}

fn replace(context: &mut Context, args: Arguments, expands: bool) -> Outcome {
    let regex = Regex::new(context, args.text(0))?;
    let (text, replacement) = (args.text(1), args.text(2));
    let mut output = Output::default();
    let mut copied = 0;
    for found in regex.find(context, text, usize::MAX)? {
        context.spend_on_bytes(replacement.len())?;
        output.push(text.get(copied..found.range().start).unwrap_or_default())?;
        copied = found.range().end;
        let mut rest = replacement;
        while let Some((before, after)) = rest.split_once('$').filter(|_| expands) {
            context.spend(2 + regex.group_count() / 8)?;
            output.push(before)?;
            let name;
            (name, rest) = reference(after)?;
            output
                .push(name.map_or("$", |name| regex.group_index(name).map_or("", |index| found.group(text, index))))?;
        }
        output.push(rest)?;
    }
    output.push(text.get(copied..).unwrap_or_default())?;
    output.into_value(context)
}

/// Reads what follows a dollar sign: a group's name or number, if there is one, and the text after it.
fn reference(text: &str) -> Result<(Option<&str>, &str), Fault> {
    if let Some(rest) = text.strip_prefix('$') {
        return Ok((None, rest));
    }
    let inside = text.strip_prefix('{');
    let start = inside.unwrap_or(text);
    let mut length = 0;
    for c in start.chars() {
        if !crate::unicode::is_name_part(c)? {
            break;
        }
        length += c.len_utf8();
    }
    let (name, rest) = start.split_at(length);
    match if inside.is_some() { rest.strip_prefix('}') } else { Some(rest) } {
        Some(rest) if !name.is_empty() => Ok((Some(name), rest)),
        _ => Ok((None, text)),
    }
}
