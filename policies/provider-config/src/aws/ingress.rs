//! The rules that an AWSCluster adds to its security groups.

use std::collections::{BTreeMap, BTreeSet};

use capi_engine::{Actions, Findings, Rule};
use capi_model::Node;

use super::vpc::Vpc;

pub(super) const RULES: [Rule<Vpc>; 1] = [REPEATED_INGRESS_RULE];

/// The TCP ports that the provider opens by itself from one of the cluster's groups to another.
const OPEN_PORTS: [i64; 4] = [2379, 2380, 6443, 10250];

const REPEATED_INGRESS_RULE: Rule<Vpc> = Rule {
    name: "aws-repeated-ingress-rule",
    actions: Actions::WARN,
    about: "A security group of an AWSCluster gets one protocol, port range and source twice. EC2 refuses that, \
            whatever the descriptions, and the provider stops there. Both load balancers share one group, and \
            `cniIngressRules` join the provider's own rules for etcd, the API server and the kubelet. Ranges that only \
            overlap pass, as does a cluster with `securityGroupOverrides`. An exact copy of a rule that the group \
            already has is never sent, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/securitygroup/securitygroups.go",
    check: repeated_ingress_rule,
};

/// A rule's protocol, and its first and last port.
fn traffic<'a>(rule: &Node<'a>) -> Option<(&'a str, i64, i64)> {
    Some((rule.text("protocol").known()?, rule.integer("fromPort").value?, rule.integer("toPort").value?))
}

fn repeated_ingress_rule(vpc: &Vpc<'_>, findings: &mut Findings) {
    const RESULT: &str = "and EC2 refuses a repeated rule, so the cluster does not become ready; remove this one";
    let network = vpc.spec.child("network");
    if network.is_filled("securityGroupOverrides").is_true() {
        return;
    }
    let groups: [&[&str]; 3] = [
        &["controlPlaneLoadBalancer.ingressRules", "secondaryControlPlaneLoadBalancer.ingressRules"],
        &["network.additionalControlPlaneIngressRules"],
        &["network.additionalNodeIngressRules"],
    ];
    for lists in groups {
        let mut admitted = BTreeMap::<_, BTreeSet<_>>::new();
        for rule in
            lists.iter().flat_map(|list| vpc.spec.at(list, |parent, key| parent.list(key, |rule| rule)).to_vec())
        {
            let Some(traffic) = traffic(&rule) else { continue };
            let sources = admitted.entry(traffic).or_default();
            for field in ["cidrBlocks", "ipv6CidrBlocks"].iter().flat_map(|key| rule.texts(key).to_vec()) {
                if field.known().is_some_and(|source| !sources.insert(source)) {
                    let message = format!("the security group already admits this range to these ports, {RESULT}");
                    findings.add(&field.path, message).subject(field.text());
                }
            }
        }
    }
    let mut seen = BTreeSet::from(OPEN_PORTS.map(|port| ("tcp", port, port)));
    for rule in network.child("cni").list("cniIngressRules", |rule| rule).iter() {
        if let Some((_, port, _)) = traffic(rule).filter(|traffic| !seen.insert(*traffic)) {
            let message = format!("the provider or an earlier rule already opens port {port}, {RESULT}");
            findings.add(&rule.integer("fromPort").path, message).subject(rule.text("description").text());
        }
    }
}
