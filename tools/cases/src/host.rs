//! What runs a case.

use std::cell::RefCell;

use anyhow::Result;
use capi_engine::{ListQuery, LookupError, ObjectSource, Query, Settings, admission};
use serde::Deserialize;
use serde_json::Value;

use crate::{Case, Cluster, Exchange, GetResource, HostCall, ListResources, Outcome};

/// A policy's answer.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Response {
    pub accepted: bool,
    pub message: Option<String>,
    pub code: Option<u16>,
    #[serde(default)]
    pub warnings: Vec<String>,
    pub mutated_object: Option<Value>,
    /// Whether the settings were refused, and nothing was judged.
    #[serde(skip)]
    pub has_invalid_settings: bool,
}

impl Response {
    /// The answer of a host that refused the settings.
    pub fn invalid_settings(message: String) -> Self {
        Self { message: Some(message), has_invalid_settings: true, ..Self::default() }
    }

    /// The answer in one word.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self { has_invalid_settings: true, .. } => Outcome::InvalidSettings,
            Self { accepted: false, code: Some(500), .. } => Outcome::Error,
            Self { accepted: false, .. } => Outcome::Deny,
            Self { mutated_object: Some(_), .. } => Outcome::Fix,
            _ if self.warnings.is_empty() => Outcome::Allow,
            _ => Outcome::Warn,
        }
    }

    /// The lines of the message, then the warnings.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.message.iter().flat_map(|message| message.lines()).chain(self.warnings.iter().map(String::as_str))
    }
}

/// Something that runs policies.
pub trait Host {
    /// Validates the case's settings, and then its request.
    fn answer(&self, case: &Case) -> Result<Response>;
}

/// A host call and its answer.
type Recorded = (HostCall, Result<Value, String>);

/// Runs the policy crates in this process.
pub struct Native;

impl Native {
    /// The answer, and the look-ups of single objects that led to it.
    pub fn record(case: &Case) -> Result<(Response, Vec<Exchange>)> {
        let (response, calls) = Self::record_all(case)?;
        let gets = calls.into_iter().filter_map(|(call, answer)| match call {
            HostCall::Get(query) => Some((query, answer)),
            HostCall::List(_) => None,
        });
        Ok((response, gets.collect()))
    }

    /// The answer, and all host calls that led to it.
    pub fn record_all(case: &Case) -> Result<(Response, Vec<Recorded>)> {
        let policy = case.declaration()?;
        if let Err(message) = Settings::parse(policy, &case.settings().to_string()) {
            return Ok((Response::invalid_settings(message), Vec::new()));
        }
        let recorder = Recorder { cluster: &case.cluster, exchanges: RefCell::default() };
        let response = serde_json::from_slice(&admission::validate(policy, &case.payload(), &recorder))?;
        Ok((response, recorder.exchanges.into_inner()))
    }
}

impl Host for Native {
    fn answer(&self, case: &Case) -> Result<Response> {
        Ok(Self::record(case)?.0)
    }
}

struct Recorder<'a> {
    cluster: &'a Cluster,
    exchanges: RefCell<Vec<Recorded>>,
}

impl ObjectSource for Recorder<'_> {
    fn get(&self, query: &Query<'_>) -> Result<String, LookupError> {
        let call = GetResource::from(query);
        let answer = self.cluster.get(&call);
        self.exchanges.borrow_mut().push((HostCall::Get(call), answer.clone()));
        answer.map(|object| object.to_string()).map_err(|text| LookupError::from_host_text(&text, query))
    }

    fn list(&self, query: &ListQuery<'_>) -> Result<Vec<String>, LookupError> {
        let call = ListResources::from(query);
        let answer = self.cluster.list(&call);
        self.exchanges.borrow_mut().push((HostCall::List(call), answer.clone()));
        let list = answer.map_err(|text| LookupError::from_host_text_of_list(&text))?;
        Ok(list["items"].as_array().into_iter().flatten().map(Value::to_string).collect())
    }
}
