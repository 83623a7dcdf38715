//! Narrowing a place from a field to the token at fault.

use capi_engine::{Report, SourceStep, Token};

use crate::field;
use crate::place::{Place, is_in_variable};
use crate::revision::ObjectId;
use crate::written::Written;

/// A report's token, and the field that should hold it.
pub(crate) struct TokenInField {
    token: Token,
    path: Vec<SourceStep>,
    is_rendered: bool,
}

impl TokenInField {
    pub(crate) fn of(report: &Report) -> Option<Self> {
        let (token, source) = (report.token()?.clone(), report.sources().first());
        let path =
            source.map_or_else(|| report.paths().next().map(field::steps), |source| Some(source.path.clone()))?;
        Some(Self { token, path, is_rendered: source.is_some() })
    }
}

#[derive(Default)]
pub(crate) struct Tokens {
    /// The string that was searched last, since one text may have thousands of findings.
    last: Option<((ObjectId, usize), Option<Written>)>,
}

impl Tokens {
    /// Leaves the place as it is if the field does not hold the token.
    pub(crate) fn narrow(&mut self, place: &mut Place<'_>, wanted: &TokenInField) -> Option<()> {
        let (TokenInField { token, path, is_rendered }, object) = (wanted, place.object);
        let node = field::find_packed(object.root(), path)?;
        // The place shows a flag's name already.
        if !token.text.is_empty() && [field::own_key(path), Some(node.text("name"))].contains(&Some(&token.text)) {
            return None;
        }
        let node = node.get("value").unwrap_or(node);
        let value = node.scalar()?;
        // What a Go template prints has other offsets than the template has.
        let is_as_judged = !is_rendered || field::own_key(path) != Some("template");
        let is_there =
            |offset: &usize| is_as_judged && value.get(*offset..).is_some_and(|rest| rest.starts_with(&token.text));
        let offset = token.offset.filter(is_there).or_else(|| find_word(value, &token.text))?;

        let key = (object.id, node.span().start);
        self.last.take_if(|(last, _)| *last != key);
        let (_, written) =
            self.last.get_or_insert_with(|| (key, Written::of(&object.file.source.text, &node.unpack())));
        let shown = if *is_rendered && is_in_variable(path) { "" } else { &token.text };
        place.move_to(written.as_ref()?.position(offset)?, shown);
        Some(())
    }
}

/// Where a text has the word, and not only a longer word that holds it.
fn find_word(text: &str, word: &str) -> Option<usize> {
    let mut starts = text.match_indices(word).map(|(at, _)| at).take_while(|_| !word.is_empty());
    starts.find(|at| {
        !text[..*at].ends_with(char::is_alphanumeric) && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    })
}
