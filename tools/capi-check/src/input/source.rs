//! A file's text, and places in it.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use capi_yaml::{Document, Limits, Node, Problem};

use super::documents::{self, Broken};
use super::{Error, STDIN, display_name, encoding, template};

const MAX_FILE_BYTES: u64 = 64 << 20;
/// CRDs, the deepest manifests, stay well under this depth.
const LIMITS: Limits = Limits { depth: 200, alias_bytes: 32 << 20 };
/// Characters are counted ahead in blocks of this size, since a whole file of JSON may be one line.
const BLOCK_BYTES: usize = 256;

/// A file's text, as UTF-8 with `\n` for line ends.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(super) is_ascii: bool,
    line_starts: OnceCell<Vec<usize>>,
    characters_before_block: OnceCell<Vec<usize>>,
    has_helm_words: OnceCell<bool>,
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
        let mut text = encoding::decode(bytes).map_err(|message| Error::in_file(path, message))?;
        // kubectl ends the last line too, which matters to a block scalar.
        if !text.ends_with('\n') {
            text.reserve_exact(1);
            text.push('\n');
        }
        Ok(Self {
            name: display_name(path),
            is_ascii: text.is_ascii(),
            text,
            line_starts: OnceCell::new(),
            characters_before_block: OnceCell::new(),
            has_helm_words: OnceCell::new(),
        })
    }

    /// The documents of a file that is not meant for kubectl.
    pub(crate) fn documents(&self) -> impl Iterator<Item = Result<Rc<Node>, Error>> {
        self.manifests().map(|document| document.map(|document| document.root))
    }

    /// The documents, each with what kubectl would refuse in it.
    pub(super) fn manifests(&self) -> impl Iterator<Item = Result<Document, Error>> {
        documents::read(&self.text, LIMITS).map(|document| document.map_err(|broken| self.explain(&broken)))
    }

    /// The line and column of a byte, counted from 1, and where that line starts.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize, usize) {
        let starts = self
            .line_starts
            .get_or_init(|| [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let line = starts.partition_point(|start| *start <= offset);
        let start = starts[line - 1];
        (line, 1 + self.characters_before(offset) - self.characters_before(start), start)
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
        Error { file: Some(self.name.clone()), line: Some(line), column: Some(column), message: message.into() }
    }

    fn explain(&self, Broken { error, language }: &Broken) -> Error {
        let has_helm_words = || *self.has_helm_words.get_or_init(|| template::has_helm_words(&self.text));
        let message = match &error.problem {
            problem if problem.is_limit() || *problem == Problem::DuplicateKey => problem.to_string(),
            problem => match template::near(&self.text, error.offset, has_helm_words) {
                Some(cause) => cause.into(),
                None if *problem == Problem::ComplexKey => {
                    format!("not valid YAML: {problem}; a value that starts with {{{{ needs quotes")
                }
                None if self.text.get(error.offset..).is_some_and(|rest| rest.starts_with("```")) => {
                    "this line is Markdown's fence around code; remove it".into()
                }
                None => format!("not valid {language}: {problem}"),
            },
        };
        self.error_at(error.offset, &message)
    }
}
