//! Hetzner: its cloud servers and its bare metal.

mod install_image;
mod machines;
mod network;
mod public_network;
mod server_type;

use crate::group::Group;
use crate::neighbours::Machines;

pub(crate) use network::subnet;

pub(crate) static GROUPS: &[Group] = &[
    Group::new(|kind| kind.name == CLUSTER, &network::RULES),
    Group::on_machines(Machines::holds_config, &public_network::RULES).looking_up(public_network::masks),
    Group::new(|kind| kind.name == CLOUD_TEMPLATE, &server_type::RULES),
    Group::new(|kind| kind.name.starts_with("HetznerBareMetalMachine"), &install_image::RULES),
    Group::on_machines(|kind| Machines::fits(kind) || kind.name == CLOUD_TEMPLATE, &machines::RULES)
        .looking_up(machines::masks),
];

const CLUSTER: &str = "HetznerCluster";
const CLOUD_TEMPLATE: &str = "HCloudMachineTemplate";

/// Each location, and its network zone.
const LOCATIONS: [(&str, &str); 6] = [
    ("ash", "us-east"),
    ("fsn1", "eu-central"),
    ("hel1", "eu-central"),
    ("hil", "us-west"),
    ("nbg1", "eu-central"),
    ("sin", "ap-southeast"),
];

fn zone_of(location: &str) -> Option<&'static str> {
    LOCATIONS.iter().find(|(name, _)| *name == location).map(|(_, zone)| *zone)
}
