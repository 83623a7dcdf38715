//! Runs a program by backtracking. No fork is tried twice at one position, so the work grows only linearly with the text.

use super::{Boundary, Instruction, Match, Regex};
use crate::context::{Context, ITEM_BYTES};
use crate::error::Fault;
use crate::limits::Limit;

/// So many instructions count as one step.
const INSTRUCTIONS_PER_STEP: usize = 2;

pub(super) struct Search<'a> {
    program: &'a [Instruction],
    text: &'a str,
    /// For each position in the text, a row with one bit for each instruction that was tried there.
    tried: Vec<u8>,
    row_bytes: usize,
    slots: Vec<Option<usize>>,
    pending: Vec<Pending>,
    /// The instructions that were run and are not paid for yet.
    unpaid: usize,
}

/// What to do when the present path fails.
enum Pending {
    Try { counter: usize, position: usize },
    Restore { slot: usize, position: Option<usize> },
}

impl<'a> Search<'a> {
    pub(super) fn new(context: &mut Context, regex: &'a Regex, text: &'a str) -> Result<Self, Fault> {
        // Go counts the long s and the Kelvin sign as cases of s and k.
        if regex.ignores_case && text.contains(['\u{17f}', '\u{212a}']) {
            return Err(crate::unicode::RARE_CHARACTER);
        }
        let row_bytes = regex.program.len().div_ceil(8);
        let size = row_bytes.saturating_mul(text.len() + 1);
        context.allocate(size)?;
        let slots = vec![None; 2 * regex.names.len()];
        Ok(Self {
            program: &regex.program,
            text,
            tried: vec![0; size],
            row_bytes,
            slots,
            pending: Vec::new(),
            unpaid: 0,
        })
    }

    /// The first match that starts at `start` or later. Each call must start at or after the end of the last match.
    pub(super) fn find_from(&mut self, context: &mut Context, start: usize) -> Result<Option<Match>, Fault> {
        for position in (start..=self.text.len()).filter(|&position| self.text.is_char_boundary(position)) {
            self.pending.push(Pending::Try { counter: 0, position });
            while let Some(pending) = self.pending.pop() {
                match pending {
                    Pending::Restore { slot, position } => self.slots[slot] = position,
                    Pending::Try { counter, position } => {
                        if let Some(end) = self.follow(context, counter, position)? {
                            return self.finish(context, end).map(Some);
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// The forks that led to a match did not fail, and the next match may need those at its end again.
    fn finish(&mut self, context: &mut Context, end: usize) -> Result<Match, Fault> {
        context.allocate(self.slots.len() * ITEM_BYTES + self.row_bytes)?;
        self.tried[end * self.row_bytes..][..self.row_bytes].fill(0);
        self.pending.clear();
        let fresh = vec![None; self.slots.len()];
        Ok(Match(std::mem::replace(&mut self.slots, fresh)))
    }

    /// Follows one path, and gives the end of the match if it leads to one.
    fn follow(
        &mut self,
        context: &mut Context,
        mut counter: usize,
        mut position: usize,
    ) -> Result<Option<usize>, Fault> {
        while let Some(instruction) = self.program.get(counter) {
            self.unpaid += 1;
            if self.unpaid >= 16 {
                context.spend(std::mem::take(&mut self.unpaid) / INSTRUCTIONS_PER_STEP)?;
                Limit::Memory.check(self.pending.len() * ITEM_BYTES)?;
            }
            let next = || self.text.get(position..)?.chars().next();
            let mut jump = 1;
            match instruction {
                Instruction::Character(wanted) if next() == Some(*wanted) => position += wanted.len_utf8(),
                Instruction::Class(class) => {
                    self.unpaid += class.others.len() / 4;
                    let Some(c) = next().filter(|&c| class.contains(c)) else { return Ok(None) };
                    position += c.len_utf8();
                }
                Instruction::Assert(boundary) if self.is_at(*boundary, position) => {}
                Instruction::Character(_) | Instruction::Assert(_) => return Ok(None),
                Instruction::Jump(distance) => jump = *distance,
                Instruction::Fork(first, second) => {
                    let (byte, bit) = (&mut self.tried[position * self.row_bytes + counter / 8], 1 << (counter % 8));
                    if *byte & bit != 0 {
                        return Ok(None);
                    }
                    *byte |= bit;
                    self.pending.push(Pending::Try { counter: counter.wrapping_add_signed(*second), position });
                    jump = *first;
                }
                Instruction::Save(slot) => {
                    let earlier = self.slots[*slot].replace(position);
                    self.pending.push(Pending::Restore { slot: *slot, position: earlier });
                }
            }
            counter = counter.wrapping_add_signed(jump);
        }
        Ok(Some(position))
    }

    fn is_at(&self, boundary: Boundary, position: usize) -> bool {
        let bytes = self.text.as_bytes();
        let (before, after) = (position.checked_sub(1).and_then(|index| bytes.get(index)), bytes.get(position));
        let is_word = |byte: Option<&u8>| byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        match boundary {
            Boundary::TextStart => before.is_none(),
            Boundary::TextEnd => after.is_none(),
            Boundary::LineStart => matches!(before, None | Some(b'\n')),
            Boundary::LineEnd => matches!(after, None | Some(b'\n')),
            Boundary::Word => is_word(before) != is_word(after),
            Boundary::NotWord => is_word(before) == is_word(after),
        }
    }
}
