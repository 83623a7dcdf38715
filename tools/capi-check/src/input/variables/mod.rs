//! The values of `--var`, filled in as Flux does it.
//!
//! Flux writes each object out as YAML, replaces text, and reads the result. Doing that value by value keeps each in its
//! place. Flux writes quotes only where a value needs them, so a number or a list can come of any value on one line.

mod expand;
mod mask;

use std::rc::Rc;

use capi_model::quote;
use capi_schema::{Schema, Type};
use capi_yaml::{Node, Typed};

use self::expand::{Values, expand};
pub(super) use self::mask::Masked;
use super::tree::{self, Child};

/// As a label or an annotation with the value `disabled`, this makes Flux leave an object alone.
pub(super) const SWITCH: &str = "kustomize.toolkit.fluxcd.io/substitute";

#[derive(Default)]
pub(crate) struct Variables(Values);

impl Variables {
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.0.insert(variable_name(name)?.into(), value.replace('\n', ""));
        Ok(())
    }

    /// The object with its variables filled in, and the offsets of the strings that Flux would make something else of.
    /// As in Flux, not even defaults apply if no variable is given.
    pub(super) fn fill(&self, object: &Rc<Node>, text: &str) -> (Rc<Node>, Vec<usize>) {
        if self.0.is_empty() || is_left_alone(|map| Some(object.get("metadata")?.get(map)?.text(SWITCH))) {
            return (Rc::clone(object), Vec::new());
        }
        let mut filling = Filling { values: &self.0, text, retyped: Vec::new() };
        let schema = capi_schema::schema_of(object.text("apiVersion"), object.text("kind"));
        (filling.node(object, schema, false), filling.retyped)
    }
}

/// The name, if Flux accepts it.
pub(crate) fn variable_name(name: &str) -> Result<&str, String> {
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let refusal = || format!("{} cannot name a variable; use letters, digits and _, and no digit first", quote(name));
    is_name.then_some(name).ok_or_else(refusal)
}

/// Whether Flux is told to fill in no variables in an object. `switch_in` reads the switch in a map of its metadata.
pub(super) fn is_left_alone<'a>(switch_in: impl Fn(&str) -> Option<&'a str>) -> bool {
    ["labels", "annotations"].into_iter().any(|map| switch_in(map) == Some("disabled"))
}

struct Filling<'a> {
    values: &'a Values,
    /// The text of the object's file.
    text: &'a str,
    retyped: Vec<usize>,
}

impl Filling<'_> {
    fn node(&mut self, node: &Rc<Node>, schema: Option<Schema>, is_in_metadata: bool) -> Rc<Node> {
        if node.scalar().is_some() {
            let wants_text = is_in_metadata || schema.is_some_and(|schema| schema.value_type() == Type::String);
            return self.scalar(node, wants_text);
        }
        tree::with_children(node, |role, child| match role {
            Child::Key => {
                self.filled(child).map_or_else(|| Rc::clone(child), |key| tree::string(&key, child.span.clone()))
            }
            Child::Item => self.node(child, schema.and_then(Schema::element), is_in_metadata),
            Child::ValueOf(key) => {
                let schema = schema.and_then(|schema| schema.field(key).or_else(|| schema.element()));
                self.node(child, schema, is_in_metadata || key == "metadata")
            }
        })
    }

    /// `None` if nothing changes.
    fn filled(&self, node: &Node) -> Option<String> {
        let text = node.scalar()?.text();
        text.contains('$').then(|| expand(text, self.values)).filter(|filled| filled != text)
    }

    fn scalar(&mut self, node: &Rc<Node>, wants_text: bool) -> Rc<Node> {
        let Some(filled) = self.filled(node) else { return Rc::clone(node) };
        let written = node.scalar().map_or("", |scalar| scalar.text());
        let needs_no_quotes = read(written).is_some_and(|value| value.typed() == Some(Typed::Text(written)));
        let value = read(&filled).filter(|_| needs_no_quotes && !filled.contains("${"));
        let Some(value) = value else { return tree::string(&filled, node.span.clone()) };
        // clusterctl and envsubst keep the quotes. With them such a manifest works, so it is not denied.
        let has_quotes = self.text.get(node.span.clone()).is_some_and(|text| text.ends_with(['"', '\'']));
        if has_quotes && wants_text && !matches!(value.typed(), Some(Typed::Text(_))) {
            self.retyped.extend((!value.is_null()).then_some(node.span.start));
            return tree::string(&filled, node.span.clone());
        }
        tree::moved(&value, &|_| node.span.clone())
    }
}

/// What a text is when it stands after a key, without quotes.
fn read(text: &str) -> Option<Rc<Node>> {
    let mapping = (!text.contains('\n')).then(|| tree::parse(&format!("key: {text}")))??;
    mapping.entries().first().map(|entry| Rc::clone(&entry.value))
}
