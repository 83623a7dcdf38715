//! From a patched template back into the object that is made of it.

use serde_json::Value;

use crate::objects::Draft;
use crate::patching::Patched;
use crate::{
    Document, Failure, FailureKind, FieldPath, Origin, Place, Remark, Rendered, Role, TemplateRef, json, remarks,
};

/// The fields of a control plane that Cluster API puts back after patching, if the unpatched object had them.
const KEPT_FIELDS: [&str; 15] = [
    "spec.version",
    "spec.replicas",
    "spec.rollout.after",
    "spec.machineTemplate.metadata",
    "spec.machineTemplate.infrastructureRef",
    "spec.machineTemplate.readinessGates",
    "spec.machineTemplate.nodeDrainTimeout",
    "spec.machineTemplate.nodeVolumeDetachTimeout",
    "spec.machineTemplate.nodeDeletionTimeout",
    "spec.machineTemplate.spec.infrastructureRef",
    "spec.machineTemplate.spec.readinessGates",
    "spec.machineTemplate.spec.taints",
    "spec.machineTemplate.spec.deletion.nodeDrainTimeoutSeconds",
    "spec.machineTemplate.spec.deletion.nodeVolumeDetachTimeoutSeconds",
    "spec.machineTemplate.spec.deletion.nodeDeletionTimeoutSeconds",
];

/// Copies `spec.template.spec` from the patched template into the object, and gives the fields that were then put back.
pub(crate) fn copy_back(
    role: &Role,
    template: &Value,
    patched: &mut Patched,
    draft: &mut Draft,
    remarks: &mut Vec<Remark>,
) -> Vec<&'static str> {
    const BODY: &str = "spec.template.spec";
    let body = match FieldPath::of(BODY).find(&patched.document) {
        Some(_) => Some(json::take(&mut patched.document, BODY)),
        None => {
            patched.writes.clear();
            json::get(template, BODY).cloned().filter(|_| *role != Role::ControlPlane)
        }
    };
    if role.stays_a_template() {
        // All but the body is as it was.
        let members = |dotted, except: &str| -> Value {
            json::entries(template, dotted)
                .filter(|(key, _)| *key != except)
                .map(|(k, v)| (k.clone(), v.clone()))
                .collect()
        };
        draft.set("spec", members("spec", "template"), None);
        if json::get(template, "spec.template").is_some() {
            draft.set("spec.template", members("spec.template", "spec"), None);
        }
    }
    let Some(body) = body else { return Vec::new() };
    let kept = KEPT_FIELDS.into_iter().filter(|_| *role == Role::ControlPlane);
    let kept: Vec<_> = kept.filter_map(|field| Some((field, json::get(&draft.object, field)?.clone()))).collect();
    draft.set(if role.stays_a_template() { BODY } else { "spec" }, body, None);
    let put_back = kept.into_iter().map(|(field, value)| {
        remarks.extend(remarks::of_kept_field(field, json::get(&draft.object, field), &value, &patched.writes));
        draft.set(field, value, None);
        field
    });
    put_back.collect()
}

/// The failure to set `field`, at the parent that is no mapping.
pub(crate) fn blocked_field(rendered: &Rendered, field: &str, template: &TemplateRef) -> Failure {
    let path = FieldPath::of(field);
    let blocker = (1..path.len()).map(|length| FieldPath(path[..length].into()));
    let blocker =
        blocker.into_iter().find(|parent| parent.find(&rendered.object).is_some_and(|value| !value.is_object()));
    let origin = match &blocker {
        Some(blocker) => rendered.origin(blocker),
        None => Origin::at(Place { document: Document::Template(template.clone()), path: FieldPath::of("spec") }),
    };
    let message = format!("Cluster API cannot set {field}, because {} is not a mapping", blocker.unwrap_or(path));
    Failure::new(FailureKind::BlockedField, origin, field, message)
}
