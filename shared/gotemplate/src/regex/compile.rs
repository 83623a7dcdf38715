//! Reads a pattern, and builds its program in the same pass.

use std::rc::Rc;

use super::classes::{Class, escaped};
use super::{Boundary, Instruction, RARE_SYNTAX, Regex, eat, invalid, next_character};
use crate::context::Context;
use crate::error::Fault;
use crate::limits::Limit;

/// Go refuses a larger count, and counts whose product is larger when they are nested.
const MOST_REPEATS: usize = 1000;

#[derive(Clone, Copy, Default)]
struct Flags {
    ignores_case: bool,
    is_multiline: bool,
    dot_matches_newline: bool,
    is_lazy: bool,
}

/// The program for a part of the pattern.
struct Piece {
    code: Vec<Instruction>,
    may_be_empty: bool,
    /// The largest product of nested counts inside it.
    repeats: usize,
}

struct Compiler<'a, 'b> {
    context: &'a mut Context<'b>,
    rest: &'a str,
    flags: Flags,
    regex: Regex,
    depth: usize,
}

pub(super) fn compile(context: &mut Context, pattern: &str) -> Result<Regex, Fault> {
    context.spend(pattern.len())?;
    let regex = Regex { program: Vec::new(), names: vec![String::new()], ignores_case: false, has_empty_loop: false };
    let mut compiler = Compiler { context, rest: pattern, flags: Flags::default(), regex, depth: 0 };
    let whole = compiler.alternatives()?;
    if !compiler.rest.is_empty() {
        return Err(invalid("a parenthesis that closes nothing"));
    }
    Ok(Regex { program: whole.captured(0).code, ..compiler.regex })
}

impl Piece {
    fn empty() -> Self {
        Self { code: Vec::new(), may_be_empty: true, repeats: 1 }
    }

    fn of(instruction: Instruction) -> Self {
        Self { may_be_empty: matches!(instruction, Instruction::Assert(_)), code: vec![instruction], repeats: 1 }
    }

    fn class(class: Class) -> Self {
        Self::of(Instruction::Class(Rc::new(class)))
    }

    fn captured(mut self, group: usize) -> Self {
        self.code.insert(0, Instruction::Save(2 * group));
        self.code.push(Instruction::Save(2 * group + 1));
        self
    }

    fn len(&self) -> isize {
        self.code.len() as isize
    }
}

impl Compiler<'_, '_> {
    fn append(&mut self, piece: &mut Piece, next: &Piece) -> Result<(), Fault> {
        Limit::Regex.check(piece.code.len() + next.code.len())?;
        self.context.spend(1 + next.code.len() / 4)?;
        piece.code.extend_from_slice(&next.code);
        piece.may_be_empty &= next.may_be_empty;
        piece.repeats = piece.repeats.max(next.repeats);
        Ok(())
    }

    fn alternatives(&mut self) -> Result<Piece, Fault> {
        let mut piece = self.sequence()?;
        while eat(&mut self.rest, "|") {
            let other = self.sequence()?;
            let may_be_empty = piece.may_be_empty || other.may_be_empty;
            self.context.spend(piece.code.len() / 32)?;
            piece.code.insert(0, Instruction::Fork(1, piece.len() + 2));
            piece.code.push(Instruction::Jump(other.len() + 1));
            self.append(&mut piece, &other)?;
            piece.may_be_empty = may_be_empty;
        }
        Ok(piece)
    }

    fn sequence(&mut self) -> Result<Piece, Fault> {
        let mut piece = Piece::empty();
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            if self.counts()?.is_some() {
                return Err(invalid("a repetition of nothing or of another repetition"));
            }
            let atom = self.atom(&mut piece)?;
            let next = match (atom, self.counts()?) {
                (Some(atom), Some((least, most))) => self.repeat(&atom, least, most)?,
                (Some(atom), None) => atom,
                (None, Some(_)) => return Err(RARE_SYNTAX),
                (None, None) => continue,
            };
            self.append(&mut piece, &next)?;
        }
        Ok(piece)
    }

    /// Reads what a repetition can apply to. Flags give nothing, and quoted text adds all but its end to `before`.
    fn atom(&mut self, before: &mut Piece) -> Result<Option<Piece>, Fault> {
        let flags = self.flags;
        if let Some(class) = Class::shorthand(&mut self.rest, flags.ignores_case) {
            return Ok(Some(Piece::class(class)));
        }
        let assert = |boundary| Piece::of(Instruction::Assert(boundary));
        Ok(Some(match next_character(&mut self.rest).unwrap_or_default() {
            '(' => return self.group(),
            '[' => Piece::class(Class::bracketed(&mut self.rest, flags.ignores_case)?),
            '.' => Piece::class(Class::any(flags.dot_matches_newline)),
            '^' => assert(if flags.is_multiline { Boundary::LineStart } else { Boundary::TextStart }),
            '$' => assert(if flags.is_multiline { Boundary::LineEnd } else { Boundary::TextEnd }),
            '\\' if eat(&mut self.rest, "A") => assert(Boundary::TextStart),
            '\\' if eat(&mut self.rest, "z") => assert(Boundary::TextEnd),
            '\\' if eat(&mut self.rest, "b") => assert(Boundary::Word),
            '\\' if eat(&mut self.rest, "B") => assert(Boundary::NotWord),
            '\\' if eat(&mut self.rest, "Q") => return self.quoted(before),
            '\\' => escaped(&mut self.rest).and_then(|c| self.literal(c))?,
            c => self.literal(c)?,
        }))
    }

    fn literal(&self, c: char) -> Result<Piece, Fault> {
        if self.flags.ignores_case {
            Class::both_cases(c).map(Piece::class)
        } else {
            Ok(Piece::of(Instruction::Character(c)))
        }
    }

    fn quoted(&mut self, before: &mut Piece) -> Result<Option<Piece>, Fault> {
        let text;
        (text, self.rest) = self.rest.split_once("\\E").unwrap_or((self.rest, ""));
        let mut last = None;
        for c in text.chars() {
            if let Some(earlier) = last.replace(self.literal(c)?) {
                self.append(before, &earlier)?;
            }
        }
        Ok(last)
    }

    /// Reads what follows an opening parenthesis.
    fn group(&mut self) -> Result<Option<Piece>, Fault> {
        let outer = self.flags;
        let name = if ["?=", "?!", "?<=", "?<!"].iter().any(|start| self.rest.starts_with(start)) {
            return Err(invalid("a look-ahead or a look-behind"));
        } else if eat(&mut self.rest, "?P<") || eat(&mut self.rest, "?<") {
            Some(self.group_name()?)
        } else if eat(&mut self.rest, "?") {
            self.read_flags()?;
            if eat(&mut self.rest, ")") {
                return Ok(None);
            }
            eat(&mut self.rest, ":");
            None
        } else {
            Some(String::new())
        };
        let index = name.is_some().then_some(self.regex.names.len());
        self.regex.names.extend(name);
        self.depth += 1;
        Limit::Nesting.check(self.depth)?;
        let inner = self.alternatives()?;
        self.depth -= 1;
        self.flags = outer;
        if !eat(&mut self.rest, ")") {
            return Err(invalid("an unclosed parenthesis"));
        }
        Ok(Some(match index {
            Some(index) => inner.captured(index),
            None => inner,
        }))
    }

    fn group_name(&mut self) -> Result<String, Fault> {
        let is_name =
            |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let split = self.rest.split_once('>').filter(|(name, _)| is_name(name));
        let (name, rest) = split.ok_or_else(|| invalid("a malformed name of a group"))?;
        self.context.spend(self.regex.names.len() / 8)?;
        if name.starts_with(|c: char| c.is_ascii_digit()) || self.regex.names.iter().any(|other| other == name) {
            return Err(RARE_SYNTAX);
        }
        self.rest = rest;
        Ok(name.to_owned())
    }

    /// Reads flags such as `i-s`, up to a colon or a closing parenthesis.
    fn read_flags(&mut self) -> Result<(), Fault> {
        let malformed = || invalid("an unknown flag or kind of group");
        let (letters, rest) = self.rest.split_at(self.rest.find([':', ')']).ok_or_else(malformed)?);
        self.rest = rest;
        let mut is_on = true;
        for letter in letters.chars() {
            match letter {
                'i' => self.flags.ignores_case = is_on,
                'm' => self.flags.is_multiline = is_on,
                's' => self.flags.dot_matches_newline = is_on,
                'U' => self.flags.is_lazy = is_on,
                '-' if is_on && !letters.ends_with('-') => is_on = false,
                _ => return Err(malformed()),
            }
        }
        self.regex.ignores_case |= self.flags.ignores_case;
        Ok(())
    }

    /// Reads a repetition, if one is next, as its least and its most count. A brace that starts none is a character.
    fn counts(&mut self) -> Result<Option<(usize, Option<usize>)>, Fault> {
        let mut rest = self.rest;
        let counts = match next_character(&mut rest) {
            Some('*') => Some((0, None)),
            Some('+') => Some((1, None)),
            Some('?') => Some((0, Some(1))),
            Some('{') => braced_counts(&mut rest),
            _ => None,
        };
        let Some((least, most)) = counts else { return Ok(None) };
        if !(least..=MOST_REPEATS).contains(&most.unwrap_or(least)) {
            return Err(invalid("a count above 1000, or counts in the wrong order"));
        }
        self.rest = rest;
        Ok(counts)
    }

    fn repeat(&mut self, atom: &Piece, least: usize, most: Option<usize>) -> Result<Piece, Fault> {
        let is_lazy = eat(&mut self.rest, "?") != self.flags.is_lazy;
        let fork = |more, done| if is_lazy { Instruction::Fork(done, more) } else { Instruction::Fork(more, done) };
        let repeats = atom.repeats * most.unwrap_or(least).max(1);
        if repeats > MOST_REPEATS {
            return Err(Fault::Limit(Limit::Regex));
        }
        self.regex.has_empty_loop |= atom.may_be_empty && most.is_none_or(|most| most > 1);
        let mut piece = Piece::empty();
        for _ in 0..least {
            self.append(&mut piece, atom)?;
        }
        let stride = atom.len() + 1;
        match most {
            Some(most) => {
                for left in (1..=most - least).rev() {
                    piece.code.push(fork(1, left as isize * stride));
                    self.append(&mut piece, atom)?;
                }
            }
            None => {
                if least == 0 {
                    piece.code.push(fork(1, stride + 1));
                    self.append(&mut piece, atom)?;
                }
                piece.code.push(fork(-atom.len(), 1));
            }
        }
        Ok(Piece { code: piece.code, may_be_empty: atom.may_be_empty || least == 0, repeats })
    }
}

/// Reads `2}`, `2,}` or `2,5}`.
fn braced_counts(rest: &mut &str) -> Option<(usize, Option<usize>)> {
    let least = count(rest)?;
    let most = match eat(rest, ",") {
        false => Some(least),
        true if rest.starts_with('}') => None,
        true => Some(count(rest)?),
    };
    eat(rest, "}").then_some((least, most))
}

fn count(rest: &mut &str) -> Option<usize> {
    let digits;
    (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    (digits == "0" || !digits.is_empty() && !digits.starts_with('0')).then(|| digits.parse().unwrap_or(usize::MAX))
}
