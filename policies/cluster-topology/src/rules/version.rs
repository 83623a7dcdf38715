//! An update of a Cluster's `topology.version`.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Object, Text, Version};

use super::RenderingRule;
use crate::outcome::Outcome;

const UNSAFE_UPDATE: &str = "unsafe.topology.cluster.x-k8s.io/disable-update-version-check";

pub(crate) const TOPOLOGY_VERSION_STEP: RenderingRule = Rule {
    name: "topology-version-step",
    actions: Actions::WARN,
    about: "An update lowers `topology.version` or skips a minor version, which Cluster API's webhook \
            refuses. A skip passes if the class has `kubernetesVersions` or an extension for upgrade plans, and both \
            pass with the annotation that turns Cluster API's check off. It only warns, since in files the earlier \
            revision may not be what the cluster has.",
    source: "https://github.com/kubernetes-sigs/cluster-api/blob/ae7ff047/core/webhooks/admission/cluster.go",
    check: topology_version_step,
};

fn version<'a>(cluster: &'a Object<'a>) -> Text<'a> {
    cluster.fields().child("topology").text("version")
}

fn topology_version_step(outcome: &Outcome<'_>, findings: &mut Findings) {
    let Outcome::Rendered(cluster) = outcome else { return };
    let context = cluster.context;
    let Some(old) = context.old.filter(|old| old.kind == Kind::CLUSTER) else { return };
    let field = version(context.object);
    let (Some(from), Some(to)) = (Version::parse(version(old).text()), Version::parse(field.text())) else { return };
    if context.object.metadata().annotation(UNSAFE_UPDATE).value.is_some() {
        return;
    }
    let skips = to.release.minor > from.release.minor.saturating_add(1) && !cluster.prepared.class.chains_upgrades();
    if to < from {
        let message = format!("Cluster API will refuse a version below {}.{}; keep that one", from.release, from.patch);
        findings.add(&field.path, message);
    } else if skips {
        let message = format!(
            "Cluster API will refuse to go from {} to {}; go up one minor version at a time, or list the steps in the \
             class's kubernetesVersions",
            from.release, to.release
        );
        findings.add(&field.path, message);
    }
}
