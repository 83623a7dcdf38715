//! The keys of a machine configuration: those that Talos knows, and those that a generated one has.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::{has_placeholder, quote};

use super::config::Config;

/// The keys of the mappings in which patches most often go astray, up to Talos 1.14.
const KNOWN: [(&str, &str); 5] = [
    (
        "machine",
        "type token ca acceptedCAs certSANs controlPlane kubelet pods network disks install files env time sysctls sysfs \
         registries systemDiskEncryption features udev logging kernel seccompProfiles baseRuntimeSpecOverrides nodeLabels \
         nodeAnnotations nodeTaints",
    ),
    (
        "cluster",
        "id secret controlPlane clusterName network token aescbcEncryptionSecret secretboxEncryptionSecret ca acceptedCAs \
         aggregatorCA serviceAccount apiServer controllerManager proxy scheduler discovery etcd coreDNS externalCloudProvider \
         extraManifests extraManifestHeaders inlineManifests adminKubeconfig allowSchedulingOnMasters \
         allowSchedulingOnControlPlanes",
    ),
    (
        "machine.kubelet",
        "image clusterDNS extraArgs extraMounts extraConfig credentialProviderConfig defaultRuntimeSeccompProfileEnabled \
         registerWithFQDN nodeIP skipNodeRegistration disableManifestsDirectory",
    ),
    ("machine.network", "hostname interfaces nameservers searchDomains extraHostEntries kubespan disableSearchDomain"),
    (
        "machine.install",
        "disk diskSelector extraKernelArgs image extensions bootloader wipe legacyBIOSSupport grubUseUKICmdline",
    ),
];

/// Mappings and lists that no generated configuration has.
const NEVER_GENERATED: &str = "\
    /machine/disks /machine/env /machine/files /machine/kernel /machine/logging /machine/nodeAnnotations /machine/nodeTaints \
    /machine/pods /machine/sysctls /machine/time /machine/install/extraKernelArgs /machine/install/extensions \
    /machine/kubelet/extraArgs /machine/kubelet/extraConfig /machine/kubelet/extraMounts /machine/kubelet/nodeIP \
    /machine/network/interfaces /machine/network/nameservers /machine/network/extraHostEntries /cluster/coreDNS \
    /cluster/externalCloudProvider /cluster/extraManifests /cluster/inlineManifests /cluster/network/cni \
    /cluster/apiServer/extraArgs /cluster/controllerManager/extraArgs /cluster/scheduler/extraArgs /cluster/proxy/extraArgs \
    /cluster/etcd/extraArgs";

/// Those that only a control plane's has.
const NOT_FOR_WORKERS: &str =
    "/cluster/apiServer /cluster/controllerManager /cluster/etcd /cluster/proxy /cluster/scheduler";

pub(super) const PATCH_WITHOUT_PARENT: Rule<Config> = Rule {
    name: "talos-patch-without-parent",
    actions: Actions::DENY,
    about: "One of `configPatches` reaches into a mapping or a list that the generated configuration lacks, so no bootstrap \
            data is made. A worker's has no `/cluster/proxy` or `/cluster/apiServer`, and none has `/cluster/extraManifests` \
            or `/machine/kubelet/extraArgs`. It passes once an earlier patch has added the parent.",
    source: "https://github.com/siderolabs/talos/issues/5276",
    check: patch_without_parent,
};

fn patch_without_parent(config: &Config<'_>, findings: &mut Findings) {
    let for_workers = if config.is_for_workers() { NOT_FOR_WORKERS } else { "" };
    let mut absent: Vec<_> = for_workers.split_whitespace().chain(NEVER_GENERATED.split_whitespace()).collect();
    let is_below = |path: &str, parent: &str| path.strip_prefix(parent).is_some_and(|rest| rest.starts_with('/'));
    for patch in config.fields.list("configPatches", |patch| patch).iter().filter(|_| config.is_generated()) {
        let target = patch.text("path");
        if has_placeholder(target.text()) {
            return;
        }
        match absent.iter().find(|parent| is_below(target.text(), parent)) {
            Some(parent) => {
                let message = format!(
                    "the generated configuration has no {parent}, so no bootstrap data is made; add {parent} as a whole, or \
                     use strategicPatches"
                );
                // Early releases of the provider wrote these two lists out for a control plane, though they were empty.
                let is_in_doubt = parent.ends_with("Manifests") && !config.is_for_workers();
                findings.add(&target.path, message).subject(*parent).only_warn_if(is_in_doubt);
            }
            None => absent.retain(|parent| *parent != target.text() && !is_below(parent, target.text())),
        }
    }
}

pub(super) const UNKNOWN_KEY: Rule<Config> = Rule {
    name: "talos-unknown-key",
    actions: Actions::WARN,
    about: "A Talos patch writes a key that the machine configuration does not have, so the provider or the machine refuses \
            all of it. Wrong indentation is the usual cause. The keys of `machine` and `cluster` are judged, and those of \
            the machine's `kubelet`, `network` and `install`. A later Talos may know the key, so this only warns.",
    source: "https://github.com/siderolabs/talos/blob/ad8823176/pkg/machinery/config/types/v1alpha1/v1alpha1_types.go",
    check: unknown_key,
};

fn unknown_key(config: &Config<'_>, findings: &mut Findings) {
    let mut reported = BTreeSet::new();
    for setting in config.settings.iter().filter(|setting| !has_placeholder(&setting.key)) {
        for (parent, known) in KNOWN {
            let below = setting.key.strip_prefix(parent).and_then(|rest| rest.strip_prefix('.')?.split('.').next());
            let Some(key) = below.filter(|key| !has_key(known, key) && reported.insert((parent, *key))) else {
                continue;
            };
            let home = KNOWN.iter().find(|(_, keys)| has_key(keys, key));
            let remedy =
                home.map_or("check its spelling and place".into(), |(home, _)| format!("move it under {home}"));
            let message =
                format!("Talos has no key {} under {parent}, and refuses the configuration; {remedy}", quote(key));
            findings.add(&setting.path, message).subject(format!("{parent}.{key}"));
        }
    }
}

fn has_key(keys: &str, key: &str) -> bool {
    keys.split(' ').any(|known| known == key)
}
