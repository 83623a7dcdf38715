//! `additionalConfig`: a Container Linux Config, which no webhook parses and whose warnings the controller discards.

pub(crate) mod daemons;
pub(crate) mod schema;
pub(crate) mod unit;
pub(crate) mod url;
pub(crate) mod values;

use std::borrow::Cow;
use std::rc::Rc;

use capi_engine::{Edit, Finding, Findings};
use capi_model::Text;
use capi_yaml::{Entry, Error, Node, Typed, Value};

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
        self.get(keys).map_or(&[][..], Node::items).iter().map(|item| &**item).filter(is_mapping)
    }

    /// Files, directories and links, each with the name of its list.
    pub(crate) fn storage_nodes(&self) -> impl Iterator<Item = (&'static str, &Node)> {
        ["files", "directories", "links"]
            .into_iter()
            .flat_map(|list| self.items(&["storage", list]).map(move |node| (list, node)))
    }

    /// The configs and certificates that Ignition is told to fetch.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Node> {
        self.items(&["ignition", "config", "append"])
            .chain(self.get(&["ignition", "config", "replace"]))
            .chain(self.items(&["ignition", "security", "tls", "certificate_authorities"]))
    }

    /// Where the content of a second document starts, if there is any.
    pub(crate) fn second_document(&self) -> Option<usize> {
        let mut offset = self.root.as_ref()?.span.end;
        let mut is_past_marker = false;
        for line in self.field.text().get(offset..)?.split_inclusive('\n') {
            let after_marker = line.strip_prefix("---").or_else(|| line.strip_prefix("..."));
            is_past_marker |= after_marker.is_some();
            let content = after_marker.unwrap_or(line).trim();
            if is_past_marker && !matches!(content, "" | "{}" | "null") && !content.starts_with('#') {
                return Some(offset);
            }
            offset += line.len();
        }
        None
    }

    pub(crate) fn faults<'c>(&'c self, findings: &'c mut Findings) -> Faults<'c, 'a> {
        Faults { config: self, findings }
    }

    /// Adds a finding that points at a byte of the text.
    pub(crate) fn report<'f>(&self, findings: &'f mut Findings, offset: usize, message: &str) -> &'f mut Finding {
        let starts =
            self.line_starts.get_or_init(|| self.field.text().match_indices('\n').map(|(at, _)| at + 1).collect());
        let line = 1 + starts.partition_point(|start| *start <= offset);
        findings.add(&self.field.path, format!("line {line}: {message}")).token_at(self.field.text(), offset..offset)
    }

    /// Adds a finding that points at a key, and lets a snippet show it if it looks like the name of a field.
    pub(crate) fn report_key<'f>(&self, findings: &'f mut Findings, entry: &Entry, message: &str) -> &'f mut Finding {
        let span = &entry.key.span;
        let end = if is_field_name(entry.name()) { span.end } else { span.start };
        self.report(findings, span.start, message).token_at(self.field.text(), span.start..end)
    }

    /// The edit that gives a value another spelling, if it is written without quotes, a tag or an anchor.
    pub(crate) fn respelling(&self, node: &Node, new: String) -> Option<Edit> {
        let is_plain = self.field.text().get(node.span.clone()) == Some(node.scalar()?.text());
        is_plain.then(|| Edit::replace_bytes(&self.field.path, node.span.clone(), new))
    }
}

/// Adds findings that point at nodes of an [`AdditionalConfig`].
pub(crate) struct Faults<'c, 'a> {
    pub(crate) config: &'c AdditionalConfig<'a>,
    findings: &'c mut Findings,
}

impl Faults<'_, '_> {
    /// Adds a finding at a node. It only warns if that is a value with a `${VARIABLE}`, which a tool may yet fill in.
    pub(crate) fn add(&mut self, node: &Node, subject: &str, message: &str) {
        self.report(node, subject, message).only_warn_if(has_variable(node));
    }

    /// The same at a key's value, or at the mapping if it lacks the key.
    pub(crate) fn add_at_key(&mut self, mapping: &Node, key: &str, subject: &str, message: &str) {
        self.report_at_key(mapping, key, subject, message);
    }

    /// The same, for a caller that has more to say of the finding.
    pub(crate) fn report_at_key(&mut self, mapping: &Node, key: &str, subject: &str, message: &str) -> &mut Finding {
        let (node, text) = (mapping.get(key).unwrap_or(mapping), self.config.field.text());
        let finding = self.report(node, subject, message).only_warn_if(has_variable(node));
        match entry(mapping, key) {
            Some(entry) => finding.token_at(text, entry.key.span.clone()),
            None => finding,
        }
    }

    /// Adds a finding at a node, and leaves it to the caller to say if it is in doubt.
    pub(crate) fn report(&mut self, node: &Node, subject: &str, message: &str) -> &mut Finding {
        self.config.report(self.findings, node.span.start, message).subject(subject)
    }
}

fn has_variable(node: &Node) -> bool {
    node.scalar().is_some_and(|scalar| scalar.text().contains("${"))
}

/// Misindented content can turn up as a key, so only what looks like a field's name is ever repeated.
pub(crate) fn is_field_name(key: &str) -> bool {
    key.len() <= 32 && key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
}

/// Whether a value holds nothing, so that dropping it loses nothing.
pub(crate) fn is_empty(value: &Node) -> bool {
    value.scalar().map_or(value.items().is_empty() && value.entries().is_empty(), |_| value.is_null())
}

/// The entries of a unit's `dropins`.
pub(crate) fn dropins(unit: &Node) -> impl Iterator<Item = &Node> {
    mappings(unit, "dropins")
}

/// The mappings in the list under a key. The transpiler drops an item that is null.
pub(crate) fn mappings<'n>(node: &'n Node, key: &str) -> impl Iterator<Item = &'n Node> + use<'n> {
    node.get(key).map_or(&[][..], Node::items).iter().map(|item| &**item).filter(is_mapping)
}

/// The strings in the list under a key, each with its node.
pub(crate) fn scalars<'n>(node: &'n Node, key: &str) -> impl Iterator<Item = (&'n Node, &'n str)> + use<'n> {
    let items = node.get(key).map_or(&[][..], Node::items).iter().filter(|item| !item.is_null());
    items.filter_map(|item| Some((&**item, item.scalar()?.text())))
}

fn is_mapping(node: &&Node) -> bool {
    matches!(node.value, Value::Map(_))
}

pub(crate) fn entry<'n>(mapping: &'n Node, key: &str) -> Option<&'n Entry> {
    mapping.entries().iter().find(|entry| entry.name() == key)
}

pub(crate) fn is_true(mapping: &Node, key: &str) -> bool {
    mapping.get(key).and_then(schema::flag) == Some(true)
}

/// A key's number. Go cuts a fraction off.
pub(crate) fn integer(mapping: &Node, key: &str) -> Option<i128> {
    match mapping.get(key)?.typed()? {
        Typed::Integer(number) => Some(number),
        Typed::Float(number) => Some(number as i128),
        _ => None,
    }
}

/// An absolute path as Go's `path.Clean` gives it.
pub(crate) fn clean_path(path: &str) -> Cow<'_, str> {
    if !path.ends_with('/') && !path.as_bytes().array_windows().any(|pair| matches!(pair, b"//" | b"/.")) {
        return path.into();
    }
    let mut segments = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    format!("/{}", segments.join("/")).into()
}

/// An absolute path without its spare slashes and dots. A `..` may lead through a link, so it leaves the answer open.
pub(crate) fn simplest_path(path: &str) -> Option<String> {
    (path.starts_with('/') && !path.contains("..")).then(|| clean_path(path).into_owned())
}
