//! A real kube-apiserver on etcd, with Kubewarden's and Cluster API's CRDs and none of their controllers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::pki::Pki;
use crate::program::{self, Ran, run};
use crate::service::{Service, free_ports, is_listening};

const ADMIN_TOKEN: &str = "admin-token";

/// An API server on loopback.
pub struct ApiServer {
    /// The certificates, which also serve a webhook.
    pub pki: Pki,
    /// The administrator's kubeconfig.
    pub kubeconfig: PathBuf,
    port: u16,
    services: Vec<Service>,
    folder: TempDir,
}

impl ApiServer {
    /// Starts one with the CRDs in and below the folder that `CRD_DIR` names.
    pub fn start() -> Result<Self> {
        program::require(&["etcd", "kube-apiserver", "kubectl", "helm"])?;
        let crds = std::env::var("CRD_DIR").context("CRD_DIR must name a folder of CRDs; see docs/development.md")?;
        let (folder, [port, etcd_port, peer_port]) = (TempDir::new()?, free_ports()?);
        let mut server =
            Self { pki: Pki::create(folder.path())?, kubeconfig: PathBuf::new(), port, services: Vec::new(), folder };
        server.kubeconfig = server.write_kubeconfig("admin", ADMIN_TOKEN)?;

        let [etcd_url, peer_url] = [etcd_port, peer_port].map(|port| format!("http://127.0.0.1:{port}"));
        let mut etcd = Command::new("etcd");
        etcd.current_dir(server.folder()).arg("--unsafe-no-fsync").arg(format!("--initial-cluster=default={peer_url}"));
        etcd.args(["--listen-client-urls", &etcd_url, "--advertise-client-urls", &etcd_url]);
        etcd.args(["--listen-peer-urls", &peer_url, "--initial-advertise-peer-urls", &peer_url]);
        let etcd = Service::start(&mut etcd, server.folder(), || is_listening(etcd_port))?;

        fs::write(server.folder().join("tokens.csv"), format!("{ADMIN_TOKEN},admin,1,system:masters\n"))?;
        let mut command = Command::new("kube-apiserver");
        command
            .current_dir(server.folder())
            .args([format!("--etcd-servers={etcd_url}"), format!("--secure-port={port}")]);
        command.args(["--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none"]);
        command.args(["--token-auth-file=tokens.csv", "--authorization-mode=RBAC", "--service-account-issuer=test"]);
        command.arg("--tls-cert-file").arg(&server.pki.certificate);
        command.arg("--service-account-key-file").arg(&server.pki.public_key);
        for flag in ["--tls-private-key-file", "--service-account-signing-key-file"] {
            command.arg(flag).arg(&server.pki.key);
        }
        let is_ready = || server.kubectl("get --raw /readyz", "").is_ok_and(|ran| ran.succeeded);
        server.services = vec![Service::start(&mut command, server.folder(), is_ready)?, etcd];

        run(
            server
                .client("kubectl")
                .args(["create", "--recursive", "--filename", &crds])
                .current_dir(capi_cases::root()),
            "",
        )?
        .ok()?;
        server.kubectl("wait --for=condition=Established crd --all --timeout=120s", "")?.ok()?;
        server.kubectl("create namespace kubewarden", "")?.ok()?;
        Ok(server)
    }

    /// A folder that lasts as long as the server.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a kubeconfig for a token.
    pub fn write_kubeconfig(&self, name: &str, token: &str) -> Result<PathBuf> {
        let cluster =
            json!({"server": format!("https://127.0.0.1:{}", self.port), "certificate-authority": self.pki.authority});
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": name, "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": name}}],
            "current-context": "test",
        });
        let file = self.folder().join(format!("{name}.kubeconfig"));
        fs::write(&file, config.to_string())?;
        Ok(file)
    }

    /// kubectl or helm, knowing this server and no other.
    pub fn client(&self, program: &str) -> Command {
        let mut command = program::isolated(program, self.folder());
        command.env("KUBECONFIG", &self.kubeconfig);
        command
    }

    /// Runs kubectl with arguments that are separated by spaces.
    pub fn kubectl(&self, arguments: &str, input: &str) -> Result<Ran> {
        run(self.client("kubectl").args(arguments.split(' ')), input)
    }

    /// What `kubectl get` finds.
    pub fn get(&self, what: &str) -> Result<Value> {
        Ok(serde_json::from_str(&self.kubectl(&format!("get {what} --output json"), "")?.ok()?)?)
    }

    /// How many times the API server has called the webhooks whose name holds a word.
    pub fn webhook_calls(&self, word: &str) -> Result<u64> {
        let metrics = self.kubectl("get --raw /metrics", "")?.ok()?;
        let series = metrics
            .lines()
            .filter(|line| line.starts_with("apiserver_admission_webhook_request_total") && line.contains(word));
        series.map(|line| Ok(line.rsplit(' ').next().unwrap_or_default().parse::<u64>()?)).sum()
    }
}
