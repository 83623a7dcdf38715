//! The API server's audit log. The policies fail open, and only this log tells a write that they allowed from one that
//! they never judged.

use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

/// The user that policy-server makes its look-ups as.
pub const POLICY_SERVER: &str = "system:serviceaccount:kubewarden:capi-policies";

/// Writes an audit policy into the API server's working folder, and gives the flags that turn it on.
pub(crate) fn flags(folder: &Path) -> Result<[&'static str; 3]> {
    let rules = json!([
        {"level": "Metadata", "users": [POLICY_SERVER]},
        {"level": "Metadata", "verbs": ["create", "update", "patch", "delete", "deletecollection"]},
    ]);
    let policy =
        json!({"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "omitStages": ["RequestReceived"], "rules": rules});
    fs::write(folder.join("audit-policy.json"), policy.to_string())?;
    Ok(["--audit-policy-file=audit-policy.json", "--audit-log-path=audit.log", "--audit-log-maxsize=1000"])
}

/// Every write so far, and every request of policy-server, from the API server's working folder.
pub fn read(folder: &Path) -> Result<Vec<Request>> {
    let log = fs::read_to_string(folder.join("audit.log"))?;
    // The last line may be half written.
    log.split_inclusive('\n').filter(|line| line.ends_with('\n')).map(|line| Ok(serde_json::from_str(line)?)).collect()
}

/// One request to the API server.
#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct Request {
    verb: String,
    #[serde(rename = "requestURI")]
    uri: String,
    user: Value,
    object_ref: Value,
    response_status: Value,
    annotations: BTreeMap<String, String>,
}

impl Request {
    /// Who made it.
    pub fn user(&self) -> &str {
        self.user["username"].as_str().unwrap_or_default()
    }

    /// Whether it is about an object of one of Cluster API's groups.
    pub fn is_about_cluster_api(&self) -> bool {
        self.object_ref["apiGroup"].as_str().is_some_and(|group| group.ends_with("cluster.x-k8s.io"))
    }

    /// Whether the user lacked the permission for it.
    pub fn was_forbidden(&self) -> bool {
        self.annotations.get("authorization.k8s.io/decision").is_some_and(|decision| decision == "forbid")
    }

    /// Whether one of the policies denied it.
    pub fn was_denied(&self) -> bool {
        self.message().contains(".kubewarden.admission\" denied the request")
    }

    /// Whether it passed unchecked, because a webhook gave no answer.
    pub fn failed_open(&self) -> bool {
        self.annotations.keys().any(|key| key.starts_with("failed-open."))
    }

    /// Whether it was sent to one of the mutating policies. The log does not name the validating ones.
    pub fn reached_a_mutating_policy(&self) -> bool {
        self.mutating_calls().next().is_some()
    }

    /// Whether one of the policies changed the object.
    pub fn was_mutated(&self) -> bool {
        self.mutating_calls().any(|call| call.contains("\"mutated\":true"))
    }

    fn mutating_calls(&self) -> impl Iterator<Item = &String> {
        let calls = self.annotations.iter().filter(|(key, _)| key.starts_with("mutation.webhook."));
        calls.map(|(_, call)| call).filter(|call| call.contains(".kubewarden.admission"))
    }

    fn message(&self) -> &str {
        self.response_status["message"].as_str().unwrap_or_default()
    }
}

impl fmt::Display for Request {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} by {} {}", self.verb, self.uri, self.user(), self.message())
    }
}
