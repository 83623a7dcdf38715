//! Fields that break the generated YAML, or that arrive on the node changed.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Format;

use super::sources::{CLOUD_RENDERER, OPEN_FIX};
use crate::jinja::Rendering;
use crate::readback::{Cause, Delivery, Difference, Effect, MAX_BYTES, Role, Slot};

/// The rule that reports a difference.
#[derive(PartialEq, Eq)]
enum Reporter {
    FileIndent,
    UnquotedUserField,
    BrokenUserData,
    AlteredValue,
}

impl Reporter {
    fn of(slot: &Slot<'_>, difference: &Difference) -> Self {
        match (slot.role, difference.cause, difference.effect) {
            (Role::Content | Role::TemplateContent, Cause::Indent { .. }, _) => Self::FileIndent,
            (Role::Gecos | Role::Sudo, _, Effect::Refused) if has_colon_in_one_line(slot) => Self::UnquotedUserField,
            (.., Effect::Refused | Effect::SwallowsNext | Effect::NotChecked) => Self::BrokenUserData,
            (.., Effect::Becomes(_) | Effect::Changed) => Self::AlteredValue,
        }
    }

    fn report(self, delivery: &Delivery<'_>, findings: &mut Findings) {
        for (slot, difference) in delivery.differences().filter(|(slot, found)| Self::of(slot, found) == self) {
            let applies = delivery.has(difference.needs);
            if applies != Rendering::Never {
                let finding = findings
                    .add(&slot.field.path, message(slot, difference, delivery.format))
                    .subject(slot.subject)
                    .only_warn_if(!difference.is_certain || applies != Rendering::Surely);
                if let Cause::ControlCharacter(_, line) | Cause::OddLineBreak(_, line) = difference.cause {
                    finding.token_on_line(slot.field.text(), line, "");
                }
            }
        }
    }
}

fn has_colon_in_one_line(slot: &Slot<'_>) -> bool {
    slot.text.contains(": ") && !slot.text.trim_end().contains(['{', '\n'])
}

pub(super) const FILE_INDENT: Rule<Delivery> = Rule {
    name: "file-indent",
    actions: Actions::DENY,
    about: "In either format, a file's content starts with an indented line. If a later line is indented less, \
            the generated YAML breaks. Otherwise the indent is stripped, which only warns.",
    source: OPEN_FIX,
    check: |delivery, findings| Reporter::FileIndent.report(delivery, findings),
};

pub(super) const UNQUOTED_USER_FIELD: Rule<Delivery> = Rule {
    name: "unquoted-user-field",
    actions: Actions::DENY,
    about: "A user's `gecos`, or under cloud-config `sudo`, holds a colon and a space. Both are pasted into YAML \
            without quotes.",
    source: CLOUD_RENDERER,
    check: |delivery, findings| Reporter::UnquotedUserField.report(delivery, findings),
};

pub(super) const BROKEN_USER_DATA: Rule<Delivery> = Rule {
    name: "broken-user-data",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A field breaks the YAML that the bootstrap provider pastes it into, so the node gets nothing. The usual \
            causes are a control character in a file, two SSH keys in one item, a value that starts with `*`, `@` or \
            `%`, and a Jinja block tag on a file's first or last line. It only warns where the result depends on the \
            machine.",
    source: CLOUD_RENDERER,
    check: |delivery, findings| Reporter::BrokenUserData.report(delivery, findings),
};

pub(super) const ALTERED_VALUE: Rule<Delivery> = Rule {
    name: "altered-value",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A field arrives on the node changed, after the generated YAML and Jinja have been read. It may be cut at \
            ` #`, be read as a number or a mapping, lose its CRLF, or have lines joined or indented after a Jinja tag. \
            Most of these only warn. It is certain where a user loses all SSH keys or sudo, or where `mkfs` or \
            `useradd` does not run.",
    source: CLOUD_RENDERER,
    check: |delivery, findings| Reporter::AlteredValue.report(delivery, findings),
};

fn message(slot: &Slot<'_>, difference: &Difference, format: Format) -> String {
    let effect = match (difference.effect, difference.cause, format) {
        (Effect::NotChecked, ..) => {
            let limit = MAX_BYTES >> 10;
            return format!(
                "this and later fields were not checked, since reading them back exceeds the limit of {limit} KiB"
            );
        }
        (_, Cause::Indent { is_uneven: true }, _) => "which breaks the generated YAML",
        (Effect::Refused, _, Format::CloudConfig) => "so cloud-init drops the whole config",
        (Effect::Refused, _, Format::Ignition) => "so no bootstrap data is rendered",
        (Effect::SwallowsNext, ..) if slot.is_content() => "so the next file is merged into this one",
        (Effect::SwallowsNext, ..) => "so the next entry is joined to this value",
        (Effect::Becomes(_), ..) if slot.role == Role::SshKey => "so none of this user's keys is installed",
        (Effect::Becomes("a number"), ..) if slot.role == Role::MkfsArgument => "so the filesystem is not made",
        (Effect::Becomes(what), ..) => &format!("so it arrives as {what} and not as text"),
        (Effect::Changed, Cause::Indent { .. }, _) => "so that indent is stripped from every line",
        (Effect::Changed, Cause::CrLf, _) => "but arrive ending in LF",
        (Effect::Changed, Cause::Comment, _) => "so the value is cut short",
        (Effect::Changed, Cause::NotOctal, _) => "so cloud-init uses 0644",
        (Effect::Changed, Cause::OwnYaml, _) => "but under Ignition it goes into sudoers as it is",
        (Effect::Changed, Cause::JinjaTrim, _) => "so the next line is joined to it or gains six spaces",
        (Effect::Changed, Cause::BlankBeforeShebang, _) => "so #! is no longer on the first line",
        (Effect::Changed, ..) => "so it arrives changed",
    };
    let (cause, remedy) = cause_and_remedy(slot, difference.cause, format);
    format!("{cause}, {effect}; {remedy}")
}

fn cause_and_remedy(slot: &Slot<'_>, cause: Cause, format: Format) -> (String, &'static str) {
    const QUOTE_IT: &str = "give the value quotes of its own, as in \"'text'\"";
    let is_file = matches!(slot.role, Role::Content | Role::TemplateContent);
    let remove_it = if is_file { "remove it, or encode the file as base64" } else { "remove it" };
    let character =
        |character: char, line, what| (format!("line {line} has {what} (U+{:04X})", u32::from(character)), remove_it);
    let (cause, remedy) = match cause {
        Cause::ControlCharacter(found, line) => return character(found, line, "a character that YAML refuses"),
        Cause::OddLineBreak(found, line) => {
            return character(found, line, "a character that YAML takes for a line break");
        }
        Cause::CrLf if is_file => ("the lines end in CRLF", "if that matters, encode the file as base64"),
        Cause::CrLf => ("the lines end in CRLF", "remove the carriage returns"),
        Cause::Indent { is_uneven: true } if is_file => {
            ("the first line is indented more than a later one", "unindent it, or use base64")
        }
        Cause::Indent { is_uneven: true } => ("the first line is indented more than a later one", "unindent it"),
        Cause::Indent { is_uneven: false } => ("the first line is indented", "if it matters, use base64"),
        Cause::LeadingSpaces => ("the content starts with a line of spaces", remove_it),
        Cause::LeadingTab => ("the content starts with a tab", remove_it),
        Cause::LineBreak => (
            "the value has a line break",
            match (slot.role, format) {
                (Role::SshKey, _) => "write each key on one line, in an item of its own",
                (Role::Sudo, Format::CloudConfig) => "write several rules as a list, as in \"['one', 'two']\"",
                _ => "write it on one line",
            },
        ),
        Cause::Colon => ("in the generated YAML a colon before a space or at the end is syntax", QUOTE_IT),
        Cause::Comment => ("in the generated YAML # starts a comment", QUOTE_IT),
        Cause::Tab => ("the value has a tab", "use a space"),
        Cause::FirstCharacter if slot.role == Role::Groups && slot.text.starts_with('[') => {
            ("the groups are written as a list", "separate the names with a comma and a space")
        }
        Cause::FirstCharacter => ("in the generated YAML the first character is syntax", QUOTE_IT),
        Cause::Quote => ("in the generated YAML the first quote does not enclose the value", "put all of it in quotes"),
        Cause::Spelling => ("the generated YAML has this value without quotes", QUOTE_IT),
        Cause::NotOctal => ("this is not an octal mode", "write one such as \"0644\""),
        Cause::OwnYaml => ("this is YAML for cloud-init", "write one plain rule, or remove the field"),
        Cause::JinjaTrim if ["-}}", "-%}", "-#}", "{{-"].iter().any(|mark| slot.text.contains(mark)) => (
            "a tag with a minus sign removes the line break beside it",
            "remove the sign, and write {{ \"\" }} after a block tag",
        ),
        Cause::JinjaTrim => {
            ("Jinja removes the line break after a block tag or a comment", "write {{ \"\" }} after the tag")
        }
        Cause::JinjaOutput if slot.is_content() => {
            ("a Jinja expression prints a line break with no indent after it", "add the filter indent(6)")
        }
        Cause::JinjaOutput => {
            ("a Jinja expression prints a backslash or a quote into a quoted command", "move it out of the tag")
        }
        Cause::BlankBeforeShebang => ("the first line renders as a blank one", "put #! before the first Jinja tag"),
    };
    (cause.into(), remedy)
}
