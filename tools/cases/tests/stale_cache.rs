//! cluster-topology denies only what it has read uncached. A case cannot show that, since its cluster never changes.

use anyhow::{Context, Result};
use capi_cases::{Case, Cluster, GetResource, ListResources, Outcome, Response, all_cases};
use capi_engine::{ListQuery, LookupError, ObjectSource, Query, admission};
use serde_json::Value;

/// A host whose caches are behind the API server.
struct Stale {
    cached: Cluster,
    current: Cluster,
}

impl ObjectSource for Stale {
    fn get(&self, query: &Query<'_>) -> Result<String, LookupError> {
        let call = GetResource::from(query);
        let answer = if query.uncached { &self.current } else { &self.cached }.get(&call);
        answer.map(|object| object.to_string()).map_err(|text| LookupError::from_host_text(&text, query))
    }

    fn list(&self, query: &ListQuery<'_>) -> Result<Vec<String>, LookupError> {
        let call = ListResources::from(query);
        let list = self.cached.list(&call).map_err(|_| LookupError::Failed)?;
        Ok(list["items"].as_array().into_iter().flatten().map(Value::to_string).collect())
    }
}

fn example(rule: &str) -> Result<Case> {
    all_cases()?.into_iter().find(|case| case.rule.as_deref() == Some(rule)).context("no such example")
}

/// The answer to a case whose cluster has since become `current`.
fn answer(case: &Case, current: Cluster) -> Result<Response> {
    let source = Stale { cached: case.cluster.clone(), current };
    Ok(serde_json::from_slice(&admission::validate(case.declaration()?, &case.payload(), &source))?)
}

fn changed(case: &Case, change: impl FnOnce(&mut Vec<Value>)) -> Cluster {
    let mut objects = case.cluster.objects().to_vec();
    change(&mut objects);
    Cluster::Objects(objects)
}

#[test]
fn a_class_that_was_just_mended_is_no_ground_for_a_denial() -> Result<()> {
    let case = example("unset-variable")?;
    assert!(answer(&case, case.cluster.clone())?.message.is_some_and(|message| message.starts_with("unset-variable")));
    let mended = changed(&case, |objects| objects[0]["spec"]["patches"][0]["enabledIf"] = "false".into());
    assert_eq!(answer(&case, mended)?.outcome(), Outcome::Allow);
    Ok(())
}

#[test]
fn nor_is_a_class_that_cannot_be_read_again() -> Result<()> {
    let response = answer(&example("unset-variable")?, Cluster::Forbidden)?;
    assert!(response.accepted && response.warnings[0].starts_with("lookup-failed"), "{response:?}");
    Ok(())
}

#[test]
fn nor_is_a_listed_cluster_that_has_gone_or_left_the_class() -> Result<()> {
    let case = example("missing-patch-path")?;
    assert_eq!(answer(&case, case.cluster.clone())?.outcome(), Outcome::Deny);
    let gone = changed(&case, |objects| drop(objects.remove(0)));
    let moved = changed(&case, |objects| objects[0]["spec"]["topology"]["classRef"]["name"] = "other".into());
    for current in [gone, moved] {
        assert_eq!(answer(&case, current)?.outcome(), Outcome::Allow);
    }
    Ok(())
}
