pub(crate) mod fields;
pub(crate) mod flags;
pub(crate) mod version;

mod access;
mod audit;
mod certificates;
mod etcd;
mod identity;
mod images;
mod installers;
mod kubelet_file;
mod manifests;
mod missing_file;
mod own_config;
mod patches;
mod phases;
mod program_files;
mod runtime;
mod stages;
mod static_pods;
mod taints;
mod updates;
mod values;
mod volumes;

use std::cell::LazyCell;

use capi_engine::{Context, Findings, Rule, RuleInfo, RuleSet};

use crate::own::OwnConfig;
use crate::setup::Setup;

/// The rules on kubeadm's settings, and those that need the config's files and commands too. They are one set, so that
/// the settings are read once.
pub(crate) struct OnSettings;

impl RuleSet for OnSettings {
    fn describe(&self, rules: &mut Vec<RuleInfo>) {
        SETUP.describe(rules);
        own_config::RULES.describe(rules);
    }

    fn run<'a>(&self, context: &'a Context<'a>, is_wanted: &dyn Fn(&RuleInfo) -> bool, findings: &mut Findings) {
        if !context.object.kind.is_kubeadm() {
            return SETUP.run(context, is_wanted, findings);
        }
        let config = LazyCell::new(|| OwnConfig::read(context));
        Rule::run_all(&SETUP, || config.as_ref().map(|config| &config.setup), is_wanted, findings);
        Rule::run_all(&own_config::RULES, || config.as_ref(), is_wanted, findings);
    }
}

/// The rules that also judge a config from the machines that use it.
const SETUP: [Rule<Setup>; 8] = [
    fields::IMAGE_PULL_POLICY,
    fields::KUBEADM_FEATURE_GATE,
    fields::KEY_ALGORITHM,
    fields::REMOVED_PHASE,
    fields::DROPPED_FIELD,
    fields::FROZEN_REGISTRY,
    static_pods::KUBE_VIP_ADMIN_CONF,
    static_pods::UNMOUNTED_FILE,
];
