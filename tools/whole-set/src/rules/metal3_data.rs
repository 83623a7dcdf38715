//! What a Metal3DataTemplate hands to cloud-init on each host.

use std::collections::HashSet;

use capi_engine::{Actions, Findings, Rule};
use capi_model::quote;

use crate::field::Field;
use crate::kinds::CONTROL_PLANE;
use crate::set::Manifest;
use crate::unknown::is_unknown;

pub(super) const RULES: [Rule<Manifest>; 2] = [UNKNOWN_LINK, UNKNOWN_METADATA];

const DATA_TEMPLATE: &str = "Metal3DataTemplate";

/// The keys that the provider, the Bare Metal Operator and cloud-init add themselves. `hostname` is not one of them.
#[rustfmt::skip]
const OWN_KEYS: &[&str] = &[
    "dsmode", "instance_id", "local_hostname", "metal3_name", "metal3_namespace", "name", "providerid", "uuid",
];

const UNKNOWN_LINK: Rule<Manifest> = Rule {
    name: "metal3-unknown-link",
    actions: Actions::WARN,
    about: "A network, a bond or a VLAN of a Metal3DataTemplate names a link that the template does not define. cloud-init \
            leaves such a network out, and for a bond or a VLAN it fails to read the network data at all. An image may \
            read that data with another program, so this only warns.",
    source: "https://github.com/canonical/cloud-init/blob/02b775d077/cloudinit/sources/helpers/openstack.py",
    check: unknown_link,
};

fn unknown_link(template: &Manifest<'_>, findings: &mut Findings) {
    if template.kind != DATA_TEMPLATE || template.may_be_patched {
        return;
    }
    let data = template.at("spec.networkData");
    let (links, networks) = (items_of_lists(&data.at("links")), items_of_lists(&data.at("networks")));
    let defined: HashSet<_> = links.iter().map(|link| link.at("id").text()).collect();
    if defined.is_empty() || defined.iter().any(|id| is_unknown(id)) {
        return;
    }
    let of_links = links.iter().flat_map(|link| link.at("bondLinks").items().into_iter().chain([link.at("vlanLink")]));
    for field in of_links.chain(networks.iter().map(|network| network.at("link"))) {
        if let Some(id) = field.known().filter(|id| !defined.contains(id)) {
            let message = format!(
                "no link has the id {}, so cloud-init will not set this up; write the id of one under networkData.links",
                quote(id)
            );
            findings.add(&field.path(), message).subject(id);
        }
    }
}

fn items_of_lists<'a>(mapping: &Field<'a>) -> Vec<Field<'a>> {
    mapping.entries().iter().flat_map(Field::items).collect()
}

const UNKNOWN_METADATA: Rule<Manifest> = Rule {
    name: "metal3-unknown-metadata",
    actions: Actions::WARN,
    about: "A bootstrap config prints a key of `ds.meta_data` that its machines' Metal3DataTemplate does not define. \
            cloud-init writes `CI_MISSING_JINJA_VAR` in its place. An expression with a filter passes, and so do \
            machines that name a `metaData` Secret of their own. Topologies are not judged.",
    source: "https://github.com/metal3-io/baremetal-operator/blob/02aa5059e/pkg/provisioner/ironic/ironic.go",
    check: unknown_metadata,
};

fn unknown_metadata(owner: &Manifest<'_>, findings: &mut Findings) {
    let is_control_plane = owner.group == CONTROL_PLANE;
    if !is_control_plane && !owner.is_core(&["MachineDeployment"]) {
        return;
    }
    let parts = owner.parts();
    let Some((link, machines)) = parts.last().and_then(|link| Some((link, link.found()?))) else { return };
    let Some(data) = machines.shared_links().iter().find(|it| it.kind == DATA_TEMPLATE).and_then(|it| it.found())
    else {
        return;
    };
    let config = if is_control_plane { Some(*owner) } else { parts.first().and_then(|link| link.found()) };
    let Some(config) = config.filter(|config| ![config, owner, &machines, &data].iter().any(|it| it.may_be_patched))
    else {
        return;
    };
    // Jinja also gets each key with underscores for its dashes and dots.
    let entries = items_of_lists(&data.at("spec.metaData"));
    let defined: HashSet<_> = entries.iter().map(|entry| entry.at("key").text().replace(['-', '.'], "_")).collect();
    if machines.at("spec.template.spec.metaData").exists() || defined.iter().any(|key| is_unknown(key)) {
        return;
    }
    let mut reported = HashSet::new();
    for field in config.at("spec").find_texts(&|text| text.contains("ds.meta_data.")) {
        for key in printed_keys(field.text()) {
            if !OWN_KEYS.contains(&key) && !defined.contains(key) && reported.insert(key) {
                let message = format!(
                    "{config} prints ds.meta_data.{key}, which {data} does not define, so the node will get \
                     CI_MISSING_JINJA_VAR in its place; add that key to spec.metaData"
                );
                let finding = findings.add(&link.name.path(), message).subject(key);
                finding.also_in(data.position, &data.at("spec.metaData").path());
            }
        }
    }
}

/// Each KEY of `{{ ds.meta_data.KEY }}`. A text with statements may test for a key before it prints that.
fn printed_keys(text: &str) -> impl Iterator<Item = &str> {
    let expressions = (!text.contains("{%")).then(|| text.split("{{").skip(1)).into_iter().flatten();
    expressions
        .filter_map(|rest| rest.split_once("}}")?.0.trim().strip_prefix("ds.meta_data."))
        .filter(|key| key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_'))
}
