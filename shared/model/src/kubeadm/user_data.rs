//! The part of a `KubeadmConfigSpec` that cloud-init or Ignition carries out.

use crate::document::Node;
use crate::{Field, List, Object, Path, Text};

/// Files, commands, users and disks. The fields have the API's names.
#[allow(missing_docs)]
pub struct UserData<'a> {
    pub format: Text<'a>,
    pub files: List<File<'a>>,
    pub boot_commands: List<Text<'a>>,
    pub pre_kubeadm_commands: List<Text<'a>>,
    pub post_kubeadm_commands: List<Text<'a>>,
    pub users: List<User<'a>>,
    pub partitions: List<Partition<'a>>,
    pub filesystems: List<Filesystem<'a>>,
    pub mounts: List<List<Text<'a>>>,
    pub ntp: Ntp<'a>,
    pub use_experimental_retry_join: Field<bool>,
    pub has_ignition_block: Field<bool>,
    pub additional_config: Text<'a>,
    pub strict: Field<bool>,
}

/// An item of `files`.
#[allow(missing_docs)]
pub struct File<'a> {
    pub path: Text<'a>,
    pub permissions: Text<'a>,
    pub encoding: Text<'a>,
    pub append: Field<bool>,
    pub content: Text<'a>,
    /// Whether the controller renders the content as a Go template first.
    pub is_go_template: bool,
    /// Whether the content comes from a Secret, where no policy sees it.
    pub is_from_secret: bool,
}

/// An item of `users`, without its password.
#[allow(missing_docs)]
pub struct User<'a> {
    pub name: Text<'a>,
    pub gecos: Text<'a>,
    pub groups: Text<'a>,
    pub sudo: Text<'a>,
    pub inactive: Field<bool>,
    pub lock_password: Field<bool>,
    pub ssh_authorized_keys: List<Text<'a>>,
}

/// An item of `diskSetup.partitions`.
#[allow(missing_docs)]
pub struct Partition<'a> {
    pub device: Text<'a>,
    pub layout: Field<bool>,
    pub table_type: Text<'a>,
    pub disk_layout: List<()>,
}

/// An item of `diskSetup.filesystems`.
#[allow(missing_docs)]
pub struct Filesystem<'a> {
    pub device: Text<'a>,
    pub filesystem: Text<'a>,
    pub label: Text<'a>,
    pub overwrite: Field<bool>,
    pub partition: Text<'a>,
    pub replace_fs: Text<'a>,
}

/// The `ntp` block.
#[allow(missing_docs)]
pub struct Ntp<'a> {
    pub path: Path,
    pub enabled: Field<bool>,
    pub servers: List<Text<'a>>,
}

impl<'a> UserData<'a> {
    /// The view, if the object is of a kubeadm kind.
    pub fn of(object: &'a Object<'a>) -> Option<Self> {
        let spec = super::config_spec(object)?;
        let (disks, ntp) = (spec.child("diskSetup"), spec.child("ntp"));
        let container_linux = spec.child("ignition").child("containerLinuxConfig");
        Some(Self {
            format: spec.text("format"),
            files: spec.list("files", File::read),
            boot_commands: spec.texts("bootCommands"),
            pre_kubeadm_commands: spec.texts("preKubeadmCommands"),
            post_kubeadm_commands: spec.texts("postKubeadmCommands"),
            users: spec.list("users", User::read),
            partitions: disks.list("partitions", Partition::read),
            filesystems: disks.list("filesystems", Filesystem::read),
            mounts: spec.rows("mounts"),
            ntp: Ntp { path: ntp.path(), enabled: ntp.flag("enabled"), servers: ntp.texts("servers") },
            use_experimental_retry_join: spec.flag("useExperimentalRetryJoin"),
            has_ignition_block: spec.is_filled("ignition"),
            additional_config: container_linux.long_text("additionalConfig"),
            strict: container_linux.flag("strict"),
        })
    }

    /// Every text that can act before kubeadm runs: commands, unencoded files and `additionalConfig`.
    pub fn early_texts(&self) -> impl Iterator<Item = &'a str> {
        let commands = self.boot_commands.iter().chain(self.pre_kubeadm_commands.iter());
        commands
            .chain(self.files.iter().filter_map(File::plain_content))
            .chain([&self.additional_config])
            .map(Text::text)
    }

    /// The [early texts](Self::early_texts), and then the commands that follow kubeadm.
    pub fn all_texts(&self) -> impl Iterator<Item = &'a str> {
        self.early_texts().chain(self.post_kubeadm_commands.iter().map(Text::text))
    }
}

impl<'a> File<'a> {
    pub(crate) fn read(node: Node<'a>) -> Self {
        Self {
            path: node.text("path"),
            permissions: node.text("permissions"),
            encoding: node.text("encoding"),
            append: node.flag("append"),
            content: node.long_text("content"),
            is_go_template: node.text("contentFormat").text() == "Template",
            is_from_secret: node.is_filled("contentFrom").is_true(),
        }
    }

    /// The content, if it is inline and not encoded.
    pub fn plain_content(&self) -> Option<&Text<'a>> {
        (self.encoding.filled().is_none() && self.content.filled().is_some()).then_some(&self.content)
    }

    /// Whether the content is encoded or in a Secret.
    pub fn is_opaque(&self) -> bool {
        self.is_from_secret || self.encoding.filled().is_some()
    }
}

impl<'a> User<'a> {
    fn read(node: Node<'a>) -> Self {
        Self {
            name: node.text("name"),
            gecos: node.text("gecos"),
            groups: node.text("groups"),
            sudo: node.text("sudo"),
            inactive: node.flag("inactive"),
            lock_password: node.flag("lockPassword"),
            ssh_authorized_keys: node.texts("sshAuthorizedKeys"),
        }
    }
}

impl<'a> Partition<'a> {
    fn read(node: Node<'a>) -> Self {
        Self {
            device: node.text("device"),
            layout: node.flag("layout"),
            table_type: node.text("tableType"),
            disk_layout: node.list("diskLayout", drop),
        }
    }
}

impl<'a> Filesystem<'a> {
    fn read(node: Node<'a>) -> Self {
        Self {
            device: node.text("device"),
            filesystem: node.text("filesystem"),
            label: node.text("label"),
            overwrite: node.flag("overwrite"),
            partition: node.text("partition"),
            replace_fs: node.text("replaceFS"),
        }
    }
}
