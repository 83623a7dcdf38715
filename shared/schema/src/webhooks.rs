//! What Cluster API's own webhooks add to the CRDs. These are the checks that a class's patches commonly run into.
//!
//! Sources: `KubeadmConfigSpec.Validate` in `api/bootstrap/kubeadm/v1beta2/kubeadmconfig_types.go`, and
//! `controlplane/kubeadm/internal/webhooks`, in <https://github.com/kubernetes-sigs/cluster-api>.

use capi_model::Segment;
use serde_json::Value;

use crate::collector::Collector;
use crate::{Reason, duplicates};

/// Whether a mutating webhook sets this field when it is absent, so that the CRD's `required` is met.
pub(crate) fn fills_in(kind: &str, path: &[Segment<'_>]) -> bool {
    use Segment::Key;
    match path {
        [Key("spec"), Key("rollout"), Key("strategy"), Key("type")] => {
            matches!(kind, "KubeadmControlPlane" | "MachineDeployment")
        }
        [Key("spec"), Key("selector")] => matches!(kind, "MachineDeployment" | "MachineSet"),
        _ => false,
    }
}

/// Checks an object's `spec`, at which the collector stands.
pub(crate) fn check(kind: &str, spec: &Value, found: &mut Collector<'_>) {
    let keys: &[&str] = match kind {
        "KubeadmConfig" => &[],
        "KubeadmConfigTemplate" => &["template", "spec"],
        "KubeadmControlPlane" => &["kubeadmConfigSpec"],
        "KubeadmControlPlaneTemplate" => &["template", "spec", "kubeadmConfigSpec"],
        _ => return,
    };
    let config = keys.iter().fold(spec, |value, key| &value[key]);
    let etcd = &config["clusterConfiguration"]["etcd"];
    found.below_keys(keys, |found| {
        found.below_keys(&["files"], |found| {
            duplicates::check(items(&config["files"]), &["path"], found);
            check_each_has_one_of(&config["files"], ["content", "contentFrom"], found);
        });
        found.below_keys(&["users"], |found| check_each_has_one_of(&config["users"], ["passwd", "passwdFrom"], found));
        if kind.starts_with("KubeadmControlPlane") {
            found.below_keys(&["clusterConfiguration", "etcd"], |found| {
                check_one_of(etcd, ["local", "external"], found)
            });
        }
    });
    if let ("KubeadmControlPlane", Some(replicas)) = (kind, spec["replicas"].as_f64()) {
        found.below_keys(&["replicas"], |found| check_replicas(replicas, is_set(&etcd["external"]), found));
    }
}

fn check_replicas(replicas: f64, has_external_etcd: bool, found: &mut Collector<'_>) {
    if replicas <= 0.0 {
        found.certain(Reason::OutOfRange, "a control plane needs at least one machine".into());
    } else if replicas % 2.0 == 0.0 && !has_external_etcd {
        let message = "a control plane that runs its own etcd must have an odd number of machines, such as 1, 3 or 5";
        found.certain(Reason::EvenControlPlane, message.into());
    }
}

fn check_each_has_one_of(list: &Value, keys: [&'static str; 2], found: &mut Collector<'_>) {
    for (index, item) in items(list).iter().enumerate() {
        found.below(Segment::Index(index), |found| check_one_of(item, keys, found));
    }
}

fn check_one_of(object: &Value, [first, second]: [&'static str; 2], found: &mut Collector<'_>) {
    if is_set(&object[first]) && is_set(&object[second]) {
        let message = format!("this field cannot be set together with \"{first}\"; keep only one of them");
        found.below_keys(&[second], |found| found.certain(Reason::Conflict, message));
    }
}

/// Whether a webhook sees a value. It decodes the object into Go types, where an empty value is no value.
fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => fields.values().any(is_set),
        Value::Bool(_) | Value::Number(_) => true,
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
