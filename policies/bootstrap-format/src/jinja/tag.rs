//! The tag that a snippet points at, and how much of it may be shown.

use std::ops::Range;

use crate::readback::Slot;

const MAX_SHOWN_BYTES: usize = 64;
/// Names such as `v1`, `ec2` and `ipv4` have digits. A longer word that has one may be a password.
const MAX_WORD_WITH_DIGITS: usize = 4;

/// A place in a slot, as the number of `{` up to it. Quotes and indents in the generated YAML do not change that.
#[derive(Clone, Copy, Default)]
pub(crate) struct Braces(usize);

impl Braces {
    /// The place of a byte in a slot's document.
    pub(super) fn up_to(document: &str, offset: usize) -> Self {
        Self(document.bytes().take(offset.saturating_add(1)).filter(|byte| *byte == b'{').count())
    }

    /// What a snippet shows of the tag at this place, as bytes of the slot's field.
    pub(crate) fn shown_tag(self, slot: &Slot<'_>) -> Range<usize> {
        let field = slot.field.text();
        let in_slot = slot.text.match_indices('{').take(self.0).last().map_or(0, |(at, _)| at);
        // Most slots are their whole field, and searching for a long text is costly.
        let start = if slot.text.len() == field.len() { 0 } else { field.find(slot.text).unwrap_or_default() };
        let tag = shown_tag(field, start + in_slot);
        let is_credential = slot.field.path.outline().any(|key| key == "passwd" || key.ends_with("oken"));
        if is_credential { tag.start..tag.start } else { tag }
    }
}

/// The tag that starts at a byte, or last before it. Unless it holds only names, just its opening is shown.
pub(crate) fn shown_tag(text: &str, offset: usize) -> Range<usize> {
    let is_opening = |pair: &[u8]| matches!(pair, b"{{" | b"{%" | b"{#");
    let Some(start) = text.as_bytes().windows(2).take(offset + 1).rposition(is_opening) else { return 0..0 };
    let inside = text.get(start + 2..).unwrap_or_default();
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || " _.$|-".contains(c);
    let (names, rest) = inside.split_at(inside.find(|c| !is_in_name(c)).unwrap_or(inside.len()));
    let is_harmless = |word: &str| word.len() <= MAX_WORD_WITH_DIGITS || !word.contains(|c: char| c.is_ascii_digit());
    let is_shown = (rest.starts_with("}}") || rest.starts_with("%}"))
        && names.len() <= MAX_SHOWN_BYTES
        && names.contains(['.', ' '])
        && names.split(|c: char| !c.is_ascii_alphanumeric()).all(is_harmless);
    start..start + 2 + if is_shown { names.len() + 2 } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_tag_of_names_is_shown_whole() {
        for (text, shown) in [
            ("ps --format '{{.Names}}' x", "{{.Names}}"),
            ("{{ ds.meta_data.local_ipv4 }}", "{{ ds.meta_data.local_ipv4 }}"),
            ("a {% endif %} b", "{% endif %}"),
            ("${#list[@]}", "{#"),
            ("pass{{word}}", "{{"),
            ("{{ s3cret99 }}", "{{"),
            ("{{ a | default('secret') }}", "{{"),
            ("{{ .open\n}}", "{{"),
            ("none", ""),
        ] {
            assert_eq!(&text[shown_tag(text, text.len())], shown);
        }
    }
}
