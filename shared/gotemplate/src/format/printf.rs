//! Reads a format string, and pairs its verbs with the arguments.

use super::verbs::{self, RARE_FORMAT, Verb};
use super::{Output, print};
use crate::context::Context;
use crate::error::Fault;
use crate::value::Value;

/// The largest width or precision whose result is known.
const MOST_WIDTH: u64 = 1000;

/// The part of the format that is still unread, and the argument that is next.
struct Reader<'a> {
    format: &'a str,
    arguments: &'a [Value],
    next: usize,
    has_indexes: bool,
}

pub(crate) fn printf(context: &mut Context, format: &str, arguments: &[Value]) -> Result<Output, Fault> {
    let mut output = Output::default();
    let mut reader = Reader { format, arguments, next: 0, has_indexes: false };
    while let Some((text, rest)) = reader.format.split_once('%') {
        context.spend(1)?;
        output.push(text)?;
        reader.format = rest;
        let verb = reader.flags()?;
        let is_index_valid = reader.index()?;
        match (reader.letter(), arguments.get(reader.next)) {
            (None, _) if verb.precision.is_none() => output.push("%!(NOVERB)")?,
            (None | Some('*' | '[' | '.' | '0'..='9' | 'p' | 'w' | 'O' | 'U'), _) => return Err(RARE_FORMAT),
            (Some('%'), _) => output.push("%")?,
            (Some(letter), _) if !is_index_valid => output.push(&format!("%!{letter}(BADINDEX)"))?,
            (Some(letter), None) => output.push(&format!("%!{letter}(MISSING)"))?,
            (Some(letter), Some(argument)) => {
                verbs::write(context, &mut output, argument, verb.with_letter(letter), 0)?;
                reader.next += 1;
            }
        }
    }
    output.push(reader.format)?;
    if !reader.has_indexes {
        unused(context, &mut output, arguments.get(reader.next..).unwrap_or_default())?;
    }
    Ok(output)
}

impl<'a> Reader<'a> {
    fn eat(&mut self, mark: char) -> bool {
        self.format.strip_prefix(mark).map(|rest| self.format = rest).is_some()
    }

    fn take(&mut self, wanted: &[u8]) -> &'a str {
        let taken;
        (taken, self.format) =
            self.format.split_at(self.format.bytes().take_while(|byte| wanted.contains(byte)).count());
        taken
    }

    fn letter(&mut self) -> Option<char> {
        self.format.chars().next().filter(|&letter| self.eat(letter))
    }

    /// Reads the flags, the width and the precision.
    fn flags(&mut self) -> Result<Verb, Fault> {
        let mut verb = Verb::PLAIN;
        for flag in self.take(b"+- 0#").bytes() {
            match flag {
                b'+' => verb.has_plus = true,
                b' ' => verb.has_space = true,
                b'-' => verb.aligns_left = true,
                b'0' => verb.pads_with_zeros = true,
                _ => verb.is_alternate = true,
            }
        }
        verb.pads_with_zeros &= !verb.aligns_left;
        verb.width = self.size()?;
        if self.eat('.') {
            verb.precision = Some(self.size()?);
        }
        Ok(verb)
    }

    /// Reads digits, or a star that stands for the next argument. It gives zero if there is neither.
    fn size(&mut self) -> Result<usize, Fault> {
        let size = if self.eat('*') {
            let Some(Value::Integer(_, size)) = self.arguments.get(self.next) else { return Err(RARE_FORMAT) };
            self.next += 1;
            u64::try_from(*size).ok()
        } else {
            let digits = self.take(b"0123456789");
            if digits.is_empty() { Some(0) } else { digits.parse().ok() }
        };
        size.filter(|&size| size <= MOST_WIDTH).map(|size| size as usize).ok_or(RARE_FORMAT)
    }

    /// Reads an index such as `[2]`, if one is next. It gives false if there is no such argument.
    fn index(&mut self) -> Result<bool, Fault> {
        if !self.eat('[') {
            return Ok(true);
        }
        self.has_indexes = true;
        let number: u16 = self.take(b"0123456789").parse().ok().filter(|_| self.eat(']')).ok_or(RARE_FORMAT)?;
        let index = usize::from(number).checked_sub(1).filter(|&index| index < self.arguments.len());
        self.next = index.unwrap_or(self.next);
        Ok(index.is_some())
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
