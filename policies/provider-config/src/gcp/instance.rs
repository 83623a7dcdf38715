//! What the settings of an instance tell by themselves.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{has_placeholder, quote};

use crate::resource::Resource;

/// The machine series that cannot boot from `pd-standard`, which is the provider's default.
const WITHOUT_STANDARD_DISKS: [&str; 11] = ["a3", "c3", "c3d", "c4", "c4a", "c4d", "g2", "h3", "m3", "n4", "z3"];

pub(super) const RULES: [Rule<Resource>; 1] = [INVALID_INSTANCE];

const INVALID_INSTANCE: Rule<Resource> = Rule {
    name: "gcp-invalid-instance",
    actions: Actions::WARN,
    about: "A Compute Engine machine has settings that the provider passes on and Google Cloud refuses. These are an \
            image or family given by its bare name, a subnet given by its path, a standard boot disk on a series that \
            has none, live migration of a Spot instance, and a label with capitals, dots or slashes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-gcp/blob/5e0bb3b24/cloud/scope/machine.go",
    check: invalid_instance,
};

fn invalid_instance(Resource { fields, .. }: &Resource<'_>, findings: &mut Findings) {
    let mut refuse = |path, problem: &str| {
        findings.add(path, format!("no instance will be created, since {problem}"));
    };
    let (image, family) = (fields.text("image"), fields.text("imageFamily"));
    let source = if image.value.is_some() { &image } else { &family };
    // A name in capitals, such as REPLACEME, waits for a patch.
    if source.known().is_some_and(|name| !name.contains('/') && !name.contains(char::is_uppercase)) {
        let folder = if image.value.is_some() { "" } else { "family/" };
        refuse(&source.path, &format!("this is used as a path; write projects/PROJECT/global/images/{folder}NAME"));
    }
    let subnet = fields.text("subnet");
    if subnet.text().contains("subnetworks/") {
        refuse(&subnet.path, "the provider puts the project and region before this; write only the subnet's name");
    }
    let (kind, disk) = (fields.text("instanceType"), fields.text("rootDeviceType"));
    let series = kind.text().split('-').next().unwrap_or_default();
    if WITHOUT_STANDARD_DISKS.contains(&series) && matches!(disk.text(), "" | "pd-standard") {
        refuse(
            &disk.path,
            &format!("the {series} series cannot boot from pd-standard, the default; set a type that it supports"),
        );
    }
    let maintenance = fields.text("onHostMaintenance");
    let is_spot = fields.flag("preemptible").is_true() || fields.text("provisioningModel").text() == "Spot";
    if is_spot && maintenance.text() == "Migrate" {
        refuse(&maintenance.path, "a Spot or preemptible instance cannot migrate; write Terminate");
    }
    let is_invalid = |text: &str| {
        !has_placeholder(text) && text.contains(|letter: char| letter.is_ascii_uppercase() || "./: ".contains(letter))
    };
    for (key, value) in fields.text_entries("additionalLabels").iter() {
        if is_invalid(key) || value.known().is_some_and(is_invalid) {
            let message = format!(
                "no instance will be created with the label {}; use only small letters, digits, - and _",
                quote(key)
            );
            findings.add(&value.path, message).subject(*key);
        }
    }
}
