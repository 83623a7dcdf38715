//! The cloud provider that k3s and RKE2 name to their kubelets.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Release, control_plane_version, quote};

use super::config;
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [REMOVED_CLOUD_PROVIDER_NAME];

/// Names that a kubelet once knew, or that people take for such. RKE2 gives `aws` a meaning of its own.
const NAMES: [&str; 7] = ["aws", "azure", "gce", "gcp", "hcloud", "openstack", "vsphere"];

const REMOVED_CLOUD_PROVIDER_NAME: Rule<Resource> = Rule {
    name: "removed-cloud-provider-name",
    actions: Actions::DENY,
    about: "The `cloudProviderName` of k3s or RKE2 names a cloud, and so becomes a `cloud-provider` flag with which no \
            kubelet starts from 1.31. RKE2's own names `rancher-vsphere`, `harvester` and `aws` pass. It only warns if \
            the config has the flag elsewhere too.",
    source: "https://github.com/rancher/rke2/blob/6ce1a8019/pkg/executor/staticpod/staticpod.go",
    check: removed_cloud_provider_name,
};

fn removed_cloud_provider_name(control_plane: &Resource<'_>, findings: &mut Findings) {
    let object = control_plane.context.object;
    let name = config(object).child("serverConfig").text("cloudProviderName");
    if NAMES.contains(&name.text())
        && (name.text(), object.kind.provider()) != ("aws", "rke2")
        && control_plane_version(object).is_some_and(|(version, _)| version.release >= Release::v1(31))
    {
        let message = format!(
            "the kubelet has no built-in cloud provider {}, and will not start; write external, and install the cloud's \
             controller",
            quote(name.text())
        );
        let may_be_replaced = crate::neighbours::mentions(object, &["cloud-provider"]);
        findings.add(&name.path, message).only_warn_if(may_be_replaced);
    }
}
