//! One id for many machines.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::infrastructure::provider_id;
use capi_model::kubeadm::{IGNITION_KUBEADM_FILE, UserData};
use capi_model::{Object, Role};

use crate::flag;
use crate::forms::split_scheme;

pub(crate) const RULES: [Rule<Pattern>; 1] = [SHARED_PROVIDER_ID];

/// An object from which many machines are made.
pub(crate) struct Pattern<'a>(&'a Object<'a>);

impl Subject for Pattern<'static> {
    type View<'a> = Pattern<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Pattern<'a>> {
        let kind = context.object.kind;
        (kind.is_template() || kind.role == Role::ControlPlane).then_some(Pattern(context.object))
    }
}

const SHARED_PROVIDER_ID: Rule<Pattern> = Rule {
    name: "shared-provider-id",
    actions: Actions::DENY,
    about: "A template or control plane gives all of its machines one fixed id. It only warns if a command or file \
            may replace the value on the node. A NutanixMachineTemplate passes, since that provider's own examples \
            hold a stub.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/reconcilers/machine/machine_controller_noderef.go",
    check: shared_provider_id,
};

fn shared_provider_id(&Pattern(object): &Pattern<'_>, findings: &mut Findings) {
    // Nutanix documents templates with a stub in this field.
    if let Some(id) = provider_id(object).filter(|id| id.filled().is_some() && object.kind.provider() != "nutanix") {
        findings.add(&id.path, "every machine made from this template would claim this id; remove it");
    }
    for flag in flag::flags_in(object) {
        let Some((_, rest)) = split_scheme(flag.value).filter(|_| !flag::has_placeholder(flag.value)) else { continue };
        let last = rest.rsplit('/').next().unwrap_or(rest);
        let may_replace = |text: &str| {
            [last, "provider-id", IGNITION_KUBEADM_FILE, "/run/kubeadm/"].iter().any(|word| text.contains(word))
        };
        findings
            .add(&flag.path, "every Node would get this one id; build it from instance metadata, or remove the flag")
            .only_warn_if(UserData::of(object).is_some_and(|data| data.early_texts().any(may_replace)));
    }
}
