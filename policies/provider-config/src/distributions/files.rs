//! Files that k3s and RKE2 never read, though kubeadm's habits put them there.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Bootstrap, quote};

use crate::neighbours::mentions;
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 2] = [OVERWRITTEN_CONFIG_FILE, UNREAD_STATIC_POD];

const OVERWRITTEN_CONFIG_FILE: Rule<Resource> = Rule {
    name: "overwritten-config-file",
    actions: Actions::WARN,
    about: "A file of a k3s or RKE2 config is the distribution's `config.yaml`, which the provider writes after it, so its \
            settings are lost. Files in `config.yaml.d` are merged, and pass. The node may do without the settings, so \
            this only warns.",
    source: "https://github.com/k3s-io/cluster-api-k3s/blob/7ed944f/pkg/cloudinit/cloudinit.go",
    check: overwritten_config_file,
};

fn overwritten_config_file(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let Some(config) = Bootstrap::of(context.object) else { return };
    let own = format!("/etc/rancher/{}/config.yaml", context.object.kind.provider());
    for file in config.files().iter().filter(|file| file.path.text() == own) {
        let message =
            format!("the provider overwrites this file, so its settings are lost; move it to {own}.d/50-own.yaml");
        findings.add(&file.path.path, message);
    }
}

const UNREAD_STATIC_POD: Rule<Resource> = Rule {
    name: "unread-static-pod",
    actions: Actions::WARN,
    about: "A k3s or RKE2 config puts a file into `/etc/kubernetes/manifests`, where only kubeadm's kubelet looks for static \
            pods, so the pod never runs. For kube-vip that leaves the cluster without its endpoint. It is silent if a \
            command or a flag names that folder too.",
    source: "https://github.com/rancher/turtles/commit/c6da5caa",
    check: unread_static_pod,
};

fn unread_static_pod(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    const FOLDER: &str = "/etc/kubernetes/manifests";
    let Some(config) = Bootstrap::of(context.object) else { return };
    let files = config.files();
    let mut pods = files
        .iter()
        .filter_map(|file| Some((file.path.text().strip_prefix(FOLDER)?.strip_prefix('/')?, file)))
        .peekable();
    if pods.peek().is_none()
        || config.early_texts().into_iter().any(|text| text.contains(FOLDER))
        || mentions(context.object, &["pod-manifest-path", "staticPodPath"])
    {
        return;
    }
    let distribution = context.object.kind.provider();
    for (name, file) in pods {
        let message = format!(
            "{distribution} does not read this folder, so {} never runs; put it in /var/lib/rancher/{distribution}/agent/pod-manifests",
            quote(name)
        );
        findings.add(&file.path.path, message).subject(name);
    }
}
