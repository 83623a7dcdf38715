//! The kinds that the model knows, and the part that each plays.

use std::fmt;

use crate::providers::{self, Api, Provider};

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

/// A kind of Cluster API or of one of its providers.
#[derive(Clone, Copy)]
pub struct Kind {
    provider: &'static Provider,
    api: &'static Api,
    /// The name, such as `MachinePool`.
    pub name: &'static str,
    /// The part that it plays.
    pub role: Role,
}

impl Kind {
    /// Cluster API's `Cluster`.
    pub const CLUSTER: Self = Self {
        provider: &providers::core::PROVIDER,
        api: &providers::core::PROVIDER.apis[0],
        name: "Cluster",
        role: Role::Cluster,
    };

    /// Every known kind, in a stable order.
    pub fn all() -> impl Iterator<Item = Self> {
        apis().flat_map(|(provider, api)| api.kinds.iter().map(move |&(name, role)| Self { provider, api, name, role }))
    }

    /// The kind of this name in this API group.
    pub fn find(group: &str, name: &str) -> Option<Self> {
        apis().find_map(|(provider, api)| {
            let &(name, role) = api.kinds.iter().find(|kind| kind.0 == name)?;
            (api.group == group).then_some(Self { provider, api, name, role })
        })
    }

    /// The API group.
    pub fn group(self) -> &'static str {
        self.api.group
    }

    /// The provider's name, as the chart's values spell it; `core` for Cluster API's own kinds.
    pub fn provider(self) -> &'static str {
        self.provider.name
    }

    /// What the model knows of the kind's provider.
    pub fn descriptor(self) -> &'static Provider {
        self.provider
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
        self.provider.is_built_in
    }

    /// Whether objects of this kind are patterns that a controller clones.
    pub fn is_template(self) -> bool {
        matches!(self.role, Role::BootstrapTemplate | Role::ControlPlaneTemplate | Role::InfraMachineTemplate)
    }
}

fn apis() -> impl Iterator<Item = (&'static Provider, &'static Api)> {
    Provider::all().flat_map(|provider| provider.apis.iter().map(move |api| (provider, api)))
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.group() == other.group()
    }
}

impl Eq for Kind {}

impl fmt::Debug for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.name, self.group())
    }
}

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
