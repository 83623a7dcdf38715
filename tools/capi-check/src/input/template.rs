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

/// The cause of a syntax error on a line, if that is a template's placeholder.
pub(super) fn near_line(text: &str, line: usize) -> Option<&'static str> {
    let near = || text.lines().take(line).skip(line.saturating_sub(2));
    if near().any(|line| line.contains("{{")) && HELM_WORDS.iter().any(|word| text.contains(word)) {
        Some(HELM)
    } else {
        near()
            .last()
            .filter(|line| line.contains("${") && (line.contains('[') || line.contains(": {")))
            .map(|_| CLUSTERCTL)
    }
}

/// The offset and the cause, if an object that is valid YAML still holds a placeholder.
pub(crate) fn in_object(object: &Node) -> Option<(usize, &'static str)> {
    FINAL_FIELDS.iter().find_map(|keys| {
        let field = keys.iter().try_fold(object, |node, key| node.get(key))?;
        let text = field.scalar()?.text();
        let cause = [("{{", HELM), ("${", CLUSTERCTL)].into_iter().find(|(opening, _)| text.contains(opening))?;
        Some((field.span.start, cause.1))
    })
}
