//! Whether a file has to do with Cluster API. A repository's other files are none of our business.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::MAX_DOCUMENT_BYTES;

const GROUP: &str = "cluster.x-k8s.io";

pub(super) fn mentions(text: &str) -> bool {
    text.contains(GROUP)
}

/// Whether the group stands as an object's or a reference's, and not just in a label, a role or a comment.
pub(super) fn declares(text: &str) -> bool {
    text.match_indices(GROUP).any(|(at, _)| {
        let before = &text[text.floor_char_boundary(at.saturating_sub(60))..at];
        let key = before.rsplit('\n').next().unwrap_or_default().to_ascii_lowercase();
        let is_version = matches!(text.as_bytes()[at + GROUP.len()..], [b'/', b'v', b'0'..=b'9', ..]);
        (is_version && !key.trim_start().starts_with('#')) || key.contains("apiversion") || key.contains("apigroup:")
    })
}

/// The same for the start of a file that may be very large, or in no known encoding.
pub(super) fn file_mentions(path: &Path) -> io::Result<bool> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_DOCUMENT_BYTES as u64).read_to_end(&mut bytes)?;
    // What is left of UTF-16 without its zeros is ASCII.
    if bytes.contains(&0) {
        bytes.retain(|byte| *byte != 0);
    }
    Ok(mentions(&String::from_utf8_lossy(&bytes)))
}

/// Whether an object's API version is in one of the groups of Cluster API and its providers.
pub(crate) fn is_cluster_api(api_version: &str) -> bool {
    api_version.split('/').next().is_some_and(|group| group.ends_with(GROUP))
}
