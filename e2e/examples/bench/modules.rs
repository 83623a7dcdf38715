//! Instructions, time and memory of each module.

use anyhow::{Result, ensure};
use capi_cases::{Case, Cluster, Outcome};
use capi_e2e::metered::Metered;
use capi_e2e::module;
use serde_json::{Value, json};

use crate::objects::{self, control_plane, machine, pool, stored};
use crate::{baseline, percentile};

const NAME: &str = "prod";
const RUNS: usize = 15;

/// An update that changes the object's `spec`.
pub(crate) fn changed(object: Value) -> Case {
    let old = stored(object);
    let mut new = old.clone();
    new["spec"]["minReadySeconds"] = 10.into();
    Case {
        object: Some(new),
        old_object: Some(old),
        cluster: Cluster::Objects(objects::cluster(NAME)),
        ..Case::default()
    }
}

/// An update of a finalizer alone.
pub(crate) fn unchanged(object: Value) -> Case {
    let old = stored(object);
    let mut new = old.clone();
    new["metadata"]["finalizers"] = json!([]);
    Case { object: Some(new), old_object: Some(old), ..Case::default() }
}

/// The request that the headline figures are for.
pub(crate) fn typical_control_plane() -> Value {
    control_plane(NAME, 2, false)
}

fn requests() -> Vec<(&'static str, Case)> {
    let mut repointed = changed(pool(NAME, 10_000));
    for (object, config) in [(&mut repointed.old_object, "earlier"), (&mut repointed.object, NAME)] {
        let bootstrap = &mut object.get_or_insert_default()["spec"]["template"]["spec"]["bootstrap"];
        (bootstrap["configRef"]["name"], bootstrap["dataSecretName"]) = (config.into(), "earlier".into());
    }
    vec![
        ("control plane, unchanged", unchanged(typical_control_plane())),
        ("control plane, changed", changed(typical_control_plane())),
        ("control plane × 10, changed", changed(control_plane(NAME, 52, false))),
        ("control plane, old faults", changed(control_plane(NAME, 2, true))),
        ("control plane × 10, old faults", changed(control_plane(NAME, 52, true))),
        ("control plane of 2 MiB, old faults", changed(control_plane(NAME, 465, true))),
        ("control plane, deleted", Case { object: None, ..changed(typical_control_plane()) }),
        ("machine, unchanged", unchanged(machine(NAME))),
        ("machine, changed", changed(machine(NAME))),
        ("pool of 10,000, unchanged", unchanged(pool(NAME, 10_000))),
        ("pool of 10,000, changed", changed(pool(NAME, 10_000))),
        ("pool of 10,000, new config", repointed),
    ]
}

/// The settings that turn on the rules which are off by default.
fn all_rules_on(policy: &capi_engine::Policy) -> Value {
    let off = policy.rules().into_iter().filter(|rule| rule.actions.default == capi_engine::Action::Off);
    json!({"rules": off.map(|rule| (rule.name.to_owned(), json!("warn"))).collect::<serde_json::Map<_, _>>()})
}

pub(crate) fn report() -> Result<()> {
    let mut modules = Vec::new();
    for name in ["accept", "sdk-parse"] {
        modules.push((format!("baseline: {name}"), None, Metered::load(&baseline(name))?));
    }
    println!("\n| Module | KiB |\n|---|--:|");
    for policy in capi_catalog::policies() {
        println!("| {} | {} |", policy.name, module::read(policy.name)?.len() / 1024);
        modules.push((policy.name.into(), Some(policy), Metered::load(&module::path(policy.name))?));
    }

    println!("\n| Request | Module | Answer | Instructions per byte | ms | MiB |\n|---|---|---|--:|--:|--:|");
    for (title, mut case) in requests() {
        let request = case.request();
        let mut title = format!("{title} ({:.0} KB)", case.payload().len() as f64 / 1000.0);
        for (name, policy, module) in &modules {
            let is_sent = policy.is_none_or(|policy| {
                let is_for_deletions = policy.operations.contains(&capi_engine::Operation::Delete);
                policy.kinds().any(|kind| request["kind"]["kind"] == kind.name)
                    && is_for_deletions == case.object.is_none()
            });
            if !is_sent {
                continue;
            }
            case.settings = policy.map(all_rules_on);
            let payload = case.payload();
            let measure = module.run(&case, &payload)?;
            ensure!(measure.response.outcome() != Outcome::Error, "{name} could not read the request");
            let mut times =
                (0..RUNS).map(|_| Ok(module.run(&case, &payload)?.milliseconds)).collect::<Result<Vec<_>>>()?;
            println!(
                "| {} | {name} | {} | {:.1} | {:.2} | {:.1} |",
                std::mem::take(&mut title),
                format!("{:?}", measure.response.outcome()).to_lowercase(),
                measure.instructions as f64 / payload.len() as f64,
                percentile(&mut times, 50),
                measure.memory_bytes as f64 / f64::from(1 << 20),
            );
        }
    }
    Ok(())
}
