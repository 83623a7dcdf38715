//! What a KamajiControlPlane accepts, and the TenantControlPlane that is made from it does not.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{control_plane_version, has_placeholder, quote};

use crate::addresses::is_no_address;
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 3] = [INVALID_NAME, INVALID_NETWORK, VERSION_STEP];

const INVALID_NAME: Rule<Resource> = Rule {
    name: "kamaji-invalid-name",
    actions: Actions::DENY,
    about: "The name of a KamajiControlPlane starts with a digit or has a dot, so Kamaji refuses to make its control plane. \
            The name becomes that of a Service. A control plane with an `externalClusterReference` gets a generated name, \
            and passes.",
    source: "https://github.com/clastix/kamaji/blob/ddbabd8/internal/webhook/handlers/tcp_name.go",
    check: invalid_name,
};

fn invalid_name(control_plane: &Resource<'_>, findings: &mut Findings) {
    let name = control_plane.context.object.metadata().name();
    let text = name.text();
    if (text.starts_with(|first: char| first.is_ascii_digit()) || text.contains('.'))
        && !has_placeholder(text)
        && !control_plane.fields.child("deployment").has("externalClusterReference").is_true()
    {
        let message =
            "Kamaji refuses this name, so no control plane is made; start it with a letter, and leave out dots";
        findings.add(&name.path, message);
    }
}

const INVALID_NETWORK: Rule<Resource> = Rule {
    name: "kamaji-invalid-network",
    actions: Actions::DENY,
    about: "The `network` of a KamajiControlPlane has a setting with which no TenantControlPlane is made. That is a port in \
            `certSANs`, an `advertiseAddress` that is no IP address, or both an `ingress` and a `gateway`.",
    source: "https://github.com/clastix/cluster-api-control-plane-provider-kamaji/blob/b26279a/controllers/kamajicontrolplane_controller_tcp.go",
    check: invalid_network,
};

fn invalid_network(control_plane: &Resource<'_>, findings: &mut Findings) {
    let network = control_plane.fields.child("network");
    for name in network.texts("certSANs").iter().filter(|name| !has_placeholder(name.text())) {
        if name.text().matches(':').count() == 1 || name.text().contains("]:") {
            let message = format!(
                "{} is more than a host, so no control plane is made; write the host alone",
                quote(name.text())
            );
            findings.add(&name.path, message).subject(name.text());
        }
    }
    let address = network.text("advertiseAddress");
    if is_no_address(&address) {
        findings.add(&address.path, "Kamaji takes only an IP address here, so no control plane is made; write one");
    }
    let (ingress, gateway) = (network.has("ingress"), network.has("gateway"));
    if ingress.is_true() && gateway.is_true() {
        let message = "Kamaji refuses an ingress and a gateway together, so no control plane is made; keep one";
        findings.add(&gateway.path, message).also_at(&ingress.path);
    }
}

const VERSION_STEP: Rule<Resource> = Rule {
    name: "kamaji-version-step",
    actions: Actions::WARN,
    about: "An update lowers the version of a KamajiControlPlane, or skips a minor version. Kamaji refuses that, and with it \
            every later change. The update may be taking back one that was refused, so this only warns.",
    source: "https://github.com/clastix/kamaji/tree/ddbabd8/internal/webhook/handlers",
    check: version_step,
};

fn version_step(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let versions = context.old.and_then(control_plane_version).zip(control_plane_version(context.object));
    let Some(((old, _), (new, path))) = versions else { return };
    if new < old {
        findings.add(
            &path,
            "Kamaji refuses to go back to an earlier version, and applies no further change; keep the version",
        );
    } else if new.release.minor.saturating_sub(old.release.minor) > 1 {
        let message = format!(
            "Kamaji refuses to go from {} to {}, and applies no further change; upgrade by one minor version at a time",
            old.release, new.release
        );
        findings.add(&path, message);
    }
}
