//! What the policy says of files alone. The cases cover admission.

use std::cell::Cell;

use capi_engine::offline::{self, Manifest};
use capi_engine::{Address, LookupError, Memo, ObjectSource, Query, Settings};
use capi_model::{Kind, RawObject};
use capi_yaml::{Documents, Limits};
use cluster_topology::POLICY;
use serde_json::{Value, json};

/// A healthy class, its templates and a Cluster.
const EXAMPLE: &str = include_str!("../../../examples/before/class-upgrade.yaml");

#[derive(Default)]
struct Files {
    objects: Vec<Value>,
    memo: Memo,
    reads: Cell<usize>,
}

impl ObjectSource for Files {
    fn get(&self, _: &Query<'_>) -> Result<String, LookupError> {
        Err(LookupError::NotFound)
    }

    fn get_any(&self, address: &Address<'_>) -> Result<String, LookupError> {
        self.reads.set(self.reads.get() + 1);
        let found = self.objects.iter().find(|object| object["kind"] == address.kind);
        found.map(Value::to_string).ok_or(LookupError::NotFound)
    }

    fn memo(&self) -> Option<&Memo> {
        Some(&self.memo)
    }
}

#[cfg(test)]
impl Files {
    fn example() -> Self {
        let documents = Documents::new(EXAMPLE, Limits { depth: 50, alias_bytes: 0 });
        Self {
            objects: documents.map(|node| serde_json::to_value(&*node.unwrap()).unwrap()).collect(),
            ..Self::default()
        }
    }

    fn object(&mut self, kind: &str) -> &mut Value {
        self.objects.iter_mut().find(|object| object["kind"] == kind).unwrap()
    }

    fn class(&mut self) -> &mut Value {
        &mut self.object("ClusterClass")["spec"]
    }

    fn topology(&mut self) -> &mut Value {
        &mut self.object("Cluster")["spec"]["topology"]
    }

    /// The example's only operation, which appends a flag.
    fn operation(&mut self) -> &mut Value {
        &mut self.class()["patches"][0]["definitions"][0]["jsonPatches"][0]
    }

    /// Each finding's severity and rule, and the kind of the object in which it is shown.
    fn findings(&mut self) -> Vec<String> {
        let json = self.object("Cluster").to_string();
        let raw = &RawObject::parse(&json).unwrap();
        let cluster = Manifest { kind: Kind::CLUSTER, version: "v1beta2", namespace: "default", raw, revision: self };
        let reports = offline::created(&POLICY, &Settings::parse(&POLICY, "{}").unwrap(), cluster).reports;
        reports
            .iter()
            .map(|each| format!("{:?} {} in {}", each.severity, each.rule(), each.sources()[0].kind))
            .collect()
    }
}

#[test]
fn what_cluster_api_s_webhook_would_refuse_is_reported() {
    let mut files = Files::example();
    let variable = |name, schema| json!({"name": name, "required": true, "schema": {"openAPIV3Schema": schema}});
    files.class()["variables"] =
        json!([variable("flag", json!({"type": "object"})), variable("size", json!({"type": "integer"}))]);
    files.operation()["value"].take();
    files.operation()["valueFrom"] = json!({"variable": "flag"});
    files.topology()["variables"] = json!([{"name": "flagg", "value": {}}, {"name": "size", "value": "large"}]);
    files.topology()["workers"] = json!({"machineDeployments": [{"class": "worker", "name": "md-0"}]});
    assert_eq!(
        files.findings(),
        [
            "Deny unknown-worker-class in Cluster",
            "Deny unknown-variable in Cluster",
            "Deny missing-variable in Cluster",
            "Warn invalid-variable in Cluster",
        ]
    );
}

#[test]
fn a_template_that_does_not_parse_is_denied() {
    let mut files = Files::example();
    files.class()["patches"][0]["enabledIf"] = "{{ ds.meta_data.hostname }}".into();
    assert_eq!(files.findings(), ["Deny invalid-patch in ClusterClass"]);
}

#[test]
fn a_missing_path_denies_only_in_a_stored_template() {
    let mut files = Files::example();
    files.operation()["path"] = "/spec/template/spec/kubeadmConfigSpec/files/-".into();
    let mut stored = Files { objects: files.objects.clone(), ..Files::default() };
    stored.object("KubeadmControlPlaneTemplate")["metadata"]["uid"] = "1".into();
    assert_eq!(files.findings(), ["Warn missing-patch-path in ClusterClass"]);
    assert_eq!(stored.findings(), ["Deny missing-patch-path in ClusterClass"]);
}

#[test]
fn neither_a_placeholder_nor_a_null_that_storing_drops_is_a_fault() {
    let mut files = Files::example();
    files.topology()["controlPlane"]["replicas"] = "${REPLICAS}".into();
    files.object("KubeadmControlPlaneTemplate")["spec"]["template"]["spec"]["kubeadmConfigSpec"]["files"] = Value::Null;
    assert_eq!(files.findings(), [""; 0]);

    let mut files = Files::example();
    files.topology()["version"] = "${VERSION}".into();
    files.class()["patches"][0]["enabledIf"] = r#"{{ semverCompare "<1.33" .builtin.controlPlane.version }}"#.into();
    assert_eq!(files.findings(), [""; 0]);
}

#[test]
fn a_class_is_read_once_for_all_its_clusters() {
    let mut files = Files::example();
    assert_eq!(files.findings(), [""; 0]);
    files.topology()["version"] = "v1.33.0".into();
    assert_eq!(files.findings(), ["Deny removed-flag in ClusterClass"]);
    assert_eq!(files.reads.get(), 4);
}
