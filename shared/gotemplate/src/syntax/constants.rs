//! Strings, characters and numbers, as Go spells them.

use super::Term;
use super::scanner::Scanner;
use crate::error::{Error, Fault};
use crate::number::{UNUSUAL_NUMBER, parse_float, parse_integer};
use crate::value::Value;

/// What an escape sequence stands for.
enum Escaped {
    Byte(u8),
    Character(char),
}

impl Scanner<'_> {
    /// Reads a string in double quotes or backticks.
    pub(super) fn string(&mut self) -> Result<String, Error> {
        if self.eat(b"`") {
            let unclosed = || self.fails("", "a string is never closed; end it with a backtick");
            let (text, _) = self.rest().split_once('`').ok_or_else(unclosed)?;
            self.offset += text.len() + 1;
            return Ok(text.replace('\r', ""));
        }
        self.offset += 1;
        let mut bytes = Vec::new();
        loop {
            let start = self.offset;
            self.skip_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            bytes.extend_from_slice(self.since(start).of(self.source).as_bytes());
            if self.eat(b"\"") {
                return String::from_utf8(bytes)
                    .map_err(|_| self.error("", Fault::Unknown("a string has bytes that are not UTF-8")));
            }
            if !self.eat(b"\\") {
                return Err(self.fails("", "a string is not closed on its line; end it with a double quote"));
            }
            match self.escape(b'"') {
                Some(Escaped::Byte(byte)) => bytes.push(byte),
                Some(Escaped::Character(c)) => bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
                None => return Err(self.fails("", "a string has an invalid escape; double the backslash")),
            }
        }
    }

    /// Reads a character in single quotes, which is a number.
    pub(super) fn character(&mut self) -> Result<Term, Error> {
        self.offset += 1;
        let first = self.rest().chars().next().filter(|c| !matches!(c, '\'' | '\n'));
        self.offset += first.map_or(0, char::len_utf8);
        let escaped = if first == Some('\\') { self.escape(b'\'') } else { first.map(Escaped::Character) };
        match escaped.filter(|_| self.eat(b"'")) {
            Some(Escaped::Byte(byte)) => Ok(Term::Constant(Value::int(byte.into()))),
            Some(Escaped::Character(c)) => Ok(Term::Constant(Value::int(u32::from(c).into()))),
            None => Err(self.fails("", "single quotes hold exactly one character; put a string in double quotes")),
        }
    }

    /// Reads what follows a backslash.
    fn escape(&mut self, quote: u8) -> Option<Escaped> {
        let letter = self.peek().filter(|&byte| byte.is_ascii_graphic())?;
        if letter.is_ascii_digit() {
            return u8::try_from(self.digits(3, 8)?).ok().map(Escaped::Byte);
        }
        self.offset += 1;
        Some(Escaped::Byte(match letter {
            b'a' => 7,
            b'b' => 8,
            b't' => b'\t',
            b'n' => b'\n',
            b'v' => 11,
            b'f' => 12,
            b'r' => b'\r',
            b'x' => u8::try_from(self.digits(2, 16)?).ok()?,
            b'u' => return char::from_u32(self.digits(4, 16)?).map(Escaped::Character),
            b'U' => return char::from_u32(self.digits(8, 16)?).map(Escaped::Character),
            _ if letter == b'\\' || letter == quote => letter,
            _ => return None,
        }))
    }

    fn digits(&mut self, count: usize, radix: u32) -> Option<u32> {
        let digits = self.bytes().get(..count)?;
        let number = digits.iter().try_fold(0, |sum, &digit| Some(sum * radix + char::from(digit).to_digit(radix)?))?;
        self.offset += count;
        Some(number)
    }

    pub(super) fn number(&mut self) -> Result<Term, Error> {
        let start = self.offset;
        // Only a delimiter may follow a number, so all that could belong to one is taken and judged together.
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'+' | b'-'));
        match number(self.since(start).of(self.source)) {
            Ok(Some(term)) => Ok(term),
            Ok(None) => Err(self.fails("", "a number is malformed or too large; correct it, or put it in quotes")),
            Err(fault) => Err(self.error("the parser", fault)),
        }
    }
}

fn number(text: &str) -> Result<Option<Term>, Fault> {
    if text.ends_with('i') && text.contains(|c: char| c.is_ascii_digit()) {
        return Err(UNUSUAL_NUMBER);
    }
    let looks_like_float = text.contains(['.', 'e', 'E', 'p', 'P']);
    let Some(integer) = parse_integer(text) else {
        let float = if looks_like_float { parse_float(text)? } else { None };
        return Ok(float.map(|float| Term::Constant(Value::Float(float))));
    };
    let is_signed = text.starts_with(['+', '-']);
    Ok(match i64::try_from(integer) {
        // Go takes the digit E of a signed hexadecimal number for an exponent.
        Ok(_) if is_signed && looks_like_float => return Err(UNUSUAL_NUMBER),
        Ok(integer) => Some(Term::Constant(Value::int(integer))),
        Err(_) => (!is_signed).then_some(Term::HugeInteger),
    })
}
