//! Updates to the API server's flags that cut a running cluster off from what it has stored or issued.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Component::ApiServer;
use capi_model::kubeadm::{Arg, Settings};

use crate::own::{OwnConfig, is_placeholder};

const ISSUER: &str = "service-account-issuer";
const ENCRYPTION: &str = "encryption-provider-config";
const PREFIX: &str = "etcd-prefix";
/// kubeadm's issuer is this, followed by the cluster's DNS domain.
const DEFAULT_ISSUER: &str = "https://kubernetes.default.svc.";

pub(super) const BREAKING_FLAG_CHANGE: Rule<OwnConfig> = Rule {
    name: "breaking-flag-change",
    actions: Actions::WARN,
    about: "An update changes an API server flag on which a running cluster's tokens or data depend. It drops a \
            `service-account-issuer` or kubeadm's default one, removes `encryption-provider-config`, or changes \
            `etcd-prefix`. A second issuer beside the first passes, and so does a flag that a script or patch names. \
            The last step of a planned migration looks the same, so this only warns.",
    source: "https://github.com/gardener/gardener/issues/5817",
    check: breaking_flag_change,
};

fn breaking_flag_change(config: &OwnConfig<'_>, findings: &mut Findings) {
    let context = config.setup.context;
    let Some(old) = context.old.filter(|_| context.is_initialized_control_plane).and_then(Settings::of) else { return };
    let before = old.cluster.as_ref().and_then(|cluster| cluster.component(ApiServer));
    let (before, after) = (before.map_or(&[][..], |program| &program.args), config.args(ApiServer));
    let mut report = |name: &str, message: &'static str| {
        let is_unknown = values(before, name).chain(values(after, name)).any(is_placeholder);
        if !is_unknown && !config.scripts().mention(name) {
            let server = config.spec().descend("clusterConfiguration").text("apiServer").path;
            findings.add(config.arg(ApiServer, name).map_or(&server, |arg| &arg.path), message).subject(name);
        }
    };

    // The first issuer signs the tokens, and any of them is accepted.
    let signer = values(before, ISSUER).next().unwrap_or(DEFAULT_ISSUER);
    let is_default = |issuer: &str| issuer.starts_with(DEFAULT_ISSUER);
    let mut accepted = values(after, ISSUER).chain(config.arg(ApiServer, ISSUER).is_none().then_some(DEFAULT_ISSUER));
    if !accepted.any(|issuer| issuer == signer || (is_default(issuer) && is_default(signer))) {
        report(
            ISSUER,
            "pods will be refused until their tokens are renewed; keep the old service-account-issuer as a second one",
        );
    }
    if values(before, ENCRYPTION).next().is_some() && values(after, ENCRYPTION).next().is_none() {
        report(
            ENCRYPTION,
            "without encryption-provider-config, encrypted Secrets cannot be read; keep it until all are decrypted",
        );
    }
    let prefix = |args| values(args, PREFIX).last().unwrap_or("registry").trim_matches('/');
    if prefix(before) != prefix(after) {
        report(PREFIX, "with another etcd-prefix, new API servers will see an empty cluster; restore the old one");
    }
}

fn values<'s, 'a>(args: &'s [Arg<'a>], name: &'s str) -> impl Iterator<Item = &'a str> + 's {
    args.iter().filter(move |arg| arg.name == name).map(|arg| arg.value)
}
