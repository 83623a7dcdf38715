//! RKE2's additional user data.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::kubeadm::Format;
use capi_model::rke2::Agent;

use crate::embedded;

/// The keys that the provider deletes, each with the field to use.
const DELETED_KEYS: [(&str, &str); 3] =
    [("runcmd", "preRKE2Commands or postRKE2Commands"), ("write_files", "files"), ("ntp", "agentConfig.ntp")];

pub(crate) const RULES: [Rule<Rke2>; 1] = [RKE2_DROPPED_DATA];

pub(crate) struct Rke2;

impl Subject for Rke2 {
    type View<'a> = Agent<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Agent<'a>> {
        Agent::of(context.object)
    }
}

const RKE2_DROPPED_DATA: Rule<Rke2> = Rule {
    name: "rke2-dropped-data",
    actions: Actions::DENY,
    about: "RKE2's `additionalUserData` holds something that the provider discards. That is `runcmd`, `write_files` \
            or `ntp` in a cloud-config, and all of `data` under Ignition.",
    source: "https://github.com/rancher/cluster-api-provider-rke2/blob/v0.25.0/bootstrap/internal/cloudinit/cloudinit.go",
    check: dropped_data,
};

fn dropped_data(agent: &Agent<'_>, findings: &mut Findings) {
    let config = &agent.additional_config;
    match Format::read(&agent.format) {
        Some(Format::Ignition) if agent.has_additional_data.is_true() => {
            findings.add(&agent.has_additional_data.path, "is never read under Ignition; write it as Butane in config");
        }
        Some(Format::CloudConfig) => match embedded::parse(config.text()) {
            Ok(Some(root)) => {
                for (key, instead) in DELETED_KEYS.into_iter().filter(|(key, _)| root.get(key).is_some()) {
                    findings
                        .add(&config.path, format!("the provider deletes {key} from this; use {instead}"))
                        .subject(key);
                }
            }
            Err(error) if error.problem.is_limit() => {
                findings.add(&config.path, format!("not checked: {}", error.problem)).only_warn_if(true);
            }
            _ => {}
        },
        _ => {}
    }
}
