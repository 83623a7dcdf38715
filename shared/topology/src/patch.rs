//! A class's patches, and the templates that each selects.

use std::rc::Rc;

use serde_json::Value;

use crate::evaluate::GoTemplate;
use crate::{FieldPath, Origin, Place, TemplateRef, WorkerKind, json};

/// Who uses a template, as selectors tell them apart.
#[derive(Clone, Copy)]
pub(crate) enum Holder<'a> {
    InfrastructureCluster,
    /// The control plane's own template, and that of its machines.
    ControlPlane,
    /// Workers of the class with this name.
    Workers(WorkerKind, &'a str),
}

pub(crate) struct Patch {
    pub(crate) name: Rc<str>,
    index: usize,
    pub(crate) enabled_if: Option<GoTemplate>,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) is_external: bool,
    /// Whether an extension may define variables that the class does not list.
    pub(crate) discovers_variables: bool,
}

pub(crate) struct Definition {
    api_version: String,
    kind: String,
    resources: Value,
    pub(crate) operations: Vec<Rc<Operation>>,
}

pub(crate) struct Operation {
    pub(crate) patch: Rc<str>,
    /// The positions of its patch, of its definition and of itself.
    position: [usize; 3],
    pub(crate) action: Action,
    /// The JSON pointer, as written.
    pub(crate) pointer: String,
}

pub(crate) enum Action {
    Add(Source),
    Replace(Source),
    Remove,
    /// Cluster API's webhook refuses the class.
    Invalid,
}

/// Where an operation takes its value from.
pub(crate) enum Source {
    Literal(Value),
    Variable(String),
    Template(GoTemplate),
}

impl Patch {
    pub(crate) fn read((index, mut patch): (usize, Value)) -> Self {
        let name: Rc<str> = json::name(&patch, "name").into();
        let definitions = json::take_items(&mut patch, "definitions").into_iter().enumerate();
        let definitions: Vec<_> =
            definitions.map(|(position, json)| Definition::read(json, &name, [index, position])).collect();
        let enabled_if = Some(json::take_text(&mut patch, "enabledIf")).filter(|source| !source.is_empty());
        let discovery = ["external.discoverVariablesExtension"];
        Self {
            enabled_if: enabled_if.map(GoTemplate::for_patches),
            is_external: definitions.is_empty() && json::get(&patch, "external").is_some(),
            discovers_variables: json::first(&patch, &discovery).is_some(),
            name,
            index,
            definitions,
        }
    }

    pub(crate) fn selects(&self, holder: Holder<'_>, template: &TemplateRef) -> bool {
        self.definitions.iter().any(|definition| definition.selects(holder, template))
    }

    /// One of the patch's own fields.
    pub(crate) fn origin(&self, field: &str) -> Origin {
        let path = FieldPath::of("spec.patches").index(self.index).key(field);
        Origin { patch: Some(self.name.to_string()), ..Origin::at(Place::in_class(path)) }
    }
}

impl Definition {
    fn read(mut definition: Value, patch: &Rc<str>, [patch_index, index]: [usize; 2]) -> Self {
        let operations = json::take_items(&mut definition, "jsonPatches").into_iter().enumerate();
        let operations = operations.map(|(position, mut operation)| {
            let source = Source::read(&mut operation);
            let action = match (json::text(&operation, "op"), source) {
                ("add", Some(source)) => Action::Add(source),
                ("replace", Some(source)) => Action::Replace(source),
                ("remove", _) => Action::Remove,
                _ => Action::Invalid,
            };
            let pointer = json::take_text(&mut operation, "path");
            Rc::new(Operation { patch: Rc::clone(patch), position: [patch_index, index, position], action, pointer })
        });
        Self {
            operations: operations.collect(),
            api_version: json::take_text(&mut definition, "selector.apiVersion"),
            kind: json::take_text(&mut definition, "selector.kind"),
            resources: json::take(&mut definition, "selector.matchResources"),
        }
    }

    /// Whether the selector has this template's kind and API version.
    pub(crate) fn fits(&self, template: &TemplateRef) -> bool {
        self.kind == template.kind && self.api_version == template.api_version
    }

    /// The selector's `matchResources`.
    pub(crate) fn resources(&self) -> &Value {
        &self.resources
    }

    pub(crate) fn selects(&self, holder: Holder<'_>, template: &TemplateRef) -> bool {
        let is_set = |key| self.resources.get(key) == Some(&Value::Bool(true));
        let has_class = |list, class| {
            json::items(&self.resources, list).iter().filter_map(Value::as_str).any(|name| matches_class(name, class))
        };
        self.fits(template)
            && match holder {
                Holder::InfrastructureCluster => is_set("infrastructureCluster"),
                Holder::ControlPlane => is_set("controlPlane"),
                Holder::Workers(WorkerKind::Deployment, class) => has_class("machineDeploymentClass.names", class),
                Holder::Workers(WorkerKind::Pool, class) => has_class("machinePoolClass.names", class),
            }
    }
}

pub(crate) fn matches_class(pattern: &str, class: &str) -> bool {
    pattern == class
        || pattern.strip_prefix('*').is_some_and(|suffix| class.ends_with(suffix))
        || pattern.strip_suffix('*').is_some_and(|prefix| class.starts_with(prefix))
}

impl Source {
    /// `None` unless exactly one source is given.
    fn read(operation: &mut Value) -> Option<Self> {
        let variable = json::take_text(operation, "valueFrom.variable");
        let template = json::take_text(operation, "valueFrom.template");
        match (json::take(operation, "value"), variable.is_empty(), template.is_empty()) {
            (Value::Null, false, true) => Some(Self::Variable(variable)),
            (Value::Null, true, false) => Some(Self::Template(GoTemplate::for_patches(template))),
            (Value::Null, ..) => None,
            (value, true, true) => Some(Self::Literal(value)),
            _ => None,
        }
    }
}

impl Operation {
    pub(crate) fn source(&self) -> Option<&Source> {
        match &self.action {
            Action::Add(source) | Action::Replace(source) => Some(source),
            Action::Remove | Action::Invalid => None,
        }
    }

    /// One of the operation's fields, by its dotted keys.
    pub(crate) fn origin(&self, field: &str) -> Origin {
        let [patch, definition, operation] = self.position;
        let definition = FieldPath::of("spec.patches").index(patch).key("definitions").index(definition);
        let path = definition.key("jsonPatches").index(operation).keys(field);
        Origin { patch: Some(self.patch.to_string()), ..Origin::at(Place::in_class(path)) }
    }
}
