//! Selectors on the labels that Cluster API overwrites.

use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::{Path, Role, Segment, quote};

use super::Machines;

const DEPLOYMENT_NAME: &str = "cluster.x-k8s.io/deployment-name";
const SET_NAME: &str = "cluster.x-k8s.io/set-name";
/// A longer name is hashed to fit a label.
const MAX_LABEL_LENGTH: usize = 63;

pub(crate) const RULES: [Rule<Machines>; 1] = [FOREIGN_SELECTOR];

const FOREIGN_SELECTOR: Rule<Machines> = Rule {
    name: "foreign-selector",
    actions: Actions::DENY,
    about: "A selector's `deployment-name` or `set-name` is not the owner's. Cluster API overwrites both labels on \
            each new Machine, which then is not counted, and so is replaced without end.",
    source: "https://github.com/outscale/cluster-api-provider-outscale/issues/543",
    check: foreign_selector,
};

fn foreign_selector(Machines { group, .. }: &Machines<'_>, findings: &mut Findings) {
    let metadata = group.metadata();
    let own_name = metadata.name().filled().filter(|name| name.len() <= MAX_LABEL_LENGTH);
    let owner_name = || {
        metadata
            .label(DEPLOYMENT_NAME)
            .filled()
            .or_else(|| Some(metadata.owner(Role::MachineDeployment)?.reference.name))
    };
    let written = match group.role() {
        // A deployment's sets get names that nobody can foresee.
        Role::MachineDeployment => [(DEPLOYMENT_NAME, own_name), (SET_NAME, Some(""))],
        Role::MachineSet => [(DEPLOYMENT_NAME, owner_name()), (SET_NAME, own_name)],
        _ => return,
    };
    for (label, value) in written.into_iter().filter_map(|(label, value)| Some((label, value?))) {
        for term in group
            .selector_terms(label)
            .iter()
            .filter(|term| !term.value.iter().flatten().any(|wanted| *wanted == value && !value.is_empty()))
        {
            let named = term.value.iter().flatten().next().copied().unwrap_or_default();
            let what = if label == DEPLOYMENT_NAME { "deployment" } else { "set" };
            let remedy = if value.is_empty() { "remove it".into() } else { format!("use {}", quote(value)) };
            let message = format!(
                "this selector names the {what} {}, so Cluster API will keep creating Machines; \
                 {remedy} here and in the template",
                quote(named)
            );
            let finding = findings.add(&term.path, message).subject(label);
            if !value.is_empty() && term.path.segments().last() == Some(&Segment::Key(label)) {
                let in_template = Path::in_judged(["spec", "template", "metadata", "labels", label].map(Segment::Key));
                finding.fix_in_files([Edit::set(&term.path, value), Edit::set(&in_template, value)]);
            }
        }
    }
}
