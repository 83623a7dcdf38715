//! The changes between two revisions, for a person to read.

use super::changes::{Changes, ClusterChange, FieldChange, PartChange};
use super::diff::Edit;
use super::parts::PartName;
use super::rollout::Rollout;
use crate::escape;
use crate::output::count;

pub(super) fn render(changes: &Changes) -> String {
    let mut lines = Vec::new();
    for cluster in &changes.clusters {
        lines.push(heading(cluster));
        for part in &cluster.parts {
            lines.push(format!("  {}: {}", part.role, consequence(part)));
            lines.extend(part.fields.iter().map(field));
        }
        lines.push(String::new());
    }
    lines.extend(changes.notices.iter().map(|notice| format!("notice: {notice}")));

    let parts = || changes.clusters.iter().flat_map(|cluster| &cluster.parts);
    let with = |rollout| parts().filter(|part| part.machines == Some(rollout)).count();
    lines.push(format!(
        "{} changed; control planes and pools with new machines: {} surely, {} maybe",
        count(changes.clusters.len(), "cluster"),
        with(Rollout::Replaced),
        with(Rollout::MaybeReplaced)
    ));
    lines.iter().flat_map(|line| [escape::line(line), "\n".into()]).collect()
}

fn heading(ClusterChange { namespace, name, file, line, overlay, .. }: &ClusterChange) -> String {
    let overlay = overlay.as_ref().map(|folder| format!(", in the overlay {folder}")).unwrap_or_default();
    if name.is_empty() {
        format!("An unnamed cluster in {namespace} ({file}:{line}{overlay})")
    } else {
        format!("Cluster {namespace}/{name} ({file}:{line}{overlay})")
    }
}

fn consequence(part: &PartChange) -> &'static str {
    match (part.change, part.machines) {
        (Edit::Added | Edit::Removed, _) | (_, None) => part.change.name(),
        (_, Some(Rollout::Kept)) => "keeps its machines",
        (_, Some(Rollout::KeptOutdated)) => "keeps its machines, and only those that are made later get the change",
        (_, Some(Rollout::MaybeReplaced)) if matches!(part.name, PartName::Pool(_)) => {
            "may get new machines; its provider decides"
        }
        (_, Some(Rollout::MaybeReplaced)) => "may get new machines",
        (_, Some(Rollout::Replaced)) => "gets new machines",
    }
}

fn field(FieldChange { kind, path, change, values }: &FieldChange) -> String {
    let values = match (change, values) {
        (_, None) => String::new(),
        (Edit::Added, Some([_, value])) | (Edit::Removed, Some([value, _])) => format!(": {value}"),
        (Edit::Changed, Some([old, new])) => format!(": {old} to {new}"),
    };
    format!("    {:<7} {kind} {path}{values}", change.name())
}
