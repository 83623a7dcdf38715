//! A real OCI registry, and the publisher.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use tempfile::TempDir;

use crate::module;
use crate::program::{Ran, run};
use crate::service::{Service, free_ports, is_listening};

/// The login that a protected registry accepts.
pub const LOGIN: &str = "publisher:right-password";
const HTPASSWD: &str = "publisher:$2a$04$riMLeln75ziyjDa.mbm.2OBuMx.qE8gYLlHX1Zj8.wCXLx7h.SU.O\n";

/// A registry on loopback.
pub struct Registry {
    /// Its address and port.
    pub host: String,
    _service: Service,
    _folder: TempDir,
}

impl Registry {
    /// Starts one, which may ask for [`LOGIN`].
    pub fn start(needs_login: bool) -> Result<Self> {
        let (folder, [port]) = (TempDir::new()?, free_ports()?);
        let (host, users, file) =
            (format!("127.0.0.1:{port}"), folder.path().join("users"), folder.path().join("config.yml"));
        let mut config = json!({
            "version": "0.1",
            "http": {"addr": host},
            "storage": {"filesystem": {"rootdirectory": folder.path()}},
        });
        if needs_login {
            fs::write(&users, HTPASSWD)?;
            config["auth"] = json!({"htpasswd": {"realm": "test", "path": users}});
        }
        fs::write(&file, config.to_string())?;
        let service = Service::start(Command::new("docker-registry").arg("serve").arg(file), folder.path(), || {
            is_listening(port)
        })?;
        Ok(Self { host, _service: service, _folder: folder })
    }
}

/// The publisher, with its own copy of the modules and its own logins.
pub struct Publisher(TempDir);

impl Publisher {
    /// Copies the modules from `dist/`.
    pub fn new() -> Result<Self> {
        let folder = TempDir::new()?;
        for policy in capi_catalog::policies() {
            fs::write(folder.path().join(format!("{}.wasm", policy.name)), module::read(policy.name)?)?;
        }
        Ok(Self(folder))
    }

    /// Pushes to `host/capi`, after a `docker login` with `user:password` if one is given.
    pub fn push(&self, host: &str, login: Option<&str>) -> Result<Ran> {
        let auths = login.map_or(json!({}), |login| json!({host: {"auth": BASE64_STANDARD.encode(login)}}));
        fs::write(self.0.path().join("config.json"), json!({"auths": auths}).to_string())?;
        let mut command = Command::new(env!("CARGO"));
        command.current_dir(capi_cases::root()).args(["run", "--locked", "--quiet", "--bin", "capi-publish", "--"]);
        command.arg(format!("{host}/capi")).arg("--dist").arg(self.0.path());
        run(
            command.env("DOCKER_CONFIG", self.0.path()).env("REGISTRY_AUTH_FILE", self.0.path().join("config.json")),
            "",
        )
    }

    /// The values file with the digests.
    pub fn record(&self) -> PathBuf {
        self.0.path().join("published.yaml")
    }
}
