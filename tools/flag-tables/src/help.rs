//! What a program's `--help` lists.

/// Each flag, with its `ValueType`.
pub(crate) fn flags(help: &str) -> impl Iterator<Item = (&str, &'static str)> {
    help.lines().filter_map(|line| {
        // A flag's dashes stand in the seventh column, after its one-letter form if it has one.
        let (margin, rest) = line.split_at_checked(6)?;
        let usage = rest.strip_prefix("--").filter(|_| margin.trim().is_empty() || margin.ends_with(", "))?;
        let usage = usage.split("  ").next()?;
        let (name, go_type) = usage.split_once(' ').unwrap_or((usage, ""));
        Some((name, value_type(go_type)))
    })
}

fn value_type(go_type: &str) -> &'static str {
    match go_type {
        "" => "Bool",
        "int32" | "Level" => "Int32",
        "int" => "Int64",
        "float" | "float32" => "Float",
        "duration" => "Duration",
        "ip" => "Ip",
        "colonSeparatedMultimapStringString" => "Multimap",
        _ => "Text",
    }
}

/// The alpha and beta gates. Help leaves out those that are stable or deprecated.
pub(crate) fn gates(help: &str) -> impl Iterator<Item = &str> {
    help.lines().filter_map(|line| line.split_once("=true|false (")?.0.rsplit([' ', ':']).next())
}

pub(crate) fn admission_plugins(help: &str) -> impl Iterator<Item = &str> {
    list_after(help, "list of admission plugins: ")
}

pub(crate) fn cipher_suites(help: &str) -> impl Iterator<Item = &str> {
    list_after(help, "Preferred values: ").chain(list_after(help, "Insecure values: "))
}

fn list_after<'h>(help: &'h str, label: &str) -> impl Iterator<Item = &'h str> {
    let list = help.split_once(label).and_then(|(_, rest)| rest.split('.').next());
    list.into_iter().flat_map(|list| list.split(',').map(str::trim))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_and_gates_are_told_from_descriptions() {
        let help = [
            "      --quiet          Says less.",
            "  -n, --count int32    How many. See also",
            "                       --other and the gates:",
            "                       kube:Early=true|false (ALPHA - default=false)",
            "                       v1=true|false for a group",
        ]
        .join("\n");
        assert_eq!(flags(&help).collect::<Vec<_>>(), [("quiet", "Bool"), ("count", "Int32")]);
        assert_eq!(gates(&help).collect::<Vec<_>>(), ["Early"]);
    }
}
