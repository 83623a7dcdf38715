//! The view of Talos's rules: one config, with what its patches set.

use capi_engine::{Context, Subject};
use capi_model::{Node, Path, Release, Role, Text, Version};

use super::outline::{DEPTH, KEY_LIMIT, outline};

/// A patch's path is shorter than this. Each key below it copies the path, so a longer one is passed over.
const POINTER_LIMIT: usize = 256;

/// A TalosConfig, its template, or one entry of a control plane's `controlPlaneConfig`.
pub(super) struct Config<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) fields: Node<'a>,
    /// Whether it is the `init` entry of a control plane, which only the first machine gets.
    pub(super) is_init_entry: bool,
    pub(super) generate_type: Text<'a>,
    /// In the order in which they are applied.
    pub(super) settings: Vec<Setting>,
}

/// A key of the machine configuration that a patch writes.
pub(super) struct Setting {
    /// A dotted path, such as `machine.install.image`.
    pub(super) key: String,
    /// Empty for a mapping or a list.
    pub(super) value: String,
    /// The patch.
    pub(super) path: Path,
}

impl Subject for Config<'static> {
    type View<'a> = Config<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Config<'a>> {
        let object = context.object;
        let places: &[(&'static str, &str)] = match object.kind.role {
            Role::ControlPlane => &[
                ("controlPlaneConfig.init", "/spec/controlPlaneConfig/init"),
                ("controlPlaneConfig.controlplane", "/spec/controlPlaneConfig/controlplane"),
            ],
            Role::BootstrapTemplate => &[("", "/spec/template/spec")],
            _ => &[("", "/spec")],
        };
        let read = |&(dotted, pointer): &(&'static str, &str)| {
            let fields = object.fields().descend(dotted);
            let generate_type = fields.text("generateType");
            // Go clients write an unused `init` entry with empty values.
            generate_type.filled()?;
            let mut settings = json_settings(context, &fields, pointer);
            for patch in fields.texts("strategicPatches").iter() {
                let setting =
                    |(key, value): (String, &str)| Setting { key, value: value.into(), path: patch.path.clone() };
                settings.extend(outline(patch.text()).into_iter().map(setting));
            }
            Some(Config { context, fields, is_init_entry: dotted.ends_with("init"), generate_type, settings })
        };
        places.iter().filter_map(read).collect::<Vec<_>>()
    }
}

impl Config<'_> {
    /// The last patch that writes a key.
    pub(super) fn setting(&self, key: &str) -> Option<&Setting> {
        self.settings.iter().rfind(|setting| setting.key == key)
    }

    pub(super) fn is_generated(&self) -> bool {
        self.generate_type.text() != "none"
    }

    pub(super) fn is_for_workers(&self) -> bool {
        matches!(self.generate_type.text(), "worker" | "join")
    }

    /// The release of Talos for which the configuration is generated.
    pub(super) fn talos_release(&self) -> Option<Release> {
        Some(Version::parse(self.fields.text("talosVersion").text())?.release)
    }

    /// Whether any patch holds a word.
    pub(super) fn mentions(&self, word: &str) -> bool {
        !self.fields.find_texts(&|text| text.contains(word)).is_empty()
    }
}

/// What `configPatches` add or replace. `pointer` leads to `fields` in the object's JSON.
fn json_settings(context: &Context<'_>, fields: &Node<'_>, pointer: &str) -> Vec<Setting> {
    let patches = fields.list("configPatches", |patch| patch);
    if patches.is_empty() {
        return Vec::new();
    }
    let json = context.object.to_json();
    let written = json.pointer(pointer).and_then(|config| config.get("configPatches")?.as_array());
    let mut settings = Vec::new();
    for (patch, written) in patches.iter().zip(written.into_iter().flatten().filter(|patch| !patch.is_null())) {
        let (target, value) = (patch.text("path").text().trim_start_matches('/'), written.get("value"));
        let is_write = matches!(patch.text("op").text(), "add" | "replace") && target.len() < POINTER_LIMIT;
        let mut pending = Vec::from_iter(value.filter(|_| is_write).map(|value| (target.replace('/', "."), value)));
        while let Some((key, value)) = pending.pop() {
            let members = value.as_object().filter(|_| key.matches('.').count() + 1 < DEPTH).into_iter().flatten();
            let plain = members.filter(|(name, _)| name.len() < KEY_LIMIT);
            pending.extend(plain.map(|(name, member)| (format!("{key}.{name}"), member)));
            let text = value.as_str().map(String::from).or_else(|| value.as_bool().map(|flag| flag.to_string()));
            settings.push(Setting { key, value: text.unwrap_or_default(), path: patch.path() });
        }
    }
    settings
}
