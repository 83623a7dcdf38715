//! Comparing what arrives with what was asked for.

use capi_model::kubeadm::Format;

use super::layout::{Role, Slot, is_plain};
use super::python;
use super::reader::{Arrival, read};
use super::{Cause, Style};
use crate::jinja::{self, Analysis, Outcomes, Output};

/// How much YAML is read back for one config.
pub(crate) const MAX_BYTES: usize = 256 << 10;
/// What starting the parser counts for, so that many small documents reach the limit too.
const BYTES_PER_DOCUMENT: usize = 64;

/// A field that does not arrive as written.
pub(crate) struct Difference {
    /// The index of its slot.
    pub(super) slot: usize,
    pub(crate) effect: Effect,
    pub(crate) cause: Cause,
    /// Whether the node surely fails, or surely loses what was asked for.
    pub(crate) is_certain: bool,
    pub(crate) needs: Needs,
}

/// What happens. The graver effects come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// cloud-init drops the whole config, or no Ignition config is made.
    Refused,
    /// The next entry of the generated YAML becomes part of this one.
    SwallowsNext,
    /// The value arrives as "a number", "a list" or the like.
    Becomes(&'static str),
    Changed,
    /// The limit was reached at this field.
    NotChecked,
}

/// What must run on the machine for a difference to arise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Needs {
    Nothing,
    CloudInit,
    /// cloud-init, on data that no provider has rewritten.
    Jinja,
}

/// The differences in all slots, at most one for each.
pub(super) fn all(slots: &[Slot<'_>], format: Format, jinja: &Analysis) -> Vec<Difference> {
    let mut differences = Vec::new();
    let mut comparison = Comparison { format, remaining_bytes: Some(MAX_BYTES), slot: 0 };
    let has_anchor = slots.iter().any(|slot| slot.frame.style == Style::Bare && slot.text.starts_with('&'));
    for (index, slot) in slots.iter().enumerate() {
        comparison.slot = index;
        // An alias may name an anchor in another field.
        if !(has_anchor && slot.text.starts_with('*')) {
            let difference = comparison.as_written(slot);
            differences.extend(difference.or_else(|| comparison.after_jinja(slot, jinja.outcomes(index)?)));
        }
        if comparison.remaining_bytes.is_none() {
            differences.push(comparison.difference(Effect::NotChecked, Cause::Spelling, false));
            break;
        }
    }
    differences
}

struct Comparison {
    format: Format,
    /// `None` once the limit is reached.
    remaining_bytes: Option<usize>,
    slot: usize,
}

impl Comparison {
    fn difference(&self, effect: Effect, cause: Cause, is_certain: bool) -> Difference {
        Difference { slot: self.slot, effect, cause, is_certain, needs: Needs::Nothing }
    }

    fn read(&mut self, document: &str, slot: &Slot<'_>) -> Arrival {
        self.remaining_bytes =
            self.remaining_bytes.and_then(|rest| rest.checked_sub(document.len() + BYTES_PER_DOCUMENT));
        self.remaining_bytes.map_or(Arrival::Unknown, |_| read(document, slot.frame, self.format))
    }

    /// The difference in a field whose Jinja, if it has any, cannot be the cause.
    fn as_written(&mut self, slot: &Slot<'_>) -> Option<Difference> {
        if is_plain(slot.text, slot.role, slot.frame, self.format) {
            return None;
        }
        let is_cloud_config = self.format == Format::CloudConfig;
        if let Style::Block(_) = slot.frame.style {
            let arrival = self.read(&slot.frame.write(slot.text), slot);
            let mut difference = self.in_block(slot, slot.text, &arrival)?;
            // A template may remove or reindent lines first.
            let has_statements = is_cloud_config && (slot.text.contains("{%") || slot.text.contains("{#"));
            difference.is_certain &= slot.role != Role::TemplateContent && !has_statements;
            return Some(difference);
        }
        // Scaleway fills `[[[ … ]]]` in before cloud-init reads the data.
        if is_cloud_config && (slot.text.contains("[[[") || !jinja::has_only_plain_tags(slot.text)) {
            return None;
        }
        let text = if is_cloud_config { jinja::fill_plain_tags(slot.text) } else { slot.text.into() };
        if is_plain(&text, slot.role, slot.frame, self.format) {
            return None;
        }
        let arrival = self.read(&slot.frame.write(&text), slot);
        let difference = self.in_value(slot, &text, arrival)?;
        Some(if text == slot.text { difference } else { Difference { needs: Needs::Jinja, ..difference } })
    }

    /// The gravest difference on any way through the field's Jinja.
    fn after_jinja(&mut self, slot: &Slot<'_>, outcomes: &Outcomes) -> Option<Difference> {
        let found: Vec<_> = outcomes.outputs.iter().map(|output| self.in_output(slot, output)).collect();
        let is_certain =
            outcomes.are_all_known && found.iter().all(|found| found.as_ref().is_some_and(|it| it.is_certain));
        let gravest = found.into_iter().flatten().min_by_key(|difference| difference.effect)?;
        Some(Difference { is_certain, needs: Needs::Jinja, ..gravest })
    }

    fn in_output(&mut self, slot: &Slot<'_>, output: &Output) -> Option<Difference> {
        let is_trimmed = output.lacks_line_break
            || slot.text.contains("{{-")
            || slot.text.contains("-}}")
            || slot.text.contains("-%}");
        let is_block = matches!(slot.frame.style, Style::Block(_));
        let may_be_disturbed = is_trimmed || output.has_literal || slot.text.starts_with('{');
        if is_block && !may_be_disturbed {
            return None;
        }
        let arrival = self.read(&output.document, slot);
        let cause = if is_trimmed || !output.has_literal { Cause::JinjaTrim } else { Cause::JinjaOutput };
        match (slot.frame.style, arrival) {
            (Style::Block(_) | Style::GoQuoted, Arrival::Refused) => {
                let cause = if is_block { cause } else { Cause::JinjaOutput };
                Some(self.difference(Effect::Refused, cause, true))
            }
            (Style::Block(_), Arrival::SwallowsNext) => Some(self.difference(Effect::SwallowsNext, cause, true)),
            (Style::Block(_), Arrival::Text(arrived)) if slot.role == Role::Content => {
                if arrived.starts_with("\n#!") && !slot.text.starts_with('\n') {
                    return Some(self.difference(Effect::Changed, Cause::BlankBeforeShebang, false));
                }
                let asked = output.alone.as_deref().filter(|_| output.lacks_line_break)?;
                let is_same =
                    arrived.trim_end().lines().map(str::trim_end).eq(asked.trim_end().lines().map(str::trim_end));
                (!is_same).then(|| self.difference(Effect::Changed, cause, false))
            }
            // The value may be the last of its document, where the lost line break does no harm.
            (_, Arrival::Refused | Arrival::SwallowsNext) if slot.frame.value_in(&output.document).is_none() => {
                Some(self.difference(Effect::SwallowsNext, Cause::JinjaTrim, false))
            }
            (Style::Bare | Style::SingleQuoted, arrival) => {
                let value = slot.frame.value_in(&output.document)?;
                let text = if slot.frame.style == Style::Bare { value } else { value.trim_matches('\'') };
                self.in_value(slot, Some(text).filter(|text| !text.trim().is_empty())?, arrival)
            }
            _ => None,
        }
    }

    fn in_block(&self, slot: &Slot<'_>, asked: &str, arrival: &Arrival) -> Option<Difference> {
        let cause = || Cause::in_block(asked, slot.is_content());
        let arrived = match arrival {
            Arrival::Refused => return Some(self.difference(Effect::Refused, cause(), true)),
            Arrival::SwallowsNext => return Some(self.difference(Effect::SwallowsNext, cause(), true)),
            Arrival::Text(arrived) => arrived.trim_end_matches([' ', '\n']),
            _ => return None,
        };
        let asked = asked.trim_end_matches([' ', '\n']);
        let is_same = match slot.role {
            Role::EncodedContent => arrived.split_whitespace().eq(asked.split_whitespace()),
            Role::Command => arrived.ends_with(asked),
            _ => arrived == asked,
        };
        // A line that is indented less than the first ends the file, if it is a comment and so breaks nothing.
        let loses_lines = |cause| cause == Cause::Indent { is_uneven: true };
        (!is_same).then(cause).map(|cause| self.difference(Effect::Changed, cause, loses_lines(cause)))
    }

    fn in_value(&self, slot: &Slot<'_>, asked: &str, arrival: Arrival) -> Option<Difference> {
        let is_ignition = self.format == Format::Ignition;
        let cause = match (slot.frame.style, Cause::in_bare(asked)) {
            (Style::SingleQuoted, _) => Cause::NotOctal,
            (_, cause) => cause,
        };
        let found =
            |effect, is_certain, needs| Some(Difference { needs, ..self.difference(effect, cause, is_certain) });
        let reader = if is_ignition { Needs::Nothing } else { Needs::CloudInit };
        let asked = asked.trim_ascii();
        match arrival {
            Arrival::Refused => found(Effect::Refused, true, Needs::Nothing),
            Arrival::RefusedByPyYaml => found(Effect::Refused, true, Needs::Jinja),
            Arrival::SwallowsNext => found(Effect::SwallowsNext, false, Needs::Nothing),
            // The transpiler wants a string.
            Arrival::List | Arrival::Mapping if is_ignition => found(Effect::Refused, true, Needs::Nothing),
            // Several lines that YAML accepts are the author's own YAML.
            _ if cause == Cause::LineBreak => None,
            Arrival::Unknown => None,
            Arrival::Text(arrived) => match slot.role {
                Role::Permissions if python::is_octal(&arrived) => None,
                Role::Permissions => found(Effect::Changed, false, reader),
                Role::Sudo if is_ignition => {
                    let is_yaml = asked.starts_with(['[', '"', '\'']) || python::type_of_bare(asked).is_some();
                    is_yaml.then(|| self.difference(Effect::Changed, Cause::OwnYaml, asked.starts_with('[')))
                }
                _ if slot.frame.style == Style::Line => None,
                // sudo ignores a comment too, and a key does not need its own.
                Role::Sudo if cause == Cause::Comment => None,
                Role::SshKey if cause == Cause::Comment && arrived.contains(" AAAA") => None,
                _ if arrived == asked || cause == Cause::Quote => None,
                _ => found(Effect::Changed, false, reader),
            },
            Arrival::Other(what) => match (slot.role, what) {
                (Role::Scalar, _) if cause == Cause::Spelling => None,
                (Role::Sudo, "false" | "null") if cause == Cause::Spelling => None,
                (role, _) => {
                    let stops_program = matches!(role, Role::MkfsArgument | Role::Groups) && what == "a number";
                    found(Effect::Becomes(what), stops_program, reader)
                }
            },
            Arrival::List | Arrival::Mapping if slot.role == Role::Groups && cause == Cause::FirstCharacter => None,
            Arrival::List if slot.role == Role::Sudo => None,
            Arrival::List => found(Effect::Becomes("a list"), slot.role == Role::SshKey, reader),
            Arrival::Mapping => found(Effect::Becomes("a mapping"), slot.role == Role::SshKey, reader),
        }
    }
}
