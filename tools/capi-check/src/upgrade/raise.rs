//! Raising the Kubernetes versions of a revision, in memory.

use std::collections::HashMap;

use capi_model::flags::own_version;
use capi_model::{MachineGroup, RawObject, Role, Segment, Version};
use serde_json::Value;

use crate::revision::{Object, Revision};

/// Versions beside the one that the model reads, which have to move with it.
const COMPANIONS: [&str; 2] =
    ["/spec/kubeadmConfigSpec/clusterConfiguration/kubernetesVersion", "/spec/agentConfig/version"];

/// Gives the version that each object had, by its position, if it has one of Kubernetes. `None` stands for one that is
/// unknown, such as a variable. A version above the target stays.
pub(super) fn raise(revision: &mut Revision, target: Version) -> HashMap<usize, Option<Version>> {
    let mut earlier = HashMap::new();
    for object in &mut revision.objects {
        let Some(field) = version_field(object) else { continue };
        let mut value = object.value();
        let Some(version) =
            value.pointer(&field).and_then(Value::as_str).filter(|text| !text.is_empty()).map(Version::parse)
        else {
            continue;
        };
        // OpenShift's control planes and pools count in their own versions.
        if version.is_some_and(|version| version.release.major != target.release.major) {
            continue;
        }
        earlier.insert(object.id.index, version);
        if version.is_none_or(|version| version < target) {
            for field in COMPANIONS.into_iter().chain([field.as_str()]) {
                if let Some(Value::String(text)) = value.pointer_mut(field) {
                    *text = respelt(text, target);
                }
            }
            object.replace(&value);
        }
    }
    earlier
}

/// The JSON pointer of an object's version. A Machine, and a set that a deployment owns, is replaced and not raised.
fn version_field(object: &Object) -> Option<String> {
    let (kind, json) = (object.kind?, object.json());
    let raw = RawObject::parse(&json)?;
    let object = capi_model::Object::new(kind, object.version(), &raw);
    let version = match kind.role {
        Role::Cluster => return Some("/spec/topology/version".into()),
        Role::MachineSet if object.metadata().owner(Role::MachineDeployment).is_some() => return None,
        Role::MachineDeployment | Role::MachinePool | Role::MachineSet => MachineGroup::of(&object)?.version,
        _ => own_version(&object)?,
    };
    let keys = version
        .path
        .segments()
        .into_iter()
        .filter_map(|segment| if let Segment::Key(key) = segment { Some(key) } else { None });
    Some(keys.flat_map(|key| ["/", key]).collect())
}

/// The target as this version is written. Providers insist on their own form, such as `1.33` or `v1.33.4+rke2r1`.
fn respelt(old: &str, Version { release, patch }: Version) -> String {
    if Version::parse(old).is_none() {
        return format!("v{release}.{patch}");
    }
    let (numbers, suffix) = old.split_at(old.find(['-', '+']).unwrap_or(old.len()));
    let patch = if numbers.matches('.').count() > 1 { format!(".{patch}") } else { String::new() };
    format!("{}{release}{patch}{suffix}", if old.starts_with('v') { "v" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_keeps_its_providers_form() {
        let target = Version::parse("1.34.2").unwrap();
        let raised =
            ["v1.33.4", "1.33", "v1.33.4+rke2r1", "v1.33.1-k0s.0", "${VERSION}"].map(|old| respelt(old, target));
        assert_eq!(raised, ["v1.34.2", "1.34", "v1.34.2+rke2r1", "v1.34.2-k0s.0", "v1.34.2"]);
    }
}
