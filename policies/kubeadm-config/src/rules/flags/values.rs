//! Values that a program cannot parse, or that its validation refuses. No message repeats a value.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Component::{self, ApiServer, ControllerManager, Kubelet, Scheduler};
use capi_model::quote;

use super::MOST_FAULTS;
use super::plugins::list_items;
use crate::facts::{CIPHER_SUITES, ValueType, flags_of, newest_release};
use crate::go_values::{boolean, duration, float, integer, is_ip, is_quantity};
use crate::programs::{Given, Programs};
use crate::setup::is_templated;

/// What a program's validation asks of a value that it has parsed.
#[derive(Clone, Copy)]
enum Demand {
    Between(i64, i64),
    AtLeast(i64),
    OneOf(&'static [&'static str]),
    /// A list of items, each with one of these keys, this separator, and a value of this form.
    Pairs(&'static [&'static str], char, Form),
    Form(Form),
    CipherSuites,
}

/// A test of a text, and the words for what passes it.
#[derive(Clone, Copy)]
struct Form(fn(&str) -> bool, &'static str);

const QUANTITY: Form = Form(is_quantity, "a quantity such as 500Mi");
const DURATION: Form = Form(|text| duration(text).is_some(), "a duration such as 90s or 24h");
const THRESHOLD: Form = Form(
    |text| {
        text.strip_suffix('%')
            .map_or(is_quantity(text), |percent| float(percent).is_some_and(|number| (0.0..=100.0).contains(&number)))
    },
    "a quantity such as 500Mi, or a percentage",
);
const TAINTS: Form = Form(
    |list| {
        list.is_empty()
            || list.split(',').all(|taint| {
                taint.ends_with('-')
                    || matches!(taint.rsplit_once(':'), Some((_, "NoSchedule" | "PreferNoSchedule" | "NoExecute")))
            })
    },
    "an effect, such as :NoSchedule, after each taint",
);
const HTTPS_URL: Form = Form(
    |url| url.is_empty() || url.get(..8).is_some_and(|scheme| scheme.eq_ignore_ascii_case("https://")),
    "a URL that starts with https://",
);
const SMALL_CHANCE: Form =
    Form(|text| float(text).is_some_and(|chance| (0.0..=0.02).contains(&chance)), "a number from 0 to 0.02");
const TOKEN_LIFE: Form = Form(
    |text| duration(text).is_some_and(|seconds| seconds == 0.0 || (3600.0..=4_294_967_296.0).contains(&seconds)),
    "a duration from 1h to 2^32 seconds",
);

const RESOURCES: &[&str] = &["cpu", "memory", "ephemeral-storage", "pid"];
#[rustfmt::skip]
const SIGNALS: &[&str] = &[
    "memory.available", "allocatableMemory.available", "pid.available", "nodefs.available", "nodefs.inodesFree",
    "imagefs.available", "imagefs.inodesFree", "containerfs.available", "containerfs.inodesFree",
];

/// kubernetes/kubernetes: pkg/kubelet/apis/config/validation, pkg/kubelet/eviction/helpers.go, cmd/kubelet/app/server.go
/// and pkg/kubeapiserver/options. kubernetes/apiserver: pkg/server/options.
fn demand(component: Component, flag: &str) -> Option<Demand> {
    use Demand::{AtLeast, Between, OneOf, Pairs};
    Some(match (component, flag) {
        (_, "tls-cipher-suites") => Demand::CipherSuites,
        (_, "tls-min-version") => OneOf(&["", "VersionTLS10", "VersionTLS11", "VersionTLS12", "VersionTLS13"]),
        (_, "logging-format") => OneOf(&["text", "json"]),
        (Kubelet, "port") | (ApiServer, "secure-port") => Between(1, 65535),
        (Kubelet, "healthz-port" | "read-only-port") | (ControllerManager | Scheduler, "secure-port") => {
            Between(0, 65535)
        }
        (Kubelet, "image-gc-high-threshold" | "image-gc-low-threshold") => Between(0, 100),
        (Kubelet, "oom-score-adj") => Between(-1000, 1000),
        (
            Kubelet,
            "event-burst" | "event-qps" | "kube-api-burst" | "kube-api-qps" | "registry-burst" | "registry-qps",
        )
        | (Kubelet, "max-open-files" | "max-pods" | "pods-per-core")
        | (ApiServer, "max-requests-inflight" | "max-mutating-requests-inflight" | "min-request-timeout") => AtLeast(0),
        (Kubelet, "node-status-max-images") => AtLeast(-1),
        (Kubelet, "container-log-max-files") => AtLeast(2),
        (Kubelet, "container-log-max-size") => Demand::Form(QUANTITY),
        (Kubelet, "authorization-mode") => OneOf(&["AlwaysAllow", "Webhook"]),
        (Kubelet, "cpu-manager-policy") => OneOf(&["none", "static"]),
        (Kubelet, "hairpin-mode") => OneOf(&["promiscuous-bridge", "hairpin-veth", "none"]),
        (Kubelet, "topology-manager-policy") => OneOf(&["none", "best-effort", "restricted", "single-numa-node"]),
        (Kubelet, "topology-manager-scope") => OneOf(&["container", "pod"]),
        (Kubelet, "kube-reserved" | "system-reserved") => Pairs(RESOURCES, '=', QUANTITY),
        (Kubelet, "eviction-hard" | "eviction-soft") => Pairs(SIGNALS, '<', THRESHOLD),
        (Kubelet, "eviction-minimum-reclaim") => Pairs(SIGNALS, '=', THRESHOLD),
        (Kubelet, "eviction-soft-grace-period") => Pairs(SIGNALS, '=', DURATION),
        (Kubelet, "register-with-taints") => Demand::Form(TAINTS),
        (ApiServer, "goaway-chance") => Demand::Form(SMALL_CHANCE),
        (ApiServer, "oidc-issuer-url") => Demand::Form(HTTPS_URL),
        (ApiServer, "service-account-max-token-expiration") => Demand::Form(TOKEN_LIFE),
        _ => return None,
    })
}

pub(super) const FLAG_VALUE: Rule<Programs> = Rule {
    name: "flag-value",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A flag's value is not of its type, or is one that the program's validation refuses. Examples are a \
            duration in days, an empty boolean, `1GB` for a quantity, and a port out of range.",
    source: "https://github.com/kubernetes/kubernetes/blob/v1.34.0/pkg/kubelet/apis/config/validation/validation.go",
    check: flag_value,
};

fn flag_value(programs: &Programs<'_>, findings: &mut Findings) {
    let faults = programs.flags().filter_map(|given| Some((given, what_is_needed(programs, given)?)));
    for (given, needed) in faults.take(MOST_FAULTS) {
        let needed = match needed {
            Needed::ToParse(needed) => needed.into(),
            // Each value of a repeated flag is parsed, but only the last is validated.
            Needed::ToValidate(needed)
                if given.program.flag(&given.flag.name).is_some_and(|last| std::ptr::eq(last, given.flag)) =>
            {
                needed
            }
            Needed::ToValidate(_) => continue,
        };
        let (component, name, value) = (given.program.component, &given.flag.name, given.flag.text());
        // A look-up does not bring the commands that may replace a stub.
        let is_looked_up = given.flag.path.referent().is_some();
        let is_stub =
            value.starts_with(|first: char| first.is_ascii_uppercase()) && !value.contains(char::is_lowercase);
        let may_be_replaced = (is_stub && is_looked_up) || programs.may_change_on_node(component, value);
        if !may_be_replaced {
            let message = format!("{component} exits on this value of --{name}; write {needed}");
            programs.report(findings, given, name, message).only_warn_if(is_looked_up);
        }
    }
}

/// What a value should be, and the step at which the program refuses it.
enum Needed {
    ToParse(&'static str),
    ToValidate(String),
}

fn what_is_needed(programs: &Programs<'_>, Given { program, flag }: Given<'_, '_>) -> Option<Needed> {
    let (value, value_type) = (flag.value?, flags_of(program.component)?.get(&flag.name, programs.release)?);
    let needed = match needed_for_type(value_type, value) {
        Some(needed) => Needed::ToParse(needed),
        None => Needed::ToValidate(needed_for_demand(programs, demand(program.component, &flag.name)?, value)?),
    };
    // In a threshold, these marks are not those of a placeholder.
    let is_threshold = flag.name.starts_with("eviction-") && value_type == ValueType::Text;
    let is_filled_in_later =
        if is_threshold { is_templated(&value.replace(['<', '%'], "")) } else { is_templated(value) };
    (!is_filled_in_later).then_some(needed)
}

fn needed_for_type(value_type: ValueType, value: &str) -> Option<&'static str> {
    let (is_valid, needed) = match value_type {
        ValueType::Bool => (boolean(value).is_some(), "true or false"),
        ValueType::Int32 => (
            integer(value).is_some_and(|number| i32::try_from(number).is_ok()),
            "a whole number below 2^31, with no unit",
        ),
        ValueType::Int64 => (integer(value).is_some(), "a whole number, with no unit"),
        ValueType::Float => (float(value).is_some(), "a number, with no unit"),
        ValueType::Duration => (duration(value).is_some(), "a duration such as 90s or 24h, whose largest unit is h"),
        ValueType::Ip => (is_ip(value), "one IP address, with no port or prefix length"),
        ValueType::Multimap | ValueType::Text => return None,
    };
    (!is_valid).then_some(needed)
}

fn needed_for_demand(programs: &Programs<'_>, demand: Demand, value: &str) -> Option<String> {
    match demand {
        Demand::Between(least, most) => {
            (!(least..=most).contains(&integer(value)?)).then(|| format!("a number from {least} to {most}"))
        }
        Demand::AtLeast(least) => (integer(value)? < least).then(|| format!("{least} or more")),
        Demand::OneOf(words) => {
            (!words.contains(&value)).then(|| format!("one of {}", words.join(", ").trim_start_matches(", ")))
        }
        Demand::Form(Form(is_valid, needed)) => (!is_valid(value)).then(|| needed.into()),
        Demand::Pairs(keys, separator, Form(is_valid, needed)) => {
            value.split(',').filter(|item| !item.trim().is_empty()).find_map(|item| {
                let Some((key, value)) = item.split_once(separator).map(|(key, value)| (key.trim(), value.trim()))
                else {
                    return Some(format!("{separator} between each key and its value"));
                };
                if keys.contains(&key) {
                    return (!is_valid(value)).then(|| format!("{needed} for {key}"));
                }
                let meant = capi_schema::nearest(key, keys.iter().copied());
                Some(format!("{} in place of {}", meant.unwrap_or("a key that it knows"), quote(key)))
            })
        }
        Demand::CipherSuites => {
            let unknown = list_items(value).find(|suite| CIPHER_SUITES.get(suite, None).is_none())?;
            // A newer release may have suites that the table lacks.
            let is_checked =
                unknown != unknown.trim() || programs.release.is_none_or(|release| release <= newest_release());
            is_checked.then(|| format!("a known suite, without spaces, for {}", quote(unknown)))
        }
    }
}
