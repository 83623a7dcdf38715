//! Today's chart with values that name the modules of 0.1.0. The folder `0.1.0` has what that release wrote and took.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use capi_cases::{parse_documents, read_documents, root};
use capi_e2e::chart;
use capi_e2e::program::run;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::helm::{helm, items, notes, render, spec, specs, validate};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn stored_path(name: &str) -> PathBuf {
    root().join("e2e/tests/chart/0.1.0").join(name)
}

fn stored(name: &str) -> Result<Value> {
    Ok(read_documents(&stored_path(name))?.remove(0))
}

/// Values that set everything that today's policies have, and that name every provider.
pub(crate) fn every_setting() -> Result<Value> {
    let schema = read_documents(&chart::folder().join("values.schema.json"))?.remove(0);
    let mut values = json!({"trial": true, "preview": true, "policies": defaults(&schema["properties"]["policies"])});
    for provider in schema["properties"]["providers"]["properties"].as_object().context("no providers")?.keys() {
        values["providers"][provider] = true.into();
    }
    Ok(values)
}

fn defaults(schema: &Value) -> Value {
    let Some(properties) = schema["properties"].as_object() else { return schema["default"].clone() };
    let members = properties.iter().map(|(name, property)| (name.clone(), defaults(property)));
    Value::Object(members.filter(|(_, value)| !value.is_null()).collect())
}

fn validate_for_0_1_0(policy: &str, settings: &Value) -> Result<()> {
    validate(settings, &stored_path(&format!("{policy}.schema.json")))
}

/// Asserts that a policy is sent and granted only the kinds that its Artifact Hub package of 0.1.0 lists.
fn assert_kinds_are_of_0_1_0(policy: &str, spec: &Value) -> Result<()> {
    let package = read_documents(&root().join(format!("artifacthub/{policy}/0.1.0/artifacthub-pkg.yml")))?.remove(0);
    let listed = |key: &str| {
        parse_documents(package["annotations"][key].as_str().unwrap_or("[]")).map(|mut documents| documents.remove(0))
    };
    let (rules, grants) = (listed("kubewarden/rules")?, listed("kubewarden/contextAwareResources")?);
    for rule in items(&spec["rules"]) {
        let alike = |old: &&Value| old["apiGroups"] == rule["apiGroups"] && old["operations"] == rule["operations"];
        let known: Vec<_> = items(&rules).filter(alike).flat_map(|old| items(&old["resources"])).collect();
        assert!(items(&rule["resources"]).all(|resource| known.contains(&resource)), "{policy}: {rule}");
    }
    for grant in items(&spec["contextAwareResources"]) {
        assert!(items(&grants).any(|old| old == grant), "{policy}: {grant}");
    }
    Ok(())
}

fn modules(values: &Value) -> Result<Value> {
    let objects = render(&values.to_string(), &[])?;
    Ok(specs(&objects).map(|(name, spec)| (name, spec["module"].clone())).collect())
}

#[test]
#[ignore = "needs helm"]
fn stored_values_install_the_seven_modules_with_their_settings_unchanged() -> Result<()> {
    let (published, values) = (stored("published.yaml")?, stored("values.yaml")?);
    let objects = render(&values.to_string(), &[&format!("--values={}", stored_path("published.yaml").display())])?;
    assert_eq!(specs(&objects).count(), 7);
    for (policy, spec) in specs(&objects) {
        let module = format!("registry://{}/{policy}@{}", published["registry"], published["digests"][policy]);
        assert_eq!(spec["module"], module.replace('"', ""));
        let mut expected = values["policies"][policy]["settings"].clone();
        expected["trial"] = true.into();
        assert_eq!(spec["settings"], expected, "{policy}");
        validate_for_0_1_0(policy, &spec["settings"])?;
    }
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn todays_modules_accept_every_value_and_setting_of_0_1_0() -> Result<()> {
    let mut values = stored("defaults.yaml")?;
    for policy in stored("published.yaml")?["digests"].as_object().context("no digests")?.keys() {
        values["policies"][policy]["settings"] = defaults(&stored(&format!("{policy}.schema.json"))?);
    }
    json_patch::merge(&mut values, &stored("values.yaml")?);
    let objects = render(&values.to_string(), &[])?;
    for (name, entry) in values["policies"].as_object().context("no policies")? {
        let sent = &spec(&objects, name)?["settings"];
        for (key, value) in entry["settings"].as_object().context("no settings")? {
            assert_eq!(sent[key], if key == "trial" { json!(true) } else { value.clone() }, "{name}.{key}");
        }
        let policy = capi_catalog::policy(name).context("no such policy")?;
        capi_engine::Settings::parse(policy, &sent.to_string()).map_err(anyhow::Error::msg)?;
    }
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn old_modules_are_sent_no_setting_rule_or_kind_that_they_lack() -> Result<()> {
    for mut values in [stored("published.yaml")?, json!({"tag": "v0.1.0"}), json!({"tag": "stable"})] {
        json_patch::merge(&mut values, &every_setting()?);
        let objects = render(&values.to_string(), &[])?;
        assert_eq!(specs(&objects).count(), 7);
        for (policy, spec) in specs(&objects) {
            validate_for_0_1_0(policy, &spec["settings"])?;
            assert_kinds_are_of_0_1_0(policy, spec)?;
            let rules = |settings: &Value| settings["rules"].as_object().map(serde_json::Map::len);
            let known = defaults(&stored(&format!("{policy}.schema.json"))?);
            assert_eq!(rules(&spec["settings"]), rules(&known), "{policy} lost a rule that it has");
        }
    }

    // Today's modules get what the old ones would refuse, so the check above can fail.
    let objects = render(&every_setting()?.to_string(), &[])?;
    let refusal = validate_for_0_1_0("provider-id", &spec(&objects, "provider-id")?["settings"]).unwrap_err();
    assert!(format!("{refusal:#}").contains("preview"), "{refusal:#}");
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn the_notes_name_old_modules_and_what_they_were_not_sent() -> Result<()> {
    let text = notes("{tag: v0.1.0, policies: {provider-id: {settings: {preview: true}}}}", &[])?;
    for line in [
        "  provider-id 0.1.0 (not sent: preview)\n",
        "  bootstrap-format 0.1.0\n",
        "for them: cluster-topology, provider-config\n",
        "run `make push`",
    ] {
        assert!(text.contains(line), "{text}");
    }
    let text = notes("preview: true", &[])?;
    assert!(!text.contains("0.1.0") && !text.contains("make push") && !text.contains("Left out"), "{text}");
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn policies_that_an_interrupted_push_did_not_reach_are_left_out() -> Result<()> {
    for version in ["", VERSION] {
        let mut values = stored("published.yaml")?;
        let pushed = ["bootstrap-format", "machinepool-bootstrap", "provider-id"];
        values["digests"] = pushed.iter().map(|name| (*name, values["digests"][name].clone())).collect();
        values["moduleVersion"] = version.into();
        values["policies"]["machine-image"]["enabled"] = false.into();
        let objects = render(&values.to_string(), &[])?;
        assert_eq!(specs(&objects).map(|(name, _)| name).collect::<Vec<_>>(), pushed);

        let text = notes(&values.to_string(), &[])?;
        let line = text.lines().find(|line| line.starts_with("Left out")).context(text.clone())?;
        let rest = ": cluster-topology, cluster-wiring, deletion-guard, kubeadm-config, provider-config";
        assert!(line.ends_with(rest), "{line}");
    }
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn a_digest_that_was_pinned_by_hand_leaves_the_other_modules_to_their_tag() -> Result<()> {
    let digest = stored("published.yaml")?["digests"]["provider-id"].take();
    let mut values =
        json!({"registry": "mirror.example.com/capi", "digests": {"provider-id": digest}, "preview": true});
    assert_eq!(modules(&values)?["deletion-guard"], "registry://mirror.example.com/capi/deletion-guard:v0.1.0");

    values["tag"] = format!("v{VERSION}").into();
    let objects = render(&values.to_string(), &[])?;
    assert_eq!(spec(&objects, "provider-id")?["settings"], json!({}));
    assert_eq!(spec(&objects, "deletion-guard")?["settings"], json!({"preview": true}));
    assert_eq!(spec(&objects, "cluster-topology")?["settings"]["policies"]["provider-id"], json!({"preview": true}));
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn a_version_gets_the_settings_of_the_newest_release_that_it_has_reached() -> Result<()> {
    for (source, is_previewed) in [
        ("tag: v0.0.9", false),
        ("tag: 0.1.7-patched", false),
        ("tag: v0.1.0\nmoduleVersion: 0.2.0", false),
        ("moduleVersion: 0.1.0", false),
        ("tag: v0.2.0", true),
        ("tag: v0.10.0", true),
        ("tag: stable\nmoduleVersion: 0.2.0", true),
    ] {
        let objects = render(&format!("{source}\npreview: true"), &[])?;
        assert_eq!(spec(&objects, "provider-id")?["settings"]["preview"] == true, is_previewed, "{source}");
    }
    Ok(())
}

/// A copy of the chart, to which a test may add files.
fn copy_of_chart() -> Result<TempDir> {
    let folder = TempDir::new()?;
    run(std::process::Command::new("cp").arg("-R").arg(chart::folder().join(".")).arg(folder.path()), "")?.ok()?;
    Ok(folder)
}

#[test]
#[ignore = "needs helm"]
fn an_action_or_a_value_that_a_release_lacked_is_not_sent() -> Result<()> {
    let chart = copy_of_chart()?;
    let file = chart.path().join("releases/0.1.0.yaml");
    let mut release = read_documents(&file)?.remove(0);
    let narrower = json!({"policies": {
        "cluster-wiring": {"schema": {"properties": {"reservedCidrs": {"items": {"pattern": "^10"}}}}},
        "kubeadm-config": {"schema": {"properties": {
            "kubernetesVersion": {"pattern": "^1"},
            "rules": {"properties": {"dropped-field": {"enum": ["warn"]}}},
        }}},
    }});
    json_patch::merge(&mut release, &narrower);
    fs::write(file, release.to_string())?;

    let values = stored("values.yaml")?.to_string();
    let objects = parse_documents(&helm(&["template", "--set=tag=v0.1.0"], chart.path(), &values)?.ok()?)?;
    assert_eq!(spec(&objects, "cluster-wiring")?["settings"]["reservedCidrs"], json!(["10.96.0.0/12"]));
    assert_eq!(spec(&objects, "kubeadm-config")?["settings"], json!({"trial": true, "rules": {}}));
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn a_packaged_chart_uses_its_own_digests_only_where_the_values_name_no_modules() -> Result<()> {
    let (chart, digest) = (copy_of_chart()?, format!("sha256:{}", "0".repeat(64)));
    let digests: Value = capi_catalog::policies().map(|policy| (policy.name, digest.as_str())).collect();
    let published = json!({"registry": "ghcr.example.com/capi", "moduleVersion": VERSION, "digests": digests});
    fs::write(chart.path().join("published.yaml"), published.to_string())?;
    let packaged = |values: &str| parse_documents(&helm(&["template"], chart.path(), values)?.ok()?);

    let objects = packaged("{registry: mirror.example.com/capi, preview: true}")?;
    let ids = spec(&objects, "provider-id")?;
    assert_eq!(ids["module"], format!("registry://mirror.example.com/capi/provider-id@{digest}"));
    assert_eq!(ids["settings"], json!({"preview": true}));

    let old = stored("published.yaml")?.to_string();
    assert_eq!(packaged(&old)?, render(&old, &[])?);
    Ok(())
}
