//! The CIS profiles that each release of RKE2 has.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Kind, Release, Role, quote};

use crate::neighbours::{Fields, Machines};

pub(super) const RULES: [Rule<Machines>; 1] = [RETIRED_CIS_PROFILE];
pub(super) const FIELDS: &Fields =
    &[("RKE2Config", &["agentConfig.cisProfile"]), ("RKE2ConfigTemplate", &["agentConfig.cisProfile"])];

/// Each profile, the first minor version that lacks it, and what happens there.
const RETIRED: [(&str, u32, &str); 3] = [
    ("cis-1.5", 25, "no bootstrap data is made"),
    ("cis-1.6", 25, "no bootstrap data is made"),
    ("cis-1.23", 30, "RKE2 will not start"),
];

pub(super) fn judges(kind: Kind) -> bool {
    matches!(kind.role, Role::MachineDeployment | Role::MachinePool)
        || matches!(kind.name, "RKE2ControlPlane" | "RKE2ConfigTemplate")
}

const RETIRED_CIS_PROFILE: Rule<Machines> = Rule {
    name: "rke2-retired-cis-profile",
    actions: Actions::DENY,
    about: "`cisProfile` names a profile that the machines' version of RKE2 no longer has. The CRD still takes it. \
            `cis-1.5` and `cis-1.6` end with 1.24, and `cis-1.23` with 1.29. For workers this only warns, since their \
            version and their config may be changed in either order.",
    source: "https://github.com/rancher/rke2/blob/v1.30.0%2Brke2r1/pkg/rke2/rke2.go",
    check: retired_cis_profile,
};

fn retired_cis_profile(machines: &Machines<'_>, findings: &mut Findings) {
    let group = &machines.group;
    let is_control_plane = group.role() == Role::ControlPlane;
    let config = machines.config(&["RKE2Config", "RKE2ConfigTemplate"]);
    let Some((config, version)) = config.zip(group.parsed_version()) else { return };
    let profile = config.fields().child("agentConfig").text("cisProfile");
    if let Some((name, gone, result)) = RETIRED.iter().find(|(name, ..)| *name == profile.text())
        && version.release >= Release::v1(*gone)
    {
        let message = format!("the profile {} was removed in 1.{gone}, so {result}; write cis", quote(name));
        findings.add(&profile.path, message).also_at(&group.version.path).only_warn_if(!is_control_plane);
    }
}
