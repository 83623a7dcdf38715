//! Pools of addresses, and which addresses each hands out.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

use ipnet::IpNet;

use crate::field::Field;
use crate::kinds::{INFRASTRUCTURE, IPAM, METAL3_IPAM};
use crate::set::Manifest;

/// An address of either family. Those of IPv4 are mapped into IPv6.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Address(u128);

impl Address {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        text.trim().parse::<IpAddr>().ok().map(Self::from)
    }
}

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        match address {
            IpAddr::V4(address) => Self(address.to_ipv6_mapped().into()),
            IpAddr::V6(address) => Self(address.into()),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ipv6Addr::from(self.0).to_canonical().fmt(formatter)
    }
}

/// The first and the last of some addresses.
pub(crate) type Range = (Address, Address);

/// Reads one address, two with a hyphen between them, or a CIDR block.
pub(crate) fn range(text: &str) -> Option<Range> {
    if let Ok(block) = text.parse::<IpNet>() {
        return Some((block.network().into(), block.broadcast().into()));
    }
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Address::parse(first).zip(Address::parse(last)).filter(|(first, last)| first <= last)
}

pub(crate) struct Pool<'a> {
    pub(crate) object: Manifest<'a>,
    /// The list of its addresses.
    pub(crate) field: Field<'a>,
    /// In order, and apart from each other.
    pub(crate) ranges: Vec<Range>,
    pub(crate) gateway: Option<Address>,
}

impl<'a> Pool<'a> {
    /// The pools that an object defines. One with an address that cannot be read is left out.
    pub(crate) fn all_in(object: Manifest<'a>) -> Vec<Self> {
        let spec = object.at("spec");
        let pools = match (&*object.group, &*object.kind) {
            // The Proxmox provider makes such a pool from its cluster's addresses.
            (IPAM, _) if object.has_owner() => Vec::new(),
            (IPAM, "InClusterIPPool" | "GlobalInClusterIPPool") => vec![Self::in_cluster(object, &spec)],
            (INFRASTRUCTURE, "ProxmoxCluster") => {
                ["ipv4Config", "ipv6Config"].map(|key| Self::in_cluster(object, &spec.at(key))).into()
            }
            (METAL3_IPAM, "IPPool") => vec![Self::of_metal3(object, &spec)],
            _ => Vec::new(),
        };
        pools.into_iter().flatten().filter(|_| !object.may_be_patched).collect()
    }

    /// As `PoolSpecToIPSet` of the in-cluster provider works it out.
    fn in_cluster(object: Manifest<'a>, spec: &Field<'a>) -> Option<Self> {
        let ranges = |key| spec.at(key).items().iter().map(|item| range(item.text())).collect::<Option<Vec<_>>>();
        let (addresses, mut excluded) = (ranges("addresses")?, ranges("excludedAddresses")?);
        let gateway = Address::parse(spec.at("gateway").text());
        excluded.extend(gateway.map(|gateway| (gateway, gateway)));
        let (Address(lowest), _) = *addresses.iter().min()?;
        let first = Ipv6Addr::from(lowest).to_canonical();
        let subnet = spec.at("prefix").text().parse().ok().and_then(|prefix| IpNet::new(first, prefix).ok());
        if let Some(subnet) = subnet.filter(|_| spec.at("allocateReservedIPAddresses").text() != "true") {
            let reserved = [subnet.network()].into_iter().chain(first.is_ipv4().then(|| subnet.broadcast()));
            excluded.extend(reserved.map(|address| (address.into(), address.into())));
        }
        Some(Self { object, field: spec.at("addresses"), ranges: without(addresses, excluded), gateway })
    }

    /// As `GetIPAddress` of Metal3's address manager works it out. It leaves neither gateway nor broadcast out.
    fn of_metal3(object: Manifest<'a>, spec: &Field<'a>) -> Option<Self> {
        let (field, mut ranges) = (spec.at("pools"), Vec::new());
        for entry in field.items() {
            let [start, end, subnet] = ["start", "end", "subnet"].map(|key| entry.at(key));
            let subnet = if subnet.exists() { Some(subnet.text().parse::<IpNet>().ok()?) } else { None };
            let limit = subnet.map(|subnet| Address::from(subnet.broadcast()));
            let (first, last) = match (start.exists(), end.exists()) {
                (true, true) => (Address::parse(start.text())?, Address::parse(end.text())?),
                (true, false) => (Address::parse(start.text())?, limit?),
                (false, _) => (Address(Address::from(subnet?.addr()).0.checked_add(1)?), limit?),
            };
            let is_inside = subnet.is_none_or(|subnet| first >= subnet.network().into());
            ranges.extend(Some((first, last.min(limit.unwrap_or(last)))).filter(|it| is_inside && it.0 <= it.1));
        }
        let gateway = Address::parse(spec.at("gateway").text());
        (!field.items().is_empty()).then(|| Self { object, ranges: without(ranges, Vec::new()), field, gateway })
    }

    pub(crate) fn size(&self) -> u64 {
        let sizes = self.ranges.iter().map(|(first, last)| u64::try_from(last.0 - first.0).unwrap_or(u64::MAX));
        sizes.fold(0, |total, size| total.saturating_add(size).saturating_add(1))
    }

    /// Its first address in a range.
    pub(crate) fn first_in(&self, (first, last): Range) -> Option<Address> {
        let own = self.ranges.get(self.ranges.partition_point(|own| own.1 < first))?;
        (own.0 <= last).then(|| own.0.max(first))
    }
}

/// The addresses that are in some range and in no excluded one.
fn without(mut ranges: Vec<Range>, mut excluded: Vec<Range>) -> Vec<Range> {
    ranges.sort_unstable();
    excluded.sort_unstable();
    let (mut kept, mut excluded, mut next) = (Vec::new(), excluded.into_iter().peekable(), Some(0));
    for (Address(first), Address(last)) in ranges {
        // `next` is the lowest address that is neither kept nor excluded so far.
        while let Some(from) = next.map(|next: u128| next.max(first)).filter(|from| *from <= last) {
            match excluded.next_if(|(Address(start), _)| *start <= from) {
                Some((_, Address(end))) => next = end.checked_add(1).map(|after| after.max(from)),
                None => {
                    let to = excluded.peek().map_or(last, |(Address(start), _)| last.min(start - 1));
                    kept.push((Address(from), Address(to)));
                    next = to.checked_add(1);
                }
            }
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_ranges_less_every_pair_of_gaps_leaves_the_right_addresses() {
        let all: Vec<_> =
            (0..4).flat_map(|first| (first..4).map(move |last| (Address(first), Address(last)))).collect();
        let pairs: Vec<_> = all.iter().flat_map(|one| all.iter().map(move |other| vec![*one, *other])).collect();
        let has = |ranges: &[Range], number| ranges.iter().any(|range| (range.0.0..=range.1.0).contains(&number));
        for (ranges, gaps) in pairs.iter().flat_map(|ranges| pairs.iter().map(move |gaps| (ranges, gaps))) {
            let kept = without(ranges.clone(), gaps.clone()).into_iter().flat_map(|range| range.0.0..=range.1.0);
            assert!(kept.eq((0..4).filter(|number| has(ranges, *number) && !has(gaps, *number))));
        }
        let everything = range("::/0").unwrap();
        assert!(without(vec![everything], vec![everything]).is_empty());
    }
}
