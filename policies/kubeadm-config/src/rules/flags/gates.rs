//! The items of `feature-gates`.

use std::collections::BTreeMap;

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::flags::Program;
use capi_model::kubeadm::Component;
use capi_model::{Release, quote, split_outside_placeholders};

use super::MOST_FAULTS;
use crate::facts::{GATES, Standing, ValueType, flags_of};
use crate::gates::{self, GateFault};
use crate::go_values::boolean;
use crate::programs::{Given, Programs, may_leave_items_out};
use crate::setup::is_templated;

const FLAG: &str = "feature-gates";
/// The one component that a gate's prefix can name.
const PREFIX: &str = "kube:";

/// One item of the list.
#[derive(Clone, Copy)]
pub(super) struct Gate<'p, 'a> {
    pub(super) given: Given<'p, 'a>,
    pub(super) name: &'a str,
    pub(super) value: Option<&'a str>,
    has_prefix: bool,
    may_be_left_out: bool,
}

/// The items of a program's `feature-gates`, but for those whose name is filled in later.
pub(super) fn gates<'p, 'a>(program: &'p Program<'a>, release: Option<Release>) -> impl Iterator<Item = Gate<'p, 'a>> {
    let lists = program.flags.iter().filter(|flag| flag.name == FLAG && !flag.lacks_dashes);
    lists.filter(|_| program.component != Component::Etcd).flat_map(move |flag| {
        let value_type = flags_of(program.component).and_then(|flags| flags.get(FLAG, release));
        let may_be_left_out = may_leave_items_out(flag);
        split_outside_placeholders(flag.text(), ',').filter_map(move |item| {
            let item = Some(item.trim()).filter(|item| !item.is_empty())?;
            let bare = item.strip_prefix(PREFIX).filter(|_| value_type == Some(ValueType::Multimap));
            let item = bare.unwrap_or(item);
            let (name, value) = item.split_once('=').map_or((item, None), |(name, value)| (name, Some(value.trim())));
            let gate = Gate {
                given: Given { program, flag },
                name: name.trim(),
                value,
                has_prefix: bare.is_some(),
                may_be_left_out,
            };
            (!is_templated(name)).then_some(gate)
        })
    })
}

pub(super) const REMOVED_FEATURE_GATE: Rule<Programs> = Rule {
    name: "removed-feature-gate",
    actions: Actions::DENY,
    about: "`feature-gates` names a gate that the version no longer has.",
    source: "https://github.com/kubernetes/kubernetes/pull/130162",
    check: removed_feature_gate,
};

fn removed_feature_gate(programs: &Programs<'_>, findings: &mut Findings) {
    for Gate { given, name, may_be_left_out, .. } in
        programs.all.iter().flat_map(|program| gates(program, programs.release))
    {
        if let Some(GateFault { message, is_certain }) = gates::removal(name, given.program.component, programs.release)
        {
            programs
                .deny_in_release(findings, given, name, message)
                .token(name)
                .only_warn_if(!is_certain || may_be_left_out);
        }
    }
}

pub(super) const INVALID_FEATURE_GATE: Rule<Programs> = Rule {
    name: "invalid-feature-gate",
    actions: Actions::DENY_IN_PREVIEW,
    about: "`feature-gates` has a gate that is unknown, locked to its other value, or not set to true or false.",
    source: "https://github.com/kubernetes/component-base/blob/v0.34.0/featuregate/feature_gate.go",
    check: invalid_feature_gate,
};

fn invalid_feature_gate(programs: &Programs<'_>, findings: &mut Findings) {
    for program in &programs.all {
        let items: Vec<_> = gates(program, programs.release).collect();
        let Some(first) = items.first() else { continue };
        // A program that emulates an earlier release has the locks of that one.
        let has_other_locks = program.flag("emulated-version").is_some();
        // Of a gate that is given twice, the last value counts.
        let last_values: BTreeMap<_, _> = items.iter().map(|gate| (gate.name, gate.value.and_then(boolean))).collect();
        let faults = items.iter().filter_map(|gate| {
            let value = last_values.get(gate.name).copied().flatten().filter(|_| !has_other_locks);
            let fault = syntax_fault(gate, first.has_prefix).or_else(|| name_fault(gate, value, programs.release));
            Some((gate, fault?))
        });
        for (&Gate { given, name, may_be_left_out, .. }, GateFault { message, is_certain }) in faults.take(MOST_FAULTS)
        {
            let meant = GATES.respelling(name, programs.release).filter(|meant| !last_values.contains_key(meant));
            programs
                .report(findings, given, name, message)
                .only_warn_if(!is_certain || may_be_left_out)
                .token(name.split([':', ' ']).next().unwrap_or_default())
                .fix_in_files(meant.map(|meant| Edit::respell(&given.flag.path, name, meant)));
        }
    }
}

fn syntax_fault(gate: &Gate<'_, '_>, first_has_prefix: bool) -> Option<GateFault> {
    let component = gate.given.program.component;
    let message = if gate.value.is_some_and(is_templated) {
        return None;
    } else if gate.value.and_then(boolean).is_none() {
        let name = gate.name.split([':', ' ']).next().unwrap_or_default();
        format!(
            "the feature gate {} has neither =true nor =false, so {component} will not start; write one",
            quote(name)
        )
    } else if gate.has_prefix != first_has_prefix {
        format!("only some gates start with {PREFIX}, so {component} will not start; leave the prefix out")
    } else {
        return None;
    };
    // It may be a stub for a command to replace, and a look-up does not bring the commands.
    Some(GateFault { message, is_certain: gate.given.flag.path.referent().is_none() })
}

/// `value` is the one to compare with the gate's lock, if that can be done.
fn name_fault(gate: &Gate<'_, '_>, value: Option<bool>, release: Option<Release>) -> Option<GateFault> {
    match (GATES.standing(gate.name, release), value) {
        (Standing::Removed { .. }, _) | (Standing::Present(_), None) => None,
        _ => gates::judge(gate.name, value.unwrap_or_default(), gate.given.program.component, release),
    }
}
