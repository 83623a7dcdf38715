//! The small parsers: versions, provider ids, kubelet flags, labels, gates, ranges and settings.
#![no_main]

use capi_fuzz::judge;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let args = json!({"provider-id": text, "node-labels": text, "feature-gates": text, "cloud-provider": text});
    let server = json!({"extraArgs": {"audit-policy-file": text, "enable-admission-plugins": text}});
    let config = json!({
        "joinConfiguration": {"nodeRegistration": {"kubeletExtraArgs": args}},
        "clusterConfiguration": {"apiServer": server},
    });
    for (policy, version) in [("provider-id", text), ("kubeadm-config", text), ("kubeadm-config", "v1.30.0")] {
        let spec = json!({"version": version, "kubeadmConfigSpec": config});
        judge(policy, "controlplane.cluster.x-k8s.io/v1beta1", "KubeadmControlPlane", spec);
    }
    judge("provider-id", "cluster.x-k8s.io/v1beta2", "Machine", json!({"providerID": text}));

    let ranges = json!({"cidrBlocks": text.split(',').collect::<Vec<_>>()});
    let control_plane =
        json!({"apiGroup": "controlplane.cluster.x-k8s.io", "kind": "KubeadmControlPlane", "name": text});
    let spec = json!({"controlPlaneRef": control_plane, "clusterNetwork": {"pods": ranges, "services": ranges}});
    judge("cluster-wiring", "cluster.x-k8s.io/v1beta2", "Cluster", spec);

    for policy in capi_catalog::policies() {
        if let Err(message) = capi_engine::Settings::parse(policy, text) {
            assert!(!message.contains('\n'));
        }
    }
});
