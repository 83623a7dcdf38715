//! Flags that a program does not have.

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::kubeadm::Component::{self, ApiServer, ControllerManager, Kubelet, Scheduler};
use capi_model::{Release, quote};

use super::MOST_FAULTS;
use crate::facts::{FIELDS_WITH_OTHER_FLAG, FIELDS_WITHOUT_FLAG, REMOVED_FLAGS, Source, Standing, ValueType, flags_of};
use crate::programs::{Given, Programs};
use crate::setup::is_templated;

/// The tables are made on Linux: kubernetes/kubernetes, cmd/kubelet/app/options/osflags_windows.go.
const WINDOWS_KUBELET_FLAGS: [&str; 2] = ["windows-priorityclass", "windows-service"];
/// No program has nearly so many flags, and a search for each of them would be quadratic.
const MOST_FLAGS_TO_SEARCH: usize = 1000;

/// What is known of a flag's name, unless it is a placeholder or no table can tell.
pub(super) fn standing(programs: &Programs<'_>, Given { program, flag }: Given<'_, '_>) -> Option<Standing<ValueType>> {
    let (component, name) = (program.component, &*flag.name);
    let standing = flags_of(component)?.standing(name, programs.release);
    if matches!(standing, Standing::Present(_)) {
        return Some(standing);
    }
    let mut rows = REMOVED_FLAGS.iter().filter(|row| row.components.contains(&component));
    match rows.find(|row| row.names.contains(&name)) {
        Some(row) if programs.is_from(row.since) => {
            Some(Standing::Removed { since: row.since, is_certain: !matches!(row.source, Source::Draft(_)) })
        }
        Some(_) => None,
        None if component == Kubelet && WINDOWS_KUBELET_FLAGS.contains(&name) => None,
        None if name.is_empty() || is_templated(flag.written_name) || flag.written_name.starts_with('-') => None,
        None => Some(standing),
    }
}

pub(super) const REMOVED_FLAG: Rule<Programs> = Rule {
    name: "removed-flag",
    actions: Actions::DENY,
    about: "The kubelet, API server, controller manager or scheduler gets a flag that its version no longer has. \
            A removal that is known only from draft release notes warns.",
    source: "https://github.com/nutanix-cloud-native/cluster-api-provider-nutanix/issues/520",
    check: removed_flag,
};

fn removed_flag(programs: &Programs<'_>, findings: &mut Findings) {
    for given in programs.flags() {
        if let Some(Standing::Removed { since, is_certain }) = standing(programs, given) {
            let (component, name) = (given.program.component, &given.flag.name);
            let message = format!("{component} has no --{name} from 1.{since}, and will not start; remove it");
            programs
                .deny_in_release(findings, given, name, message)
                .token(given.flag.written_name)
                .only_warn_if(!is_certain);
        }
    }
}

pub(super) const DASHED_FLAG: Rule<Programs> = Rule {
    name: "dashed-flag",
    actions: Actions::DENY,
    about: "An extra argument's name starts with a dash. kubeadm adds two of its own, and the program refuses the \
            result.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/api/bootstrap/kubeadm/v1beta2/kubeadm_types.go",
    check: dashed_flag,
};

fn dashed_flag(programs: &Programs<'_>, findings: &mut Findings) {
    for given @ Given { program, flag } in programs.flags().filter(|given| programs.is_kubeadm && is_dashed(*given)) {
        let message = format!(
            "kubeadm adds a flag's dashes itself, so {} will not start; write the name without them",
            program.component
        );
        findings.add(&flag.path, message).subject(&*flag.name).fix_in_files(renaming(programs, given));
    }
}

/// The edit that gives a flag its right name, if only dashes or case are wrong and the program does not get that flag
/// already. It is worked out only for files.
fn renaming(programs: &Programs<'_>, Given { program, flag }: Given<'_, '_>) -> impl Iterator<Item = Edit> {
    let edit = move || {
        let bare = flag.written_name.trim_start_matches('-');
        let right = if bare.len() < flag.written_name.len() {
            bare
        } else {
            flags_of(program.component)?.respelling(bare, programs.release)?
        };
        // A name that has its value in it needs more than this.
        let is_whole = flag.value.is_some() && !right.is_empty() && !right.contains(char::is_whitespace);
        let is_free = program.flags.len() <= MOST_FLAGS_TO_SEARCH && program.flag(&right.replace('_', "-")).is_none();
        (is_whole && is_free && !flag.lacks_dashes).then(|| Edit::respell(&flag.path, flag.written_name, right))
    };
    std::iter::once_with(edit).flatten()
}

fn is_dashed(Given { flag, .. }: Given<'_, '_>) -> bool {
    flag.written_name.starts_with('-')
}

pub(super) const UNKNOWN_FLAG: Rule<Programs> = Rule {
    name: "unknown-flag",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A program gets a flag that it does not have. The flag is misspelt, belongs to another program or a later \
            release, is a field of the kubelet's configuration file, or has the wrong dashes for its provider.",
    source: "https://kubernetes.io/docs/reference/command-line-tools-reference/",
    check: unknown_flag,
};

fn unknown_flag(programs: &Programs<'_>, findings: &mut Findings) {
    let faults = programs.all_items().filter_map(|given| Some((given, fault(programs, given)?)));
    for (given, (message, is_certain)) in faults.take(MOST_FAULTS) {
        programs
            .report(findings, given, &given.flag.name, message)
            .only_warn_if(!is_certain)
            .fix_in_files(renaming(programs, given));
    }
}

fn fault(programs: &Programs<'_>, given: Given<'_, '_>) -> Option<(String, bool)> {
    let (component, flag) = (given.program.component, given.flag);
    if flag.lacks_dashes {
        let message =
            format!("this item reaches {component} without dashes, so it is not read as a flag; start it with --");
        return (!is_templated(flag.written_name)).then_some((message, true));
    }
    if is_dashed(given) {
        let message = format!(
            "the provider adds a flag's dashes itself, so {component} will not start; write the name without them"
        );
        return (!programs.is_kubeadm).then_some((message, true));
    }
    match standing(programs, given)? {
        Standing::NotYet { since } => {
            Some((format!("{component} has --{} only from 1.{since}, and may not start; remove it", flag.name), false))
        }
        Standing::Unknown { is_certain } => {
            // An item such as `token abc` has its value in its name, and an item without `=` may be a value itself.
            let name = flag.name.split(char::is_whitespace).next().unwrap_or_default();
            let advice = match flags_of(component)?.get(name, programs.release) {
                Some(_) => Some("put = between the name and the value, and no space".into()),
                None => advice(component, name, programs.release),
            };
            let shown = match (&advice, flag.value) {
                (None, None) => "such flag".into(),
                _ if name.len() < flag.name.len() => format!("flag {}", quote(&format!("{name} ..."))),
                _ => format!("flag {}", quote(name)),
            };
            let advice = advice.unwrap_or_else(|| "remove it".into());
            Some((format!("{component} has no {shown}, and exits; {advice}"), is_certain))
        }
        _ => None,
    }
}

fn advice(component: Component, name: &str, release: Option<Release>) -> Option<String> {
    if component == Kubelet {
        let words = name.replace('-', "");
        if let Some((_, flag)) = FIELDS_WITH_OTHER_FLAG.iter().find(|(field, _)| field.eq_ignore_ascii_case(&words)) {
            return Some(format!("the flag for that field is {flag}"));
        }
        if let Some(field) = FIELDS_WITHOUT_FLAG.iter().find(|field| field.eq_ignore_ascii_case(&words)) {
            return Some(format!("set {field} in a KubeletConfiguration"));
        }
    }
    let has_it = |other: &Component| flags_of(*other).is_some_and(|flags| flags.get(name, release).is_some());
    match [Kubelet, ApiServer, ControllerManager, Scheduler].into_iter().find(has_it) {
        Some(other) => Some(format!("remove it, or give it to {other}")),
        None => flags_of(component)?.nearest(name, release).map(|meant| format!("write {meant}")),
    }
}
