//! What the settings of a VM tell by themselves.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Text, quote};

use super::vm_settings;
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 4] = [SINGLE_CPU, UNFIT_SIZE, EPHEMERAL_DISK, SMALL_OS_DISK];

/// The parts of a size's name, such as `Standard_D4ads_v5`.
struct Size<'a> {
    family: &'a str,
    /// Mostly the number of vCPUs.
    number: &'a str,
    /// The small letters after the number: `s` for premium storage, `d` for a local disk and `p` for Arm.
    features: &'a str,
    generation: u8,
}

impl<'a> Size<'a> {
    fn parse(field: &Text<'a>) -> Option<Self> {
        let mut parts = field.known()?.strip_prefix("Standard_")?.split('_');
        let first = parts.next()?;
        let (family, rest) = first.split_at_checked(first.find(|letter: char| letter.is_ascii_digit())?)?;
        let number = rest.trim_end_matches(|letter: char| letter.is_ascii_lowercase());
        let generation = parts.find_map(|part| part.strip_prefix('v')?.parse().ok()).unwrap_or(1);
        let is_well_formed = family.bytes().all(|letter| letter.is_ascii_uppercase())
            && number.bytes().all(|letter| letter.is_ascii_digit() || letter == b'-');
        is_well_formed.then_some(Self { family, number, features: rest.strip_prefix(number)?, generation })
    }

    fn has_premium_storage(&self) -> bool {
        self.features.contains('s') || self.family.ends_with('S')
    }

    /// The general sizes lost their local disk in generation 5, and those for Intel in generation 4.
    fn lacks_local_disk(&self) -> bool {
        let first_without = if self.features.contains('a') { 5 } else { 4 };
        matches!(self.family, "D" | "E") && self.generation >= first_without && !self.features.contains('d')
    }
}

const SINGLE_CPU: Rule<Resource> = Rule {
    name: "azure-single-cpu",
    actions: Actions::DENY,
    about: "An Azure machine has a size with one vCPU, which the provider refuses for good.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/services/virtualmachines/spec.go",
    check: single_cpu,
};

fn single_cpu(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let field = vm_settings(context.object).text("vmSize");
    if Size::parse(&field).is_some_and(|size| size.number == "1" && matches!(size.family, "A" | "B" | "D" | "DS" | "F"))
    {
        let message = "the provider refuses a size with one vCPU, so no VM is created; use one with at least 2 vCPUs \
                       and 2 GiB, such as Standard_D2s_v3";
        findings.add(&field.path, message);
    }
}

const UNFIT_SIZE: Rule<Resource> = Rule {
    name: "azure-unfit-size",
    actions: Actions::WARN,
    about: "An Azure machine's size cannot take its disks or its image. Premium disks need a size with an `s`, an \
            ephemeral OS disk needs a local disk, and the default image does not run on Arm. All this is told from the \
            size's name, so it only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/services/virtualmachines/spec.go",
    check: unfit_size,
};

fn unfit_size(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let settings = vm_settings(context.object);
    let field = settings.text("vmSize");
    let Some(size) = Size::parse(&field) else { return };
    let (name, os_disk) = (quote(field.text()), settings.child("osDisk"));
    for disk in settings.list("dataDisks", |disk| disk).iter().chain([&os_disk]) {
        let storage = disk.at("managedDisk.storageAccountType", Node::text);
        if storage.text().starts_with("Premium") && !size.has_premium_storage() {
            let message = format!(
                "{name} cannot use premium disks, so no VM is created; write StandardSSD_LRS, or use a size with an s"
            );
            findings.add(&storage.path, message).also_at(&field.path);
        }
    }
    let ephemeral = os_disk.child("diffDiskSettings");
    if ephemeral.exists() && size.lacks_local_disk() {
        let message =
            format!("{name} has no local disk for an ephemeral OS disk, so no VM is created; use a size with a d");
        findings.add(&ephemeral.path(), message).also_at(&field.path);
    }
    let image = settings.child("image");
    if size.features.contains('p') && matches!(size.family, "B" | "D" | "E") && !image.exists() {
        let message =
            format!("{name} is an Arm size and the default image is for x86, so no VM is created; set an image");
        findings.add(&field.path, message).also_at(&image.path());
    }
}

const EPHEMERAL_DISK: Rule<Resource> = Rule {
    name: "azure-ephemeral-disk",
    actions: Actions::WARN,
    about: "An ephemeral OS disk has a caching type or a Spot eviction policy that Azure refuses for it. It needs \
            `ReadOnly` and `Delete`. Fields that are left to the provider pass.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/issues/2570",
    check: ephemeral_disk,
};

fn ephemeral_disk(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let settings = vm_settings(context.object);
    let ephemeral = settings.descend("osDisk.diffDiskSettings");
    for (field, needed) in [("osDisk.cachingType", "ReadOnly"), ("spotVMOptions.evictionPolicy", "Delete")] {
        let field = settings.at(field, Node::text);
        if ephemeral.exists() && field.known().is_some_and(|value| value != needed) {
            let message = format!("Azure refuses this with an ephemeral OS disk, so no VM is created; write {needed}");
            findings.add(&field.path, message).also_at(&ephemeral.path());
        }
    }
}

const SMALL_OS_DISK: Rule<Resource> = Rule {
    name: "azure-small-os-disk",
    actions: Actions::WARN,
    about: "An Azure OS disk is smaller than the provider's default image: 30 GiB for Linux, and 127 GiB for Windows. \
            Azure does not shrink an image. An image of your own passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/commit/4d09b0ac8",
    check: small_os_disk,
};

fn small_os_disk(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let settings = vm_settings(context.object);
    let (disk, image) = (settings.child("osDisk"), settings.child("image"));
    let (size, least) = (disk.integer("diskSizeGB"), if disk.text("osType").text() == "Windows" { 127 } else { 30 });
    if !image.exists() && size.value.is_some_and(|size| size < least) {
        let message = format!("the default image needs {least} GiB, so no VM is created; write at least {least}");
        findings.add(&size.path, message).also_at(&image.path());
    }
}
