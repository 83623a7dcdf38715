//! How the snap is installed, and the arguments of its services.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Role, Version, quote};

use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 4] =
    [SEVERAL_SOURCES, CHANNEL_OF_OTHER_VERSION, ARGUMENT_WITHOUT_DASHES, LOST_ROLE_LABELS];

const ARGUMENTS: [&str; 6] = [
    "extraKubeletArgs",
    "extraKubeProxyArgs",
    "extraContainerdArgs",
    "controlPlane.extraKubeAPIServerArgs",
    "controlPlane.extraKubeControllerManagerArgs",
    "controlPlane.extraKubeSchedulerArgs",
];

fn is_control_plane(resource: &Resource<'_>) -> bool {
    resource.context.object.kind.role == Role::ControlPlane
}

fn config<'a>(resource: &Resource<'a>) -> Node<'a> {
    resource.fields.descend(if is_control_plane(resource) { "spec" } else { "" })
}

const SEVERAL_SOURCES: Rule<Resource> = Rule {
    name: "ck8s-several-sources",
    actions: Actions::DENY,
    about: "A Canonical Kubernetes config has more than one of `channel`, `revision` and `localPath`, so no bootstrap data \
            is made. An empty one counts as absent.",
    source: "https://github.com/canonical/cluster-api-k8s/blob/212a208/bootstrap/controllers/ck8sconfig_controller.go",
    check: several_sources,
};

fn several_sources(resource: &Resource<'_>, findings: &mut Findings) {
    let sources = ["channel", "revision", "localPath"].map(|key| config(resource).text(key));
    // A variable may be filled in with nothing.
    let mut set = sources.iter().filter(|source| source.known().is_some());
    if let (Some(first), Some(second)) = (set.next(), set.next()) {
        let message =
            "the snap has several sources, so no bootstrap data is made; keep one of channel, revision and localPath";
        findings.add(&second.path, message).also_at(&first.path);
    }
}

const CHANNEL_OF_OTHER_VERSION: Rule<Resource> = Rule {
    name: "ck8s-channel-of-other-version",
    actions: Actions::WARN,
    about: "The `channel` of a Canonical Kubernetes control plane is that of another minor version than its `version`, so a \
            rollout upgrades nothing. The channel decides what is installed. A channel without a version, such as \
            `latest/edge`, passes.",
    source: "https://github.com/canonical/cluster-api-k8s/blob/212a208/bootstrap/controllers/ck8sconfig_controller.go",
    check: channel_of_other_version,
};

fn channel_of_other_version(resource: &Resource<'_>, findings: &mut Findings) {
    let (channel, version) = (config(resource).text("channel"), resource.fields.text("version"));
    let track = channel.text().split('/').next().and_then(Version::parse);
    if let Some((track, wanted)) = track.zip(Version::parse(version.text())).filter(|_| is_control_plane(resource))
        && track.release != wanted.release
    {
        let message = format!(
            "the machines will install {}, and not their version {}; remove the channel, or change it too",
            track.release, wanted.release
        );
        findings.add(&channel.path, message).also_at(&version.path).subject(version.text());
    }
}

const ARGUMENT_WITHOUT_DASHES: Rule<Resource> = Rule {
    name: "ck8s-argument-without-dashes",
    actions: Actions::WARN,
    about: "An extra argument of Canonical Kubernetes lacks its dashes, so the service does not get it as a flag. kubeadm \
            adds the dashes, and the snap writes each key as it is. An argument whose value is null removes a flag, and \
            passes.",
    source: "https://github.com/canonical/k8s-snap/tree/062999644/src/k8s/pkg/snap/util",
    check: argument_without_dashes,
};

fn argument_without_dashes(resource: &Resource<'_>, findings: &mut Findings) {
    for field in ARGUMENTS {
        for (key, value) in config(resource).at(field, Node::untyped_entries).iter() {
            if key.starts_with(|first: char| first.is_ascii_lowercase()) {
                let name = key.split(['=', ' ']).next().unwrap_or(key);
                let message =
                    format!("the service will not take this for a flag; write {}", quote(&format!("--{name}")));
                findings.add(&value.path, message).subject(name);
            }
        }
    }
}

const LOST_ROLE_LABELS: Rule<Resource> = Rule {
    name: "ck8s-lost-role-labels",
    actions: Actions::WARN,
    about: "The `--node-labels` of a Canonical Kubernetes control plane replace the snap's own, so its Nodes lose the label \
            `node-role.kubernetes.io/control-plane`. Whatever selects control plane Nodes then finds none. Something may set \
            the label later, so this only warns.",
    source: "https://github.com/canonical/k8s-snap/blob/062999644/src/k8s/pkg/k8sd/setup/kubelet.go",
    check: lost_role_labels,
};

fn lost_role_labels(resource: &Resource<'_>, findings: &mut Findings) {
    const ROLE: &str = "node-role.kubernetes.io/control-plane";
    let labels = config(resource).child("extraKubeletArgs").entry("--node-labels");
    if is_control_plane(resource)
        && labels.filled().is_some_and(|text| !text.starts_with('$'))
        && resource.fields.find_texts(&|text| text.contains(ROLE)).is_empty()
        && resource.fields.descend("machineTemplate.metadata.labels").entry(ROLE).value.is_none()
    {
        let message = format!(
            "this replaces the snap's labels, so the Nodes lose their role; add {ROLE}=,node-role.kubernetes.io/worker=,\
             k8sd.io/role=control-plane"
        );
        findings.add(&labels.path, message);
    }
}
