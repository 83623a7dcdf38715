//! Past each limit the result is unknown, and says which limit it was.
#![cfg(test)]

use capi_gotemplate::{Budget, Data, Error, Template};
use serde_json::json;

/// Runs with so many steps that another limit must be what stops the template.
fn run(source: &str) -> Result<String, Error> {
    Template::parse(source)?.execute(&Data::new(), &mut Budget::new(50_000_000)).output
}

#[track_caller]
fn assert_limit(result: Result<String, Error>, words: &str) {
    let error = result.map(|output| output.len()).unwrap_err();
    assert!(error.is_unknown() && error.problem().is_limit() && error.to_string().contains(words), "{error}");
}

#[test]
fn executions_share_one_budget() {
    let template = Template::parse("{{ range 100 }}{{ . }}{{ end }}").unwrap();
    let mut budget = Budget::default();
    assert!(template.execute(&Data::new(), &mut budget).output.is_ok());
    let steps = Budget::DEFAULT_STEPS - budget.remaining();

    let mut budget = Budget::new(2 * steps + steps / 2);
    assert!(template.execute(&Data::new(), &mut budget).output.is_ok());
    assert!(template.execute(&Data::new(), &mut budget).output.is_ok());
    assert!(!budget.is_spent());
    assert_limit(template.execute(&Data::new(), &mut budget).output, "steps");
    assert!(budget.is_spent());
    assert_limit(Template::parse("").unwrap().execute(&Data::new(), &mut budget).output, "steps");
}

#[test]
fn work_inside_functions_takes_steps() {
    for source in [
        "{{ range 9223372036854775807 }}{{ end }}",
        "{{ until 2000 | uniq | len }}",
        r#"{{ regexMatch "a{200}b" (repeat 5000 "a") }}"#,
        "{{ $a := list 1 }}{{ range 60 }}{{ $a = list $a $a }}{{ end }}{{ deepEqual $a $a }}",
        r#"{{ define "a" }}{{ if lt . 60 }}{{ range 2 }}{{ template "a" add1 $ }}{{ end }}{{ end }}{{ end }}{{ template "a" 0 }}"#,
    ] {
        assert_limit(Template::parse(source).unwrap().execute(&Data::new(), &mut Budget::new(100_000)).output, "steps");
    }
}

#[test]
fn the_source_is_bounded() {
    assert!(run(&"a".repeat(64 << 10)).is_ok());
    assert_limit(run(&"a".repeat((64 << 10) + 1)), "64 KiB");
    assert_limit(run(&"{{ $a := 1 }}".repeat(201)), "200 variables or definitions");
    let definitions: String = (0..201).map(|index| format!("{{{{ define \"{index}\" }}}}{{{{ end }}}}")).collect();
    assert_limit(run(&definitions), "200 variables or definitions");
}

#[test]
fn nesting_is_bounded_but_a_chain_of_else_if_is_not() {
    let blocks = |depth| format!("{}x{}", "{{ if 1 }}".repeat(depth), "{{ end }}".repeat(depth));
    assert_eq!(run(&blocks(50)).unwrap(), "x");
    assert_limit(run(&blocks(51)), "50 deep");
    assert_limit(run(&format!("{{{{ {} }}}}", "(".repeat(10_000))), "50 deep");
    assert_limit(run(&format!("{{{{ regexMatch `{}` `` }}}}", "(".repeat(1000))), "50 deep");
    assert_eq!(
        run(&format!("{{{{ if 0 }}}}{}{{{{ else }}}}x{{{{ end }}}}", "{{ else if 0 }}".repeat(3000))).unwrap(),
        "x"
    );
}

#[test]
fn recursion_is_bounded() {
    assert_limit(run(r#"{{ template "tpl" }}"#), "200 deep");
    let (open, close) = ("list (".repeat(49), ")".repeat(49));
    assert_limit(run(&format!(r#"{{{{ $_ := {open}1{close} }}}}{{{{ template "tpl" }}}}"#)), "200 deep");
}

#[test]
fn deep_and_circular_values_are_bounded() {
    assert_limit(run("{{ $a := 1 }}{{ range 1000 }}{{ $a = list $a }}{{ end }}"), "64 deep");
    for action in ["$a", "toJson $a", "deepCopy $a", "deepEqual $a $a"] {
        assert_limit(
            run(&format!(r#"{{{{ $a := dict }}}}{{{{ $_ := set $a "a" $a }}}}{{{{ {action} }}}}"#)),
            "64 deep",
        );
    }
    let mut data = Data::new();
    data.insert("deep", &(0..100).fold(json!(1), |inner, _| json!([inner])));
    assert_limit(Template::parse("{{ .deep }}").unwrap().execute(&data, &mut Budget::default()).output, "64 deep");
}

#[test]
fn a_long_chain_of_maps_is_freed_without_recursion() {
    assert_eq!(
        run(r#"{{ $a := dict }}{{ range 50000 }}{{ $a = set dict "a" $a }}{{ end }}{{ len $a }}"#).unwrap(),
        "1"
    );
}

#[test]
fn text_is_bounded() {
    assert_eq!(run(r#"{{ repeat 1048576 "a" }}"#).unwrap().len(), 1 << 20);
    for source in [
        r#"{{ repeat 1048576 "a" }}b"#,
        r#"{{ repeat 9223372036854775807 "ab" }}"#,
        r#"{{ indent 4000000000 "a" }}"#,
        r#"{{ $a := repeat 2000 "a" }}{{ replace "a" $a $a | len }}"#,
        r#"{{ $a := "a" }}{{ range 64 }}{{ $a = print $a $a }}{{ end }}"#,
    ] {
        assert_limit(run(source), "1 MiB");
    }
}

#[test]
fn memory_is_bounded() {
    for source in [
        "{{ until 9223372036854775807 | len }}",
        "{{ $a := list 1 }}{{ range 64 }}{{ $a = concat $a $a }}{{ end }}",
        r#"{{ $a := list }}{{ range 100 }}{{ $a = append $a (repeat 500000 "a") }}{{ end }}"#,
        r#"{{ regexMatch "a{1000}" (repeat 500000 "b") }}"#,
    ] {
        assert_limit(run(source), "16 MiB");
    }
}

#[test]
fn regular_expressions_are_bounded() {
    assert_limit(run(r#"{{ regexMatch (repeat 4001 "a") "" }}"#), "regular expression");
    assert_limit(run(r#"{{ regexMatch "(abcde){1000}" "" }}"#), "regular expression");
}
