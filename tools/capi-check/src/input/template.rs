//! Templates that were meant to be rendered first.

use capi_yaml::Node;

const HELM: &str = "this is an unrendered Helm template; check what it renders: helm template … | capi-check -";
const CLUSTERCTL: &str = "this is an unrendered clusterctl template, with ${VARIABLES}; check what it renders: \
                          clusterctl generate cluster … | capi-check -";

const HELM_WORDS: &[&str] =
    &[".Values", ".Release", ".Chart", "{{-", "{{ include", "{{ template", "{{ if", "{{ range", "{{ toYaml"];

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

/// Whether a text has words that only Helm's templates have.
pub(super) fn has_helm_words(text: &str) -> bool {
    HELM_WORDS.iter().any(|word| text.contains(word))
}

/// The cause of a syntax error at a byte, if that is a template's placeholder.
pub(super) fn near(text: &str, offset: usize, has_helm_words: impl FnOnce() -> bool) -> Option<&'static str> {
    let line_end = offset + text.get(offset..)?.find('\n').unwrap_or_default();
    let mut lines = text.get(..line_end)?.rsplit_terminator('\n');
    let (line, previous) = (lines.next()?, lines.next().unwrap_or_default());
    if (line.contains("{{") || previous.contains("{{")) && has_helm_words() {
        Some(HELM)
    } else {
        (line.contains("${") && (line.contains('[') || line.contains(": {"))).then_some(CLUSTERCTL)
    }
}

/// Whether an error's message says that the whole file is a template.
pub(super) fn is_cause(message: &str) -> bool {
    [HELM, CLUSTERCTL].contains(&message)
}

/// The offset and the cause, if an object that is valid YAML still holds a placeholder.
pub(super) fn in_object(object: &Node) -> Option<(usize, &'static str)> {
    FINAL_FIELDS.iter().find_map(|keys| {
        let field = keys.iter().try_fold(object, |node, key| node.get(key))?;
        let text = field.scalar()?.text();
        let cause = [("{{", HELM), ("${", CLUSTERCTL)].into_iter().find(|(opening, _)| text.contains(opening))?;
        Some((field.span.start, cause.1))
    })
}
