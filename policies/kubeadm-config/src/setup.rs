//! A kubeadm config, and the Kubernetes release that it will meet.

use capi_engine::{Context, Finding, Findings, Setting, Shape, Subject};
use capi_model::kubeadm::Settings;
use capi_model::{Kind, Path, Release, Version, has_placeholder};

use crate::target::Target;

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
    pub(crate) release: Option<Release>,
    /// Whether the release is the setting's, taken because the config's user could not be read.
    pub(crate) is_release_a_guess: bool,
}

impl Subject for Setup<'static> {
    type View<'a> = Setup<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Setup<'a>> {
        Setup::read(context)
    }
}

impl<'a> Setup<'a> {
    pub(crate) fn read(context: &'a Context<'a>) -> Option<Self> {
        let Target { config, is_for_workers, release, is_release_a_guess } = Target::find(context, Kind::is_kubeadm)?;
        let kubeadm = if is_for_workers { Settings::for_workers(config)? } else { Settings::of(config)? };
        if release.is_none() {
            context.note_missing_version();
        }
        Some(Self { context, kubeadm, release, is_release_a_guess })
    }

    /// Whether the release is known, and is 1.`minor` or later.
    pub(crate) fn is_from(&self, minor: u32) -> bool {
        self.release.is_some_and(|release| release >= Release::v1(minor))
    }

    /// Whether the release is known, and is earlier than 1.`minor`.
    pub(crate) fn is_before(&self, minor: u32) -> bool {
        self.release.is_some_and(|release| release < Release::v1(minor))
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
