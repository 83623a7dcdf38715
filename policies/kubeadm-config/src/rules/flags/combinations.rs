//! Flags that are each valid, and that a program's validation refuses together or alone.
//!
//! The sources are in kubernetes/kubernetes: pkg/kubeapiserver/options, pkg/kubelet/apis/config/validation and
//! pkg/kubelet/eviction/helpers.go; and in kubernetes/client-go: tools/leaderelection.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::flags::{Flag, Program};
use capi_model::kubeadm::Component::{self, ApiServer, ControllerManager, Kubelet, Scheduler};
use capi_model::quote;

use super::MOST_FAULTS;
use super::plugins::{DISABLED, ENABLED, list_items};
use crate::go_values::{boolean, duration, integer};
use crate::programs::{Given, Programs};
use crate::setup::is_templated;

/// A flag with any value, as `name`, or with an item in its value, as `name=item`.
type Setting = &'static str;

/// A setting, and the settings of which it needs one.
const NEEDS: &[(Component, Setting, &[Setting])] = &[
    (ApiServer, "oidc-issuer-url", &["oidc-client-id"]),
    (ApiServer, "oidc-client-id", &["oidc-issuer-url"]),
    (ApiServer, "authorization-mode=Webhook", &["authorization-webhook-config-file"]),
    (ApiServer, "authorization-webhook-config-file", &["authorization-mode=Webhook"]),
    (ApiServer, "authorization-mode=ABAC", &["authorization-policy-file"]),
    (ApiServer, "authorization-policy-file", &["authorization-mode=ABAC"]),
    (Kubelet, "cpu-manager-policy=static", &["kube-reserved", "system-reserved", "reserved-cpus"]),
    (Kubelet, "enforce-node-allocatable=kube-reserved", &["kube-reserved-cgroup"]),
    (Kubelet, "enforce-node-allocatable=system-reserved", &["system-reserved-cgroup"]),
    (Kubelet, "eviction-soft", &["eviction-soft-grace-period"]),
    (Kubelet, "image-credential-provider-config", &["image-credential-provider-bin-dir"]),
    (Kubelet, "system-cgroups", &["cgroup-root"]),
];

/// A setting, and the settings that it excludes.
const CONFLICTS: &[(Component, Setting, &[Setting])] = &[
    (ApiServer, "admission-control", &[ENABLED, DISABLED]),
    (ApiServer, "authorization-config", &["authorization-mode", "authorization-webhook-config-file"]),
    (Kubelet, "reserved-cpus", &["kube-reserved-cgroup", "system-reserved-cgroup"]),
];

/// Two flags of which the first must be less than the second, each with its default.
struct Order {
    components: &'static [Component],
    flags: [(&'static str, &'static str); 2],
    parse: fn(&str) -> Option<f64>,
}

const ORDERS: &[Order] = &[
    Order {
        components: &[Kubelet],
        flags: [("image-gc-low-threshold", "80"), ("image-gc-high-threshold", "85")],
        parse: |text| integer(text).map(|number| number as f64),
    },
    Order {
        components: &[ControllerManager, Scheduler],
        flags: [("leader-elect-renew-deadline", "10s"), ("leader-elect-lease-duration", "15s")],
        parse: duration,
    },
    Order {
        components: &[ControllerManager, Scheduler],
        flags: [("leader-elect-retry-period", "2s"), ("leader-elect-renew-deadline", "10s")],
        parse: duration,
    },
];

pub(super) const FLAG_COMBINATION: Rule<Programs> = Rule {
    name: "flag-combination",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A flag needs another, excludes another, or must stay below another. A kubelet that lacks a setting only \
            warns, since its image may supply it.",
    source: "https://github.com/kubernetes/kubernetes/blob/v1.34.0/pkg/kubeapiserver/options/authentication.go",
    check: flag_combination,
};

fn flag_combination(programs: &Programs<'_>, findings: &mut Findings) {
    for program in &programs.all {
        let mut judge = Judge { programs, program, findings };
        judge.needs();
        judge.conflicts();
        judge.orders();
        judge.grace_periods();
        if program.component == ApiServer {
            judge.oidc();
            judge.plugins();
        }
    }
}

struct Judge<'j, 'a> {
    programs: &'j Programs<'a>,
    program: &'j Program<'a>,
    findings: &'j mut Findings,
}

impl<'j, 'a> Judge<'j, 'a> {
    fn needs(&mut self) {
        for (_, setting, needed) in NEEDS.iter().filter(|row| row.0 == self.program.component) {
            let Some(flag) = self.find(setting) else { continue };
            if self.sees_all_settings() && !needed.iter().any(|other| self.may_have(other)) {
                let advice = format!("add --{}", needed.join(" or --"));
                self.report(flag, format!("--{setting} alone"), &advice, self.program.component != Kubelet);
            }
        }
    }

    fn conflicts(&mut self) {
        for (_, setting, excluded) in CONFLICTS.iter().filter(|row| row.0 == self.program.component) {
            let Some(flag) = self.find(setting) else { continue };
            if let Some(other) = excluded.iter().find(|other| self.find(other).is_some()) {
                self.report(flag, format!("--{setting} together with --{other}"), "remove one of them", true);
            }
        }
    }

    fn orders(&mut self) {
        let program = self.program;
        for Order { flags, parse, .. } in ORDERS.iter().filter(|order| order.components.contains(&program.component)) {
            let given = flags.map(|(name, _)| program.flag(name));
            let Some(flag) = given.into_iter().flatten().next() else { continue };
            let has_both = given.iter().all(Option::is_some);
            // Other providers have defaults of their own.
            let knows_defaults = self.programs.is_kubeadm && self.sees_all_settings();
            let is_unused = program.flag("leader-elect").is_some_and(|elect| boolean(elect.text()) != Some(true));
            let [lower, upper] = [0, 1].map(|index| parse(given[index].map_or(flags[index].1, Flag::text)));
            if lower.zip(upper).is_some_and(|(lower, upper)| lower >= upper)
                && (has_both || knows_defaults)
                && !is_unused
            {
                let [(low, low_default), (high, high_default)] = flags;
                let advice = format!("set both (defaults: {low_default}, {high_default})");
                let advice = if has_both { "lower the first" } else { &advice };
                let is_certain =
                    (has_both && self.programs.is_kubeadm) || (knows_defaults && program.component != Kubelet);
                self.report(flag, format!("--{low} at or above --{high}"), advice, is_certain);
            }
        }
    }

    /// The flag replaces all the periods of a configuration file, so no file makes up for one that it leaves out.
    fn grace_periods(&mut self) {
        const PERIODS: &str = "eviction-soft-grace-period";
        let (Some(soft), Some(periods)) = (self.find("eviction-soft"), self.find(PERIODS)) else { return };
        let is_repeated = self.program.flags.iter().filter(|flag| flag.name == PERIODS).nth(1).is_some();
        let is_open = is_templated(periods.text()) || self.programs.may_change_on_node(Kubelet, PERIODS);
        if is_repeated || is_open || soft.text().contains("{%") || self.program.component != Kubelet {
            return;
        }
        let timed: BTreeSet<_> =
            list_items(periods.text()).filter_map(|item| Some(item.split_once('=')?.0.trim())).collect();
        // Every threshold has a `<`, which `list_items` would take for a placeholder.
        let untimed = soft.text().split(',').filter_map(|item| item.split_once('<')).find(|(signal, threshold)| {
            !matches!(threshold.trim(), "0%" | "100%") && !timed.contains(signal.trim()) && !is_templated(signal)
        });
        if let Some((signal, _)) = untimed.filter(|_| !timed.is_empty()) {
            let refused = format!("a soft threshold for {} without a period", quote(signal.trim()));
            self.report(periods, refused, &format!("add one to --{PERIODS}"), self.programs.is_kubeadm);
        }
    }

    fn oidc(&mut self) {
        let is_oidc = |flag: &&Flag<'_>| flag.name.starts_with("oidc-");
        let Some(flag) = self.program.flags.iter().find(is_oidc).filter(|_| self.programs.is_from(29)) else { return };
        if self.find("authentication-config").is_some() {
            // The reference of 1.37 allows both as long as the file has no JWT authenticator.
            let advice = "move the OIDC settings into that file";
            self.report(flag, "--oidc flags together with --authentication-config".into(), advice, false);
        } else if self.sees_all_settings() && !self.may_have("oidc-issuer-url") && !self.may_have("oidc-client-id") {
            let advice = "add --oidc-issuer-url and --oidc-client-id, or remove them";
            self.report(flag, "--oidc flags without an issuer".into(), advice, true);
        }
    }

    fn plugins(&mut self) {
        let program = self.program;
        let lists = |name| program.flags.iter().filter(move |flag| flag.name == name);
        let mut enabled: BTreeSet<_> = lists(ENABLED).flat_map(|flag| list_items(flag.text())).collect();
        // kubeadm enables this one itself, unless it is given a list.
        let has_default = self.programs.is_kubeadm && program.flag(ENABLED).is_none() && self.sees_all_settings();
        enabled.extend(has_default.then_some("NodeRestriction"));
        let disabled = lists(DISABLED).flat_map(|flag| list_items(flag.text()).map(move |plugin| (flag, plugin)));
        for (flag, plugin) in disabled.filter(|(_, plugin)| enabled.contains(plugin)).take(MOST_FAULTS) {
            let advice = if has_default {
                "kubeadm enables it unless you set --enable-admission-plugins"
            } else {
                "remove it from one"
            };
            self.report(flag, format!("{} in both lists", quote(plugin)), advice, true);
        }
        if let Some(flag) = self.find("admission-control").filter(|_| has_default) {
            let advice = "move its plugins to --enable-admission-plugins";
            self.report(flag, "--admission-control beside kubeadm's own list".into(), advice, true);
        }
    }

    /// The flag that surely has a setting.
    fn find(&self, setting: Setting) -> Option<&'j Flag<'a>> {
        match setting.split_once('=') {
            None => self.program.flag(setting).filter(|flag| !flag.text().is_empty()),
            Some((name, wanted)) => self
                .program
                .flags
                .iter()
                .find(|flag| flag.name == name && list_items(flag.text()).any(|item| item == wanted)),
        }
    }

    fn may_have(&self, setting: Setting) -> bool {
        let name = setting.split('=').next().unwrap_or_default();
        let is_unknown = |flag: &Flag<'_>| flag.name == name && flag.value.is_none_or(is_templated);
        self.find(setting).is_some()
            || self.program.flags.iter().any(is_unknown)
            || self.programs.may_change_on_node(self.program.component, name)
    }

    /// Whether a setting that no flag gives is missing, as far as the object shows.
    fn sees_all_settings(&self) -> bool {
        let has_own_file = ["config", "config-dir"].into_iter().any(|name| self.program.flag(name).is_some());
        let has_providers_file = self.program.component == Kubelet && !self.programs.is_kubeadm;
        !self.programs.has_patches() && !has_own_file && !has_providers_file
    }

    fn report(&mut self, flag: &Flag<'_>, refused: String, advice: &str, is_certain: bool) {
        let message = format!("{} exits on {refused}; {advice}", self.program.component);
        let given = Given { program: self.program, flag };
        let finding = self.programs.report(self.findings, given, &flag.name, message);
        finding.subject(refused).only_warn_if(!is_certain || is_templated(flag.text()));
    }
}
