//! How many addresses or hosts the machines need, against how many there are.

use std::collections::{BTreeMap, HashSet};

use capi_engine::{Actions, Rule};
use capi_model::quote;

use crate::Set;
use crate::consumers::{self, Consumer, Demand};
use crate::pools::Pool;
use crate::selector::{LabelIndex, Labels, Selector};
use crate::set::{By, Manifest};
use crate::survey::{Survey, Surveyor};

pub(super) const RULES: [Rule<Manifest>; 3] = [IP_POOL_TOO_SMALL, TOO_FEW_HOSTS, NO_ROOM_FOR_ROLLOUT];

const CAPACITY: Surveyor = Surveyor("capacity", survey);

/// A kind of machine, the kind of host that it takes, and the field that keeps a host from being taken.
const HOSTS: &[(&str, &str, &str)] = &[
    ("HetznerBareMetalMachine", "HetznerBareMetalHost", "spec.maintenanceMode"),
    ("Metal3Machine", "BareMetalHost", "spec.externallyProvisioned"),
];

/// A kind of machine, and the key under which its template can fix an address.
const FIXED_ADDRESSES: &[(&str, &str)] = &[("OpenStackMachine", "ipAddress"), ("VSphereMachine", "ipAddrs")];

/// With more distinct selections of hosts in one namespace, each is compared only with the groups that share it.
const MOST_SELECTIONS: usize = 64;

const SPARE_ADVICE: &str = "or set maxSurge to 0 (and for workers, maxUnavailable to 1)";

const IP_POOL_TOO_SMALL: Rule<Manifest> = Rule {
    name: "ip-pool-too-small",
    actions: Actions::WARN,
    about: "An address pool has fewer addresses than the machines that draw on it need, so some are never created. \
            This covers the in-cluster provider's pools, Metal3's IPPools and a ProxmoxCluster's own addresses, and \
            machines in topologies too. A group under the autoscaler counts with its minimum, and one such group at \
            a time with its maximum. Machines that are kept elsewhere are not counted.",
    source: "https://github.com/kubernetes-sigs/cluster-api-ipam-provider-in-cluster/blob/bc27dd7/internal/poolutil/pool.go",
    check: |object, findings| CAPACITY.report("ip-pool-too-small", object, findings),
};

const TOO_FEW_HOSTS: Rule<Manifest> = Rule {
    name: "too-few-hosts",
    actions: Actions::WARN,
    about: "Metal3 or Hetzner machines select fewer bare-metal hosts than they need, so some wait for ever. Groups \
            whose selectors compete for the same hosts are counted together. If the set has no host of that kind in \
            their namespace, the hosts are taken to be kept elsewhere.",
    source: "https://github.com/metal3-io/cluster-api-provider-metal3/blob/2f6d76b8/baremetal/metal3machine_manager.go",
    check: |object, findings| CAPACITY.report("too-few-hosts", object, findings),
};

const NO_ROOM_FOR_ROLLOUT: Rule<Manifest> = Rule {
    name: "no-room-for-rollout",
    actions: Actions::WARN,
    about: "The machines use up every address or host, and a rollout makes a new machine before it removes an old \
            one. The cluster comes up, and its first upgrade never ends. A template that fixes the address of a \
            single machine has the same fault. Groups that remove first, or that are updated in place, pass.",
    source: "https://github.com/kubernetes-sigs/cluster-api-ipam-provider-in-cluster/issues/179",
    check: |object, findings| CAPACITY.report("no-room-for-rollout", object, findings),
};

fn survey(set: &Set, survey: &mut Survey) {
    let consumers = consumers::all(set);
    survey_pools(&consumers, survey);
    for (machine_kind, host_kind, reserved) in HOSTS {
        let consumers = consumers.iter().filter(|consumer| consumer.machine_kind() == *machine_kind);
        survey_hosts(set, consumers, host_kind, reserved, survey);
    }
    for consumer in consumers.iter().filter(|consumer| consumer.size.most == 1 && consumer.needs_spare) {
        let keys = FIXED_ADDRESSES.iter().find(|row| row.0 == consumer.machine_kind());
        let fields = keys.map(|row| consumer.machine().find_all(&|key| key == row.1)).unwrap_or_default();
        if fields.iter().any(|field| !field.text().is_empty() || !field.items().is_empty()) {
            let message = format!(
                "the template of {} fixes its machine's address, so in a rollout the new machine will clash with the \
                 old one; take the address from a pool or from DHCP",
                consumer.name
            );
            survey.add(NO_ROOM_FOR_ROLLOUT.name, consumer.owner, &consumer.replicas, message);
        }
    }
}

/// For each address that one of a group's machines takes, the position of the object that defines its pool.
pub(super) fn pools_of(consumer: &Consumer<'_>) -> Vec<usize> {
    let (owner, machine) = (consumer.owner, consumer.machine());
    let mut positions = Vec::new();
    for found in owner.shared_links_in(&machine).iter().filter_map(|link| link.found()) {
        if found.kind == "Metal3DataTemplate" {
            // It makes one claim on each pool, however often it names that.
            let pools = found.shared_links().into_iter().filter_map(|link| Some(link.found()?.position));
            positions.extend(pools.collect::<HashSet<_>>());
        } else {
            positions.push(found.position);
        }
    }
    let has_own_pool = ["ipv4PoolRef", "ipv6PoolRef"].iter().any(|key| machine.at("network.default").at(key).exists());
    if consumer.machine_kind() == "ProxmoxMachine" && !has_own_pool {
        let infrastructure = owner.cluster().and_then(Manifest::infrastructure);
        positions.extend(infrastructure.filter(|it| !it.at("spec.zoneConfig").exists()).map(|it| it.position));
    }
    positions
}

fn survey_pools(consumers: &[Consumer<'_>], survey: &mut Survey) {
    // Environments may be alternatives to each other, so their demands are not added up.
    let mut demands = BTreeMap::<_, BTreeMap<_, (Demand, &Consumer<'_>)>>::new();
    for consumer in consumers {
        let mut pools = pools_of(consumer);
        pools.sort_unstable();
        for claims in pools.chunk_by(|one, other| one == other) {
            let by_environment = demands.entry(claims[0]).or_default();
            let demand = by_environment.entry(consumer.owner.environment).or_insert((Demand::default(), consumer));
            demand.0.add(consumer, claims.len() as u64);
        }
    }
    for (position, by_environment) in demands {
        let Some((demand, first)) = by_environment.into_values().max_by_key(|(demand, _)| demand.steady) else {
            continue;
        };
        for pool in Pool::all_in(first.owner.set.manifest(position)) {
            let (object, size, Demand { steady, spare, growth }) = (pool.object, pool.size(), demand);
            let has = format!("{object} has {} to hand out", counted(size, "address", "addresses"));
            let (rule, message) = if size < steady {
                let enough = steady.saturating_add(spare);
                (
                    IP_POOL_TOO_SMALL.name,
                    format!(
                        "{has} and its machines need {steady}, so some will wait for ever; give it at least {enough}"
                    ),
                )
            } else if size - steady < growth {
                let most = steady.saturating_add(growth);
                (
                    IP_POOL_TOO_SMALL.name,
                    format!(
                        "{has} and the autoscaler may ask for {most}, so new machines will wait for ever; add addresses, or lower the maximum"
                    ),
                )
            } else if size - steady < spare {
                (
                    NO_ROOM_FOR_ROLLOUT.name,
                    format!(
                        "{has} and its machines take {steady}, so a rollout will wait for ever; add {}, {SPARE_ADVICE}",
                        spare - (size - steady)
                    ),
                )
            } else {
                continue;
            };
            survey.add(rule, object, &pool.field, message).also_in(first.owner, &first.replicas);
        }
    }
}

fn survey_hosts<'c>(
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
    let mut index = LabelIndex::default();
    for host in hosts.iter().filter(|host| host.at(reserved).text() != "true") {
        let labels = Labels::read(&host.at("metadata.labels"));
        index.add(&scope_of(*host), Labels { is_open: labels.is_open || host.may_be_patched, ..labels });
    }

    // By scope and then by the hosts that are selected, the groups that select just those.
    let mut scopes = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for consumer in consumers.filter(|consumer| consumer.size.most > 0) {
        let scope = scope_of(consumer.owner);
        let Some(selector) = Selector::read_for_hosts(consumer.machine().at("hostSelector")) else { continue };
        let mut selection = index.select(&scope, &selector);
        selection.selected.sort_unstable();
        if !selection.is_complete || index.some_in(&scope).next().is_none() {
            continue;
        }
        if let Some((term, near)) = selector.culprit(index.some_in(&scope)).filter(|_| selection.selected.is_empty()) {
            let advice =
                near.map_or(format!("give some the label {}", quote(&term.key)), |it| format!("did you mean {it}?"));
            let message = format!(
                "the hostSelector of {} selects no {kind}, so its machines will wait for ever; {advice}",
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

fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
