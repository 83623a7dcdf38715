//! Cloud providers that were built into Kubernetes.

use capi_engine::{Actions, Findings, Rule};
use capi_model::flags::Program;
use capi_model::kubeadm::Component;
use capi_model::quote;

use super::gates::gates;
use crate::facts::{CLOUD_PROVIDERS, removed_in};
use crate::go_values::boolean;
use crate::programs::{Given, Programs};
use crate::setup::is_templated;

pub(super) const IN_TREE_CLOUD_PROVIDER: Rule<Programs> = Rule {
    name: "in-tree-cloud-provider",
    actions: Actions::DENY,
    about: "`cloud-provider` names a built-in provider that the version has dropped or turned off.",
    source: "https://github.com/kubernetes/cloud-provider/blob/v0.32.0/plugins.go",
    check: in_tree_cloud_provider,
};

fn in_tree_cloud_provider(programs: &Programs<'_>, findings: &mut Findings) {
    for program in &programs.all {
        let Some(flag) = program.flag("cloud-provider").filter(|flag| !flag.lacks_dashes) else { continue };
        let provider = flag.text();
        let all_gone = match program.component {
            _ if matches!(provider, "" | "external") || is_templated(provider) => continue,
            Component::Kubelet | Component::ControllerManager => 31,
            // What it did before 1.29 is not known, and from 1.33 the flag itself is gone.
            Component::ApiServer if programs.is_from(29) && !programs.is_from(33) => 32,
            _ => continue,
        };
        let gone = removed_in(CLOUD_PROVIDERS, provider).unwrap_or(all_gone);
        // The kubelet's gates can be set in its configuration file too, which a kubeadm patch reaches.
        let may_be_turned_on = !programs.is_from(gone) && (programs.has_patches() || !programs.is_kubeadm);
        let why = if programs.is_from(gone) {
            format!("was removed in 1.{gone}")
        } else if programs.is_from(29) && !keeps_cloud_providers(programs, program) {
            "is turned off from 1.29".into()
        } else {
            continue;
        };
        let message = format!(
            "the built-in cloud provider {} {why}, so {} will not start; use external",
            quote(provider),
            program.component
        );
        programs.deny_in_release(findings, Given { program, flag }, provider, message).only_warn_if(may_be_turned_on);
    }
}

fn keeps_cloud_providers(programs: &Programs<'_>, program: &Program<'_>) -> bool {
    let mut gates = gates(program, programs.release);
    program.flag("feature-gates").is_some_and(|flag| is_templated(flag.text()))
        || gates.any(|gate| gate.name == "DisableCloudProviders" && gate.value.and_then(boolean) == Some(false))
}
