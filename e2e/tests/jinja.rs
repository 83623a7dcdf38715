//! The Jinja rule against real Jinja2. `make test-jinja` runs this; `SNIPPETS` sets how many to generate.

use std::process::Command;

use anyhow::{Context, Result};
use capi_cases::{Case, Host, Native};
use capi_e2e::program::run;
use fastrand::Rng;
use serde_json::json;

/// Parses each document with cloud-init's settings. Rendering could only refuse more.
const ORACLE: &str = "
import json, sys, jinja2
environment = jinja2.Environment(trim_blocks=True, extensions=['jinja2.ext.do'])
for document in json.load(sys.stdin):
    try:
        environment.parse(document)
        print('accepted')
    except jinja2.TemplateSyntaxError:
        print('refused')
";

/// Shell, Go templates and cloud-init's Jinja, as they are written in the wild.
const IDIOMS: &[&str] = &[
    "echo ${#items[@]}",
    "${VERSION%.*}",
    "${NAME#v}",
    "printf '{%s}'",
    "awk '{print $1}'",
    "f() { ls; }",
    "{\"a\": {\"b\": 1}}",
    "find . -exec rm {} +",
    "echo {a,b}",
    "# note #}",
    "{{.Names}}",
    "{{ .Values.a }}",
    "{{json .}}",
    "{{ $label.a }}",
    "{{- range .Items }}",
    "{{ end -}}",
    "{{ index .a \"b\" }}",
    "{{ if (eq .a 1) }}",
    "{{/* a */}}",
    "{{ printf \"%s\" a }}",
    "{{ ds.meta_data.hostname }}",
    "{{ ds.meta_data['a'] }}",
    "{{ ds.meta_data[\"a\"] }}",
    "{{ v1.region | upper }}",
    "{{ '{{' }}",
    "{% if v1.distro == 'ubuntu' %}",
    "{% elif a %}",
    "{% else %}",
    "{% endif %}",
    "{% for a in b %}",
    "{% endfor %}",
    "{% raw %}",
    "{% endraw %}",
    "{%- endraw -%}",
    "{# note #}",
    "{% set a = 1 %}",
    "{% set a %}",
    "{% endset %}",
    "{% do a.append(1) %}",
    "{{ a | replace('\\d', '') }}",
    "{% print a %}",
    "{% if a: %}",
    "{% else: %}",
    "{% macro m(a) %}",
    "{% endmacro %}",
    "\n",
];

/// Pieces of tags, to reach the corners of the grammar.
const TOKENS: &[&str] = &[
    "a",
    "b",
    "é",
    "not",
    "in",
    "is",
    "if",
    "else",
    "and",
    "or",
    "true",
    "none",
    "defined",
    "1",
    "0x1",
    "1.5",
    "1e3",
    "1_0",
    "00",
    "99999999999999999999999999999999999999999",
    "'s'",
    "\"s\"",
    "'\\x'",
    "'",
    ".",
    ".",
    ",",
    ":",
    "|",
    "(",
    ")",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "=",
    "==",
    "!=",
    "<",
    ">=",
    "+",
    "-",
    "*",
    "**",
    "/",
    "//",
    "%",
    "~",
    "$",
    "#",
    ";",
    "\n",
    "\u{a0}",
    "\u{b}",
    "}}",
    "%}",
];
const OPENINGS: &[(&str, &str)] = &[
    ("{{", "}}"),
    ("{{ a", "}}"),
    ("{{ a|f", "}}"),
    ("{{ f(a", ") }}"),
    ("{{- ", " -}}"),
    ("{{+", "}}"),
    ("{% ", " %}"),
    ("{% if ", " %}{% endif %}"),
    ("{% if a %}{% elif a", " %}{% endif %}"),
    ("{% for a in ", " %}{% endfor %}"),
    ("{% set a", " %}"),
    ("{% raw", "%}{% endraw %}"),
    ("{% raw %}{%", "endraw %}"),
    ("{% if a %}{% endif", "%}"),
];

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn snippet(random: &mut Rng) -> String {
    if random.bool() {
        return (0..random.usize(1..4)).map(|_| pick(random, IDIOMS)).collect::<Vec<_>>().join(" ");
    }
    let (opening, closing) = pick(random, OPENINGS);
    let inside: String =
        (0..random.usize(..6)).flat_map(|_| [pick(random, &["", " "]), pick(random, TOKENS)]).collect();
    [opening, &inside, closing].concat()
}

/// The document as Cluster API lays it out. Apart from the no-break space, JSON quotes these commands as Go does.
fn cloud_config(content: &str, command: &str) -> String {
    let file = format!(
        "write_files:\n-   path: /a\n    permissions: '0644'\n    content: |\n      {}",
        content.replace('\n', "\n      ")
    );
    let command = json!(command).to_string().replace('\u{a0}', "\\u00a0");
    format!("#cloud-config\n\n{file}\nruncmd:\n  - {command}\n  - 'kubeadm join'\n")
}

#[test]
#[ignore = "needs python3 with Jinja2"]
fn nothing_that_jinja2_accepts_is_denied() -> Result<()> {
    let count = std::env::var("SNIPPETS").map_or(Ok(20_000), |count| count.parse())?;
    let mut random = Rng::with_seed(1);
    let mut pair = |_| match random.u8(..4) {
        0 => (snippet(&mut random), snippet(&mut random)),
        1 => (String::new(), snippet(&mut random)),
        _ => (snippet(&mut random), String::new()),
    };
    let pairs: Vec<_> = (0..count).map(&mut pair).collect();
    let documents: Vec<_> = pairs.iter().map(|(content, command)| cloud_config(content, command)).collect();
    let verdicts = run(Command::new("python3").args(["-c", ORACLE]), &json!(documents).to_string())?
        .ok()
        .context("python3 needs Jinja2")?;
    assert_eq!(verdicts.lines().count(), count);

    let (mut refused, mut denied, mut false_denials) = (0, 0, Vec::new());
    for ((content, command), verdict) in pairs.iter().zip(verdicts.lines()) {
        let spec = json!({"files": [{"path": "/a", "content": content}], "preKubeadmCommands": [command]});
        let object = json!({
            "apiVersion": "bootstrap.cluster.x-k8s.io/v1beta2",
            "kind": "KubeadmConfig",
            "metadata": {},
            "spec": spec,
        });
        let answer =
            Native.answer(&Case { policy: "bootstrap-format".into(), object: Some(object), ..Case::default() })?;
        let is_denied = answer.message.is_some_and(|message| message.contains("broken-jinja: "));
        (refused, denied) = (refused + usize::from(verdict == "refused"), denied + usize::from(is_denied));
        false_denials.extend((is_denied && verdict == "accepted").then_some((content, command)));
    }
    println!("of {count} documents, Jinja2 refuses {refused} and the policy denies {denied}");
    assert!(
        false_denials.is_empty(),
        "{} false denials: {:#?}",
        false_denials.len(),
        &false_denials[..false_denials.len().min(25)]
    );
    assert!(denied * 2 > refused && refused * 10 < count * 9, "the comparison is too one-sided to mean much");
    Ok(())
}
