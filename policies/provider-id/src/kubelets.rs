//! What the config of each bootstrap provider says of how a kubelet registers its Node.

use capi_model::flags::Program;
use capi_model::kubeadm::{Arg, Component, is_control_plane};
use capi_model::{Bootstrap, Kind, Node, Object, Path, Role, Text, talos};

/// The kubelet of one kind of node that a config serves.
pub(crate) struct Kubelet<'a> {
    /// Where its flags are, or would be.
    pub(crate) path: Path,
    pub(crate) flags: Vec<Arg<'a>>,
    /// The field that names its Node, if the provider has one.
    pub(crate) node_name: Option<Text<'a>>,
}

impl<'a> Kubelet<'a> {
    /// Whether objects of this kind set kubelets up.
    pub(crate) fn fits(kind: Kind) -> bool {
        Bootstrap::fits(kind) || matches!(kind.provider(), "talos" | "ck8s" | "k0smotron")
    }

    /// One kubelet, or for kubeadm's control plane that of the first machine and that of the later ones.
    pub(crate) fn all_in(object: &'a Object<'a>) -> Vec<Self> {
        let config = config(object);
        let mut lists = Bootstrap::of(object).map(|config| config.kubelet_flags()).unwrap_or_default();
        let mut last_list = || lists.pop().unwrap_or_default();
        let (path, flags, node_name) = match object.kind.provider() {
            "kubeadm" => {
                let blocks = ["joinConfiguration", "initConfiguration"];
                let used = blocks.into_iter().take(if is_control_plane(object.kind) { 2 } else { 1 });
                let kubelets = used.map(|block| {
                    let registration = config.child(block).child("nodeRegistration");
                    Self { path: registration.path(), flags: last_list(), node_name: Some(registration.text("name")) }
                });
                return kubelets.collect();
            }
            // RKE2's provider never reads `nodeName`.
            "rke2" => (config.descend("agentConfig.kubelet").path(), last_list(), None),
            "k3s" => {
                let agent = config.child("agentConfig");
                (agent.path(), last_list(), Some(agent.text("nodeName")))
            }
            "ck8s" => {
                let entries = config.text_entries("extraKubeletArgs");
                let flags = entries.iter().map(|(name, value)| flag(name, value.text(), &value.path)).collect();
                (entries.path.clone(), flags, Some(config.text("nodeName")))
            }
            "k0smotron" => {
                let programs = Program::all_of(object, false);
                let kubelets = programs.iter().filter(|program| program.component == Component::Kubelet);
                let flags = kubelets.flat_map(|program| &program.flags);
                (config.path(), flags.map(|given| flag(given.written_name, given.text(), &given.path)).collect(), None)
            }
            // Talos's flags are inside patches, which only `mentions` looks at.
            _ if talos::Config::fits(object.kind) => (config.path(), Vec::new(), None),
            _ => return Vec::new(),
        };
        vec![Self { path, flags, node_name }]
    }

    /// The flag of this name, unless its value is empty. Of a repeated flag, the kubelet takes the last.
    pub(crate) fn flag(&self, name: &str) -> Option<&Arg<'a>> {
        self.flags.iter().rfind(|flag| flag.name == name).filter(|flag| !matches!(flag.value, "" | "\"\""))
    }
}

/// The bootstrap config: that which a control plane embeds, or else the object's own fields.
pub(crate) fn config<'a>(object: &'a Object<'a>) -> Node<'a> {
    let embedded = match (object.kind.provider(), object.kind.role) {
        (_, Role::BootstrapConfig | Role::BootstrapTemplate) => "",
        ("kubeadm", _) => "kubeadmConfigSpec",
        ("k3s", _) => "kthreesConfigSpec",
        ("ck8s", _) => "spec",
        ("k0smotron", _) => "k0sConfigSpec",
        ("talos", _) => "controlPlaneConfig",
        _ => "",
    };
    object.fields().descend(embedded)
}

/// Whether a file, a command or a patch of the config holds one of these words, or may do so unseen.
pub(crate) fn may_mention(object: &Object<'_>, words: &[&str]) -> bool {
    let has_word = |text: &str| words.iter().any(|word| text.contains(word));
    let Some(config) = Bootstrap::of(object) else {
        // The words may be keys, as in a JSON patch.
        return object.to_json().get("spec").is_some_and(|spec| has_word(&spec.to_string()));
    };
    let configures_kubelet = |path: &str| path.contains("kubelet") || config.names_config_file(path);
    config.early_texts().into_iter().any(has_word)
        || config.late_commands().iter().any(|command| has_word(command.text()))
        || config.runs_unseen_script()
        || config.files().iter().any(|file| file.is_opaque() && configures_kubelet(file.path.text()))
}

fn flag<'a>(name: &'a str, value: &'a str, path: &Path) -> Arg<'a> {
    Arg { name: name.trim_start_matches('-'), value, path: path.clone() }
}
