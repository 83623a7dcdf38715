//! Comparing an object with the table, as the API server compares it with the CRD on a server-side apply.
//!
//! A refusal is certain only if no release that serves the object's API version would take it:
//!
//! - Up to v1.10, mutating webhooks dropped nulls and empty values and added missing fields. Since then, converting
//!   v1beta1 still does so whenever a webhook has something to default.
//! - v1beta1 had few limits before v1.10, and a later release may raise a limit, or add a choice or a field.

use capi_model::Segment;
use serde_json::{Map, Value};

use crate::collector::Collector;
use crate::nearest::is_slip;
use crate::node::{Length, Node, Presence};
use crate::{RELEASE, Reason, Refusal, Schema, Type, duplicates, kinds, nearest, schema_of, webhooks};

/// Why the API server would refuse a server-side apply of an object. Certain refusals come first, and there are at
/// most 100 of each sort. A kind or version that the table lacks has none, and `metadata` and `status` are not read.
pub fn refusals(object: &Value) -> Vec<Refusal> {
    let text = |key: &str| object[key].as_str().unwrap_or_default();
    schema_of(text("apiVersion"), text("kind")).map_or_else(Vec::new, |schema| refusals_under(schema, object))
}

/// The same as [`refusals`], under any schema, such as one [from a CRD](Schema::from_open_api). Messages and
/// certainty are still those of Cluster API's own kinds.
pub fn refusals_under(root: Schema, object: &Value) -> Vec<Refusal> {
    let text = |key: &str| object[key].as_str().unwrap_or_default();
    let target = Target { api_version: text("apiVersion"), kind: text("kind"), root };
    let mut found = Collector::default();
    target.check(object, target.root, &mut found);
    found.below_keys(&["spec"], |found| webhooks::check(target.kind, &object["spec"], found));
    found.finish()
}

/// The same as [`refusals`], given only the object's `spec`. Paths still start at the object's root.
pub fn refusals_of_spec(api_version: &str, kind: &str, spec: &Value) -> Vec<Refusal> {
    let Some(target) = Target::find(api_version, kind) else { return Vec::new() };
    let Some(schema) = target.root.field("spec") else { return Vec::new() };
    let mut found = Collector::default();
    found.below_keys(&["spec"], |found| {
        target.check(spec, schema, found);
        webhooks::check(kind, spec, found);
    });
    found.finish()
}

/// The kind and version that an object is written to.
struct Target<'a> {
    api_version: &'a str,
    kind: &'a str,
    root: Schema,
}

impl<'t> Target<'t> {
    fn find(api_version: &'t str, kind: &'t str) -> Option<Self> {
        Some(Self { api_version, kind, root: schema_of(api_version, kind)? })
    }

    fn is_v1beta1(&self) -> bool {
        version_of(self.api_version) == "v1beta1"
    }

    fn check<'a>(&self, value: &'a Value, schema: Schema, found: &mut Collector<'a>) {
        if found.is_full() {
            return;
        }
        match (schema.0, value) {
            (Node::Any, _) | (Node::Boolean, Value::Bool(_)) | (Node::IntegerOrString, Value::String(_)) => {}
            (Node::Number, Value::Number(_)) => {}
            (_, Value::Null) => {
                found.doubtful(Reason::Null, "this field is null; give it a value or leave it out".into())
            }
            (Node::IntegerOrString, _) if whole_number(value).is_some() => {}
            (&Node::Integer { min, max }, _) if let Some(number) = whole_number(value) => {
                self.check_range(number, min, max, found);
            }
            (Node::String(length), Value::String(text)) => check_text(text, *length, found),
            (Node::OneOf(choices), Value::String(text)) => check_choice(text, choices, found),
            (Node::List { item, length, keys }, Value::Array(items)) => {
                check_length(items.len(), *length, "items", found);
                for (index, value) in items.iter().enumerate() {
                    found.below(Segment::Index(index), |found| self.check(value, Schema(item), found));
                }
                duplicates::check(items, keys, found);
            }
            (Node::Map(element), Value::Object(entries)) => {
                for (key, value) in entries {
                    found.below(Segment::Key(key), |found| self.check(value, Schema(element), found));
                }
            }
            (Node::Object { may_be_empty: false, .. }, Value::Object(entries)) if entries.is_empty() => {
                report_empty(found);
            }
            (Node::Object { .. }, Value::Object(entries)) => self.check_fields(entries, schema, found),
            _ => self.report_wrong_type(value, schema, found),
        }
    }

    fn check_fields<'a>(&self, entries: &'a Map<String, Value>, schema: Schema, found: &mut Collector<'a>) {
        // A required field that is misspelt is one fault, so it is not reported as missing too.
        let mut misspelt = Vec::new();
        for (key, value) in entries {
            found.below(Segment::Key(key), |found| match schema.find_field(key) {
                Some(field) if value.is_null() && field.presence == Presence::Defaulted => {}
                Some(field) => self.check(value, field.schema(), found),
                None if found.is_full() => {}
                None => {
                    let absent = schema.fields().map(|field| field.name()).filter(|name| !entries.contains_key(*name));
                    let meant = nearest(key, absent);
                    self.report_unknown(key, meant, found);
                    misspelt.extend(meant.filter(|meant| is_slip(key, meant)));
                }
            });
        }
        for name in schema.fields().filter(|field| field.is_required()).map(|field| field.name()) {
            if !entries.contains_key(name) && !misspelt.contains(&name) {
                found.below_keys(&[name], |found| {
                    if !webhooks::fills_in(self.kind, found.path()) {
                        found.add(Reason::Missing, "this field is required; add it".into(), !self.is_v1beta1());
                    }
                });
            }
        }
    }

    fn report_unknown(&self, key: &str, meant: Option<&str>, found: &mut Collector<'_>) {
        let version = version_of(self.api_version);
        let (problem, is_certain) = match self.in_other_version(found.path()) {
            Some((other, _)) => (format!("this field belongs to {other}, and {version} does not have it"), true),
            None if meant.is_some_and(|meant| is_slip(key, meant)) => ("this field does not exist".into(), true),
            None => (format!("this field does not exist in Cluster API {RELEASE}"), false),
        };
        let message = match meant {
            Some(meant) => format!("{problem}; did you mean \"{meant}\"?"),
            None if is_certain => format!("{problem}; write it in the form of {version}"),
            None => format!("{problem}; unless a newer release has it, check its name and indentation"),
        };
        found.add(Reason::UnknownField, message, is_certain);
    }

    fn report_wrong_type(&self, value: &Value, schema: Schema, found: &mut Collector<'_>) {
        let (wanted, written) = (name_of_type(schema.value_type()), name_of_value(value));
        let other_version = self.in_other_version(found.path());
        let advice = match (schema.value_type(), value) {
            _ if let Some((other, _)) = other_version.filter(|(_, it)| name_of_type(it.value_type()) == written) => {
                format!(", as in {other}; write it in the form of {}", version_of(self.api_version))
            }
            (Type::String, Value::Bool(_) | Value::Number(_)) => "; put the value in quotes".into(),
            (Type::String, Value::Object(_)) => "; if it is text with a colon in it, put it in quotes".into(),
            (Type::Boolean, Value::String(text)) if text.parse::<bool>().is_err() => "; write true or false".into(),
            (Type::Integer | Type::Number, Value::String(text)) if text.parse::<f64>().is_err() => {
                "; write only the number, without a unit or quotes".into()
            }
            (Type::Boolean | Type::Integer | Type::Number, Value::String(_)) => "; write it without quotes".into(),
            _ => String::new(),
        };
        found.certain(Reason::WrongType, format!("this field must be {wanted}, but it is {written}{advice}"));
    }

    fn check_range(&self, number: f64, min: i64, max: i64, found: &mut Collector<'_>) {
        if number < min as f64 {
            found.add(Reason::OutOfRange, format!("this field must be at least {min}"), !self.is_v1beta1());
        } else if number > max as f64 {
            // No release can raise the limit of the Go type.
            found.add(Reason::OutOfRange, format!("this field must be at most {max}"), max >= i32::MAX.into());
        }
    }

    /// The kind's other version and its schema at a path, if it has a field there.
    fn in_other_version(&self, path: &[Segment<'_>]) -> Option<(&'static str, Schema)> {
        let (other, kind) = kinds().find(|&(other, kind)| kind == self.kind && other != self.api_version)?;
        let schema = path.iter().try_fold(schema_of(other, kind)?, |schema, step| match step {
            Segment::Key(key) => schema.field(key),
            Segment::Index(_) => schema.element(),
        })?;
        Some((version_of(other), schema))
    }
}

fn check_text(text: &str, length: Length, found: &mut Collector<'_>) {
    // The limits count characters. A character has at most four bytes, so most texts need not be counted.
    let is_surely_within = text.len().div_ceil(4) >= length.0 as usize && text.len() <= length.1 as usize;
    if !is_surely_within {
        check_length(text.chars().count(), length, "characters", found);
    }
}

fn check_length(count: usize, Length(min, max): Length, unit: &str, found: &mut Collector<'_>) {
    if count == 0 && min > 0 {
        report_empty(found);
    } else if count < min as usize {
        found.doubtful(Reason::TooShort, format!("this field must have at least {min} {unit}"));
    } else if count > max as usize {
        found.doubtful(Reason::TooLong, format!("this field must have at most {max} {unit}"));
    }
}

fn check_choice(text: &str, choices: &[&str], found: &mut Collector<'_>) {
    if text.is_empty() {
        report_empty(found);
    } else if !choices.contains(&text) {
        found.doubtful(Reason::NotAllowed, format!("this field must be one of \"{}\"", choices.join("\", \"")));
    }
}

fn report_empty(found: &mut Collector<'_>) {
    found.doubtful(Reason::Empty, "this field must not be empty; give it a value or leave it out".into());
}

/// Go writes 3.0 as 3, so the API server takes it for a whole number.
fn whole_number(value: &Value) -> Option<f64> {
    value.as_f64().filter(|number| number.fract() == 0.0)
}

fn version_of(api_version: &str) -> &str {
    api_version.rsplit('/').next().unwrap_or_default()
}

fn name_of_type(value_type: Type) -> &'static str {
    match value_type {
        Type::Object | Type::Map => "a mapping",
        Type::List => "a list",
        Type::String => "a string",
        Type::Integer => "a whole number",
        Type::Number => "a number",
        Type::Boolean => "a boolean",
        Type::IntegerOrString => "a whole number or a string",
        Type::Any => "any value",
    }
}

fn name_of_value(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) if whole_number(value).is_some() => "a whole number",
        Value::Number(_) => "a decimal number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "a mapping",
    }
}
