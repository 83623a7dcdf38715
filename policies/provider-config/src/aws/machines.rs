//! Machines against their template or pool.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{MIN_SIZE_ANNOTATION, Node, Role};

use super::{NODE_GROUP, POOL, TEMPLATE};
use crate::neighbours::Machines;

const STOCK_SUFFIX: &str = ".cluster-api-provider-aws.sigs.k8s.io";

pub(super) const RULES: [Rule<Machines>; 4] =
    [POOL_REPLICAS, CONTROL_PLANE_PROFILE, MISSING_PROFILE, CONTESTED_REPLICAS];

const POOL_REPLICAS: Rule<Machines> = Rule {
    name: "aws-pool-replicas",
    actions: Actions::DENY,
    about: "A MachinePool's replicas are outside the sizes of its Auto Scaling group or EKS node group, which is then \
            not created or scaled. Replicas default to 1, as do both sizes of an AWSMachinePool. An AWSMachinePool \
            whose replicas are managed by an autoscaler passes; a node group does not, since EKS is sent them anyway. \
            A node group only warns, since it is EKS that objects. So does an update, as the other object may follow.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/autoscaling/autoscalinggroup.go",
    check: pool_replicas,
};

fn pool_replicas(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(pool) = machines.infrastructure(&[POOL, NODE_GROUP]) else { return };
    let is_autoscaled = machines.is_scaled_by_its_cloud();
    let is_node_group = pool.kind.name == NODE_GROUP;
    if is_autoscaled && !is_node_group {
        return;
    }
    let (sizes, default) =
        if is_node_group { (pool.fields().child("scaling"), None) } else { (pool.fields(), Some(1)) };
    let Some((replicas, path)) = machines.pool_replicas() else { return };
    let [least, most] = ["minSize", "maxSize"].map(|key| sizes.integer(key));
    let (bound, relation, size) = match (least.value.or(default), most.value.or(default)) {
        (Some(size), _) if replicas < size => (least, "below the minSize", size),
        (_, Some(size)) if replicas > size => (most, "above the maxSize", size),
        _ => return,
    };
    let message = format!(
        "replicas is {replicas}, {relation} of {size} in the {}, so the group is neither created nor scaled; set \
         replicas within its sizes",
        pool.kind
    );
    findings.add(&path, message).also_at(&bound.path).only_warn_if(is_node_group || !machines.context.is_new);
}

const CONTROL_PLANE_PROFILE: Rule<Machines> = Rule {
    name: "aws-control-plane-profile",
    actions: Actions::WARN,
    about: "A control plane on AWS has the stock instance profile of the workers or of the provider's controllers. \
            Only the `control-plane` profile lets the cloud controller do its work. You may have added policies, or \
            given the controller credentials of its own, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/cmd/clusterawsadm/cloudformation/bootstrap/cloud_provider_integration_control_plane.go",
    check: control_plane_profile,
};

fn control_plane_profile(machines: &Machines<'_>, findings: &mut Findings) {
    if machines.group.role() == Role::ControlPlane
        && let Some(template) = machines.infrastructure(&[TEMPLATE])
        && let profile = template.fields().text("iamInstanceProfile")
        && let Some(role @ ("nodes" | "controllers")) = profile.text().strip_suffix(STOCK_SUFFIX)
    {
        let message = format!(
            "the {role} profile lacks rights that the cloud controller needs; write control-plane{STOCK_SUFFIX}"
        );
        findings.add(&profile.path, message);
    }
}

const MISSING_PROFILE: Rule<Machines> = Rule {
    name: "aws-missing-profile",
    actions: Actions::WARN,
    about: "An AWS machine template has no instance profile, and its machines need credentials to start. They fetch \
            their bootstrap data from Secrets Manager, or sign in to EKS. Machines outside EKS that skip the secret \
            store or use Ignition pass, as does a bare template that does not mention `sshKeyName` either. An image \
            may hold credentials, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/docs/book/src/topics/userdata-privacy.md",
    check: missing_profile,
};

fn missing_profile(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(template) = machines.infrastructure(&[TEMPLATE]) else { return };
    let fields = template.fields();
    let (profile, skips) =
        (fields.text("iamInstanceProfile"), fields.at("cloudInit.insecureSkipSecretsManager", Node::flag));
    if profile.filled().is_some() || fields.text("sshKeyName").value.is_none() {
        return;
    }
    let task = match machines.config_kind() {
        "EKSConfig" | "NodeadmConfig" => "sign in to EKS",
        _ if skips.is_true() || fields.child("ignition").exists() => return,
        _ => "read Secrets Manager",
    };
    let role = if machines.group.role() == Role::ControlPlane { "control-plane" } else { "nodes" };
    let message = format!("without a profile no instance can {task}; set one such as {role}{STOCK_SUFFIX}");
    findings.add(&profile.path, message).also_at(&skips.path);
}

const CONTESTED_REPLICAS: Rule<Machines> = Rule {
    name: "aws-contested-replicas",
    actions: Actions::WARN,
    about: "An AWS pool is tagged for the cluster autoscaler, and its MachinePool does not hand its replicas over. The \
            provider then sets the group back to the MachinePool's size after each scaling. A MachinePool with \
            `cluster.x-k8s.io/replicas-managed-by`, or with the annotations of the autoscaler for Cluster API, passes.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/issues/2022",
    check: contested_replicas,
};

fn contested_replicas(machines: &Machines<'_>, findings: &mut Findings) {
    let metadata = machines.group.metadata();
    if !machines.is_scaled_by_its_cloud()
        && metadata.annotation(MIN_SIZE_ANNOTATION).value.is_none()
        && let Some(pool) = machines.infrastructure(&[POOL, NODE_GROUP])
        && let tag = pool.fields().child("additionalTags").entry("k8s.io/cluster-autoscaler/enabled")
        && tag.value.is_some_and(|value| value != "false")
    {
        let message = "the provider will undo each scaling by the autoscaler; annotate the MachinePool with \
                       cluster.x-k8s.io/replicas-managed-by: external-autoscaler";
        findings.add(&tag.path, message).also_at(&machines.group.replicas().path);
    }
}
