//! What a caller relies on beside the output: errors, reads, shared data and the two analyses.
#![cfg(test)]

use capi_gotemplate::{Budget, Data, Execution, Phase, Reads, Template};
use serde_json::json;

const SECRET: &str = "hunter2";

fn data() -> Data {
    let mut data = Data::new();
    data.insert("token", &json!(SECRET));
    data.insert("pin", &json!(90210));
    data.insert("proxy", &json!({"host": "p", SECRET: [SECRET], "tls": {"verify": true}}));
    data.insert("builtin", &json!({"cluster": {"name": "prod"}}));
    data
}

fn execute(source: &str, data: &Data) -> Execution {
    Template::parse(source).unwrap().execute(data, &mut Budget::default())
}

fn places(reads: &Reads) -> String {
    let everything = reads.everything().then_some("*");
    reads.variables().chain(reads.builtins()).chain(everything).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_error_has_its_phase_line_offset_and_name() {
    let source = "a\n{{ if .token }}\n  {{ upper .pin }}\n{{ end }}";
    let error = execute(source, &data()).output.unwrap_err();
    let problem = error.problem();
    assert_eq!((problem.phase(), problem.line(), problem.name()), (Phase::Execute, 3, Some("upper")));
    assert!(source[problem.offset()..].starts_with("upper"));
    assert!(!error.is_unknown() && !problem.is_limit());

    let error = Template::parse("a\n{{ with .token }}\n\nb").unwrap_err();
    let problem = error.problem();
    assert_eq!((problem.phase(), problem.line(), problem.name()), (Phase::Parse, 2, Some("with")));
}

#[test]
fn neither_an_error_nor_the_reads_repeat_a_value() {
    let actions = [
        "fail .token",
        ".token | fail",
        "fail (printf \"bad %v\" .pin)",
        "range .token }}{{ end",
        "range .pin }}{{ end",
        "eq .proxy .proxy",
        "index .proxy .token (int .pin)",
        "index . .token \"a\"",
        "(index .proxy .token).a",
        "dig .token \"a\" 1 .proxy",
        "semverCompare .token \"1.0.0\"",
        "semver .token",
        "mustFromJson .token",
        "regexFind (print \"(\" .token) \"\"",
        "substr (int .pin) -1 .token",
        "$_ := set . .token 1 }}{{ len (get . .token)",
    ];
    for action in actions {
        let execution = execute(&format!("{{{{ {action} }}}}"), &data());
        assert!(execution.output.as_ref().is_err_and(|error| !error.is_unknown()), "{action}");
        let told = format!("{execution:?} {:?}", data());
        assert!(!told.contains(SECRET) && !told.contains("90210"), "{told}");
    }
}

#[test]
fn a_message_stays_on_one_short_line() {
    let source = format!("{{{{ fail \"a\\n\\x1b{}\" }}}}", "b".repeat(1000));
    let message = execute(&source, &data()).output.unwrap_err().to_string();
    assert!(message.len() < 300 && !message.contains(char::is_control), "{message}");
}

#[test]
fn changes_do_not_outlive_an_execution() {
    let (data, look) = (data(), "{{ toJson . }}");
    let before = execute(look, &data).output;
    let change = r#"{{ $_ := set . "new" 1 }}{{ $_ := unset .proxy "host" }}
        {{- $_ := mergeOverwrite .proxy (dict "tls" (dict "verify" false)) }}{{ .new }} {{ .proxy.host }} {{ .proxy.tls }}"#;
    assert_eq!(execute(change, &data.clone()).output.unwrap(), "1 <no value> map[verify:false]");
    assert_eq!(execute(look, &data).output, before);
    assert!(execute(&format!("{change}{{{{ fail \"\" }}}}"), &data).output.is_err());
    assert_eq!(execute(look, &data).output, before);
}

#[test]
fn inserting_into_a_clone_leaves_the_original() {
    let original = data();
    let mut clone = original.clone();
    clone.insert("pin", &json!(1));
    clone.insert("extra", &json!(2));
    assert_eq!(execute("{{ .pin }} {{ .extra }} {{ .proxy.host }}", &clone).output.unwrap(), "1 2 p");
    assert_eq!(execute("{{ .pin }} {{ .extra }}", &original).output.unwrap(), "90210 <no value>");
}

#[test]
fn reads_are_known_both_after_an_execution_and_without_one() {
    for (source, read, possible) in [
        ("text", "", ""),
        ("{{ if .unset }}{{ .token }}{{ else }}{{ .proxy.host }}{{ end }}", "proxy unset", "proxy token unset"),
        ("{{ .builtin.cluster.name }}{{ or 1 .pin }}", "builtin.cluster.name", "pin builtin.cluster.name"),
        ("{{ with .builtin.cluster }}{{ .name }}{{ $.pin }}{{ end }}", "pin builtin.cluster", "pin builtin.cluster"),
        ("{{ range .none }}{{ .host }}{{ else }}{{ .pin }}{{ end }}", "none pin", "none pin"),
        ("{{ $all := . }}{{ with .proxy }}{{ $all.pin }}{{ end }}", "pin proxy", "pin proxy"),
        (r#"{{ index . "a.b" }}{{ hasKey $ "pin" }}"#, "a.b pin", "a.b pin"),
        (r#"{{ define "a" }}{{ .pin }}{{ end }}{{ template "a" . }}"#, "pin", "pin"),
        (r#"{{ define "a" }}{{ $.host }}{{ end }}{{ template "a" .proxy }}"#, "proxy", "proxy"),
        (r#"{{ if false }}{{ template "tpl" . }}{{ end }}{{ .pin }}"#, "pin", "pin"),
        (r#"{{ (dict "all" .).all.pin }}"#, "pin", "*"),
        ("{{ $a := 1 }}{{ $a = . }}{{ $a.pin }}", "pin", "*"),
        ("{{ index . .token }}", "token *", "token *"),
        ("{{ toJson . }}", "*", "*"),
        ("{{ range . }}{{ end }}", "*", "*"),
        ("{{ with . }}{{ .pin }}{{ end }}", "pin *", "pin *"),
        ("{{ upper .pin }}{{ .token }}", "pin", "pin token"),
    ] {
        assert_eq!(places(&execute(source, &data()).reads), read, "{source}");
        assert_eq!(places(&Template::parse(source).unwrap().may_read()), possible, "{source}");
    }
}

#[test]
fn an_execution_tells_what_was_not_set() {
    let source = r#"{{ .unset.a }}{{ .proxy.unset }}{{ .builtin.controlPlane.version }}{{ get . "other" }}"#;
    let reads = execute(source, &data()).reads;
    assert_eq!(reads.absent().collect::<Vec<_>>(), ["builtin.controlPlane.version", "other", "unset"]);
}

#[test]
fn it_is_evident_that_some_templates_never_print_true() {
    for source in [
        "",
        "false",
        "{{ if .a }}enabled{{ end }}",
        "{{ if .a }}\"true\"{{ else }}1{{ end }}",
        "{{ if .a }}tRue{{ end }}",
        "true{{ if .a }}true{{ else }} false{{ end }}",
        "{{ if false }}true{{ end }}",
        "{{ if true }}no{{ else }}yes{{ end }}",
        "{{ $a := .b }}{{ $a | quote }}",
        "{{ len .a }}",
        "{{ .a | ternary 1 \"off\" }}",
    ] {
        assert!(Template::parse(source).unwrap().never_prints_true(), "{source}");
    }
}

#[test]
fn a_template_that_could_print_true_is_not_ruled_out() {
    for source in [
        "{{ .a }}",
        "{{ eq .a .b }}",
        "{{ if .a }} Yes\n{{ end }}",
        "{{ with .a }}no{{ else }}on{{ end }}",
        "{{ if .a }}true{{ end }}{{ if .b }}true{{ end }}",
        "{{ if .a }}tr{{ end }}{{ \"ue\" }}",
        "{{ .a | quote }}true",
        "{{ .a | ternary false true }}",
        "{{ range .a }}true{{ break }}{{ end }}",
        "true # {{ len .a }}",
        "!!bool {{ quote .a }}",
        "--- true",
    ] {
        assert!(!Template::parse(source).unwrap().never_prints_true(), "{source}");
    }
}

#[test]
fn naming_templates_have_no_sprig_and_need_their_fields() {
    let run = |source| Template::parse_without_sprig(source)?.execute(&data(), &mut Budget::default()).output;
    assert_eq!(run("{{ slice .builtin.cluster.name 1 3 }}-{{ slice .token 6 }}").unwrap(), "ro-2");
    assert!(run("{{ lower .token }}").unwrap_err().to_string().contains("lower is not a function; naming templates"));
    assert!(run("{{ .proxy.port }}").unwrap_err().to_string().contains(".proxy.port is not set"));
    assert!(run("{{ slice .token 0 9 }}").unwrap_err().to_string().contains("slice is given positions outside"));
}
