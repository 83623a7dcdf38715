//! Where each provider keeps a machine's image.

use crate::{Field, Kind, Object};

/// Kinds, and the fields that name their image. Of several groups of fields, the provider uses the first that is set.
type Row = (&'static [&'static str], &'static [&'static [&'static str]]);

/// Each comment names the source: a repository under kubernetes-sigs, unless it has an owner, and a type.
const IMAGE_FIELDS: &[Row] = &[
    // cluster-api-provider-aws, AWSMachineSpec and AWSLaunchTemplate
    (
        &["AWSMachine", "AWSMachineTemplate"],
        &[&["ami.id"], &["imageLookupBaseOS", "imageLookupFormat"], &["ami.eksLookupType"]],
    ),
    (
        &["AWSMachinePool", "AWSManagedMachinePool"],
        &[
            &["awsLaunchTemplate.ami.id"],
            &["awsLaunchTemplate.imageLookupBaseOS", "awsLaunchTemplate.imageLookupFormat"],
            &["awsLaunchTemplate.ami.eksLookupType"],
        ],
    ),
    // cluster-api-provider-azure, Image
    (
        &["AzureMachineTemplate"],
        &[&[
            "image.id",
            "image.computeGallery.name",
            "image.sharedGallery.name",
            "image.marketplace.offer",
            "image.marketplace.sku",
        ]],
    ),
    (
        &["AzureMachinePool"],
        &[&[
            "template.image.id",
            "template.image.computeGallery.name",
            "template.image.sharedGallery.name",
            "template.image.marketplace.offer",
            "template.image.marketplace.sku",
        ]],
    ),
    // cluster-api-provider-gcp, GCPMachineSpec
    (&["GCPMachineTemplate"], &[&["image"], &["imageFamily"]]),
    // cluster-api-provider-kubevirt, VirtualMachineTemplateSpec
    (
        &["KubevirtMachineTemplate"],
        &[&[
            "virtualMachineTemplate.spec.template.spec.volumes.containerDisk.image",
            "virtualMachineTemplate.spec.dataVolumeTemplates.spec.source.http.url",
            "virtualMachineTemplate.spec.dataVolumeTemplates.spec.source.registry.url",
            "virtualMachineTemplate.spec.dataVolumeTemplates.spec.source.pvc.name",
            "virtualMachineTemplate.spec.dataVolumeTemplates.spec.sourceRef.name",
        ]],
    ),
    // nutanix-cloud-native/cluster-api-provider-nutanix, NutanixMachineSpec
    (&["NutanixMachineTemplate"], &[&["image.name", "image.uuid", "imageLookup.baseOS", "imageLookup.format"]]),
    // cluster-api-provider-openstack, ImageParam
    (&["OpenStackMachineTemplate"], &[&["image.id", "image.filter.name", "image.imageRef.name"]]),
    // outscale/cluster-api-provider-outscale, OscNode
    (&["OscMachineTemplate"], &[&["node.image.name", "node.vm.imageId"]]),
    // ionos-cloud/cluster-api-provider-proxmox, TemplateSource
    (&["ProxmoxMachineTemplate"], &[&["templateID", "templateSelector.matchTags"]]),
    // cluster-api-provider-vsphere, VirtualMachineCloneSpec and the supervisor's VSphereMachineSpec
    (&["VSphereMachineTemplate"], &[&["template", "imageName"]]),
];

fn field_groups(kind: Kind) -> &'static [&'static [&'static str]] {
    IMAGE_FIELDS.iter().find(|(kinds, _)| kinds.contains(&kind.name)).map_or(&[], |(_, groups)| groups)
}

/// The names and ids of the image that an infrastructure object asks for.
pub fn images(object: &Object<'_>) -> Vec<Field<String>> {
    object.body().first_scalars(field_groups(object.kind))
}

/// The field masks with which a look-up brings [`images`]; none for a kind whose image is not known.
pub fn image_masks(kind: Kind) -> Vec<String> {
    field_groups(kind).iter().copied().flatten().map(|field| kind.mask(field)).collect()
}
