//! What an AWS machine or its template tells by itself. No rule here turns `insecureSkipSecretsManager` on, since that
//! leaves a control plane's CA keys in instance metadata.

use capi_engine::{Actions, Context, Findings, Rule, Subject};
use capi_model::infrastructure::aws;
use capi_model::kubeadm::Format;
use capi_model::quote;

use crate::images::{self, BROKEN_INCLUDE, IGNITION_ONLY};
use crate::pairing::Pairing;

const SKIP: &str = "insecureSkipSecretsManager, which exposes tokens and CA keys in instance metadata";

pub(crate) const RULES: [Rule<AwsMachine>; 4] =
    [AWS_SECRET_INCLUDE, AMAZON_LINUX_2023, AWS_IGNITION_VERSION, AWS_PLAINTEXT_USER_DATA];

/// An AWSMachine or an AWSMachineTemplate.
pub(crate) struct AwsMachine<'a> {
    context: &'a Context<'a>,
    machine: aws::Machine<'a>,
}

impl Subject for AwsMachine<'static> {
    type View<'a> = AwsMachine<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = AwsMachine<'a>> {
        aws::Machine::of(context.object)
            .filter(|machine| !machine.is_pool())
            .map(|machine| AwsMachine { context, machine })
    }
}

impl AwsMachine<'_> {
    /// The provider also goes by the bootstrap Secret's format, so Ignition needs no `ignition` block.
    fn is_for_ignition(&self) -> bool {
        let formats: Vec<_> =
            Pairing::all(self.context).map(|pairing| pairing.bootstrap_with(Format::Ignition).is_some()).collect();
        (!formats.is_empty() && !formats.contains(&false))
            || images::listed(self.context, &IGNITION_ONLY, self.machine.object).is_some()
    }
}

const AWS_SECRET_INCLUDE: Rule<AwsMachine> = Rule {
    name: "aws-secret-include",
    actions: Actions::DENY,
    about: "An AWS machine fetches its user data from Secrets Manager or SSM, on an image in \
            `brokenIncludeImages`. Machines that are known to use Ignition pass.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/issues/4745",
    check: secret_include,
};

fn secret_include(view: &AwsMachine<'_>, findings: &mut Findings) {
    let AwsMachine { context, machine } = view;
    if let Some(image) = images::listed(context, &BROKEN_INCLUDE, machine.object)
        .filter(|_| machine.uses_secret_store() && !view.is_for_ignition())
    {
        let name = quote(images::short_name(&image));
        findings
            .add(
                &image.path,
                format!(
                    "image {name} cannot read a secret store; rebuild it with a current image-builder, or set {SKIP}"
                ),
            )
            .also_at(&machine.skips_secret_store.path);
    }
}

const AMAZON_LINUX_2023: Rule<AwsMachine> = Rule {
    name: "amazon-linux-2023",
    actions: Actions::DENY,
    about: "An AWS machine fetches its user data from a secret store on Amazon Linux 2023, which cannot. It only \
            warns if another field overrides `eksLookupType`.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/docs/book/src/topics/eks/creating-a-cluster.md",
    check: amazon_linux_2023,
};

fn amazon_linux_2023(AwsMachine { machine, .. }: &AwsMachine<'_>, findings: &mut Findings) {
    let lookup = &machine.eks_lookup_type;
    if lookup.text().starts_with("AmazonLinux2023") && machine.uses_secret_store() {
        findings
            .add(
                &lookup.path,
                format!(
                    "this image cannot read bootstrap data from a secret store; \
                    use a machine pool, or set cloudInit.{SKIP}"
                ),
            )
            .also_at(&machine.skips_secret_store.path)
            .only_warn_if(machine.overrides_eks_lookup());
    }
}

const AWS_IGNITION_VERSION: Rule<AwsMachine> = Rule {
    name: "aws-ignition-version",
    actions: Actions::DENY,
    about: "An AWSMachineTemplate sets `ignition.proxy` or `ignition.tls` below Ignition 3.1. The provider \
            accepts the template, and then refuses every machine made from it.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/v2.11.1/webhooks/awsmachine_webhook.go",
    check: ignition_version,
};

fn ignition_version(AwsMachine { machine, .. }: &AwsMachine<'_>, findings: &mut Findings) {
    let Some(ignition) = machine.ignition.as_ref().filter(|_| machine.object.kind.is_template()) else { return };
    let is_too_old = matches!(ignition.version.text(), "2.3" | "3.0")
        || (ignition.version.filled().is_none() && !ignition.is_unencrypted());
    for option in ignition.stub_options.iter().filter(|option| is_too_old && option.is_true()) {
        findings
            .add(
                &option.path,
                "this option needs ignition.version 3.1 or later, or no machine can be made; set that version",
            )
            .also_at(&ignition.version.path);
    }
}

const AWS_PLAINTEXT_USER_DATA: Rule<AwsMachine> = Rule {
    name: "aws-plaintext-user-data",
    actions: Actions::OFF,
    about: "An AWS machine keeps its bootstrap data in EC2 user data, where any process on the instance can read \
            it. The provider's EKS templates do so by design.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/docs/book/src/topics/userdata-privacy.md",
    check: plaintext_user_data,
};

fn plaintext_user_data(AwsMachine { machine, .. }: &AwsMachine<'_>, findings: &mut Findings) {
    let skips = machine.skips_secret_store.is_true().then_some(&machine.skips_secret_store.path);
    let unencrypted = machine
        .ignition
        .as_ref()
        .filter(|ignition| ignition.is_unencrypted())
        .map(|ignition| &ignition.storage_type.path);
    if let Some(path) = unencrypted.or(skips) {
        findings.add(
            path,
            "this setting leaves tokens, and on a control plane the CA keys, in instance metadata; remove it",
        );
    }
}
