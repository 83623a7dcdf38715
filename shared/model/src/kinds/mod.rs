//! The kinds that the model knows, and the part that each plays.

mod table;

use std::fmt;

/// The part that a kind plays in Cluster API's contracts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are Cluster API's own terms")]
pub enum Role {
    Cluster,
    Machine,
    MachineSet,
    MachineDeployment,
    MachinePool,
    BootstrapConfig,
    BootstrapTemplate,
    ControlPlane,
    ControlPlaneTemplate,
    InfraCluster,
    InfraMachine,
    InfraMachineTemplate,
    InfraPool,
    InfraPoolMember,
}

/// The kinds of one provider in one API group.
#[derive(Debug)]
struct Api {
    provider: &'static str,
    group: &'static str,
    versions: &'static [&'static str],
    kinds: &'static [(&'static str, Role)],
}

/// A kind of Cluster API or of one of its providers.
#[derive(Debug, Clone, Copy)]
pub struct Kind {
    api: &'static Api,
    /// The name, such as `MachinePool`.
    pub name: &'static str,
    /// The part that it plays.
    pub role: Role,
}

impl Kind {
    /// Cluster API's `Cluster`.
    pub const CLUSTER: Self = Self { api: &table::APIS[0], name: "Cluster", role: Role::Cluster };

    /// Every known kind, in a stable order.
    pub fn all() -> impl Iterator<Item = Self> {
        table::APIS.iter().flat_map(|api| api.kinds.iter().map(move |&(name, role)| Self { api, name, role }))
    }

    /// The kind of this name in this API group.
    pub fn find(group: &str, name: &str) -> Option<Self> {
        table::APIS.iter().find_map(|api| {
            let &(name, role) = api.kinds.iter().find(|kind| kind.0 == name)?;
            (api.group == group).then_some(Self { api, name, role })
        })
    }

    /// The API group.
    pub fn group(self) -> &'static str {
        self.api.group
    }

    /// The provider's name, as the chart's values spell it; `core` for Cluster API's own kinds.
    pub fn provider(self) -> &'static str {
        self.api.provider
    }

    /// The known API versions, newest first.
    pub fn versions(self) -> &'static [&'static str] {
        self.api.versions
    }

    /// The resource name, as admission rules and RBAC spell it.
    pub fn plural(self) -> String {
        self.name.to_ascii_lowercase() + "s"
    }

    /// Whether this is one of the four kinds that hold a `KubeadmConfigSpec`.
    pub fn is_kubeadm(self) -> bool {
        self.provider() == "kubeadm"
    }

    /// Whether Cluster API itself ships the kind. Its API versions differ too much to guess at an unknown one.
    pub fn is_built_in(self) -> bool {
        self.provider() == "core" || self.is_kubeadm()
    }

    /// Whether objects of this kind are patterns that a controller clones.
    pub fn is_template(self) -> bool {
        matches!(self.role, Role::BootstrapTemplate | Role::ControlPlaneTemplate | Role::InfraMachineTemplate)
    }

    /// A field mask for a dotted path below `spec`, or below `spec.template.spec` in a template.
    pub(crate) fn mask(self, field: &str) -> String {
        [if self.is_template() { "spec.template.spec." } else { "spec." }, field].concat()
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.group() == other.group()
    }
}

impl Eq for Kind {}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_listed_once_and_found_only_in_its_group() {
        for kind in Kind::all() {
            assert_eq!(Kind::find(kind.group(), kind.name), Some(kind));
            assert_eq!(kind.is_template(), kind.name.ends_with("Template"), "{kind}");
        }
        assert_eq!(Kind::find("cluster.x-k8s.io", "Cluster"), Some(Kind::CLUSTER));
        assert_eq!(Kind::find("postgresql.cnpg.io", "Cluster"), None);
    }
}
