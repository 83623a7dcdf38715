//! Whether instances can get at their bootstrap data.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Role, quote};

use super::{CLUSTER, TEMPLATE};
use crate::neighbours::Machines;

pub(super) const RULES: [Rule<Machines>; 2] = [PROFILE_OUTSIDE_BUCKET, TALOS_SECRET_STORE];

const PROFILE_OUTSIDE_BUCKET: Rule<Machines> = Rule {
    name: "aws-profile-outside-bucket",
    actions: Actions::WARN,
    about: "AWS machines read their Ignition data from a bucket whose policy leaves out their instance profile. The \
            provider grants the control plane's data and the workers' only to the profiles that `s3Bucket` names. \
            Presigned URLs and unencrypted user data pass. The role may have access of its own, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/s3/s3.go",
    check: profile_outside_bucket,
};

fn profile_outside_bucket(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(template) = machines.infrastructure(&[TEMPLATE]).map(|template| template.fields()) else { return };
    let (ignition, profile) = (template.child("ignition"), template.text("iamInstanceProfile"));
    let uses_bucket = ignition.exists() && ignition.text("storageType").text() != "UnencryptedUserData";
    let Some(name) = profile.known().filter(|_| uses_bucket) else { return };
    let Some(bucket) = machines.cluster_part(&[CLUSTER]).map(|cluster| cluster.fields().child("s3Bucket")) else {
        return;
    };
    let (key, granted) = match machines.group.role() {
        Role::ControlPlane => ("controlPlaneIAMInstanceProfile", vec![bucket.text("controlPlaneIAMInstanceProfile")]),
        _ => ("nodesIAMInstanceProfiles", bucket.texts("nodesIAMInstanceProfiles").to_vec()),
    };
    if !granted.is_empty()
        && granted.iter().all(|other| other.known().is_some_and(|other| other != name))
        && !bucket.has("presignedURLDuration").is_true()
    {
        let message = format!(
            "the bucket's policy leaves out {}, so Ignition cannot fetch its data; name it in s3Bucket.{key}",
            quote(name)
        );
        findings.add(&profile.path, message).also_at(&bucket.path());
    }
}

const TALOS_SECRET_STORE: Rule<Machines> = Rule {
    name: "aws-talos-secret-store",
    actions: Actions::WARN,
    about: "Talos machines on AWS get their configuration through Secrets Manager. The provider then puts a script for \
            cloud-init in the user data, and Talos has no cloud-init. Machines that skip the store, or have an \
            `ignition` block, pass.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/docs/book/src/topics/userdata-privacy.md",
    check: talos_secret_store,
};

fn talos_secret_store(machines: &Machines<'_>, findings: &mut Findings) {
    if (machines.config_kind() == "TalosConfig" || machines.group.object.kind.provider() == "talos")
        && let Some(template) = machines.infrastructure(&[TEMPLATE]).map(|template| template.fields())
        && let skips = template.at("cloudInit.insecureSkipSecretsManager", Node::flag)
        && !skips.is_true()
        && !template.child("ignition").exists()
    {
        let message = "Talos cannot read Secrets Manager; set insecureSkipSecretsManager: true, which leaves its \
                       keys in instance metadata";
        findings.add(&skips.path, message);
    }
}
