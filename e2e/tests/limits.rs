//! Input at and past the parsers' limits, against the built module, whose stack is smaller than a native one.

use std::ops::Range;

use anyhow::Result;
use capi_cases::{Case, Host, Outcome};
use capi_e2e::module::{Module, Modules};
use serde_json::{Value, json};

/// A spec of a given size, the largest size that passes, and the words that name the limit.
type Input<'a> = (&'a dyn Fn(usize) -> Value, usize, &'a str);

fn jinja(content: String) -> Value {
    json!({"files": [{"path": "/a", "content": content}]})
}

fn additional_config(text: String) -> Value {
    json!({"format": "ignition", "ignition": {"containerLinuxConfig": {"additionalConfig": text}}})
}

fn nested(opening: &str, core: &str, closing: &str, depth: usize) -> String {
    [opening.repeat(depth), core.into(), closing.repeat(depth)].concat()
}

#[test]
fn up_to_a_limit_input_passes_and_past_it_a_warning_names_the_limit() -> Result<()> {
    let expression = |opening, closing, depth| jinja(format!("{{{{ {} }}}}", nested(opening, "ds", closing, depth)));
    let branches = |count: usize| jinja(format!("{{% if ds %}}{}{{% endif %}}\n", "{% elif ds %}".repeat(count)));
    let deep_yaml = |depth| additional_config(format!("kept: &kept {}", nested("[", "", "]", depth)));
    let long_yaml = |lines| additional_config(format!("kept: &kept\n{}", "- abcde\n".repeat(lines)));
    let many_quoted_keys = |count| json!({"users": [{"name": "a", "sshAuthorizedKeys": vec!["'a'"; count]}]});
    let all_nesting = |count: usize| {
        let tag = format!("{{{{ {} }}}}", nested("(", &["not ".repeat(300), "ds".into()].concat(), ")", 30));
        jinja(format!("{{% if ds %}}{}{tag}{{% endif %}}\n", "{% elif ds %}".repeat(count.min(999))))
    };
    let tag_directives = |count| {
        additional_config(
            (0..count).map(|index| format!("%TAG !{index}! a\n")).take(2000).collect::<String>() + "--- {}",
        )
    };
    let inputs: [Input<'_>; 13] = [
        (&|depth| expression("(", ")", depth), 100, "limit of 100 levels"),
        (&|depth| expression("ds([", "])", depth), 50, "limit of 100 levels"),
        (&|depth| jinja(nested("{% if ds %}", "", "{% endif %}", depth) + "\n"), 100, "limit of 100 levels"),
        (&|depth| expression("not ", "", depth), 999, "limit of 1000 tokens"),
        (&|depth| expression("-", "", depth), 998, "limit of 1000 tokens"),
        (&|depth| expression("", "|e()", depth), 249, "limit of 1000 tokens"),
        (&branches, 1000, "limit of 1000 tokens in a tag, or branches"),
        (&all_nesting, 600, "limit of 1250 tokens and branches"),
        (&tag_directives, 200, "size limit"),
        (&|lines| jinja(format!("{{{{ ds|e }}}}{}", "abcdefghi\n".repeat(lines))), 13_000, "limit of 128 KiB"),
        (&many_quoted_keys, 2_500, "reading them back exceeds the limit of 256 KiB"),
        (&deep_yaml, 63, "depth limit of 64"),
        (&long_yaml, 32_000, "size limit of 256 KiB"),
    ];
    let host = Modules([("bootstrap-format", Module::load("bootstrap-format")?)].into());
    let answer = |spec| {
        let object = json!({
            "apiVersion": "bootstrap.cluster.x-k8s.io/v1beta2",
            "kind": "KubeadmConfig",
            "metadata": {},
            "spec": spec,
        });
        host.answer(&Case { policy: "bootstrap-format".into(), object: Some(object), ..Case::default() })
    };
    for (spec, most, limit) in inputs {
        assert_eq!(answer(spec(most))?.outcome(), Outcome::Allow, "{limit}");
        // Far past its limit, a text may be too long for the budget of the whole request, which is then named instead.
        for (size, names) in [(most + most / 10 + 1, &[limit][..]), (100_000, &[limit, "the work of one request"])] {
            let response = answer(spec(size))?;
            let is_named = names.iter().any(|name| response.warnings.concat().contains(name));
            assert!(response.accepted && is_named, "{limit}: {response:?}");
        }
    }
    // Only the shortest tags reach their limit before the budget is spent.
    assert_eq!(answer(jinja("{{ ds.a }}".repeat(30_000)))?.outcome(), Outcome::Allow);
    let many_tags = answer(jinja(["{{ ds|e }}", &"{{ds}}".repeat(50_000)].concat()))?;
    assert!(many_tags.accepted && many_tags.warnings.concat().contains("limit of 50,000 tags"), "{many_tags:?}");
    Ok(())
}

#[test]
fn an_object_with_more_faults_than_are_kept_is_denied_but_can_still_be_repaired() -> Result<()> {
    let host = Modules([("bootstrap-format", Module::load("bootstrap-format")?)].into());
    let config = |numbers: Range<usize>| {
        let files: Vec<_> = numbers.map(|number| json!({"path": format!("f{number}"), "content": "a"})).collect();
        json!({
            "apiVersion": "bootstrap.cluster.x-k8s.io/v1beta2",
            "kind": "KubeadmConfig",
            "metadata": {},
            "spec": {"format": "ignition", "files": files},
        })
    };
    let creation = Case { policy: "bootstrap-format".into(), object: Some(config(5..10_100)), ..Case::default() };
    let denial = host.answer(&creation)?.message.unwrap_or_default();
    assert!(denial.starts_with("relative-path: spec.files[0].path") && denial.ends_with("and 9980 more findings"));
    // Five faults are gone, and so five come into view that were not kept before.
    let repair = Case { old_object: Some(config(0..10_100)), ..creation };
    assert_eq!(host.answer(&repair)?.outcome(), Outcome::Warn);
    Ok(())
}
