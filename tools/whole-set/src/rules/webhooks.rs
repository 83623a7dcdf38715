//! Fields of one object that disagree, so that Cluster API's webhooks refuse it.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{CLUSTER_NAME_LABEL, quote};

use crate::kinds::ADD_ONS;
use crate::links::CLUSTER_MEMBERS;
use crate::selector::{Labels, Selector};
use crate::set::Manifest;
use crate::unknown::{are_equal, is_unknown};

pub(super) const RULES: [Rule<Manifest>; 2] = [CLUSTER_NAME_MISMATCH, REFUSED_SELECTOR];

const CLUSTER_NAME_MISMATCH: Rule<Manifest> = Rule {
    name: "cluster-name-mismatch",
    actions: Actions::DENY_IN_PREVIEW,
    about: "An object names one Cluster in `clusterName`, and another in its template or in a health check's selector. \
            Older releases accept that in a template, so there it only warns in v1beta1.",
    source: in_cluster_api!("core/webhooks/admission/machinedeployment.go"),
    check: cluster_name_mismatch,
};

fn cluster_name_mismatch(object: &Manifest<'_>, findings: &mut Findings) {
    if !object.is_core(CLUSTER_MEMBERS) {
        return;
    }
    let is_health_check = object.kind == "MachineHealthCheck";
    let own = object.at("spec.clusterName");
    let other = match is_health_check {
        true => object.at("spec.selector.matchLabels").entry(CLUSTER_NAME_LABEL),
        false => object.at("spec.template.spec.clusterName"),
    };
    if own.exists() && other.exists() && are_equal(own.text(), other.text()) == Some(false) {
        let (here, there) = (quote(other.text()), quote(own.text()));
        let message = format!(
            "this names the Cluster {here} and spec.clusterName names {there}, so Cluster API will refuse {object}; \
             use the same name in both"
        );
        let is_in_doubt = object.may_be_patched || (!is_health_check && object.version != "v1beta2");
        findings.add(&other.path(), message).also_at(&own.path()).only_warn_if(is_in_doubt);
    }
}

const REFUSED_SELECTOR: Rule<Manifest> = Rule {
    name: "refused-selector",
    actions: Actions::DENY_IN_PREVIEW,
    about: "Cluster API refuses a selector that is malformed, that does not match its own template's labels, or that \
            is empty in a health check or a ClusterResourceSet. The label with the Cluster's name is left out of the \
            comparison, since Cluster API sets it on both sides.",
    source: in_cluster_api!("core/webhooks/admission/machinehealthcheck.go"),
    check: refused_selector,
};

fn refused_selector(object: &Manifest<'_>, findings: &mut Findings) {
    let has_template = object.is_core(&["MachineDeployment", "MachineSet"]);
    let field = match object.is(ADD_ONS, "ClusterResourceSet") {
        true => object.at("spec.clusterSelector"),
        false if has_template || object.is_core(&["MachineHealthCheck"]) => object.at("spec.selector"),
        false => return,
    };
    let Some(selector) = Selector::read(field).filter(|selector| selector.field.exists()) else { return };
    if selector.terms.is_empty() && !has_template {
        let message = format!("Cluster API will refuse {object}, since its selector is empty; select by a label");
        findings.add(&selector.field.path(), message).only_warn_if(object.may_be_patched);
    }
    let template_labels = object.at("spec.template.metadata.labels");
    let labels = Labels::read(&template_labels);
    for term in &selector.terms {
        let problem = match (&*term.operator, term.values.is_empty()) {
            ("In" | "NotIn", true) => "this operator needs values; add them".into(),
            ("Exists" | "DoesNotExist", false) => "this operator takes no values; remove them".into(),
            ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => {
                if !has_template || term.key == CLUSTER_NAME_LABEL || term.is_met_by(&labels) != Some(false) {
                    continue;
                }
                let key = quote(&term.key);
                format!(
                    "its selector does not match its template's label {key}; \
                     make the two agree in spec.template.metadata.labels"
                )
            }
            (operator, _) if is_unknown(operator) => continue,
            _ => "the operator must be In, NotIn, Exists or DoesNotExist".into(),
        };
        let message = format!("Cluster API will refuse {object}: {problem}");
        findings.add(&term.field.path(), message).subject(&term.key).only_warn_if(object.may_be_patched);
    }
}
