//! The scanner that splits requests, against serde_json.

use std::collections::BTreeMap;

use capi_model::Cursor;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::value::RawValue;

use crate::mutate::{Types, cases};
use crate::runner::{check, config};

/// The text of each member of a mapping, by its key.
type Members<'a> = BTreeMap<String, &'a str>;

fn scanned(text: &str) -> Option<Members<'_>> {
    let mut members = Members::new();
    Cursor::read_all(text, |cursor| {
        cursor.members(|key, cursor| {
            // The scanner leaves a key's escapes as they are.
            members.insert(serde_json::from_str(&format!("\"{key}\"")).ok()?, cursor.value()?);
            Some(())
        })
    })?;
    Some(members)
}

fn parsed(text: &str) -> Option<Members<'_>> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    Some(members.into_iter().map(|(key, value)| (key, value.get())).collect())
}

/// Compares the two on a mapping, and on each member that is one too. False if serde_json refuses the text.
fn compare(text: &str) -> Result<bool, TestCaseError> {
    let (found, expected) = (scanned(text), parsed(text));
    let Some(expected) = expected else { return Ok(false) };
    prop_assert_eq!(found.as_ref(), Some(&expected));
    expected.values().try_for_each(|member| compare(member).map(drop))?;
    Ok(true)
}

/// A JSON string, dense with what could be taken for its end, and long enough to cross the scanner's words.
fn string() -> impl Strategy<Value = String> {
    // `#` and `!` are next to the quote in ASCII, and the second byte of `¢` is a quote with its top bit set.
    let pieces = &[r#"\""#, r"\\", r"\u0022", r"\n", "{", "}", "[", "]", ",", ":", " ", "#", "!", "¢", "🦀", "abcde"];
    prop::collection::vec(select(pieces), 0..12).prop_map(|pieces| format!("\"{}\"", pieces.concat()))
}

fn padded(token: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let space = || select(&["", "", " ", "\t", "\r\n"]);
    (space(), token, space()).prop_map(|(before, token, after)| format!("{before}{token}{after}"))
}

fn mapping_of(value: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let member = (padded(string()), padded(value)).prop_map(|(key, value)| format!("{key}:{value}"));
    prop::collection::vec(member, 0..4).prop_map(|members| format!("{{{}}}", members.join(",")))
}

/// A JSON mapping as any writer might spell it.
fn mapping() -> impl Strategy<Value = String> {
    let others = select(&["null", "true", "false", "0", "-1.5e+3", "{ }", "[ ]"]).prop_map(String::from);
    mapping_of(prop_oneof![string(), others].prop_recursive(3, 12, 3, |inner| {
        let list =
            prop::collection::vec(padded(inner.clone()), 0..4).prop_map(|items| format!("[{}]", items.join(",")));
        prop_oneof![list, mapping_of(inner)]
    }))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_mapping_is_split_as_serde_json_splits_it(text in padded(mapping())) {
        prop_assert!(compare(&text)?);
    }

    #[test]
    fn any_request_is_split_as_serde_json_splits_it(case in cases(Types::Any)) {
        prop_assert!(compare(str::from_utf8(&case.payload())?)?);
    }

    #[test]
    fn a_mapping_that_is_cut_short_is_refused(text in mapping(), end in any::<Index>()) {
        prop_assert_eq!(scanned(&text[..text.floor_char_boundary(end.index(text.len()))]), None);
    }
}

#[test]
fn a_mistyped_mapping_that_is_still_json_is_split_as_serde_json_splits_it() {
    let typo = (any::<Index>(), select(&['"', '\\', '{', '}', '[', ']', ',', ':', '1']));
    check((mapping(), typo), 400, |(mut text, (place, character))| {
        text.insert(text.floor_char_boundary(place.index(text.len())), character);
        compare(&text)
    });
}
