//! The Secrets and ConfigMaps that an RKE2 config names.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Path, quote};

use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [REFERENCE_WITHOUT_NAMESPACE];

const REFERENCES: [&str; 9] = [
    "agentConfig.imageCredentialProviderConfigMap",
    "agentConfig.resolvConf",
    "manifestsConfigMapReference",
    "serverConfig.auditPolicySecret",
    "serverConfig.cloudProviderConfigMap",
    "serverConfig.etcd.backupConfig.s3.endpointCAsecret",
    "serverConfig.etcd.backupConfig.s3.s3CredentialSecret",
    "serverConfig.externalDatastoreSecret",
    "serverConfig.secretsEncryption.encryptionKeySecret",
];

const REFERENCE_WITHOUT_NAMESPACE: Rule<Resource> = Rule {
    name: "rke2-reference-without-namespace",
    actions: Actions::DENY,
    about: "An RKE2 config names a Secret or a ConfigMap without its namespace, so no bootstrap data is made. The provider \
            does not take its own namespace for a missing one. The `contentFrom` of a file needs none, and passes.",
    source: "https://github.com/rancher/cluster-api-provider-rke2/blob/c8a3286/pkg/rke2/config.go",
    check: reference_without_namespace,
};

fn reference_without_namespace(config: &Resource<'_>, findings: &mut Findings) {
    let registries = config.fields.child("privateRegistriesConfig").children("configs");
    let of_registry =
        |registry: &Node<'_>| ["authSecret", "tls.tlsConfigSecret"].map(|key| lacking(&registry.descend(key)));
    let own = REFERENCES.iter().map(|dotted| lacking(&config.fields.descend(dotted)));
    for (name, path) in own.chain(registries.iter().flat_map(of_registry)).flatten() {
        let message =
            format!("without a namespace {} is never found, so no bootstrap data is made; add it", quote(&name));
        findings.add(&path, message).subject(name);
    }
}

/// The referent's name, and the place of the namespace that the reference lacks.
fn lacking(reference: &Node<'_>) -> Option<(String, Path)> {
    let namespace = reference.text("namespace");
    let name = reference.text("name").filled().filter(|_| namespace.filled().is_none())?;
    Some((name.into(), namespace.path))
}
