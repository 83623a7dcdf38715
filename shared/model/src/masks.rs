//! Field masks, which say what a look-up brings. They are derived from the views, so the two cannot drift apart.

use std::collections::BTreeSet;

use crate::{Kind, Object};

/// The field masks that bring all that `read` reads of a kind, in any of its API versions.
///
/// `read` is given an object without content, which records each field that is asked for. A list is brought whole.
/// `metadata` always comes, and so is not listed.
pub fn masks_of(kind: Kind, read: impl for<'a> Fn(&'a Object<'a>)) -> Vec<String> {
    let mut masks = BTreeSet::new();
    for version in kind.versions() {
        let object = Object::recording(kind, version);
        read(&object);
        masks.extend(object.recorded_fields());
    }
    masks.into_iter().filter(|mask| !mask.starts_with("metadata.")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::infrastructure::aws;
    use crate::{Bootstrap, MachineGroup};

    #[test]
    fn masks_name_what_the_view_reads_and_nothing_else() {
        let kind = Kind::find("controlplane.cluster.x-k8s.io", "KubeadmControlPlaneTemplate").unwrap();
        let masks = masks_of(kind, |object| _ = Bootstrap::of(object).map(|config| config.format()));
        assert_eq!(masks, ["spec.template.spec.kubeadmConfigSpec.format"]);
        assert_eq!(MachineGroup::masks(kind), [""; 0]);
    }

    #[test]
    fn a_block_that_a_view_reads_only_if_it_exists_is_brought_without_its_credentials() {
        let masks = aws::Machine::masks(Kind::find("infrastructure.cluster.x-k8s.io", "AWSMachinePool").unwrap());
        assert!(masks.contains(&"spec.ignition.storageType".into()), "{masks:?}");
        assert!(!masks.iter().any(|mask| mask.contains("proxy") || mask.contains("tls")), "{masks:?}");
    }
}
