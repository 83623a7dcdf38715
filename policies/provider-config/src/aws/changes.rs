//! Changes to a running AWSCluster.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Object};

use crate::neighbours::is_externally_managed;
use crate::resource::Resource;

const BALANCER_TYPE: &str = "controlPlaneLoadBalancer.loadBalancerType";

pub(super) const RULES: [Rule<Resource>; 1] = [CHANGED_BALANCER];

const CHANGED_BALANCER: Rule<Resource> = Rule {
    name: "aws-changed-balancer",
    actions: Actions::WARN,
    about: "An update changes an AWSCluster's load balancer between classic and network. The endpoint cannot change, \
            so the provider makes no new balancer, fails to find one, and stops reconciling. A cluster that has no \
            balancer yet takes the change, which a manifest does not show, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/pkg/cloud/services/elb/loadbalancer.go",
    check: changed_balancer,
};

fn changed_balancer(Resource { context, fields }: &Resource<'_>, findings: &mut Findings) {
    let is_classic = |object: &Object<'_>| match object.fields().at(BALANCER_TYPE, Node::text).text() {
        "" | "classic" | "elb" => Some(true),
        "nlb" => Some(false),
        _ => None,
    };
    if let (Some(before), Some(after)) = (context.old.and_then(is_classic), is_classic(context.object))
        && before != after
        && !is_externally_managed(context.object)
    {
        let message =
            "the provider does not replace a running cluster's balancer, and stops reconciling it; keep the type";
        findings.add(&fields.at(BALANCER_TYPE, Node::text).path, message);
    }
}
