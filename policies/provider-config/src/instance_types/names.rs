//! The form of the names that the clouds give their instance types.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Node, Role, quote};

use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [MALFORMED_INSTANCE_TYPE];

struct Cloud {
    name: &'static str,
    example: &'static str,
    is_well_formed: fn(&str) -> bool,
}

const AWS: Cloud = Cloud { name: "AWS", example: "m6i.large", is_well_formed: is_aws_type };
const AZURE: Cloud = Cloud { name: "Azure", example: "Standard_D2s_v3", is_well_formed: is_azure_size };
const GCP: Cloud = Cloud { name: "Google Cloud", example: "n2-standard-2", is_well_formed: is_gcp_type };

/// Each kind, its field, and its cloud. A machine only repeats the fault of its template.
const FIELDS: [(&str, &str, &Cloud); 9] = [
    ("AWSMachineTemplate", "instanceType", &AWS),
    ("AWSMachinePool", "awsLaunchTemplate.instanceType", &AWS),
    ("AWSManagedMachinePool", "instanceType", &AWS),
    ("AWSManagedMachinePool", "awsLaunchTemplate.instanceType", &AWS),
    ("AzureMachineTemplate", "vmSize", &AZURE),
    ("AzureMachinePool", "template.vmSize", &AZURE),
    ("AzureManagedMachinePool", "sku", &AZURE),
    ("GCPMachineTemplate", "instanceType", &GCP),
    ("GCPManagedMachinePool", "instanceType", &GCP),
];

pub(super) fn judges(kind: Kind) -> bool {
    FIELDS.iter().any(|(name, ..)| *name == kind.name)
}

fn is_aws_type(name: &str) -> bool {
    name.split('.').count() == 2 && !name.contains([' ', '_']) && name.split('.').all(|part| !part.is_empty())
}

fn is_azure_size(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_generation = |part: &&str| part.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok());
    let mut parts = name.split('_');
    matches!(parts.next(), Some("standard" | "basic"))
        // A `v` in the size itself is a generation that has lost its underscore.
        && parts.next().is_some_and(|size| !size.trim_start_matches(|c: char| c.is_ascii_alphabetic()).contains('v'))
        && parts.filter(is_generation).count() <= 1
        && !name.contains([' ', '.'])
}

fn is_gcp_type(name: &str) -> bool {
    name.contains('-') && !name.contains([' ', '.', '_'])
}

const MALFORMED_INSTANCE_TYPE: Rule<Resource> = Rule {
    name: "malformed-instance-type",
    actions: Actions::WARN,
    about: "An instance type on AWS, Azure or Google Cloud does not have the form of that cloud's names, or an Azure \
            size is empty. Only the form is checked, so new types pass. So does a word without a digit, which is \
            usually there to be replaced, and an empty size in a template that no machines are known to use.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/commit/fd75bb63e",
    check: malformed_instance_type,
};

fn malformed_instance_type(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let kind = context.object.kind;
    for (_, path, Cloud { name: cloud, example, is_well_formed }) in FIELDS.iter().filter(|row| row.0 == kind.name) {
        let field = fields.at(path, Node::text);
        let is_malformed = |name: &str| name.contains(|c: char| c.is_ascii_digit()) && !is_well_formed(name);
        // A class's template has no users, and may leave the size to a patch.
        let is_used = || kind.role == Role::InfraPool || !context.users().is_empty();
        if field.known().is_some_and(is_malformed) || (field.value == Some("") && *cloud == AZURE.name && is_used()) {
            let message = format!(
                "{cloud} has no instance type {}, so no machine is created; write one such as {example}",
                quote(field.text())
            );
            findings.add(&field.path, message);
        }
    }
}
