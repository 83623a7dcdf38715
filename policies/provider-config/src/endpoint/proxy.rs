//! A proxy that takes the requests for the endpoint.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Bootstrap, Text, contains, has_placeholder};

use super::virtual_address::{endpoint_address, is_private};
use crate::addresses::Span;
use crate::neighbours::Machines;

pub(super) const RULES: [Rule<Machines>; 1] = [PROXIED_ENDPOINT];

const PROXIED_ENDPOINT: Rule<Machines> = Rule {
    name: "proxied-endpoint",
    actions: Actions::WARN,
    about: "A control plane gives kubeadm or the kubelet an HTTPS proxy, and its `NO_PROXY` leaves out the endpoint's \
            private address. Their requests for the API server then go to the proxy. A proxy for containerd alone \
            passes, and so does a list with a variable in it. The proxy may reach the endpoint, so this only warns.",
    source: "https://github.com/kubernetes/kubeadm/issues/2145",
    check: proxied_endpoint,
};

fn proxied_endpoint(machines: &Machines<'_>, findings: &mut Findings) {
    let has_proxy = |text: &str| contains(text, "HTTPS_PROXY=") || contains(text, "https_proxy=");
    let Some(config) = Bootstrap::of(machines.group.object).filter(|config| config.any_text(has_proxy)) else { return };
    let mut texts: Vec<Text<'_>> = config.early_commands();
    texts.retain(|command| command.text().starts_with("export "));
    let files = config.files();
    let for_kubelet = files.iter().filter(|file| file.path.text().contains("kubelet"));
    texts.extend(for_kubelet.filter_map(|file| file.plain_content().cloned()));

    let Some(text) = texts.iter().find(|text| exceptions(text.text()).next().is_some()) else { return };
    if !texts.iter().any(|text| has_proxy(text.text())) {
        return;
    }
    let Some((endpoint, path)) = endpoint_address(machines).filter(|(address, _)| is_private(*address)) else { return };
    let may_cover = |item: &str| {
        let host = item.split(':').next().unwrap_or_default();
        item == "*" || has_placeholder(item) || Span::parse(host).is_some_and(|span| span.holds(endpoint))
    };
    if !texts.iter().flat_map(|text| exceptions(text.text())).any(may_cover) {
        let message = format!("NO_PROXY leaves out the endpoint, so requests for it go to the proxy; add {endpoint}");
        findings.add(&text.path, message).also_at(&path);
    }
}

/// The items of each `NO_PROXY` in a text, and whatever else follows on its line.
fn exceptions(text: &str) -> impl Iterator<Item = &str> {
    let lists = text.lines().filter_map(|line| line.split_once("NO_PROXY=").or_else(|| line.split_once("no_proxy=")));
    lists.flat_map(|(_, list)| list.split([',', ' ', '"', '\'', '=']))
}
