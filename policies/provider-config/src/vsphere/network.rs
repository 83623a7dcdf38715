//! A machine's network devices.

use capi_engine::{Actions, Findings, Rule};

use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [DEVICE_WITHOUT_ADDRESS];

const DEVICE_WITHOUT_ADDRESS: Rule<Resource> = Rule {
    name: "vsphere-device-without-address",
    actions: Actions::WARN,
    about: "A vSphere network device has no source of addresses, so the VM is never cloned. The provider waits for \
            somebody to fill `ipAddrs` in. A controller of your own may do that, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/blob/111a1ba9b/controllers/vspherevm_controller.go",
    check: device_without_address,
};

fn device_without_address(machine: &Resource<'_>, findings: &mut Findings) {
    for device in machine.fields.child("network").list("devices", |device| device).iter() {
        let switches = ["dhcp4", "dhcp6", "skipIPAllocation"].map(|key| device.flag(key));
        let (addresses, pools) = (device.texts("ipAddrs"), device.list("addressesFromPools", |_| ()));
        if switches.iter().any(|switch| switch.is_true()) || !addresses.is_empty() || !pools.is_empty() {
            continue;
        }
        let message = "this device has no source of addresses, so the VM is never cloned; set dhcp4: true, or \
                       skipIPAllocation: true if it needs no address";
        let finding = findings.add(&device.path(), message).subject(device.text("networkName").text());
        switches.iter().for_each(|switch| _ = finding.also_at(&switch.path));
    }
}
