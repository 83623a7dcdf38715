//! The view of the rules on address ranges.

use capi_engine::{Context, Subject};
use capi_model::{Cluster, Kind, List, Object, Path, Text, masks_of};
use ipnet::IpNet;

/// The CRD's limit for each list. Comparing more would only cost time.
pub(crate) const MAX_RANGES: usize = 100;

/// A Cluster, with the ranges that can be parsed.
pub(crate) struct Network<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) cluster: Cluster<'a>,
    pub(crate) pods: Vec<Range>,
    pub(crate) services: Vec<Range>,
}

pub(crate) struct Range {
    pub(crate) net: IpNet,
    pub(crate) path: Path,
}

impl Subject for Network<'static> {
    type View<'a> = Network<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Network<'a>> {
        let parse = |list: &List<Text<'_>>| {
            list.iter()
                .take(MAX_RANGES)
                .filter_map(|item| Some(Range { net: item.text().parse().ok()?, path: item.path.clone() }))
                .collect()
        };
        Cluster::of(context.object).map(|cluster| Network {
            context,
            pods: parse(&cluster.pod_ranges),
            services: parse(&cluster.service_ranges),
            cluster,
        })
    }
}

/// The pod ranges of a Cluster that was looked up.
pub(crate) fn pod_ranges<'a>(cluster: &'a Object<'a>) -> List<Text<'a>> {
    cluster.fields().descend("clusterNetwork.pods").texts("cidrBlocks")
}

/// The field masks with which a look-up brings [`pod_ranges`].
pub(crate) fn masks() -> Vec<String> {
    masks_of(Kind::CLUSTER, |cluster| _ = pod_ranges(cluster))
}

impl Network<'_> {
    pub(crate) fn ranges(&self) -> impl Iterator<Item = &Range> {
        self.pods.iter().chain(&self.services)
    }
}

impl Range {
    pub(crate) fn overlaps(&self, other: &IpNet) -> bool {
        self.net.contains(other) || other.contains(&self.net)
    }
}
