//! The settings of private registries, from which the provider writes `registries.yaml`.

use capi_engine::{Actions, Findings, Rule};

use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 2] = [LOST_REGISTRY, REGISTRY_WITHOUT_SECRET];

const LOST_REGISTRY: Rule<Resource> = Rule {
    name: "rke2-lost-registry",
    actions: Actions::WARN,
    about: "An RKE2 config has credentials or TLS settings for several registries, and each machine gets those of only \
            one. The provider starts its map anew for each, so chance decides which. Any number of `mirrors` pass. A \
            later release may mend this, so it only warns.",
    source: "https://github.com/rancher/cluster-api-provider-rke2/blob/c8a3286/pkg/rke2/registries.go",
    check: lost_registry,
};

fn lost_registry(config: &Resource<'_>, findings: &mut Findings) {
    let registries = config.fields.child("privateRegistriesConfig");
    let count = registries.children("configs").iter().filter(|registry| registry.exists()).count();
    if count > 1 {
        let message = format!(
            "each machine gets only one of these {count} entries, so pulls from the other registries may fail; keep \
             one, and use image pull Secrets for the rest"
        );
        findings.add(&registries.has("configs").path, message);
    }
}

const REGISTRY_WITHOUT_SECRET: Rule<Resource> = Rule {
    name: "rke2-registry-without-secret",
    actions: Actions::WARN,
    about: "An RKE2 registry has `insecureSkipVerify` and no `tlsConfigSecret`, so no bootstrap data is made. The provider \
            reads that Secret whenever `tls` has anything in it. A later release may mend this, so it only warns.",
    source: "https://github.com/rancher/cluster-api-provider-rke2/issues/766",
    check: registry_without_secret,
};

fn registry_without_secret(config: &Resource<'_>, findings: &mut Findings) {
    for tls in config.fields.child("privateRegistriesConfig").children("configs").iter().map(|it| it.child("tls")) {
        let (switch, secret) = (tls.flag("insecureSkipVerify"), tls.child("tlsConfigSecret").text("name"));
        if switch.is_true() && secret.filled().is_none() {
            let message = "the provider reads tlsConfigSecret even with this set, so no bootstrap data is made; name a \
                           Secret there, which may be empty";
            findings.add(&switch.path, message).also_at(&secret.path);
        }
    }
}
