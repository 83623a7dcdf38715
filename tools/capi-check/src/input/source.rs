//! A file's text, and places in it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use capi_yaml::Limits;

use super::sections::{self, Section};
use super::template::Signs;
use super::{Error, MAX_DOCUMENT_BYTES, STDIN, display_name, encoding, is_piped};
use crate::progress;

/// Places are kept in 32 bits, and a text in UTF-16 may grow by half when it is decoded.
const MAX_MANIFEST_BYTES: usize = 2 << 30;
/// CRDs, the deepest manifests, stay well under this depth.
pub(super) const LIMITS: Limits = Limits { depth: 200, alias_bytes: 32 << 20 };
/// Characters are counted ahead in blocks of this size, since a whole file of JSON may be one line.
const BLOCK_BYTES: usize = 256;

/// A file's text, as UTF-8 with `\n` for line ends.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: Arc<String>,
    pub(super) is_ascii: bool,
    /// The parts that come from other files, in order.
    sections: Vec<Section>,
    line_starts: OnceLock<Vec<u32>>,
    characters_before_block: OnceLock<Vec<usize>>,
    signs: OnceLock<Signs>,
    has_manifests: OnceLock<bool>,
}

impl Source {
    /// A file that is parsed whole, such as settings or a kustomization.
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        Self::read_up_to(path, MAX_DOCUMENT_BYTES)
    }

    /// A file that is parsed a few objects at a time, and so may be far larger.
    pub(super) fn read_manifests(path: &Path) -> Result<Self, Error> {
        Self::read_up_to(path, MAX_MANIFEST_BYTES)
    }

    fn read_up_to(path: &Path, limit: usize) -> Result<Self, Error> {
        let bytes = if path == Path::new(STDIN) {
            read_all(io::stdin(), 0, limit)
        } else {
            File::open(path).and_then(|file| read_all(&file, file.metadata()?.len(), limit))
        };
        let too_large = || Error::in_file(path, format!("is larger than the limit of {} MiB; split it", limit >> 20));
        Self::from_bytes(path, bytes.map_err(|error| Error::in_file(path, error))?.ok_or_else(too_large)?)
    }

    pub(crate) fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, Error> {
        let mut text = encoding::decode(bytes).map_err(|message| Error::in_file(path, message))?;
        // kubectl ends the last line too, which matters to a block scalar.
        if !text.ends_with('\n') {
            text.reserve_exact(1);
            text.push('\n');
        }
        text.shrink_to_fit();
        let sections = if is_piped(path) { sections::of_helm(&text) } else { Vec::new() };
        Ok(Self::new(display_name(path), text, sections))
    }

    pub(super) fn new(name: String, text: String, sections: Vec<Section>) -> Self {
        let (line_starts, characters_before_block, signs, has_manifests) = Default::default();
        let (is_ascii, text) = (text.is_ascii(), Arc::new(text));
        Self { name, is_ascii, text, sections, line_starts, characters_before_block, signs, has_manifests }
    }

    pub(super) fn signs(&self) -> &Signs {
        self.signs.get_or_init(|| Signs::of(&self.text))
    }

    /// Whether anything in the text looks like a manifest.
    pub(super) fn has_manifests(&self) -> bool {
        *self.has_manifests.get_or_init(|| ["apiVersion", "x-k8s.io"].iter().any(|word| self.text.contains(word)))
    }

    /// The name of the file that a byte comes from.
    pub(crate) fn name_at(&self, offset: usize) -> &str {
        sections::at(&self.sections, offset).map_or(&self.name, |section| &section.name)
    }

    /// The line and column of a byte, counted from 1, and where that line starts.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let breaks = || memchr::memchr_iter(b'\n', self.text.as_bytes());
            let mut starts = Vec::with_capacity(1 + breaks().count());
            starts.extend([0].into_iter().chain(breaks().map_while(|at| u32::try_from(at + 1).ok())));
            starts
        });
        let line = starts.partition_point(|start| *start as usize <= offset);
        let start = starts[line - 1] as usize;
        let column = 1 + self.characters_before(offset) - self.characters_before(start);
        match sections::at(&self.sections, offset) {
            None => (line, column, start),
            Some(section) if section.is_generated => (1, 1, start),
            Some(section) => {
                (line - starts.partition_point(|start| (*start as usize) < section.bytes.start), column, start)
            }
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

/// `None` if there is more than the limit. A pipe expects no bytes.
fn read_all(reader: impl Read, expected: u64, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let Some(expected) = usize::try_from(expected).ok().filter(|expected| *expected <= limit) else { return Ok(None) };
    let mut bytes = Vec::with_capacity(expected);
    Counted(reader).take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() <= limit))
}

/// A reader that shows its progress.
struct Counted<R>(R);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| progress::add_bytes_read(*count))
    }
}
