//! Addresses that a pool hands out, although they are in use for something else.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use capi_engine::{Actions, Rule};

use super::capacity::pools_of;
use crate::pools::{Address, Pool, range};
use crate::set::Manifest;
use crate::survey::{Survey, Surveyor};
use crate::{Set, consumers};

pub(super) const RULES: [Rule<Manifest>; 2] = [IP_POOLS_OVERLAP, RESERVED_ADDRESS_IN_POOL];

pub(super) const ADDRESSES: Surveyor = Surveyor("addresses", survey);

/// For the position of a pool, those of the Clusters whose machines draw on it.
type ClustersByPool = HashMap<usize, BTreeSet<usize>>;

const IP_POOLS_OVERLAP: Rule<Manifest> = Rule {
    name: "ip-pools-overlap",
    actions: Actions::WARN,
    about: "Two address pools share an address. Each keeps its own count, so two machines will get that address. \
            Pools with different gateways, or in different environments, are taken to be on separate networks. \
            Where isolated networks have the same gateway too, exempt one of the pools. A ProxmoxCluster's own \
            addresses do not count if all its machines name other pools.",
    source: "https://github.com/kubernetes-sigs/cluster-api-ipam-provider-in-cluster/blob/bc27dd7/internal/webhooks/inclusterippool.go",
    check: |object, findings| ADDRESSES.report("ip-pools-overlap", object, findings),
};

const RESERVED_ADDRESS_IN_POOL: Rule<Manifest> = Rule {
    name: "reserved-address-in-pool",
    actions: Actions::WARN,
    about: "A pool can hand a machine an address that is taken: a control plane's endpoint, its own gateway, or one \
            in its cluster's pod or service range. Only Metal3 hands out a gateway. An address that a Metal3 pool \
            has under `preAllocations` passes, and so does an endpoint where the set claims addresses from that pool \
            by hand, since one of those may be the endpoint.",
    source: "https://github.com/metal3-io/ip-address-manager/blob/1f5fa68/ipam/ippool_manager.go",
    check: |object, findings| ADDRESSES.report("reserved-address-in-pool", object, findings),
};

fn survey(set: &Set, survey: &mut Survey) {
    let mut pools: Vec<_> = set.judged().flat_map(Pool::all_in).collect();
    if pools.is_empty() {
        return;
    }
    let (mut clusters_by_pool, mut with_machines) = (ClustersByPool::new(), HashSet::new());
    for consumer in consumers::all(set) {
        let cluster = consumer.owner.cluster().map(|cluster| cluster.position);
        with_machines.extend(cluster);
        pools_of(&consumer).into_iter().for_each(|pool| clusters_by_pool.entry(pool).or_default().extend(cluster));
    }
    // A ProxmoxCluster must have addresses even if all its machines take theirs from other pools.
    pools.retain(|Pool { object, .. }| {
        let has_machines = || object.cluster().is_some_and(|cluster| with_machines.contains(&cluster.position));
        object.kind != "ProxmoxCluster" || clusters_by_pool.contains_key(&object.position) || !has_machines()
    });
    find_overlaps(&pools, survey);
    find_reserved(set, &pools, &clusters_by_pool, survey);
}

fn find_overlaps(pools: &[Pool<'_>], survey: &mut Survey) {
    let mut networks = BTreeMap::<_, Vec<_>>::new();
    for (number, pool) in pools.iter().enumerate() {
        let ranges = networks.entry((pool.object.environment, pool.gateway)).or_default();
        ranges.extend(pool.ranges.iter().map(|range| (*range, number)));
    }
    let mut reported = HashSet::new();
    for ranges in networks.values_mut() {
        ranges.sort_unstable();
        // The end of the range that reaches furthest so far, and its pool.
        let mut furthest: Option<(Address, usize)> = None;
        for &((first, last), number) in &*ranges {
            if let Some((_, other)) = furthest.filter(|(end, _)| first <= *end) {
                let (earlier, later) = (&pools[number.min(other)], &pools[number.max(other)]);
                if earlier.object.identity().key() != later.object.identity().key()
                    && reported.insert(number.max(other))
                {
                    let message = format!(
                        "{} and {} both hand out {first}, so two machines may get one address; give each its own range",
                        later.object, earlier.object
                    );
                    survey
                        .add(IP_POOLS_OVERLAP.name, later.object, &later.field, message)
                        .with(earlier.object, &earlier.field);
                }
            }
            furthest = furthest.max(Some((last, number)));
        }
    }
}

fn find_reserved(set: &Set, pools: &[Pool<'_>], clusters_by_pool: &ClustersByPool, survey: &mut Survey) {
    let claims = set.judged().filter(|object| matches!(&*object.kind, "IPAddressClaim" | "IPClaim"));
    let claimed: HashSet<_> =
        claims.map(|claim| claim.at("spec").first(&["poolRef.name", "pool.name"]).text()).collect();

    for pool in pools {
        let object = pool.object;
        let set_aside = object.at("spec.preAllocations").entries();
        let set_aside: BTreeSet<_> = set_aside.iter().filter_map(|entry| Address::parse(entry.text())).collect();
        let hands_out =
            |address: &Address| pool.first_in((*address, *address)).is_some() && !set_aside.contains(address);
        let mut gateways =
            pool.field.items().into_iter().filter_map(|entry| Address::parse(entry.at("gateway").text()));
        if let Some(gateway) = pool.gateway.filter(hands_out).or_else(|| gateways.find(hands_out)) {
            let message = format!("{object} will hand its gateway {gateway} to a machine; start the range after it");
            survey.add(RESERVED_ADDRESS_IN_POOL.name, object, &pool.field, message);
        }
        // The Proxmox provider's webhook, and provider-config, compare its own addresses with its own cluster's.
        let clusters = clusters_by_pool.get(&object.position).filter(|_| object.kind != "ProxmoxCluster");
        for cluster in clusters.into_iter().flatten().map(|position| set.manifest(*position)) {
            if let Some((holder, host)) = cluster.endpoint().filter(|_| !claimed.contains(&*object.name))
                && let Some(address) = Address::parse(host.at("host").text()).filter(hands_out)
            {
                let message = format!(
                    "{object} may hand a machine {address}, which is the endpoint of {cluster}; \
                     leave it out of the pool"
                );
                survey.add(RESERVED_ADDRESS_IN_POOL.name, object, &pool.field, message).with(holder, &host.at("host"));
            }
            for (path, users) in [("spec.clusterNetwork.pods", "pods"), ("spec.clusterNetwork.services", "services")] {
                let blocks = cluster.at(path).at("cidrBlocks").items();
                let shared = blocks.iter().find_map(|block| Some((block, pool.first_in(range(block.text())?)?)));
                if let Some((block, address)) = shared {
                    let message = format!(
                        "{object} gives machines addresses such as {address}, which {cluster} also gives to {users}, \
                         so traffic may go astray; choose another range for the {users}"
                    );
                    survey.add(RESERVED_ADDRESS_IN_POOL.name, object, &pool.field, message).with(cluster, block);
                }
            }
        }
    }
}
