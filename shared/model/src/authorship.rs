//! Who wrote a field, as far as an object's own bookkeeping tells.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::RawObject;

/// The annotation in which `kubectl apply` keeps a copy of the manifest.
pub(crate) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The JSON texts of `managedFields` and of the last-applied annotation. They are large, and seldom needed.
#[derive(Debug, Default)]
pub(crate) struct Authorship<'a> {
    managed_fields: &'a str,
    last_applied: &'a str,
}

#[derive(Deserialize)]
struct Entry<'a> {
    manager: String,
    #[serde(borrow, rename = "fieldsV1")]
    fields: &'a RawValue,
}

impl<'a> Authorship<'a> {
    pub(crate) fn of(raw: &RawObject<'a>) -> Self {
        Self {
            managed_fields: raw.metadata.get("managedFields").unwrap_or_default(),
            last_applied: raw.annotations.get(LAST_APPLIED).unwrap_or_default(),
        }
    }

    pub(crate) fn is_set_only_by_cluster_api(&self, key: &str) -> bool {
        let entries: Vec<Entry<'_>> = serde_json::from_str(self.managed_fields).unwrap_or_default();
        let field = format!("\"f:{key}\"");
        let mut managers = entries.iter().filter(|entry| entry.fields.get().contains(&field)).peekable();
        // A controller that gives no name is listed under that of its program, which is `manager`.
        let is_cluster_api =
            |name: &str| name == "manager" || name.starts_with("capi-") || name.starts_with("cluster-api-");
        managers.peek().is_some()
            && managers.all(|entry| is_cluster_api(&entry.manager))
            && !self.last_applied.contains(key)
    }
}
