//! The keys of a strategic patch. A YAML parser would double the size of the module, and the rules need only the outer
//! keys of block mappings, which indentation shows. Whatever else the text holds is passed over.

/// How many levels of keys the rules look at.
pub(super) const DEPTH: usize = 4;
/// Talos's keys are shorter than this. Each key is copied into the paths below it, so a longer one is passed over.
pub(super) const KEY_LIMIT: usize = 64;

/// Each key as a dotted path, with the value that stands on its line.
pub(super) fn outline(text: &str) -> Vec<(String, &str)> {
    let (mut found, mut parents) = (Vec::new(), Vec::<(usize, &str)>::new());
    // What is indented further than this belongs to a value or a list item.
    let mut passed_over = usize::MAX;
    for line in text.lines() {
        let content = line.trim_start_matches(' ');
        let indent = line.len() - content.len();
        if indent > passed_over || content.trim().is_empty() || content.starts_with('#') {
            continue;
        }
        passed_over = indent;
        let Some((key, value)) = key_and_value(content) else { continue };
        parents.retain(|(own, _)| *own < indent);
        parents.push((indent, key));
        found.push((parents.iter().map(|(_, key)| *key).collect::<Vec<_>>().join("."), value));
        if value.is_empty() && parents.len() < DEPTH {
            passed_over = usize::MAX;
        }
    }
    found
}

fn key_and_value(content: &str) -> Option<(&str, &str)> {
    let (key, rest) = content.split_once(':')?;
    let is_plain = key.starts_with(|first: char| first.is_ascii_alphabetic())
        && key.len() < KEY_LIMIT
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let value = rest.split(" #").next().unwrap_or_default().trim();
    let unquoted = Some(value.trim_matches(['"', '\''])).filter(|inner| !inner.is_empty());
    (is_plain && (rest.is_empty() || rest.starts_with(' '))).then_some((key, unquoted.unwrap_or(value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_block_scalars_and_flow_values_are_passed_over() {
        let text = "machine: # all\n  files:\n  - content: |\n      cluster:\n    op: create\n  env: {a: b,\n    c: d}\n  \
                    install:\n    image: \"a:v1\"\n---\ncluster:\n  proxy: |\n    disabled: true\n";
        let found = outline(text);
        let keys: Vec<_> = found.iter().map(|(key, _)| key.as_str()).collect();
        let machine = ["machine", "machine.files", "machine.env", "machine.install", "machine.install.image"];
        assert_eq!(keys, [&machine[..], &["cluster", "cluster.proxy"]].concat());
        assert!(found.contains(&("machine.install.image".into(), "a:v1")));
    }
}
