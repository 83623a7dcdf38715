//! A real policy-server.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use crate::pki::Pki;
use crate::program;
use crate::service::{Service, free_ports, is_listening};

/// How to start one.
pub struct PolicyServer<'a> {
    /// The content of `policies.yml`.
    pub policies: &'a Value,
    /// The registries to reach over HTTP.
    pub insecure_sources: &'a Value,
    /// Its way to an API server. With one it serves HTTPS, as a webhook must; without, HTTP.
    pub kubeconfig: Option<&'a Path>,
    /// Its certificates.
    pub pki: &'a Pki,
    /// Its loopback port.
    pub port: u16,
}

impl PolicyServer<'_> {
    /// Starts it with its files in a folder.
    pub fn start(&self, folder: &Path) -> Result<Service> {
        program::require(&["policy-server"])?;
        fs::write(folder.join("policies.yml"), self.policies.to_string())?;
        fs::write(folder.join("sources.yml"), json!({"insecure_sources": self.insecure_sources}).to_string())?;
        let [probe_port] = free_ports()?;
        let mut command = program::isolated("policy-server", folder);
        command.current_dir(folder).args([
            "--policies=policies.yml",
            "--sources-path=sources.yml",
            "--log-level=warn",
            "--addr=127.0.0.1",
        ]);
        command.args([format!("--port={}", self.port), format!("--readiness-probe-port={probe_port}")]);
        command.arg("--sigstore-trust-config").arg(&self.pki.sigstore_trust);
        match self.kubeconfig {
            Some(kubeconfig) => command
                .env("KUBECONFIG", kubeconfig)
                .arg("--cert-file")
                .arg(&self.pki.certificate)
                .arg("--key-file")
                .arg(&self.pki.key),
            None => command.arg("--ignore-kubernetes-connection-failure"),
        };
        Service::start(&mut command, folder, || is_listening(self.port))
    }
}
