//! Sprig's functions on letter case and words.

use super::Parameter::Text;
use super::{Arguments, Function, Outcome, fixed};
use crate::context::Context;
use crate::error::Fault;
use crate::unicode::{self, RARE_CHARACTER};

pub(super) const FUNCTIONS: &[Function] = &[
    fixed(&["lower"], &[Text], |context, args| each(context, args, |_, c| unicode::lower(c).map(Some))),
    fixed(&["upper"], &[Text], |context, args| each(context, args, |_, c| unicode::upper(c).map(Some))),
    fixed(&["title"], &[Text], |context, args| each(context, args, title)),
    fixed(&["untitle"], &[Text], |context, args| {
        each(context, args, |before, c| if before.is_whitespace() { unicode::lower(c).map(Some) } else { Ok(Some(c)) })
    }),
    fixed(&["swapcase"], &[Text], |context, args| {
        each(context, args, |_, c| {
            Ok(Some(if ascii(c)?.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() }))
        })
    }),
    fixed(&["nospace"], &[Text], |context, args| {
        each(context, args, |_, c| Ok((!ascii(c)?.is_whitespace()).then_some(c)))
    }),
    fixed(&["initials"], &[Text], |context, args| {
        each(context, args, |before, c| Ok((!ascii(c)?.is_whitespace() && before.is_whitespace()).then_some(c)))
    }),
    fixed(&["snakecase"], &[Text], |context, args| separated(context, args.text(0), '_')),
    fixed(&["kebabcase"], &[Text], |context, args| separated(context, args.text(0), '-')),
    fixed(&["camelcase"], &[Text], camel_case),
];

const UNUSUAL_WORDS: Fault = Fault::Unknown("is implemented here only for plain words of ASCII letters");

/// Maps or drops each character. `map` is also given the one before it, which for the first is a space.
fn each(context: &mut Context, args: Arguments, map: fn(char, char) -> Result<Option<char>, Fault>) -> Outcome {
    let text = args.text(0);
    context.spend(text.len() / 4)?;
    let mut result = String::with_capacity(text.len());
    let mut before = ' ';
    for c in text.chars() {
        result.extend(map(before, c)?);
        before = c;
    }
    context.text(&result)
}

fn ascii(c: char) -> Result<char, Fault> {
    if c.is_ascii() { Ok(c) } else { Err(Fault::Unknown("is implemented here only for ASCII")) }
}

fn title(before: char, c: char) -> Result<Option<char>, Fault> {
    let starts_word =
        if before.is_ascii() { !before.is_ascii_alphanumeric() && before != '_' } else { before.is_whitespace() };
    match c {
        _ if !starts_word => Ok(Some(c)),
        // The title case of these digraphs is not their upper case.
        'Ǆ'..='ǌ' | 'Ǳ'..='ǳ' => Err(RARE_CHARACTER),
        _ => unicode::upper(c).map(Some),
    }
}

fn is_connector(c: char) -> bool {
    matches!(c, '_' | '-' | ' ')
}

/// A word starts at a capital that follows a small letter, and at the last of several capitals before a small letter.
fn separated(context: &mut Context, text: &str, connector: char) -> Outcome {
    context.spend(text.len() / 2)?;
    let mut result = String::new();
    let mut before = ' ';
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        if !c.is_ascii_alphabetic() && !is_connector(c) {
            return Err(UNUSUAL_WORDS);
        }
        let precedes_small = characters.peek().is_some_and(char::is_ascii_lowercase);
        if c.is_ascii_uppercase() && (before.is_ascii_lowercase() || before.is_ascii_uppercase() && precedes_small) {
            result.push(connector);
        }
        result.push(if is_connector(c) { connector } else { c.to_ascii_lowercase() });
        before = c;
    }
    context.text(&result)
}

fn camel_case(context: &mut Context, args: Arguments) -> Outcome {
    context.spend(args.text(0).len() / 2)?;
    let mut result = String::new();
    for word in args.text(0).split(is_connector) {
        let (first, rest) = word.split_at_checked(1).ok_or(UNUSUAL_WORDS)?;
        if !word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
            return Err(UNUSUAL_WORDS);
        }
        result.push_str(&first.to_ascii_uppercase());
        result.push_str(rest);
    }
    context.text(&result)
}
