//! The release that the install script of k3s or RKE2 is asked for.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Object, Role, Version, has_placeholder, quote};

use super::{config, is_k3s_or_rke2};
use crate::neighbours::{Fields, Machines};

pub(super) const RULES: [Rule<Machines>; 2] = [VERSION_WITHOUT_SUFFIX, K3S_PINNED_VERSION];

pub(super) const FIELDS: &Fields = &[
    ("KThreesConfig", &["version", "agentConfig.airGapped"]),
    ("KThreesConfigTemplate", &["version", "agentConfig.airGapped"]),
    ("RKE2Config", &["agentConfig.airGapped"]),
    ("RKE2ConfigTemplate", &["agentConfig.airGapped"]),
];
const CONFIGS: &[&str] = &["KThreesConfig", "KThreesConfigTemplate", "RKE2Config", "RKE2ConfigTemplate"];

pub(super) fn judges(kind: Kind) -> bool {
    matches!(kind.role, Role::MachineDeployment | Role::MachinePool)
        || (is_k3s_or_rke2(kind) && kind.role == Role::BootstrapTemplate)
        || kind.name == "KThreesControlPlane"
}

/// The config of k3s or RKE2 machines that download what they run.
fn downloading_config<'a>(machines: &Machines<'a>) -> Option<&'a Object<'a>> {
    // A class needs a config even for a managed pool, whose members never read it.
    if machines.infrastructure_kind().contains("Managed") {
        return None;
    }
    let object = machines.config(CONFIGS)?;
    (!config(object).child("agentConfig").flag("airGapped").is_true()).then_some(object)
}

const VERSION_WITHOUT_SUFFIX: Rule<Machines> = Rule {
    name: "version-without-suffix",
    actions: Actions::WARN,
    about: "The version of k3s or RKE2 machines lacks its `+k3s1` or `+rke2r1`, so the install script asks for a release \
            that does not exist. Air-gapped machines download nothing, and pass. A mirror may have other names, and early \
            releases of RKE2's provider took the control plane's version, so this only warns.",
    source: "https://github.com/rancher/rke2/blob/6ce1a8019/install.sh",
    check: version_without_suffix,
};

fn version_without_suffix(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(object) = downloading_config(machines) else { return };
    let (suffix, own) = match object.kind.provider() {
        "k3s" => ("+k3s", Some(config(object).text("version")).filter(|own| own.filled().is_some())),
        _ => ("+rke2r", None),
    };
    let version = own.unwrap_or_else(|| machines.group.version.clone());
    let text = version.text();
    if Version::parse(text).is_some() && !has_placeholder(text) && !text.contains(suffix) {
        let bare = text.split(['+', '-']).next().unwrap_or(text);
        let message = format!(
            "{} has no release {}, so its installation fails; write a release such as {}",
            object.kind.provider(),
            quote(text),
            quote(&format!("{bare}{suffix}1"))
        );
        findings.add(&version.path, message).subject(text);
    }
}

const K3S_PINNED_VERSION: Rule<Machines> = Rule {
    name: "k3s-pinned-version",
    actions: Actions::WARN,
    about: "A k3s config has a `version` of its own that is not its machines', so they install that one, and a rollout \
            upgrades nothing. The two objects may be changed in either order, so this only warns.",
    source: "https://github.com/k3s-io/cluster-api-k3s/blob/7ed944f/bootstrap/controllers/kthreesconfig_controller.go",
    check: k3s_pinned_version,
};

fn k3s_pinned_version(machines: &Machines<'_>, findings: &mut Findings) {
    let Some(object) = downloading_config(machines).filter(|object| object.kind.provider() == "k3s") else { return };
    let (own, wanted) = (config(object).text("version"), &machines.group.version);
    if Version::parse(own.text()).zip(machines.group.parsed_version()).is_some_and(|(own, wanted)| own != wanted) {
        let message = format!(
            "the machines will install {}, and not their version {}; remove the config's own version",
            quote(own.text()),
            quote(wanted.text())
        );
        findings.add(&own.path, message).also_at(&wanted.path).subject(wanted.text());
    }
}
