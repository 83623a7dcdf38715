//! Making repairs in the request's own JSON text. What is not repaired is copied, never parsed, so unknown fields
//! survive and a large object costs little.

use std::collections::BTreeMap;

use capi_model::{Cursor, RawObject, Segment};
use serde_json::value::RawValue;

use crate::{Severity, Verdict};

/// The way to a field, and its new value. `None` removes it.
type Repair<'a> = (&'a [Segment<'a>], Option<&'a str>);

/// The object with the verdict's repairs. `None` if one of them names a field that is not in `spec`.
pub(super) fn repaired(verdict: &Verdict, object: &RawObject<'_>) -> Option<Box<RawValue>> {
    let findings = || verdict.with(Severity::Fix).map(|report| &report.finding);
    let paths: Vec<_> = findings().map(|finding| finding.path.segments()).collect();
    let repairs = findings().zip(&paths).map(|(finding, path)| {
        Some((path.strip_prefix(&[Segment::Key("spec")])?, finding.fix.as_ref()?.value.as_deref()))
    });
    let spec = rewrite(object.spec()?, repairs.collect::<Option<_>>()?)?;
    RawValue::from_string(object.with_spec(&spec)?).ok()
}

/// The text of a mapping or a list, with repairs to the fields below it.
fn rewrite(text: &str, repairs: Vec<Repair<'_>>) -> Option<String> {
    let mut below = BTreeMap::<_, Vec<_>>::new();
    for (path, value) in repairs {
        let (first, rest) = path.split_first()?;
        below.entry(*first).or_default().push((rest, value));
    }
    let mut parts = Vec::new();
    let mut copy = |segment, cursor: &mut Cursor<'_>| {
        let old = cursor.value()?;
        let value = match below.remove(&segment) {
            None => old.to_owned(),
            Some(repairs) => match repairs.last()? {
                ([], Some(new)) => serde_json::to_string(new).ok()?,
                ([], None) => return Some(()),
                _ => rewrite(old, repairs)?,
            },
        };
        parts.push(if let Segment::Key(key) = segment { ["\"", key, "\":", &value].concat() } else { value });
        Some(())
    };
    let [open, close] = Cursor::read_all(text, |cursor| {
        if cursor.is_at_mapping() {
            cursor.members(|key, cursor| copy(Segment::Key(key), cursor)).map(|_| ["{", "}"])
        } else {
            cursor.items(|index, cursor| copy(Segment::Index(index), cursor)).map(|_| ["[", "]"])
        }
    })?;
    below.is_empty().then(|| [open, &parts.join(","), close].concat())
}

#[cfg(test)]
mod tests {
    use Segment::{Index, Key};

    use super::*;

    #[test]
    fn only_the_named_fields_change() {
        let text = r#"{"a":{"gone":1,"kept":1e400},"ids":["x", "y"],"\u00e4":[ ]}"#;
        let repairs = vec![(&[Key("a"), Key("gone")][..], None), (&[Key("ids"), Index(1)], Some("\"z\""))];
        assert_eq!(rewrite(text, repairs).unwrap(), r#"{"a":{"kept":1e400},"ids":["x","\"z\""],"\u00e4":[ ]}"#);
    }

    #[test]
    fn a_field_that_is_not_there_cannot_be_repaired() {
        for path in [&[Key("b")][..], &[Key("a"), Index(1)], &[Key("a"), Index(0), Key("c")], &[]] {
            assert_eq!(rewrite(r#"{"a":["x"]}"#, vec![(path, Some("y"))]), None, "{path:?}");
        }
    }
}
