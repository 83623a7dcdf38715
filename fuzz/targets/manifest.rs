//! Both dialects of YAML, and the short cut for simple documents against libyaml.
#![no_main]

use capi_yaml::{Dialect, Documents, Limits, Node, first_document};

const LIMITS: Limits = Limits { depth: 200, alias_bytes: 1 << 20 };

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut documents = Documents::new(text, LIMITS);
    while let Some(document) = documents.next_document() {
        match document {
            Ok(document) => {
                check_spans(&document.root, text);
                serde_json::to_string(&*document.root).unwrap();
                assert!(document.refusal.is_none_or(|refusal| refusal.offset <= text.len()));
            }
            Err(error) => assert!(error.offset <= text.len()),
        }
    }

    // The short cut takes only ASCII, so a comment that is not leaves the same document to libyaml.
    let (marker, rest) = text.split_at(if text.starts_with("---\n") { 4 } else { 0 });
    let texts = ["#ae", "#ä"].map(|comment| format!("{marker}{comment}\n{rest}"));
    for dialect in [Dialect::GoYaml2, Dialect::GoYaml3] {
        let [ours, theirs] = texts.each_ref().map(|text| first_document(text, dialect, LIMITS));
        match &ours {
            Ok(Some(root)) => check_spans(root, &texts[0]),
            Err(error) => assert!(error.offset <= texts[0].len()),
            Ok(None) => {}
        }
        assert_eq!(ours.ok().map(|root| format!("{root:?}")), theirs.ok().map(|root| format!("{root:?}")));
    }
});

fn check_spans(node: &Node, text: &str) {
    assert!(text.get(node.span.clone()).is_some());
    let entries = node.entries().iter().flat_map(|entry| [&entry.key, &entry.value]);
    node.items().iter().chain(entries).for_each(|child| check_spans(child, text));
}
