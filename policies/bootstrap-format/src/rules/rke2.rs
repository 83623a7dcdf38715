//! RKE2's additional user data.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::kubeadm::Format;
use capi_model::rke2::{Agent, additional_data};
use capi_model::{List, Text};

use crate::clc::is_empty;
use crate::embedded;

/// The keys that the provider deletes, each with the field to use.
const DELETED_KEYS: [(&str, &str); 3] =
    [("runcmd", "preRKE2Commands or postRKE2Commands"), ("write_files", "files"), ("ntp", "agentConfig.ntp")];

pub(crate) const RULES: [Rule<Rke2>; 1] = [RKE2_DROPPED_DATA];

/// A config of RKE2's.
pub(crate) struct Rke2<'a> {
    agent: Agent<'a>,
    data: List<(&'a str, Text<'a>)>,
}

impl Subject for Rke2<'static> {
    type View<'a> = Rke2<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Rke2<'a>> {
        Agent::of(context.object).zip(additional_data(context.object)).map(|(agent, data)| Rke2 { agent, data })
    }
}

const RKE2_DROPPED_DATA: Rule<Rke2> = Rule {
    name: "rke2-dropped-data",
    actions: Actions::DENY,
    about: "RKE2's `additionalUserData` holds something that the provider discards. That is `runcmd`, `write_files` \
            or `ntp` under cloud-config, and all of `data` under Ignition. The provider's own webhook removes those \
            three keys from `data` before a policy sees them, so only `capi-check` finds them there.",
    source: "https://github.com/rancher/cluster-api-provider-rke2/blob/v0.25.0/bootstrap/internal/cloudinit/cloudinit.go",
    check: dropped_data,
};

fn dropped_data(Rke2 { agent, data }: &Rke2<'_>, findings: &mut Findings) {
    match Format::read(&agent.format) {
        Some(Format::Ignition) if agent.has_additional_data.is_true() => {
            findings.add(
                &agent.has_additional_data.path,
                "under Ignition additionalUserData.data is never read; write it as Butane in additionalUserData.config",
            );
        }
        Some(Format::CloudConfig) => {
            deleted_from_config(&agent.additional_config, findings);
            for (key, value) in data.iter().filter(|(_, value)| !matches!(value.text().trim(), "" | "[]" | "{}")) {
                if let Some((_, instead)) = DELETED_KEYS.iter().find(|(deleted, _)| deleted == key) {
                    findings
                        .add(
                            &value.path,
                            format!("the RKE2 provider deletes {key} from the additional user data; use {instead}"),
                        )
                        .subject(*key);
                }
            }
        }
        _ => {}
    }
}

fn deleted_from_config(config: &Text<'_>, findings: &mut Findings) {
    match embedded::parse(config.text()) {
        Ok(Some(root)) => {
            let is_filled = |key: &str| root.get(key).is_some_and(|value| !is_empty(value));
            for (key, instead) in DELETED_KEYS.into_iter().filter(|(key, _)| is_filled(key)) {
                findings
                    .add(&config.path, format!("the RKE2 provider deletes {key} from this config; use {instead}"))
                    .subject(key)
                    .token(key);
            }
        }
        Err(error) if error.problem.is_limit() => {
            findings
                .add(&config.path, format!("this config was not checked, because {}", error.problem))
                .only_warn_if(true);
        }
        _ => {}
    }
}
