//! Each policy's match condition, which keeps the requests in which it can find nothing from leaving the API server.
//!
//! A condition is data, so that a test can hold it against every case without an API server.

use std::collections::BTreeSet;

use capi_engine::Policy;
use capi_model::{Kind, Role};

/// What a request must be like. A field is a dotted path from the object's root.
pub(super) enum Condition {
    IsUpdate,
    IsOfKind(BTreeSet<&'static str>),
    Has(&'static str),
    HasOwner(&'static str),
    ChangesSpec,
    ChangesAnnotation(&'static str),
    Not(Box<Self>),
    Any(Vec<Self>),
    All(Vec<Self>),
}

use Condition::*;

pub(super) fn of(policy: &Policy) -> Condition {
    // The engine answers the other updates before it runs any rule.
    let annotations = policy.watched_annotations.iter().map(|key| ChangesAnnotation(key));
    let mut all = vec![only_if(IsUpdate, Any([ChangesSpec].into_iter().chain(annotations).collect()))];
    if !policy.fixes_while_deleting {
        all.push(only_if(IsUpdate, Not(Has("metadata.deletionTimestamp").into())));
    }
    for (applies, need) in needs(policy.name) {
        all.push(only_if(IsOfKind(policy.kinds().filter(|kind| applies(*kind)).map(|kind| kind.name).collect()), need));
    }
    All(all)
}

/// Some of a policy's kinds, and what all of its rules need before they find anything in those.
type Need = (fn(Kind) -> bool, Condition);

fn needs(policy: &str) -> Vec<Need> {
    match policy {
        "cluster-topology" => vec![(|kind| kind == Kind::CLUSTER, Has("spec.topology"))],
        "kubeadm-config" => vec![(|kind| kind.role == Role::Machine, Not(Has("spec.bootstrap.dataSecretName").into()))],
        "machinepool-bootstrap" => vec![
            (|kind| kind.role == Role::BootstrapConfig, All(vec![IsUpdate, HasOwner("MachinePool")])),
            (|kind| kind.role != Role::BootstrapConfig, Has("spec.template.spec.bootstrap.dataSecretName")),
        ],
        "provider-id" => vec![
            (
                |kind| matches!(kind.role, Role::Machine | Role::InfraMachine | Role::InfraPoolMember),
                Has("spec.providerID"),
            ),
            (|kind| matches!(kind.role, Role::MachinePool | Role::InfraPool), Has("spec.providerIDList")),
        ],
        _ => Vec::new(),
    }
}

/// Lets the requests that meet `when` pass only if they meet `need` too.
fn only_if(when: Condition, need: Condition) -> Condition {
    Any(vec![Not(when.into()), need])
}

impl Condition {
    /// The condition in the API server's expression language.
    pub(super) fn to_cel(&self) -> String {
        let join = |parts: &[Self], operator| {
            let parts: Vec<_> = parts.iter().map(Self::to_cel).collect();
            format!("({})", parts.join(operator))
        };
        let changes = |field: &str| format!("object.{field} != oldObject.{field}");
        match self {
            IsUpdate => "request.operation == 'UPDATE'".into(),
            IsOfKind(names) => format!("request.kind.kind in ['{}']", Vec::from_iter(names.clone()).join("', '")),
            Has(field) => format!("object.?{}.hasValue()", field.replace('.', ".?")),
            HasOwner(kind) => format!("object.metadata.?ownerReferences.orValue([]).exists(o, o.kind == '{kind}')"),
            ChangesSpec => changes("?spec"),
            ChangesAnnotation(key) => changes(&format!("metadata.?annotations[?'{key}']")),
            Not(condition) => format!("!({})", condition.to_cel()),
            Any(parts) => join(parts, " || "),
            All(parts) => join(parts, " && "),
        }
    }
}

#[cfg(test)]
mod tests {
    use anyhow::Result;
    use capi_cases::{Case, Host, Native};
    use serde_json::Value;

    use super::*;

    fn is_met(condition: &Condition, request: &Value) -> bool {
        let (new, old) = (&request["object"], &request["oldObject"]);
        match condition {
            IsUpdate => request["operation"] == "UPDATE",
            IsOfKind(names) => names.iter().any(|name| request["kind"]["kind"] == *name),
            Has(field) => !field.split('.').fold(new, |value, key| &value[key]).is_null(),
            HasOwner(kind) => {
                new["metadata"]["ownerReferences"].as_array().into_iter().flatten().any(|owner| owner["kind"] == *kind)
            }
            ChangesSpec => new["spec"] != old["spec"],
            ChangesAnnotation(key) => new["metadata"]["annotations"][key] != old["metadata"]["annotations"][key],
            Not(condition) => !is_met(condition, request),
            Any(parts) => parts.iter().any(|part| is_met(part, request)),
            All(parts) => parts.iter().all(|part| is_met(part, request)),
        }
    }

    /// Every rule has a case, so this fails when a new rule finds something that its policy's condition keeps back.
    #[test]
    fn no_case_with_a_finding_or_a_repair_is_kept_back() -> Result<()> {
        // The API server refuses a wrong type itself, and the chart's rules name only known API versions.
        let is_moot = |line: &str| line.starts_with("wrong-type: ") || line.starts_with("unknown-api-version: ");
        let mut kept_back = 0;
        for original in capi_cases::all_cases()? {
            for policy in capi_catalog::policies() {
                let settings = original.settings.clone().filter(|_| original.policy == policy.name);
                let case = Case { policy: policy.name.into(), settings, ..original.clone() };
                if is_met(&of(policy), &case.request()) {
                    continue;
                }
                kept_back += 1;
                let answer = Native.answer(&case)?;
                let is_silent = answer.mutated_object.is_none() && answer.lines().all(is_moot);
                assert!(is_silent || answer.has_invalid_settings, "{}: {}: {answer:?}", policy.name, case.name);
            }
        }
        assert!(kept_back > 100, "only {kept_back} requests were kept back");
        Ok(())
    }
}
