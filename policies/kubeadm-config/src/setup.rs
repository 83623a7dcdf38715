//! A kubeadm config, and the Kubernetes release that it will meet.

use std::cell::OnceCell;

use capi_engine::{Context, Finding, Findings, Setting, Shape, Subject};
use capi_model::kubeadm::{Arg, Component, Settings};
use capi_model::{MachineGroup, Path, Release, Role, Version, has_placeholder};

use crate::editors::Editors;

pub(crate) const KUBERNETES_VERSION: Setting = Setting {
    name: "kubernetesVersion",
    about: "The version to assume where neither the object nor its user gives one.",
    shape: Shape::Text,
    expects: "a version such as v1.33.0",
    accepts: |text| Version::parse(text).is_some(),
    pattern: r"^v?[0-9]{1,4}\.[0-9]{1,4}(\.[0-9]{1,4})?([-+][-+.0-9A-Za-z]*)?$",
};

/// kubeadm's settings, in the request's object or in the config that it references.
pub(crate) struct Setup<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) kubeadm: Settings<'a>,
    release: Option<Release>,
    /// Whether the release is the setting's, taken because the config's user could not be read.
    is_release_a_guess: bool,
    editors: OnceCell<Editors>,
}

impl Subject for Setup<'static> {
    type View<'a> = Setup<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Setup<'a>> {
        Setup::read(context)
    }
}

impl<'a> Setup<'a> {
    fn read(context: &'a Context<'a>) -> Option<Self> {
        let object = context.object;
        let (kubeadm, machines) = match object.kind.role {
            Role::MachineDeployment | Role::MachinePool => {
                let machines = MachineGroup::of(object).filter(|machines| !machines.bypasses_config())?;
                let config = context.follow(machines.config_ref.as_ref().filter(|config| config.is_kubeadm())?)?;
                (Settings::for_workers(config)?, Some(machines))
            }
            Role::ControlPlane => (Settings::of(object)?, MachineGroup::of(object)),
            // Each user is judged with the config too. Here the newest stands for all, since most faults are removals.
            _ => match context.users().into_iter().max_by_key(MachineGroup::parsed_version) {
                Some(user) => (Settings::for_workers(object)?, Some(user)),
                None => (Settings::of(object)?, None),
            },
        };
        let given = machines
            .map(|machines| machines.version)
            .filter(|version| version.filled().is_some() || version.path.is_mistyped());
        let version = match &given {
            Some(version) => Version::parse(version.text()),
            None => context.settings.get(&KUBERNETES_VERSION).first().and_then(|text| Version::parse(text)),
        };
        if version.is_none() {
            context.note_missing_version();
        }
        let is_release_a_guess = given.is_none() && context.has_failed_lookup();
        Some(Self {
            context,
            kubeadm,
            release: version.map(|version| version.release),
            is_release_a_guess,
            editors: OnceCell::new(),
        })
    }

    /// Whether the release is known, and is 1.`minor` or later.
    pub(crate) fn is_from(&self, minor: u32) -> bool {
        self.release.is_some_and(|release| release >= Release::v1(minor))
    }

    /// Whether the release is known, and is earlier than 1.`minor`.
    pub(crate) fn is_before(&self, minor: u32) -> bool {
        self.release.is_some_and(|release| release < Release::v1(minor))
    }

    /// Every extra argument, with the program that gets it.
    pub(crate) fn args(&self) -> impl Iterator<Item = (Component, &Arg<'a>)> {
        self.kubeadm.components().flat_map(|setup| setup.args.iter().map(|arg| (setup.component, arg)))
    }

    /// Whether something on the node may change a flag before it is used. Only the judged object's own commands and
    /// files are seen, since a look-up does not bring them.
    pub(crate) fn may_change_on_node(&self, component: Component, word: &str) -> bool {
        let editors = self.editors.get_or_init(|| Editors::of(self.context.object, &self.kubeadm));
        editors.may_change(component, word)
    }

    /// Adds a finding about an argument that rests on the release. `word` is the part of it that is at fault.
    pub(crate) fn report_arg<'f>(
        &self,
        findings: &'f mut Findings,
        (component, arg): (Component, &Arg<'_>),
        word: &str,
        message: String,
    ) -> &'f mut Finding {
        self.report(findings, &arg.path, word, message).only_warn_if(self.may_change_on_node(component, word))
    }

    /// Adds a finding that rests on the release.
    pub(crate) fn report<'f>(
        &self,
        findings: &'f mut Findings,
        path: &Path,
        subject: &str,
        message: String,
    ) -> &'f mut Finding {
        findings.add(path, message).subject(subject).only_warn_if(self.is_release_a_guess)
    }
}

/// Whether part of a value is filled in on the node, or quoted for systemd.
pub(crate) fn is_templated(value: &str) -> bool {
    has_placeholder(value) || value.contains(['"', '\''])
}

/// Whether a list has a Jinja statement, or one of Scaleway's Go templates, which may drop some of its items.
pub(crate) fn may_leave_items_out(arg: &Arg<'_>) -> bool {
    arg.value.contains("{%") || arg.value.contains("[[[ if")
}
