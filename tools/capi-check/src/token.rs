//! Narrowing a place from a field to the token at fault.

use capi_engine::Report;

use crate::field;
use crate::place::{Place, is_in_variable};
use crate::revision::ObjectId;
use crate::written::Written;

#[derive(Default)]
pub(crate) struct Tokens {
    /// The string that was searched last, since one text may have thousands of findings.
    last: Option<((ObjectId, usize), Option<Written>)>,
}

impl Tokens {
    /// Leaves the place as it is if the report has no token, or the field does not hold it.
    pub(crate) fn narrow(&mut self, place: &mut Place<'_>, report: &Report) -> Option<()> {
        let (token, object) = (report.token()?, place.object);
        let source = report.sources().first();
        let path =
            source.map_or_else(|| report.paths().next().map(field::steps), |source| Some(source.path.clone()))?;
        let node = field::find(&object.node, &path)?;
        // The place shows a flag's name already.
        if !token.text.is_empty() && [field::own_key(&path), Some(node.text("name"))].contains(&Some(&token.text)) {
            return None;
        }
        let node = node.get("value").unwrap_or(node);
        let value = node.scalar()?.text();
        // What a Go template prints has other offsets than the template has.
        let is_as_judged = source.is_none() || field::own_key(&path) != Some("template");
        let is_there =
            |offset: &usize| is_as_judged && value.get(*offset..).is_some_and(|rest| rest.starts_with(&token.text));
        let offset = token.offset.filter(is_there).or_else(|| find_word(value, &token.text))?;

        let key = (object.id, node.span.start);
        self.last.take_if(|(last, _)| *last != key);
        let (_, written) = self.last.get_or_insert_with(|| (key, Written::of(&object.file.source.text, node)));
        let shown = if source.is_some() && is_in_variable(&path) { "" } else { &token.text };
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
