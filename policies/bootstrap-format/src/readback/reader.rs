//! Reading one value back. Ignition's side uses go-yaml. cloud-init uses PyYAML, which mostly agrees with it.

use capi_model::kubeadm::Format;
use capi_yaml::{Node, Problem, Value};

use super::python;
use super::style::{Frame, NEXT_KEY, Style};
use crate::embedded;

/// Stands for a tab where only Go would object to one. It is a private-use character.
const TAB: &str = "\u{f8f0}";

/// What arrives.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    /// The document is not YAML.
    Refused,
    /// Go would read the document, but PyYAML does not.
    RefusedByPyYaml,
    /// The entry after the value is gone.
    SwallowsNext,
    Text(String),
    /// A scalar that is no string, such as "a number".
    Other(&'static str),
    List,
    Mapping,
    /// The text is in a corner where PyYAML is not modelled, or past a limit.
    Unknown,
}

/// The value in a document that [`Frame::write`] made.
pub(super) fn read(document: &str, frame: Frame, format: Format) -> Arrival {
    match (format, frame.style) {
        (Format::CloudConfig, Style::Block(_)) if document.contains('\t') => {
            match read(&document.replace('\t', TAB), frame, format) {
                Arrival::Text(text) => Arrival::Text(text.replace(TAB, "\t")),
                other => other,
            }
        }
        (Format::CloudConfig, _) => with_value(document, frame, |value| as_pyyaml(document, value))
            .unwrap_or_else(|problem| if pyyaml_may_accept(&problem) { Arrival::Unknown } else { Arrival::Refused }),
        (Format::Ignition, _) => with_value(document, frame, as_go_string).unwrap_or(Arrival::Refused),
    }
}

fn with_value(document: &str, frame: Frame, read: impl FnOnce(&Node) -> Arrival) -> Result<Arrival, Problem> {
    let root = match embedded::parse(document) {
        Ok(Some(root)) => root,
        Err(error) if !error.problem.is_limit() => return Err(error.problem),
        _ => return Ok(Arrival::Unknown),
    };
    if root.get(NEXT_KEY).is_none() {
        return Ok(Arrival::SwallowsNext);
    }
    let value = (0..frame.depth()).try_fold(&*root, |node, _| match &node.value {
        Value::Map(entries) => entries.iter().min_by_key(|entry| entry.key.span.start).map(|entry| &*entry.value),
        _ => node.items().first().map(|item| &**item),
    });
    Ok(value.map_or(Arrival::Unknown, read))
}

/// Go gives a string field any scalar's spelling.
fn as_go_string(value: &Node) -> Arrival {
    match &value.value {
        Value::Scalar(_) if value.is_null() => Arrival::Other("null"),
        Value::Scalar(scalar) => Arrival::Text(scalar.text().into()),
        Value::List(_) => Arrival::List,
        Value::Map(_) => Arrival::Mapping,
    }
}

fn as_pyyaml(document: &str, value: &Node) -> Arrival {
    let written = document.get(value.span.clone()).unwrap_or_default();
    match (&value.value, written.as_bytes()) {
        (_, [b'!', b'!' | b'<', ..] | [b'&', ..]) => Arrival::Unknown,
        (Value::Scalar(_), [b'!']) => Arrival::Other("null"),
        // Go ignores a tag that it does not know.
        (_, [b'!', second, ..]) if !second.is_ascii_whitespace() => Arrival::RefusedByPyYaml,
        (Value::Scalar(scalar), [b'"' | b'\'' | b'|' | b'>', ..]) => Arrival::Text(scalar.text().into()),
        // Outside quotes and comments, PyYAML takes a tab for neither text nor space.
        (Value::Scalar(_), _)
            if !written.is_empty()
                && !document.contains(['"', '\''])
                && document.split('#').next().is_some_and(|text| text.contains('\t')) =>
        {
            Arrival::RefusedByPyYaml
        }
        (Value::Scalar(scalar), _) => {
            python::type_of_bare(scalar.text()).map_or_else(|| Arrival::Text(scalar.text().into()), Arrival::Other)
        }
        (Value::List(_), _) => Arrival::List,
        (Value::Map(_), _) => Arrival::Mapping,
    }
}

/// Whether Go's refusal may come from something that PyYAML accepts: a repeated key, the escape `\/`, a `?` in a list,
/// or `!!binary`.
fn pyyaml_may_accept(problem: &Problem) -> bool {
    match problem {
        Problem::DuplicateKey => true,
        Problem::Syntax(sentence) => ["\\/", " ? ", "!!"].iter().any(|mark| sentence.contains(mark)),
        _ => false,
    }
}
