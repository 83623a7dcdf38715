//! A workload cluster in a namespace of its own, which is managed as from a repository: edit a manifest, and apply it.

use anyhow::{Context, Result, ensure};
use capi_cases::{read_documents, root};
use capi_e2e::api_server::{ApiServer, has_condition};
use capi_e2e::program::Ran;
use capi_e2e::service::patiently;
use serde_json::Value;

use crate::evidence::policy_warnings;

/// The policies leave a namespace alone while it has this label.
pub(crate) const UNGUARDED: &str = "example.com/unguarded";

/// The kind of one of the manifests, and a JSON Pointer into it.
pub(crate) type Field = (&'static str, &'static str);

/// One way to write a cluster: its file, and where that has the fields which the tests edit.
pub(crate) struct Layout {
    pub(crate) name: &'static str,
    pub(crate) control_plane_version: Field,
    pub(crate) control_plane_replicas: Field,
    pub(crate) worker_version: Field,
    pub(crate) worker_replicas: Field,
    pub(crate) api_server_flags: Field,
}

/// Both layouts have these two.
pub(crate) const WORKER_COMMANDS: Field = ("KubeadmConfigTemplate", "/spec/template/spec/preKubeadmCommands");
pub(crate) const KUBELET_FLAGS: Field =
    ("KubeadmConfigTemplate", "/spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs");

pub(crate) const PLAIN: Layout = Layout {
    name: "plain",
    control_plane_version: ("KubeadmControlPlane", "/spec/version"),
    control_plane_replicas: ("KubeadmControlPlane", "/spec/replicas"),
    worker_version: ("MachineDeployment", "/spec/template/spec/version"),
    worker_replicas: ("MachineDeployment", "/spec/replicas"),
    api_server_flags: ("KubeadmControlPlane", "/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs"),
};

pub(crate) const CLASS: Layout = Layout {
    name: "class",
    control_plane_version: ("Cluster", "/spec/topology/version"),
    control_plane_replicas: ("Cluster", "/spec/topology/controlPlane/replicas"),
    worker_version: ("Cluster", "/spec/topology/version"),
    worker_replicas: ("Cluster", "/spec/topology/workers/machineDeployments/0/replicas"),
    api_server_flags: (
        "KubeadmControlPlaneTemplate",
        "/spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs",
    ),
};

pub(crate) fn manifests(name: &str) -> Result<Vec<Value>> {
    read_documents(&root().join(format!("e2e/tests/capi/manifests/{name}.yaml")))
}

pub(crate) struct Workload<'a> {
    server: &'a ApiServer,
    namespace: String,
    layout: &'static Layout,
    manifests: Vec<Value>,
}

impl<'a> Workload<'a> {
    /// Creates the namespace and reads the manifests, but applies none of them.
    pub(crate) fn new(server: &'a ApiServer, purpose: &str, layout: &'static Layout) -> Result<Self> {
        let namespace = format!("{purpose}-{}", layout.name);
        server.kubectl(&format!("create namespace {namespace}"), "")?.ok()?;
        Ok(Self { server, namespace, layout, manifests: [manifests("machines")?, manifests(layout.name)?].concat() })
    }

    pub(crate) fn set_guarded(&self, is_guarded: bool) -> Result<()> {
        let change = if is_guarded { "-" } else { "=true" };
        self.server.kubectl(&format!("label namespace {} {UNGUARDED}{change}", self.namespace), "")?.ok().map(drop)
    }

    pub(crate) fn add(&mut self, manifests: Vec<Value>) {
        self.manifests.extend(manifests);
    }

    pub(crate) fn manifest(&self, kind: &str) -> Result<&Value> {
        self.manifests.iter().find(|it| it["kind"] == kind).with_context(|| format!("there is no {kind}"))
    }

    pub(crate) fn field(&mut self, (kind, pointer): Field) -> Result<&mut Value> {
        let manifest = self.manifests.iter_mut().find(|it| it["kind"] == kind);
        manifest.and_then(|it| it.pointer_mut(pointer)).with_context(|| format!("no {kind} has {pointer}"))
    }

    pub(crate) fn set_versions(&mut self, version: &str) -> Result<()> {
        for field in [self.layout.control_plane_version, self.layout.worker_version] {
            *self.field(field)? = version.into();
        }
        Ok(())
    }

    pub(crate) fn append(&mut self, list: Field, item: Value) -> Result<()> {
        self.field(list)?.as_array_mut().context("the field is no list")?.push(item);
        Ok(())
    }

    /// Gives objects to a kubectl command, in this namespace.
    pub(crate) fn send(&self, command: &str, objects: &[Value]) -> Result<Ran> {
        self.server.send(&format!("{command} --namespace {}", self.namespace), objects)
    }

    /// Applies every manifest, which must draw no warning from the policies.
    pub(crate) fn apply_all(&self) -> Result<()> {
        quiet(self.send("apply", &self.manifests)?)
    }

    /// Sets a field and applies its manifest. The manifest keeps the change only if the API server takes it.
    pub(crate) fn change(&mut self, field: Field, value: impl Into<Value>) -> Result<Ran> {
        let before = std::mem::replace(self.field(field)?, value.into());
        let ran = self.send("apply", std::slice::from_ref(self.manifest(field.0)?))?;
        if !ran.succeeded {
            *self.field(field)? = before;
        }
        Ok(ran)
    }

    pub(crate) fn get(&self, what: &str) -> Result<Value> {
        self.server.get(&format!("{what} --namespace {}", self.namespace))
    }

    pub(crate) fn list(&self, what: &str) -> Result<Vec<Value>> {
        self.server.list(&format!("{what} --namespace {}", self.namespace))
    }

    /// Waits until the Cluster is available, and has exactly the ready Machines that the manifests ask for.
    pub(crate) fn wait_until_settled(&mut self) -> Result<()> {
        let mut wanted = Vec::new();
        for (role, version, replicas) in [
            ("control plane", self.layout.control_plane_version, self.layout.control_plane_replicas),
            ("worker", self.layout.worker_version, self.layout.worker_replicas),
        ] {
            let machine = format!("ready {role} {}", self.field(version)?);
            wanted.extend((0..self.field(replicas)?.as_u64().unwrap_or(0)).map(|_| machine.clone()));
        }
        let mut machines = Vec::new();
        let waited = patiently(&format!("the Cluster is available with {wanted:?}"), || {
            machines = self.list("machines")?.iter().map(describe_machine).collect();
            machines.sort();
            Ok(machines == wanted && has_condition(&self.get("cluster demo")?, "Available"))
        });
        waited.with_context(|| {
            let conditions = self.get("cluster demo").map(|mut it| it["status"]["conditions"].take());
            format!("the Machines are {machines:?}, and the Cluster says {:#}", conditions.unwrap_or_default())
        })
    }

    /// Deletes the Cluster, and waits until its parts have gone too.
    pub(crate) fn delete(&self) -> Result<()> {
        quiet(self.send("delete --wait=false", std::slice::from_ref(self.manifest("Cluster")?))?)?;
        let parts = "clusters,devclusters,kubeadmcontrolplanes,machinedeployments,machinepools,machinesets,machines,\
                     devmachines,kubeadmconfigs,secrets";
        patiently("the Cluster is gone", || Ok(self.list("clusters")?.is_empty()))?;
        patiently("the Cluster's parts are gone", || Ok(self.list(parts)?.is_empty()))
    }
}

/// Fails unless a command succeeded with no warning from the policies.
pub(crate) fn quiet(ran: Ran) -> Result<()> {
    ensure!(policy_warnings(&ran.stderr).is_empty(), "the policies should have been silent: {}", ran.stderr);
    ran.ok().map(drop)
}

fn describe_machine(machine: &Value) -> String {
    let metadata = &machine["metadata"];
    let is_ready = has_condition(machine, "Ready") && metadata["deletionTimestamp"].is_null();
    let is_control_plane = metadata["labels"]["cluster.x-k8s.io/control-plane"].is_string();
    format!(
        "{} {} {}",
        if is_ready { "ready" } else { "unready" },
        if is_control_plane { "control plane" } else { "worker" },
        machine["spec"]["version"]
    )
}
