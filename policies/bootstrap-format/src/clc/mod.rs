//! `additionalConfig`: a Container Linux Config, which no webhook parses and whose warnings the controller discards.

pub(crate) mod schema;

use std::rc::Rc;

use capi_engine::{Finding, Findings};
use capi_model::Text;
use capi_yaml::{Error, Node};

use self::schema::SchemaError;
use crate::embedded;

pub(crate) struct AdditionalConfig<'a> {
    field: Text<'a>,
    root: Option<Rc<Node>>,
    pub(crate) error: Option<Error>,
    /// Where it departs from the transpiler's schema.
    pub(crate) schema_errors: Vec<SchemaError>,
    line_starts: std::cell::OnceCell<Vec<usize>>,
}

impl<'a> AdditionalConfig<'a> {
    pub(crate) fn parse(field: &Text<'a>) -> Self {
        let decoded = embedded::parse_undecoded(field.text())
            .and_then(|root| Ok((root.as_ref().map_or(Ok(Vec::new()), schema::schema_errors)?, root)));
        let ((schema_errors, root), error) =
            decoded.map_or_else(|error| (Default::default(), Some(error)), |read| (read, None));
        Self { field: field.clone(), root, error, schema_errors, line_starts: Default::default() }
    }

    /// Whether there is text, but only comments or space.
    pub(crate) fn is_blank(&self) -> bool {
        self.field.filled().is_some() && self.root.is_none() && self.error.is_none()
    }

    /// The value at a path of keys.
    pub(crate) fn get(&self, keys: &[&str]) -> Option<&Node> {
        keys.iter().try_fold(self.root.as_deref()?, |node, key| node.get(key))
    }

    /// The mappings in the list at a path of keys.
    pub(crate) fn items(&self, keys: &[&str]) -> impl Iterator<Item = &Node> + use<'_, 'a> {
        self.get(keys).map_or(&[][..], Node::items).iter().map(|item| &**item).filter(|item| !item.entries().is_empty())
    }

    /// Files, directories and links, each with the name of its list.
    pub(crate) fn storage_nodes(&self) -> impl Iterator<Item = (&'static str, &Node)> {
        ["files", "directories", "links"]
            .into_iter()
            .flat_map(|list| self.items(&["storage", list]).map(move |node| (list, node)))
    }

    /// Adds a finding that points at a byte of the text.
    pub(crate) fn report<'f>(&self, findings: &'f mut Findings, offset: usize, message: &str) -> &'f mut Finding {
        let starts =
            self.line_starts.get_or_init(|| self.field.text().match_indices('\n').map(|(at, _)| at + 1).collect());
        let line = 1 + starts.partition_point(|start| *start <= offset);
        findings.add(&self.field.path, format!("line {line}: {message}"))
    }
}

/// Whether a value holds nothing, so that dropping it loses nothing.
pub(crate) fn is_empty(value: &Node) -> bool {
    value.scalar().map_or(value.items().is_empty() && value.entries().is_empty(), |_| value.is_null())
}

/// The entries of a unit's `dropins`.
pub(crate) fn dropins(unit: &Node) -> impl Iterator<Item = &Node> {
    unit.get("dropins").map_or(&[][..], Node::items).iter().map(|dropin| &**dropin).filter(|dropin| !dropin.is_null())
}
