//! kube-vip's manifest among a control plane's files.

use std::net::IpAddr;

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::{Bootstrap, Object, Text, contains, split_at_each, split_at_first};
use ipnet::IpNet;

/// A control plane has one. The limit keeps a rule that reads the other files from doing so for each file.
const MAX_MANIFESTS: usize = 4;
const STATIC_PODS: &str = "/etc/kubernetes/manifests/";
const MODES: [&str; 4] = ["vip_arp", "bgp_enable", "vip_routingtable", "vip_wireguard"];

/// A file that runs kube-vip.
pub(crate) struct KubeVip<'a> {
    pub(crate) manifest: Text<'a>,
    path: &'a str,
    config: Bootstrap<'a>,
    variables: Vec<(&'a str, &'a str)>,
}

impl Subject for KubeVip<'static> {
    type View<'a> = KubeVip<'a>;

    /// The static pods that have an image and an address. Without the address, kube-vip only serves Services.
    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = KubeVip<'a>> {
        let serves_endpoint = |pod: &KubeVip<'_>| {
            pod.path.starts_with(STATIC_PODS) && pod.has_any(&["image"]) && pod.address_text().is_some()
        };
        KubeVip::all_in(context.object).into_iter().filter(serves_endpoint)
    }
}

impl<'a> KubeVip<'a> {
    pub(crate) fn all_in(object: &'a Object<'a>) -> Vec<Self> {
        let Some(config) = Bootstrap::of(object).filter(|config| config.any_text(|text| contains(text, "kube-vip")))
        else {
            return Vec::new();
        };
        let files = config.files();
        let pods = files.iter().filter_map(|file| {
            let manifest = file.plain_content().filter(|content| contains(content.text(), "kube-vip"))?.clone();
            let variables = variables(manifest.text());
            (!variables.is_empty()).then(|| Self {
                manifest,
                path: file.path.text(),
                config: config.clone(),
                variables,
            })
        });
        pods.take(MAX_MANIFESTS).collect()
    }

    pub(crate) fn variable(&self, name: &str) -> Option<&'a str> {
        self.variables.iter().find(|(key, value)| *key == name && !value.is_empty()).map(|(_, value)| *value)
    }

    /// The virtual address, if it is written out.
    pub(crate) fn address(&self) -> Option<IpAddr> {
        self.address_text()?.parse().ok()
    }

    /// Whether a switch is set to anything but false.
    pub(crate) fn may_be_on(&self, name: &str) -> bool {
        self.variable(name).is_some_and(|value| !value.eq_ignore_ascii_case("false") && value != "0")
    }

    /// Whether a command, or a file other than the manifest, passes a test.
    pub(crate) fn any_other_text(&self, test: impl Fn(&str) -> bool) -> bool {
        self.config.any_text(|text| text != self.manifest.text() && test(text))
    }

    fn address_text(&self) -> Option<&'a str> {
        self.variable("address").or_else(|| self.variable("vip_address"))
    }

    fn has_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| contains(self.manifest.text(), word))
    }
}

/// The list items that have a `name` and a `value`. The manifest is often a Jinja template, and so not yet YAML.
fn variables(manifest: &str) -> Vec<(&str, &str)> {
    let (mut found, mut name, mut value) = (Vec::new(), None, None);
    for line in split_at_each(manifest, b'\n').map(str::trim_ascii) {
        if line.starts_with('-') {
            (name, value) = (None, None);
        }
        if !contains(line, "name") && !contains(line, "value") {
            continue;
        }
        let line = split_at_first(line, b'#').map_or(line, |(code, _)| code.trim_ascii_end());
        for (key, text) in split_at_each(line, b',').filter_map(|part| split_at_first(part, b':')) {
            let text = text.trim_matches([' ', '"', '\'', '}']);
            match key.trim_matches([' ', '-', '{', '"']) {
                "name" => name = name.or(Some(text)),
                "value" => value = Some(text),
                "valueFrom" => value = Some("${unknown}"),
                _ => continue,
            }
            if let Some(pair) = name.zip(value) {
                found.push(pair);
                value = None;
            }
        }
    }
    found
}

pub(super) const RULES: [Rule<KubeVip>; 3] = [IDLE, UNRESOLVED_API_SERVER, SUPER_ADMIN_CONF];

const IDLE: Rule<KubeVip> = Rule {
    name: "kube-vip-idle",
    actions: Actions::WARN,
    about: "kube-vip's static pod has an address that it cannot put on the machine. It lacks `cp_enable`, a mode such \
            as `vip_arp`, the host's network or `NET_ADMIN`, or its address has a prefix length. From v0.9, \
            `vip_address` needs `vip_subnet`. Switches are not judged if it also takes flags or a configuration file. \
            A command may edit the manifest, so this only warns.",
    source: "https://github.com/kube-vip/kube-vip/blob/bee5cfe4a2/cmd/kube-vip.go",
    check: idle,
};

fn idle(pod: &KubeVip<'_>, findings: &mut Findings) {
    // `start`, the command of the first releases, needs no switches.
    let has_only_variables =
        pod.has_any(&["manager"]) && !pod.has_any(&[" --", "\"--", "'--", "config_file", "envFrom"]);
    // From v0.9 the prefix length is worked out only for `address`.
    let lacks_subnet = pod.has_any(&["kube-vip:v0.9.", "kube-vip:v1."])
        && ["address", "vip_subnet"].iter().all(|name| pod.variable(name).is_none());
    let faults = [
        (has_only_variables && !pod.may_be_on("cp_enable"), "set cp_enable to \"true\""),
        (has_only_variables && !MODES.iter().any(|mode| pod.may_be_on(mode)), "choose a mode, such as vip_arp"),
        (!pod.has_any(&["hostNetwork"]) || pod.has_any(&["hostNetwork: false"]), "set hostNetwork: true"),
        (has_only_variables && lacks_subnet, "rename vip_address to address"),
        (!pod.has_any(&["NET_ADMIN", "privileged"]), "add the capability NET_ADMIN"),
        (
            pod.address_text().is_some_and(|text| text.parse::<IpNet>().is_ok()),
            "write the address without a prefix length",
        ),
    ];
    for (_, advice) in faults.into_iter().filter(|(is_at_fault, _)| *is_at_fault) {
        let message = format!("kube-vip cannot put its address on the machine, so nothing answers there; {advice}");
        findings.add(&pod.manifest.path, message).subject(advice);
    }
}

const UNRESOLVED_API_SERVER: Rule<KubeVip> = Rule {
    name: "kube-vip-unresolved-api-server",
    actions: Actions::WARN,
    about: "kube-vip's static pod cannot resolve `kubernetes`, the name at which it dials the local API server. It \
            then never wins its election. `hostAliases`, a mounted hosts file, a command that writes the name into \
            one, `kubernetes_addr` and `cp_detect` all pass. So does an image other than the project's own, since some \
            builds dial another name. The machine may know the name, so this only warns.",
    source: "https://github.com/kube-vip/kube-vip/blob/bee5cfe4a2/pkg/manager/manager.go",
    check: unresolved_api_server,
};

fn unresolved_api_server(pod: &KubeVip<'_>, findings: &mut Findings) {
    let ways =
        ["hostAliases", "/etc/hosts", "kubernetes_addr", "cp_detect", "k8s_config_file", "k8sConfigPath", "etcd"];
    let writes_name = |text: &str| {
        text.contains("hostAliases") || text.split([' ', '\t', '\n', '"', '\'', '\\']).any(|word| word == "kubernetes")
    };
    if pod.has_any(&["ghcr.io/kube-vip/"])
        && pod.may_be_on("cp_enable")
        && pod.has_any(&["admin.conf"])
        && !pod.has_any(&ways)
        && !pod.any_other_text(writes_name)
    {
        let message = "kube-vip dials the API server as \"kubernetes\", which this pod cannot resolve, so it never \
                       takes its address; add hostAliases that give that name 127.0.0.1";
        findings.add(&pod.manifest.path, message);
    }
}

const SUPER_ADMIN_CONF: Rule<KubeVip> = Rule {
    name: "kube-vip-super-admin-conf",
    actions: Actions::WARN,
    about: "kube-vip mounts `super-admin.conf` on every control plane machine, and only the first has that file. The \
            cluster comes up, and loses its endpoint when that machine is replaced. It passes if a command or another \
            file names `admin.conf` or `super-admin.conf`, as one that switches between them does.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/blob/111a1ba9b/templates/cluster-template.yaml",
    check: super_admin_conf,
};

fn super_admin_conf(pod: &KubeVip<'_>, findings: &mut Findings) {
    let mounts_it = |line: &str| !line.contains('#') && line.contains("path:") && line.contains("/super-admin.conf");
    if pod.has_any(&["/super-admin.conf"])
        && pod.manifest.text().lines().any(mounts_it)
        && !pod.has_any(&["{%"])
        && !pod.any_other_text(|text| text.contains("admin.conf"))
    {
        let message = "only the first machine has super-admin.conf, so the endpoint is lost when it is replaced; mount \
                       admin.conf, and switch to the other only while kubeadm init runs";
        findings.add(&pod.manifest.path, message);
    }
}
