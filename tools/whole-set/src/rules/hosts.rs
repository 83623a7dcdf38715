//! Which bare-metal hosts each group of machines can take, and whether those are enough.

use std::collections::{BTreeMap, HashSet};

use capi_model::quote;

use super::capacity::{NO_ROOM_FOR_ROLLOUT, SPARE_ADVICE, TOO_FEW_HOSTS, counted};
use crate::Set;
use crate::consumers::{Consumer, Demand};
use crate::label_index::LabelIndex;
use crate::selector::{Labels, Selector};
use crate::set::{By, Manifest};
use crate::survey::Survey;
use crate::unknown::is_unknown;

/// A kind of machine, the kind of host that it takes, and the field that keeps a host from being taken.
const HOSTS: &[(&str, &str, &str)] = &[
    ("HetznerBareMetalMachine", "HetznerBareMetalHost", "spec.maintenanceMode"),
    ("Metal3Machine", "BareMetalHost", "spec.externallyProvisioned"),
    ("RemoteMachine", POOLED, ""),
];

/// These hosts are chosen by the name of their pool, and not by labels.
const POOLED: &str = "PooledRemoteMachine";

/// With more distinct selections of hosts in one namespace, each is compared only with the groups that share it.
const MOST_SELECTIONS: usize = 64;

pub(super) fn survey(set: &Set, consumers: &[Consumer<'_>], survey: &mut Survey) {
    for (machine_kind, host_kind, reserved) in HOSTS {
        let consumers = consumers.iter().filter(|consumer| consumer.machine_kind() == *machine_kind);
        survey_kind(set, consumers, host_kind, reserved, survey);
    }
}

fn survey_kind<'c>(
    set: &Set,
    consumers: impl Iterator<Item = &'c Consumer<'c>>,
    kind: &str,
    reserved: &str,
    survey: &mut Survey,
) {
    let hosts: Vec<_> = set.all(By::Kind(kind)).iter().map(|position| set.manifest(*position)).collect();
    // Where a namespace is yet to be set, the hosts of all namespaces count.
    let open: HashSet<_> = hosts.iter().filter(|host| host.is_namespace_open).map(|host| host.environment).collect();
    let scope_of = |object: Manifest<'_>| {
        format!("{}/{}", object.environment, if open.contains(&object.environment) { "" } else { &object.namespace })
    };
    let (mut index, mut uncounted) = (LabelIndex::default(), HashSet::new());
    for host in hosts.iter().filter(|host| host.at(reserved).text() != "true") {
        // A name such as NAME or ${name} is that of a pattern, from which any number of hosts may be made.
        let is_pattern = is_unknown(&host.name) || host.name.contains(char::is_uppercase);
        if is_pattern || host.may_be_patched {
            uncounted.insert(scope_of(*host));
        }
        let labels = match kind {
            POOLED => Labels::default().with("pool", host.at("spec.pool").text()),
            _ => Labels::read(&host.at("metadata.labels")),
        };
        index.add(&scope_of(*host), labels);
    }

    // By scope and then by the hosts that are selected, the groups that select just those.
    let mut scopes = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for consumer in consumers.filter(|consumer| consumer.size.most > 0) {
        let scope = scope_of(consumer.owner);
        let key = if kind == POOLED { "pool" } else { "hostSelector" };
        let read = if kind == POOLED { Selector::of_value } else { Selector::read_for_hosts };
        let Some(selector) = read(consumer.machine().at(key)) else { continue };
        let mut selection = index.select(&scope, &selector);
        selection.selected.sort_unstable();
        if !selection.is_complete || uncounted.contains(&scope) || index.some_in(&scope).next().is_none() {
            continue;
        }
        if let Some((term, near)) = selector.culprit(index.some_in(&scope)).filter(|_| selection.selected.is_empty()) {
            let advice = match near {
                _ if kind == POOLED => "write the spec.pool of some".into(),
                Some(label) => format!("did you mean {label}?"),
                None => format!("give some the label {}", quote(&term.key)),
            };
            let message = format!(
                "the {key} of {} selects no {kind}, so its machines will wait for ever; {advice}",
                consumer.name
            );
            survey.add(TOO_FEW_HOSTS.name, consumer.owner, &consumer.replicas, message);
        } else {
            scopes.entry(scope).or_default().entry(selection.selected).or_default().push(consumer);
        }
    }
    for selections in scopes.values() {
        for (hosts, own) in selections {
            let is_within =
                |other: &[usize]| other.len() < hosts.len() && other.iter().all(|it| hosts.binary_search(it).is_ok());
            let others = selections
                .iter()
                .take_while(|_| selections.len() <= MOST_SELECTIONS)
                .filter(|other| is_within(other.0));
            let rivals: Vec<_> = own.iter().chain(others.flat_map(|other| other.1)).copied().collect();
            report_hosts(kind, hosts.len() as u64, own, &rivals, survey);
        }
    }
}

/// `own` select `count` hosts, and `rivals` are all the groups that can take no others.
fn report_hosts(kind: &str, count: u64, own: &[&Consumer<'_>], rivals: &[&Consumer<'_>], survey: &mut Survey) {
    let mut demand = Demand::default();
    rivals.iter().for_each(|consumer| demand.add(consumer, 1));
    let hosts = counted(count, kind, &format!("{kind}s"));
    let who = |consumer: &Consumer<'_>| match rivals.len() - 1 {
        0 => consumer.name.clone(),
        others => format!("{} and {}", consumer.name, counted(others as u64, "other group", "other groups")),
    };
    if let Some(last) = own.last().filter(|_| count < demand.steady) {
        let message = format!(
            "{} can choose from only {hosts} for {} machines, so some will wait for ever; add hosts, or lower replicas",
            who(last),
            demand.steady
        );
        survey.add(TOO_FEW_HOSTS.name, last.owner, &last.replicas, message);
    } else if let Some(stuck) = own.iter().find(|consumer| consumer.needs_spare && count == demand.steady) {
        let message = format!(
            "{} will take all of {hosts}, so a rollout will wait for ever; add a spare host, {SPARE_ADVICE}",
            who(stuck)
        );
        survey.add(NO_ROOM_FOR_ROLLOUT.name, stuck.owner, &stuck.replicas, message);
    }
}
