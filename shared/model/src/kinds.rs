//! The kinds that the model knows, and the part that each plays.

use std::fmt;

use crate::is_same_text;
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
    /// The part that it plays. For a [class-only](Self::is_class_only) kind, the part of the objects made from it.
    pub role: Role,
    is_class_only: bool,
}

impl Kind {
    /// Cluster API's `Cluster`.
    pub const CLUSTER: Self = Self {
        provider: &providers::core::PROVIDER,
        api: &providers::core::PROVIDER.apis[0],
        name: "Cluster",
        role: Role::Cluster,
        is_class_only: false,
    };

    /// Cluster API's `ClusterClass`.
    pub const CLUSTER_CLASS: Self = Self { name: "ClusterClass", is_class_only: true, ..Self::CLUSTER };

    /// Stands for whatever kind an object has, for rules that read objects without the views. No list of kinds has it.
    pub const ANY: Self = Self {
        provider: &Provider::DEFAULTS,
        api: &Api { group: "", versions: &[], kinds: &[] },
        name: "object",
        role: Role::InfraPoolMember,
        is_class_only: false,
    };

    /// Every known kind but the [class-only](Self::is_class_only) ones, in a stable order.
    pub fn all() -> impl Iterator<Item = Self> {
        apis()
            .flat_map(|(provider, api)| api.kinds.iter().map(move |&(name, role)| Self::new(provider, api, name, role)))
    }

    /// The kind of this name in this API group.
    pub fn find(group: &str, name: &str) -> Option<Self> {
        let mut candidates = providers::index::candidates(name);
        let (provider, api, (name, role)) =
            candidates.find(|(_, api, kind)| is_same_text(kind.0, name) && is_same_text(api.group, group))?;
        Some(Self::new(provider, api, name, role))
    }

    /// ClusterClass, and the templates that only a ClusterClass uses, in a stable order.
    pub fn class_only() -> impl Iterator<Item = Self> {
        let templates =
            Provider::all().flat_map(|provider| provider.class_templates.iter().map(move |name| (provider, name)));
        let templates = templates.filter_map(|(provider, name)| Self::class_template(provider, name));
        [Self::CLUSTER_CLASS].into_iter().chain(templates)
    }

    /// Like [`find`](Self::find), but it finds the class-only kinds too.
    pub fn find_any(group: &str, name: &str) -> Option<Self> {
        let templates = Provider::all().filter_map(|provider| {
            Self::class_template(provider, provider.class_templates.iter().find(|known| **known == name)?)
        });
        let mut class_only = [Self::CLUSTER_CLASS].into_iter().chain(templates);
        Self::find(group, name).or_else(|| class_only.find(|kind| kind.name == name && kind.group() == group))
    }

    /// Whether this is ClusterClass, or a template that only a ClusterClass uses, such as `AWSClusterTemplate`. Such a
    /// kind has no views, and matters only to a policy that renders topologies.
    pub fn is_class_only(self) -> bool {
        self.is_class_only
    }

    fn new(provider: &'static Provider, api: &'static Api, name: &'static str, role: Role) -> Self {
        Self { provider, api, name, role, is_class_only: false }
    }

    fn class_template(provider: &'static Provider, name: &'static str) -> Option<Self> {
        provider.apis.iter().find_map(|api| {
            let &(_, role) = api.kinds.iter().find(|kind| name.strip_suffix("Template") == Some(kind.0))?;
            Some(Self { provider, api, name, role, is_class_only: true })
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
        self.name.to_ascii_lowercase() + if self.name.ends_with('s') { "es" } else { "s" }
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
        is_same_text(self.name, other.name) && is_same_text(self.group(), other.group())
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

    #[test]
    fn a_class_only_kind_is_found_only_on_request() {
        for kind in Kind::class_only() {
            assert_eq!(Kind::find(kind.group(), kind.name), None);
            assert!(
                Kind::find_any(kind.group(), kind.name).is_some_and(|found| found == kind && found.is_class_only())
            );
        }
        let listed: usize = Provider::all().map(|provider| provider.class_templates.len()).sum();
        assert_eq!(Kind::class_only().count(), 1 + listed, "a class template needs its plain kind");
        assert_eq!(Kind::CLUSTER_CLASS.plural(), "clusterclasses");
    }
}
