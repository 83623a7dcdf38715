//! A machine, or the template of one.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Field, List, Node, Object};

use super::cluster::is_off;
use crate::resource::Resource;

/// An item of `ports`.
pub(super) struct Port<'a> {
    pub(super) fields: Node<'a>,
    pub(super) no_security: Field<bool>,
    pub(super) groups: List<Node<'a>>,
}

impl<'a> Port<'a> {
    pub(super) fn all_in(machine: &'a Object<'a>) -> List<Self> {
        let is_v1beta1 = machine.api_version != Some("v1beta2");
        machine.fields().list("ports", |fields| Self {
            no_security: is_off(&fields, is_v1beta1, "disablePortSecurity", "enablePortSecurity"),
            groups: fields.list("securityGroups", |group| group),
            fields,
        })
    }
}

pub(super) const RULES: [Rule<Resource>; 2] = [GROUPS_ON_OPEN_PORT, RESERVED_DEVICE_NAME];

const GROUPS_ON_OPEN_PORT: Rule<Resource> = Rule {
    name: "openstack-groups-on-open-port",
    actions: Actions::DENY,
    about: "An OpenStack port has security groups and no port security. The template is accepted, and each machine \
            made from it is refused. The machine's own `securityGroups` are added to every port, but not in every \
            release, so those only warn.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/pkg/webhooks/openstackmachine_webhook.go",
    check: groups_on_open_port,
};

fn groups_on_open_port(machine: &Resource<'_>, findings: &mut Findings) {
    let common = machine.fields.list("securityGroups", drop);
    for port in Port::all_in(machine.context.object).iter().filter(|port| port.no_security.is_true()) {
        if !port.groups.is_empty() {
            let message =
                "a port without port security cannot have security groups, so the machine is refused; remove them";
            findings
                .add(&port.groups.path, message)
                .also_at(&port.no_security.path)
                .only_warn_if(machine.context.object.api_version.is_none());
        } else if !common.is_empty() {
            let message = "the machine's securityGroups are added to this port too, which cannot have any, so no \
                           server is created; move them to the other ports";
            findings.add(&port.no_security.path, message).also_at(&common.path).only_warn_if(true);
        }
    }
}

const RESERVED_DEVICE_NAME: Rule<Resource> = Rule {
    name: "openstack-reserved-device-name",
    actions: Actions::DENY,
    about: "An additional block device of an OpenStack machine is called `root`. The provider keeps that name for the \
            root volume, even where there is none, and creates no server.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-openstack/blob/e52de58ab/pkg/cloud/services/compute/instance.go",
    check: reserved_device_name,
};

fn reserved_device_name(machine: &Resource<'_>, findings: &mut Findings) {
    let names = machine.fields.list("additionalBlockDevices", |device| device.text("name"));
    for name in names.iter().filter(|name| name.text() == "root") {
        findings.add(
            &name.path,
            "the name \"root\" is reserved, so no server is created; choose another, or use rootVolume",
        );
    }
}
