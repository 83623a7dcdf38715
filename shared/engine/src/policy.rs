//! Policy declarations.

use capi_model::Kind;
use serde::Deserialize;

use crate::{Action, RuleInfo, RuleSet, Setting, builtin};

/// What a request does to an object.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[allow(missing_docs)]
pub enum Operation {
    Create,
    Update,
    Delete,
    Connect,
}

/// A policy's declaration. Its module metadata, chart entry and Artifact Hub package are generated from this.
pub struct Policy {
    /// The name of its folder, module and OCI repository.
    pub name: &'static str,
    /// One sentence on what it does.
    pub summary: &'static str,
    /// Its rules, in the order in which findings are listed.
    pub rule_sets: &'static [&'static dyn RuleSet],
    /// Its own settings, beside those that every policy has.
    pub settings: &'static [Setting],
    /// The operations that it judges.
    pub operations: &'static [Operation],
    /// Whether it judges a kind.
    pub judges: fn(Kind) -> bool,
    /// The field masks with which it looks a kind up. It has no grant for a kind with none.
    pub looks_up: Option<fn(Kind) -> Vec<String>>,
    /// The annotations whose change, like that of `spec`, makes an update worth judging.
    pub watched_annotations: &'static [&'static str],
    /// Whether its fixes still apply to an object that is being deleted.
    pub fixes_while_deleting: bool,
}

impl Policy {
    /// What a declaration leaves unsaid: it judges writes, by the object alone.
    pub const DEFAULTS: Self = Self {
        name: "",
        summary: "",
        rule_sets: &[],
        settings: &[],
        operations: &[Operation::Create, Operation::Update],
        judges: |_| false,
        looks_up: None,
        watched_annotations: &[],
        fixes_while_deleting: false,
    };

    /// The policy's own rules.
    pub fn own_rules(&self) -> Vec<RuleInfo> {
        let mut rules = Vec::with_capacity(32);
        self.rule_sets.iter().for_each(|set| set.describe(&mut rules));
        rules
    }

    /// The policy's own rules, then the engine's that apply to it.
    pub fn rules(&self) -> Vec<RuleInfo> {
        let mut rules = self.own_rules();
        rules.extend(builtin::wrong_type(self));
        rules.extend(self.looks_up.map(|_| builtin::LOOKUP_FAILED));
        rules.push(builtin::UNKNOWN_API_VERSION);
        rules
    }

    /// Whether any rule can repair.
    pub fn is_mutating(&self) -> bool {
        self.own_rules().iter().any(|rule| rule.actions.allowed.contains(&Action::Fix))
    }

    /// The kinds that it judges.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::all().filter(|kind| (self.judges)(*kind))
    }

    /// The kinds that it may look up.
    pub fn grants(&self) -> impl Iterator<Item = Kind> {
        Kind::all().filter(|kind| !self.masks(*kind).is_empty())
    }

    pub(crate) fn masks(&self, kind: Kind) -> Vec<String> {
        self.looks_up.map(|masks| masks(kind)).unwrap_or_default()
    }

    pub(crate) fn covers(&self, kind: Kind, operation: Operation) -> bool {
        self.operations.contains(&operation) && (self.judges)(kind)
    }
}
