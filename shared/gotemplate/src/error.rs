//! Why a template gave no output.

use std::borrow::Cow;
use std::fmt;

use crate::limits::Limit;

/// Why a template gave no output.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    /// Go certainly fails too.
    Fails(Problem),
    /// Go may well succeed, so this must never become a denial.
    Unknown(Problem),
}

/// When a template stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// While it was parsed, so with any data.
    Parse,
    /// While it was executed.
    Execute,
}

/// Where and why a template stopped. It may repeat names from the template, but never a value from the data.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    phase: Phase,
    line: usize,
    offset: usize,
    name: Option<String>,
    sentence: String,
    is_limit: bool,
}

/// An [`Error`] that does not know its place yet. Its words continue a sentence that starts with a name, if it has one.
#[derive(Debug)]
pub(crate) enum Fault {
    Fails(Cow<'static, str>),
    /// The argument at `index`, counted from zero, is not what the function wants.
    Argument {
        index: usize,
        wanted: &'static str,
    },
    Unknown(&'static str),
    Limit(Limit),
}

impl Fault {
    pub(crate) fn fails(words: impl Into<Cow<'static, str>>) -> Self {
        Self::Fails(words.into())
    }

    /// Places the fault at the byte `offset` of `source`. `name` is the function, field or keyword at fault, or empty.
    pub(crate) fn at(self, phase: Phase, source: &str, offset: usize, name: &str) -> Error {
        let line = 1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let name = (!name.is_empty()).then(|| shortened(name));
        let subject = name.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
        let sentence = match &self {
            Self::Fails(words) => format!("{subject}{words}"),
            Self::Argument { index, wanted } => format!("{subject}needs {wanted} as argument {}", index + 1),
            Self::Unknown(words) => format!("{subject}{words}, so the result is unknown; check it on a test cluster"),
            Self::Limit(limit) => format!("{limit}, so the result is unknown; simplify the template or its data"),
        };
        let is_limit = matches!(self, Self::Limit(_));
        let problem = Problem(Box::new(Details { phase, line, offset, name, sentence, is_limit }));
        match self {
            Self::Fails(_) | Self::Argument { .. } => Error::Fails(problem),
            Self::Unknown(_) | Self::Limit(_) => Error::Unknown(problem),
        }
    }
}

/// Text from the template, made fit for a message of one line.
pub(crate) fn shortened(text: &str) -> String {
    const MOST: usize = 120;
    let mut short: String = text.chars().take(MOST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(MOST).is_some() {
        short.push('…');
    }
    short
}

impl Error {
    /// Where and why the template stopped.
    pub fn problem(&self) -> &Problem {
        match self {
            Self::Fails(problem) | Self::Unknown(problem) => problem,
        }
    }

    /// Whether Go may well succeed.
    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown(_))
    }
}

impl Problem {
    /// When the template stopped.
    pub fn phase(&self) -> Phase {
        self.0.phase
    }

    /// The line of the template, counted from one.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The byte of the template at which the problem was noticed.
    pub fn offset(&self) -> usize {
        self.0.offset
    }

    /// The function, field, variable or keyword at fault, as the template spells it.
    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// Whether a limit or the budget stopped the template.
    pub fn is_limit(&self) -> bool {
        self.0.is_limit
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phase = match self.0.phase {
            Phase::Parse => "parsing",
            Phase::Execute => "executing",
        };
        write!(formatter, "line {}, while {phase}: {}", self.0.line, self.0.sentence)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem().fmt(formatter)
    }
}

impl std::error::Error for Error {}
