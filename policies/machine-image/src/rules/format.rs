//! The bootstrap format against the image, on any provider.

use capi_engine::{Actions, Findings, Rule};
use capi_model::infrastructure::kubevirt_check_strategy;
use capi_model::kubeadm::Format;
use capi_model::quote;

use crate::images::{self, CLOUD_INIT_ONLY, IGNITION_ONLY};
use crate::pairing::Pairing;

pub(crate) const RULES: [Rule<Pairing>; 2] = [IMAGE_FORMAT, KUBEVIRT_CHECK_SKIPPED];

const IMAGE_FORMAT: Rule<Pairing> = Rule {
    name: "image-format",
    actions: Actions::DENY,
    about: "Machines get cloud-config on an image that only reads Ignition, or the reverse. Flatcar's own \
            cloud-config reader has no `runcmd`, so kubeadm never runs.",
    source: "https://github.com/flatcar/Flatcar/issues/953",
    check: image_format,
};

fn image_format(pairing: &Pairing<'_>, findings: &mut Findings) {
    let Some(bootstrap) = &pairing.bootstrap else { return };
    let (setting, reads, format) = match bootstrap.format {
        Format::CloudConfig => (&IGNITION_ONLY, "Ignition", "ignition"),
        Format::Ignition => (&CLOUD_INIT_ONLY, "cloud-config", "cloud-config"),
    };
    if let Some(image) = images::listed(pairing.context, setting, pairing.infrastructure) {
        let name = quote(images::short_name(&image));
        let message = format!(
            "image {name} reads only {reads}, so its machines never join; \
             change the image, or set format: {format}{} and port the config",
            bootstrap.place()
        );
        findings.add(&image.path, message).also_at(&bootstrap.field.path).subject(format);
    }
}

const KUBEVIRT_CHECK_SKIPPED: Rule<Pairing> = Rule {
    name: "kubevirt-check-skipped",
    actions: Actions::WARN_ONLY,
    about: "KubeVirt machines use Ignition with the SSH bootstrap check, which is then skipped. They boot, but no \
            `capk` user is made and a failed bootstrap goes unnoticed. For SSH access, add a user of your own.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-kubevirt/blob/0eadfed/controllers/kubevirtmachine_controller.go",
    check: kubevirt_check_skipped,
};

fn kubevirt_check_skipped(pairing: &Pairing<'_>, findings: &mut Findings) {
    let Some(bootstrap) = pairing.bootstrap_with(Format::Ignition) else { return };
    if let Some(strategy) =
        kubevirt_check_strategy(pairing.infrastructure).filter(|strategy| matches!(strategy.text(), "" | "ssh"))
    {
        findings
            .add(
                &strategy.path,
                "under Ignition the provider makes no capk user, and skips its SSH check of the bootstrap; set checkStrategy: none \
                 to accept that",
            )
            .also_at(&bootstrap.field.path);
    }
}
