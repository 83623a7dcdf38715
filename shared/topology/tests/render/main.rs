//! Renders the cases in this folder, and checks origins and limits.

mod limits;
mod origins;

use capi_topology::{Class, Loaded, Rendering, Topology};
use capi_yaml::{Documents, Limits};
use serde_json::Value;

#[cfg(test)]
fn yaml(text: &str) -> Value {
    let document = Documents::new(text, Limits { depth: 200, alias_bytes: 1 << 20 }).next().unwrap().unwrap();
    serde_json::to_value(&*document).unwrap()
}

fn base() -> Value {
    yaml(include_str!("base.yaml"))
}

/// The base objects, keyed by kind, after a merge patch.
#[cfg(test)]
fn inputs(change: &Value) -> (Class, Topology) {
    let mut objects = base()["objects"].take();
    json_patch::merge(&mut objects, change);
    let mut class = Class::read(objects["ClusterClass"].take(), "default");
    class.load(|template| objects.get(&template.kind).cloned().map_or(Loaded::Missing, Loaded::Found));
    (class, Topology::read(objects["Cluster"].take(), "default").unwrap())
}

fn render(change: &Value) -> Rendering {
    let (class, topology) = inputs(change);
    class.render(&topology)
}

fn kinds<K: std::fmt::Debug>(kinds: impl Iterator<Item = K>) -> Value {
    Some(kinds.map(|kind| format!("{kind:?}")).collect::<Vec<_>>()).filter(|kinds| !kinds.is_empty()).into()
}

#[cfg(test)]
fn check(cases: &str) {
    for case in yaml(cases).as_array().unwrap() {
        let (name, (class, topology)) = (&case["name"], inputs(&case["change"]));
        let rendering = class.render(&topology);
        assert_eq!(kinds(rendering.failures.iter().map(|failure| failure.kind)), case["fails"], "{name}");
        if !rendering.is_complete() {
            continue;
        }
        let mut specs = base()["specs"].take();
        if let Some(change) = case.get("specs") {
            json_patch::merge(&mut specs, change);
        }
        let mut unmet: Vec<_> = case["specs"].as_object().into_iter().flat_map(|specs| specs.keys()).collect();
        for rendered in &rendering.objects {
            let role = rendered.role.to_string();
            assert_eq!(rendered.object["spec"], specs[&role], "{name}: {role}");
            unmet.retain(|expected| **expected != role);
        }
        assert!(unmet.is_empty(), "{name}: {unmet:?} not rendered");
        let remarks = [rendering.remarks, class.never_enabled()].concat();
        assert_eq!(kinds(remarks.iter().map(|remark| remark.kind)), case["remarks"], "{name}");
    }
}

#[test]
fn the_base_gives_every_role() {
    let rendering = render(&yaml("{}"));
    let specs: Value =
        rendering.objects.iter().map(|each| (each.role.to_string(), each.object["spec"].clone())).collect();
    assert_eq!(specs, base()["specs"]);
}

#[test]
fn a_key_with_nothing_below_it_does_not_block_the_control_plane_s_fields() {
    let mut objects = base()["objects"].take();
    objects["KubeadmControlPlaneTemplate"]["spec"]["template"]["spec"]["machineTemplate"] = Value::Null;
    let (mut class, topology) = inputs(&yaml("{}"));
    class.load(|template| Loaded::Found(objects[&template.kind].clone()));
    assert_eq!(class.render(&topology).objects[1].object["spec"], base()["specs"]["controlPlane"]);
}

#[test]
fn objects_are_built_as_cluster_api_builds_them() {
    check(include_str!("objects.yaml"));
}

#[test]
fn patches_are_selected_and_applied_as_cluster_api_does() {
    check(include_str!("patches.yaml"));
}

#[test]
fn values_are_worked_out_as_cluster_api_does() {
    check(include_str!("values.yaml"));
}
