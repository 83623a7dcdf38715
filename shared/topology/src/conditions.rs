//! What the conditions of a class's patches show without any Cluster.

use capi_gotemplate::{Budget, Data, Template};
use capi_model::quote;
use serde_json::{Value, json};

use crate::patch::{Holder, Patch, Source};
use crate::{Class, Remark, RemarkKind, output};

impl Class {
    /// Remarks on the patches that no Cluster can enable. A plain `false` is taken to be meant.
    pub fn never_enabled(&self) -> Vec<Remark> {
        let mut budget = Budget::default();
        let remarks = self.patches.iter().filter(|patch| !patch.is_external).filter_map(|patch| {
            let condition = patch.enabled_if.as_ref()?;
            let template = condition.parsed().as_ref().ok()?;
            let message = match output::read(&condition.source) {
                _ if condition.source.contains("{{") && !template.never_prints_true() => {
                    self.reads_nothing_set(patch, template, &mut budget)?
                }
                Ok(Value::Bool(_)) => return None,
                _ => "enabledIf never prints a bare true, so the patch never applies; print true without quotes".into(),
            };
            let (kind, origin) = (RemarkKind::NeverEnabled, patch.origin("enabledIf"));
            Some(Remark { kind, message, subject: String::new(), role: None, origin })
        });
        remarks.collect()
    }

    /// Whether two Clusters with the same `spec` may get different patches, because of their names or metadata. A name
    /// that is only copied into a value does not count.
    pub fn tells_clusters_apart(&self) -> bool {
        let operations = self.patches.iter().flat_map(|patch| &patch.definitions).flat_map(|each| &each.operations);
        let mut conditions = self.patches.iter().filter_map(|patch| patch.enabled_if.as_ref());
        let reads_metadata = |source: &str| source.contains("cluster.metadata");
        let reads_name = |source: &str| source.contains("cluster.name") || source.contains("cluster.uid");
        conditions.any(|condition| reads_metadata(&condition.source) || reads_name(&condition.source))
            || operations.filter_map(|operation| operation.source()).any(|source| match source {
                Source::Literal(_) => false,
                Source::Variable(path) => reads_metadata(path),
                Source::Template(template) => {
                    let is_test = |action: &str| action.split_whitespace().any(|word| matches!(word, "if" | "with"));
                    let mut actions = template.source.split("{{").filter_map(|text| Some(text.split_once("}}")?.0));
                    actions.any(|action| reads_metadata(action) || (reads_name(action) && is_test(action)))
                }
            })
    }

    /// A condition that reads only what is never set has one result for every Cluster. Says so if that is not true.
    fn reads_nothing_set(&self, patch: &Patch, template: &Template, budget: &mut Budget) -> Option<String> {
        let reads = template.may_read();
        let can_be_set = |builtin: &str| match builtin.split('.').nth(1) {
            None | Some("cluster") => true,
            Some(group) => self.holders().any(|(holder, template)| {
                let own = match holder {
                    Holder::InfrastructureCluster => "",
                    Holder::ControlPlane => "controlPlane",
                    Holder::Workers(kind, _) => kind.name(),
                };
                own == group && patch.selects(holder, template)
            }),
        };
        let has_input = reads.everything()
            || reads.variables().any(|name| self.variables.contains_key(name))
            || reads.builtins().any(can_be_set);
        let mut data = Data::new();
        data.insert("builtin", &json!({}));
        if has_input || output::read(&template.execute(&data, budget).output.ok()?).ok()? == Value::Bool(true) {
            return None;
        }
        Some(match (reads.variables().next(), reads.builtins().next()) {
            (Some(name), _) => {
                format!("enabledIf reads {}, which the class does not define, so the patch never applies", quote(name))
            }
            (None, builtin) => format!(
                "enabledIf reads {}, which none of the selected templates sees, so the patch never applies",
                quote(builtin?)
            ),
        })
    }
}
