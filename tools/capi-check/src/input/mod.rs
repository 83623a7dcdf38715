//! Files as people save them.

mod encoding;
mod json;
mod load;
mod template;

use std::cell::OnceCell;
use std::fmt;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use capi_yaml::{Documents, Limits, Node, Problem};
use serde::Serialize;
use walkdir::WalkDir;

pub(crate) use load::{Contents, File, Found, load};

pub(crate) const STDIN: &str = "-";
const MAX_FILE_BYTES: u64 = 64 << 20;
/// CRDs, the deepest manifests, stay well under this depth.
const LIMITS: Limits = Limits { depth: 200, alias_bytes: 32 << 20 };

/// Something that kept part of the input from being checked.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Error {
    pub(crate) file: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) column: Option<usize>,
    pub(crate) message: String,
}

impl Error {
    pub(crate) fn general(message: &str) -> Self {
        Self { file: None, line: None, column: None, message: message.into() }
    }

    fn in_file(path: &Path, message: impl fmt::Display) -> Self {
        Self { file: Some(display_name(path)), ..Self::general(&message.to_string()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line.zip(self.column)) {
            (Some(file), Some((line, column))) => write!(formatter, "{file}:{line}:{column}: {}", self.message),
            (Some(file), None) => write!(formatter, "{file}: {}", self.message),
            (None, _) => formatter.write_str(&self.message),
        }
    }
}

/// A file that an argument names or holds.
pub(crate) struct Candidate {
    pub(crate) path: PathBuf,
    /// Its path below the folder that was named; empty for a file that was named itself.
    pub(crate) relative: PathBuf,
}

impl Candidate {
    /// A file that was named is read whatever its name.
    pub(crate) fn may_hold_manifests(&self) -> bool {
        self.relative.as_os_str().is_empty()
            || ["yaml", "yml", "json"].iter().any(|extension| self.has_extension(extension))
    }

    pub(crate) fn has_extension(&self, wanted: &str) -> bool {
        self.relative.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }
}

/// The files of one argument, sorted. Hidden folders, such as `.git`, are left out.
pub(crate) fn candidates(argument: &Path) -> Vec<Result<Candidate, Error>> {
    if argument == Path::new(STDIN) || !argument.is_dir() {
        return vec![Ok(Candidate { path: argument.into(), relative: PathBuf::new() })];
    }
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_type().is_dir() && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(argument)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry));
    let candidate =
        |path: &Path| Candidate { path: path.into(), relative: path.strip_prefix(argument).unwrap_or(path).into() };
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(candidate(entry.path()))),
        Err(error) => {
            let (path, cause) = error.path().zip(error.io_error())?;
            // A dangling link is an error only if it looks like a manifest.
            Some(if cause.kind() == io::ErrorKind::NotFound {
                Ok(candidate(path))
            } else {
                Err(Error::in_file(path, cause))
            })
        }
    });
    files.collect()
}

fn display_name(path: &Path) -> String {
    if path == Path::new(STDIN) {
        "<stdin>".into()
    } else {
        path.strip_prefix(".").unwrap_or(path).display().to_string()
    }
}

/// A file's text, as UTF-8 with `\n` for line ends.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    is_ascii: bool,
    line_starts: OnceCell<Vec<usize>>,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let mut read = |reader: &mut dyn Read| reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        let length = if path == Path::new(STDIN) {
            read(&mut io::stdin())
        } else {
            fs::File::open(path).and_then(|mut file| read(&mut file))
        };
        if length.map_err(|error| Error::in_file(path, error))? as u64 > MAX_FILE_BYTES {
            return Err(Error::in_file(path, "is larger than the limit of 64 MiB; split it"));
        }
        let text = json::as_yaml(encoding::decode(bytes).map_err(|message| Error::in_file(path, message))?);
        Ok(Self { name: display_name(path), is_ascii: text.is_ascii(), text, line_starts: OnceCell::new() })
    }

    /// The documents, as far as the syntax lets them be told apart.
    pub(crate) fn documents(&self) -> impl Iterator<Item = Result<Rc<Node>, Error>> {
        Documents::new(&self.text, LIMITS).map(|document| document.map_err(|error| self.explain(&error)))
    }

    /// The line and column of a byte, counted from 1, and where that line starts.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize, usize) {
        let starts = self
            .line_starts
            .get_or_init(|| [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let line = starts.partition_point(|start| *start <= offset);
        let start = starts[line - 1];
        let before = self
            .text
            .get(start..offset)
            .filter(|_| !self.is_ascii)
            .map_or(offset - start, |before| before.chars().count());
        (line, before + 1, start)
    }

    pub(crate) fn error_at(&self, offset: usize, message: &str) -> Error {
        let (line, column, _) = self.position(offset);
        Error { file: Some(self.name.clone()), line: Some(line), column: Some(column), message: message.into() }
    }

    fn explain(&self, error: &capi_yaml::Error) -> Error {
        let line = self.position(error.offset).0;
        let message = match &error.problem {
            problem if problem.is_limit() || *problem == Problem::DuplicateKey => problem.to_string(),
            problem => match template::near_line(&self.text, line) {
                Some(cause) => cause.into(),
                None if *problem == Problem::ComplexKey => {
                    format!("not valid YAML: {problem}; a value that starts with {{{{ needs quotes")
                }
                None => format!("not valid YAML: {problem}"),
            },
        };
        self.error_at(error.offset, &message)
    }
}
