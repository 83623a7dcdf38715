//! The image of an EKS node, against its version and its bootstrap config.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Object, Release, Text, Version, control_plane_version};

use super::{EKS, MACHINE_KINDS, NODE_GROUP, instance_settings};
use crate::neighbours::{Machines, follow};

const WITHOUT_AMAZON_LINUX_2: Release = Release::v1(33);

pub(super) const RULES: [Rule<Machines>; 3] = [NO_IMAGE, AMAZON_LINUX_2, BOOTSTRAP_FOR_OTHER_IMAGE];

/// The field that chooses among the EKS images, if the provider will look one of them up.
fn lookup_type<'a>(machines: &Machines<'a>, infrastructure: &'a Object<'a>) -> Option<Text<'a>> {
    let has_own_lookup = |fields: &Node<'_>| {
        ["imageLookupFormat", "imageLookupOrg", "imageLookupBaseOS"]
            .iter()
            .any(|key| fields.text(key).filled().is_some())
    };
    let settings = instance_settings(infrastructure);
    let image = settings.child("ami");
    let is_looked_up = settings.exists()
        && image.text("id").value.is_none()
        && !has_own_lookup(&settings)
        && !has_own_lookup(&machines.cluster_part(&[EKS])?.fields());
    is_looked_up.then(|| image.text("eksLookupType"))
}

fn is_amazon_linux_2(lookup_type: &Text<'_>) -> bool {
    matches!(lookup_type.text(), "" | "AmazonLinux" | "AmazonLinuxGPU")
}

const NO_IMAGE: Rule<Machines> = Rule {
    name: "eks-no-image",
    actions: Actions::DENY,
    about: "EKS nodes have neither a Kubernetes version nor an image id. The provider looks an image up by the \
            machines' version, and not by the control plane's. A node group without a launch template passes. An \
            update of a pool only warns, since its other object may follow.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/ec2/launchtemplate.go",
    check: no_image,
};

fn no_image(machines: &Machines<'_>, findings: &mut Findings) {
    let version = &machines.group.version;
    if version.filled().is_none()
        && matches!(machines.config_kind(), "EKSConfig" | "NodeadmConfig")
        && let Some(settings) = machines.infrastructure(&MACHINE_KINDS).map(instance_settings).filter(Node::exists)
        && let image = settings.at("ami.id", Node::text)
        && image.value.is_none()
    {
        let message =
            "the provider finds no image without a version, so no instance is created; set one here, or set ami.id";
        findings.add(&version.path, message).also_at(&image.path).only_warn_if(machines.may_be_half_updated());
    }
}

const AMAZON_LINUX_2: Rule<Machines> = Rule {
    name: "eks-amazon-linux-2",
    actions: Actions::DENY,
    about: "EKS nodes of Kubernetes 1.33 or later ask for Amazon Linux 2, which has no image for them. It is what the \
            provider looks up unless `ami.eksLookupType` says otherwise, whatever `amiType` is. An image id and a \
            look-up of your own, here or in the control plane, pass. A node group without a launch template goes by \
            `amiType`, whose default is Amazon Linux 2 as well; that only warns, since a group that exists keeps its \
            type. So does an update of a pool, since its other object may follow.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/docs/book/src/topics/eks/cluster-upgrades.md",
    check: amazon_linux_2,
};

fn amazon_linux_2(machines: &Machines<'_>, findings: &mut Findings) {
    let is_late = |version: Version| version.release >= WITHOUT_AMAZON_LINUX_2;
    let version = machines.group.parsed_version();
    let Some(infrastructure) = machines.infrastructure(&MACHINE_KINDS).filter(|_| version.is_none_or(is_late)) else {
        return;
    };
    let version_path = &machines.group.version.path;
    if infrastructure.kind.name == NODE_GROUP && !instance_settings(infrastructure).exists() {
        let image_type = infrastructure.fields().text("amiType");
        let of_cluster = || Some(control_plane_version(machines.cluster_part(&[EKS])?)?.0);
        if image_type.filled().is_none_or(|name| name.starts_with("AL2_"))
            && version.or_else(of_cluster).is_some_and(is_late)
        {
            let message = "Amazon Linux 2, the default, ends with Kubernetes 1.32, so EKS refuses the node group; \
                           write a type such as AL2023_x86_64_STANDARD";
            findings.add(&image_type.path, message).also_at(version_path).only_warn_if(true);
        }
    } else if let Some(lookup) = version.and_then(|_| lookup_type(machines, infrastructure)).filter(is_amazon_linux_2) {
        let message = "Amazon Linux 2, the default, ends with Kubernetes 1.32, so no image is found; write \
                       AmazonLinux2023, and bootstrap with a NodeadmConfig";
        findings.add(&lookup.path, message).also_at(version_path).only_warn_if(machines.may_be_half_updated());
    }
}

const BOOTSTRAP_FOR_OTHER_IMAGE: Rule<Machines> = Rule {
    name: "eks-bootstrap-for-other-image",
    actions: Actions::WARN,
    about: "An EKS node's bootstrap config is of the kind for the other Amazon Linux. An EKSConfig runs \
            `bootstrap.sh`, which only Amazon Linux 2 supports, and a NodeadmConfig needs the `nodeadm` of Amazon \
            Linux 2023. An image named by id and an EKSConfig with `boostrapCommandOverride` pass. Files may replace \
            the script, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/bootstrap/eks/internal/userdata/node.go",
    check: bootstrap_for_other_image,
};

fn bootstrap_for_other_image(machines: &Machines<'_>, findings: &mut Findings) {
    let kind = machines.config_kind();
    let Some(config) = machines.group.config_ref.as_ref().filter(|_| matches!(kind, "EKSConfig" | "NodeadmConfig"))
    else {
        return;
    };
    let Some(lookup) = machines.infrastructure(&MACHINE_KINDS).and_then(|object| lookup_type(machines, object)) else {
        return;
    };
    let runs_stock_script = || {
        follow(machines.context, Some(config), &["EKSConfig", "EKSConfigTemplate"])
            .is_some_and(|config| config.fields().text("boostrapCommandOverride").filled().is_none())
    };
    let has_image = machines.group.parsed_version().is_some_and(|version| version.release < WITHOUT_AMAZON_LINUX_2);
    let message = match kind {
        "EKSConfig" if lookup.text().starts_with("AmazonLinux2023") && runs_stock_script() => {
            "an EKSConfig runs bootstrap.sh, which Amazon Linux 2023 does not support, so no node joins; use a \
             NodeadmConfig or its template"
        }
        "NodeadmConfig" if is_amazon_linux_2(&lookup) && has_image => {
            "a NodeadmConfig needs nodeadm, which Amazon Linux 2 lacks, so no node joins; set ami.eksLookupType to \
             AmazonLinux2023"
        }
        _ => return,
    };
    findings.add(&config.path, message).also_at(&lookup.path);
}
