//! The programs that kubeadm starts, and their extra arguments.

use std::fmt;

use crate::document::Node;
use crate::{List, Path, Text, contains};

/// A program that takes extra arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Component {
    Kubelet,
    ApiServer,
    ControllerManager,
    Scheduler,
    Etcd,
}

/// An extra argument: a map entry in v1beta1, a list item in v1beta2.
#[derive(Debug, Clone)]
pub struct Arg<'a> {
    /// The flag, without dashes.
    pub name: &'a str,
    /// Its value.
    pub value: &'a str,
    /// The entry or item.
    pub path: Path,
}

/// How one program is started. The fields have the API's names.
#[allow(missing_docs)]
pub struct ComponentSetup<'a> {
    pub component: Component,
    pub args: Vec<Arg<'a>>,
    pub extra_envs: List<()>,
    /// The `mountPath` of each extra volume.
    pub mount_paths: List<Text<'a>>,
}

impl<'a> Arg<'a> {
    /// Reads `name=value`, with or without leading dashes.
    pub(crate) fn from_string(item: &Text<'a>) -> Option<Self> {
        let (name, value) = item.text().trim_start_matches('-').split_once('=')?;
        Some(Self { name, value, path: item.path.clone() })
    }

    /// Reads `kubeletExtraArgs` as the kubelet gets them. systemd splits them at white space, so a value may go on with
    /// further flags.
    pub(super) fn read_for_kubelet(registration: &Node<'a>, has_maps: bool) -> Vec<Self> {
        let mut args = Vec::new();
        for arg in Self::read_all(registration, "kubeletExtraArgs", has_maps) {
            let flags = arg.split_for_kubelet();
            args.extend(flags.map(|(name, value)| Self {
                name,
                value: value.unwrap_or_default(),
                path: arg.path.clone(),
            }));
        }
        args
    }

    /// This flag, and those with which its value goes on. Only those can lack a value.
    pub(super) fn split_for_kubelet(&self) -> impl Iterator<Item = (&'a str, Option<&'a str>)> + use<'a> {
        let cut = |text: &'a str| split_at_next_flag(text).map_or((text, None), |(own, rest)| (own, Some(rest)));
        let (value, rest) = cut(self.value);
        let further = std::iter::successors(rest.map(cut), move |(_, rest)| rest.map(cut)).map(|(flag, _)| {
            let flag = flag.trim_end();
            flag.split_once(['=', ' ']).map_or((flag, None), |(name, value)| (name, Some(value.trim_start())))
        });
        std::iter::once((self.name, Some(value.trim_end()))).chain(further)
    }

    /// Reads a field of arguments. v1beta1 has maps where v1beta2 has lists.
    pub(super) fn read_all(node: &Node<'a>, key: &'static str, has_maps: bool) -> Vec<Self> {
        if has_maps {
            let entries = node.text_entries(key).into_items().into_iter();
            return entries.map(|(name, value)| Self { name, value: value.text(), path: value.path }).collect();
        }
        let read = |item: Node<'a>| {
            let (name, value) = (item.text("name"), item.text("value"));
            let path = if value.path.is_mistyped() { value.path.clone() } else { item.path() };
            Self { name: name.text(), value: value.text(), path }
        };
        node.list(key, read).into_items()
    }
}

/// The text before the first `--name` that systemd takes for a word of its own, and the text after its dashes.
fn split_at_next_flag(value: &str) -> Option<(&str, &str)> {
    if !contains(value, "--") {
        return None;
    }
    let (mut depth, mut quote) = (0_usize, None);
    for (at, byte) in value.bytes().enumerate() {
        match byte {
            b'{' | b'(' => depth += 1,
            b'}' | b')' => depth = depth.saturating_sub(1),
            b'"' | b'\'' if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            b' ' | b'\t' | b'\n' if depth == 0 && quote.is_none() => {
                let flag = value.get(at + 1..)?.strip_prefix("--");
                if let Some(flag) = flag.filter(|flag| flag.starts_with(|first: char| first.is_ascii_alphabetic())) {
                    return Some((value.get(..at)?, flag));
                }
            }
            _ => {}
        }
    }
    None
}

impl<'a> ComponentSetup<'a> {
    pub(super) fn read(component: Component, node: &Node<'a>, has_maps: bool) -> Self {
        let args = match component {
            Component::Kubelet => Arg::read_for_kubelet(node, has_maps),
            _ => Arg::read_all(node, "extraArgs", has_maps),
        };
        Self {
            component,
            args,
            extra_envs: node.unmasked().list("extraEnvs", drop),
            mount_paths: node.list("extraVolumes", |volume| volume.text("mountPath")),
        }
    }

    /// The argument of this name. Of a repeated flag, the program takes the last.
    pub fn arg(&self, name: &str) -> Option<&Arg<'a>> {
        self.args.iter().rfind(|arg| arg.name == name)
    }
}

impl fmt::Display for Component {
    /// The program's file name.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Kubelet => "kubelet",
            Self::ApiServer => "kube-apiserver",
            Self::ControllerManager => "kube-controller-manager",
            Self::Scheduler => "kube-scheduler",
            Self::Etcd => "etcd",
        })
    }
}
