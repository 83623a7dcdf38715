//! Finds every place in the data that a template could read.
//!
//! It follows the top-level map through dot, variables and template calls. Once that map goes anywhere else, everything
//! counts as read.

use crate::reads::Reads;
use crate::syntax::{Command, Node, Operand, Pipeline, Term, Tree};
use crate::value::Value;

struct Search<'a> {
    tree: &'a Tree,
    reads: Reads,
    /// The variables of the present template that may hold the top-level map.
    root_variables: Vec<&'a str>,
    /// The templates that are given the top-level map. No other can reach it unless everything counts as read.
    templates: Vec<&'a str>,
}

pub(crate) fn may_read(tree: &Tree) -> Reads {
    let templates = vec![tree.dialect.main_name()];
    let mut search = Search { tree, reads: Reads::default(), root_variables: Vec::new(), templates };
    let mut next = 0;
    while let Some(name) = search.templates.get(next) {
        let body = tree.definition(name).unwrap_or_default();
        search.root_variables = vec!["$"];
        search.nodes(body, true);
        next += 1;
    }
    search.reads
}

impl<'a> Search<'a> {
    fn nodes(&mut self, nodes: &'a [Node], dot_is_root: bool) {
        for node in nodes {
            match node {
                Node::Action(pipeline) => match pipeline.targets.as_slice() {
                    [target] if !pipeline.assigns && self.gives_root(pipeline, dot_is_root) => {
                        self.root_variables.push(self.tree.text(*target));
                    }
                    _ => self.pipeline(pipeline, dot_is_root),
                },
                Node::Choice { sets_dot, branches, otherwise } => {
                    for branch in branches {
                        self.pipeline(&branch.pipeline, dot_is_root);
                        let stays_root =
                            if *sets_dot { self.gives_root(&branch.pipeline, dot_is_root) } else { dot_is_root };
                        self.nodes(&branch.body, stays_root);
                    }
                    self.nodes(otherwise, dot_is_root);
                }
                Node::Range { each, otherwise } => {
                    self.pipeline(&each.pipeline, dot_is_root);
                    self.nodes(&each.body, false);
                    self.nodes(otherwise, dot_is_root);
                }
                Node::Call { name, argument: Some(pipeline), .. } => {
                    if !pipeline.targets.is_empty() || !self.gives_root(pipeline, dot_is_root) {
                        self.pipeline(pipeline, dot_is_root);
                    } else if self.tree.definition(name).is_some() && !self.templates.contains(&name.as_str()) {
                        self.templates.push(name);
                    }
                }
                Node::Text(_) | Node::Call { .. } | Node::Break | Node::Continue => {}
            }
        }
    }

    fn starts_at_root(&self, operand: &Operand, dot_is_root: bool) -> bool {
        match operand.term {
            Term::Dot => dot_is_root,
            Term::Variable => self.root_variables.contains(&self.tree.text(operand.span)),
            _ => false,
        }
    }

    fn is_root(&self, operand: &Operand, dot_is_root: bool) -> bool {
        operand.fields.is_none() && self.starts_at_root(operand, dot_is_root)
    }

    fn gives_root(&self, pipeline: &Pipeline, dot_is_root: bool) -> bool {
        pipeline.only_operand().is_some_and(|operand| self.is_root(operand, dot_is_root))
    }

    fn pipeline(&mut self, pipeline: &Pipeline, dot_is_root: bool) {
        for command in &pipeline.commands {
            let key = self.constant_key(command, dot_is_root);
            if let Some(key) = key {
                self.reads.add_name(key);
            }
            self.operand(&command.head, dot_is_root);
            for argument in command.arguments.iter().skip(usize::from(key.is_some())) {
                self.operand(argument, dot_is_root);
            }
        }
    }

    /// The key in `index . "key"`, or in the like with `get` or `hasKey`.
    fn constant_key<'c>(&self, command: &'c Command, dot_is_root: bool) -> Option<&'c str> {
        let [map, Operand { term: Term::Constant(Value::Text(key)), .. }, ..] = command.arguments.as_slice() else {
            return None;
        };
        let looks_up = matches!(self.tree.text(command.head.whole()), "index" | "get" | "hasKey");
        (looks_up && self.is_root(map, dot_is_root)).then_some(key)
    }

    fn operand(&mut self, operand: &Operand, dot_is_root: bool) {
        if let Term::Group(pipeline) = &operand.term {
            self.pipeline(pipeline, dot_is_root);
        } else if self.starts_at_root(operand, dot_is_root) {
            match operand.fields {
                Some(fields) => _ = self.reads.add_path(self.tree.text(fields)),
                None => self.reads.add_everything(),
            }
        }
    }
}
