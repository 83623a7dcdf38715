//! Whatever describes machines: a Machine, a set, deployment or pool of them, or a control plane.

use crate::{Field, Kind, Metadata, Object, Reference, Role, Text, Version, masks_of};

/// One or more machines with one version, one bootstrap config and one infrastructure reference.
#[derive(Clone)]
pub struct MachineGroup<'a> {
    /// The object that describes them.
    pub object: &'a Object<'a>,
    /// The Kubernetes version.
    pub version: Text<'a>,
    /// The bootstrap config or its template. A control plane embeds its own.
    pub config_ref: Option<Reference<'a>>,
    /// The Secret with the bootstrap data. Here `""` is not the same as absent.
    pub data_secret_name: Text<'a>,
    /// The infrastructure machine, pool or template.
    pub infrastructure_ref: Option<Reference<'a>>,
}

impl<'a> MachineGroup<'a> {
    /// Whether objects of this kind describe machines.
    pub fn fits(kind: Kind) -> bool {
        match kind.role {
            Role::Machine | Role::MachineSet | Role::MachineDeployment | Role::MachinePool => true,
            Role::ControlPlane => !kind.descriptor().machine_template_fields.is_empty(),
            _ => false,
        }
    }

    /// The view, if the object's kind [fits](Self::fits).
    pub fn of(object: &'a Object<'a>) -> Option<Self> {
        if !Self::fits(object.kind) {
            return None;
        }
        let spec = if has_machine_template(object.kind) {
            object.spec().child("template").child("spec")
        } else {
            object.spec()
        };
        let bootstrap = spec.child("bootstrap");
        let infrastructure_ref = match object.kind.role {
            Role::ControlPlane => {
                let mut fields = object.kind.descriptor().machine_template_fields.iter();
                fields.find_map(|field| Reference::read(&spec.descend(field)))
            }
            _ => Reference::read(&spec.child("infrastructureRef")),
        };
        Some(Self {
            object,
            version: spec.text("version"),
            config_ref: Reference::read(&bootstrap.child("configRef")),
            data_secret_name: bootstrap.text("dataSecretName"),
            infrastructure_ref,
        })
    }

    /// The field masks with which a look-up brings this view.
    pub fn masks(kind: Kind) -> Vec<String> {
        masks_of(kind, |object| _ = MachineGroup::of(object).map(|machines| machines.cluster_ref()))
    }

    /// The part that the object plays.
    pub fn role(&self) -> Role {
        self.object.kind.role
    }

    /// The object's `metadata`.
    pub fn metadata(&self) -> Metadata<'a> {
        self.object.metadata()
    }

    /// The Kubernetes version, if it can be parsed.
    pub fn parsed_version(&self) -> Option<Version> {
        Version::parse(self.version.value?)
    }

    /// The Cluster that the machines belong to. A control plane does not say until Cluster API has adopted it.
    pub fn cluster_ref(&self) -> Option<Reference<'a>> {
        match self.role() {
            Role::ControlPlane => {
                let metadata = self.metadata();
                metadata.labelled_cluster().or_else(|| Some(metadata.owner(Role::Cluster)?.reference))
            }
            _ => Reference::by_name(Kind::CLUSTER, &self.object.spec().text("clusterName")),
        }
    }

    /// Whether the machines use `object` as their bootstrap config or their infrastructure.
    pub fn uses(&self, object: &Object<'_>) -> bool {
        self.config_ref.iter().chain(&self.infrastructure_ref).any(|reference| reference.points_at(object))
    }

    /// Whether the machines boot from a Secret of the user's own, so that their bootstrap config is never rendered. A
    /// pool's `dataSecretName` proves nothing, since Cluster API fills it in from the config.
    pub fn bypasses_config(&self) -> bool {
        matches!(self.role(), Role::MachineDeployment | Role::MachineSet) && self.data_secret_name.value.is_some()
    }

    /// The wanted number of machines.
    pub fn replicas(&self) -> Field<i64> {
        self.object.spec().integer("replicas")
    }

    /// The values that the selector accepts for a label: one list for each term that demands a value.
    pub fn selector_terms(&self, label: &str) -> Vec<Field<Vec<&'a str>>> {
        let selector = self.object.spec().child("selector");
        let exact = selector.child("matchLabels").entry(label);
        let expressions = selector.list("matchExpressions", |term| {
            let is_demand = term.text("key").text() == label && term.text("operator").text() == "In";
            let values = is_demand.then(|| term.texts("values").iter().map(Text::text).collect());
            Field { value: values, path: term.path() }
        });
        let exact = Field { value: exact.value.map(|value| vec![value]), path: exact.path };
        std::iter::once(exact).chain(expressions.iter().cloned()).filter(|term| term.value.is_some()).collect()
    }
}

fn has_machine_template(kind: Kind) -> bool {
    matches!(kind.role, Role::MachineSet | Role::MachineDeployment | Role::MachinePool)
}
