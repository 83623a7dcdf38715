//! The part that a rendered object plays in its cluster.

use std::fmt;

/// The two kinds of workers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WorkerKind {
    /// A MachineDeployment, whose bootstrap and infrastructure stay templates.
    Deployment,
    /// A MachinePool, whose bootstrap and infrastructure become objects.
    Pool,
}

impl WorkerKind {
    pub(crate) const ALL: [Self; 2] = [Self::Deployment, Self::Pool];

    /// The name in roles, builtin variables and naming templates.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Deployment => "machineDeployment",
            Self::Pool => "machinePool",
        }
    }

    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Deployment => "MachineDeployment",
            Self::Pool => "MachinePool",
        }
    }

    /// The list in a class's `spec` and in a Cluster's `spec.topology`.
    pub(crate) fn list(self) -> &'static str {
        match self {
            Self::Deployment => "workers.machineDeployments",
            Self::Pool => "workers.machinePools",
        }
    }

    /// The label that holds the workers' name in the topology.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Deployment => "topology.cluster.x-k8s.io/deployment-name",
            Self::Pool => "topology.cluster.x-k8s.io/pool-name",
        }
    }
}

/// The three objects of a group of workers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WorkerPart {
    /// The MachineDeployment or MachinePool itself.
    Machines,
    /// Its bootstrap config or template.
    Bootstrap,
    /// Its infrastructure pool or machine template.
    Infrastructure,
}

/// The part that a rendered object plays. It is shown as, say, `machineDeployment/md-0/bootstrap`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// The infrastructure cluster.
    InfrastructureCluster,
    /// The control plane.
    ControlPlane,
    /// The infrastructure template of the control plane's machines.
    ControlPlaneMachineTemplate,
    /// A part of the workers that have this name in the topology.
    Workers(WorkerKind, String, WorkerPart),
}

impl Role {
    /// Whether the object is a copy of its template, rather than an object made from the template's content.
    pub(crate) fn stays_a_template(&self) -> bool {
        matches!(self, Self::ControlPlaneMachineTemplate | Self::Workers(WorkerKind::Deployment, ..))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InfrastructureCluster => formatter.write_str("infrastructureCluster"),
            Self::ControlPlane => formatter.write_str("controlPlane"),
            Self::ControlPlaneMachineTemplate => formatter.write_str("controlPlaneMachineTemplate"),
            Self::Workers(kind, name, part) => {
                let suffix = match part {
                    WorkerPart::Machines => "",
                    WorkerPart::Bootstrap => "/bootstrap",
                    WorkerPart::Infrastructure => "/infrastructure",
                };
                write!(formatter, "{}/{name}{suffix}", kind.name())
            }
        }
    }
}
