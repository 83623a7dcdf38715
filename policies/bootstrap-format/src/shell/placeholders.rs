//! The parts of a command that Jinja, a provider or `envsubst` replaces before a shell reads it.

/// How each starts and ends, and what stands in for it. The last is Scaleway's.
const TAGS: [(&str, &str, &str); 4] = [("{{", "}}", "x"), ("{%", "%}", ""), ("{#", "#}", ""), ("[[[", "]]]", "x")];

/// A command with a plain word in place of each placeholder.
pub(super) struct Filled {
    pub(super) text: String,
    /// Whether every placeholder is a value of the instance, such as its name, which has no shell syntax in it.
    pub(super) is_predictable: bool,
}

/// `None` if Jinja statements decide which text the shell gets.
pub(super) fn fill(command: &str) -> Option<Filled> {
    // clusterctl and Flux make `$(` of `$$(`.
    let command = command.replace("$$(", "$(");
    let (mut text, mut is_predictable, mut rest) = (String::new(), true, command.as_str());
    let mut tags = TAGS.to_vec();
    while let Some(at) = rest.find(['{', '[']) {
        let (before, from_bracket) = rest.split_at_checked(at)?;
        text.push_str(before);
        let tag = tags.iter().copied().find(|(opening, ..)| from_bracket.starts_with(opening));
        let parts = tag.and_then(|(opening, closing, _)| from_bracket.strip_prefix(opening)?.split_once(closing));
        let (Some((opening, _, stand_in)), Some((inside, after))) = (tag, parts) else {
            // A tag that has no end here has none further on either.
            tags.retain(|other| Some(*other) != tag);
            let (bracket, after) = from_bracket.split_at_checked(1)?;
            text.push_str(bracket);
            rest = after;
            continue;
        };
        let inside = inside.trim_matches([' ', '-', '+']);
        if opening == "{%" && !matches!(inside, "raw" | "endraw") {
            return None;
        }
        is_predictable &= opening == "{{" && is_instance_value(inside);
        text.push_str(stand_in);
        rest = after;
    }
    text.push_str(rest);
    Some(Filled { text, is_predictable })
}

fn is_instance_value(expression: &str) -> bool {
    (expression.starts_with("ds.") || expression.starts_with("v1."))
        && expression.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.[]'".contains(&byte))
}
