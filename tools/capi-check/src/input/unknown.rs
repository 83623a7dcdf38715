//! Values that are filled in or decrypted on the way to the cluster, so that no rule can know them.

use capi_model::Segment;
use capi_packed::Tree;

use super::variables::{SWITCH, is_left_alone};

/// The ends of the keys below which a `${…}` may be meant for the node: commands, flags and kubeadm's values.
const FOR_THE_NODE: &[&str] =
    &["Commands", "Args", "Configuration", "agentConfig", "serverConfig", "additionalConfig", "jsonPatches"];

/// Whether a text has a part that cannot be known from the files.
pub(crate) fn is_unknown(text: &str) -> bool {
    is_secret(text) || has_variable(text)
}

/// The same, for a value that may as well be a script, whose variables are the shell's.
pub(crate) fn is_unknown_word(text: &str) -> bool {
    is_secret(text) || is_one_variable(text) || (has_variable(text) && !text.contains(char::is_whitespace))
}

/// SOPS's ciphertext, or a placeholder of Argo CD's Vault plugin.
fn is_secret(text: &str) -> bool {
    text.starts_with("ENC[") || (text.starts_with("<path:") && text.trim_end().ends_with('>'))
}

/// `${NAME}`, or kustomize's older `$(NAME)`.
fn has_variable(text: &str) -> bool {
    let is_kustomize_name = |name: &str| name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    text.contains("${")
        || text.split("$(").skip(1).any(|rest| rest.split_once(')').is_some_and(|(name, _)| is_kustomize_name(name)))
}

pub(crate) fn is_one_variable(text: &str) -> bool {
    let text = text.trim();
    text.starts_with("${") && text.ends_with('}') && !text.contains('\n')
}

/// A value of an object, with what the way to it says of its variables.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    node: Tree<'a>,
    has_variables: bool,
    is_for_the_node: bool,
    is_encoded: bool,
}

impl<'a> Field<'a> {
    pub(crate) fn root(object: Tree<'a>) -> Self {
        let has_variables = !is_left_alone(|map| Some(object.get("metadata")?.get(map)?.text(SWITCH)));
        Self { node: object, has_variables, is_for_the_node: false, is_encoded: false }
    }

    /// The field at a path, or the unknown key or value in its way. The flag says whether it is the field itself.
    pub(crate) fn at(mut self, path: &[Segment<'_>]) -> Option<(Self, bool)> {
        for segment in path {
            if self.node.scalar().is_some() {
                return Some((self, false));
            }
            self = match *segment {
                Segment::Index(index) => Self { node: self.node.item(index)?, ..self },
                Segment::Key(key) => {
                    let entry = self.node.entry(key)?;
                    let key_field = Self { node: entry.key, ..self };
                    if key_field.is_unknown() {
                        return Some((key_field, false));
                    }
                    self.below(key, entry.value)
                }
            };
        }
        Some((self, true))
    }

    fn below(self, key: &str, node: Tree<'a>) -> Self {
        // Base64 has no `$`, so a variable in it cannot wait for the node.
        let is_encoded = key == "content" && !self.node.text("encoding").is_empty();
        let is_for_the_node = key == "content" || FOR_THE_NODE.iter().any(|end| key.ends_with(end));
        Self { node, is_encoded, is_for_the_node: !is_encoded && (self.is_for_the_node || is_for_the_node), ..self }
    }

    /// Around a variable that may be meant for the node, the text is judged as at admission.
    pub(crate) fn is_unknown(self) -> bool {
        let Some(text) = self.node.scalar() else { return false };
        let is_filled_in = || !self.is_for_the_node && has_variable(text) && (self.is_encoded || !text.contains('\n'));
        is_secret(text) || (self.has_variables && (is_one_variable(text) || is_filled_in()))
    }

    /// Whether this or a value below it is unknown.
    pub(crate) fn holds_unknown(self) -> bool {
        self.any(&Self::is_unknown)
    }

    /// Whether a list at or below this has encrypted items or names, so that nobody can tell what it lacks.
    pub(crate) fn hides_items(self) -> bool {
        let is_hidden = |item: Tree<'_>| is_secret(item.scalar().unwrap_or_else(|| item.text("name")));
        self.any(&|field| field.node.items().any(is_hidden))
    }

    /// Whether an unknown value is at or below a key that ends so.
    pub(crate) fn holds_unknown_in(self, end: &str) -> bool {
        self.any(&|field| {
            let mut entries = field.node.entries().filter(|entry| entry.name().ends_with(end));
            entries.any(|entry| field.below(entry.name(), entry.value).holds_unknown())
        })
    }

    /// Whether an unknown value is at any depth, but for the variables that may be meant for the node.
    pub(crate) fn surely_holds_unknown(self) -> bool {
        self.any(&|field| field.as_on_the_node().is_unknown())
    }

    /// The field, with a variable that may be meant for the node taken as it is written.
    pub(crate) fn as_on_the_node(self) -> Self {
        Self { has_variables: self.has_variables && !self.is_for_the_node, ..self }
    }

    fn any(self, test: &dyn Fn(Self) -> bool) -> bool {
        test(self)
            || self.node.items().any(|node| Self { node, ..self }.any(test))
            || self.node.entries().any(|entry| self.below(entry.name(), entry.value).any(test))
    }
}
