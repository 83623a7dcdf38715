//! `${NAME}` and its forms, as Flux reads them: <https://github.com/fluxcd/pkg/tree/main/envsubst>.
//!
//! That is neither a shell nor GNU's envsubst. `$NAME` stays, `$$` is `$`, and every form of default means the same.

use std::collections::BTreeMap;

use globset::{Glob, GlobSet};

/// Longer ones come before those that they start with.
const OPERATORS: &[&str] =
    &[":=", ":-", ":?", ":+", ":", "=", ",,", ",", "^^", "^", "//", "/#", "/%", "/", "##", "#", "%%", "%", ""];
const MAX_DEPTH: usize = 16;
/// The most that one replacement may insert. Replacements within replacements multiply.
const MAX_INSERTED_BYTES: usize = 16 << 10;

pub(super) type Values = BTreeMap<String, String>;

/// Fills in what is given or has a default, and leaves the rest as it is written.
pub(super) fn expand(mut text: &str, values: &Values) -> String {
    let mut result = String::with_capacity(text.len());
    while let Some(at) = text.find('$') {
        result += &text[..at];
        text = &text[at..];
        let (filled, rest) = match text.strip_prefix("$$") {
            Some(rest) => ("$".into(), rest),
            None => expression(text, values, 0).unwrap_or_else(|| ("$".into(), &text[1..])),
        };
        result += &filled;
        text = rest;
    }
    result + text
}

/// The length of the `${…}` with which a text starts.
pub(super) fn length(text: &str) -> Option<usize> {
    expression(text, &Values::new(), 0).map(|(_, rest)| text.len() - rest.len())
}

/// The result of the `${…}` with which a text starts, and what follows it.
fn expression<'t>(text: &'t str, values: &Values, depth: usize) -> Option<(String, &'t str)> {
    // clusterctl also takes `${ NAME }`.
    let inner = text.strip_prefix("${").filter(|_| depth < MAX_DEPTH)?.trim_start_matches(' ');
    let (wants_length, inner) = inner.strip_prefix('#').map_or((false, inner), |inner| (true, inner));
    let name_end =
        inner.find(|character: char| !character.is_alphanumeric() && character != '_').filter(|at| *at > 0)?;
    let (name, rest) = (&inner[..name_end], inner[name_end..].trim_start_matches(' '));
    let operator = *OPERATORS.iter().find(|operator| rest.starts_with(**operator))?;
    let has_escapes = operator.starts_with('/');
    let separator = if operator == ":" { Some(':') } else { has_escapes.then_some('/') };
    let (first, rest) = argument(&rest[operator.len()..], separator, has_escapes, values, depth)?;
    let (second, rest) = match separator.and_then(|separator| rest.strip_prefix(separator)) {
        Some(rest) => argument(rest, None, has_escapes, values, depth)?,
        None => (String::new(), rest),
    };
    let rest = rest.strip_prefix('}').filter(|_| !operator.is_empty() || first.is_empty())?;
    let result = match (values.get(name), operator) {
        (None, ":=" | ":-" | "=") => Some(first),
        (None, _) => None,
        (Some(value), _) if wants_length => Some(value.len().to_string()),
        (Some(value), _) => apply(value, operator, &first, &second),
    };
    Some((result.unwrap_or_else(|| text[..text.len() - rest.len()].into()), rest))
}

/// The text up to the closing brace or the separator, with the variables in it filled in, and the rest.
fn argument<'t>(
    mut text: &'t str,
    separator: Option<char>,
    has_escapes: bool,
    values: &Values,
    depth: usize,
) -> Option<(String, &'t str)> {
    let mut result = String::new();
    loop {
        let next = text.chars().next()?;
        if next == '}' || Some(next) == separator {
            return Some((result, text));
        } else if text.starts_with("${") {
            let (filled, rest) = expression(text, values, depth + 1)?;
            result += &filled;
            text = rest;
        } else if has_escapes && (text.starts_with("\\/") || text.starts_with("\\\\")) {
            result += &text[1..2];
            text = &text[2..];
        } else {
            result.push(next);
            text = &text[next.len_utf8()..];
        }
    }
}

/// `None` if the result cannot be worked out.
fn apply(value: &str, operator: &str, first: &str, second: &str) -> Option<String> {
    let (initial, tail) = value.split_at(value.chars().next().map_or(0, char::len_utf8));
    Some(match operator {
        "" | ":=" | ":-" | ":?" | ":+" | "=" => if value.is_empty() { first } else { value }.into(),
        _ if first.contains("${") => return None,
        "," => initial.to_lowercase() + tail,
        "^" => initial.to_uppercase() + tail,
        ",," => value.to_lowercase(),
        "^^" => value.to_uppercase(),
        "/" => value.replacen(first, second, 1),
        "//" if value.matches(first).count().saturating_mul(second.len()) > MAX_INSERTED_BYTES => return None,
        "//" => value.replace(first, second),
        "/#" | "/%" if second.is_empty() => value.into(),
        "/#" => value.strip_prefix(first).map_or_else(|| value.into(), |rest| format!("{second}{rest}")),
        "/%" => value.strip_suffix(first).map_or_else(|| value.into(), |rest| format!("{rest}{second}")),
        ":" => substring(value, first, second)?.into(),
        _ => trim(value, operator, first)?.into(),
    })
}

fn substring<'v>(value: &'v str, start: &str, length: &str) -> Option<&'v str> {
    let Ok(start) = start.parse::<isize>() else { return Some(value) };
    let start = usize::try_from(start).unwrap_or_else(|_| value.len().saturating_sub(start.unsigned_abs()));
    let end = if length.is_empty() { value.len() } else { start.saturating_add(length.parse().ok()?) };
    value.get(start.min(value.len())..end.min(value.len()))
}

/// Removes a start (`#`) or an end (`%`) that matches a pattern: the shortest, or with the sign doubled, the longest.
fn trim<'v>(value: &'v str, operator: &str, pattern: &str) -> Option<&'v str> {
    // A single glob's matcher panics if the pattern is too large, and a set does not.
    let (pattern, is_start) = (GlobSet::new([Glob::new(pattern).ok()?]).ok()?, operator.starts_with('#'));
    let splits = (0..=value.len()).filter_map(|at| value.split_at_checked(at));
    let cuts = splits.map(|(start, end)| if is_start { (start, end) } else { (end, start) });
    let kept = cuts.filter(|(removed, _)| !removed.is_empty() && pattern.is_match(removed)).map(|(_, kept)| kept);
    let kept =
        if operator.len() == 1 { kept.max_by_key(|kept| kept.len()) } else { kept.min_by_key(|kept| kept.len()) };
    Some(kept.unwrap_or(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_gives_what_flux_gives() {
        let values = [("v", "v1.33.4"), ("zone", "Eu/west/a"), ("empty", "")];
        let values = values.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        for (text, result) in [
            ("ubuntu-${v}-${ v }", "ubuntu-v1.33.4-v1.33.4"),
            ("$v $${v} $$$$ 5$", "$v ${v} $$ 5$"),
            ("${v:=x} ${empty:=x} ${absent:=x} ${absent:-y} ${absent=z}", "v1.33.4 x x y z"),
            ("${absent:=${v}-é} ${absent:=${other}}", "v1.33.4-é ${other}"),
            ("${zone,} ${zone,,} ${v^} ${zone^^} ${#v}", "eu/west/a eu/west/a V1.33.4 EU/WEST/A 7"),
            ("${v:1} ${v:1:4} ${v:3:99} ${v:99}|", "1.33.4 1.33 33.4 |"),
            ("${v#v} ${v#*.} ${v##*.} ${v%.*} ${v%%.*} ${v#x}", "1.33.4 33.4 4 v1.33 v1 v1.33.4"),
            ("${v/./-} ${v//./-} ${v//./} ${v/#v/V} ${v/%4/0}", "v1-33.4 v1-33-4 v1334 V1.33.4 v1.33.0"),
            (r"${zone//\//-} ${v/./a/b} ${v//./\/}", "Eu-west-a v1a/b33.4 v1/33/4"),
            (
                "${absent} ${absent#v} ${absent:?set it} ${ips[@]} ${} ${v",
                "${absent} ${absent#v} ${absent:?set it} ${ips[@]} ${} ${v",
            ),
        ] {
            assert_eq!(expand(text, &values), result, "{text}");
        }
    }

    #[test]
    fn what_is_too_large_to_work_out_stays_unknown() {
        let values = Values::from([("v".into(), "a".repeat(10))]);
        let nested = format!("{}a{}", "${v//a/".repeat(15), "}".repeat(15));
        assert!(expand(&nested, &values).contains("${"));
        let long_pattern = format!("${{v#{}}}", "?".repeat(400_000));
        assert!(expand(&long_pattern, &values) == long_pattern);
    }
}
