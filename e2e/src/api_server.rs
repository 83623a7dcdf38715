//! A real kube-apiserver on etcd.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::audit;
use crate::pki::Pki;
use crate::program::{self, Ran, run};
use crate::service::{Service, eventually, free_ports, is_listening};

/// The user that kubectl and helm act as.
pub const ADMIN: &str = "admin";

/// The folder of CRDs that `CRD_DIR` names.
pub fn crd_folder() -> Result<PathBuf> {
    let folder = std::env::var("CRD_DIR").context("CRD_DIR must name a folder of CRDs; see docs/development.md")?;
    Ok(capi_cases::root().join(folder))
}

/// Whether one of an object's conditions is true.
pub fn has_condition(object: &Value, name: &str) -> bool {
    let mut conditions = object["status"]["conditions"].as_array().into_iter().flatten();
    conditions.any(|condition| condition["type"] == name && condition["status"] == "True")
}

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
    /// Starts one with the CRDs in and below the folder that `CRD_DIR` names, and none of their controllers.
    pub fn start() -> Result<Self> {
        let crds = crd_folder()?;
        let server = Self::start_empty(&[])?;
        run(server.client("kubectl").args(["create", "--recursive", "--filename"]).arg(crds), "")?.ok()?;
        server.wait_for_crds()?;
        Ok(server)
    }

    /// Starts one with no CRDs. The further users may do anything, and [`Self::log_in`] gives their kubeconfigs.
    pub fn start_empty(further_users: &[&str]) -> Result<Self> {
        program::require(&["etcd", "kube-apiserver", "kubectl", "helm"])?;
        let (folder, [port, etcd_port, peer_port]) = (TempDir::new()?, free_ports()?);
        let mut server =
            Self { pki: Pki::create(folder.path())?, kubeconfig: PathBuf::new(), port, services: Vec::new(), folder };
        server.kubeconfig = server.log_in(ADMIN)?;

        let [etcd_url, peer_url] = [etcd_port, peer_port].map(|port| format!("http://127.0.0.1:{port}"));
        let mut etcd = Command::new("etcd");
        etcd.current_dir(server.folder()).arg("--unsafe-no-fsync").arg(format!("--initial-cluster=default={peer_url}"));
        etcd.args(["--listen-client-urls", &etcd_url, "--advertise-client-urls", &etcd_url]);
        etcd.args(["--listen-peer-urls", &peer_url, "--initial-advertise-peer-urls", &peer_url]);
        let etcd = Service::start(&mut etcd, server.folder(), || is_listening(etcd_port))?;

        let users =
            [ADMIN].iter().chain(further_users).map(|user| format!("{user}-token,{user},{user},system:masters\n"));
        fs::write(server.folder().join("tokens.csv"), users.collect::<String>())?;
        let mut command = Command::new("kube-apiserver");
        command
            .current_dir(server.folder())
            .args([format!("--etcd-servers={etcd_url}"), format!("--secure-port={port}")]);
        command.args(["--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none"]);
        command.args(["--token-auth-file=tokens.csv", "--authorization-mode=RBAC", "--service-account-issuer=test"]);
        command.args(audit::flags(server.folder())?);
        command.arg("--tls-cert-file").arg(&server.pki.certificate);
        command.arg("--service-account-key-file").arg(&server.pki.public_key);
        for flag in ["--tls-private-key-file", "--service-account-signing-key-file"] {
            command.arg(flag).arg(&server.pki.key);
        }
        let is_ready = || server.kubectl("get --raw /readyz", "").is_ok_and(|ran| ran.succeeded);
        server.services = vec![Service::start(&mut command, server.folder(), is_ready)?, etcd];

        server.kubectl("create namespace kubewarden", "")?.ok()?;
        Ok(server)
    }

    /// Waits until every CRD is served.
    pub fn wait_for_crds(&self) -> Result<()> {
        eventually("every CRD is served", || Ok(self.list("crd")?.iter().all(|crd| has_condition(crd, "Established"))))
    }

    /// A folder that lasts as long as the server.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a kubeconfig for a user that the server was started with.
    pub fn log_in(&self, user: &str) -> Result<PathBuf> {
        self.write_kubeconfig(user, &format!("{user}-token"))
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

    /// The objects that `kubectl get` lists.
    pub fn list(&self, what: &str) -> Result<Vec<Value>> {
        Ok(serde_json::from_value(self.get(what)?["items"].take())?)
    }

    /// Gives objects to a kubectl command such as `apply`.
    pub fn send(&self, command: &str, objects: &[Value]) -> Result<Ran> {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
        self.kubectl(&format!("{command} --filename -"), &list.to_string())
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
