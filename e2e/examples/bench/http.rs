//! Latency under a real policy-server.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use capi_e2e::pki::Pki;
use capi_e2e::policy_server::PolicyServer;
use capi_e2e::service::free_ports;
use capi_e2e::{module, program};
use serde_json::{Map, Value, json};

use crate::modules::{changed, typical_control_plane};
use crate::objects::without_ignition;
use crate::{baseline, percentile};

const REQUESTS: usize = 500;

pub(crate) fn report() -> Result<()> {
    if let Err(missing) = program::require(&["policy-server"]) {
        println!("\nNOT MEASURED: latency over HTTP; {missing}");
        return Ok(());
    }
    // With no API server behind it, the policies judge the object alone.
    let settings =
        |policy: &capi_engine::Policy| if policy.looks_up.is_some() { json!({"lookups": false}) } else { json!({}) };
    let policies = capi_catalog::policies()
        .filter(|policy| policy.kinds().any(|kind| kind.name == "KubeadmControlPlane") && policy.operations.len() > 1);
    let modules: Vec<(&str, PathBuf, Value)> = [("accept", baseline("accept"), json!({}))]
        .into_iter()
        .chain(policies.map(|policy| (policy.name, module::path(policy.name), settings(policy))))
        .collect();
    let entries = modules.iter().map(|(name, file, settings)| {
        (name.to_string(), json!({"module": format!("file://{}", file.display()), "settings": settings}))
    });
    let (folder, [port]) = (tempfile::TempDir::new()?, free_ports()?);
    let (policies, pki) = (entries.collect::<Map<_, _>>().into(), Pki::create(folder.path())?);
    let _server = PolicyServer { policies: &policies, insecure_sources: &json!([]), kubeconfig: None, pki: &pki, port }
        .start(folder.path())?;

    let names = Vec::from_iter(modules.iter().map(|(name, ..)| *name));
    measure("a plain control plane", without_ignition(typical_control_plane()), &names, port)?;
    measure("a Flatcar control plane", typical_control_plane(), &names, port)
}

/// Prints a table. The first module is the one that the others are compared with.
fn measure(title: &str, object: Value, modules: &[&str], port: u16) -> Result<()> {
    let request = changed(object).request();
    let review =
        json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request}).to_string();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let mut times = vec![Vec::new(); modules.len()];
    // In turns, so that a slow moment of the machine hits all alike.
    for _ in 0..REQUESTS {
        for (name, times) in modules.iter().zip(&mut times) {
            let start = Instant::now();
            let request =
                agent.post(format!("http://127.0.0.1:{port}/validate/{name}")).content_type("application/json");
            let answer = request.send(&review)?.body_mut().read_to_string()?;
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            ensure!(answer.contains(r#""allowed":true"#), "{name}: {answer}");
        }
    }
    let (kilobytes, least) = (review.len() / 1000, percentile(&mut times[0], 50));
    println!("\n| Over HTTP, {title} ({kilobytes} KB) | p50, ms | p99, ms | p50 / accept |\n|---|--:|--:|--:|");
    for (name, times) in modules.iter().zip(&mut times) {
        let median = percentile(times, 50);
        println!("| {name} | {median:.2} | {:.2} | {:.2} |", percentile(times, 99), median / least);
    }
    Ok(())
}
