//! A node group that EKS manages.

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;

use super::{NODE_GROUP, instance_settings};
use crate::instance_types::is_graviton;
use crate::neighbours::Machines;
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 3] = [HALF_SCALING, WRONG_ARCHITECTURE, LAUNCH_TEMPLATE_CONFLICT];
pub(super) const RULES_WITH_POOL: [Rule<Machines>; 1] = [NODE_GROUP_BOOTSTRAP];

const HALF_SCALING: Rule<Resource> = Rule {
    name: "eks-half-scaling",
    actions: Actions::WARN,
    about: "An EKS node group's `scaling` has only one of its two sizes. The provider reads `minSize` if, and only if, \
            `maxSize` is set, so it panics without the first and drops it without the second. A later release may mend \
            that, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/eks/nodegroup.go",
    check: half_scaling,
};

fn half_scaling(pool: &Resource<'_>, findings: &mut Findings) {
    let [least, most] = ["minSize", "maxSize"].map(|key| pool.fields.child("scaling").integer(key));
    match (least.value, most.value) {
        (None, Some(_)) => findings.add(&least.path, "the provider crashes on a maxSize without a minSize; set both"),
        (Some(_), None) => findings.add(&most.path, "the provider drops a minSize without a maxSize; set both"),
        _ => return,
    };
}

const WRONG_ARCHITECTURE: Rule<Resource> = Rule {
    name: "eks-wrong-architecture",
    actions: Actions::WARN,
    about: "An EKS node group's instance type and `amiType` are for different processors. The default type is for x86. \
            A group with a launch template passes. The processor is told from the instance type's name, so this only \
            warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/eks/nodegroup.go",
    check: wrong_architecture,
};

fn wrong_architecture(pool: &Resource<'_>, findings: &mut Findings) {
    let (instance, image) = (pool.fields.text("instanceType"), pool.fields.text("amiType"));
    let Some((family, _)) = instance.known().and_then(|name| name.split_once('.')) else { return };
    let is_arm = is_graviton(family);
    let example = match image.filled().unwrap_or("x86_64") {
        name if is_arm && name.contains("x86_64") => "AL2023_ARM_64_STANDARD",
        name if !is_arm && name.contains("ARM_64") => "AL2023_x86_64_STANDARD",
        _ => return,
    };
    let message = format!(
        "this image is for another processor than {}, so EKS refuses the node group; write a type such as {example}",
        quote(instance.text())
    );
    findings.add(&image.path, message).also_at(&instance.path);
}

const NODE_GROUP_BOOTSTRAP: Rule<Machines> = Rule {
    name: "eks-node-group-bootstrap",
    actions: Actions::WARN,
    about: "An EKS node group has a launch template without bootstrap data, or an EKS bootstrap config without a \
            launch template. The provider hands bootstrap data over only in a launch template, and makes none without \
            it. An empty config, as in the provider's own templates, passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/scope/managednodegroup.go",
    check: node_group_bootstrap,
};

fn node_group_bootstrap(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(pool) = machines.infrastructure(&[NODE_GROUP]) else { return };
    let (template, secret) = (instance_settings(pool), &machines.group.data_secret_name);
    let judged = machines.context.object;
    match &machines.group.config_ref {
        None if template.exists() && secret.value == Some("") => {
            let message = "the provider makes no launch template without bootstrap data, so no node group is created; \
                           reference a NodeadmConfig in configRef";
            findings.add(&secret.path, message).also_at(&template.path());
        }
        Some(config)
            if !template.exists() && config.points_at(judged) && !judged.fields().find_texts(&|_| true).is_empty() =>
        {
            let message = "nothing of this config reaches a node group that has no launch template; add \
                           awsLaunchTemplate to the AWSManagedMachinePool";
            findings.add(&judged.spec_path(), message).also_at(&template.path());
        }
        _ => {}
    }
}

const LAUNCH_TEMPLATE_CONFLICT: Rule<Resource> = Rule {
    name: "eks-launch-template-conflict",
    actions: Actions::WARN,
    about: "An EKS node group has a setting that EKS refuses with, or without, a launch template. `remoteAccess` does \
            not go with one, Spot instances are chosen by `capacityType` and not in the template, and the type \
            `CUSTOM` needs one. The provider's webhook checks none of these.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/exp/webhooks/awsmanagedmachinepool_webhook.go",
    check: launch_template_conflict,
};

fn launch_template_conflict(Resource { fields, .. }: &Resource<'_>, findings: &mut Findings) {
    let template = fields.child("awsLaunchTemplate");
    let (access, spot, image) =
        (fields.child("remoteAccess"), template.child("spotMarketOptions"), fields.text("amiType"));
    let conflicts = [
        (
            template.exists() && access.exists(),
            access.path(),
            "beside a launch template; set awsLaunchTemplate.sshKeyName instead",
        ),
        (spot.exists(), spot.path(), "in a launch template; set capacityType: spot instead"),
        (
            !template.exists() && image.text() == "CUSTOM",
            image.path,
            "without a launch template; set awsLaunchTemplate.ami.id",
        ),
    ];
    for (_, path, problem) in conflicts.iter().filter(|(is_met, ..)| *is_met) {
        findings.add(path, format!("EKS creates no node group that has this {problem}")).also_at(&template.path());
    }
}
