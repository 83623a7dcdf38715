//! Selectors of machines that Cluster API accepts, and that select too much or cannot be used.

use std::collections::HashMap;

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;

use crate::Set;
use crate::groups::{DEPLOYMENT_LABEL, SET_LABEL};
use crate::selector::{GENERATED, Selector};
use crate::set::Manifest;
use crate::survey::{Survey, Surveyor};
use crate::unknown::are_equal;

pub(super) const RULES: [Rule<Manifest>; 3] = [OVERLAPPING_SELECTOR, UNUSABLE_SELECTOR, OVERLAPPING_HEALTH_CHECKS];

pub(super) const HEALTH_CHECKS: Surveyor = Surveyor("health checks", survey_health_checks);

/// The selector of one of these kinds, if a person wrote it. Cluster API fills an empty one in.
fn written_selector<'a>(object: Manifest<'a>, kinds: &[&str]) -> Option<Selector<'a>> {
    let is_written = object.is_core(kinds) && !object.may_be_patched && !object.has_owner();
    Selector::read(is_written.then(|| object.at("spec.selector"))?).filter(|selector| !selector.terms.is_empty())
}

/// The numbers of the groups that a selector surely selects. Without the Cluster in the set, the groups that name it
/// may be of different environments, so there are none.
fn selected_groups(object: Manifest<'_>, selector: &Selector<'_>) -> Vec<usize> {
    let scope = object.cluster().filter(|it| it.environment == object.environment).and_then(|_| object.machine_scope());
    scope.map(|scope| object.groups().labels.select(&scope, selector).selected).unwrap_or_default()
}

const OVERLAPPING_SELECTOR: Rule<Manifest> = Rule {
    name: "overlapping-selector",
    actions: Actions::WARN,
    about: "The selector of a MachineDeployment or a MachineSet also matches the machines of another in its cluster. \
            Owner references keep them apart until those are lost, as when a backup is restored. One then adopts the \
            other's machines and deletes them as surplus. An empty selector passes, since Cluster API makes it unique.",
    source: "https://github.com/kubernetes-sigs/cluster-api/issues/6283",
    check: overlapping_selector,
};

fn overlapping_selector(object: &Manifest<'_>, findings: &mut Findings) {
    let Some(selector) = written_selector(*object, &["MachineDeployment", "MachineSet"]) else { return };
    let label = if object.kind == "MachineSet" { SET_LABEL } else { DEPLOYMENT_LABEL };
    let groups = selected_groups(*object, &selector).into_iter();
    let mut names = groups.filter_map(|number| object.groups().labels.get(number).values.get(label));
    if let Some(other) = names.find(|name| *name != GENERATED && are_equal(name, &object.name) == Some(false)) {
        let message = format!(
            "this also selects the machines of {} {}, so after a restore from a backup {object} may adopt and delete \
             them; add the label {label} with this object's name, here and in the template",
            object.kind,
            quote(other)
        );
        findings.add(&selector.field.path(), message);
    }
}

const UNUSABLE_SELECTOR: Rule<Manifest> = Rule {
    name: "unusable-selector",
    actions: Actions::WARN,
    about: "The selector of a MachineDeployment or a MachineSet has an expression that is not `In` with one value, so \
            no Machine is created. The webhook accepts it, but the controller must turn the selector into plain \
            labels. A health check may use any expression.",
    source: in_cluster_api!("core/reconcilers/machineset/machineset_controller.go"),
    check: unusable_selector,
};

fn unusable_selector(object: &Manifest<'_>, findings: &mut Findings) {
    let Some(selector) = written_selector(*object, &["MachineDeployment", "MachineSet"]) else { return };
    for term in &selector.terms {
        // The other combinations are usable, or are `refused-selector`'s.
        if let ("In", 2..) | ("NotIn", 1..) | ("Exists" | "DoesNotExist", 0) = (&*term.operator, term.values.len()) {
            let message = format!(
                "Cluster API cannot list Machines by this expression, so {object} will get none; select by matchLabels"
            );
            findings.add(&term.field.path(), message).subject(&term.key);
        }
    }
}

const OVERLAPPING_HEALTH_CHECKS: Rule<Manifest> = Rule {
    name: "overlapping-health-checks",
    actions: Actions::WARN,
    about: "Two MachineHealthChecks select the same machines. Both write one condition of each Machine, so they \
            overwrite each other's verdict, and neither's limit on unhealthy machines binds the other. Checks that \
            a topology makes are not compared.",
    source: in_cluster_api!("docs/book/src/tasks/automated-machine-management/healthchecking.md"),
    check: |object, findings| HEALTH_CHECKS.report("overlapping-health-checks", object, findings),
};

fn survey_health_checks(set: &Set, survey: &mut Survey) {
    let mut first_checks = HashMap::new();
    for check in set.judged() {
        let Some(selector) = written_selector(check, &["MachineHealthCheck"]) else { continue };
        let groups = selected_groups(check, &selector).into_iter();
        let firsts: Vec<_> = groups.map(|group| *first_checks.entry(group).or_insert(check)).collect();
        if let Some(first) = firsts.into_iter().find(|first| first.name != check.name) {
            let message = format!(
                "{first} selects some of these machines too, so the two will overwrite each other's verdict; narrow \
                 one selector, or put all conditions into one health check"
            );
            survey
                .add(OVERLAPPING_HEALTH_CHECKS.name, check, &selector.field, message)
                .with(first, &first.at("spec.selector"));
        }
    }
}
