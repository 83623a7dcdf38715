//! The refusals of the objects in `cases.yaml`, and of objects that are too odd or too large to write there.

use capi_schema::{RELEASE, Reason, Refusal, Type, kinds, refusals, refusals_of_spec, schema_of};
use serde_json::{Value, json};

const BOOTSTRAP: &str = "bootstrap.cluster.x-k8s.io/v1beta2";

fn describe(refusal: &Refusal) -> String {
    let certainty = if refusal.is_certain { "certain" } else { "doubtful" };
    format!("{certainty} {}: {}", refusal.field(), refusal.message.replace(RELEASE, "RELEASE"))
}

#[test]
fn each_case_has_its_refusals() {
    let mut cases: yaml_serde::Value = yaml_serde::from_str(include_str!("cases.yaml")).unwrap();
    cases.apply_merge().unwrap();
    for case in yaml_serde::from_value::<Vec<Value>>(cases).unwrap() {
        let version = case["version"].as_str().unwrap_or("v1beta2");
        let (api_version, kind) = kinds().find(|(api, kind)| case["kind"] == *kind && api.ends_with(version)).unwrap();
        let found = refusals(&json!({"apiVersion": api_version, "kind": kind, "spec": case["spec"]}));
        assert_eq!(json!(found.iter().map(describe).collect::<Vec<_>>()), case["refusals"], "{}", case["name"]);
        assert_eq!(refusals_of_spec(api_version, kind, &case["spec"]), found, "{}", case["name"]);
    }
}

#[test]
fn what_the_table_does_not_describe_is_never_refused() {
    for object in [
        json!({"apiVersion": "infrastructure.cluster.x-k8s.io/v1beta2", "kind": "AWSCluster", "spec": {"a": null}}),
        json!({"apiVersion": "bootstrap.cluster.x-k8s.io/v1", "kind": "KubeadmConfig", "spec": {"a": null}}),
        json!({"apiVersion": BOOTSTRAP, "kind": "KubeadmConfig", "metadata": {"a": null}, "status": {"a": null}}),
        json!([1]),
        Value::Null,
    ] {
        assert_eq!(refusals(&object), [], "{object}");
    }
}

#[test]
fn a_spec_that_is_no_mapping_is_one_refusal() {
    for (api_version, kind) in kinds() {
        let reasons: Vec<_> = refusals_of_spec(api_version, kind, &json!([1])).iter().map(|it| it.reason).collect();
        assert_eq!(reasons, [Reason::WrongType], "{kind}");
    }
}

#[test]
fn many_doubtful_refusals_do_not_hide_a_certain_one() {
    let spec = json!({"preKubeadmCommands": vec![""; 5000], "verbosity": "high"});
    let found = refusals_of_spec(BOOTSTRAP, "KubeadmConfig", &spec);
    assert_eq!((found.len(), found[0].field().as_str(), found[0].is_certain), (101, "spec.verbosity", true));
}

#[test]
fn a_pointer_leads_to_the_value() {
    let object =
        json!({"apiVersion": BOOTSTRAP, "kind": "KubeadmConfig", "spec": {"files": [{"path": "/a", "~/": 7}]}});
    assert_eq!(object.pointer(&refusals(&object)[0].pointer()), Some(&json!(7)));
}

#[test]
fn the_table_can_be_walked() {
    let files = schema_of(BOOTSTRAP, "KubeadmConfig").unwrap().field("spec").unwrap().field("files").unwrap();
    let file = files.element().unwrap();
    assert_eq!((files.value_type(), file.value_type()), (Type::List, Type::Object));
    assert_eq!(file.fields().filter(|it| it.is_required()).map(|it| it.name()).collect::<Vec<_>>(), ["path"]);
    assert_eq!(file.nearest_field("permission"), Some("permissions"));
}
