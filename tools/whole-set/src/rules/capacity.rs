//! How many addresses or hosts the machines need, against how many there are.

use std::collections::{BTreeMap, HashSet};

use capi_engine::{Actions, Rule};

use super::hosts;
use crate::Set;
use crate::consumers::{self, Consumer, Demand};
use crate::pools::Pool;
use crate::set::Manifest;
use crate::survey::{Survey, Surveyor};

pub(super) const RULES: [Rule<Manifest>; 3] = [IP_POOL_TOO_SMALL, TOO_FEW_HOSTS, NO_ROOM_FOR_ROLLOUT];

pub(super) const CAPACITY: Surveyor = Surveyor("capacity", survey);

/// A kind of machine, and the key under which its template can fix an address.
const FIXED_ADDRESSES: &[(&str, &str)] = &[("OpenStackMachine", "ipAddress"), ("VSphereMachine", "ipAddrs")];

pub(super) const SPARE_ADVICE: &str = "or set maxSurge to 0 (and for workers, maxUnavailable to 1)";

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

pub(super) const TOO_FEW_HOSTS: Rule<Manifest> = Rule {
    name: "too-few-hosts",
    actions: Actions::WARN,
    about: "Metal3, Hetzner or k0smotron machines select fewer hosts than they need, so some wait for ever. Groups \
            whose selectors compete for the same hosts are counted together. If the set has no host of that kind in \
            their namespace, the hosts are taken to be kept elsewhere.",
    source: "https://github.com/metal3-io/cluster-api-provider-metal3/blob/2f6d76b8/baremetal/metal3machine_manager.go",
    check: |object, findings| CAPACITY.report("too-few-hosts", object, findings),
};

pub(super) const NO_ROOM_FOR_ROLLOUT: Rule<Manifest> = Rule {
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
    hosts::survey(set, &consumers, survey);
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
                        "{has} and the autoscaler may ask for {most}, so new machines will wait for ever; \
                         add addresses, or lower the maximum"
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

pub(super) fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
