//! Proof of what the policies did. They fail open, so a cluster that comes up shows nothing by itself.

use anyhow::{Result, ensure};
use capi_e2e::api_server::ADMIN;
use capi_e2e::audit::{self, POLICY_SERVER, Request};
use capi_e2e::cluster_api::ManagementCluster;

/// The lines of a program's output that hold a finding, which always starts with its rule's name.
pub(crate) fn policy_warnings(output: &str) -> Vec<&str> {
    let rules = capi_catalog::policies().flat_map(|policy| policy.rules());
    let starts: Vec<_> = rules.map(|rule| format!("{}: ", rule.name)).collect();
    output.lines().filter(|line| starts.iter().any(|start| line.contains(start))).collect()
}

/// How much had happened at one moment, so that what happens afterwards can be judged alone.
pub(crate) struct Mark<'a> {
    cluster: &'a ManagementCluster,
    requests: usize,
    /// The calls of each policy, in the catalog's order.
    calls: Vec<u64>,
}

impl<'a> Mark<'a> {
    pub(crate) fn now(cluster: &'a ManagementCluster) -> Result<Self> {
        Ok(Self { cluster, requests: audit::read(cluster.server.folder())?.len(), calls: calls(cluster)? })
    }

    fn requests_since(&self) -> Result<Vec<Request>> {
        Ok(audit::read(self.cluster.server.folder())?.split_off(self.requests))
    }

    /// Every policy that has work was called, controllers' writes were among the calls, and policy-server made look-ups.
    pub(crate) fn the_policies_were_asked(&self) -> Result<()> {
        let mut total = 0;
        for ((policy, before), after) in capi_catalog::policies().zip(&self.calls).zip(calls(self.cluster)?) {
            // The healthy clusters have no pool, so this policy's match condition keeps all of their writes back.
            let is_spared = policy.name == "machinepool-bootstrap";
            ensure!((after == *before) == is_spared, "{} was called {} times", policy.name, after - before);
            total += after - before;
        }
        let requests = self.requests_since()?;
        let (look_ups, writes): (Vec<_>, Vec<_>) =
            requests.iter().filter(|it| it.is_about_cluster_api()).partition(|it| it.user() == POLICY_SERVER);
        ensure!(!look_ups.is_empty(), "policy-server looked nothing up");
        ensure!(
            writes.iter().any(|write| write.user() != ADMIN && write.reached_a_mutating_policy()),
            "no write of a controller reached a policy"
        );
        println!("{} writes, {total} calls of policies, {} look-ups", writes.len(), look_ups.len());
        Ok(())
    }

    /// Every call was answered, every look-up was permitted, and no controller was denied.
    pub(crate) fn nothing_was_missed_or_blocked(&self) -> Result<()> {
        let requests = self.requests_since()?;
        none("passed unchecked", requests.iter().filter(|it| it.failed_open()))?;
        none("were not permitted by the chart's RBAC", requests.iter().filter(|it| it.was_forbidden()))?;
        none("of controllers were denied", requests.iter().filter(|it| it.was_denied() && it.user() != ADMIN))
    }

    /// No write was changed, and no controller has ever been warned.
    pub(crate) fn the_policies_were_silent(&self) -> Result<()> {
        none("were changed by a policy", self.requests_since()?.iter().filter(|it| it.was_mutated()))?;
        let logs = self.cluster.controller_logs()?;
        let warnings = policy_warnings(&logs);
        ensure!(warnings.is_empty(), "controllers were warned:\n{}", warnings.join("\n"));
        Ok(())
    }

    /// A denial, a change and a warning were all seen, so the checks above are able to fail.
    pub(crate) fn findings_are_visible(&self) -> Result<()> {
        let requests = self.requests_since()?;
        ensure!(requests.iter().any(Request::was_denied), "the audit log shows no denial");
        ensure!(requests.iter().any(Request::was_mutated), "the audit log shows no change by a policy");
        ensure!(!policy_warnings(&self.cluster.controller_logs()?).is_empty(), "no controller logged a warning");
        Ok(())
    }

    /// Some write passed unchecked.
    pub(crate) fn a_write_failed_open(&self) -> Result<bool> {
        Ok(self.requests_since()?.iter().any(Request::failed_open))
    }
}

fn calls(cluster: &ManagementCluster) -> Result<Vec<u64>> {
    let of_policy = |name| cluster.server.webhook_calls(&format!("capi-policies-{name}.kubewarden.admission"));
    capi_catalog::policies().map(|policy| of_policy(policy.name)).collect()
}

fn none<'a>(what: &str, requests: impl Iterator<Item = &'a Request>) -> Result<()> {
    let lines: Vec<_> = requests.map(Request::to_string).collect();
    ensure!(lines.is_empty(), "{} requests {what}:\n{}", lines.len(), lines[..lines.len().min(10)].join("\n"));
    Ok(())
}
