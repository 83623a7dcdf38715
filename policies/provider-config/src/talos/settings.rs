//! Settings that Talos knows, and with which the machines still do not work.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Release, Role, has_placeholder};

use super::config::Config;

/// The kubelet's flags and fields that Talos keeps to itself, below `machine.kubelet`.
const PROTECTED: [(&str, &str); 2] = [
    ("machine.kubelet.extraArgs.", "bootstrap-kubeconfig cert-dir config container-runtime-endpoint kubeconfig"),
    (
        "machine.kubelet.extraConfig.",
        "apiVersion authentication authorization cgroupRoot kind kubeletCgroups port protectKernelDefaults resolvConf \
         rotateCertificates seccompDefault staticPodPath systemCgroups",
    ),
];

pub(super) const REFUSED_SETTING: Rule<Config> = Rule {
    name: "talos-refused-setting",
    actions: Actions::WARN,
    about: "A Talos patch has a setting that the machine refuses, so it never becomes a Node. That is `cluster.etcd` or \
            `kubernetesTalosAPIAccess` on a worker, a flag or field of the kubelet that Talos sets itself, or \
            `skipNodeRegistration`. A later patch may delete the setting, so this only warns.",
    source: "https://github.com/siderolabs/talos/blob/v1.11.0/pkg/machinery/config/types/v1alpha1/v1alpha1_validation.go",
    check: refused_setting,
};

fn refused_setting(config: &Config<'_>, findings: &mut Findings) {
    let is_protected = |key: &str| {
        PROTECTED
            .iter()
            .any(|(parent, names)| key.strip_prefix(parent).is_some_and(|key| names.split(' ').any(|name| name == key)))
    };
    for setting in &config.settings {
        let result = match (setting.key.as_str(), setting.value.as_str()) {
            ("cluster.etcd", "") | ("machine.features.kubernetesTalosAPIAccess.enabled", "true")
                if config.is_for_workers() =>
            {
                "is only for control planes, so a worker refuses its configuration"
            }
            ("machine.kubelet.skipNodeRegistration", "true") => "leaves the Machine without a Node",
            (key, _) if is_protected(key) => "is Talos's own to set, so the kubelet never starts",
            _ => continue,
        };
        findings.add(&setting.path, format!("{} {result}; remove it", setting.key)).subject(&setting.key);
    }
}

pub(super) const FIXED_HOST_NAME: Rule<Config> = Rule {
    name: "talos-fixed-host-name",
    actions: Actions::WARN,
    about: "A Talos patch sets `machine.network.hostname` where that cannot work. Every machine of a template or a control \
            plane gets the one name. And from Talos 1.12 the generated configuration has a `HostnameConfig`, beside which \
            the machine refuses that key, unless a patch deletes the document.",
    source: "https://github.com/siderolabs/talos/blob/ad8823176/pkg/machinery/config/types/network/hostname.go",
    check: fixed_host_name,
};

fn fixed_host_name(config: &Config<'_>, findings: &mut Findings) {
    let Some(name) = config.setting("machine.network.hostname").filter(|_| config.is_generated()) else { return };
    let is_for_many = config.context.object.kind.role != Role::BootstrapConfig && !config.is_init_entry;
    let result = if config.talos_release() >= Some(Release::v1(12)) && !config.mentions("HostnameConfig") {
        "from 1.12 Talos refuses machine.network.hostname beside the generated HostnameConfig"
    } else if is_for_many && !has_placeholder(&name.value) && !matches!(name.value.as_str(), "" | "\"\"" | "''") {
        "every machine would get this one host name, so only the first can join"
    } else {
        return;
    };
    findings.add(&name.path, format!("{result}; remove it, and set hostname.source to MachineName"));
}

pub(super) const NO_SERVICE_PROXY: Rule<Config> = Rule {
    name: "talos-no-service-proxy",
    actions: Actions::WARN,
    about: "A Talos control plane turns kube-proxy off and keeps Flannel, its default network, so no pod can reach a Service. \
            It passes if any patch mentions `cni`. You may install a proxy of your own, so this only warns.",
    source: "https://github.com/siderolabs/talos/blob/v1.11.0/pkg/machinery/config/types/v1alpha1/v1alpha1_types.go",
    check: no_service_proxy,
};

fn no_service_proxy(config: &Config<'_>, findings: &mut Findings) {
    if let Some(proxy) = config.setting("cluster.proxy.disabled").filter(|proxy| proxy.value == "true")
        && config.generate_type.text() == "controlplane"
        && config.setting("cluster.network.cni").is_none()
        && !config.mentions("cni")
    {
        let message = "Flannel needs kube-proxy, so no pod will reach a Service; keep the proxy, or set \
                       cluster.network.cni.name to none and install a network that replaces it";
        findings.add(&proxy.path, message);
    }
}
