//! One id for many machines.

use capi_engine::{Actions, Context, Edit, Findings, Rule, Subject};
use capi_model::infrastructure::provider_id;
use capi_model::{Bootstrap, MachineGroup, Object, Role};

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
            may replace the value on the node, and of a control plane with one replica. A machine template passes if \
            its provider overwrites the id, as Nutanix, GCP, OCI, CloudStack, Sidero, BYOH and vSphere's supervisor \
            mode do.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/core/reconcilers/machine/machine_controller_noderef.go",
    check: shared_provider_id,
};

fn shared_provider_id(&Pattern(object): &Pattern<'_>, findings: &mut Findings) {
    let is_overwritten = object.kind.descriptor().overwrites_template_provider_id;
    if let Some(id) = provider_id(object).filter(|id| id.filled().is_some() && !is_overwritten) {
        findings
            .add(&id.path, "every machine made from this template would claim this one provider ID; remove it")
            .fix_in_files([Edit::remove(&id.path)]);
    }
    let Some(config) = Bootstrap::of(object) else { return };
    for flag in flag::flags_in(object) {
        let Some((_, rest)) = split_scheme(flag.value).filter(|_| !flag::may_be_filled_in(flag.value)) else {
            continue;
        };
        let last = rest.rsplit('/').next().unwrap_or(rest);
        let may_replace =
            |text: &str| text.contains(last) || text.contains("provider-id") || config.names_config_file(text);
        let is_one_machine = MachineGroup::of(object).is_some_and(|machines| machines.replicas().value == Some(1));
        findings
            .add(
                &flag.path,
                "every Node would get this one provider ID; build it from instance metadata, or remove the flag",
            )
            .only_warn_if(
                is_one_machine || config.runs_unseen_script() || config.early_texts().into_iter().any(may_replace),
            );
    }
}
