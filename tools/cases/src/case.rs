//! A case, and where cases are kept.

use std::path::Path;

use anyhow::{Context, Result};
use capi_catalog::Request;
use capi_engine::Policy;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Cluster, read_documents, root, yaml_files};

/// A request, and the answer that it must get.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Case {
    /// What the case shows.
    pub name: String,
    /// The policy that judges it.
    pub policy: String,
    /// The new object.
    pub object: Option<Value>,
    /// The old object.
    pub old_object: Option<Value>,
    /// The policy's settings.
    pub settings: Option<Value>,
    /// The subresource.
    pub sub_resource: Option<String>,
    /// The request's options, such as a deletion's `propagationPolicy`.
    pub options: Option<Value>,
    /// The user.
    pub user: Option<String>,
    /// What look-ups find.
    #[serde(default)]
    pub cluster: Cluster,
    /// The answer.
    pub expect: Expect,
    /// The rule of which this is the documented failing example.
    pub rule: Option<String>,
    /// The same case, repaired, if this is a rule's example.
    #[serde(skip)]
    pub passing: Option<Box<Case>>,
}

/// What an answer must be like.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expect {
    /// The outcomes that will do.
    #[serde(deserialize_with = "one_or_many")]
    pub verdict: Vec<Outcome>,
    /// Text that the message and the warnings must hold.
    #[serde(default)]
    pub mentions: Vec<String>,
    /// Text that they must not hold.
    #[serde(default)]
    pub never: Vec<String>,
    /// For a fix, the change.
    #[serde(default)]
    pub patch: json_patch::Patch,
}

/// An answer in one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Outcome {
    Allow,
    Warn,
    Fix,
    Deny,
    InvalidSettings,
    #[serde(skip)]
    Error,
}

fn one_or_many<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Outcome>, D::Error> {
    let value = Value::deserialize(deserializer)?;
    Vec::deserialize(if value.is_array() { value } else { json!([value]) }).map_err(serde::de::Error::custom)
}

impl Case {
    /// The declaration of the case's policy.
    pub fn declaration(&self) -> Result<&'static Policy> {
        capi_catalog::policy(&self.policy).with_context(|| format!("no policy is called {}", self.policy))
    }

    /// The AdmissionRequest.
    pub fn request(&self) -> Value {
        let (object, old_object) = (self.object.as_ref(), self.old_object.as_ref());
        let mut request =
            Request { object, old_object, sub_resource: self.sub_resource.as_deref(), user: self.user.as_deref() }
                .to_json();
        if let Some(options) = &self.options {
            request["options"] = options.clone();
        }
        request
    }

    /// The settings, which hosts always pass as a mapping.
    pub fn settings(&self) -> Value {
        self.settings.clone().unwrap_or_else(|| json!({}))
    }

    /// What a host passes to `validate`.
    pub fn payload(&self) -> Vec<u8> {
        json!({"request": self.request(), "settings": self.settings()}).to_string().into_bytes()
    }

    fn read(mut value: Value, policy: Option<&str>) -> Result<Self> {
        let members = value.as_object_mut().context("a case must be a mapping")?;
        let repair = members.remove("passesWith");
        if let Some(policy) = policy {
            members.entry("policy").or_insert(policy.into());
        }
        if let Some(rule) = members.get("rule").and_then(Value::as_str).map(str::to_owned) {
            members.entry("name").or_insert(format!("the example of {rule}").into());
        }
        let mut case = Self::deserialize(&value).with_context(|| format!("case {}", value["name"]))?;
        if let Some(repair) = repair {
            json_patch::merge(&mut value, &repair);
            let expect = Expect { verdict: vec![Outcome::Allow], ..Expect::default() };
            let name = format!("{}, repaired", case.name);
            case.passing = Some(Box::new(Self { name, expect, rule: None, ..Self::deserialize(&value)? }));
        }
        Ok(case)
    }
}

/// The cases of every policy and of the engine. A rule's example is followed by its repaired form.
pub fn all_cases() -> Result<Vec<Case>> {
    let mut cases = read_folder(&root().join("shared/engine/cases"), None)?;
    for policy in capi_catalog::policies() {
        cases.extend(read_folder(&root().join("policies").join(policy.name).join("cases"), Some(policy.name))?);
    }
    Ok(cases)
}

fn read_folder(folder: &Path, policy: Option<&str>) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for file in yaml_files(folder)? {
        for document in read_documents(&file)? {
            for value in Vec::<Value>::deserialize(document)? {
                let case = Case::read(value, policy).with_context(|| file.display().to_string())?;
                let passing = case.passing.as_deref().cloned();
                cases.extend([case].into_iter().chain(passing));
            }
        }
    }
    Ok(cases)
}
