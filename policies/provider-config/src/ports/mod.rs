//! The ports that a control plane and its CNI need, against the security groups and load balancers of its cluster.

mod api_server;
mod firewall;
mod infrastructure;
mod needs;
mod reachability;

use capi_model::{Cluster, Kind, masks_of};

pub(crate) use self::firewall::Opening;
pub(crate) use self::infrastructure::cluster_port;
pub(crate) use self::needs::Traffic;
use crate::group::Group;
use crate::neighbours::field_masks;

pub(crate) static GROUPS: &[Group] =
    &[Group::new(needs::fits, &api_server::RULES).looking_up(masks), Group::new(needs::fits, &reachability::RULES)];

/// Where every distribution's API server listens by default.
pub(crate) const API_PORT: i64 = 6443;

fn masks(kind: Kind) -> Vec<String> {
    if kind == Kind::CLUSTER {
        return masks_of(kind, |object| _ = Cluster::of(object).map(|cluster| cluster_port(&cluster)));
    }
    [infrastructure::FIELDS, api_server::FIELDS, reachability::FIELDS].map(|fields| field_masks(kind, fields)).concat()
}
