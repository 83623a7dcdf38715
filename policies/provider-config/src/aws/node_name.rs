//! The name under which the cloud controller looks for a Node's instance.

use capi_engine::{Actions, Findings, Rule};
use capi_model::Node;
use capi_model::kubeadm::{Format, NodeSetup, Settings};

use super::{CLUSTER, POOL, TEMPLATE, instance_settings};
use crate::neighbours::{Machines, mentions};
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [SHORT_NODE_NAME];

const SHORT_NODE_NAME: Rule<Resource> = Rule {
    name: "aws-short-node-name",
    actions: Actions::WARN,
    about: "A kubeadm node on AWS is given no name, and the cloud controller finds no instance by its short host name. \
            The Node then gets no provider ID. The controller needs the private DNS name or the instance's id. Configs \
            that set the host name or the provider ID themselves pass, as do instances with resource names and \
            Ignition. An image may use the long name by itself, so this only warns.",
    source: "https://github.com/kubernetes/cloud-provider-aws/blob/63ec440c/pkg/providers/v1/aws.go",
    check: short_node_name,
};

fn short_node_name(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let Some(settings) = Settings::of(context.object) else { return };
    let nodes: Vec<_> = settings.nodes.iter().filter(|node| relies_on_short_name(node)).collect();
    let is_cloud_config =
        Format::field(context.object).is_some_and(|field| Format::read(&field) == Some(Format::CloudConfig));
    if nodes.is_empty()
        || !is_cloud_config
        || mentions(context.object, &["hostnamectl", "/etc/hostname", "hostname ", "provider-id", "providerID"])
        || !Machines::all(context).iter().any(has_address_names)
    {
        return;
    }
    for node in nodes {
        let message = "the AWS cloud controller finds no instance by the short host name, so the Node gets no provider \
                       ID; write '{{ ds.meta_data.local_hostname }}'";
        findings.add(&node.name.path, message);
    }
}

fn relies_on_short_name(node: &NodeSetup<'_>) -> bool {
    node.kubelet.arg("cloud-provider").is_some_and(|flag| flag.value == "external")
        && ["provider-id", "hostname-override"].iter().all(|flag| node.kubelet.arg(flag).is_none())
        && node.name.filled().is_none()
}

/// Whether the instances are named after their addresses, as in `ip-10-0-0-1`.
fn has_address_names(machines: &Machines<'_>) -> bool {
    let is_by_resource = |fields: Node<'_>, field| fields.at(field, Node::text).text() == "resource-name";
    let is_default = |template| !is_by_resource(instance_settings(template), "privateDnsName.hostnameType");
    machines.infrastructure(&[TEMPLATE, POOL]).is_some_and(is_default)
        && machines
            .cluster_part(&[CLUSTER])
            .is_some_and(|cluster| !is_by_resource(cluster.fields(), "network.vpc.privateDnsHostnameTypeOnLaunch"))
}
