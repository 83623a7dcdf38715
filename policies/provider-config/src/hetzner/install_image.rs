//! What a bare metal machine hands to Hetzner's `installimage`.

use std::collections::BTreeSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, has_placeholder, quote};

use crate::resource::Resource;

const ARCHIVES: [&str; 8] = [".tar", ".tar.gz", ".tar.bz", ".tar.bz2", ".tar.xz", ".tgz", ".tbz", ".txz"];

pub(super) const RULES: [Rule<Resource>; 2] = [REFUSED_IMAGE, INVALID_PARTITIONS];

/// `installImage`, unless a command of the user's own takes the place of `installimage`.
fn settings<'a>(machine: &Resource<'a>) -> Option<Node<'a>> {
    let settings = machine.fields.child("installImage");
    // The second field is that of the releases that take the command from a flag of the controller.
    let has_command = settings.text("imageURLCommand").filled().is_some()
        || settings.child("image").flag("useCustomImageURLCommand").is_true();
    (settings.exists() && !has_command).then_some(settings)
}

const REFUSED_IMAGE: Rule<Resource> = Rule {
    name: "hetzner-refused-image",
    actions: Actions::WARN,
    about: "A Hetzner bare metal image has neither a path nor a name and a URL, or its URL is no tar archive. The \
            template is accepted, and each machine made from it is refused. `oci://` and `imageURLCommand` pass. Some \
            releases take that command from a flag of the controller, so this only warns.",
    source: "https://github.com/syself/cluster-api-provider-hetzner/blob/1c4fe745f/pkg/webhook/v1beta2/hetznerbaremetalmachine_validation.go",
    check: refused_image,
};

fn refused_image(machine: &Resource<'_>, findings: &mut Findings) {
    const REFUSED: &str = "the provider refuses every machine with this image";
    let Some(image) = settings(machine).map(|settings| settings.child("image")).filter(Node::exists) else { return };
    let [name, url, path] = ["name", "url", "path"].map(|key| image.text(key));
    if path.filled().is_none() && (name.filled().is_none() || url.filled().is_none()) {
        findings.add(&image.path(), format!("{REFUSED}; give it a path, or both a name and a url"));
    }
    if url.known().is_some_and(|url| !url.starts_with("oci://") && !ARCHIVES.iter().any(|end| url.ends_with(end))) {
        findings.add(&url.path, format!("{REFUSED}; use a URL that ends in .tar.gz or another form of tar archive"));
    }
}

const INVALID_PARTITIONS: Rule<Resource> = Rule {
    name: "hetzner-invalid-partitions",
    actions: Actions::DENY,
    about: "Hetzner's `installimage` refuses a bare metal machine's disk layout, so the host is never installed. \
            Nothing is mounted at `/`, a partition of the size `all` is not the last, or a logical volume names a \
            group that no partition holds. A machine with `imageURLCommand` passes.",
    source: "https://github.com/hetzneronline/installimage/blob/d7805b2/functions.sh",
    check: invalid_partitions,
};

fn invalid_partitions(machine: &Resource<'_>, findings: &mut Findings) {
    const REFUSED: &str = "so installimage refuses the layout";
    let Some(settings) = settings(machine) else { return };
    let [partitions, volumes, subvolumes] =
        ["partitions", "logicalVolumeDefinitions", "btrfsDefinitions"].map(|key| settings.list(key, |item| item));
    let Some((_, earlier)) = partitions.split_last() else { return };
    for size in earlier.iter().map(|partition| partition.text("size")).filter(|size| size.text() == "all") {
        findings.add(
            &size.path,
            format!("only the last partition can take all space, {REFUSED}; move this one to the end"),
        );
    }
    let mut mounts =
        partitions.iter().chain(volumes.iter()).chain(subvolumes.iter()).map(|item| item.text("mount").text());
    if !mounts.any(|mount| mount == "/" || has_placeholder(mount)) {
        let message = format!("nothing is mounted at /, {REFUSED}; add a root partition");
        findings.add(&partitions.path, message).also_at(&volumes.path).also_at(&subvolumes.path);
    }
    // A partition that holds a volume group has the group's name as its file system.
    let groups: BTreeSet<_> = partitions.iter().map(|partition| partition.text("fileSystem").text()).collect();
    if !groups.iter().any(|group| has_placeholder(group)) {
        for group in volumes.iter().map(|volume| volume.text("vg")) {
            if let Some(name) = group.known().filter(|name| !groups.contains(name)) {
                let message = format!(
                    "no partition holds the volume group {}, {REFUSED}; add one with mount: lvm and that name as its \
                     fileSystem",
                    quote(name)
                );
                findings.add(&group.path, message).subject(name);
            }
        }
    }
}
