//! The flags that a config or a control plane gives to Kubernetes' programs, however its provider spells them.

use std::borrow::Cow;

use crate::document::Node;
use crate::kubeadm::{self, Component};
use crate::providers::{FlagField, Spelling};
use crate::{Bootstrap, Kind, Object, Path, Role, Text, masks_of, split_at_first, split_outside_placeholders};

/// One program, and the flags that the object adds to those of its provider.
#[non_exhaustive]
pub struct Program<'a> {
    /// Which program it is.
    pub component: Component,
    /// The flags, in the order in which they are written.
    pub flags: Vec<Flag<'a>>,
    /// The folder of the kubeadm patches that may change the program's settings.
    pub patches_directory: Option<&'a str>,
}

/// A flag as the program reads it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Flag<'a> {
    /// What follows the two dashes. Any dashes beyond those are still there.
    pub written_name: &'a str,
    /// The same with `-` for `_`, as the programs read it.
    pub name: Cow<'a, str>,
    /// The value, if one is written as a string.
    pub value: Option<&'a str>,
    /// Whether the program gets it without dashes, and so takes it for a command.
    pub lacks_dashes: bool,
    /// The entry or item.
    pub path: Path,
}

impl<'a> Program<'a> {
    /// Whether objects of this kind pass flags on.
    pub fn fits(kind: Kind) -> bool {
        kind.is_kubeadm() || fields_of(kind).next().is_some()
    }

    /// The programs that get flags from an object. With `for_workers`, the caller knows that workers use it.
    pub fn all_of(object: &'a Object<'a>, for_workers: bool) -> Vec<Self> {
        let mut programs = kubeadm::programs(object, for_workers);
        for field in fields_of(object.kind) {
            let mut flags = read_field(&object.body(), field, object.kind.role);
            flags.retain(|flag| !field.not_passed_on.contains(&&*flag.name));
            match programs.iter_mut().find(|program| program.component == field.component) {
                // A flag that is written out replaces the one that the provider would build from a list.
                Some(program) if matches!(field.spelling, Spelling::ValuesOf(name) if program.flag(name).is_some()) => {
                }
                Some(program) => program.flags.extend(flags),
                None => programs.push(Self { component: field.component, flags, patches_directory: None }),
            }
        }
        programs.retain(|program| !program.flags.is_empty());
        programs
    }

    /// The field masks with which a look-up brings a worker's flags and its [`own_version`].
    pub fn worker_masks(kind: Kind) -> Vec<String> {
        masks_of(kind, |object| _ = (Program::all_of(object, true), own_version(object)))
    }

    /// The flag of this name. Of a repeated flag, the program takes the last.
    pub fn flag(&self, name: &str) -> Option<&Flag<'a>> {
        self.flags.iter().rfind(|flag| flag.name == name)
    }
}

impl<'a> Flag<'a> {
    pub(crate) fn new(written: &'a str, value: Option<&'a str>, path: &Path) -> Self {
        // The program splits at the first `=`, so the value is then more than what is written as the value.
        let (written_name, value) = split_at_first(written, b'=').map_or((written, value), |(name, _)| (name, None));
        let name = if written_name.contains('_') { written_name.replace('_', "-").into() } else { written_name.into() };
        Self { written_name, name, value, lacks_dashes: false, path: path.clone() }
    }

    /// The value, or `""`.
    pub fn text(&self) -> &'a str {
        self.value.unwrap_or_default()
    }
}

/// The field in which the object itself says which Kubernetes version gets its flags. It overrides that of its machines.
pub fn own_version<'a>(object: &'a Object<'a>) -> Option<Text<'a>> {
    match object.kind.role {
        Role::ControlPlane => Some(object.spec().text("version")),
        Role::BootstrapConfig | Role::BootstrapTemplate => {
            Some(object.body().text(object.kind.descriptor().flags.config_version?))
        }
        _ => None,
    }
}

/// Whether the flags of a provider other than kubeadm may be replaced by further configuration on the node.
pub fn may_be_replaced(object: &Object<'_>) -> bool {
    object.kind.descriptor().flags.has_other_sources
        || Bootstrap::of(object)
            .filter(|_| !object.kind.is_kubeadm())
            .is_some_and(|config| config.any_text(|text| config.names_config_file(text)) || config.runs_unseen_script())
}

fn fields_of(kind: Kind) -> impl Iterator<Item = &'static FlagField> {
    kind.descriptor().flags.fields.iter().filter(move |field| field.kinds.contains(&kind.name))
}

fn read_field<'a>(body: &Node<'a>, field: &FlagField, role: Role) -> Vec<Flag<'a>> {
    let items = || body.at(field.field, Node::texts).into_items();
    match field.spelling {
        Spelling::Map => {
            let entries = body.at(field.field, Node::untyped_entries);
            entries.iter().map(|(name, value)| Flag::new(name, value.filled(), &value.path)).collect()
        }
        Spelling::K3s => items().iter().map(read_k3s).collect(),
        Spelling::Words => read_words(items().iter().map(|item| (item.text(), &item.path))),
        Spelling::ValuesOf(name) => items().iter().map(|item| Flag::new(name, item.value, &item.path)).collect(),
        Spelling::K0sArguments => read_k0s_kubelet(&items(), role),
    }
}

fn split(word: &str) -> (&str, Option<&str>) {
    word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)))
}

/// k3s-io/k3s, pkg/util/args.go
fn read_k3s<'a>(item: &Text<'a>) -> Flag<'a> {
    let (name, value) = split(item.text());
    // It takes dashes off twice. A final `+` or `-` says where the value goes among its own.
    let name = name.strip_prefix("----").or(name.strip_prefix("--")).unwrap_or(name);
    Flag::new(name.trim_end_matches(['+', '-']), value, &item.path)
}

fn read_words<'a, 'p>(words: impl Iterator<Item = (&'a str, &'p Path)>) -> Vec<Flag<'a>> {
    let (mut flags, mut may_be_value) = (Vec::new(), false);
    for (word, path) in words.filter(|(word, _)| !word.is_empty()) {
        let (name, value) = split(word);
        match name.strip_prefix("--") {
            Some(name) => flags.push(Flag::new(name, value.filter(|value| !value.is_empty()), path)),
            // `-v` is the one flag that has a short form.
            None if may_be_value || name.starts_with("-v") => {}
            None => flags.push(Flag { lacks_dashes: true, ..Flag::new(name.trim_start_matches('-'), value, path) }),
        }
        may_be_value = word.starts_with('-') && value.is_none();
    }
    flags
}

/// k0sproject/k0smotron, internal/controller/bootstrap/common.go
fn read_k0s_kubelet<'a>(arguments: &[Text<'a>], role: Role) -> Vec<Flag<'a>> {
    let makes_worker =
        |argument: &Text<'_>| matches!(split(argument.text()), ("--enable-worker" | "--single", None | Some("true")));
    if role == Role::ControlPlane && !arguments.iter().any(makes_worker) {
        return Vec::new();
    }
    let mut flags = read_words(arguments.iter().flat_map(|argument| {
        let list = argument.text().strip_prefix("--kubelet-extra-args").and_then(|rest| rest.strip_prefix(['=', ' ']));
        let words = split_outside_placeholders(list.unwrap_or_default().trim_matches(['"', '\'']), ' ');
        words.map(|word| (word.trim(), &argument.path))
    }));
    if flags.iter().all(|flag| flag.name != "node-labels") {
        flags.extend(arguments.iter().filter_map(|argument| {
            let labels = argument.text().strip_prefix("--labels")?.strip_prefix(['=', ' '])?;
            Some(Flag::new("node-labels", labels.split_whitespace().next(), &argument.path))
        }));
    }
    flags
}
