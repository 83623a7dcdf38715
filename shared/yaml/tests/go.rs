//! Texts on which YAML parsers disagree, with the answers of the Go libraries themselves: sigs.k8s.io/yaml v1.6.0,
//! gopkg.in/yaml.v3 v3.0.1, and the reader in k8s.io/apimachinery that kubectl uses.
#![cfg(test)]

use capi_yaml::{Dialect, Documents, Error, Limits, Node, Value, first_document};
use serde_json::{Value as Json, json};

const LIMITS: Limits = Limits { depth: 20, alias_bytes: 1 << 20 };
const FAILS: &str = "fails";

/// A text, what `YAMLToJSON` makes of it, and what go-yaml v3 gives a program like [`decode`].
#[rustfmt::skip]
const STRINGS: &[(&str, &str, &str)] = &[
    // Escapes.
    (r#"a: "it\'s""#, r#"{"a":"it's"}"#, r#"{"a":"it's"}"#),
    (r#""k\'": ["\'\'", "\\", '\']"#, r#"{"k'":["''","\\","\\"]}"#, r#"{"k'":["''","\\","\\"]}"#),
    (r#"[it\'s, "\'"]"#, r#"["it\\'s","'"]"#, r#"["it\\'s","'"]"#),
    ("a: |\n  \\'\nb: \"\\'\n  c\"", r#"{"a":"\\'\n","b":"' c"}"#, r#"{"a":"\\'\n","b":"' c"}"#),
    (r#"a: "\/""#, FAILS, FAILS),
    (r#"a: "\\/""#, r#"{"a":"\\/"}"#, r#"{"a":"\\/"}"#),
    (r"a: '\/'", r#"{"a":"\\/"}"#, r#"{"a":"\\/"}"#),
    (r#"a: "\q""#, FAILS, FAILS),
    (r#"a: "\ud83d""#, FAILS, FAILS),
    // Colons and question marks in brackets.
    ("[a::, b]", r#"["a::","b"]"#, r#"["a::","b"]"#),
    ("[2001:db8::]", r#"["2001:db8::"]"#, r#"["2001:db8::"]"#),
    ("{a:, b: c}", r#"{"a:":null,"b":"c"}"#, r#"{"a:":null,"b":"c"}"#),
    ("{a: b:}", r#"{"a":"b:"}"#, r#"{"a":"b:"}"#),
    (r#"{"a":, b:}"#, r#"{"a":null,"b:":null}"#, r#"{"a":null,"b:":null}"#),
    (r#"["a:,", b:]"#, r#"["a:,","b:"]"#, r#"["a:,","b:"]"#),
    ("a: b:,\nc: [d:]", r#"{"a":"b:,","c":["d:"]}"#, r#"{"a":"b:,","c":["d:"]}"#),
    ("[a:[b]]", FAILS, FAILS),
    (r#"{"a":[b]}"#, r#"{"a":["b"]}"#, r#"{"a":["b"]}"#),
    ("[a?b]", FAILS, FAILS),
    ("{a: http://b/?c}", FAILS, FAILS),
    ("a: b?c", r#"{"a":"b?c"}"#, r#"{"a":"b?c"}"#),
    (r#"["a?b"]"#, r#"["a?b"]"#, r#"["a?b"]"#),
    ("[? a]", r#"[{"a":null}]"#, r#"[{"a":null}]"#),
    // Tabs.
    ("# a\n\t# b\nc: d", FAILS, r#"{"c":"d"}"#),
    ("a: b\n# c\n\t\n \t# d\ne: f", FAILS, r#"{"a":"b","e":"f"}"#),
    ("a: b # c\n\t# d", FAILS, FAILS),
    ("a: b\n\t# c", FAILS, FAILS),
    ("a: b\t# c", r#"{"a":"b"}"#, r#"{"a":"b"}"#),
    ("- # a\n\t# b\n  c", FAILS, r#"["c"]"#),
    ("-\t# a\n  b", FAILS, FAILS),
    ("?\t# a\n  b", FAILS, r#"{"b":null}"#),
    ("a: |\n  # b\n  \t# c\n# d\n\t# e", FAILS, r##"{"a":"# b\n\t# c\n"}"##),
    ("# a\n\tb: c", FAILS, FAILS),
    ("a:\n\tb: c", FAILS, FAILS),
    // Directives, and text after the first document.
    ("%YAML 1.1\n--- a", r#""a""#, r#""a""#),
    ("%YAML 1.2\n--- a", FAILS, FAILS),
    ("a: b\n---\nc: [d, e", r#"{"a":"b"}"#, r#"{"a":"b"}"#),
    ("  a: b\nc: d", r#"{"a":"b"}"#, r#"{"a":"b"}"#),
    ("\u{feff}a: b", r#"{"a":"b"}"#, r#"{"a":"b"}"#),
    ("# a", "null", "null"),
    // Merges.
    ("{<<: {a: b}, a: c}", r#"{"a":"c"}"#, r#"{"a":"c"}"#),
    ("{a: c, <<: {a: b}}", r#"{"a":"b"}"#, r#"{"a":"c"}"#),
    ("{a: ~, <<: {a: b}}", r#"{"a":"b"}"#, r#"{"a":null}"#),
    ("<<: [{a: b}, {a: c, d: e}]", r#"{"a":"b","d":"e"}"#, r#"{"a":"b","d":"e"}"#),
    ("<<: [{<<: {a: b}}, {a: c}]", r#"{"a":"b"}"#, r#"{"a":"b"}"#),
    ("{<<: {a: b}, <<: {a: c}}", r#"{"a":"c"}"#, FAILS),
    (r#"{"<<": {a: b}}"#, r#"{"<<":{"a":"b"}}"#, r#"{"<<":{"a":"b"}}"#),
    ("{a: &a [{b: c}], <<: *a}", FAILS, FAILS),
    ("<<: a", FAILS, FAILS),
    // Flaws, which go-yaml v3 sees only where it decodes.
    ("{a: b, a: c}", r#"{"a":"c"}"#, FAILS),
    ("x: {a: b, a: c}", r#"{"x":{"a":"c"}}"#, "{}"),
    ("x: {[a]: b}", FAILS, "{}"),
    ("a: {{ b }}", FAILS, FAILS),
    ("x: {<<: a}", FAILS, "{}"),
    ("x: &a [*a]", FAILS, "{}"),
    ("a: &a [*a]", FAILS, FAILS),
    ("x: !!int a", FAILS, "{}"),
    ("x: *a", FAILS, FAILS),
    ("{x: &a {b: c, b: d}, a: *a}", r#"{"a":{"b":"d"},"x":{"b":"d"}}"#, FAILS),
    ("{x: &a {b: c, b: d}, <<: *a}", r#"{"b":"d","x":{"b":"d"}}"#, FAILS),
    ("{<<: {a: {b: c, b: d}}, a: e}", r#"{"a":"e"}"#, r#"{"a":"e"}"#),
    ("[&a [&a b], *a]", r#"[["b"],"b"]"#, r#"[["b"],"b"]"#),
    // Tags.
    ("!!binary aGk=", r#""hi""#, r#""hi""#),
    ("!!binary |\n  aG\n  k=", r#""hi""#, r#""hi""#),
    ("!!binary aGk", FAILS, FAILS),
    ("!!binary /+A=", r#""��""#, r#""��""#),
    ("!!str 1", r#""1""#, r#""1""#),
    (r#"!!int "1""#, "1", r#""1""#),
    ("!!int a", FAILS, FAILS),
    ("!!null a", FAILS, FAILS),
    ("! 1", r#""1""#, r#""1""#),
    ("!a b", r#""b""#, r#""b""#),
    ("[!a, b]", r#"["b"]"#, r#"["b"]"#),
    ("[!a[0] b]", r#"["b"]"#, r#"["b"]"#),
    (r#"["\'", a !b]"#, r#"["'","a !b"]"#, r#"["'","a !b"]"#),
    // Keys and numbers.
    ("{on: a, N: b}", r#"{"false":"b","true":"a"}"#, r#"{"N":"b","on":"a"}"#),
    ("{0x10: a, 1.50: b, 1e6: c}", r#"{"1.5":"b","16":"a","1e+06":"c"}"#, r#"{"0x10":"a","1.50":"b","1e6":"c"}"#),
    ("~: a", FAILS, "{}"),
    ("a: .inf", FAILS, r#"{"a":".inf"}"#),
    (r#"a: ".inf""#, r#"{"a":".inf"}"#, r#"{"a":".inf"}"#),
    (".5_0", "0.5", r#"".5_0""#),
    ("._5", r#""._5""#, r#""._5""#),
    ("-0x8000000000000001", r#""-0x8000000000000001""#, r#""-0x8000000000000001""#),
];

/// A file, and the documents that kubectl finds in it.
#[rustfmt::skip]
const FILES: &[(&str, &str)] = &[
    ("a: b\n---# c\nd: e", r#"[{"a":"b"},{"d":"e"}]"#),
    ("a: b\n---\t# c\nd: e", r#"[{"a":"b"},{"d":"e"}]"#),
    ("a: b\n---\u{a0}\nd: e", r#"[{"a":"b"},{"d":"e"}]"#),
    ("a: b\n...\n---\nc: d", r#"[{"a":"b"},{"c":"d"}]"#),
    ("a: b\n...\n%YAML 1.1\n---\nc: d", r#"[{"a":"b"},{"c":"d"}]"#),
    ("a: |\n  ---\n---\nb: c", r#"[{"a":"---\n"},{"b":"c"}]"#),
    ("a: &a b\n---\nc: *a", FAILS),
    ("a: b\n--- {c: d}", FAILS),
    ("a: \"b\n----\"", FAILS),
    ("%YAML 1.1\n---\na: b", FAILS),
    ("a: [b:]\n---\nc: \"\\'\"", r#"[{"a":["b:"]},{"c":"'"}]"#),
];

/// Reads every scalar as a string, and does not know the key `x`.
fn decode(node: &Node) -> Result<Json, Error> {
    node.error().map_or(Ok(()), Err)?;
    match &node.value {
        Value::Scalar(_) if node.is_null() => Ok(Json::Null),
        Value::Scalar(scalar) => Ok(scalar.text().into()),
        Value::List(items) => items.iter().map(|item| decode(item)).collect(),
        Value::Map(entries) => {
            let known = entries.iter().filter(|entry| entry.name() != "x" && !entry.key.is_null());
            known.map(|entry| Ok((entry.name(), decode(&entry.value)?))).collect()
        }
    }
}

fn answer(result: Result<Json, Error>) -> String {
    result.map_or(FAILS.into(), |json| json.to_string())
}

#[test]
fn strings_are_read_as_by_go_yaml_2() {
    for (text, expected, _) in STRINGS {
        let root = first_document(text, Dialect::GoYaml2, LIMITS);
        assert_eq!(answer(root.map(|root| json!(root.as_deref()))), *expected, "{text}");
    }
}

#[test]
fn strings_are_read_as_by_go_yaml_3() {
    for (text, _, expected) in STRINGS {
        let root = first_document(text, Dialect::GoYaml3, LIMITS);
        assert_eq!(answer(root.and_then(|root| root.as_deref().map_or(Ok(Json::Null), decode))), *expected, "{text}");
    }
}

#[test]
fn files_are_split_as_by_kubectl() {
    for (text, expected) in FILES {
        let documents = Documents::new(text, LIMITS).map(|document| document.map(|root| json!(*root)));
        assert_eq!(answer(documents.collect()), *expected, "{text}");
    }
}

#[test]
fn spans_are_those_of_the_text_as_it_was_written() {
    let text = "é: 1\n---# a\nb: [\"\\'é\\'\", c::, !d, e, f]\n";
    let root = Documents::new(text, LIMITS).nth(1).unwrap().unwrap();
    let written: Vec<_> =
        root.get("b").unwrap().items().iter().map(|item| text.get(item.span.clone()).unwrap()).collect();
    assert_eq!(written, [r#""\'é\'""#, "c::", "!d, e", "f"]);
}

#[test]
fn a_broken_document_hides_no_other() {
    let text = "a: [b\n---\nc: \"\\/\"\n---\n  d: e\nf: g\n---\nh: i\n";
    let line = |document: Result<_, Error>| document.err().map(|error| capi_yaml::line_of(text, error.offset));
    assert_eq!(Documents::new(text, LIMITS).map(line).collect::<Vec<_>>(), [Some(2), Some(3), None, Some(6), None]);
}

#[test]
fn tabs_and_false_spaces_are_named_where_they_are() {
    for (text, name, offset) in [
        ("a:\n\tb: c", "a tab", 3),
        ("a: b\n\tc: d", "a tab", 5),
        ("a: |\n\tb", "a tab", 5),
        ("-\ta", "a tab", 1),
        ("a: b\nc:\u{a0}d\ne: f", "a no-break space (U+00A0)", 7),
        ("a:\n  b: c\n\u{a0} d: e\n  f: g", "a no-break space (U+00A0)", 10),
        ("a: b\n\u{a0}\nc: d", "a no-break space (U+00A0)", 5),
        ("- a\n-\u{202f}b\n", "a no-break space (U+202F)", 5),
        ("a: \"b\"\u{200b}", "an invisible character (U+200B)", 6),
        ("a: b\u{a0}c\nd: e: f", "mapping values", 12),
    ] {
        let error = first_document(text, Dialect::GoYaml3, LIMITS).unwrap_err();
        assert!(error.problem.to_string().starts_with(name) && error.offset == offset, "{text:?}: {error:?}");
    }
}

#[test]
fn a_deep_text_with_an_escape_of_go_is_too_deep_and_not_broken() {
    for brackets in [21, 500, 1_020, 5_000] {
        let text = format!(r#"["\'", {}"\'"{}]"#, "[".repeat(brackets), "]".repeat(brackets));
        let problem = first_document(&text, Dialect::GoYaml3, LIMITS).err().map(|error| error.problem);
        assert_eq!(problem, Some(capi_yaml::Problem::TooDeep(LIMITS.depth)), "{brackets}");
    }
}
