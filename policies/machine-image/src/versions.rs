//! Which version of Kubernetes an image stands for, as far as its name tells.

use capi_model::infrastructure::images;
use capi_model::{Field, Kind, Object, Release, Role, masks_of};

/// Where kinds name their image, beyond the fields that the model knows.
const FIELDS: [(&str, &[&str]); 15] = [
    ("AzureMachineTemplate", &["image.computeGallery.version"]),
    (
        "AzureMachinePool",
        &["template.image.id", "template.image.computeGallery.name", "template.image.computeGallery.version"],
    ),
    ("CloudStackMachineTemplate", &["template.name"]),
    ("DevMachineTemplate", &["backend.docker.customImage"]),
    ("DockerMachineTemplate", &["customImage"]),
    ("DockerMachinePool", &["template.customImage"]),
    ("DOMachineTemplate", &["image"]),
    ("GCPMachinePool", &["image", "imageFamily"]),
    ("HarvesterMachineTemplate", &["volumes.imageName"]),
    ("HCloudMachineTemplate", &["imageName"]),
    ("HetznerBareMetalMachineTemplate", &["installImage.image.name", "installImage.image.path"]),
    ("IBMPowerVSMachineTemplate", &["image.name"]),
    ("IBMVPCMachineTemplate", &["image.name"]),
    ("Metal3MachineTemplate", &["image.url"]),
    ("ScalewayMachineTemplate", &["image.name"]),
];

/// The minor versions that are taken for Kubernetes'. Talos and most images' own numbers lie below.
const MINORS: std::ops::RangeInclusive<u32> = 20..=49;
/// One of these, or all three numbers after a `v`, tells a version of Kubernetes from any other.
const MARKS: [&str; 5] = ["kube", "k8s", "capi", "capa", "cluster-api"];

/// A version in a name, which may lack its third number.
#[derive(Clone, Copy)]
pub(crate) struct Named {
    pub(crate) release: Release,
    pub(crate) patch: Option<u32>,
}

fn own_fields(kind: Kind) -> &'static [&'static str] {
    FIELDS.iter().find(|(name, _)| *name == kind.name).map_or(&[], |(_, fields)| fields)
}

/// Whether it is known where a kind names its image.
pub(crate) fn names_image(kind: Kind) -> bool {
    matches!(kind.role, Role::InfraMachineTemplate | Role::InfraPool)
        && (capi_model::infrastructure::has_image(kind) || !own_fields(kind).is_empty())
}

/// All that an object says of its image.
pub(crate) fn image_fields(object: &Object<'_>) -> Vec<Field<String>> {
    let mut fields = images(object);
    fields.extend(object.fields().first_scalars(&[own_fields(object.kind)]));
    fields
}

pub(crate) fn masks(kind: Kind) -> Vec<String> {
    if names_image(kind) { masks_of(kind, |object| _ = image_fields(object)) } else { Vec::new() }
}

/// The versions in an image's name, such as `ubuntu-2404-kube-v1.33.4` or `cluster-api-ubuntu-v1-33-4`.
pub(crate) fn versions_in(name: &str) -> Vec<Named> {
    let name = name.to_lowercase();
    let has_mark = MARKS.iter().any(|mark| name.contains(mark));
    let read = |(at, _): (usize, &str)| {
        let (before, rest) = name.split_at_checked(at)?;
        let separator = rest.chars().nth(1).filter(|separator| matches!(separator, '.' | '-' | '_'))?;
        let mut parts = rest.splitn(4, separator).skip(1).map(leading_number);
        let (minor, is_whole) = parts.next()?.filter(|(minor, _)| MINORS.contains(minor))?;
        // A date may follow a minor version where a third number would.
        let patch = parts.next().flatten().map(|(patch, _)| patch).filter(|patch| is_whole && *patch < 100);
        let starts_word = !before.ends_with(|last: char| last.is_ascii_digit() || last == '.');
        let is_marked = has_mark || (before.ends_with('v') && patch.is_some());
        (starts_word && is_marked).then_some(Named { release: Release::v1(minor), patch })
    };
    // No registry or platform takes a longer name, and reading one would only cost time.
    if name.len() > 256 { Vec::new() } else { name.match_indices('1').filter_map(read).collect() }
}

/// The number with which a part begins, and whether nothing follows it.
fn leading_number(part: &str) -> Option<(u32, bool)> {
    let digits = part.split(|character: char| !character.is_ascii_digit()).next()?;
    Some((digits.parse().ok()?, digits.len() == part.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: &str) -> Vec<(u32, Option<u32>)> {
        versions_in(name).iter().map(|named| (named.release.minor, named.patch)).collect()
    }

    #[test]
    fn a_version_is_found_in_each_providers_spelling() {
        for name in
            ["ubuntu-2404-kube-v1.33.4", "node:v1.33.4", "cluster-api-ubuntu-v1-33-4-1700000000", "K8S_v1.33.4.raw"]
        {
            assert_eq!(read(name), [(33, Some(4))], "{name}");
        }
        assert_eq!(read("k8s-1.33-20250101"), [(33, None)]);
    }

    #[test]
    fn other_numbers_are_no_version() {
        for name in ["ubuntu-24.04", "talos-v1.11.2", "base-1.30", "kube-21.30.1", "kube-3.1.30", "kube-2025-01-28"] {
            assert_eq!(read(name), [], "{name}");
        }
    }
}
