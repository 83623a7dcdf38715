//! Faults of a class's patches that a rendering need not meet, because they lie in a part that it does not use.

use capi_gotemplate::Template;
use capi_model::quote;
use serde_json::Value;

use crate::evaluate::{GoTemplate, template_failure};
use crate::patch::{Definition, Holder, Patch, Source, matches_class};
use crate::{Class, FailureKind, Origin, Remark, RemarkKind, WorkerKind, json};

/// Each selector is compared with every template, so a class with more workers than the API allows is left alone.
const MOST_WORKER_CLASSES: usize = 200;

impl Class {
    /// Remarks on the selectors that Cluster API's webhook refuses, because a part of them matches no template.
    pub fn unmatched_selectors(&self) -> Vec<Remark> {
        // A class that lacks its references is a fragment, which an overlay completes.
        if self.control_plane.template.is_none() || self.workers.len() > MOST_WORKER_CLASSES {
            return Vec::new();
        }
        let mut remarks = Vec::new();
        for patch in &self.patches {
            for (index, definition) in patch.definitions.iter().enumerate() {
                let Some(part) = self.unmatched_part(definition) else { continue };
                let message = format!(
                    "the selector matches no template of {part}, so Cluster API will refuse the class; give it that \
                     template's kind and apiVersion, or correct matchResources"
                );
                let mut origin = patch.origin("definitions");
                origin.place.path = origin.place.path.index(index).key("selector");
                remarks.push(remark(RemarkKind::UnmatchedSelector, message, origin));
            }
        }
        remarks
    }

    fn unmatched_part(&self, definition: &Definition) -> Option<String> {
        let resources = definition.resources();
        let matches = |is_meant: &dyn Fn(Holder<'_>) -> bool| {
            self.holders().any(|(holder, template)| is_meant(holder) && definition.fits(template))
        };
        let is_set = |key| resources.get(key) == Some(&Value::Bool(true));
        if is_set("infrastructureCluster") && !matches(&|holder| matches!(holder, Holder::InfrastructureCluster)) {
            return Some("the infrastructure cluster".into());
        }
        if is_set("controlPlane") && !matches(&|holder| matches!(holder, Holder::ControlPlane)) {
            return Some("the control plane".into());
        }
        let lists =
            [(WorkerKind::Deployment, "machineDeploymentClass.names"), (WorkerKind::Pool, "machinePoolClass.names")];
        for (kind, list) in lists {
            let is_unmatched = |name: &&str| {
                !name.contains("${")
                    && !matches(
                        &|holder| matches!(holder, Holder::Workers(own, class) if own == kind && matches_class(name, class)),
                    )
            };
            if let Some(name) = json::items(resources, list).iter().filter_map(Value::as_str).find(is_unmatched) {
                return Some(format!("the worker class {}", quote(name)));
            }
        }
        None
    }

    /// Remarks on the Go templates that do not parse. With `only_optional`, the patches that every Cluster uses are left
    /// out, since each rendering fails on those.
    pub fn unparsable_patches(&self, only_optional: bool) -> Vec<Remark> {
        let mut remarks = Vec::new();
        for patch in self.patches.iter().filter(|patch| !only_optional || patch.enabled_if.is_some()) {
            let condition =
                patch.enabled_if.iter().filter(|_| !only_optional).map(|it| (it, patch.origin("enabledIf")));
            for (template, origin) in condition.chain(value_templates(patch)) {
                let Err(error) = template.parsed() else { continue };
                if template_failure(error, origin.clone(), "").kind == FailureKind::InvalidClass {
                    let message =
                        format!("Cluster API will refuse the class, since this Go template does not parse: {error}");
                    remarks.push(remark(RemarkKind::Unparsable, message, origin));
                }
            }
        }
        remarks
    }

    /// Remarks on the values whose Go template reads a variable that the class does not define.
    pub fn undefined_variables(&self) -> Vec<Remark> {
        let is_fragment = self.control_plane.template.is_none();
        if is_fragment || self.patches.iter().any(|patch| patch.discovers_variables) {
            return Vec::new();
        }
        let mut remarks = Vec::new();
        for (template, origin) in self.patches.iter().flat_map(value_templates) {
            let Ok(reads) = template.parsed().as_ref().map(Template::may_read) else { continue };
            if let Some(name) = reads.variables().find(|name| !self.variables.contains_key(*name)) {
                let message = format!(
                    "this template reads {}, which the class does not define, so it is never set; correct the name, \
                     or define the variable",
                    quote(name)
                );
                remarks.push(remark(RemarkKind::UndefinedVariable, message, origin));
            }
        }
        remarks
    }
}

fn value_templates(patch: &Patch) -> impl Iterator<Item = (&GoTemplate, Origin)> {
    let operations = patch.definitions.iter().flat_map(|definition| &definition.operations);
    operations.filter_map(|operation| match operation.source()? {
        Source::Template(template) => Some((template, operation.origin("valueFrom.template"))),
        Source::Literal(_) | Source::Variable(_) => None,
    })
}

fn remark(kind: RemarkKind, message: String, origin: Origin) -> Remark {
    Remark { kind, message, subject: String::new(), role: None, origin }
}
