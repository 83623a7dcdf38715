//! JSON that kubectl reads and a YAML parser does not.

use std::fmt::Write;

use serde::de::IgnoredAny;

/// Rewrites a stream of JSON values as YAML documents on the same lines. Any other text stays as it is.
pub(super) fn as_yaml(text: String) -> String {
    if !text.trim_start().starts_with(['{', '[']) {
        return text;
    }
    let (mut yaml, mut start) = (String::with_capacity(text.len()), 0);
    let mut stream = serde_json::Deserializer::from_str(&text).into_iter::<IgnoredAny>();
    while let Some(result) = stream.next() {
        let Some(chunk) = result.ok().and_then(|_| text.get(start..stream.byte_offset())) else { return text };
        let (space, value) = chunk.split_at(chunk.len() - chunk.trim_start().len());
        if start == 0 {
            yaml += &space.replace('\t', " ");
        } else {
            // As `jq '.items[]'` prints them.
            yaml.extend(std::iter::repeat_n('\n', space.matches('\n').count().max(1)));
            yaml += "--- ";
        }
        push_joining_surrogates(&mut yaml, value);
        start = stream.byte_offset();
    }
    yaml
}

/// JSON spells a character beyond U+FFFF as two escapes, and YAML as one.
fn push_joining_surrogates(yaml: &mut String, mut json: &str) {
    while let Some((before, after)) = json.split_once('\\') {
        *yaml += before;
        let unit = |range| after.get(range).and_then(|hex: &str| u16::from_str_radix(hex.strip_prefix('u')?, 16).ok());
        let pair = unit(0..5).zip(unit(6..11)).filter(|(high, _)| (0xd800..0xdc00).contains(high));
        let length = match pair.and_then(|(high, low)| char::decode_utf16([high, low]).next()?.ok()) {
            Some(character) => write!(yaml, "\\U{:08X}", u32::from(character)).map_or(0, |()| 11),
            None => write!(yaml, "\\{}", after.get(..1).unwrap_or_default()).map_or(0, |()| 1),
        };
        json = after.get(length..).unwrap_or_default();
    }
    *yaml += json;
}
