//! A management cluster: Cluster API's real controllers and webhooks on a real API server, with no container engine.
//! The workload clusters are simulated by the Docker provider's in-memory backend.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use capi_cases::{read_documents, root, yaml_files};
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::api_server::{ApiServer, crd_folder};
use crate::program;
use crate::service::{Service, free_ports, is_listening};

/// One of Cluster API's managers.
struct Manager {
    /// The name that Cluster API's `make managers` gives the program. It is also the manager's user name.
    program: &'static str,
    /// Its folder in a checkout.
    folder: &'static str,
    /// What its release puts before the names of its webhook configurations.
    prefix: &'static str,
}

const MANAGERS: [Manager; 4] = [
    Manager { program: "manager", folder: ".", prefix: "capi" },
    Manager { program: "kubeadm-bootstrap-manager", folder: "bootstrap/kubeadm", prefix: "capi-kubeadm-bootstrap" },
    Manager {
        program: "kubeadm-control-plane-manager",
        folder: "controlplane/kubeadm",
        prefix: "capi-kubeadm-control-plane",
    },
    Manager { program: "capd-manager", folder: "test/infrastructure/docker", prefix: "capd" },
];

const GARBAGE_COLLECTOR: &str = "kube-controller-manager";

/// A running management cluster.
pub struct ManagementCluster {
    /// These come first so that they stop before the API server does.
    controllers: Vec<Service>,
    /// Its API server.
    pub server: ApiServer,
}

impl ManagementCluster {
    /// Starts one from the programs on `PATH`, the checkout in `CAPI_DIR`, Kubewarden's CRDs in `CRD_DIR`, and some
    /// further CRDs.
    pub fn start(further_crds: &[Value]) -> Result<Self> {
        require_only_loopback()?;
        let programs: Vec<_> = MANAGERS.iter().map(|manager| manager.program).chain([GARBAGE_COLLECTOR]).collect();
        program::require(&programs)?;
        let checkout = std::env::var("CAPI_DIR").context("CAPI_DIR must name a checkout of Cluster API")?;
        let checkout = root().join(checkout);
        let mut objects = [kubewarden_crds()?, further_crds.to_vec()].concat();

        let server = ApiServer::start_empty(&programs)?;
        let webhook_ports: [u16; 4] = free_ports()?;
        for (manager, port) in MANAGERS.iter().zip(webhook_ports) {
            objects.extend(manager.crds(&checkout, &server, port)?);
            objects.extend(manager.webhooks(&checkout, &server, port)?);
        }
        server.send("create", &objects)?.ok()?;
        server.wait_for_crds()?;

        let managers = MANAGERS.iter().zip(webhook_ports).map(|(manager, port)| manager.start(&server, port));
        let mut controllers = managers.collect::<Result<Vec<_>>>()?;
        controllers.push(start_garbage_collector(&server)?);
        Ok(Self { controllers, server })
    }

    /// What all the controllers have printed so far, which includes each warning that the API server gave them.
    pub fn controller_logs(&self) -> Result<String> {
        self.controllers.iter().map(Service::log).collect()
    }
}

impl Manager {
    fn config(&self, checkout: &Path, path: &str) -> PathBuf {
        checkout.join(self.folder).join("config").join(path)
    }

    /// Its CRDs, with the conversion webhook and the contract labels that a release adds.
    fn crds(&self, checkout: &Path, server: &ApiServer, port: u16) -> Result<Vec<Value>> {
        let mut crds = Vec::new();
        for file in yaml_files(&self.config(checkout, "crd/bases"))? {
            crds.extend(read_documents(&file)?);
        }
        let webhook =
            json!({"conversionReviewVersions": ["v1"], "clientConfig": server.pki.webhook_client(port, "/convert")?});
        for crd in &mut crds {
            if crd["spec"]["versions"][1].is_object() {
                crd["spec"]["conversion"] = json!({"strategy": "Webhook", "webhook": webhook});
            }
            if self.folder != "." {
                crd["metadata"]["labels"] =
                    json!({"cluster.x-k8s.io/v1beta1": "v1beta1", "cluster.x-k8s.io/v1beta2": "v1beta2"});
            }
        }
        Ok(crds)
    }

    /// Its webhook configurations, which point at a loopback port in place of a Service.
    fn webhooks(&self, checkout: &Path, server: &ApiServer, port: u16) -> Result<Vec<Value>> {
        let mut configurations = read_documents(&self.config(checkout, "webhook/manifests.yaml"))?;
        for configuration in &mut configurations {
            let name = configuration["metadata"]["name"].as_str().context("a webhook configuration has no name")?;
            configuration["metadata"]["name"] = format!("{}-{name}", self.prefix).into();
            for webhook in configuration["webhooks"].as_array_mut().into_iter().flatten() {
                let path = webhook["clientConfig"]["service"]["path"].as_str().context("a webhook has no path")?;
                webhook["clientConfig"] = server.pki.webhook_client(port, path)?;
                // The longest that is allowed, for busy machines.
                webhook["timeoutSeconds"] = 30.into();
            }
        }
        Ok(configurations)
    }

    fn start(&self, server: &ApiServer, webhook_port: u16) -> Result<Service> {
        let mut command = program::isolated(self.program, server.folder());
        command.env("KUBECONFIG", server.log_in(self.program)?);
        // The Docker provider serves its simulated clusters at this address. It must not find the host's Docker socket.
        command.env("POD_IP", "127.0.0.1").env("DOCKER_HOST", "tcp://127.0.0.1:1");
        command
            .args(["--leader-elect=false", "--feature-gates=ClusterTopology=true,KubeadmBootstrapFormatIgnition=true"]);
        command.args(["--health-addr=0", "--diagnostics-address=0", "--insecure-diagnostics"]);
        command.arg(format!("--webhook-port={webhook_port}")).arg("--webhook-cert-dir").arg(server.folder());
        Service::start(&mut command, server.folder(), || is_listening(webhook_port))
    }
}

/// Cluster API leaves some objects, such as templates, for Kubernetes' garbage collector to delete.
fn start_garbage_collector(server: &ApiServer) -> Result<Service> {
    let mut command = program::isolated(GARBAGE_COLLECTOR, server.folder());
    command.arg("--kubeconfig").arg(server.log_in(GARBAGE_COLLECTOR)?);
    command.args(["--controllers=garbage-collector-controller", "--leader-elect=false", "--secure-port=0"]);
    Service::start(&mut command, server.folder(), || true)
}

fn kubewarden_crds() -> Result<Vec<Value>> {
    let (folder, mut crds) = (crd_folder()?, Vec::new());
    for entry in WalkDir::new(&folder).follow_links(true) {
        let file = entry?.into_path();
        if file.extension().is_some_and(|it| it == "yaml") && fs::read_to_string(&file)?.contains("kubewarden.io") {
            crds.extend(read_documents(&file)?);
        }
    }
    crds.retain(|crd| crd["spec"]["group"] == "policies.kubewarden.io");
    ensure!(!crds.is_empty(), "{} has none of Kubewarden's CRDs", folder.display());
    Ok(crds)
}

/// The managers serve their webhooks and the simulated clusters on every interface, and no flag changes that.
fn require_only_loopback() -> Result<()> {
    let table = fs::read_to_string("/proc/net/dev").context("cannot list the network interfaces; this needs Linux")?;
    let interfaces: Vec<_> = table.lines().filter_map(|line| Some(line.split_once(':')?.0.trim())).collect();
    ensure!(
        interfaces == ["lo"],
        "Cluster API's managers would listen on {}; `make e2e-capi` runs them with only loopback",
        interfaces.join(", ")
    );
    Ok(())
}
