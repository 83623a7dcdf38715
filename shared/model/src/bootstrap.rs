//! What the configs of all bootstrap providers have in common: a format, files, commands and the kubelet's flags.

use crate::document::Node;
use crate::kubeadm::{Arg, File, Format, is_control_plane};
use crate::providers::{BootstrapLayout, KubeletFlags};
use crate::{Kind, List, Object, Text};

/// A bootstrap config, alone, in a template or in a control plane. Each part is read when it is asked for, so that a
/// look-up can leave out the files and commands.
#[derive(Clone)]
pub struct Bootstrap<'a> {
    /// The object that holds the config.
    pub object: &'a Object<'a>,
    pub(crate) layout: &'static BootstrapLayout,
    pub(crate) config: Node<'a>,
}

/// A config's commands, sorted by where they stand in the node's shell scripts.
#[non_exhaustive]
pub struct Scripts<'a> {
    /// A script of its own, which cloud-init runs early in every boot.
    pub at_boot: Vec<Text<'a>>,
    /// What precedes the command that starts the node, in one script with it.
    pub before_start: Vec<Text<'a>>,
    /// What follows that command in the same script.
    pub after_start: Vec<Text<'a>>,
}

impl<'a> Bootstrap<'a> {
    /// Whether objects of this kind hold a config that the model can read.
    pub fn fits(kind: Kind) -> bool {
        kind.descriptor().bootstrap.is_some()
    }

    /// The view, if the object's kind [fits](Self::fits).
    pub fn of(object: &'a Object<'a>) -> Option<Self> {
        let layout = object.kind.descriptor().bootstrap.as_ref()?;
        let body = object.body();
        let config = if is_control_plane(object.kind) { body.descend(layout.in_control_plane) } else { body };
        Some(Self { object, layout, config })
    }

    /// The field that chooses the format, if the provider has one.
    pub fn format_field(&self) -> Option<Text<'a>> {
        Some(self.config.at(self.layout.format?, Node::text))
    }

    /// The format, unless the config asks for one of which nothing is known.
    pub fn format(&self) -> Option<Format> {
        self.format_field().map_or(Some(Format::CloudConfig), |field| Format::read(&field))
    }

    /// Whether the bootstrap provider marks the data as a Jinja template for cloud-init.
    pub fn is_jinja_template(&self) -> bool {
        self.layout.has_jinja_header && self.format() == Some(Format::CloudConfig)
    }

    /// The files that the config writes.
    pub fn files(&self) -> List<File<'a>> {
        self.config.at(self.layout.files, |node, key| node.list(key, File::read))
    }

    /// The commands that run before the node starts or joins a cluster.
    pub fn early_commands(&self) -> Vec<Text<'a>> {
        self.commands(self.layout.early_commands)
    }

    /// The commands that run after the node has started or joined a cluster.
    pub fn late_commands(&self) -> Vec<Text<'a>> {
        self.commands(self.layout.late_commands)
    }

    /// All commands, as the scripts that they become.
    pub fn scripts(&self) -> Scripts<'a> {
        let (at_boot, before_start): (Vec<_>, Vec<_>) =
            self.layout.early_commands.iter().partition(|field| Some(**field) == self.layout.boot_commands);
        Scripts {
            at_boot: self.commands(&at_boot),
            before_start: self.commands(&before_start),
            after_start: self.late_commands(),
        }
    }

    /// Further configuration that goes to cloud-init or Ignition as text.
    pub fn additional_texts(&self) -> Vec<Text<'a>> {
        self.layout.additional_texts.iter().map(|field| self.config.at(field, Node::long_text)).collect()
    }

    /// Every text that can act before the kubelet starts: commands, unencoded files and additional configuration.
    pub fn early_texts(&self) -> Vec<&'a str> {
        let (commands, files, additional) = (self.early_commands(), self.files(), self.additional_texts());
        commands.iter().chain(files.iter().filter_map(File::plain_content)).chain(&additional).map(Text::text).collect()
    }

    /// Whether an early command names a file of the config whose content is encoded or in a Secret.
    pub fn runs_unseen_script(&self) -> bool {
        let (commands, files) = (self.early_commands(), self.files());
        let words: std::collections::BTreeSet<_> =
            commands.iter().flat_map(|command| command.text().split([' ', '\n', ';', '"', '\''])).collect();
        files.iter().any(|file| file.is_opaque() && words.contains(file.path.text()))
    }

    /// Whether a text, such as a command, names the file on the node from which flags are taken, and so may edit it.
    pub fn names_config_file(&self, text: &str) -> bool {
        self.layout.config_paths.iter().any(|path| text.contains(path))
    }

    /// The kubelet's flags: one list for each kind of node that the config serves, such as the first and the later ones.
    pub fn kubelet_flags(&self) -> Vec<Vec<Arg<'a>>> {
        match self.layout.kubelet_flags {
            KubeletFlags::Read(read) => read(self.object),
            KubeletFlags::Strings(field) => {
                vec![self.config.at(field, Node::texts).iter().filter_map(Arg::from_string).collect()]
            }
        }
    }

    /// Whether any string in the config passes a test. This is cheap, since it builds no view.
    pub fn any_text(&self, test: impl Fn(&str) -> bool) -> bool {
        self.config.json().is_some_and(|json| json.any_text(&test))
    }

    fn commands(&self, fields: &[&'static str]) -> Vec<Text<'a>> {
        fields.iter().flat_map(|field| self.config.at(field, Node::texts).into_items()).collect()
    }
}
