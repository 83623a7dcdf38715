//! The address that the control plane's machines share, against the endpoint.

use std::net::IpAddr;

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Bootstrap, Path, Text};

use super::{Endpoint, KubeVip, has_no_balancer};
use crate::addresses::{Span, address};
use crate::neighbours::{Machines, mentions};

pub(super) const RULES: [Rule<Machines>; 2] = [VIRTUAL_ADDRESS_MISMATCH, UNSERVED_ENDPOINT];

const VIRTUAL_ADDRESS_MISMATCH: Rule<Machines> = Rule {
    name: "virtual-address-mismatch",
    actions: Actions::WARN,
    about: "kube-vip, Talos or k0s gives the control plane a virtual address that is not its endpoint. Nothing then \
            answers at the endpoint, and the first machine never comes up. The rule applies on vSphere, Nutanix, \
            Proxmox and Metal3. An endpoint passes if it is a host name, if a command names it, or if it is public \
            and the virtual address private. A router may translate other addresses too, so this only warns.",
    source: "https://github.com/kube-vip/kube-vip/blob/bee5cfe4a2/pkg/kubevip/config_environment.go",
    check: virtual_address_mismatch,
};

fn virtual_address_mismatch(machines: &Machines<'_>, findings: &mut Findings) {
    if !is_without_balancer(machines) {
        return;
    }
    let served = virtual_addresses(machines);
    let Some(first) = served.first() else { return };
    let Some((endpoint, path)) = endpoint_address(machines) else { return };
    let commands = Bootstrap::of(machines.group.object).map(|config| config.early_commands()).unwrap_or_default();
    let is_translated =
        !is_private(endpoint) && served.iter().any(|text| addresses_in(text.text(), endpoint).any(is_private));
    if !is_translated
        && !served
            .iter()
            .chain(&commands)
            .any(|text| addresses_in(text.text(), endpoint).any(|other| other == endpoint))
    {
        let message = format!(
            "this virtual address is not the endpoint, {endpoint}, so nothing answers there; make the two the same"
        );
        findings.add(&first.path, message).also_at(&path);
    }
}

/// The addresses in a text that are of the same family as `like`.
fn addresses_in(text: &str, like: IpAddr) -> impl Iterator<Item = IpAddr> {
    let separator = if like.is_ipv4() { '.' } else { ':' };
    text.split(move |character: char| !character.is_ascii_hexdigit() && character != separator)
        .filter_map(|word| word.parse().ok())
}

pub(super) fn is_private(address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(address) if address.is_private())
}

const UNSERVED_ENDPOINT: Rule<Machines> = Rule {
    name: "unserved-endpoint",
    actions: Actions::OFF,
    about: "The endpoint is an address that nothing in the control plane serves. The rule applies on vSphere, \
            Nutanix, Proxmox and Metal3, which make no load balancer, and looks for kube-vip, keepalived and the \
            virtual addresses of Talos and k0s. A load balancer outside Cluster API looks the same, so turn this on \
            only where there is none.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-vsphere/issues/794",
    check: unserved_endpoint,
};

fn unserved_endpoint(machines: &Machines<'_>, findings: &mut Findings) {
    let object = machines.group.object;
    let is_served = || mentions(object, &["kube-vip", "keepalived"]) || !virtual_addresses(machines).is_empty();
    if is_without_balancer(machines)
        && !is_served()
        && let Some((endpoint, path)) = endpoint_address(machines)
    {
        let message = format!(
            "nothing in this control plane serves its endpoint, {endpoint}, so the first machine never comes up; add \
             kube-vip or a load balancer"
        );
        findings.add(&object.spec_path(), message).also_at(&path);
    }
}

fn is_without_balancer(machines: &Machines<'_>) -> bool {
    machines.group.infrastructure_ref.as_ref().and_then(|to| to.known_kind()).is_some_and(has_no_balancer)
}

/// The endpoint that counts, if it is an address.
pub(super) fn endpoint_address(machines: &Machines<'_>) -> Option<(IpAddr, Path)> {
    let cluster = machines.cluster()?;
    let mut endpoint = Endpoint::of(cluster.object);
    if !endpoint.is_complete() {
        let reference = cluster.infrastructure_ref.as_ref().filter(|to| to.known_kind().is_some_and(has_no_balancer));
        endpoint = Endpoint::of(machines.context.follow(reference?)?);
    }
    Some((address(&endpoint.host)?, endpoint.host.path))
}

/// The texts that give the machines a virtual address, written out.
fn virtual_addresses<'a>(machines: &Machines<'a>) -> Vec<Text<'a>> {
    let object = machines.group.object;
    let is_address = |text: &str| Span::parse(text).is_some();
    let in_field = |key: &str| {
        let mut texts = machines.fields().find_texts(&is_address);
        texts.retain(|text| text.path.to_string().contains(key));
        texts
    };
    let mut found = match object.kind.provider() {
        "talos" => [in_field(".vip.ip"), machines.fields().find_texts(&has_talos_address)].concat(),
        "k0smotron" => in_field(".virtualIPs"),
        _ => Vec::new(),
    };
    let commands = Bootstrap::of(object).map(|config| config.early_commands()).unwrap_or_default();
    found.extend(commands.into_iter().filter(|command| generates_manifest(command.text())));
    found.extend(KubeVip::all_in(object).into_iter().filter(|pod| pod.address().is_some()).map(|pod| pod.manifest));
    found
}

/// Whether a command has kube-vip write its own manifest, for an address that is written out.
fn generates_manifest(command: &str) -> bool {
    let value = command.split_once("--address").and_then(|(_, rest)| rest.get(1..)?.split_whitespace().next());
    command.contains("kube-vip") && value.is_some_and(|value| value.parse::<IpAddr>().is_ok())
}

/// Whether a patch of Talos's config has an address right after `vip:`.
fn has_talos_address(patch: &str) -> bool {
    patch.split("vip:").skip(1).any(|rest| {
        let mut words = rest.split([' ', '\n', '{', '}', '"', '\'']).filter(|word| !word.is_empty());
        words.next() == Some("ip:") && words.next().is_some_and(|word| word.parse::<IpAddr>().is_ok())
    })
}
