//! Values that are filled in or decrypted before they are applied.

use capi_model::has_placeholder;

/// Whether a name, a label or a number is not yet what the API server will get.
pub(crate) fn is_unknown(text: &str) -> bool {
    text.starts_with("ENC[") || has_placeholder(text.strip_suffix('%').unwrap_or(text))
}

/// Whether two values are equal, if that can be told. Values with the same variables differ if the rest does.
pub(crate) fn are_equal(one: &str, other: &str) -> Option<bool> {
    (one == other || variables(one) == variables(other)).then_some(one == other)
}

/// The unknown parts of a value. Where those are not all of the form `${…}`, the whole value counts as one.
pub(crate) fn variables(text: &str) -> String {
    if !is_unknown(text) {
        return String::new();
    }
    let (mut found, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("${")
        && let Some((variable, after)) = after.split_once('}')
        && !is_unknown(before)
    {
        found.extend([variable, "}"]);
        rest = after;
    }
    if is_unknown(rest) { text.into() } else { found }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_differ_only_if_they_have_the_same_variables() {
        assert_eq!(are_equal("${name}-md", "${name}-md"), Some(true));
        assert_eq!(are_equal("${name}-md", "${name}-cp"), Some(false));
        assert_eq!(are_equal("${name}-md", "heron-md"), None);
        assert_eq!(are_equal("${one}-md", "${other}-md"), None);
        assert_eq!(are_equal("ENC[AES,data:a]", "ENC[AES,data:b]"), None);
        assert!(!is_unknown("40%"));
    }
}
