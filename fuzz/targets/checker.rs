//! capi-check on a small repository. The first byte chooses the command, and form feeds part the files.
#![no_main]

use std::fs;
use std::process::ExitCode;

use capi_fuzz::folder::Folder;
use serde_json::Value;

const FILES: [&str; 5] = ["new/a.yaml", ".capi-check.yaml", "new/b.yaml", "new/kustomization.yaml", "old/a.yaml"];
/// These go before the file of options, which could otherwise name any path of the machine.
const OWN_PATHS: &str = "--settings values.yaml --crds crds.yaml";
const CHECKS: [&str; 7] = [
    "new --format json",
    "new/a.yaml --format json --var name=tern",
    "new --format json --kustomize",
    "new --format json --old old",
    "new --format sarif --upgrade-to v1.35.0",
    "new --format github",
    "new --format text",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choice, files)) = bytes.split_first() else { return };
    let folder = Folder::enter();
    if *choice == u8::MAX {
        return compare_readings_of_a_list(&folder, files);
    }
    for (name, content) in FILES.iter().zip(files.split(|byte| *byte == 0x0c)) {
        fs::write(name, content).unwrap();
    }
    fs::write("values.yaml", "preview: true").unwrap();
    fs::write("crds.yaml", include_str!("../crds.yaml")).unwrap();
    fs::copy(FILES[0], "new/built").unwrap();

    let check = CHECKS.get(usize::from(*choice) % (CHECKS.len() + 1));
    let line = check.map_or("render new --old old".into(), |check| format!("{check} {OWN_PATHS}"));
    let (code, output) = folder.run(&line);
    assert!(!output.contains(|character: char| character.is_control() && character != '\n'));
    if line.contains("json") && !output.is_empty() {
        let result: Value = serde_json::from_str(&output).unwrap();
        assert_eq!(code == ExitCode::from(2), result["errors"][0].is_object());
        let findings = result["findings"].as_array().unwrap();
        assert!(code != ExitCode::SUCCESS || findings.iter().all(|finding| finding["severity"] != "deny"));
        assert!(findings.iter().all(|finding| finding["line"] != 0 && finding["column"] != 0));
    }
});

/// A long list is cut into its items before it is parsed. That must give the report of the list that is read whole.
fn compare_readings_of_a_list(folder: &Folder, list: &[u8]) {
    let [whole, in_items] = [1, 33 << 10].map(|padding| {
        fs::write("a.yaml", [" ".repeat(padding).as_bytes(), b"\n", list].concat()).unwrap();
        folder.run("a.yaml --format json").1
    });
    // What aliases may expand to grows with the size of the document.
    if !whole.contains("alias expansion") {
        assert_eq!(whole, in_items);
    }
}
