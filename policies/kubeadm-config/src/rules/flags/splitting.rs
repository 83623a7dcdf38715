//! White space in a kubelet flag. kubeadm writes all flags into one variable, which systemd splits into words.

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::kubeadm::Component;
use capi_model::quote;

use crate::programs::{Programs, may_leave_items_out};

/// The marks around a part that is replaced on the node, or that systemd keeps together.
const ENCLOSURES: [(&str, &str); 9] = [
    ("{{", "}}"),
    ("{%", "%}"),
    ("{#", "#}"),
    ("[[[", "]]]"),
    ("${", "}"),
    ("$(", ")"),
    ("`", "`"),
    ("'", "'"),
    ("\"", "\""),
];

pub(super) const SPLIT_KUBELET_FLAG: Rule<Programs> = Rule {
    name: "split-kubelet-flag",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A value in `kubeletExtraArgs` has white space, at which systemd splits it. The kubelet takes the next word \
            for a command, and exits.",
    source: "https://github.com/kubernetes/kubernetes/blob/v1.34.0/cmd/kubeadm/app/phases/kubelet/flags.go",
    check: split_kubelet_flag,
};

fn split_kubelet_flag(programs: &Programs<'_>, findings: &mut Findings) {
    let flags = programs.flags().filter(|given| programs.is_kubeadm && given.program.component == Component::Kubelet);
    for given in flags.filter(|given| has_stray_word(given.flag.text())) {
        let name = &given.flag.name;
        let message = format!(
            "systemd splits the value of {} at white space, so the kubelet exits; remove the spaces and line breaks",
            quote(name)
        );
        // Jinja's `-}}` eats the white space that follows it.
        let is_in_doubt = may_leave_items_out(given.flag) || given.flag.text().contains("-}}");
        let value = given.flag.text();
        let edit = without_spaces(value).map(|joined| Edit::respell(&given.flag.path, value, joined));
        programs.report(findings, given, name, message).only_warn_if(is_in_doubt).fix_in_files(edit);
    }
}

/// A list without the white space beside its commas, if it has no other.
fn without_spaces(list: &str) -> Option<String> {
    let joined = list.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    (!joined.contains(|c: char| c.is_whitespace() || "{}()`'\"".contains(c))).then_some(joined)
}

/// Whether a word after the first is surely no flag.
fn has_stray_word(value: &str) -> bool {
    if !value.contains(char::is_whitespace) || value.contains('\\') {
        return false;
    }
    let (mut rest, mut starts_word) = (value, false);
    while let Some(character) = rest.chars().next() {
        let enclosed = ENCLOSURES.iter().find_map(|(open, close)| Some((rest.strip_prefix(open)?, close)));
        if let Some((inside, close)) = enclosed {
            (rest, starts_word) = (inside.split_once(close).map_or("", |(_, after)| after), false);
            continue;
        }
        match character {
            ' ' | '\t' | '\n' | '\r' => starts_word = true,
            // A short flag such as `-v` may have its value in the next word.
            '-' if starts_word => return false,
            '$' | '@' | '_' => starts_word = false,
            _ if starts_word => return true,
            _ => {}
        }
        rest = &rest[character.len_utf8()..];
    }
    false
}
