//! The kubelet against its container runtime.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Stage;
use capi_model::{Path, Text, contains};

use crate::own::OwnConfig;

const CONTAINERD_FILE: &str = "/etc/containerd/config.toml";

pub(super) const DOCKERSHIM_SOCKET: Rule<OwnConfig> = Rule {
    name: "dockershim-socket",
    actions: Actions::WARN,
    about: "`criSocket` names dockershim's socket or Docker's own, on 1.24 or later, where the kubelet has no \
            dockershim. It passes if a command or file names cri-dockerd, or that socket.",
    source: "https://github.com/kubernetes/kubeadm/issues/1412",
    check: dockershim_socket,
};

fn dockershim_socket(config: &OwnConfig<'_>, findings: &mut Findings) {
    for node in config.setup.kubeadm.nodes.iter().filter(|_| config.setup.is_from(24)) {
        let block = if node.stage == Stage::Init { "initConfiguration" } else { "joinConfiguration" };
        let socket = config.spec().child(block).child("nodeRegistration").text("criSocket");
        let is_dockers = ["/dockershim.sock", "/docker.sock"].iter().any(|name| socket.text().ends_with(name));
        if is_dockers && !config.scripts().mention("cri-docker") && !config.scripts().name_file(socket.text()) {
            let message = "from 1.24 no runtime answers the kubelet here, so kubeadm will stop; remove the field, and \
                           kubeadm finds the runtime itself";
            config.setup.report(findings, &socket.path, "", message.into());
        }
    }
}

pub(super) const CGROUP_DRIVER_MISMATCH: Rule<OwnConfig> = Rule {
    name: "cgroup-driver-mismatch",
    actions: Actions::WARN,
    about: "The config gives containerd one cgroup driver and the kubelet another, so pods are restarted without end. \
            kubeadm's default is `systemd`, while containerd's is `cgroupfs`, which comes back when its \
            `config.toml` is replaced without `SystemdCgroup`. It passes if that file has `imports`, if anything may \
            set `cgroupDriver`, and with containerd 2's `version = 3`, since the kubelet asks that runtime for its \
            driver.",
    source: "https://github.com/kubernetes/kubernetes/issues/107892",
    check: cgroup_driver_mismatch,
};

fn cgroup_driver_mismatch(config: &OwnConfig<'_>, findings: &mut Findings) {
    let flags: Vec<_> =
        config.setup.kubeadm.nodes.iter().filter_map(|node| node.kubelet.arg("cgroup-driver")).collect();
    let replacement = replaced_containerd_config(config);
    if (flags.is_empty() && replacement.is_none()) || config.may_be_completed() {
        return;
    }
    let scripts = config.scripts();
    if scripts.has_unseen_script || ["cgroupDriver", "version = 3"].iter().any(|text| scripts.mention(text)) {
        return;
    }
    if scripts.mention("SystemdCgroup = true") && !scripts.mention("true/SystemdCgroup = false") {
        for flag in flags.iter().filter(|flag| flag.value == "cgroupfs") {
            let message = "containerd is set to the systemd driver, so pods will restart without end; remove this flag";
            findings.add(&flag.path, message);
        }
    } else if let Some(path) = replacement
        && flags.iter().all(|flag| flag.value == "systemd")
        && !scripts.mention("SystemdCgroup")
        && !scripts.mention("systemd_cgroup")
    {
        let message = "this leaves containerd on cgroupfs while the kubelet uses systemd, so pods will restart without \
                       end; set SystemdCgroup = true in runc's options";
        findings.add(&path, message);
    }
}

/// The file or command that replaces all of containerd's configuration.
fn replaced_containerd_config(config: &OwnConfig<'_>) -> Option<Path> {
    let resets = |command: &Text<'_>| contains(command.text(), "containerd config default");
    let content = containerd_file(config).filter(|content| !content.text().contains("imports")).cloned();
    Some(content.or_else(|| config.bootstrap.early_commands().into_iter().find(resets))?.path)
}

pub(super) const CONTAINERD_WITHOUT_CRI: Rule<OwnConfig> = Rule {
    name: "containerd-without-cri",
    actions: Actions::WARN,
    about: "containerd's `config.toml` keeps it from serving the kubelet, so kubeadm stops. The file lists `cri` in \
            `disabled_plugins`, or has both a registry `config_path` and `mirrors`. An empty `config_path` passes, \
            and so does a file that a command names.",
    source: "https://github.com/containerd/containerd/issues/7844",
    check: containerd_without_cri,
};

fn containerd_without_cri(config: &OwnConfig<'_>, findings: &mut Findings) {
    let Some(content) = containerd_file(config).filter(|content| !has_template_block(content.text())) else { return };
    let (mut table, mut is_disabled, mut has_folder, mut has_mirror) = ("", false, false, false);
    for line in content.text().lines().filter_map(|line| line.split('#').next()).map(str::trim) {
        if line.starts_with('[') {
            table = line;
            has_mirror |= line.contains(".registry.mirrors.");
        } else if let Some((key, value)) = line.split_once('=') {
            let mut words = value.split(['"', '\'', ',', ' ', '[', ']']).filter(|word| !word.is_empty());
            match key.trim_end() {
                "disabled_plugins" => {
                    is_disabled = words.any(|word| matches!(word, "cri" | "io.containerd.grpc.v1.cri"))
                }
                "config_path" if table.ends_with(".registry]") => has_folder = words.any(|word| word.starts_with('/')),
                _ => {}
            }
        }
    }
    let remedy = match (is_disabled, has_folder && has_mirror) {
        (true, _) => "remove cri from disabled_plugins",
        (_, true) => "remove either config_path or the mirrors from its registry settings",
        _ => return,
    };
    let may_be_edited =
        config.bootstrap.early_texts().iter().any(|text| *text != content.text() && text.contains("config.toml"));
    let socket = config.spec().descend("joinConfiguration.nodeRegistration").text("criSocket").filled();
    if !may_be_edited && socket.is_none_or(|socket| socket.contains("containerd")) {
        findings.add(&content.path, format!("containerd will not serve the kubelet, so kubeadm will stop; {remedy}"));
    }
}

/// Whether Jinja may leave out some lines of a text.
fn has_template_block(text: &str) -> bool {
    text.contains("{%")
}

/// The whole content of containerd's configuration, if the config writes it.
fn containerd_file<'c, 'a>(config: &'c OwnConfig<'a>) -> Option<&'c Text<'a>> {
    let file = config.files.iter().rfind(|file| file.path.text() == CONTAINERD_FILE);
    file.filter(|file| !file.append.is_true())?.plain_content()
}
