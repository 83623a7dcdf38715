//! Where v1beta2 keeps the fields of v1beta1.

/// The key above a field or `""` for any, the field's key in v1beta1, and what to write in its place in v1beta2. The
/// first row that fits counts.
const MOVED: &[(&str, &str, &str)] = &[
    ("machineTemplate", "infrastructureRef", "spec.infrastructureRef"),
    ("machineTemplate", "nodeDeletionTimeout", "spec.deletion.nodeDeletionTimeoutSeconds"),
    ("machineTemplate", "nodeDrainTimeout", "spec.deletion.nodeDrainTimeoutSeconds"),
    ("machineTemplate", "nodeVolumeDetachTimeout", "spec.deletion.nodeVolumeDetachTimeoutSeconds"),
    ("machineTemplate", "readinessGates", "spec.readinessGates"),
    ("machineTemplate", "taints", "spec.taints"),
    ("", "nodeDeletionTimeout", "deletion.nodeDeletionTimeoutSeconds"),
    ("", "nodeDrainTimeout", "deletion.nodeDrainTimeoutSeconds"),
    ("", "nodeVolumeDetachTimeout", "deletion.nodeVolumeDetachTimeoutSeconds"),
    ("configRef", "apiVersion", "apiGroup"),
    ("controlPlaneRef", "apiVersion", "apiGroup"),
    ("infrastructureRef", "apiVersion", "apiGroup"),
    ("topology", "class", "classRef.name"),
    ("topology", "classNamespace", "classRef.namespace"),
    ("", "machineHealthCheck", "healthCheck"),
    ("healthCheck", "enable", "enabled"),
    ("", "maxUnhealthy", "remediation.triggerIf.unhealthyLessThanOrEqualTo"),
    ("", "unhealthyRange", "remediation.triggerIf.unhealthyInRange"),
    ("", "remediationTemplate", "remediation.templateRef"),
    ("", "nodeStartupTimeout", "checks.nodeStartupTimeoutSeconds"),
    ("", "unhealthyConditions", "checks.unhealthyNodeConditions"),
    ("", "unhealthyMachineConditions", "checks.unhealthyMachineConditions"),
    ("unhealthyMachineConditions", "timeout", "timeoutSeconds"),
    ("unhealthyNodeConditions", "timeout", "timeoutSeconds"),
    ("", "machineNamingStrategy", "machineNaming"),
    ("", "namingStrategy", "naming"),
    ("", "infrastructureNamingStrategy", "infrastructure.naming"),
    ("", "remediationStrategy", "remediation"),
    ("remediation", "retryPeriod", "retryPeriodSeconds"),
    ("remediation", "minHealthyPeriod", "minHealthyPeriodSeconds"),
    ("spec", "rolloutAfter", "rollout.after"),
    ("", "rolloutBefore", "rollout.before"),
    ("", "rolloutStrategy", "rollout.strategy"),
    ("", "strategy", "rollout.strategy"),
    ("spec", "deletePolicy", "deletion.order"),
    ("spec", "minReadySeconds", "template.spec.minReadySeconds"),
    ("", "ref", "templateRef"),
    ("bootstrapTokens", "ttl", "ttlSeconds"),
    ("external", "generateExtension", "generatePatchesExtension"),
    ("external", "validateExtension", "validateTopologyExtension"),
    ("variables", "metadata", "deprecatedV1Beta1Metadata"),
];

/// The fields of v1beta1 that went further away, in the same form but with advice in words.
const GONE: &[(&str, &str, &str)] = &[
    (
        "apiServer",
        "timeoutForControlPlane",
        "use timeouts.controlPlaneComponentHealthCheckSeconds in initConfiguration and joinConfiguration",
    ),
    ("discovery", "timeout", "use joinConfiguration.timeouts.tlsBootstrapSeconds"),
    ("clusterConfiguration", "networking", "remove it, and set spec.clusterNetwork in the Cluster"),
    ("rollingUpdate", "deletePolicy", "use deletion.order, beside rollout"),
    ("machineDeployments", "template", "move its bootstrap, infrastructure and metadata up by one level"),
    ("machinePools", "template", "move its bootstrap, infrastructure and metadata up by one level"),
];

fn fits(row: &(&str, &str, &str), parent: &str, key: &str) -> bool {
    row.1 == key && (row.0.is_empty() || row.0 == parent)
}

/// What to write in v1beta2 in place of a field of v1beta1. `exists` tells whether a dotted path is a field beside it.
pub(super) fn advice_for_v1beta2(parent: &str, key: &str, exists: impl Fn(&str) -> bool) -> Option<String> {
    let moved = MOVED.iter().find(|row| fits(row, parent, key) && exists(row.2)).map(|&(_, _, new)| match new {
        "apiGroup" => "use apiGroup, with the group and no version".into(),
        _ if new.ends_with("Seconds") && !key.ends_with("Seconds") => format!("use {new}, with a number of seconds"),
        _ => format!("use {new}"),
    });
    moved.or_else(|| GONE.iter().find(|row| fits(row, parent, key)).map(|row| row.2.into()))
}

/// The fields of v1beta1 that hold what v1beta2 keeps under this key.
pub(super) fn earlier_names(key: &str, exists: impl Fn(&str) -> bool) -> Vec<&'static str> {
    let rows = MOVED.iter().filter(|row| row.2.split('.').next() == Some(key) && exists(row.1));
    let mut names: Vec<_> = rows.map(|row| row.1).collect();
    names.sort_unstable();
    names.dedup();
    names
}
