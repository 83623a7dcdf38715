//! What capi-check does with a file (decoding, JSON and YAML), and what a policy does with embedded YAML.
#![no_main]

#[path = "../../tools/capi-check/src/input/documents.rs"]
mod documents;
#[path = "../../tools/capi-check/src/input/encoding.rs"]
mod encoding;
#[path = "../../tools/capi-check/src/input/json.rs"]
mod json;

use capi_yaml::{Dialect, Limits, Node};
use encoding::Encoding;

const LIMITS: Limits = Limits { depth: 200, alias_bytes: 1 << 20 };

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = encoding::decode(bytes.into()) else { return };
    // `--fix` writes a file back in the encoding that it had.
    let comment = format!("# {}", text.replace('\u{feff}', ""));
    assert_eq!(encoding::decode(Encoding::of(bytes).encode(&comment)), Ok(comment));
    for document in documents::read(&text, LIMITS) {
        match document {
            Ok(document) => {
                check_spans(&document.root, &text);
                serde_json::to_string(&*document.root).unwrap();
                assert!(document.refusal.is_none_or(|refusal| refusal.offset <= text.len()));
            }
            Err(broken) => assert!(broken.error.offset <= text.len(), "{}", broken.language),
        }
    }
    match capi_yaml::first_document(&text, Dialect::GoYaml3, LIMITS) {
        Ok(root) => root.iter().for_each(|root| check_spans(root, &text)),
        Err(error) => assert!(error.offset <= text.len()),
    }
});

fn check_spans(node: &Node, text: &str) {
    assert!(text.get(node.span.clone()).is_some());
    let entries = node.entries().iter().flat_map(|entry| [&entry.key, &entry.value]);
    node.items().iter().chain(entries).for_each(|child| check_spans(child, text));
}
