//! The image that Ironic writes to a host.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Text};

use crate::resource::Resource;

/// Each algorithm, and the hexadecimal digits of its checksums.
const ALGORITHMS: [(&str, usize); 3] = [("md5", 32), ("sha256", 64), ("sha512", 128)];

pub(super) const RULES: [Rule<Resource>; 3] = [CHECKSUM_TYPE, IMAGE_FORMAT, LIVE_ISO];

fn format<'a>(image: &Node<'a>) -> Text<'a> {
    Some(image.text("diskFormat")).filter(|field| field.value.is_some()).unwrap_or_else(|| image.text("format"))
}

const CHECKSUM_TYPE: Rule<Resource> = Rule {
    name: "metal3-checksum-type",
    actions: Actions::WARN,
    about: "A Metal3 image's `checksumType` is not the algorithm of its checksum, so Ironic rejects the download. The \
            algorithm is told from the checksum's length, or from the name of its file. Without a type, Ironic works \
            it out. A file's name may mislead, so this only warns.",
    source: "https://github.com/metal3-io/metal3-docs/pull/481",
    check: checksum_type,
};

fn checksum_type(machine: &Resource<'_>, findings: &mut Findings) {
    let image = machine.fields.child("image");
    let (field, checksum) = (image.text("checksumType"), image.text("checksum"));
    let (Some(declared), Some(text)) = (field.known(), checksum.known()) else { return };
    let ending = text.rsplit(['/', '.']).next().unwrap_or_default().to_ascii_lowercase();
    let is_digest = text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let actual = ALGORITHMS
        .iter()
        .find(|(name, digits)| if is_digest { text.len() == *digits } else { ending.starts_with(name) });
    if let Some((name, _)) = actual.filter(|(name, _)| *name != declared && format(&image).text() != "live-iso") {
        let message = format!("the checksum is of the type {name}, so Ironic rejects the image; write {name}");
        findings.add(&field.path, message).also_at(&checksum.path);
    }
}

const IMAGE_FORMAT: Rule<Resource> = Rule {
    name: "metal3-image-format",
    actions: Actions::WARN,
    about: "A Metal3 image is declared as `raw`, and its URL names a qcow2, VMDK or VDI file. Ironic writes a raw \
            image to the disk as it is, so the host does not boot. A file's name may mislead, so this only warns.",
    source: "https://github.com/metal3-io/baremetal-operator/blob/02aa5059e/pkg/provisioner/ironic/ironic.go",
    check: image_format,
};

fn image_format(machine: &Resource<'_>, findings: &mut Findings) {
    let image = machine.fields.child("image");
    let (format, url) = (format(&image), image.text("url"));
    if let (Some(ending @ ("qcow2" | "vmdk" | "vdi")), "raw") = (url.text().rsplit('.').next(), format.text()) {
        let message =
            format!("a {ending} image is not converted if it is called raw, so the host does not boot; write {ending}");
        findings.add(&format.path, message).also_at(&url.path);
    }
}

const LIVE_ISO: Rule<Resource> = Rule {
    name: "metal3-live-iso",
    actions: Actions::WARN,
    about: "A Metal3 machine boots a live ISO, which gets no config drive. The bootstrap data never reaches it, so it \
            joins no cluster. The ISO may fetch its configuration in another way, so this only warns.",
    source: "https://github.com/metal3-io/baremetal-operator/blob/02aa5059e/pkg/provisioner/ironic/ironic.go",
    check: live_iso,
};

fn live_iso(machine: &Resource<'_>, findings: &mut Findings) {
    let format = format(&machine.fields.child("image"));
    if format.text() == "live-iso" {
        findings.add(&format.path, "a live ISO gets no bootstrap data, so the host joins no cluster; use a disk image");
    }
}
