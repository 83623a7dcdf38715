//! The phases of `kubeadm init` and `kubeadm join`, those that the help hides included.
//!
//! Releases 1.23 to 1.25 and 1.29 to 1.34 were asked for each name. `make test-kubeadm` asks the release that it has.

use capi_model::kubeadm::Stage;

/// The newest release whose phases are all here.
pub const NEWEST_WITH_PHASES: u32 = 34;

/// Each phase that some release has, with the first release that may have it. Removals are in another table.
pub fn known_phases(stage: Stage) -> impl Iterator<Item = (&'static str, u32)> + Clone {
    let (from_the_start, later): (_, &[_]) = match stage {
        Stage::Init => (
            "preflight certs certs/all certs/ca certs/apiserver certs/apiserver-kubelet-client certs/front-proxy-ca \
             certs/front-proxy-client certs/etcd-ca certs/etcd-server certs/etcd-peer certs/etcd-healthcheck-client \
             certs/apiserver-etcd-client certs/sa kubeconfig kubeconfig/all kubeconfig/admin kubeconfig/kubelet \
             kubeconfig/controller-manager kubeconfig/scheduler etcd etcd/local control-plane control-plane/all \
             control-plane/apiserver control-plane/controller-manager control-plane/scheduler kubelet-start \
             wait-control-plane upload-config upload-config/all upload-config/kubeadm upload-config/kubelet \
             upload-certs mark-control-plane bootstrap-token kubelet-finalize kubelet-finalize/all \
             kubelet-finalize/experimental-cert-rotation addon addon/all addon/coredns addon/kube-proxy",
            &[
                ("show-join-command", 26),
                ("kubeconfig/super-admin", 29),
                ("kubelet-finalize/enable-client-cert-rotation", 31),
            ],
        ),
        Stage::Join => (
            "preflight control-plane-prepare control-plane-prepare/all control-plane-prepare/download-certs \
             control-plane-prepare/certs control-plane-prepare/kubeconfig control-plane-prepare/control-plane \
             check-etcd kubelet-start control-plane-join control-plane-join/all control-plane-join/etcd \
             control-plane-join/update-status control-plane-join/mark-control-plane",
            &[("wait-control-plane", 30), ("kubelet-wait-bootstrap", 31), ("etcd-join", 31)],
        ),
    };
    from_the_start.split(' ').map(|name| (name, 0)).chain(later.iter().copied())
}
