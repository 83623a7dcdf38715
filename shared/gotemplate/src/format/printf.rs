//! Reads a format string, and pairs its verbs with the arguments.

use super::verbs::{self, RARE_FORMAT, Verb};
use super::{Output, print};
use crate::context::Context;
use crate::error::Fault;
use crate::value::Value;

/// The largest width or precision whose result is known.
const MOST_WIDTH: usize = 1000;

pub(crate) fn printf(context: &mut Context, mut format: &str, arguments: &[Value]) -> Result<Output, Fault> {
    let mut output = Output::default();
    let mut next = 0;
    let mut has_indexes = false;
    while let Some((text, rest)) = format.split_once('%') {
        context.spend(1)?;
        output.push(text)?;
        format = rest;
        let mut verb = flags(&mut format)?;
        if let Some(rest) = format.strip_prefix('[') {
            format = rest;
            next = number(&mut format)?.checked_sub(1).filter(|&index| index < arguments.len()).ok_or(RARE_FORMAT)?;
            format = format.strip_prefix(']').ok_or(RARE_FORMAT)?;
            has_indexes = true;
        }
        let mut characters = format.chars();
        let letter = characters.next();
        format = characters.as_str();
        match (letter, arguments.get(next)) {
            (None, _) if verb.precision.is_none() => output.push("%!(NOVERB)")?,
            (None | Some('#' | '*' | '[' | '.' | '0'..='9' | 'p' | 'w' | 'O' | 'U'), _) => return Err(RARE_FORMAT),
            (Some('%'), _) => output.push("%")?,
            (Some(letter), None) => output.push(&format!("%!{letter}(MISSING)"))?,
            (Some(letter), Some(argument)) => {
                verb.letter = letter;
                verbs::write(context, &mut output, argument, verb, 0)?;
                next += 1;
            }
        }
        // With %v, a plus asks for the names of a struct's fields, and not for a sign.
        if letter == Some('v') && verb.plus == "+" {
            return Err(RARE_FORMAT);
        }
    }
    output.push(format)?;
    if !has_indexes {
        unused(context, &mut output, arguments.get(next..).unwrap_or_default())?;
    }
    Ok(output)
}

/// Reads the flags, the width and the precision.
fn flags(format: &mut &str) -> Result<Verb, Fault> {
    let (flags, rest) = format.split_at(format.bytes().take_while(|byte| b"+- 0".contains(byte)).count());
    *format = rest;
    let mut verb = Verb::PLAIN;
    for flag in flags.bytes() {
        match flag {
            b'+' => verb.plus = "+",
            b' ' if verb.plus.is_empty() => verb.plus = " ",
            b'-' => verb.aligns_left = true,
            b'0' => verb.pads_with_zeros = true,
            _ => {}
        }
    }
    verb.pads_with_zeros &= !verb.aligns_left;
    verb.width = number(format)?;
    if let Some(rest) = format.strip_prefix('.') {
        *format = rest;
        verb.precision = Some(number(format)?);
    }
    Ok(verb)
}

/// Reads digits, and gives zero if there are none.
fn number(format: &mut &str) -> Result<usize, Fault> {
    let (digits, rest) = format.split_at(format.bytes().take_while(u8::is_ascii_digit).count());
    *format = rest;
    if digits.is_empty() {
        Ok(0)
    } else {
        digits.parse().ok().filter(|&number| number <= MOST_WIDTH).ok_or(RARE_FORMAT)
    }
}

/// Go lists the arguments that no verb took.
fn unused(context: &mut Context, output: &mut Output, arguments: &[Value]) -> Result<(), Fault> {
    for (index, argument) in arguments.iter().enumerate() {
        output.push(if index == 0 { "%!(EXTRA " } else { ", " })?;
        if !argument.is_nil() {
            output.push(argument.go_type())?;
            output.push("=")?;
        }
        print(context, output, argument)?;
    }
    output.push(if arguments.is_empty() { "" } else { ")" })
}
