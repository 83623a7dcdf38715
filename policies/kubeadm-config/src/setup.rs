//! A kubeadm config, and the Kubernetes release that it will meet.

use capi_engine::{Context, Finding, Findings, Setting, Shape, Subject};
use capi_model::kubeadm::{Arg, Component, Settings};
use capi_model::{MachineGroup, Path, Release, Role, Version};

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
                let machines = MachineGroup::of(object)?;
                let config = context.follow(machines.config_ref.as_ref().filter(|config| config.is_kubeadm())?)?;
                (Settings::for_workers(config)?, Some(machines))
            }
            Role::ControlPlane => (Settings::of(object)?, MachineGroup::of(object)),
            _ => match context.users().pop() {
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
        Some(Self { context, kubeadm, release: version.map(|version| version.release), is_release_a_guess })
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
    value.contains(['{', '}', '$', '@', '%', '<', '`', '"', '\'']) || value.contains("__")
}
