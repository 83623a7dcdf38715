//! Upstream sources that several rules cite.

pub(super) const RENDERER: &str =
    "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/bootstrap/kubeadm/pkg/ignition/clc/clc.go";
pub(super) const CLOUD_RENDERER: &str =
    "https://github.com/kubernetes-sigs/cluster-api/tree/v1.14.0/bootstrap/kubeadm/pkg/cloudinit";
pub(super) const WEBHOOK: &str =
    "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/bootstrap/kubeadm/webhooks/admission/kubeadmconfig.go";
pub(super) const TRANSPILER: &str =
    "https://github.com/flatcar/container-linux-config-transpiler/tree/v0.9.4/config/types";
pub(super) const IGNITION_2: &str = "https://github.com/flatcar/ignition/tree/v0.36.2/config/v2_3/types";
pub(super) const TRANSLATOR: &str =
    "https://github.com/flatcar/ign-converter/blob/3c9f504/translate/v24tov31/v24tov31.go";
/// An open fix. Each rule that cites it can be turned off once a site's Cluster API has it.
pub(super) const OPEN_FIX: &str = "https://github.com/kubernetes-sigs/cluster-api/pull/14032";
pub(super) const JINJA_HANDLER: &str =
    "https://github.com/canonical/cloud-init/blob/04eacd06e/cloudinit/handlers/jinja_template.py";
pub(super) const WRITE_FILES: &str =
    "https://github.com/canonical/cloud-init/blob/04eacd06e/cloudinit/config/cc_write_files.py";
