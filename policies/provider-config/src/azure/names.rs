//! The names of an AzureCluster's network resources.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Text};

use super::network::subnets;
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 1] = [LONG_NAME];

const LONGEST_NAME: usize = 80;
/// The provider puts this before a NAT gateway's name, to name its public address.
const ADDRESS_PREFIX: &str = "pip-";

const LONG_NAME: Rule<Resource> = Rule {
    name: "azure-long-name",
    actions: Actions::WARN,
    about: "A subnet, or its security group, route table, NAT gateway or public address, has a name of more than 80 \
            characters, which Azure refuses. An address without a name is called `pip-` and the name of its gateway, \
            which leaves the gateway 76.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-azure/issues/3421",
    check: long_name,
};

fn long_name(cluster: &Resource<'_>, findings: &mut Findings) {
    let mut check = |field: Text<'_>, longest: usize, what: &str| {
        if let Some(name) = field.known().filter(|name| name.len() > longest) {
            let message = format!(
                "{what} is longer than the {LONGEST_NAME} characters that Azure allows, so the cluster does not become \
                 ready; shorten this to {longest}"
            );
            findings.add(&field.path, message).subject(name);
        }
    };
    for subnet in subnets(cluster) {
        for path in ["name", "securityGroup.name", "routeTable.name", "natGateway.ip.name"] {
            check(subnet.at(path, Node::text), LONGEST_NAME, "this name");
        }
        let gateway = subnet.child("natGateway");
        if gateway.at("ip.name", Node::text).filled().is_none() && subnet.text("id").filled().is_none() {
            let what = "with \"pip-\" before it, as its address is called, this name";
            check(gateway.text("name"), LONGEST_NAME - ADDRESS_PREFIX.len(), what);
        } else {
            check(gateway.text("name"), LONGEST_NAME, "this name");
        }
    }
}
