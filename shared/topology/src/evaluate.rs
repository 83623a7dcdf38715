//! What a patch's `enabledIf` and values come to, for one control plane, group of workers or infrastructure cluster.

use std::cell::OnceCell;
use std::rc::Rc;

use capi_gotemplate::{Data, Error, Execution, Phase, Reads, Template};
use capi_model::quote;
use serde_json::Value;

use crate::patch::{Operation, Patch, Source};
use crate::variables::{self, Variables};
use crate::work::Work;
use crate::{Failure, FailureKind, FieldPath, Origin, Place, Step, builtins, json, output, path};

pub(crate) const BUILTIN: &str = "builtin";

/// A Go template, which is parsed when it is first needed. Most Clusters leave many patches off.
pub(crate) struct GoTemplate {
    pub(crate) source: String,
    parse: fn(&str) -> Result<Template, Error>,
    parsed: OnceCell<Result<Template, Error>>,
}

impl GoTemplate {
    pub(crate) fn for_patches(source: String) -> Self {
        Self { source, parse: Template::parse, parsed: OnceCell::new() }
    }

    pub(crate) fn for_names(source: String) -> Self {
        Self { source, parse: Template::parse_without_sprig, parsed: OnceCell::new() }
    }

    pub(crate) fn parsed(&self) -> &Result<Template, Error> {
        self.parsed.get_or_init(|| (self.parse)(&self.source))
    }

    pub(crate) fn execute(&self, data: &Data, work: &mut Work) -> Execution {
        match self.parsed() {
            Ok(template) => template.execute(data, &mut work.steps),
            Err(error) => Execution { output: Err(error.clone()), reads: Reads::default() },
        }
    }
}

pub(crate) fn template_failure(error: &Error, origin: Origin, subject: &str) -> Failure {
    let (kind, lead) = match error.problem().phase() {
        _ if error.is_unknown() => (FailureKind::Unsupported, "the Go template's result cannot be worked out"),
        Phase::Parse => (FailureKind::InvalidClass, "the Go template does not parse"),
        Phase::Execute => (FailureKind::TemplateError, "the Go template fails"),
    };
    Failure::new(kind, origin, subject, format!("{lead}: {error}"))
}

/// What all patches of one Cluster see.
pub(crate) struct Globals {
    pub(crate) variables: Variables,
    pub(crate) cluster: Value,
    pub(crate) is_unknown: Option<fn(&str) -> bool>,
    pub(crate) data: OnceCell<Data>,
}

/// What the patches of one control plane, group of workers or infrastructure cluster see.
pub(crate) struct Scope {
    globals: Rc<Globals>,
    overrides: Variables,
    builtin: Value,
    /// The part of the Cluster's topology that is being rendered.
    pub(crate) entry: FieldPath,
    data: OnceCell<Data>,
}

/// An operation's value, and what its Go template read.
pub(crate) type Computed = (Value, Reads);

impl Scope {
    /// `own` is the group of `builtin` that only this scope sees, and its name.
    pub(crate) fn new(
        globals: &Rc<Globals>,
        overrides: Variables,
        own: Option<(&str, Value)>,
        entry: FieldPath,
    ) -> Self {
        let builtin = [("cluster", globals.cluster.clone())].into_iter().chain(own).collect();
        Self { globals: Rc::clone(globals), overrides, builtin, entry, data: OnceCell::new() }
    }

    pub(crate) fn value(&self, name: &str) -> Option<&Value> {
        if name == BUILTIN { Some(&self.builtin) } else { self.variable(name).map(|variable| &variable.value) }
    }

    /// The variable that a path names, the value at the path, and the steps to it within the variable.
    pub(crate) fn follow<'p>(&self, path: &'p [Step]) -> Option<(&'p str, &Value, FieldPath)> {
        let (name, steps) = path.split_first()?;
        let name = name.key()?;
        variables::follow(self.value(name)?, steps).map(|(value, taken)| (name, value, taken))
    }

    /// Where a part of a variable was written.
    pub(crate) fn place(&self, name: &str, steps: &[Step]) -> Option<Place> {
        match name {
            BUILTIN => builtins::source(steps, &self.entry).map(Place::in_cluster),
            _ => self.variable(name).map(|variable| variable.place_of(steps)),
        }
    }

    /// Where the variables were written that a Go template read.
    pub(crate) fn places(&self, reads: &Reads) -> Vec<Place> {
        reads.variables().filter_map(|name| self.place(name, &[])).collect()
    }

    /// The names of the variables that a Go template read, without `builtin`.
    pub(crate) fn variables_in<'s>(&'s self, reads: &'s Reads) -> impl Iterator<Item = &'s str> {
        let all = self.globals.variables.keys().chain(self.overrides.keys()).map(String::as_str);
        all.take_while(|_| reads.everything()).chain(reads.variables())
    }

    /// Whether any string that a Go template read passes a test.
    pub(crate) fn has_read(&self, reads: &Reads, test: &dyn Fn(&str) -> bool) -> bool {
        let names = self.variables_in(reads).chain(reads.everything().then_some(BUILTIN));
        let variables = names.filter_map(|name| self.value(name));
        let builtins = reads.builtins().filter_map(|dotted| self.follow(&FieldPath::of(dotted)).map(|found| found.1));
        variables.chain(builtins).any(|value| json::any_text(value, test))
    }

    pub(crate) fn is_enabled(&self, patch: &Patch, work: &mut Work) -> Result<bool, Box<Failure>> {
        let Some(condition) = &patch.enabled_if else { return Ok(true) };
        let origin = || patch.origin("enabledIf");
        let (value, reads) = self.run(condition, work, &origin, "enabledIf")?;
        match self.reads_unknown(&reads) {
            true => Err(unknown_value(origin()).into()),
            false => Ok(value == Value::Bool(true)),
        }
    }

    pub(crate) fn compute(
        &self,
        operation: &Operation,
        source: &Source,
        work: &mut Work,
    ) -> Result<Computed, Box<Failure>> {
        let value = match source {
            Source::Literal(value) => value,
            Source::Variable(text) => {
                let found = variables::parse_path(text).and_then(|path| self.follow(&path).map(|found| found.1));
                found.ok_or_else(|| self.unset_variable(operation, text))?
            }
            Source::Template(template) => {
                let origin = || operation.origin("valueFrom.template");
                let (value, reads) = self.run(template, work, &origin, &operation.pointer)?;
                // A template that only passes an unknown value on still gives a result, in which that value shows.
                let shows_unknown = || self.globals.is_unknown.is_some_and(|test| json::any_text(&value, &test));
                if self.reads_unknown(&reads) && !shows_unknown() {
                    return Err(unknown_value(origin()).into());
                }
                return Ok((value, reads));
            }
        };
        work.spend_on(value, 0).map_err(|_| Failure::over_limit(operation.origin("path")))?;
        Ok((value.clone(), Reads::default()))
    }

    fn variable(&self, name: &str) -> Option<&variables::Variable> {
        self.overrides.get(name).or_else(|| self.globals.variables.get(name))
    }

    fn data(&self) -> &Data {
        let with = |mut data: Data, variables: &Variables| {
            variables.iter().for_each(|(name, variable)| data.insert(name, &variable.value));
            data
        };
        self.data.get_or_init(|| {
            let global = self.globals.data.get_or_init(|| with(Data::new(), &self.globals.variables));
            let mut data = with(global.clone(), &self.overrides);
            data.insert(BUILTIN, &self.builtin);
            data
        })
    }

    /// Whether a value is filled in later, and so may be of any shape.
    pub(crate) fn is_unknown(&self, value: &Value) -> bool {
        value.as_str().zip(self.globals.is_unknown).is_some_and(|(text, test)| test(text))
    }

    fn reads_unknown(&self, reads: &Reads) -> bool {
        self.globals.is_unknown.is_some_and(|test| self.has_read(reads, &test))
    }

    /// Executes a Go template, and reads its output as YAML.
    fn run(
        &self,
        template: &GoTemplate,
        work: &mut Work,
        origin: &dyn Fn() -> Origin,
        subject: &str,
    ) -> Result<Computed, Box<Failure>> {
        let Execution { output, reads } = template.execute(self.data(), work);
        let origin = || Origin { related: self.places(&reads), ..origin() };
        let failure = match output {
            Err(error) => template_failure(&error, origin(), subject),
            Ok(text) if work.spend(text.len()).is_err() => Failure::over_limit(origin()),
            Ok(text) => match output::read(&text) {
                Ok(value) => return Ok((value, reads)),
                Err(output::Unreadable::OverLimit) => Failure::over_limit(origin()),
                Err(output::Unreadable::Invalid(reason)) => {
                    let message = format!(
                        "the Go template's output is not YAML ({reason}); pass text through quote or toJson, or indent it"
                    );
                    Failure::new(FailureKind::InvalidYaml, origin(), subject, message)
                }
            },
        };
        let has_unknown_source = self.globals.is_unknown.is_some_and(|test| test(&template.source));
        Err(if has_unknown_source || self.reads_unknown(&reads) { unknown_value(origin()) } else { failure }.into())
    }

    fn unset_variable(&self, operation: &Operation, text: &str) -> Failure {
        let origin = operation.origin("valueFrom.variable");
        let Some(path) = variables::parse_path(text) else {
            let message = format!("{} is not a variable's path; an index is a number in brackets", quote(text));
            return Failure::new(FailureKind::UnsetVariable, origin, text, message);
        };
        // The longest part of the path that has a value.
        let known = (1..path.len()).rev().find_map(|length| self.follow(&path[..length]));
        if known.as_ref().is_some_and(|(_, value, _)| self.is_unknown(value)) {
            return unknown_value(origin);
        }
        let group = path::strip_keys(&path, BUILTIN).and_then(|rest| rest.first()?.key());
        let advice = match group {
            Some(group) if self.builtin.get(group).is_none() => "each template sees only the builtins of its own user",
            Some(_) => "set it in the Cluster, or guard the patch with enabledIf",
            None => "set it, give it a default, or guard the patch with enabledIf",
        };
        let place = known.and_then(|(name, _, taken)| self.place(name, &taken));
        let origin = origin.and(place.unwrap_or_else(|| Place::in_cluster(FieldPath::of("spec.topology.variables"))));
        Failure::new(
            FailureKind::UnsetVariable,
            origin,
            text,
            format!("the variable {} is not set; {advice}", quote(text)),
        )
    }
}

pub(crate) fn unknown_value(origin: Origin) -> Failure {
    Failure::new(FailureKind::UnknownValue, origin, "", "the result depends on a value that is not filled in yet")
}
