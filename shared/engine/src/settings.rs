//! Strict settings.

use std::fmt;

use capi_model::quote;
use serde_json::{Map, Value};

use crate::{Action, Policy, RuleInfo};

/// The name of the switch with which a policy that [lists](Policy::lists) Clusters stops doing so.
pub const LIST_CLUSTERS: &str = "listClusters";
/// The name of the setting that holds the settings of the policies which one [composes](Policy::composes), each under
/// its name. `false` there disables a policy.
pub const POLICIES: &str = "policies";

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
    pub(crate) list_clusters: bool,
    composed: Vec<Composed>,
}

/// An enabled policy that another is composed of, and its settings.
#[derive(Clone)]
struct Composed(&'static Policy, Settings);

impl fmt::Debug for Composed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple(self.0.name).field(&self.1).finish()
    }
}

impl Settings {
    /// Validates settings. The error names what is wrong.
    pub fn parse(policy: &Policy, json: &str) -> Result<Self, String> {
        let members: Option<Map<String, Value>> =
            serde_json::from_str(json).map_err(|_| "settings must be a mapping")?;
        Self::read(policy, members.as_ref(), false)
    }

    fn read(policy: &Policy, members: Option<&Map<String, Value>>, preview: bool) -> Result<Self, String> {
        let mut settings = Self {
            trial: false,
            preview,
            list_clusters: true,
            composed: Vec::new(),
            lookups: true,
            allow_exemptions: true,
            actions: Vec::new(),
            values: Vec::new(),
        };
        for (key, value) in members.into_iter().flatten() {
            match (key.as_str(), policy.settings.iter().find(|setting| setting.name == key)) {
                ("rules", _) => settings.actions = parse_actions(policy, value)?,
                ("trial", _) => parse_switch(key, value, &mut settings.trial)?,
                ("preview", _) => parse_switch(key, value, &mut settings.preview)?,
                ("allowExemptions", _) => parse_switch(key, value, &mut settings.allow_exemptions)?,
                ("lookups", _) if policy.looks_up.is_some() => parse_switch(key, value, &mut settings.lookups)?,
                (LIST_CLUSTERS, _) if policy.is_composed() => parse_switch(key, value, &mut settings.list_clusters)?,
                (POLICIES, _) if policy.is_composed() => {}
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
        if policy.is_composed() {
            settings.compose(policy, members.and_then(|members| members.get(POLICIES)).unwrap_or(&Value::Null))?;
        }
        Ok(settings)
    }

    /// Reads the other policies' settings. Their rules keep the actions that those give them.
    fn compose(&mut self, policy: &Policy, given: &Value) -> Result<(), String> {
        let others = policy.composes();
        if !given.is_null() && !given.is_object() {
            return Err(format!("{POLICIES} must be a mapping from a policy's name to its settings"));
        }
        let mut names = given.as_object().into_iter().flat_map(Map::keys);
        if let Some(name) = names.find(|name| others.iter().all(|other| other.name != *name)) {
            let known: Vec<_> = others.iter().map(|other| other.name).collect();
            return Err(format!(
                "{POLICIES}: unknown policy {}; {} runs {}",
                quote(name),
                policy.name,
                known.join(", ")
            ));
        }
        for other in others {
            let settings = match &given[other.name] {
                Value::Bool(false) => continue,
                members @ (Value::Null | Value::Object(_)) => Self::read(other, members.as_object(), self.preview),
                _ => Err("settings must be a mapping, or false".into()),
            };
            let settings = settings.map_err(|message| format!("{POLICIES}.{}: {message}", other.name))?;
            for rule in other.own_rules() {
                // The list is searched for every rule on every object, so it holds only what differs.
                if settings.action_of(&rule) != self.action_of(&rule) {
                    self.actions.push((rule.name, settings.action_of(&rule)));
                }
            }
            self.composed.push(Composed(other, settings));
        }
        Ok(())
    }

    pub(crate) fn composed(&self) -> impl Iterator<Item = (&'static Policy, &Self)> {
        self.composed.iter().map(|Composed(policy, settings)| (*policy, settings))
    }

    /// Whether an annotation may exempt from a rule. For another policy's rule, that policy must allow it too.
    pub(crate) fn allows_exemption(&self, rule: &str) -> bool {
        let mut strict = self.composed().filter(|(_, settings)| !settings.allow_exemptions);
        self.allow_exemptions && !strict.any(|(policy, _)| policy.own_rules().iter().any(|own| own.name == rule))
    }

    /// Whether `preview` is on, for a released rule that now judges more kinds and is not to deny those by default.
    pub fn is_preview(&self) -> bool {
        self.preview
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
    let common = common.chain([LIST_CLUSTERS, POLICIES].into_iter().filter(|_| policy.is_composed()));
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
