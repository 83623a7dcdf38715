//! Bootstrap data against EC2's limit on user data.

use capi_engine::{Actions, Findings, Rule};
use capi_model::kubeadm::Format;
use capi_model::{Kind, Node, Object, Role};

use super::{NODE_GROUP, POOL, TEMPLATE, instance_settings};
use crate::neighbours::Machines;
use crate::resource::Resource;

const LIMIT: usize = 16 * 1024;
/// The least that the three certificates and four RSA keys of a first control plane machine take.
const CERTIFICATES: usize = 10_000;
/// Shorter strings are mostly names and settings, of which not all go into the data.
const SHORTEST_COUNTED: usize = 64;

pub(super) const RULES: [Rule<Resource>; 1] = [LARGE_USER_DATA];

pub(super) fn fits(kind: Kind) -> bool {
    let holds_config = kind.role == Role::BootstrapConfig || Machines::holds_config(kind);
    holds_config && matches!(kind.provider(), "kubeadm" | "rke2" | "k3s" | "k0smotron" | "aws")
}

const LARGE_USER_DATA: Rule<Resource> = Rule {
    name: "aws-large-user-data",
    actions: Actions::WARN,
    about: "A config's files and commands exceed the 16 KiB that EC2 allows as user data. Pools are always bound by \
            that, and machines if they skip the secret store. A kubeadm or k0s control plane spends 10 KB of it on \
            certificates. Compressed data and Ignition pass. Files from Secrets are not counted, so the real size may \
            be larger.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/scope/machine.go",
    check: large_user_data,
};

fn large_user_data(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let kind = context.object.kind;
    let has_certificates = kind.role == Role::ControlPlane
        && matches!(kind.provider(), "kubeadm" | "k0smotron")
        && !context.is_initialized_control_plane;
    let texts = fields.find_texts(&|text| text.len() >= SHORTEST_COUNTED);
    let size =
        texts.iter().map(|text| text.text().len()).sum::<usize>() + if has_certificates { CERTIFICATES } else { 0 };
    let format = Format::field(context.object).map_or(Some(Format::CloudConfig), |field| Format::read(&field));
    if size <= LIMIT || format != Some(Format::CloudConfig) || fields.flag("gzipUserData").is_true() {
        return;
    }
    let users = Machines::all(context);
    let mut infrastructure = users.iter().filter_map(|machines| machines.infrastructure(&[TEMPLATE, POOL, NODE_GROUP]));
    if let Some(object) = infrastructure.find(|object| takes_plain_data(object))
        && let Some(largest) = texts.iter().max_by_key(|text| text.text().len())
    {
        let remedy = match object.kind.name {
            TEMPLATE => "set uncompressedUserData: false in the AWSMachineTemplate",
            _ => "put large files in the image",
        };
        let message = format!("the bootstrap data will pass EC2's 16 KiB, so no instance is created; {remedy}");
        findings.add(&largest.path, message);
    }
}

fn takes_plain_data<'a>(infrastructure: &'a Object<'a>) -> bool {
    let fields = infrastructure.fields();
    if infrastructure.kind.role == Role::InfraPool {
        return instance_settings(infrastructure).exists();
    }
    fields.at("cloudInit.insecureSkipSecretsManager", Node::flag).is_true()
        && fields.flag("uncompressedUserData").value != Some(false)
        && !fields.child("ignition").exists()
}
