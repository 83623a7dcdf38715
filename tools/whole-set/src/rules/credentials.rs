//! Identities that may not be used, and Secrets that lack what is read from them. No value of a Secret is at hand.

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;
use capi_schema::nearest;

use crate::field::Field;
use crate::kinds::INFRASTRUCTURE;
use crate::links::Link;
use crate::selector::{Labels, Selector};
use crate::set::{By, Manifest};
use crate::unknown::is_unknown;

pub(super) const RULES: [Rule<Manifest>; 5] =
    [MISSING_IDENTITY, IDENTITY_EMPTY_SELECTOR, IDENTITY_FORBIDS_NAMESPACE, IDENTITY_SECRET_NAMESPACE, MISSING_KEY];

/// The identities that allow the namespaces in a `list` and those that a `selector` with some term selects.
const LISTING_IDENTITIES: &[&str] = &[
    "AWSClusterControllerIdentity",
    "AWSClusterRoleIdentity",
    "AWSClusterStaticIdentity",
    "AzureClusterIdentity",
    "OCIClusterIdentity",
];

/// An identity whose Secret is read in its controller's namespace, the field with its name, and the usual namespace.
const CONTROLLERS_SECRETS: &[(&str, &str, &str)] = &[
    ("AWSClusterStaticIdentity", "spec.secretRef", "capa-system"),
    ("VSphereClusterIdentity", "spec.secretName", "capv-system"),
];

/// How the name of a kind begins, the key of its reference to a Secret, and the keys that are read there.
const CREDENTIAL_KEYS: &[(&str, &str, &[&str])] = &[
    ("AWSClusterStaticIdentity", "secretRef", &["AccessKeyID", "SecretAccessKey"]),
    ("AzureClusterIdentity", "clientSecret", &["clientSecret"]),
    ("BareMetalHost", "credentialsName", &["username", "password"]),
    ("GCP", "credentialsRef", &["credentials"]),
    ("NutanixCluster", "credentialRef", &["credentials"]),
    ("OpenStack", "identityRef", &["clouds.yaml"]),
    ("ProxmoxCluster", "credentialsRef", &["url", "token", "secret"]),
    ("VSphereCluster", "identityRef", &["username", "password"]),
    ("VSphereClusterIdentity", "secretName", &["username", "password"]),
];

const MISSING_IDENTITY: Rule<Manifest> = Rule {
    name: "missing-identity",
    actions: Actions::WARN,
    about: "An AzureCluster or an AzureManagedControlPlane names its subscription and no `identityRef`, so the provider \
            has no credentials for it. An object that a kustomization may patch passes, and so does one whose cluster \
            is not all in the set.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/identity.go",
    check: missing_identity,
};

fn missing_identity(object: &Manifest<'_>, findings: &mut Findings) {
    let is_azure = object.is(INFRASTRUCTURE, "AzureCluster") || object.is(INFRASTRUCTURE, "AzureManagedControlPlane");
    // The releases that served the alpha versions used the controller's own credentials.
    let is_azure = is_azure && !object.version.contains("alpha");
    let (subscription, identity) = (object.at("spec.subscriptionID"), object.at("spec.identityRef"));
    if is_azure && subscription.exists() && !identity.exists() && !object.may_be_patched && object.is_in_whole_cluster()
    {
        let message = format!(
            "the provider has no credentials for {object}, and will create nothing; name an AzureClusterIdentity in \
             spec.identityRef"
        );
        findings.add(&identity.path(), message);
    }
}

const IDENTITY_EMPTY_SELECTOR: Rule<Manifest> = Rule {
    name: "identity-empty-selector",
    actions: Actions::WARN,
    about: "An AWS, Azure or Oracle identity has an empty list or selector in `allowedNamespaces`, which allows no \
            namespace. Only `allowedNamespaces: {}` allows all. On AWS, a bare `selector: {}` reads the same as \
            that, and passes. So does vSphere's empty selector, which allows all.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/scope/session.go",
    check: identity_empty_selector,
};

/// Whether a listing identity's `allowedNamespaces` is Go's zero value, which allows every namespace.
fn allows_all(identity: Manifest<'_>, allowed: &Field<'_>) -> bool {
    let selector = allowed.at("selector");
    // AWS keeps the selector as a value, and the others as a pointer.
    let has_selector =
        if identity.kind.starts_with("AWS") { selector.entries().iter().any(Field::exists) } else { selector.exists() };
    allowed.exists() && !allowed.at("list").exists() && !has_selector
}

fn allows_none(identity: Manifest<'_>, allowed: &Field<'_>) -> bool {
    let has_no_terms = Selector::read(allowed.at("selector")).is_some_and(|selector| selector.terms.is_empty());
    let list = allowed.at("list");
    !allows_all(identity, allowed) && has_no_terms && list.items().is_empty() && list.text().is_empty()
}

fn identity_empty_selector(object: &Manifest<'_>, findings: &mut Findings) {
    let allowed = object.at("spec.allowedNamespaces");
    if LISTING_IDENTITIES.contains(&&*object.kind)
        && allowed.exists()
        && !object.may_be_patched
        && allows_none(*object, &allowed)
    {
        let message = format!(
            "this allows no namespace, so no cluster can use {object}; \
             list some, or write allowedNamespaces: {{}} for all"
        );
        findings.add(&allowed.path(), message);
    }
}

const IDENTITY_FORBIDS_NAMESPACE: Rule<Manifest> = Rule {
    name: "identity-forbids-namespace",
    actions: Actions::WARN,
    about: "A cluster uses an identity that does not allow its namespace, so nothing is created for it. An identity \
            without `allowedNamespaces` allows none, not even its own. A selector is compared only if the Namespace \
            is in the set, and nothing is compared with a namespace that is yet to be set.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/blob/69ec3a40a/azure/scope/identity.go",
    check: identity_forbids_namespace,
};

fn identity_forbids_namespace(object: &Manifest<'_>, findings: &mut Findings) {
    for link in
        object.shared_links().iter().filter(|link| link.field.key() == "identityRef" && link.group == INFRASTRUCTURE)
    {
        let Some(identity) = link.found().filter(|identity| !identity.may_be_patched) else { continue };
        let (allowed, namespace) = (identity.at("spec.allowedNamespaces"), &*object.namespace);
        let is_selected = |selector: Field<'_>| {
            let found = object.nearby(By::KindAndName("Namespace", namespace)).last();
            let labels = found
                .map_or(Labels { is_open: true, ..Labels::default() }, |it| Labels::read(&it.at("metadata.labels")));
            Selector::read(selector)?.matches(&labels.with("kubernetes.io/metadata.name", namespace))
        };
        let is_listed = |item: &Field<'_>| item.text() == namespace || is_unknown(item.text());
        let is_allowed = match &*identity.kind {
            "OpenStackClusterIdentity" => is_selected(identity.at("spec.namespaceSelector")),
            kind if kind != "VSphereClusterIdentity" && !LISTING_IDENTITIES.contains(&kind) => None,
            _ if !allowed.exists() => Some(false),
            "VSphereClusterIdentity" => is_selected(allowed.at("selector")),
            // The second is reported at the identity.
            _ if allows_all(identity, &allowed) || allows_none(identity, &allowed) => None,
            _ if allowed.at("list").items().iter().any(is_listed) || allowed.at("list").is_string() => None,
            _ if Selector::read(allowed.at("selector")).is_some_and(|selector| selector.terms.is_empty()) => {
                Some(false)
            }
            _ => is_selected(allowed.at("selector")),
        };
        let is_settled = !object.is_namespace_open && object.at("metadata.namespace").exists();
        let is_closed_to_all = !allowed.exists() && identity.kind != "OpenStackClusterIdentity";
        if is_allowed == Some(false) && (is_settled || is_closed_to_all) {
            let message = format!(
                "{identity} does not allow the namespace {}, so {object} will get no credentials; \
                 allow it in the identity",
                quote(namespace)
            );
            findings.add(&link.name.path(), message).also_in(identity.position, &allowed.path());
        }
    }
}

/// The field with which an identity names a Secret in its controller's namespace, and the Secrets of that name.
fn controllers_secrets<'a>(object: Manifest<'a>) -> Option<(Field<'a>, &'static str, Vec<Manifest<'a>>)> {
    let &(_, path, namespace) = CONTROLLERS_SECRETS.iter().find(|row| row.0 == object.kind)?;
    let field = object.at(path);
    let secrets = object.nearby(By::KindAndName("Secret", field.text())).collect();
    Some((field, namespace, secrets))
}

const IDENTITY_SECRET_NAMESPACE: Rule<Manifest> = Rule {
    name: "identity-secret-namespace",
    actions: Actions::WARN,
    about: "The Secret of an AWS or vSphere identity lies beside a Cluster, but is read only in the namespace of \
            the provider's controller. That namespace is not in the manifests, so one whose name ends in `-system` \
            passes, and so does one that holds no Cluster.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/blob/111a1ba9b/pkg/identity/identity.go",
    check: identity_secret_namespace,
};

fn identity_secret_namespace(object: &Manifest<'_>, findings: &mut Findings) {
    let Some((field, usual, secrets)) = controllers_secrets(*object) else { return };
    let is_misplaced = |secret: &Manifest<'_>| {
        let is_settled = !secret.is_namespace_open && secret.at("metadata.namespace").exists();
        is_settled
            && !secret.namespace.ends_with("-system")
            && !secret.alongside(By::KindAndNamespace("Cluster", &secret.namespace)).is_empty()
    };
    if let Some(secret) = secrets.first().filter(|_| secrets.iter().all(is_misplaced)) {
        let message = format!(
            "{secret} is in the namespace {}, and the provider looks only in its own; \
             move it there, usually to \"{usual}\"",
            quote(&secret.namespace)
        );
        findings.add(&field.path(), message).also_in(secret.position, &secret.at("metadata.namespace").path());
    }
}

const MISSING_KEY: Rule<Manifest> = Rule {
    name: "missing-key",
    actions: Actions::WARN,
    about: "A Secret or a ConfigMap in the set lacks a key that is read from it. This covers files and passwords in \
            bootstrap configs, and the credentials of AWS, Azure, Google Cloud, Hetzner, Metal3, Nutanix, OpenStack, \
            Proxmox and vSphere. One without any key passes, since something else will fill it. Values are never read.",
    source: in_cluster_api!("bootstrap/kubeadm/reconcilers/kubeadmconfig/kubeadmconfig_controller.go"),
    check: missing_key,
};

fn missing_key(object: &Manifest<'_>, findings: &mut Findings) {
    let links = object.shared_links().into_iter().filter(|link| matches!(link.kind, "Secret" | "ConfigMap"));
    let found = links.filter_map(|link: Link<'_>| Some((link.found()?, link.field)));
    let of_identity = controllers_secrets(*object).and_then(|(field, _, secrets)| Some((*secrets.last()?, field)));
    for (holder, reference) in found.chain(of_identity).filter(|(holder, _)| !holder.may_be_patched) {
        let entries = ["data", "stringData", "binaryData"].map(|key| holder.at(key).entries()).concat();
        let keys: Vec<_> = entries.iter().map(Field::key).collect();
        if keys.is_empty() || keys.iter().any(|key| is_unknown(key)) {
            continue;
        }
        let written = reference.first(&["key.hcloudToken", "key"]);
        let fixed = CREDENTIAL_KEYS.iter().find(|row| object.kind.starts_with(row.0) && reference.key() == row.1);
        let wanted = written.known().map(|key| (key, &written));
        let mut wanted =
            wanted.into_iter().chain(fixed.into_iter().flat_map(|row| row.2).map(|key| (*key, &reference)));
        let Some((key, field)) = wanted.find(|(key, _)| !keys.contains(key)) else { continue };
        let advice = nearest(key, keys.iter().copied())
            .map_or("add it".into(), |near| format!("it has {}, so make the two agree", quote(near)));
        let message = format!("{holder} has no key {}, which is read for {object}; {advice}", quote(key));
        findings.add(&field.path(), message).subject(key).also_in(holder.position, &holder.at("metadata.name").path());
    }
}
