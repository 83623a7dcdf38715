//! Extra arguments that stop a program.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::{Component, ComponentSetup};
use capi_model::quote;

use crate::facts::{ADMISSION_PLUGINS, CLOUD_PROVIDERS, COMPONENT_GATES, REMOVED_FLAGS, Source, removed_in};
use crate::setup::{Setup, is_templated, may_leave_items_out};

pub(crate) const RULES: [Rule<Setup>; 5] =
    [REMOVED_FLAG, IN_TREE_CLOUD_PROVIDER, REMOVED_ADMISSION_PLUGIN, REMOVED_FEATURE_GATE, DASHED_FLAG];

const REMOVED_FLAG: Rule<Setup> = Rule {
    name: "removed-flag",
    actions: Actions::DENY,
    about: "The kubelet, API server, controller manager or scheduler gets a flag that its version no longer has. \
            A removal that is known only from draft release notes warns.",
    source: "https://github.com/nutanix-cloud-native/cluster-api-provider-nutanix/issues/520",
    check: removed_flag,
};

fn removed_flag(setup: &Setup<'_>, findings: &mut Findings) {
    for (component, arg) in setup.args() {
        let mut rows = REMOVED_FLAGS.iter().filter(|row| row.components.contains(&component));
        if let Some(row) = rows.find(|row| row.names.contains(&arg.name)).filter(|row| setup.is_from(row.since)) {
            let message =
                format!("{component} has no --{} from 1.{}, and will not start; remove it", arg.name, row.since);
            setup
                .report_arg(findings, (component, arg), arg.name, message)
                .only_warn_if(matches!(row.source, Source::Draft(_)));
        }
    }
}

const IN_TREE_CLOUD_PROVIDER: Rule<Setup> = Rule {
    name: "in-tree-cloud-provider",
    actions: Actions::DENY,
    about: "`cloud-provider` names a built-in provider that the version has dropped or turned off.",
    source: "https://github.com/kubernetes/cloud-provider/blob/v0.32.0/plugins.go",
    check: in_tree_cloud_provider,
};

fn in_tree_cloud_provider(setup: &Setup<'_>, findings: &mut Findings) {
    for program in setup.kubeadm.components() {
        let Some(arg) = program
            .arg("cloud-provider")
            .filter(|arg| !matches!(arg.value, "" | "external") && !is_templated(arg.value))
        else {
            continue;
        };
        let all_gone = match program.component {
            Component::Kubelet | Component::ControllerManager => 31,
            // What it did before 1.29 is not known, and from 1.33 the flag itself is gone.
            Component::ApiServer if setup.is_from(29) && setup.is_before(33) => 32,
            _ => continue,
        };
        let gone = removed_in(CLOUD_PROVIDERS, arg.value).unwrap_or(all_gone);
        // The kubelet's gates can be set in its configuration file too, which a kubeadm patch reaches.
        let may_be_turned_on =
            !setup.is_from(gone) && setup.kubeadm.nodes.iter().any(|node| node.patches_directory.filled().is_some());
        let why = if setup.is_from(gone) {
            format!("is gone from 1.{gone}")
        } else if setup.is_from(29) && !keeps_cloud_providers(program) {
            "is turned off from 1.29".into()
        } else {
            continue;
        };
        let message = format!(
            "the built-in provider {} {why}, so {} will not start; use external",
            quote(arg.value),
            program.component
        );
        setup.report_arg(findings, (program.component, arg), arg.value, message).only_warn_if(may_be_turned_on);
    }
}

fn keeps_cloud_providers(program: &ComponentSetup<'_>) -> bool {
    program.arg("feature-gates").is_some_and(|arg| {
        let is_false = |value: &str| value.eq_ignore_ascii_case("false") || matches!(value, "0" | "f" | "F");
        is_templated(arg.value)
            || gates(arg.value).any(|(name, value)| name == "DisableCloudProviders" && is_false(value))
    })
}

fn gates(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split(',').filter_map(|item| item.split_once('=')).map(|(name, value)| (name.trim(), value.trim()))
}

const REMOVED_ADMISSION_PLUGIN: Rule<Setup> = Rule {
    name: "removed-admission-plugin",
    actions: Actions::DENY,
    about: "The API server is told to enable or disable an admission plugin that its version no longer has.",
    source: "https://github.com/kubernetes/kubernetes/pull/124505",
    check: removed_admission_plugin,
};

fn removed_admission_plugin(setup: &Setup<'_>, findings: &mut Findings) {
    let is_list = |name| matches!(name, "enable-admission-plugins" | "disable-admission-plugins");
    for (component, arg) in
        setup.args().filter(|(component, arg)| *component == Component::ApiServer && is_list(arg.name))
    {
        for plugin in arg.value.split(',').map(str::trim) {
            if let Some(since) = removed_in(ADMISSION_PLUGINS, plugin).filter(|since| setup.is_from(*since)) {
                let message = format!("{plugin} is gone from 1.{since}, so kube-apiserver will not start; remove it");
                setup.report_arg(findings, (component, arg), plugin, message).only_warn_if(may_leave_items_out(arg));
            }
        }
    }
}

const REMOVED_FEATURE_GATE: Rule<Setup> = Rule {
    name: "removed-feature-gate",
    actions: Actions::DENY,
    about: "`feature-gates` names a gate that the version no longer has. Only commonly set gates are known.",
    source: "https://github.com/kubernetes/kubernetes/pull/130162",
    check: removed_feature_gate,
};

fn removed_feature_gate(setup: &Setup<'_>, findings: &mut Findings) {
    for (component, arg) in
        setup.args().filter(|(component, arg)| arg.name == "feature-gates" && *component != Component::Etcd)
    {
        for (gate, _) in gates(arg.value) {
            if let Some(since) = removed_in(COMPONENT_GATES, gate).filter(|since| setup.is_from(*since)) {
                let message =
                    format!("the gate {gate} is gone from 1.{since}, so {component} will not start; remove it");
                setup.report_arg(findings, (component, arg), gate, message).only_warn_if(may_leave_items_out(arg));
            }
        }
    }
}

const DASHED_FLAG: Rule<Setup> = Rule {
    name: "dashed-flag",
    actions: Actions::DENY,
    about: "An extra argument's name starts with a dash. kubeadm adds two of its own, and the program refuses the \
            result.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/api/bootstrap/kubeadm/v1beta2/kubeadm_types.go",
    check: dashed_flag,
};

fn dashed_flag(setup: &Setup<'_>, findings: &mut Findings) {
    for (component, arg) in setup.args().filter(|(_, arg)| arg.name.starts_with('-')) {
        findings
            .add(
                &arg.path,
                format!("kubeadm adds the dashes itself, so {component} will not start; write the bare name"),
            )
            .subject(arg.name);
    }
}
