//! Executes a template's nodes: text, actions and blocks.

mod calls;
mod operands;

use std::mem;

use crate::context::Context;
use crate::error::{Error, Fault, Phase};
use crate::format::{self, Output};
use crate::limits::{Budget, Limit};
use crate::syntax::{Branch, Node, Pipeline, Span, Tree};
use crate::value::Value;
use crate::{Data, Execution};

struct Executor<'a> {
    tree: &'a Tree,
    context: Context<'a>,
    output: Output,
    /// The variables of the template that is running, innermost last.
    variables: Vec<(&'a str, Value)>,
    depth: usize,
    /// The place of the latest action, for a limit that is reached between actions.
    offset: usize,
}

/// How a list of nodes ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Next,
    Break,
    Continue,
}

pub(crate) fn execute(tree: &Tree, data: &Data, budget: &mut Budget) -> Execution {
    let root = Value::Map(data.0.clone());
    let context = Context::new(&tree.source, &data.0, budget);
    let variables = vec![("$", root.clone())];
    let mut executor = Executor { tree, context, output: Output::default(), variables, depth: 0, offset: 0 };
    let result = Limit::ValueDepth
        .check(root.depth())
        .map_err(|fault| executor.error_here("", fault))
        .and_then(|()| executor.nodes(tree.main(), &root));
    Execution { reads: mem::take(&mut executor.context.reads), output: result.map(|_| executor.output.into_string()) }
}

impl<'a> Executor<'a> {
    /// An error that names what the template has at `span`.
    fn error(&self, span: Span, fault: Fault) -> Error {
        fault.at(Phase::Execute, &self.tree.source, span.start, self.tree.text(span))
    }

    fn error_here(&self, name: &str, fault: Fault) -> Error {
        fault.at(Phase::Execute, &self.tree.source, self.offset, name)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.context.spend(steps).map_err(|fault| self.error_here("", fault))
    }

    /// Goes one level deeper. An error ends the execution, so only success needs to come back up.
    fn descend(&mut self) -> Result<(), Error> {
        self.depth += 1;
        Limit::CallDepth.check(self.depth).map_err(|fault| self.error_here("", fault))?;
        self.spend(1)
    }

    /// Executes a block's nodes, and forgets the variables that they declare.
    fn nodes(&mut self, nodes: &'a [Node], dot: &Value) -> Result<Flow, Error> {
        self.descend()?;
        let outer = self.variables.len();
        let mut flow = Flow::Next;
        for node in nodes {
            flow = self.node(node, dot)?;
            if flow != Flow::Next {
                break;
            }
        }
        self.variables.truncate(outer);
        self.depth -= 1;
        Ok(flow)
    }

    fn node(&mut self, node: &'a Node, dot: &Value) -> Result<Flow, Error> {
        let outer = self.variables.len();
        let flow = match node {
            Node::Text(span) => return self.write(self.tree.text(*span)).map(|()| Flow::Next),
            Node::Action(pipeline) => return self.action(pipeline, dot).map(|()| Flow::Next),
            Node::Call { offset, name, argument } => {
                self.offset = *offset;
                return self.template(name, argument.as_ref(), dot).map(|()| Flow::Next);
            }
            Node::Choice { sets_dot, branches, otherwise } => self.choice(*sets_dot, branches, otherwise, dot)?,
            Node::Range { each, otherwise } => self.range(each, otherwise, dot)?,
            Node::Break => Flow::Break,
            Node::Continue => Flow::Continue,
        };
        self.variables.truncate(outer);
        Ok(flow)
    }

    fn write(&mut self, text: &str) -> Result<(), Error> {
        self.spend(1 + text.len() / 64)?;
        self.output.push(text).map_err(|fault| self.error_here("", fault))
    }

    fn action(&mut self, pipeline: &'a Pipeline, dot: &Value) -> Result<(), Error> {
        match self.pipeline(pipeline, dot)? {
            _ if !pipeline.targets.is_empty() => Ok(()),
            Value::Absent => self.write(format::NO_VALUE),
            Value::Text(text) => self.write(&text),
            value => format::print(&mut self.context, &mut self.output, &value)
                .map_err(|fault| self.error_here("printing", fault)),
        }
    }

    fn choice(
        &mut self,
        sets_dot: bool,
        branches: &'a [Branch],
        otherwise: &'a [Node],
        dot: &Value,
    ) -> Result<Flow, Error> {
        for branch in branches {
            let value = self.pipeline(&branch.pipeline, dot)?;
            if self.context.is_true(&value) {
                return self.nodes(&branch.body, if sets_dot { &value } else { dot });
            }
        }
        self.nodes(otherwise, dot)
    }

    fn range(&mut self, each: &'a Branch, otherwise: &'a [Node], dot: &Value) -> Result<Flow, Error> {
        let collection = self.pipeline(&each.pipeline, dot)?;
        // Go goes through a map as it was at the start, but sees a list that is sorted meanwhile.
        let entries = if let Value::Map(map) = &collection { Some(self.context.entries(map)) } else { None };
        let mut index = 0;
        loop {
            let next = match &entries {
                Some(entries) => Ok(entries.get(index).map(|(key, item)| (Value::Text(key.clone()), item.clone()))),
                None => self.item(&collection, index, each.pipeline.targets.len()),
            };
            let Some((key, item)) = next.map_err(|fault| self.error_here("range", fault))? else { break };
            index += 1;
            for (target, value) in each.pipeline.targets.iter().rev().zip([&item, &key]).rev() {
                self.assign(*target, value.clone())?;
            }
            if self.nodes(&each.body, &item)? == Flow::Break {
                break;
            }
        }
        // In the else branch, Go lets break end this range, and continue go on with an outer one.
        let continues_outer = index == 0 && self.nodes(otherwise, dot)? == Flow::Continue;
        Ok(if continues_outer { Flow::Continue } else { Flow::Next })
    }

    /// The key and the item for one round of `range` over anything but a map.
    fn item(&self, collection: &Value, index: usize, targets: usize) -> Result<Option<(Value, Value)>, Fault> {
        let number = index as i64;
        match collection {
            Value::Absent => Ok(None),
            Value::List(list) => {
                Ok(self.context.items(list)?.get(index).map(|item| (Value::int(number), item.clone())))
            }
            Value::Integer(..) if targets > 1 => {
                Err(Fault::fails("over an integer sets one variable; remove the other"))
            }
            Value::Integer(kind, count) => {
                Ok((number < *count).then_some((Value::Absent, Value::Integer(*kind, number))))
            }
            Value::Float(_) => Err(Fault::fails("cannot go through a float64; convert it, as in range (int .count)")),
            other => Err(Fault::fails(format!("cannot go through {}; give it a list or a map", other.description()))),
        }
    }

    fn template(&mut self, name: &str, argument: Option<&'a Pipeline>, dot: &Value) -> Result<(), Error> {
        self.spend(2 + self.tree.definitions.len() * (1 + name.len() / 8) / 8)?;
        let undefined =
            || self.error_here(name, Fault::fails("is called as a template, but never defined; add it with define"));
        let body = self.tree.definition(name).ok_or_else(undefined)?;
        let dot = match argument {
            Some(pipeline) => self.pipeline(pipeline, dot)?,
            None => Value::Absent,
        };
        let outer = mem::replace(&mut self.variables, vec![("$", dot.clone())]);
        self.nodes(body, &dot)?;
        self.variables = outer;
        Ok(())
    }
}
