//! What the user should know about what was left out, and how the revisions were compared. A notice never changes the exit code.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use crate::input::{Error, Source};
use crate::place::Place;
use crate::revision::Object;

const MAX_NAMED_CANDIDATES: usize = 3;

/// The fields are in the order by which notices are sorted.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Notice {
    pub(crate) file: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) column: Option<usize>,
    /// The kind of notice, for programs to tell them apart.
    pub(crate) reason: &'static str,
    pub(crate) message: String,
}

impl Notice {
    pub(crate) fn about_input(reason: &'static str, Error { file, line, column, message }: Error) -> Self {
        Self { file, line, column, reason, message }
    }

    pub(crate) fn retyped_variable(source: &Source, offset: usize) -> Self {
        let message = "this value is checked as a string, but Flux drops these quotes before it fills the variable in, \
                       so there it will not be one; for Flux, put quotes into the variable's own value";
        Self::about_input("retyped-variable", source.error_at(offset, message))
    }

    pub(crate) fn unreadable_base(error: &Error) -> Self {
        let message = format!(
            "this part of the earlier revision could not be read, so the objects that it held are judged as new: {}",
            error.message
        );
        Self { file: error.file.clone(), line: error.line, column: error.column, reason: "unreadable-base", message }
    }

    pub(crate) fn unrendered_base(error: &Error) -> Self {
        let message = format!("{}; that is in the earlier revision, so what it affects is not compared", error.message);
        Self { message, reason: "unrendered-base", ..Self::unreadable_base(error) }
    }

    pub(crate) fn ambiguous_pairing(object: &Object, candidates: &[&Object]) -> Self {
        let named = candidates.iter().take(MAX_NAMED_CANDIDATES).map(|candidate| {
            let place = Place::of_object(candidate);
            format!("{}:{}", place.file(), place.line)
        });
        let mut named: Vec<_> = named.collect();
        if candidates.len() > named.len() {
            named.push(format!("{} other places", candidates.len() - named.len()));
        }
        let message = format!(
            "the pairing of {} is ambiguous: it may be new, or may have come from {}, so nothing is denied that \
             depends on which; move a file and edit it in separate changes",
            object.label(),
            named.join(" or "),
        );
        Self::at(object, "ambiguous-pairing", message)
    }

    pub(crate) fn repeat_removed(object: &Object) -> Self {
        let message = format!(
            "the pairing of {} is ambiguous: this file defined it more than once and still defines it, so the removal \
             of this definition only warns",
            object.label()
        );
        Self::at(object, "ambiguous-pairing", message)
    }

    pub(crate) fn reused_name((from, to): (&Path, &Path)) -> Self {
        let message = format!(
            "the pairing is ambiguous: this holds what {} held, and other objects of the same names have taken their \
             place; this is taken for a rename, so check that each path is still applied to the right cluster",
            from.display()
        );
        let file = Some(to.strip_prefix(".").unwrap_or(to).display().to_string());
        Self { file, line: None, column: None, reason: "ambiguous-pairing", message }
    }

    pub(crate) fn unnamed_files(count: usize) -> Self {
        let message = format!(
            "the earlier revision covers more than the paths that were named, so {count} of its files are not \
             compared, and the removal of a file outside those paths only warns"
        );
        Self { file: None, line: None, column: None, reason: "wider-base", message }
    }

    fn at(object: &Object, reason: &'static str, message: String) -> Self {
        let place = Place::of_object(object);
        Self { file: Some(place.file().into()), line: Some(place.line), column: Some(place.column), reason, message }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, message, .. } = self;
        Error { file: file.clone(), line: *line, column: *column, message: message.clone() }.fmt(formatter)
    }
}
