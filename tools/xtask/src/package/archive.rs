//! Archives whose bytes depend on the files' names and content alone.

use std::collections::BTreeMap;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use tar::{Builder, EntryType, Header};

/// The time of every file. It is not 0, because some tools warn of that.
const NEW_YEAR_2000: u64 = 946_684_800;

/// Files below one folder.
pub(super) struct Archive {
    folder: String,
    files: BTreeMap<String, (u32, Vec<u8>)>,
}

impl Archive {
    pub(super) fn new(folder: &str) -> Self {
        Self { folder: folder.into(), files: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, path: &str, content: Vec<u8>) {
        self.files.insert(path.into(), (0o644, content));
    }

    pub(super) fn add_program(&mut self, path: &str, content: Vec<u8>) {
        self.files.insert(path.into(), (0o755, content));
    }

    pub(super) fn to_tar_gz(&self) -> Result<Vec<u8>> {
        let mut builder = Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        for (path, (mode, content)) in &self.files {
            let mut header = Header::new_gnu();
            header.set_entry_type(EntryType::Regular);
            header.set_size(content.len().try_into()?);
            header.set_mode(*mode);
            header.set_mtime(NEW_YEAR_2000);
            header.set_uid(0);
            header.set_gid(0);
            builder.append_data(&mut header, format!("{}/{path}", self.folder), content.as_slice())?;
        }
        Ok(builder.into_inner()?.finish()?)
    }
}
