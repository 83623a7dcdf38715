//! Lists all outputs of a template that has only a few, to see whether one of them could be true.

use crate::syntax::{Node, Pipeline, Term, Tree};
use crate::value::Value;

const MOST_OUTPUTS: usize = 32;
/// The CRD allows `enabledIf` 256 characters, so a much longer template is not worth the work.
const MOST_SOURCE_BYTES: usize = 2048;
const TRUE_WORDS: [&str; 11] = ["y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON"];

pub(crate) fn never_prints_true(tree: &Tree) -> bool {
    tree.source.len() <= MOST_SOURCE_BYTES
        && outputs(tree, tree.main()).is_some_and(|outputs| !outputs.iter().any(|output| may_be_true(output)))
}

/// Errs towards true where YAML has tags, anchors, comments, documents or unusual line breaks.
fn may_be_true(output: &str) -> bool {
    let text = output.trim_matches([' ', '\t', '\r', '\n']);
    let is_plain = text.bytes().all(|byte| byte.is_ascii() && !b"!&#%".contains(&byte))
        && !text.contains("---")
        && !text.contains("...");
    if is_plain { TRUE_WORDS.contains(&text) } else { true }
}

/// Every text that the nodes could print, or `None` if that is not evident.
fn outputs(tree: &Tree, nodes: &[Node]) -> Option<Vec<String>> {
    let mut all = vec![String::new()];
    for node in nodes {
        let endings = match node {
            Node::Text(span) => vec![tree.text(*span).to_owned()],
            Node::Action(pipeline) if !pipeline.targets.is_empty() => continue,
            Node::Action(pipeline) => printed(tree, pipeline)?,
            Node::Choice { branches, otherwise, .. } => {
                let mut endings = Vec::new();
                let mut rest = otherwise.as_slice();
                for branch in branches {
                    match constant(&branch.pipeline) {
                        Some(Value::Bool(false)) => {}
                        Some(Value::Bool(true)) => {
                            rest = &branch.body;
                            break;
                        }
                        _ => endings.extend(outputs(tree, &branch.body)?),
                    }
                }
                endings.extend(outputs(tree, rest)?);
                endings
            }
            Node::Range { .. } | Node::Call { .. } | Node::Break | Node::Continue => return None,
        };
        if all.len() * endings.len() > MOST_OUTPUTS {
            return None;
        }
        all = all.iter().flat_map(|start| endings.iter().map(move |ending| format!("{start}{ending}"))).collect();
    }
    Some(all)
}

fn constant(pipeline: &Pipeline) -> Option<&Value> {
    match &pipeline.only_operand()?.term {
        Term::Constant(value) => Some(value),
        _ => None,
    }
}

/// What an action could print. A stand-in takes the place of a number or a quoted string, which are never true.
fn printed(tree: &Tree, pipeline: &Pipeline) -> Option<Vec<String>> {
    let last = pipeline.commands.last()?;
    let texts: &[&str] = match (constant(pipeline), tree.text(last.head.whole()), last.arguments.as_slice()) {
        (Some(value), ..) => &[stand_in(value)?],
        (_, "quote", _) => &["", "\"\""],
        (_, "len" | "int" | "int64", _) => &["0"],
        (_, "ternary", [first, second, ..]) => match (&first.term, &second.term) {
            (Term::Constant(first), Term::Constant(second)) => &[stand_in(first)?, stand_in(second)?],
            _ => return None,
        },
        _ => return None,
    };
    Some(texts.iter().map(|&text| text.to_owned()).collect())
}

fn stand_in(constant: &Value) -> Option<&str> {
    match constant {
        Value::Text(text) => Some(text),
        Value::Bool(truth) => Some(if *truth { "true" } else { "false" }),
        Value::Integer(..) | Value::Float(_) => Some("0"),
        _ => None,
    }
}
