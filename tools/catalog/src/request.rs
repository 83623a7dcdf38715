//! AdmissionRequests for objects. kwctl can scaffold only a CREATE.

use serde_json::{Value, json};

/// The parts of an AdmissionRequest that differ.
#[derive(Debug, Clone, Copy, Default)]
pub struct Request<'a> {
    /// The new object. Without one, this is a DELETE.
    pub object: Option<&'a Value>,
    /// The old object. Without one, this is a CREATE.
    pub old_object: Option<&'a Value>,
    /// The subresource.
    pub sub_resource: Option<&'a str>,
    /// The user, `kubernetes-admin` by default. The audit scanner has `""`.
    pub user: Option<&'a str>,
}

impl Request<'_> {
    /// The request as Kubewarden hands it to a policy: what is absent is left out.
    pub fn to_json(self) -> Value {
        let subject = self.object.or(self.old_object).unwrap_or(&Value::Null);
        let (group, version) = split_api_version(subject["apiVersion"].as_str().unwrap_or_default());
        let kind = subject["kind"].as_str().unwrap_or_default();
        let user = self.user.unwrap_or("kubernetes-admin");
        let mut request = json!({
            "uid": "00000000-0000-4000-8000-000000000000",
            "kind": {"group": group, "version": version, "kind": kind},
            "resource": {"group": group, "version": version, "resource": plural_of(kind)},
            "subResource": self.sub_resource,
            "name": subject["metadata"]["name"].as_str(),
            "namespace": subject["metadata"]["namespace"].as_str().filter(|name| !name.is_empty()).unwrap_or("default"),
            "operation": match (self.object, self.old_object) {
                (Some(_), Some(_)) => "UPDATE",
                (Some(_), None) => "CREATE",
                (None, _) => "DELETE",
            },
            "userInfo": if user.is_empty() { json!({}) } else { json!({"username": user}) },
            "object": self.object,
            "oldObject": self.old_object,
        });
        if let Some(members) = request.as_object_mut() {
            members.retain(|_, value| !value.is_null());
        }
        request
    }
}

/// The group and the version of an `apiVersion`.
pub fn split_api_version(api_version: &str) -> (&str, &str) {
    api_version.rsplit_once('/').unwrap_or(("", api_version))
}

/// A kind's resource name, by Kubernetes' usual rule.
fn plural_of(kind: &str) -> String {
    let lower = kind.to_ascii_lowercase();
    match lower.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if lower.ends_with('s') => lower + "es",
        None => lower + "s",
    }
}
