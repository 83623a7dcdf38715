//! A module as the OCI artifact that `kwctl push` makes of it.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use docker_credential::{CredentialRetrievalError, DockerCredential};
use oci_client::client::{Certificate, CertificateEncoding, ClientConfig, ClientProtocol, Config, ImageLayer};
use oci_client::errors::OciDistributionError;
use oci_client::manifest::{OciImageManifest, WASM_CONFIG_MEDIA_TYPE, WASM_LAYER_MEDIA_TYPE};
use oci_client::secrets::RegistryAuth;
use oci_client::{Client, Reference};

use crate::module::Module;

pub(crate) struct Registry {
    /// The host and the path.
    pub(crate) prefix: String,
    pub(crate) is_plain_http: bool,
    client: Client,
    login: RegistryAuth,
}

impl Registry {
    pub(crate) fn new(address: &str, plain_http: bool, authority: Option<Vec<u8>>) -> Result<Self> {
        let prefix = address.trim_start_matches("registry://").trim_start_matches("oci://").trim_end_matches('/');
        let host = host_of(prefix);
        // Without a host, the client would push to Docker Hub.
        let has_host = (host.contains(['.', ':']) || host == "localhost") && !prefix.contains("://");
        ensure!(
            has_host,
            "{address:?} is not a registry; give a host and a path, such as registry.example.com/capi-policies"
        );
        let name = host.split(':').next().unwrap_or(host);
        let is_loopback = name == "localhost" || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
        let is_plain_http = plain_http || (is_loopback && authority.is_none());
        let client = Client::try_from(ClientConfig {
            protocol: if is_plain_http { ClientProtocol::Http } else { ClientProtocol::Https },
            extra_root_certificates: authority
                .into_iter()
                .map(|data| Certificate { encoding: CertificateEncoding::Pem, data })
                .collect(),
            connect_timeout: Some(Duration::from_secs(15)),
            read_timeout: Some(Duration::from_secs(60)),
            use_monolithic_push: true,
            ..ClientConfig::default()
        })?;
        Ok(Self { prefix: prefix.into(), is_plain_http, client, login: login(host)? })
    }

    pub(crate) fn host(&self) -> &str {
        host_of(&self.prefix)
    }

    /// Pushes a module under its version's tag, and gives the digest that the registry has for it.
    pub(crate) async fn push(&self, module: Module) -> Result<String> {
        let Module { name, version, mut annotations, bytes } = module;
        annotations.retain(|_, value| !value.contains('\n'));
        if let Some(source) = annotations.get("io.kubewarden.policy.source").cloned() {
            annotations.insert("org.opencontainers.image.source".into(), source);
        }
        let reference: Reference = format!("{}/{name}:v{version}", self.prefix).parse()?;

        let layers = [ImageLayer::new(bytes, WASM_LAYER_MEDIA_TYPE.into(), None)];
        let config = Config::new("{}", WASM_CONFIG_MEDIA_TYPE.into(), None);
        let manifest = OciImageManifest::build(&layers, &config, Some(annotations));
        self.client
            .push(&reference, &layers, config, &self.login, Some(manifest))
            .await
            .map_err(|error| self.explain(error))?;
        self.client.fetch_manifest_digest(&reference, &self.login).await.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: OciDistributionError) -> anyhow::Error {
        use OciDistributionError::{AuthenticationFailure, RequestError, ServerError, UnauthorizedError};
        let host = self.host();
        match error {
            AuthenticationFailure(_) | UnauthorizedError { .. } | ServerError { code: 401 | 403, .. } => {
                anyhow!("{host} refused the login; run `docker login {host}` with an account that may push")
            }
            RequestError(cause) => anyhow!(cause).context(format!("cannot reach {host}")),
            other => other.into(),
        }
    }
}

fn host_of(prefix: &str) -> &str {
    prefix.split('/').next().unwrap_or(prefix)
}

fn login(host: &str) -> Result<RegistryAuth> {
    use CredentialRetrievalError::{ConfigNotFound, ConfigReadError, HelperFailure, NoCredentialConfigured};
    let key = if host == "docker.io" { "https://index.docker.io/v1/" } else { host };
    match docker_credential::get_credential(key)
        .or_else(|error| docker_credential::get_podman_credential(host).map_err(|_| error))
    {
        Ok(DockerCredential::UsernamePassword(user, password)) => Ok(RegistryAuth::Basic(user, password)),
        Ok(DockerCredential::IdentityToken(_)) => {
            bail!("the login for {host} is an identity token; log in with a user name and a password or token")
        }
        // A credential helper also fails when it has nothing for this host.
        Err(ConfigNotFound | ConfigReadError | NoCredentialConfigured | HelperFailure { .. }) => {
            Ok(RegistryAuth::Anonymous)
        }
        Err(error) => bail!("cannot read the login for {host}: {error}"),
    }
}
