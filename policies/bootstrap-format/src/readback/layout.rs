//! Where and how a bootstrap provider writes each field. kubeadm's, RKE2's and k3s's providers agree on the fields that
//! they share.

use capi_model::kubeadm::{File, Format, Settings};
use capi_model::{Account, Bootstrap, Segment, Text, Unquoted};

use super::plain::{has_odd_character, is_plain_block, is_plain_scalar};
use super::python;
use super::style::{Frame, Style};

/// A string of the config, and its place in the generated YAML.
pub(crate) struct Slot<'a> {
    pub(crate) field: Text<'a>,
    /// The field's text, or the part of it that goes here.
    pub(crate) text: &'a str,
    /// The file, user or device that the field belongs to.
    pub(crate) subject: &'a str,
    pub(crate) role: Role,
    pub(crate) frame: Frame,
}

/// What the node does with a value. That decides which changes to it matter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Content,
    EncodedContent,
    /// Content that the controller first renders as a Go template.
    TemplateContent,
    Permissions,
    Command,
    /// A value in the configuration of kubeadm, RKE2 or the like.
    Setting,
    Gecos,
    Groups,
    Sudo,
    SshKey,
    MkfsArgument,
    /// Any other value that has to be a string.
    Text,
    /// A value that may as well be a number or the like.
    Scalar,
}

impl Slot<'_> {
    pub(crate) fn is_content(&self) -> bool {
        matches!(self.role, Role::Content | Role::EncodedContent | Role::TemplateContent)
    }

    /// Whether only the first machine's data has the field. Later machines get `clusterConfiguration` from the cluster.
    pub(crate) fn is_only_on_first_machine(&self) -> bool {
        self.field.path.is_init_only() || self.field.path.segments().contains(&Segment::Key("clusterConfiguration"))
    }
}

/// The fields that may not arrive as written, section by section in the provider's order. `with_jinja` adds those that can open or close
/// a Jinja tag.
pub(super) fn slots<'a>(config: &Bootstrap<'a>, format: Format, files: &[File<'a>], with_jinja: bool) -> Vec<Slot<'a>> {
    let mut layout = Layout { format, with_jinja, subject: "", slots: Vec::new() };
    match format {
        Format::CloudConfig => layout.cloud_config(config, files),
        Format::Ignition => layout.ignition(config, files),
    }
    layout.slots
}

struct Layout<'a> {
    format: Format,
    with_jinja: bool,
    /// The subject of the slots that are added next.
    subject: &'a str,
    slots: Vec<Slot<'a>>,
}

const fn bare(head: &'static str) -> Frame {
    Frame { head, style: Style::Bare }
}

impl<'a> Layout<'a> {
    fn cloud_config(&mut self, config: &Bootstrap<'a>, files: &[File<'a>]) {
        const FILE_FIELD: Frame = bare("files:\n-   key: ");
        const CONTENT: Frame = Frame { head: "files:\n-   key: |\n      ", style: Style::Block(6) };
        for (file, owner) in files.iter().zip(config.file_owners().iter()) {
            self.subject = file.path.text();
            self.add(&file.path, Role::Text, FILE_FIELD);
            self.add(owner, Role::Scalar, FILE_FIELD);
            self.add(&file.permissions, Role::Permissions, Frame { style: Style::SingleQuoted, ..FILE_FIELD });
            self.add_content(file, CONTENT);
        }
        // Settings and commands are quoted properly, so only Jinja can disturb them.
        if self.with_jinja {
            self.subject = "";
            self.settings(config);
            for command in config.early_commands().iter().chain(&config.late_commands()) {
                self.add(command, Role::Command, Frame { head: "commands:\n  - ", style: Style::GoQuoted });
            }
        }
        if let Some(unquoted) = config.unquoted() {
            self.cloud_config_sections(&unquoted);
        }
    }

    fn settings(&mut self, config: &Bootstrap<'a>) {
        const HEAD: &str = "settings:\n        key: ";
        match Settings::of(config.object) {
            Some(kubeadm) => {
                for field in kubeadm.find_texts(has_brace) {
                    self.add(&field, Role::Setting, Frame { head: HEAD, style: Style::Marshalled });
                }
            }
            // These providers write `name=value`, which needs no quotes for starting with a brace.
            None => {
                for flag in config.kubelet_flags().into_iter().flatten() {
                    let frame = Frame { head: "settings:\n        key: name=", style: Style::Line };
                    self.add(&Text { value: Some(flag.value), path: flag.path }, Role::Setting, frame);
                }
            }
        }
    }

    fn cloud_config_sections(&mut self, unquoted: &Unquoted<'a>) {
        const FIELD: Frame = bare("section:\n  - key: ");
        const ITEM: Frame = bare("section:\n  - key:\n      - ");
        self.subject = "";
        for server in unquoted.ntp_servers.iter() {
            self.add(server, Role::Text, bare("ntp:\n  servers:\n    - "));
        }
        for user in unquoted.accounts.iter() {
            self.add_account(user, FIELD, ITEM);
            self.add(&user.groups, Role::Groups, FIELD);
            self.add(&user.sudo, Role::Sudo, FIELD);
        }
        for device in unquoted.partitioned_devices.iter() {
            self.subject = device.text();
            self.add(device, Role::Text, FIELD);
        }
        for filesystem in unquoted.filesystems.iter() {
            self.subject = filesystem.device.text();
            self.add(&filesystem.label, Role::MkfsArgument, FIELD);
            self.add(&filesystem.filesystem, Role::Text, FIELD);
            self.add(&filesystem.device, Role::Text, FIELD);
            self.add(&filesystem.partition, Role::Scalar, FIELD);
            self.add(&filesystem.replace_fs, Role::Scalar, FIELD);
            filesystem.extra_opts.iter().for_each(|option| self.add(option, Role::MkfsArgument, ITEM));
        }
        for mount in unquoted.mounts.iter() {
            self.subject = mount.get(1).map_or("", Text::text);
            mount.iter().for_each(|column| self.add(column, Role::Scalar, bare("mounts:\n  - - ")));
        }
    }

    fn ignition(&mut self, config: &Bootstrap<'a>, files: &[File<'a>]) {
        const FIELD: Frame = bare("section:\n  list:\n    - key: ");
        const INNER_FIELD: Frame = bare("section:\n  list:\n    - key:\n        key: ");
        const ITEM: Frame = bare("section:\n  list:\n    - key:\n        - ");
        const OPTION: Frame = bare("section:\n  list:\n    - key:\n        key:\n          - ");
        const CONTENT: Frame =
            Frame { head: "section:\n  list:\n    - key:\n        key: |\n          ", style: Style::Block(10) };
        const SCRIPT: Frame =
            Frame { head: "section:\n  list:\n    - key:\n        key: |\n          first\n          ", ..CONTENT };
        const LINE: Frame =
            Frame { head: "section:\n  list:\n    - key:\n        key: |\n          first ", style: Style::Line };

        for (file, owner) in files.iter().zip(config.file_owners().iter()) {
            self.subject = file.path.text();
            self.add(&file.path, Role::Text, FIELD);
            for name in owner.text().split(':').take(2) {
                self.add_part(owner, name.trim(), Role::Text, INNER_FIELD);
            }
            self.add_content(file, CONTENT);
        }
        self.subject = "";
        for command in config.early_commands().iter().chain(&config.late_commands()) {
            // `bootCommands` are not written at all.
            if has_odd_character(command.text()) && !command.path.outline().any(|key| key == "bootCommands") {
                self.add(command, Role::Command, SCRIPT);
            }
        }

        let Some(unquoted) = config.unquoted() else { return };
        if unquoted.ntp_enabled.value.is_some() {
            unquoted.ntp_servers.iter().for_each(|server| self.add(server, Role::Text, LINE));
        }
        for user in unquoted.accounts.iter() {
            self.add_account(user, FIELD, ITEM);
            user.groups.text().split(", ").for_each(|group| self.add_part(&user.groups, group, Role::Groups, ITEM));
            self.add(&user.sudo, Role::Sudo, LINE);
        }
        for device in unquoted.partitioned_devices.iter() {
            self.subject = device.text();
            self.add(device, Role::Text, FIELD);
        }
        for filesystem in unquoted.filesystems.iter() {
            self.subject = filesystem.device.text();
            self.add(&filesystem.label, Role::Text, FIELD);
            self.add(&filesystem.device, Role::Text, INNER_FIELD);
            filesystem.extra_opts.iter().for_each(|option| self.add(option, Role::MkfsArgument, OPTION));
        }
    }

    /// Adds the fields of a user that both formats write alike.
    fn add_account(&mut self, user: &Account<'a>, field_frame: Frame, item_frame: Frame) {
        self.subject = user.name.text();
        for field in [&user.name, &user.passwd, &user.home_dir, &user.shell, &user.primary_group] {
            self.add(field, Role::Text, field_frame);
        }
        self.add(&user.gecos, Role::Gecos, field_frame);
        user.ssh_authorized_keys.iter().for_each(|key| self.add(key, Role::SshKey, item_frame));
    }

    fn add_content(&mut self, file: &File<'a>, frame: Frame) {
        let role = match (file.is_go_template, file.encoding.filled()) {
            (true, _) => Role::TemplateContent,
            (false, Some(_)) => Role::EncodedContent,
            (false, None) => Role::Content,
        };
        self.add(&file.content, role, frame);
    }

    fn add(&mut self, field: &Text<'a>, role: Role, frame: Frame) {
        self.add_part(field, field.text(), role, frame);
    }

    fn add_part(&mut self, field: &Text<'a>, text: &'a str, role: Role, frame: Frame) {
        if !text.is_empty() && (!is_plain(text, role, frame, self.format) || (self.with_jinja && has_brace(text))) {
            self.slots.push(Slot { field: field.clone(), text, subject: self.subject, role, frame });
        }
    }
}

fn has_brace(text: &str) -> bool {
    text.contains(['{', '}'])
}

/// Whether a text surely arrives as it is, unless Jinja changes it.
pub(super) fn is_plain(text: &str, role: Role, frame: Frame, format: Format) -> bool {
    match (frame.style, role) {
        (_, Role::Setting) | (Style::GoQuoted | Style::Marshalled, _) => true,
        (Style::Block(_), _) => is_plain_block(text, format == Format::CloudConfig),
        // A rule for sudo that starts otherwise may be YAML, meant for cloud-init.
        (Style::Line, Role::Sudo) if !text.starts_with("ALL") => false,
        (Style::Line, _) => !text.trim_end().contains('\n') && !has_odd_character(text),
        (Style::SingleQuoted, _) => text.bytes().all(|byte| matches!(byte, b'0'..=b'7')),
        (Style::Bare, Role::Scalar) => is_plain_scalar(text),
        (Style::Bare, _) => is_plain_scalar(text) && python::type_of_bare(text.trim_ascii_end()).is_none(),
    }
}
