//! The whole request path, of every policy, and the JSON scanner against serde_json.
//!
//! A look-up is answered with what follows a NUL byte.
#![no_main]

use capi_engine::{LookupError, ObjectSource, Query, admission};
use capi_model::{Cursor, Kind, Object, RawObject};
use serde_json::Value;

struct Answer<'a>(Option<&'a [u8]>);

impl ObjectSource for Answer<'_> {
    fn get(&self, _: &Query<'_>) -> Result<String, LookupError> {
        self.0.map(|bytes| String::from_utf8_lossy(bytes).into()).ok_or(LookupError::NotFound)
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |byte| *byte == 0);
    let (payload, answer) = (parts.next().unwrap(), Answer(parts.next()));
    if let (Ok(text), Ok(whole @ Value::Object(_))) = (str::from_utf8(payload), serde_json::from_slice(payload)) {
        assert_eq!(Cursor::read_all(text, scan).as_ref(), Some(&whole));
        check_deferred(&whole["request"]["oldObject"]);
    }
    for policy in capi_catalog::policies() {
        let response = admission::validate(policy, payload, &answer);
        // A repaired object keeps what it came with, which may be deeper than this test can parse.
        match serde_json::from_slice(&response) {
            Ok(response) => capi_fuzz::assert_in_form(&response),
            Err(_) => assert!(response.starts_with(br#"{"accepted":true,"warnings":["#)),
        }
    }
});

/// The value at a cursor, split by the scanner down to its scalars. Skipping a collection must end where reading it does.
fn scan(cursor: &mut Cursor<'_>) -> Option<Value> {
    let text = cursor.value()?;
    let (mut members, mut items) = (serde_json::Map::new(), Vec::new());
    let mut add_member = |key, cursor: &mut Cursor<'_>| {
        members.insert(serde_json::from_str(&format!("\"{key}\"")).ok()?, scan(cursor)?);
        Some(())
    };
    match text.as_bytes()[0] {
        b'{' => Cursor::read_all(text, |cursor| cursor.members(&mut add_member)).map(|_| members.into()),
        b'[' => Cursor::read_all(text, |cursor| cursor.items(|_, cursor| scan(cursor).map(|item| items.push(item))))
            .map(|()| items.into()),
        _ => serde_json::from_str(text).ok(),
    }
}

/// A spec that is parsed only when it is needed must be the one that was sent.
fn check_deferred(object: &Value) {
    let text = object.to_string();
    let Some(raw) = RawObject::parse(&text) else { return assert!(!object.is_object()) };
    assert_eq!(serde_json::from_str::<Value>(raw.spec().unwrap_or("null")).unwrap(), object["spec"]);
    let [early, late] = [Object::new, Object::deferred].map(|read| read(Kind::CLUSTER, "v1beta2", &raw));
    assert!(early.has_same_spec(&late));
    assert_eq!(early.to_json(), late.to_json());
}
