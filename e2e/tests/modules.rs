//! The built modules under the waPC host that Kubewarden embeds.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::Result;
use capi_cases::{Cluster, Host, Native, Outcome, Response, all_cases, assert_all_pass};
use capi_e2e::examples;
use capi_e2e::module::{self, Modules};

static MODULES: LazyLock<Result<Modules>> = LazyLock::new(Modules::load);

fn modules() -> Result<&'static Modules> {
    MODULES.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))
}

#[test]
fn every_case_passes_with_the_very_answer_of_the_native_run() -> Result<()> {
    let cases = all_cases()?;
    assert_all_pass(&cases, modules()?)?;
    for case in &cases {
        assert_eq!(modules()?.answer(case)?, Native.answer(case)?, "{}", case.name);
    }
    Ok(())
}

#[test]
fn each_module_is_small_and_speaks_the_protocol() -> Result<()> {
    for (name, module) in &modules()?.0 {
        let most_kib = match *name {
            // It holds six other policies, and a template engine.
            "cluster-topology" => 2560,
            // It holds half of all rules.
            "provider-config" => 1792,
            // These hold parsers and tables.
            "bootstrap-format" | "kubeadm-config" => 1536,
            _ => 1024,
        };
        assert!(module::read(name)?.len() < most_kib << 10, "{name} is over {most_kib} KiB");
        assert_eq!(module.call("protocol_version", b"", &Cluster::default())?, b"\"v1\"");
        assert_eq!(module.metadata["annotations"]["io.kubewarden.policy.title"], *name);
    }
    Ok(())
}

#[test]
fn a_payload_that_is_no_request_gets_a_short_error_that_repeats_none_of_it() -> Result<()> {
    let payloads: [&[u8]; 5] = [b"", b"Zq7\xff", br#"["Zq7"]"#, br#"{"Zq7": 1}"#, br#"{"request": {"kind": "Zq7"}}"#];
    for module in modules()?.0.values() {
        for payload in payloads {
            let response: Response = serde_json::from_slice(&module.call("validate", payload, &Cluster::default())?)?;
            assert_eq!(response.outcome(), Outcome::Error);
            assert_eq!(response.lines().collect::<Vec<_>>(), ["the payload is not an admission request"]);
        }
    }
    Ok(())
}

#[test]
fn each_example_shows_a_finding_and_each_policy_has_an_example() -> Result<()> {
    let mut shown = BTreeSet::new();
    for example in examples::all()? {
        let mut findings = 0;
        for case in example.cases {
            if modules()?.answer(&case)?.outcome() != Outcome::Allow {
                findings += 1;
                shown.insert(case.policy);
            }
        }
        assert!(findings > 0, "{} shows nothing", example.name);
    }
    assert_eq!(shown, capi_catalog::policies().map(|policy| policy.name.to_owned()).collect());
    Ok(())
}
