//! The network devices of a machine template.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Path};

use crate::resource::Resource;

const MIN_MTU: i64 = 1280;
/// The `mtu` that stands for that of the bridge.
const INHERITED_MTU: i64 = 1;

pub(super) const RULES: [Rule<Resource>; 1] = [REFUSED_DEVICE];

const REFUSED_DEVICE: Rule<Resource> = Rule {
    name: "proxmox-refused-device",
    actions: Actions::DENY,
    about: "A Proxmox template has a network device for which each machine made from it is refused. The provider \
            checks devices only on machines. It demands an MTU of at least 1280, a table in each routing policy, and \
            in v1alpha2 consecutive names and at most one default device for each address family.",
    source: "https://github.com/ionos-cloud/cluster-api-provider-proxmox/blob/38e3ded/internal/webhook/proxmoxmachine_webhook.go",
    check: refused_device,
};

fn refused_device(template: &Resource<'_>, findings: &mut Findings) {
    if template.context.object.api_version.is_none() {
        return;
    }
    let mut refuse = |path: &Path, advice: &str| {
        findings.add(path, format!("the provider refuses every machine made from this template; {advice}"));
    };
    let network = template.fields.child("network");
    let [additional, devices] = ["additionalDevices", "networkDevices"].map(|key| network.list(key, |device| device));
    for device in [network.child("default")].iter().chain(additional.iter()).chain(devices.iter()) {
        for (key, least) in [("mtu", INHERITED_MTU + 1), ("linkMtu", 1)] {
            let mtu = device.integer(key);
            if mtu.value.is_some_and(|size| (least..MIN_MTU).contains(&size)) {
                refuse(&mtu.path, "make the MTU at least 1280");
            }
        }
        for table in device.list("routingPolicy", |policy| policy.has("table")).iter().filter(|table| !table.is_true())
        {
            refuse(&table.path, "give this routing policy a table");
        }
    }
    for key in ["defaultIPv4", "defaultIPv6"] {
        if let Some(second) = devices.iter().map(|device| device.flag(key)).filter(|flag| flag.is_true()).nth(1) {
            refuse(&second.path, "make only one device the default");
        }
    }
    let number =
        |device: &Node<'_>| device.text("name").value.map_or(Some(0), |name| name.strip_prefix("net")?.parse().ok());
    let numbers: Option<BTreeSet<usize>> = devices.iter().map(number).collect();
    if numbers.is_some_and(|numbers| !numbers.into_iter().eq(0..devices.len())) {
        refuse(&devices.path, "name the devices net0, net1 and so on, without a gap");
    }
}
