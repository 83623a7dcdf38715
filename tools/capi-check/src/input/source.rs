//! A file's text, and places in it.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use capi_yaml::Limits;

use super::sections::{self, Section};
use super::{Error, STDIN, display_name, encoding, is_piped};

pub(super) const MAX_FILE_BYTES: u64 = 64 << 20;
/// CRDs, the deepest manifests, stay well under this depth.
pub(super) const LIMITS: Limits = Limits { depth: 200, alias_bytes: 32 << 20 };
/// Characters are counted ahead in blocks of this size, since a whole file of JSON may be one line.
const BLOCK_BYTES: usize = 256;

/// A file's text, as UTF-8 with `\n` for line ends.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(super) is_ascii: bool,
    /// The parts that come from other files, in order.
    sections: Vec<Section>,
    line_starts: OnceCell<Vec<usize>>,
    characters_before_block: OnceCell<Vec<usize>>,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let mut read = |reader: &mut dyn Read| reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        let length = if path == Path::new(STDIN) {
            read(&mut io::stdin())
        } else {
            File::open(path).and_then(|mut file| read(&mut file))
        };
        if length.map_err(|error| Error::in_file(path, error))? as u64 > MAX_FILE_BYTES {
            return Err(Error::in_file(path, "is larger than the limit of 64 MiB; split it"));
        }
        Self::from_bytes(path, bytes)
    }

    pub(crate) fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, Error> {
        let mut text = encoding::decode(bytes).map_err(|message| Error::in_file(path, message))?;
        // kubectl ends the last line too, which matters to a block scalar.
        if !text.ends_with('\n') {
            text.reserve_exact(1);
            text.push('\n');
        }
        let sections = if is_piped(path) { sections::of_helm(&text) } else { Vec::new() };
        Ok(Self::new(display_name(path), text, sections))
    }

    pub(super) fn new(name: String, text: String, sections: Vec<Section>) -> Self {
        let (line_starts, characters_before_block) = Default::default();
        Self { name, is_ascii: text.is_ascii(), text, sections, line_starts, characters_before_block }
    }

    /// The name of the file that a byte comes from.
    pub(crate) fn name_at(&self, offset: usize) -> &str {
        sections::at(&self.sections, offset).map_or(&self.name, |section| &section.name)
    }

    /// The line and column of a byte, counted from 1, and where that line starts.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize, usize) {
        let starts = self
            .line_starts
            .get_or_init(|| [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let line = starts.partition_point(|start| *start <= offset);
        let start = starts[line - 1];
        let column = 1 + self.characters_before(offset) - self.characters_before(start);
        match sections::at(&self.sections, offset) {
            None => (line, column, start),
            Some(section) if section.is_generated => (1, 1, start),
            Some(section) => (line - starts.partition_point(|start| *start < section.bytes.start), column, start),
        }
    }

    fn characters_before(&self, offset: usize) -> usize {
        if self.is_ascii {
            return offset;
        }
        // In UTF-8, every byte of a character but the first starts with the bits 10.
        let count = |bytes: &[u8]| bytes.iter().filter(|byte| **byte >> 6 != 0b10).count();
        let totals = self.characters_before_block.get_or_init(|| {
            let totals = self.text.as_bytes().chunks(BLOCK_BYTES).scan(0, |total, block| {
                *total += count(block);
                Some(*total)
            });
            [0].into_iter().chain(totals).collect()
        });
        let block = offset / BLOCK_BYTES;
        totals[block] + count(&self.text.as_bytes()[block * BLOCK_BYTES..offset])
    }

    pub(crate) fn error_at(&self, offset: usize, message: &str) -> Error {
        let (line, column, _) = self.position(offset);
        Error {
            file: Some(self.name_at(offset).into()),
            line: Some(line),
            column: Some(column),
            message: message.into(),
        }
    }
}
