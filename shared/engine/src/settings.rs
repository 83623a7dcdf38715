//! Strict settings.

use capi_model::quote;
use serde_json::{Map, Value};

use crate::{Action, Policy, RuleInfo};

/// The declaration of a setting that one policy has.
#[derive(Debug, Clone, Copy)]
pub struct Setting {
    /// In camelCase.
    pub name: &'static str,
    /// Markdown: what it means.
    pub about: &'static str,
    /// One string or a list.
    pub shape: Shape,
    /// What a valid string is, to complete "must be".
    pub expects: &'static str,
    /// Whether a string is valid.
    pub accepts: fn(&str) -> bool,
    /// A regular expression for the JSON Schema. It must accept nothing that `accepts` refuses, since a bad setting
    /// that gets past the schema stops a PolicyServer.
    pub pattern: &'static str,
}

/// The type of a [`Setting`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A string, with no default.
    Text,
    /// A list of strings, with its default.
    List(&'static [&'static str]),
}

/// A policy's validated settings.
#[derive(Debug, Clone)]
pub struct Settings {
    pub(crate) trial: bool,
    preview: bool,
    pub(crate) lookups: bool,
    pub(crate) allow_exemptions: bool,
    actions: Vec<(&'static str, Action)>,
    values: Vec<(&'static str, Vec<String>)>,
}

impl Settings {
    /// Validates settings. The error names what is wrong.
    pub fn parse(policy: &Policy, json: &str) -> Result<Self, String> {
        let members: Option<Map<String, Value>> =
            serde_json::from_str(json).map_err(|_| "settings must be a mapping")?;
        let mut settings = Self {
            trial: false,
            preview: false,
            lookups: true,
            allow_exemptions: true,
            actions: Vec::new(),
            values: Vec::new(),
        };
        for (key, value) in members.iter().flatten() {
            match (key.as_str(), policy.settings.iter().find(|setting| setting.name == key)) {
                ("rules", _) => settings.actions = parse_actions(policy, value)?,
                ("trial", _) => parse_switch(key, value, &mut settings.trial)?,
                ("preview", _) => parse_switch(key, value, &mut settings.preview)?,
                ("allowExemptions", _) => parse_switch(key, value, &mut settings.allow_exemptions)?,
                ("lookups", _) if policy.looks_up.is_some() => parse_switch(key, value, &mut settings.lookups)?,
                (_, Some(_)) if value.is_null() => {}
                (_, Some(setting)) => settings.values.push((setting.name, parse_values(setting, value)?)),
                (_, None) => {
                    return Err(format!(
                        "unknown setting {}; {} has {}",
                        quote(key),
                        policy.name,
                        setting_names(policy)
                    ));
                }
            }
        }
        Ok(settings)
    }

    /// The strings of a policy's own setting: those given, or else its default.
    pub fn get(&self, setting: &Setting) -> Vec<&str> {
        match (self.values.iter().find(|(name, _)| *name == setting.name), setting.shape) {
            (Some((_, values)), _) => values.iter().map(String::as_str).collect(),
            (None, Shape::List(default)) => default.to_vec(),
            (None, Shape::Text) => Vec::new(),
        }
    }

    /// The action that `rules` gives a rule, or else its default or its preview action.
    pub(crate) fn action_of(&self, rule: &RuleInfo) -> Action {
        match self.actions.iter().find(|(name, _)| *name == rule.name) {
            Some((_, action)) => *action,
            None if self.preview => rule.actions.preview(),
            None => rule.actions.default,
        }
    }
}

fn setting_names(policy: &Policy) -> String {
    let common = ["rules", "trial", "preview", "allowExemptions"].into_iter().chain(policy.looks_up.map(|_| "lookups"));
    common.chain(policy.settings.iter().map(|setting| setting.name)).collect::<Vec<_>>().join(", ")
}

fn parse_switch(key: &str, value: &Value, switch: &mut bool) -> Result<(), String> {
    match value {
        Value::Null => {}
        Value::Bool(value) => *switch = *value,
        _ => return Err(format!("{key} must be true or false")),
    }
    Ok(())
}

fn parse_actions(policy: &Policy, value: &Value) -> Result<Vec<(&'static str, Action)>, String> {
    let entries = match value {
        Value::Null => return Ok(Vec::new()),
        Value::Object(entries) => entries,
        _ => return Err("rules must be a mapping from a rule's name to its action".into()),
    };
    let rules = policy.rules();
    let mut actions = Vec::new();
    for (name, value) in entries {
        let Some(rule) = rules.iter().find(|rule| rule.name == name) else {
            let known: Vec<_> = rules.iter().map(|rule| rule.name).collect();
            return Err(format!("rules: unknown rule {}; {} has {}", quote(name), policy.name, known.join(", ")));
        };
        let wanted = match value {
            Value::Null => continue,
            // YAML 1.1 reads a bare `off` as a boolean.
            Value::Bool(false) => "off",
            Value::Bool(true) => "true",
            Value::String(action) => action,
            _ => "",
        };
        let Some(action) = rule.actions.allowed.iter().find(|action| action.name() == wanted) else {
            let allowed: Vec<_> = rule.actions.allowed.iter().map(|action| action.name()).collect();
            return Err(format!("rules.{name}: {} is not one of {}", quote(wanted), allowed.join(", ")));
        };
        actions.push((rule.name, *action));
    }
    Ok(actions)
}

fn parse_values(setting: &Setting, value: &Value) -> Result<Vec<String>, String> {
    let Setting { name, expects, .. } = setting;
    let items = match (setting.shape, value) {
        (Shape::Text, _) => std::slice::from_ref(value),
        (Shape::List(_), Value::Array(items)) => items,
        (Shape::List(_), _) => return Err(format!("{name} must be a list")),
    };
    let parse = |item: &Value| match item.as_str() {
        Some(text) if (setting.accepts)(text) => Ok(text.to_owned()),
        Some(text) => Err(format!("{name}: {} must be {expects}", quote(text))),
        None => Err(format!("{name}: a value must be a string: {expects}")),
    };
    items.iter().map(parse).collect()
}
