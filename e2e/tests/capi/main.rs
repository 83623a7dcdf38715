//! Cluster API's real controllers at work under the policies, which run in a real policy-server as the chart deploys
//! them. `make e2e-capi` runs this.
#![allow(clippy::print_stdout, reason = "a run takes minutes, so it reports each step")]

mod evidence;
mod scenarios;
mod schema;
mod workload;

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use capi_cases::{read_documents, root};
use capi_e2e::api_server::ApiServer;
use capi_e2e::cluster_api::ManagementCluster;
use capi_e2e::program::Ran;
use capi_e2e::service::{Service, eventually};
use capi_e2e::{chart, module};
use serde_json::json;

use crate::evidence::Mark;
use crate::workload::{CLASS, PLAIN, UNGUARDED, manifests};

type Step<'a> = (&'a str, &'a (dyn Fn() -> Result<()> + Sync));

#[test]
#[ignore = "needs Cluster API's managers, policy-server and more; run `make e2e-capi`"]
fn real_controllers_work_under_the_policies() -> Result<()> {
    let cluster = ManagementCluster::start(&manifests("pool-crd")?)?;
    let outcome = run_every_step(&cluster);
    let logs = Path::new(env!("CARGO_TARGET_TMPDIR")).join("e2e-capi");
    keep_logs(cluster.server.folder(), &logs)?;
    outcome.with_context(|| format!("the programs' logs are in {}", logs.display()))
}

fn run_every_step(cluster: &ManagementCluster) -> Result<()> {
    let server = &cluster.server;
    let policy_server = deploy(server)?;
    let mut failures = 0;

    // Healthy clusters go first and alone, because a controller's log does not say which cluster a warning is about.
    let mark = Mark::now(cluster)?;
    failures += side_by_side(&[
        ("a plain cluster comes up, scales, upgrades and goes away", &|| scenarios::life_cycle(server, &PLAIN)),
        ("a class cluster comes up, scales, upgrades and goes away", &|| scenarios::life_cycle(server, &CLASS)),
        ("the API server refuses what the table of fields refuses", &|| schema::refusals_are_real(server)),
    ]);
    failures += side_by_side(&[
        ("every policy was asked about the healthy clusters", &|| mark.the_policies_were_asked()),
        ("every call was answered, and no controller was denied", &|| mark.nothing_was_missed_or_blocked()),
        ("the healthy clusters drew no warning and no change", &|| mark.the_policies_were_silent()),
    ]);

    let mark = Mark::now(cluster)?;
    failures += side_by_side(&[
        ("a plain cluster's upgrade over a removed flag is refused", &|| {
            scenarios::upgrade_over_a_removed_flag(server, &PLAIN)
        }),
        ("a plain cluster that already has a fault scales", &|| scenarios::scaling_with_an_old_fault(server, &PLAIN)),
        ("a class cluster's upgrade over a removed flag is refused", &|| {
            scenarios::upgrade_over_a_removed_flag(server, &CLASS)
        }),
        ("a class cluster that already has a fault scales", &|| scenarios::scaling_with_an_old_fault(server, &CLASS)),
        ("a change to a class is refused if it breaks a Cluster", &|| scenarios::changes_to_a_class(server)),
        ("a pool with a new config gets the new Secret", &|| scenarios::pool_with_a_new_config(server)),
    ]);
    failures += side_by_side(&[
        ("with faults too, every call was answered and no controller was denied", &|| {
            mark.nothing_was_missed_or_blocked()
        }),
        ("the logs show denials, changes and warnings when there are some", &|| mark.findings_are_visible()),
    ]);

    drop(policy_server);
    failures += side_by_side(&[("with policy-server stopped, a write passes and the logs show it", &|| {
        create_a_faulty_template(server)?.ok()?;
        eventually("the audit log shows a write that passed unchecked", || mark.a_write_failed_open())
    })]);
    ensure!(failures == 0, "{failures} steps failed");
    Ok(())
}

/// Installs the chart, serves its policies from `dist/`, and waits until they answer.
fn deploy(server: &ApiServer) -> Result<Service> {
    let values = json!({
        "namespaceSelector": {"matchExpressions": [{"key": UNGUARDED, "operator": "DoesNotExist"}]},
        // The longest that is allowed, for busy machines.
        "timeoutSeconds": 30,
    });
    let mut policies = chart::install(server, &values)?;
    for policy in &mut policies {
        let name = policy["metadata"]["name"].as_str().and_then(|name| name.strip_prefix("capi-policies-"));
        let file = module::path(name.context("a policy has an unexpected name")?);
        policy["spec"]["module"] = format!("file://{}", file.display()).into();
    }
    let service = chart::serve(server, &policies)?;
    eventually("the policies answer", || Ok(create_a_faulty_template(server)?.stderr.contains("cloud-init-key: ")))?;
    Ok(service)
}

fn create_a_faulty_template(server: &ApiServer) -> Result<Ran> {
    let template = read_documents(&root().join("examples/manifests/ignition-with-cloud-init-keys.yaml"))?;
    server.send("create --dry-run=server", &template)
}

/// Runs steps at the same time, reports each, and counts those that failed.
fn side_by_side(steps: &[Step<'_>]) -> usize {
    let start = Instant::now();
    let passes = |(name, step): &Step<'_>| {
        let outcome = step();
        match &outcome {
            Ok(()) => println!("ok: {name} ({} s)", start.elapsed().as_secs()),
            Err(error) => println!("FAILED: {name}: {error:#}"),
        }
        outcome.is_ok()
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = steps.iter().map(|step| scope.spawn(|| passes(step))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap_or(false)).filter(|passed| !passed).count()
    })
}

fn keep_logs(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "log") {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
