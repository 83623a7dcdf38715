//! How a VM is cloned from its template.

use capi_engine::{Actions, Findings, Rule};

use crate::resource::Resource;

/// The size that the provider's own templates ask for, together with a linked clone.
const STOCK_DISK_GIB: i64 = 25;

pub(super) const RULES: [Rule<Resource>; 2] = [LINKED_CLONE_DISK, UNEVEN_SOCKETS];

const LINKED_CLONE_DISK: Rule<Resource> = Rule {
    name: "vsphere-linked-clone-disk",
    actions: Actions::WARN,
    about: "A vSphere machine asks for a linked clone and for a larger disk. A linked clone keeps the disks of its VM \
            template, so the node fills up early. Up to 25 GiB, which the provider's own templates ask for, passes. \
            The provider makes a full clone of a VM template that has no snapshot, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/blob/111a1ba9b/pkg/services/govmomi/vcenter/clone.go",
    check: linked_clone_disk,
};

fn linked_clone_disk(Resource { fields, .. }: &Resource<'_>, findings: &mut Findings) {
    let (mode, disk) = (fields.text("cloneMode"), fields.integer("diskGiB"));
    let is_linked =
        mode.text() == "linkedClone" || (mode.filled().is_none() && fields.text("snapshot").filled().is_some());
    if let Some(size) = disk.value.filter(|size| is_linked && *size > STOCK_DISK_GIB) {
        let message = format!(
            "a linked clone keeps the disk of its VM template, and does not get {size} GiB; set cloneMode: fullClone"
        );
        findings.add(&disk.path, message).also_at(&mode.path);
    }
}

const UNEVEN_SOCKETS: Rule<Resource> = Rule {
    name: "vsphere-uneven-sockets",
    actions: Actions::WARN,
    about: "A vSphere machine's `numCPUs` is not a multiple of its `numCoresPerSocket`. The first is the total, not \
            the number of sockets. The provider passes both on, and it is vCenter that objects, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/blob/111a1ba9b/pkg/services/govmomi/vcenter/clone.go",
    check: uneven_sockets,
};

fn uneven_sockets(Resource { fields, .. }: &Resource<'_>, findings: &mut Findings) {
    let (total, cores) = (fields.integer("numCPUs"), fields.integer("numCoresPerSocket"));
    // The provider raises the total to two.
    if let (Some(count), Some(each @ 1..)) = (total.value.map(|count| count.max(2)), cores.value)
        && count % each != 0
    {
        let message = format!(
            "{count} processors do not fill sockets of {each} cores, so vCenter refuses the VM; make numCPUs a \
             multiple of {each}"
        );
        findings.add(&cores.path, message).also_at(&total.path);
    }
}
