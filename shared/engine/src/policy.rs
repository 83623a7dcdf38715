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
        self.known_kinds().filter(|kind| (self.judges)(*kind))
    }

    /// The kinds that it may look up.
    pub fn grants(&self) -> impl Iterator<Item = Kind> {
        self.known_kinds().filter(|kind| !self.masks(*kind).is_empty())
    }

    /// The kinds that it may list, in every namespace.
    pub fn lists(&self) -> impl Iterator<Item = Kind> {
        self.is_composed().then_some(Kind::CLUSTER).into_iter()
    }

    /// The policies whose rules it runs on the objects that it renders.
    pub fn composes(&self) -> Vec<&'static Policy> {
        self.rule_sets.iter().flat_map(|set| set.composes()).copied().collect()
    }

    /// Only such a policy meets the class-only kinds, so that they never widen what the others judge or read.
    pub(crate) fn is_composed(&self) -> bool {
        self.rule_sets.iter().any(|set| !set.composes().is_empty())
    }

    fn known_kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::all().chain(self.is_composed().then(Kind::class_only).into_iter().flatten())
    }

    pub(crate) fn covers(&self, kind: Kind, operation: Operation) -> bool {
        self.operations.contains(&operation) && (!kind.is_class_only() || self.is_composed()) && (self.judges)(kind)
    }
}
