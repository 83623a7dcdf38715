//! What is kept of an object that no rule judges.

use std::rc::Rc;

use capi_yaml::{Entry, Node, Scalar, Value};

use crate::kinds::is_of_cluster_api;

/// A part of the name of every cloud's controller manager.
pub(crate) const CLOUD_CONTROLLER: &str = "cloud-controller-manager";

/// An object's header, labels and type, and the keys of its data without their values. A CRD that may describe a judged
/// kind stays whole, and a ConfigMap keeps the values that mention a cloud controller.
pub fn outline(node: &Rc<Node>) -> Rc<Node> {
    let group = node.get("spec").map_or("", |spec| spec.text("group"));
    if node.text("kind") == "CustomResourceDefinition" && is_of_cluster_api(group) {
        return Rc::clone(node);
    }
    rebuild(node, |entry| match entry.name() {
        "apiVersion" | "kind" | "type" => Some(Rc::clone(&entry.value)),
        // kubectl keeps a copy of a Secret's data in an annotation.
        "metadata" => Some(rebuild(&entry.value, |entry| {
            matches!(entry.name(), "name" | "namespace" | "labels").then(|| Rc::clone(&entry.value))
        })),
        "data" | "stringData" | "binaryData" => Some(rebuild(&entry.value, |entry| {
            let text = entry.value.scalar().map_or("", Scalar::text);
            if node.text("kind") == "ConfigMap" && text.contains(CLOUD_CONTROLLER) {
                return Some(Rc::clone(&entry.value));
            }
            let value = Value::Scalar(Scalar::quoted("".into()));
            Some(Rc::new(Node { value, span: entry.value.span.clone(), is_anchored: false }))
        })),
        _ => None,
    })
}

fn rebuild(mapping: &Node, value_of: impl Fn(&Entry) -> Option<Rc<Node>>) -> Rc<Node> {
    let entry = |entry: &Entry| Some(Entry { key: Rc::clone(&entry.key), value: value_of(entry)? });
    let value = Value::Map(mapping.entries().iter().filter_map(entry).collect());
    Rc::new(Node { value, span: mapping.span.clone(), is_anchored: false })
}

#[cfg(test)]
mod tests {
    use capi_yaml::{Documents, Limits};
    use serde_json::json;

    use super::*;

    #[test]
    fn a_secret_keeps_none_of_its_data() {
        let text = "kind: Secret\nmetadata: {name: a, annotations: {copy: hunter2}}\nstringData: {password: hunter2}\n";
        let secret = Documents::new(text, Limits { depth: 9, alias_bytes: 9 }).next().unwrap().unwrap();
        let kept = json!({"kind": "Secret", "metadata": {"name": "a"}, "stringData": {"password": ""}});
        assert_eq!(serde_json::to_value(&*outline(&secret)).unwrap(), kept);
    }
}
