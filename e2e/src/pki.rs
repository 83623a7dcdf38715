//! Throwaway keys and certificates.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use rcgen::{BasicConstraints, CertificateParams, DnType, IsCa, Issuer, KeyPair};
use serde_json::{Value, json};

/// The files of a certificate authority, and of one certificate for every server on loopback.
#[allow(missing_docs)]
pub struct Pki {
    pub authority: PathBuf,
    pub certificate: PathBuf,
    pub key: PathBuf,
    pub public_key: PathBuf,
    /// Without a Sigstore trust root, Kubewarden's programs ask the internet for one at every start.
    pub sigstore_trust: PathBuf,
}

impl Pki {
    /// The `clientConfig` with which the API server reaches a webhook on a loopback port.
    pub fn webhook_client(&self, port: u16, path: &str) -> Result<Value> {
        let authority = BASE64_STANDARD.encode(fs::read(&self.authority)?);
        Ok(json!({"url": format!("https://127.0.0.1:{port}{path}"), "caBundle": authority}))
    }

    /// Writes new ones into a folder.
    pub fn create(folder: &Path) -> Result<Self> {
        let (authority_key, key) = (KeyPair::generate()?, KeyPair::generate()?);
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.distinguished_name.push(DnType::CommonName, "test authority");
        let authority = params.self_signed(&authority_key)?;
        // Kubewarden checks an API server that it knows by address against the second name.
        let names = ["127.0.0.1".to_owned(), "kubernetes.default.svc".to_owned()];
        let certificate = CertificateParams::new(names)?.signed_by(&key, &Issuer::new(params, authority_key))?;
        let trust = json!({"trustedRoot": {"certificateAuthorities": [{
            "certChain": {"certificates": [{"rawBytes": BASE64_STANDARD.encode(authority.der())}]},
            "validFor": {"start": "2020-01-01T00:00:00Z"},
        }]}});

        // Cluster API's managers look for the names tls.crt and tls.key.
        let write = |name: &str, content: String| fs::write(folder.join(name), content).map(|()| folder.join(name));
        Ok(Self {
            authority: write("authority.crt", authority.pem())?,
            certificate: write("tls.crt", certificate.pem())?,
            key: write("tls.key", key.serialize_pem())?,
            public_key: write("tls.pub", key.public_key_pem())?,
            sigstore_trust: write("sigstore-trust.json", trust.to_string())?,
        })
    }
}
