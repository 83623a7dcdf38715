//! The strings that a bootstrap provider pastes into the YAML that it generates, without quotes.

use crate::document::Node;
use crate::{Bootstrap, Field, List, Text};

/// A config's users, disks, mounts and NTP servers, with every string that they have. Only kubeadm's configs have them.
pub struct Unquoted<'a> {
    /// `users`.
    pub accounts: List<Account<'a>>,
    /// The `device` of each of `diskSetup.partitions`.
    pub partitioned_devices: List<Text<'a>>,
    /// `diskSetup.filesystems`.
    pub filesystems: List<FilesystemSetup<'a>>,
    /// `mounts`.
    pub mounts: List<List<Text<'a>>>,
    /// `ntp.enabled`, without which Ignition gets no servers.
    pub ntp_enabled: Field<bool>,
    /// `ntp.servers`.
    pub ntp_servers: List<Text<'a>>,
}

/// An item of `users`. The fields have the API's names.
#[allow(missing_docs)]
pub struct Account<'a> {
    pub name: Text<'a>,
    /// A password's hash, which no message may repeat.
    pub passwd: Text<'a>,
    pub gecos: Text<'a>,
    pub groups: Text<'a>,
    pub home_dir: Text<'a>,
    pub shell: Text<'a>,
    pub primary_group: Text<'a>,
    pub sudo: Text<'a>,
    pub ssh_authorized_keys: List<Text<'a>>,
}

/// An item of `diskSetup.filesystems`. The fields have the API's names.
#[allow(missing_docs)]
pub struct FilesystemSetup<'a> {
    pub device: Text<'a>,
    pub filesystem: Text<'a>,
    pub label: Text<'a>,
    pub partition: Text<'a>,
    pub replace_fs: Text<'a>,
    pub extra_opts: List<Text<'a>>,
}

impl<'a> Bootstrap<'a> {
    /// The `owner` of each of the [`files`](Self::files), in their order.
    pub fn file_owners(&self) -> List<Text<'a>> {
        self.config.at(self.layout.files, |node, key| node.list(key, |file| file.text("owner")))
    }

    /// The unquoted strings outside `files`, if this is one of kubeadm's configs.
    pub fn unquoted(&self) -> Option<Unquoted<'a>> {
        let disks = self.object.kind.is_kubeadm().then(|| self.config.child("diskSetup"))?;
        let ntp = self.config.child("ntp");
        Some(Unquoted {
            accounts: self.config.list("users", Account::read),
            partitioned_devices: disks.list("partitions", |partition| partition.text("device")),
            filesystems: disks.list("filesystems", FilesystemSetup::read),
            mounts: self.config.rows("mounts"),
            ntp_enabled: ntp.flag("enabled"),
            ntp_servers: ntp.texts("servers"),
        })
    }
}

impl<'a> Account<'a> {
    fn read(node: Node<'a>) -> Self {
        Self {
            name: node.text("name"),
            passwd: node.text("passwd"),
            gecos: node.text("gecos"),
            groups: node.text("groups"),
            home_dir: node.text("homeDir"),
            shell: node.text("shell"),
            primary_group: node.text("primaryGroup"),
            sudo: node.text("sudo"),
            ssh_authorized_keys: node.texts("sshAuthorizedKeys"),
        }
    }
}

impl<'a> FilesystemSetup<'a> {
    fn read(node: Node<'a>) -> Self {
        Self {
            device: node.text("device"),
            filesystem: node.text("filesystem"),
            label: node.text("label"),
            partition: node.text("partition"),
            replace_fs: node.text("replaceFS"),
            extra_opts: node.texts("extraOpts"),
        }
    }
}
