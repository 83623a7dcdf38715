//! A Cluster and a class that do not fit together.
//!
//! When a Cluster is applied, Cluster API's own webhook checks its variables and worker classes. Nothing checks them
//! in files, or when the class changes.

use capi_engine::{Actions, Findings, Rule, Trace};
use capi_model::{Kind, Role, quote};
use capi_schema::nearest;
use capi_topology::{Class, FailureKind, RemarkKind};

use super::RenderingRule;
use crate::outcome::{Outcome, RenderedCluster, is_filled_in_later};
use crate::trace;

pub(crate) const MISSING_TEMPLATE: RenderingRule = Rule {
    name: "missing-template",
    actions: Actions::WARN_ONLY,
    about: "A template that the class names does not exist. Cluster API then reconciles none of the class's Clusters, \
            and their condition does not say why. It only warns, since the template may be next in the same apply.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/controllers/topology/cluster/blueprint.go",
    check: missing_template,
};

fn missing_template(outcome: &Outcome<'_>, findings: &mut Findings) {
    for (cluster, failure) in outcome.failures(FailureKind::MissingTemplate) {
        let message = format!("{failure}, so no Cluster of the class is reconciled; create it, or correct its name");
        cluster.report(failure, message, findings).in_files(format!(
            "{failure} among these files, so what is made of it was not checked; add it, or correct its name"
        ));
    }
}

pub(crate) const UNKNOWN_CLASS: RenderingRule = Rule {
    name: "unknown-class",
    actions: Actions::WARN,
    about: "A Cluster's class does not exist. This is reported in an audit, and in files where the class's namespace \
            has other classes, or a control plane template. At admission the class may be next in the same apply, and \
            Cluster API warns of it.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/webhooks/cluster.go",
    check: unknown_class,
};

fn unknown_class(outcome: &Outcome<'_>, findings: &mut Findings) {
    let Outcome::ClassAbsent(context, topology) = outcome else { return };
    let name = &topology.class_name;
    let others = context.names(Kind::CLUSTER_CLASS, &topology.class_namespace);
    // A repository with no classes, and no template that only a class can use, keeps them elsewhere.
    let mut class_parts =
        Kind::all().filter(|kind| kind.role == Role::ControlPlaneTemplate).chain([Kind::CLUSTER_CLASS]);
    let has_any = |kind| !context.names(kind, &topology.class_namespace).is_empty();
    let is_telling = if context.is_offline() { class_parts.any(has_any) } else { context.is_audit() };
    if is_telling && !is_filled_in_later(name) {
        let advice = advice(name, others.iter().map(String::as_str), "add it, or correct the name");
        let place = if context.is_offline() { "among these files" } else { "in its namespace" };
        let message =
            format!("the ClusterClass {} is not {place}, so this Cluster cannot be built; {advice}", quote(name));
        findings.add_traced(trace::in_judged(context, &topology.class_path()), name, message);
    }
}

pub(crate) const UNKNOWN_WORKER_CLASS: RenderingRule = Rule {
    name: "unknown-worker-class",
    actions: Actions::DENY,
    about: "A Cluster's workers name a class that the ClusterClass does not have. It denies in files, and warns when \
            a class is updated.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/topology/check/compatibility.go",
    check: |outcome, findings| {
        let names = |class: &Class| class.worker_classes().map(str::to_owned).collect();
        report(outcome, FailureKind::UnknownWorkerClass, names, "use one of its classes", findings);
    },
};

pub(crate) const UNKNOWN_VARIABLE: RenderingRule = Rule {
    name: "unknown-variable",
    actions: Actions::DENY,
    about: "A Cluster sets a variable that its class does not define. It denies in files. When a class is updated it \
            only warns, because a variable that has a default cannot be removed from the Clusters first.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/topology/variables/cluster_variable_validation.go",
    check: |outcome, findings| {
        let names = |class: &Class| class.variable_names().map(str::to_owned).collect();
        report(outcome, FailureKind::UnknownVariable, names, "remove it from the Cluster", findings);
    },
};

pub(crate) const MISSING_VARIABLE: RenderingRule = Rule {
    name: "missing-variable",
    actions: Actions::DENY,
    about: "A Cluster does not set a variable that its class requires and has no default for. It denies in files. When \
            a class is updated it only warns, because a new variable cannot be set in the Clusters first.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/topology/variables/cluster_variable_validation.go",
    check: |outcome, findings| {
        report(outcome, FailureKind::MissingVariable, |_| Vec::new(), "set it in the Cluster", findings);
    },
};

pub(crate) const INVALID_VARIABLE: RenderingRule = Rule {
    name: "invalid-variable",
    actions: Actions::WARN,
    about: "A Cluster's variable does not fit its schema in the class, so Cluster API will not accept or reconcile the \
            Cluster. This is reported in files, and when a class is updated. It checks types, fields, `enum` and \
            bounds, but no pattern, format or CEL rule.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/v1.13.0/internal/topology/variables/cluster_variable_validation.go",
    check: invalid_variable,
};

fn invalid_variable(outcome: &Outcome<'_>, findings: &mut Findings) {
    let Some(cluster) = outcome.rendered().filter(|cluster| is_unchecked_upstream(cluster)) else { return };
    for remark in cluster.rendering.remarks.iter().filter(|remark| remark.kind == RemarkKind::InvalidVariable) {
        let trace = Trace { origin: None, ..cluster.trace(std::slice::from_ref(&remark.origin), None) };
        let message = format!("{}, so {CONSEQUENCE}; change the value or the schema", remark.message);
        findings.add_traced(trace, &remark.subject, message);
    }
}

/// Each is compared with all of the class's names. At admission they only warn, and the answer shows no more anyway.
const MOST_NAMES_AT_ADMISSION: usize = 20;
const CONSEQUENCE: &str = "Cluster API will not accept or reconcile the Cluster";

fn is_unchecked_upstream(cluster: &RenderedCluster<'_>) -> bool {
    cluster.context.is_offline() || cluster.is_for_class()
}

/// Reports failures whose subject is a name, and suggests the nearest of the class's `names`.
fn report(
    outcome: &Outcome<'_>,
    kind: FailureKind,
    names: fn(&Class) -> Vec<String>,
    otherwise: &str,
    findings: &mut Findings,
) {
    let is_offline = outcome.rendered().is_some_and(|cluster| cluster.context.is_offline());
    let failures = outcome.failures(kind).filter(|(_, failure)| !is_filled_in_later(&failure.subject));
    for (cluster, failure) in failures.take(if is_offline { usize::MAX } else { MOST_NAMES_AT_ADMISSION }) {
        if is_unchecked_upstream(cluster) {
            let advice = advice(&failure.subject, names(&cluster.prepared.class).iter().map(String::as_str), otherwise);
            let message = format!("{failure}, so {CONSEQUENCE}; {advice}");
            cluster.report(failure, message, findings).only_warn_if(cluster.is_for_class());
        }
    }
}

fn advice<'n>(name: &str, names: impl Iterator<Item = &'n str>, otherwise: &str) -> String {
    nearest(name, names).map_or_else(|| otherwise.into(), |nearest| format!("did you mean {}?", quote(nearest)))
}
