//! `capi-check --fix`. However a file is laid out, its repairs must be those of the same documents in plain JSON.
#![no_main]

use std::fs;

use capi_fuzz::folder::Folder;
use libfuzzer_sys::Corpus;
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|before: &[u8]| -> Corpus {
    let folder = Folder::enter();
    let (result, after) = fix(&folder, before);
    if result["fixes"]["made"] == json!([]) {
        assert_eq!(after, before);
        return if result["fixes"]["notMade"] == json!([]) { Corpus::Reject } else { Corpus::Keep };
    }
    assert_eq!(fix(&folder, &after).1, after, "a second run repairs more");

    let Some(written) = documents(before) else { return Corpus::Keep };
    let repaired = documents(&after).expect("the result cannot be read");
    let as_json = String::from_iter(written.iter().map(|document| format!("{document}\n")));
    let (plain_result, plain) = fix(&folder, as_json.as_bytes());
    // JSON has lost how a number was spelt, which decides the repair of a wrong type.
    let is_comparable = |result: &Value| {
        let rules = result["fixes"]["made"].as_array().unwrap().iter().map(|made| &made["rule"]);
        result["fixes"]["notMade"] == json!([])
            && result["errors"] == json!([])
            && rules.into_iter().all(|rule| rule != "wrong-type" && rule != "refused-value")
    };
    if is_comparable(&result) && is_comparable(&plain_result) {
        assert_eq!(Some(repaired), documents(&plain));
    }
    Corpus::Keep
});

/// The report on a file, and its bytes afterwards.
fn fix(folder: &Folder, bytes: &[u8]) -> (Value, Vec<u8>) {
    fs::write("a.yaml", bytes).unwrap();
    let (_, output) = folder.run("a.yaml --fix --no-options --format json");
    (serde_json::from_str(&output).unwrap(), fs::read("a.yaml").unwrap())
}

fn documents(bytes: &[u8]) -> Option<Vec<Value>> {
    let text = str::from_utf8(bytes).ok()?;
    let json = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>();
    json.ok().or_else(|| capi_cases::parse_documents(text).ok())
}
