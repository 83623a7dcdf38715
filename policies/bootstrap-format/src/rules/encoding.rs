//! Content that is not encoded as its file says.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use capi_engine::{Actions, Edit, Findings, Rule};
use capi_model::kubeadm::Format;

use super::sources::WRITE_FILES;
use crate::jinja::Rendering;
use crate::readback::python::{Decoding, decode_base64};
use crate::readback::{Delivery, Needs};

/// As lenient as Go's decoder.
const GO_BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));
/// The first bytes of every gzip stream, in base64.
const GZIP_START: &str = "H4s";
const NOT_COMPRESSED: &str =
    "the content is not compressed, so cloud-init writes neither this file nor later ones; set encoding to base64";

pub(super) const INVALID_BASE64: Rule<Delivery> = Rule {
    name: "invalid-base64",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A file says that it is base64 or gzip, and is not. Under Ignition no bootstrap data is rendered. cloud-init \
            stops before the node's own configuration is written, or else writes garbage, which only warns.",
    source: WRITE_FILES,
    check: invalid_base64,
};

fn invalid_base64(delivery: &Delivery<'_>, findings: &mut Findings) {
    for file in delivery.files.iter().filter(|file| !file.is_go_template) {
        let (Some(encoding), Some(content)) = (file.encoding.filled(), file.content.filled()) else { continue };
        let (fault, needs) = match delivery.format {
            Format::Ignition => (under_ignition(encoding, content), Needs::Nothing),
            Format::CloudConfig => (under_cloud_config(encoding, content), Needs::CloudInit),
        };
        let Some((message, is_certain)) = fault else { continue };
        let applies = delivery.has(needs);
        if applies != Rendering::Never {
            // A `${VARIABLE}` may be filled in before the manifest is applied.
            let is_in_doubt = !is_certain || applies != Rendering::Surely || content.contains("${");
            let edit = (message == NOT_COMPRESSED).then(|| Edit::set(&file.encoding.path, "base64"));
            findings
                .add(&file.content.path, message)
                .subject(file.path.text())
                .only_warn_if(is_in_doubt)
                .fix_in_files(edit);
        }
    }
}

/// The message, and whether the fault is certain.
type Fault = (&'static str, bool);

/// The generated YAML strips the first line's indent from every line, and Go skips line breaks but no spaces.
fn under_ignition(encoding: &str, content: &str) -> Option<Fault> {
    let is_base64 = |text: &str| GO_BASE64.decode(text).is_ok();
    if encoding != "base64" || is_base64(content.trim_end_matches('\n')) {
        return None;
    }
    let indent = content.lines().find_map(|line| line.bytes().position(|byte| byte != b' ')).unwrap_or(content.len());
    let unindented =
        content.lines().map(|line| line.get(indent.min(line.len() - line.trim_start().len())..).unwrap_or(line));
    if is_base64(&unindented.collect::<String>().replace('\r', "")) {
        None
    } else if is_base64(&content.split_ascii_whitespace().collect::<String>()) {
        Some((
            "the base64 has spaces in it, so no bootstrap data is rendered; remove them, or write | in place of >",
            true,
        ))
    } else {
        Some(("the content is not base64, so no bootstrap data is rendered; encode it, or remove encoding", true))
    }
}

fn under_cloud_config(encoding: &str, content: &str) -> Option<Fault> {
    if encoding == "gzip" && !content.trim().is_empty() {
        let message = "the content is text and not gzip, so cloud-init writes neither this file nor later ones; \
            use gzip+base64, or remove encoding";
        return Some((message, true));
    }
    let fault = match decode_base64(content) {
        _ if !matches!(encoding, "base64" | "gzip+base64") => return None,
        Decoding::Fails => (
            "the content is not base64, so cloud-init writes neither this file nor later ones; \
             encode it, or remove encoding",
            true,
        ),
        Decoding::DropsText => {
            ("the content is not base64, so cloud-init writes garbage; encode it, or remove encoding", false)
        }
        Decoding::Decodes if encoding == "base64" => return None,
        Decoding::Decodes => {
            let start: String = content.chars().filter(|c| !c.is_ascii_whitespace()).take(GZIP_START.len()).collect();
            if start.is_empty() || start == GZIP_START {
                return None;
            }
            (NOT_COMPRESSED, true)
        }
    };
    // Jinja or Scaleway's template may print the base64.
    Some(fault).filter(|_| !["{{", "{%", "{#", "[[["].iter().any(|tag| content.contains(tag)))
}
