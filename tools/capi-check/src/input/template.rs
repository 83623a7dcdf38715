//! Templates that were meant to be rendered first.

use capi_yaml::Node;

const HELM: &str = "this is an unrendered Helm template; check what it renders: helm template … | capi-check -";
const OTHER: &str = "this is an unrendered template; render it, and pipe the result to capi-check -";

const HELM_WORDS: &[&str] = &[".Values", ".Release", ".Chart", "{{ include", "{{- include"];
/// Words of the placeholders that cloud-init fills in on the node. A manifest may hold those, in quotes.
const NODE_WORDS: &[&str] = &["ds.", "v1.", "meta_data", "local_hostname", "instance_id", "availability_zone"];
/// The fields of ClusterClasses and add-ons that hold Go templates, which a manifest may also have.
const TEMPLATE_FIELDS: &[&str] = &["jsonPatches", "enabledIf", "valuesTemplate"];

/// Fields that are never filled in on the node, unlike a node's name or a command.
const FINAL_FIELDS: &[&[&str]] = &[
    &["apiVersion"],
    &["metadata", "name"],
    &["metadata", "namespace"],
    &["spec", "clusterName"],
    &["spec", "replicas"],
    &["spec", "version"],
    &["spec", "template", "spec", "version"],
    &["spec", "topology", "version"],
];
/// How those lines begin in a text that cannot be parsed.
const FINAL_LINES: &[&str] =
    &["apiVersion:", "kind:", "metadata:", "  name:", "  namespace:", "  clusterName:", "  replicas:", "  version:"];

/// What a whole text shows of being a template.
pub(super) struct Signs {
    cause: &'static str,
    has_templated_header: bool,
    holds_own_templates: bool,
}

impl Signs {
    pub(super) fn of(text: &str) -> Self {
        let is_header = |line: &&str| FINAL_LINES.iter().any(|start| line.starts_with(start));
        let is_helm = HELM_WORDS.iter().any(|word| text.contains(word));
        Self {
            cause: if is_helm { HELM } else { OTHER },
            has_templated_header: text.lines().filter(is_header).any(has_placeholder),
            holds_own_templates: !is_helm && TEMPLATE_FIELDS.iter().any(|field| text.contains(field)),
        }
    }

    /// The cause of a syntax error at a byte, if that is a template's placeholder.
    pub(super) fn near(&self, text: &str, offset: usize) -> Option<&'static str> {
        let line_end = offset + text.get(offset..)?.find('\n').unwrap_or_default();
        let mut lines = text.get(..line_end)?.rsplit_terminator('\n').filter(|line| !line.trim().is_empty()).take(2);
        let is_cause = |line: &str| line.trim_start().starts_with("${") || has_bare_placeholder(line);
        (self.has_templated_header || (!self.holds_own_templates && lines.any(is_cause))).then_some(self.cause)
    }

    /// The offset and the cause, if an object that is valid YAML still holds a placeholder.
    pub(super) fn in_object<'s>(signs: impl FnOnce() -> &'s Self, object: &Node) -> Option<(usize, &'static str)> {
        let mut fields = FINAL_FIELDS.iter().filter_map(|keys| keys.iter().try_fold(object, |node, key| node.get(key)));
        let field = fields.find(|field| field.scalar().is_some_and(|scalar| scalar.text().contains("{{")))?;
        Some((field.span.start, signs().cause))
    }
}

fn has_placeholder(line: &str) -> bool {
    (line.contains("{{") || line.contains("{%")) && !NODE_WORDS.iter().any(|word| mentions_word(line, word))
}

fn mentions_word(line: &str, word: &str) -> bool {
    line.match_indices(word).any(|(at, _)| line[..at].ends_with([' ', '{', '(']) || word.contains('_'))
}

/// Whether a line, a value or an item starts with a placeholder, which YAML takes for a mapping.
fn has_bare_placeholder(line: &str) -> bool {
    let start = line.find("{{").or_else(|| line.find("{%"));
    let before = start.map(|start| line[..start].trim_end());
    has_placeholder(line) && before.is_some_and(|before| before.is_empty() || before.ends_with([':', '-', '[', ',']))
}

/// The first of ytt's directives. They are comments, so its templates are valid YAML with values missing.
pub(super) fn ytt_directive(text: &str) -> Option<(usize, &'static str)> {
    let find = |mark| memchr::memmem::find(text.as_bytes(), mark);
    ["#@ load(", "#@ data.values.", "#@overlay/"].iter().find_map(|mark| find(mark.as_bytes())).map(|at| (at, OTHER))
}

/// Whether an error's message says that the whole file is a template.
pub(super) fn is_cause(message: &str) -> bool {
    [HELM, OTHER].contains(&message)
}
