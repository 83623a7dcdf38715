//! What capi-check does with a file: decoding, JSON streams, and the YAML tree.
#![no_main]

#[path = "../../tools/capi-check/src/input/encoding.rs"]
mod encoding;
#[path = "../../tools/capi-check/src/input/json.rs"]
mod json;

use capi_yaml::{Documents, Limits};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = encoding::decode(bytes.into()).map(json::as_yaml) else { return };
    for document in Documents::new(&text, Limits { depth: 200, alias_bytes: 1 << 20 }) {
        match document {
            Ok(node) => {
                assert!(text.get(node.span.clone()).is_some());
                serde_json::to_string(&*node).unwrap();
            }
            Err(error) => assert!(error.offset <= text.len()),
        }
    }
});
