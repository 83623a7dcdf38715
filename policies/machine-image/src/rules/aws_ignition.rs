//! How Ignition data reaches an AWS instance.

use capi_engine::{Actions, Findings, Rule};
use capi_model::infrastructure::aws;
use capi_model::kubeadm::Format;
use capi_model::{Cluster, Field};

use crate::pairing::Pairing;

const CONTROLLER: &str =
    "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/v2.11.1/controllers/awsmachine_controller.go";

pub(crate) const RULES: [Rule<Pairing>; 2] = [AWS_IGNITION_BUCKET, AWS_IGNITION_MISMATCH];

const AWS_IGNITION_BUCKET: Rule<Pairing> = Rule {
    name: "aws-ignition-bucket",
    actions: Actions::DENY,
    about: "AWS machines get Ignition through S3, but their AWSCluster has no `s3Bucket`. The other way, \
            `UnencryptedUserData`, leaves the bootstrap data readable in instance metadata and is limited to 16 \
            KB.",
    source: CONTROLLER,
    check: ignition_bucket,
};

fn ignition_bucket(pairing: &Pairing<'_>, findings: &mut Findings) {
    let Some(machine) = aws::Machine::of(pairing.infrastructure) else { return };
    let bootstrap = pairing.bootstrap_with(Format::Ignition);
    // A machine uses the bucket if it has the block or gets Ignition. A pool goes by the data alone.
    let has_ignition = bootstrap.is_some() || (machine.ignition.is_some() && !machine.is_pool());
    if !has_ignition || !machine.ignition_uses_bucket() {
        return;
    }
    if let Some(bucket) = has_bucket(pairing).filter(|bucket| !bucket.is_true()) {
        let message = "Ignition machines cannot start without an s3Bucket; add one, or set ignition.storageType: UnencryptedUserData, \
                       which exposes the data in instance metadata";
        let finding = findings.add(&bucket.path, message).also_at(&machine.ignition_path);
        bootstrap.map(|bootstrap| finding.also_at(&bootstrap.field.path));
    }
}

fn has_bucket(Pairing { context, machines, .. }: &Pairing<'_>) -> Option<Field<bool>> {
    let cluster = Cluster::of(context.follow(&machines.cluster_ref()?)?)?;
    aws::has_bucket(context.follow(&cluster.infrastructure_ref?)?)
}

const AWS_IGNITION_MISMATCH: Rule<Pairing> = Rule {
    name: "aws-ignition-mismatch",
    actions: Actions::DENY,
    about: "An AWS machine has an `ignition` block, but its bootstrap data is cloud-config. With \
            `UnencryptedUserData` it only warns: the machine boots, but bypasses the secret store. A pool passes, \
            since it ignores the block then.",
    source: CONTROLLER,
    check: ignition_mismatch,
};

fn ignition_mismatch(pairing: &Pairing<'_>, findings: &mut Findings) {
    let (Some(bootstrap), Some(machine)) =
        (pairing.bootstrap_with(Format::CloudConfig), aws::Machine::of(pairing.infrastructure))
    else {
        return;
    };
    // A pool ignores its block unless the data is Ignition.
    let Some(ignition) = machine.ignition.as_ref().filter(|_| !machine.is_pool()) else { return };
    let effect = if ignition.is_unencrypted() { "bypasses the secret store" } else { "boots on no image" };
    findings
        .add(
            &machine.ignition_path,
            format!(
                "with this ignition block, cloud-config data {effect}; remove the block, or set format: ignition{}",
                bootstrap.place()
            ),
        )
        .also_at(&bootstrap.field.path)
        .only_warn_if(ignition.is_unencrypted());
}
