//! Variables that are no valid YAML until they are filled in, as in `[${CIDR}]` or `"${KEY:=""}"`.
//!
//! Each is replaced by a plain word of the same length, so that every place stays, and is put back after parsing.

use std::rc::Rc;

use capi_yaml::Node;

use super::expand;
use crate::input::tree;

/// Unicode's private characters, of three bytes each. A mask is `$`, the one with its number, and padding.
const FIRST_NUMBER: u32 = 0xe000;
const NUMBERS: usize = 0x1900;
const SHORTEST: usize = "${a}".len();

pub(in crate::input) struct Masked<'t> {
    pub(in crate::input) text: String,
    variables: Vec<&'t str>,
}

impl<'t> Masked<'t> {
    /// `None` if there is nothing to mask, or the masks could not be told from the text.
    pub(in crate::input) fn new(original: &'t str) -> Option<Self> {
        if !original.contains("${") || original.chars().any(|character| number(character).is_some()) {
            return None;
        }
        let mut masked = Self { text: String::with_capacity(original.len()), variables: Vec::new() };
        for mut line in original.split_inclusive('\n') {
            while let Some(at) = line.find("${") {
                masked.text += &line[..at];
                let length = expand::length(&line[at..]);
                let (variable, rest) = line[at..].split_at(length.unwrap_or(2));
                if length.is_some() {
                    masked.add(variable)?
                } else {
                    masked.text += variable
                }
                line = rest;
            }
            masked.text += line;
        }
        Some(masked)
    }

    fn add(&mut self, variable: &'t str) -> Option<()> {
        let index = self.variables.iter().position(|known| *known == variable).unwrap_or(self.variables.len());
        self.variables.extend((index == self.variables.len()).then_some(variable));
        let mark = char::from_u32(FIRST_NUMBER + u32::try_from(index).ok()?).filter(|_| index < NUMBERS)?;
        self.text.extend(['$', mark]);
        self.text.extend(std::iter::repeat_n('_', variable.len().checked_sub(SHORTEST)?));
        Some(())
    }

    /// A tree of the masked text, with the variables in it again.
    pub(in crate::input) fn restore(&self, node: &Rc<Node>) -> Rc<Node> {
        let Some(scalar) = node.scalar() else { return tree::with_children(node, |_, child| self.restore(child)) };
        let (mut restored, mut rest) = (String::new(), scalar.text());
        while let Some(at) = rest.find('$') {
            let variable = rest[at + 1..].chars().next().and_then(number).and_then(|index| self.variables.get(index));
            let variable = variable.copied().unwrap_or("$");
            restored.extend([&rest[..at], variable]);
            rest = rest.get(at + variable.len()..).unwrap_or_default();
        }
        if restored.is_empty() { Rc::clone(node) } else { tree::string(&(restored + rest), node.span.clone()) }
    }
}

fn number(character: char) -> Option<usize> {
    usize::try_from(u32::from(character).checked_sub(FIRST_NUMBER)?).ok().filter(|index| *index < NUMBERS)
}
