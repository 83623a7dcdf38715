//! Load balancers whose health checks are requests without credentials.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, MachineGroup, Node};

use crate::neighbours::{Fields, Machines};
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [HEALTH_CHECK_UNAUTHORIZED];
pub(super) const FIELDS: &Fields = &[("DockerCluster", &[OWN_HAPROXY_CONFIG])];

const OWN_HAPROXY_CONFIG: &str = "loadBalancer.customHAProxyConfigTemplateRef.name";

/// The control planes whose API servers refuse anonymous requests by default, and where each takes flags.
const CONTROL_PLANES: [(&str, &str, &str); 3] = [
    ("RKE2ControlPlane", "serverConfig", "add --anonymous-auth=true to serverConfig.kubeAPIServer.extraArgs"),
    ("K0sControlPlane", "k0sConfigSpec", "set anonymous-auth: \"true\" in k0s.spec.api.extraArgs"),
    ("TalosControlPlane", "controlPlaneConfig", "patch anonymous-auth: \"true\" into cluster.apiServer.extraArgs"),
];

/// The machine templates whose provider's load balancer asks the API server for a page.
const PROBED: [(&str, &str); 2] = [("AzureMachineTemplate", "/readyz"), ("DockerMachineTemplate", "/healthz")];

pub(super) fn judges(kind: Kind) -> bool {
    CONTROL_PLANES.iter().any(|(name, ..)| *name == kind.name)
}

const HEALTH_CHECK_UNAUTHORIZED: Rule<Resource> = Rule {
    name: "health-check-unauthorized",
    actions: Actions::WARN,
    about: "The load balancer of Azure or Docker checks the API server without credentials, which RKE2, k0s and Talos \
            refuse by default, so it never sends a request there. You may have another load balancer or check, so this \
            only warns. It is silent if the control plane mentions `anonymous`, kube-vip or an authentication config, \
            and if a DockerCluster has an HAProxy configuration of its own, which may expect the refusal.",
    source: "https://github.com/k0sproject/k0smotron/blob/3897bbe6/docs/capi-controlplane-bootstrap.md",
    check: health_check_unauthorized,
};

fn health_check_unauthorized(control_plane: &Resource<'_>, findings: &mut Findings) {
    let object = control_plane.context.object;
    let Some(template) = MachineGroup::of(object).and_then(|machines| machines.infrastructure_ref) else { return };
    let Some((_, page)) = PROBED.iter().find(|(kind, _)| *kind == template.kind) else { return };
    let Some((_, key, remedy)) = CONTROL_PLANES.iter().find(|(kind, ..)| *kind == object.kind.name) else { return };
    let settings = control_plane.fields.child(key);
    // The flag may be a key, which no search of the strings would find.
    let text = object.to_json().to_string();
    if settings.exists()
        && !control_plane.context.is_initialized_control_plane
        && !["anonymous", "authentication-config", "kube-vip"].iter().any(|word| text.contains(word))
        && !Machines::all(control_plane.context).iter().any(has_own_check)
    {
        let message = format!(
            "the API server will refuse the load balancer's anonymous check of {page}, and so get no traffic; {remedy}"
        );
        findings.add(&settings.path(), message).also_at(&template.path);
    }
}

fn has_own_check(machines: &Machines<'_>) -> bool {
    let cluster = machines.cluster_part(&["DockerCluster"]);
    cluster.is_some_and(|cluster| cluster.fields().at(OWN_HAPROXY_CONFIG, Node::text).filled().is_some())
}
