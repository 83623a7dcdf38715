//! A file's `permissions` under Ignition, where they become a YAML number.

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::kubeadm::Format;
use capi_model::quote;

use super::sources::RENDERER;
use crate::pasted;
use crate::readback::Delivery;

const MAX_MODE: u32 = 0o7777;

pub(super) const FILE_MODE: Rule<Delivery> = Rule {
    name: "file-mode",
    actions: Actions::DENY,
    about: "Under Ignition, a file's `permissions` are missing, are no number, or lack the leading zero of an octal \
            mode. A missing mode stops rendering, and `755` is read as decimal, which makes the file world-writable. \
            A decimal number that gives a usual mode passes, such as `420` for 0644. RKE2 needs no mode.",
    source: RENDERER,
    check: file_mode,
};

fn file_mode(delivery: &Delivery<'_>, findings: &mut Findings) {
    if delivery.format != Format::Ignition {
        return;
    }
    // RKE2's provider uses Butane, which has a default.
    let needs_mode = delivery.config.object.kind.is_kubeadm();
    for file in delivery.files.iter().filter(|file| needs_mode || !file.permissions.text().trim().is_empty()) {
        if let Some(message) = fault(file.permissions.text().trim()) {
            let mode = &file.permissions;
            let edit = with_leading_zero(mode.text().trim()).map(|right| Edit::set(&mode.path, right));
            findings.add(&mode.path, message).subject(file.path.text()).fix_in_files(edit);
        }
    }
}

pub(super) fn fault(written: &str) -> Option<String> {
    if written.is_empty() {
        return Some(
            "under Ignition every file needs permissions, or no bootstrap data is rendered; set them, such as \"0644\""
                .into(),
        );
    }
    if written.starts_with('0') && as_octal(written).is_some() {
        return None;
    }
    let mode = pasted::number(written).and_then(|mode| u32::try_from(mode).ok()).filter(|mode| *mode <= MAX_MODE);
    let digits = pasted::text(written);
    let is_decimal = !digits.starts_with('0');
    match (mode, as_octal(&digits).filter(|_| is_decimal)) {
        (Some(_), _) if !is_decimal => None,
        // 420 is 0644 on purpose. 500 could be 0764, but is far more likely to mean 0500.
        (Some(mode), octal) if is_usual(mode) && !octal.is_some_and(is_usual) => None,
        (_, Some(_)) => Some(format!(
            "Ignition reads the mode {} as a decimal number, so the file gets other permissions; write {}",
            quote(&digits),
            quote(&format!("0{digits}"))
        )),
        _ => Some(format!(
            "{} is not an octal mode, so Ignition cannot write the file; write one such as \"0644\"",
            quote(written)
        )),
    }
}

/// The mode that was meant by a faulty one, if that is three or four octal digits.
pub(super) fn with_leading_zero(written: &str) -> Option<String> {
    as_octal(written).filter(|_| written.len() >= 3).map(|_| format!("0{written}"))
}

fn as_octal(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 8).ok().filter(|mode| *mode <= MAX_MODE && !digits.starts_with('+'))
}

/// Whether anyone would choose this mode. The owner may read, nobody may do more than the one before, and whoever may
/// write may also read.
fn is_usual(mode: u32) -> bool {
    let [special, owner, group, others] = [9, 6, 3, 0].map(|shift| (mode >> shift) & 7);
    let is_sensible = |rights: u32| rights == 0 || rights >= 4 || (rights == 1 && owner == 7);
    let is_sticky_for_all = mode == 0o1777;
    let runs_as_owner_or_group = special & 1 == 0 && owner == 7 && group & 1 == 1;
    owner >= 4
        && (is_sensible(group) && is_sensible(others))
        && (group & !owner == 0 && others & !group == 0)
        && (special == 0 || is_sticky_for_all || runs_as_owner_or_group)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_usual_mode_passes_in_any_spelling_but_octal_digits_without_their_zero() {
        for mode in [0o400, 0o440, 0o444, 0o500, 0o550, 0o555, 0o600, 0o640, 0o644, 0o664, 0o700, 0o750, 0o755, 0o777] {
            for written in [format!("0{mode:o}"), format!("{mode:#o}"), format!("{mode:#x}"), format!("{mode} # a")] {
                assert_eq!(fault(&written), None, "{written}");
            }
            assert!(fault(&format!("{mode:o}")).unwrap().ends_with(&format!("write \"0{mode:o}\"")), "{mode:o}");
        }
        for written in ["999", "0888", "u+x", "-1", "010000", "'0644'"] {
            assert!(fault(written).unwrap().contains("not an octal mode"), "{written}");
        }
    }
}
