//! Publishing to a real registry. `make e2e-registry` runs these.

use anyhow::{Context, Result};
use capi_cases::{read_documents, root};
use capi_e2e::kwctl::Kwctl;
use capi_e2e::registry::{LOGIN, Publisher, Registry};
use capi_e2e::service::free_ports;
use capi_e2e::{module, program};
use serde_json::{Value, json};

#[test]
#[ignore = "needs docker-registry"]
fn what_is_pulled_back_is_what_was_built() -> Result<()> {
    program::require(&["docker-registry"])?;
    let (registry, publisher) = (Registry::start(false)?, Publisher::new()?);
    publisher.push(&registry.host, None)?.ok()?;
    let record = read_documents(&publisher.record())?.remove(0);
    assert_eq!(record["registry"], format!("{}/capi", registry.host));
    assert_eq!(record["moduleVersion"], env!("CARGO_PKG_VERSION"));

    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    for policy in capi_catalog::policies() {
        let get = |path: String| {
            let url = format!("http://{}/v2/capi/{}/{path}", registry.host, policy.name);
            agent.get(url).header("Accept", "application/vnd.oci.image.manifest.v1+json").call()
        };
        let mut response = get(format!("manifests/v{}", env!("CARGO_PKG_VERSION")))?;
        assert_eq!(record["digests"][policy.name], response.headers()["docker-content-digest"].to_str()?);
        let manifest: Value = serde_json::from_slice(&response.body_mut().read_to_vec()?)?;
        let blob = |descriptor: &Value| {
            get(format!("blobs/{}", descriptor["digest"].as_str().unwrap_or_default()))?.body_mut().read_to_vec()
        };

        assert_eq!(manifest["config"]["mediaType"], "application/vnd.wasm.config.v1+json");
        assert_eq!(blob(&manifest["config"])?, b"{}");
        assert_eq!(manifest["layers"].as_array().map(Vec::len), Some(1));
        assert_eq!(manifest["layers"][0]["mediaType"], "application/vnd.wasm.content.layer.v1+wasm");
        assert!(blob(&manifest["layers"][0])? == module::read(policy.name)?, "{} differs", policy.name);
        assert_eq!(manifest["annotations"]["io.kubewarden.policy.title"], policy.name);
        assert_eq!(manifest["annotations"]["org.opencontainers.image.source"], env!("CARGO_PKG_REPOSITORY"));
    }

    publisher.push(&registry.host, None)?.ok()?;
    assert_eq!(read_documents(&publisher.record())?, [record], "a second push gives other digests");
    Ok(())
}

#[test]
#[ignore = "needs docker-registry"]
fn a_failed_push_says_why_and_records_nothing() -> Result<()> {
    program::require(&["docker-registry"])?;
    let (registry, publisher) = (Registry::start(true)?, Publisher::new()?);
    let [closed_port] = free_ports()?;
    for (host, login, cause) in [
        (registry.host.clone(), None, "refused the login"),
        (registry.host.clone(), Some("publisher:Zq7"), "refused the login"),
        (format!("127.0.0.1:{closed_port}"), None, "cannot reach"),
    ] {
        publisher.push(&registry.host, Some(LOGIN))?.ok()?;
        assert!(publisher.record().exists());
        let error = publisher.push(&host, login)?.failed()?;
        assert!(error.contains(cause) && !error.contains("Zq7"), "{error}");
        assert!(!publisher.record().exists());
    }
    Ok(())
}

#[test]
#[ignore = "needs docker-registry"]
fn modules_of_two_versions_are_not_recorded_as_one() -> Result<()> {
    program::require(&["docker-registry"])?;
    let (registry, publisher) = (Registry::start(false)?, Publisher::new()?);
    let mut stale = module::read("deletion-guard")?;
    let key = br#""io.kubewarden.policy.version":""#;
    let position = stale.windows(key.len()).rposition(|bytes| bytes == key).context("the module has no version")?;
    stale[position + key.len()] = b'9';
    std::fs::write(publisher.record().with_file_name("deletion-guard.wasm"), stale)?;

    let error = publisher.push(&registry.host, None)?.failed()?;
    assert!(error.contains("deletion-guard has version 9.") && error.contains("run `make build`"), "{error}");
    assert!(!publisher.record().exists());
    Ok(())
}

#[test]
#[ignore = "needs docker-registry and kwctl"]
fn kwctl_runs_a_module_from_the_registry() -> Result<()> {
    program::require(&["docker-registry", "kwctl"])?;
    let kwctl = Kwctl::new()?;
    let (registry, publisher) = (Registry::start(false)?, Publisher::new()?);
    publisher.push(&registry.host, None)?.ok()?;
    let sources = kwctl.folder().join("sources.yml");
    std::fs::write(&sources, json!({"insecure_sources": [registry.host]}).to_string())?;
    let object = read_documents(&root().join("examples/manifests/go-template-in-cloud-config.yaml"))?.remove(0);
    let request = capi_catalog::Request { object: Some(&object), ..Default::default() }.to_json();
    let module = format!("registry://{}/capi/bootstrap-format:v{}", registry.host, env!("CARGO_PKG_VERSION"));
    let mut command = kwctl.command(&["run", "--request-path", "-", &module]);
    let answer = program::run(command.arg("--sources-path").arg(sources), &request.to_string())?.ok()?;
    println!("kwctl run {module}: {answer}");
    assert!(answer.contains(r#""allowed":false"#) && answer.contains("broken-jinja: "), "{answer}");
    Ok(())
}
