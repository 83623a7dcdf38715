//! Long lists of objects, which are read item by item, must give what they would give if they were read whole.

use serde_json::{Value, json};

use crate::{FAULTY, Folder};

/// With this many items, a list is longer than what is read at once.
const COUNT: usize = 40;

/// Each has nine lines and a tenth that makes it long.
fn items(indent: &str) -> Vec<String> {
    let item = |number| {
        let object =
            format!("{}status: {{note: {}}}", FAULTY.replace("worker", &format!("w{number}")), "é".repeat(600));
        format!("{indent}- {}\n", object.replace('\n', &format!("\n{indent}  ")))
    };
    (0..COUNT).map(item).collect()
}

fn list(items: &[String]) -> String {
    format!("apiVersion: v1\nitems:\n{}kind: List\nmetadata:\n  resourceVersion: \"\"\n", items.concat())
}

/// The result, once it is known to be that of the whole list. A comment after its key keeps a list from being split.
#[cfg(test)]
fn checked(text: &str) -> Value {
    let whole = text.replace("\nitems:\n", "\nitems: #\n");
    assert_ne!(text, whole);
    let [by_item, whole] = [text, &whole].map(|text| Folder::with(&[("a.yaml", text)]).json(&["a.yaml"]));
    assert_eq!(by_item, whole);
    by_item
}

/// How many objects are denied, and how many errors there are.
fn counts(result: &Value) -> [usize; 2] {
    let findings = result["findings"].as_array().into_iter().flatten();
    [findings.filter(|finding| finding["rule"] == "file-mode").count(), result["errors"].as_array().map_or(0, Vec::len)]
}

#[test]
fn every_item_is_judged_at_its_own_line() {
    for indent in ["", "  "] {
        let result =
            checked(&format!("{FAULTY}---\n{}---\n{FAULTY}", list(&items(indent))).replacen("worker", "first", 1));
        assert_eq!(counts(&result), [COUNT + 2, 0]);
        assert_eq!(
            (&result["findings"][3]["line"], &result["findings"][3]["column"]),
            (&json!(41), &json!(9 + indent.len()))
        );
    }
    let header = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\n";
    let typed = list(&items("")).replace(&format!("{header}  kind: KubeadmConfig\n  "), "");
    let typed = typed.replace("apiVersion: v1\n", header).replace("kind: List", "kind: KubeadmConfigList");
    assert_eq!(counts(&checked(&typed)), [COUNT, 0]);
}

#[test]
fn what_only_looks_like_the_edge_of_an_item_is_none() {
    for (fifth, sixth, expected) in [
        ("  a: \"b\n- c\"\n", "", [COUNT, 0]),
        ("  a: 'b\nkind: c'\n", "", [COUNT, 0]),
        ("# - a\n\n  a: |+\n    - b\n\n", "-\n- - 1\n", [COUNT, 0]),
        ("  a: &a 1\n", "  a: *a\n", [COUNT, 0]),
        ("  a: [${CIDR}]\n", "", [COUNT, 0]),
        ("  a: .inf\n", "", [COUNT, 1]),
        ("  a: [\n", "", [0, 1]),
        ("  spec: {}\n", "", [0, 1]),
        (" a: 1\n", "", [0, 1]),
    ] {
        let mut items = items("");
        items[4] += fifth;
        items[5] += sixth;
        assert_eq!(counts(&checked(&list(&items))), expected, "{fifth}");
    }
    let list = list(&items(""));
    assert_eq!(counts(&checked(&list.replace("kind: List", "kind: Basket"))), [0, 0]);
    assert_eq!(counts(&checked(&list.replace("kind: List", "Kind: List"))), [COUNT, 1]);
    let quoted = list.replacen("\nitems:", "\nnote: '\nitems:", 1).replace("kind: List", "'\nitems: []\nkind: List");
    assert_eq!(checked(&quoted)["errors"][0]["message"], "the input holds no Kubernetes objects");
}

#[test]
fn json_on_one_line_is_judged_at_the_right_columns() {
    let objects = capi_cases::parse_documents(&items("").concat()).unwrap().remove(0);
    let stream = String::from_iter(objects.as_array().unwrap().iter().map(Value::to_string));
    let list = json!({"apiVersion": "v1", "items": objects, "kind": "List"}).to_string();
    for text in [list, objects.to_string(), stream] {
        let columns = text.match_indices("\"permissions").map(|(at, _)| json!(1 + text[..at].chars().count()));
        let result = Folder::with(&[("a.json", &text)]).json(&["."]);
        let found = result["findings"].as_array().unwrap().iter().map(|finding| finding["column"].clone());
        assert_eq!((Vec::from_iter(found), counts(&result)), (Vec::from_iter(columns), [COUNT, 0]));
    }
}

#[test]
fn a_list_may_be_larger_than_any_other_document_and_a_broken_item_hides_no_other() {
    let mut items = items("");
    items[4] += "  a: [\n";
    items.extend(vec![format!("- apiVersion: v1\n  kind: Note\n  # {}\n", "x".repeat(1 << 20)); 65]);
    let run = Folder::with(&[("unused", "")]).pipe(&["-"], &list(&items));
    assert!(
        run.stdout.contains("judged 39 objects in 1 file (and read 65 other objects): 39 denied"),
        "{}",
        run.stdout
    );
    assert!(run.code == 2 && run.stderr.starts_with("capi-check: <stdin>:54:1: not valid YAML"), "{}", run.stderr);
}
