//! Where a field is in its file, and what of it may be shown.

use std::ops::Range;

use capi_engine::SourceStep;
use capi_model::{Path, Segment};
use capi_packed::Tree;
use capi_topology::Step;

use crate::escape;
use crate::field;
use crate::revision::Object;

/// CI logs are often public, so a value is shown only under one of these keys. Everything else on its line is hidden
/// too: in flow style or JSON, a secret can be its neighbour.
const SHOWN_KEYS: &[&str] = &[
    "apiVersion",
    "append",
    "checkStrategy",
    "cidrBlocks",
    "cloud-provider",
    "dataSecretName",
    "device",
    "eksLookupType",
    "enabled",
    "encoding",
    "encryptionAlgorithm",
    "feature-gates",
    "filesystem",
    "format",
    "groups",
    "host",
    "imageLookupBaseOS",
    "imagePullPolicy",
    "imageRepository",
    "inactive",
    "label",
    "layout",
    "lockPassword",
    "name",
    "node-labels",
    "overwrite",
    "path",
    "permissions",
    "port",
    "provider-id",
    "providerID",
    "providerIDList",
    "replicas",
    "skipPhases",
    "tableType",
    "talosVersion",
    "version",
];
/// Maps whose every value is shown.
const SHOWN_MAPS: &[&str] = &["annotations", "featureGates", "labels", "matchLabels"];
const MAX_SHOWN_BYTES: usize = 160;
const HIDDEN: &str = "...";

pub(crate) struct Place<'a> {
    pub(crate) object: &'a Object,
    /// The field's path. If the field is absent, the place is that of the nearest one above it.
    pub(crate) field: String,
    /// For a removed object, the name of its file in the new revision.
    pub(crate) new_file: Option<String>,
    file: &'a str,
    pub(crate) line: usize,
    pub(crate) column: usize,
    /// The line, with all but the field left out.
    pub(crate) snippet: String,
    /// The field's bytes in the snippet.
    pub(crate) underline: Range<usize>,
}

impl<'a> Place<'a> {
    pub(crate) fn of(object: &'a Object, path: &Path, rule: &str) -> Self {
        // A value of the wrong type could be anything.
        Self::at(
            object,
            &path.segments(),
            path.to_string(),
            !matches!(rule, "wrong-type" | "unknown-field" | "refused-value"),
        )
    }

    /// A field that something was rendered from.
    pub(crate) fn of_source(object: &'a Object, path: &[SourceStep]) -> Self {
        let segments = path.iter().map(|step| match step {
            SourceStep::Key(key) => Segment::Key(key),
            SourceStep::Index(index) => Segment::Index(*index),
        });
        let segments: Vec<_> = segments.collect();

        Self::at(object, &segments, Path::in_judged(segments.iter().copied()).to_string(), !is_in_variable(path))
    }

    /// The same, as the renderer names it.
    pub(crate) fn in_document(object: &'a Object, path: &[Step]) -> Self {
        let steps = path.iter().map(|step| match step {
            Step::Key(key) => SourceStep::Key(key.clone()),
            Step::Index(index) => SourceStep::Index(*index),
        });
        Self::of_source(object, &Vec::from_iter(steps))
    }

    /// The place of the object as a whole.
    pub(crate) fn of_object(object: &'a Object) -> Self {
        Self::at(object, &[], String::new(), false)
    }

    fn at(object: &'a Object, segments: &[Segment<'_>], field: String, may_show_value: bool) -> Self {
        let (mut key, mut value, mut names) = (None::<Tree<'_>>, object.root(), Vec::new());
        for &segment in segments {
            let next = match segment {
                Segment::Key(name) => {
                    value.entry(name).map(|entry| (Some(entry.key), entry.value)).inspect(|_| names.push(name))
                }
                Segment::Index(index) => value.item(index).map(|item| (None, item)),
            };
            let Some(next) = next else { break };
            (key, value) = next;
        }
        // An item, or the object itself, is shown by the entry that names it, or else by its first.
        if key.is_none()
            && let Some(first) = value
                .entries()
                .find(|entry| matches!(entry.name(), "name" | "path" | "kind"))
                .or(value.entries().next())
        {
            (key, value) = (Some(first.key), first.value);
            names.push(first.name());
        }
        let may_show = may_show_value
            && match names.as_slice() {
                [.., map, _] if SHOWN_MAPS.contains(map) => true,
                [.., name] => SHOWN_KEYS.contains(name) || *name == "kind",
                [] => false,
            };

        let source = &object.file.source;
        let start = key.unwrap_or(value).span().start;
        let (line, column, line_start) = source.position(start);
        let text = |range: Range<usize>| {
            source.text.get(range).filter(|text| text.len() <= MAX_SHOWN_BYTES && !text.contains('\n'))
        };
        let key_text = key.map(|key| text(key.span()).unwrap_or(HIDDEN));
        let whole = text(start..value.span().end)
            .filter(|_| may_show && value.scalar().is_some() && value.span().start >= start);
        let name = cut_name(value).filter(|_| names.last() == Some(&"name"));
        let shown = match (key.and_then(cut_name), key_text, whole, name) {
            (Some(cut_key), ..) => format!("{cut_key}: {HIDDEN}"),
            (None, Some(key), Some(_), Some(name)) => format!("{key}: {name}"),
            (None, _, Some(whole), None) => whole.to_owned(),
            (None, Some(key), ..) => format!("{key}: {HIDDEN}"),
            (None, None, ..) => HIDDEN.into(),
        };
        let shown = escape::line(&shown);
        let indent = text(line_start..start).filter(|before| before.bytes().all(|byte| matches!(byte, b' ' | b'-')));
        let indent = indent.map_or_else(|| format!("{HIDDEN} "), str::to_owned);
        let underline = indent.len()..indent.len() + shown.len();
        Self {
            object,
            field,
            new_file: None,
            file: source.name_at(start),
            line,
            column,
            underline,
            snippet: indent + &shown,
        }
    }

    /// Points at a byte inside the field, and shows this token in place of the field.
    pub(crate) fn move_to(&mut self, offset: usize, token: &str) {
        let source = &self.object.file.source;
        let (line, column, line_start) = source.position(offset);
        let before = source.text.get(line_start..offset).filter(|before| before.len() <= MAX_SHOWN_BYTES);
        let indent = before.filter(|before| before.bytes().all(|byte| matches!(byte, b' ' | b'-')));
        let token = Some(token).filter(|token| (1..=MAX_SHOWN_BYTES).contains(&token.len()));
        let start = indent.map_or_else(|| token.map_or(String::new(), |_| format!("{HIDDEN} ")), str::to_owned);
        let shown = escape::line(token.unwrap_or(HIDDEN));
        let goes_on = token.is_some_and(|token| source.text.as_bytes().get(offset + token.len()) != Some(&b'\n'));
        self.underline = start.len()..start.len() + shown.len();
        self.snippet = if goes_on { format!("{start}{shown} {HIDDEN}") } else { start + &shown };
        (self.file, self.line, self.column) = (source.name_at(offset), line, column);
    }

    pub(crate) fn file(&self) -> &'a str {
        self.file
    }

    /// The file as a pull request's author knows it, and not its copy in the checkout of the base.
    pub(crate) fn annotated_file(&self) -> &str {
        self.new_file.as_deref().unwrap_or(self.file())
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.object.id == other.object.id
            && (self.file, self.line, self.column) == (other.file, other.line, other.column)
    }

    /// The object and the field, such as `MachinePool/batch spec.replicas`.
    pub(crate) fn describe(&self) -> String {
        format!("{} {}", self.object.label(), self.field)
    }
}

/// A variable may hold anything, whatever its keys are called.
pub(crate) fn is_in_variable(path: &[SourceStep]) -> bool {
    let mut below_variables = field::keys(path).skip_while(|key| *key != "variables");
    below_variables.any(|key| matches!(key, "value" | "schema"))
}

/// The start of a key or a name that has a value written into it, as in `--token=abc` or `--token abc`.
fn cut_name(node: Tree<'_>) -> Option<String> {
    let text = node.scalar()?;
    let (end, separator) = text.char_indices().find(|(_, character)| *character == '=' || character.is_whitespace())?;
    Some(if end <= MAX_SHOWN_BYTES { format!("{}{separator}{HIDDEN}", &text[..end]) } else { HIDDEN.into() })
}
