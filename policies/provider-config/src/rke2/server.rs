//! The settings of an RKE2 control plane.

use std::net::IpAddr;

use capi_engine::{Actions, Findings, Rule};

use crate::neighbours::mentions;
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 3] = [REGISTRATION_ADDRESS, CLOUD_CONFIG_WITHOUT_NAME, NO_SERVICE_PROXY];

const REGISTRATION_ADDRESS: Rule<Resource> = Rule {
    name: "rke2-registration-address",
    actions: Actions::DENY,
    about: "`registrationAddress` has a scheme or a port, so no further machine can join. The provider puts `https://` \
            before it and `:9345` after it. It only warns with one replica, which joins nothing, and of an address \
            that is ignored because `registrationMethod` has machines join at the addresses of other machines.",
    source: "https://github.com/rancher/cluster-api-provider-rke2/blob/c8a3286/pkg/registration/registration.go",
    check: registration_address,
};

fn registration_address(control_plane: &Resource<'_>, findings: &mut Findings) {
    let [method, address] = ["registrationMethod", "registrationAddress"].map(|key| control_plane.fields.text(key));
    let Some(text) = address.known() else { return };
    let has_port = text.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    match method.text() {
        "address" if text.contains("://") || (has_port && text.parse::<IpAddr>().is_err()) => {
            let message = "the provider adds https:// and :9345 to this, so no machine can join; write the host alone";
            let is_single = control_plane.fields.integer("replicas").value.is_none_or(|replicas| replicas < 2);
            findings.add(&address.path, message).only_warn_if(is_single);
        }
        "internal-first" | "internal-only-ips" | "external-only-ips" => {
            let message = "machines will not join at this address; set registrationMethod: address, or remove it";
            findings.add(&address.path, message).also_at(&method.path).only_warn_if(true);
        }
        _ => {}
    }
}

const CLOUD_CONFIG_WITHOUT_NAME: Rule<Resource> = Rule {
    name: "rke2-cloud-config-without-name",
    actions: Actions::DENY,
    about: "An RKE2 control plane has a `cloudProviderConfigMap` and no `cloudProviderName`, so RKE2 exits. It is silent if \
            a file or command may set the name.",
    source: "https://github.com/rancher/rke2/blob/6ce1a8019/pkg/rke2/rke2_linux.go",
    check: cloud_config_without_name,
};

fn cloud_config_without_name(control_plane: &Resource<'_>, findings: &mut Findings) {
    let server = control_plane.fields.child("serverConfig");
    let (config, name) = (server.child("cloudProviderConfigMap").text("name"), server.text("cloudProviderName"));
    if config.filled().is_some()
        && name.filled().is_none()
        && !mentions(control_plane.context.object, &["cloud-provider-name", "/etc/rancher/rke2/config.yaml"])
    {
        let message =
            "RKE2 exits if it has a cloud config and no cloud provider; set cloudProviderName, such as external";
        findings.add(&name.path, message).also_at(&config.path);
    }
}

const NO_SERVICE_PROXY: Rule<Resource> = Rule {
    name: "rke2-no-service-proxy",
    actions: Actions::WARN,
    about: "kube-proxy is turned off under Canal, RKE2's default network, so no pod can reach a Service. Cilium and Calico \
            can stand in for kube-proxy, and pass. You may install a proxy of your own, so this only warns.",
    source: "https://github.com/rancher/cluster-api-provider-rke2/blob/c8a3286/pkg/rke2/config.go",
    check: no_service_proxy,
};

fn no_service_proxy(control_plane: &Resource<'_>, findings: &mut Findings) {
    let server = control_plane.fields.child("serverConfig");
    let (network, disabled) = (server.text("cni"), server.child("disableComponents").texts("kubernetesComponents"));
    if let Some(proxy) = disabled.iter().find(|component| component.text() == "kubeProxy")
        && matches!(network.text(), "" | "canal")
        && !mentions(control_plane.context.object, &["cilium", "cni:"])
    {
        let message =
            "Canal needs kube-proxy, so no pod will reach a Service; keep kubeProxy, or choose a cni that replaces it";
        findings.add(&proxy.path, message).also_at(&network.path);
    }
}
