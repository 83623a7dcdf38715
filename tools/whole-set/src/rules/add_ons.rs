//! Add-ons that cannot be installed, or cannot work in the clusters that they select.

use capi_engine::{Actions, Findings, Rule};
use capi_gotemplate::{Error, Template};
use capi_model::quote;

use crate::field::Field;
use crate::kinds::ADD_ONS;
use crate::set::Manifest;
use crate::unknown::is_unknown;

pub(super) const RULES: [Rule<Manifest>; 5] =
    [RESOURCE_SET_SECRET_TYPE, HELM_VALUES_TEMPLATE, CNI_PORT_CLOSED, CNI_POD_RANGE, CNI_WITHOUT_SERVICE_PROXY];

const RESOURCE_SET_TYPE: &str = "addons.cluster.x-k8s.io/resource-set";

/// What a `valuesTemplate` can read.
const TEMPLATE_DATA: &[&str] = &["Cluster", "ControlPlane", "InfraCluster"];

/// Sprig's functions that the Helm provider has, and that the parser for a class's patches does not know.
#[rustfmt::skip]
const OTHER_FUNCTIONS: &[&str] = &[
    "date", "dateInZone", "dateModify", "date_in_zone", "date_modify", "htmlDate", "htmlDateInZone", "now",
    "randAlpha", "randAlphaNum", "randAscii", "randBytes", "randNumeric", "uuidv4",
    // Only its releases from before August 2026 have these.
    "env", "expandenv", "getHostByName",
];

/// A chart, the protocol and the port that it needs between Nodes, and words in its values that may change that.
const CNI_PORTS: &[(&str, &str, u32, &[&str])] = &[
    ("cilium", "udp", 8472, &["chainingMode", "eni", "geneve", "native", "tunnel:", "tunnelPort", "wireguard"]),
    ("flannel", "udp", 8472, &["backend"]),
    // Each Node reaches Calico's Typha there.
    ("tigera-operator", "tcp", 5473, &["enabled: false"]),
];

const RESOURCE_SET_SECRET_TYPE: Rule<Manifest> = Rule {
    name: "resource-set-secret-type",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A ClusterResourceSet names a Secret of another type than `addons.cluster.x-k8s.io/resource-set`, so that \
            Secret is never applied. A Secret that is not in the set, or whose type is encrypted, is not judged.",
    source: in_cluster_api!("core/reconcilers/clusterresourceset/clusterresourceset_controller.go"),
    check: resource_set_secret_type,
};

fn resource_set_secret_type(object: &Manifest<'_>, findings: &mut Findings) {
    if !object.is(ADD_ONS, "ClusterResourceSet") {
        return;
    }
    for link in object.shared_links().iter().filter(|link| link.kind == "Secret") {
        let Some(secret) = link.found() else { continue };
        let written = secret.at("type");
        if written.text() != RESOURCE_SET_TYPE && !is_unknown(written.text()) {
            let message = format!(
                "Cluster API will not apply {secret}, because of its type; give it the type {RESOURCE_SET_TYPE}, and \
                 manifests as its data"
            );
            let finding = findings.add(&link.name.path(), message).subject(&secret.name);
            finding.also_in(secret.position, &written.path()).only_warn_if(secret.may_be_patched);
        }
    }
}

const HELM_VALUES_TEMPLATE: Rule<Manifest> = Rule {
    name: "helm-values-template",
    actions: Actions::DENY_IN_PREVIEW,
    about: "A HelmChartProxy's `valuesTemplate` is no valid Go template, or reads what the provider does not give \
            it. Common causes are braces that are meant for the chart or for Prometheus, and Go's names such as \
            `.Cluster.Name` in place of `.Cluster.metadata.name`. A name that is not there only warns, since it may \
            be tested for. Braces that are printed with `{{ \"{{\" }}` pass.",
    source: "https://github.com/kubernetes-sigs/cluster-api-addon-provider-helm/blob/8c58141/internal/value_substitutions.go",
    check: helm_values_template,
};

fn helm_values_template(object: &Manifest<'_>, findings: &mut Findings) {
    let field = object.at("spec.valuesTemplate");
    let text = field.text();
    if !object.is(ADD_ONS, "HelmChartProxy") || !text.contains("{{") {
        return;
    }
    let template = match Template::parse(text) {
        Ok(template) => template,
        Err(Error::Fails(problem)) if problem.name().is_none_or(|name| !OTHER_FUNCTIONS.contains(&name)) => {
            let message = format!(
                "line {} is no valid Go template with Sprig's functions, so the chart will not be installed; correct \
                 it, or if the braces are meant for the chart, write {{{{ \"{{{{\" }}}} for the opening pair",
                problem.line()
            );
            // A variable may be filled in first.
            findings
                .add(&field.path(), message)
                .only_warn_if(text.lines().nth(problem.line() - 1).is_some_and(|line| line.contains("${")));
            return;
        }
        Err(_) => return,
    };
    let reads = template.may_read();
    let foreign = reads.variables().find(|name| !TEMPLATE_DATA.contains(name)).map(|name| format!(".{name}"));
    let go_name = || {
        let roots = TEMPLATE_DATA.iter().filter(|root| reads.variables().any(|name| name == **root));
        let names = roots
            .flat_map(|root| ["Name", "Namespace", "ObjectMeta", "Spec", "Status"].map(|key| format!(".{root}.{key}")));
        names.into_iter().find(|name| text.contains(name))
    };
    if let Some(name) = foreign.or_else(go_name) {
        let message = format!(
            "the template has no {}, so the values will fail or hold \"<no value>\"; it gets .Cluster, .ControlPlane \
             and .InfraCluster, with keys as in YAML, such as .Cluster.metadata.name",
            quote(&name)
        );
        findings.add(&field.path(), message).subject(name).only_warn_if(true);
    }
}

/// The Clusters that a HelmChartProxy selects, if it has this chart and its values have none of these words.
fn clusters_with_chart<'a>(proxy: Manifest<'a>, chart: &str, words: &[&str]) -> Vec<Manifest<'a>> {
    let values = proxy.at("spec.valuesTemplate").text();
    let is_plain = !values.starts_with(['$', '{'])
        && !values.starts_with("ENC[")
        && !words.iter().any(|word| values.contains(word));
    let is_wanted = proxy.at("spec.chartName").text() == chart && is_plain && !proxy.may_be_patched;
    let selection =
        is_wanted.then(|| proxy.cluster_selector()).flatten().map(|selector| proxy.select_clusters(&selector));
    let clusters = selection.into_iter().flat_map(|selection| selection.selected).map(|it| proxy.set.manifest(it));
    clusters.filter(|cluster| cluster.environment == proxy.environment).collect()
}

const CNI_PORT_CLOSED: Rule<Manifest> = Rule {
    name: "cni-port-closed",
    actions: Actions::WARN,
    about: "A HelmChartProxy installs Cilium, Flannel or Calico's operator on AWS, and the security groups do not \
            open its port. By default they open only BGP and IP-in-IP, so pods cannot reach other Nodes. \
            Values that choose another mode pass, and so do clusters with security groups or node rules of their own.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/api/v1beta2/defaults.go",
    check: cni_port_closed,
};

fn cni_port_closed(object: &Manifest<'_>, findings: &mut Findings) {
    for &(chart, protocol, port, words) in CNI_PORTS {
        let opens = |rule: &Field<'_>| {
            let [from, to] = ["fromPort", "toPort"].map(|key| rule.at(key).count());
            let is_other_protocol = match rule.at("protocol").text() {
                "tcp" | "6" => protocol != "tcp",
                "udp" | "17" => protocol != "udp",
                other => matches!(other, "4" | "50" | "58" | "icmp"),
            };
            !is_other_protocol
                && (rule.at("protocol").text() == "-1"
                    || from.zip(to).is_none_or(|(from, to)| (from..=to).contains(&port)))
        };
        let is_closed = |aws: &Manifest<'_>| {
            let network = aws.at("spec.network");
            let has_own_rules =
                network.first(&["securityGroupOverrides", "additionalNodeIngressRules", "vpc.id"]).exists();
            aws.kind == "AWSCluster"
                && !aws.may_be_patched
                && !has_own_rules
                && !network.at("cni.cniIngressRules").items().iter().any(opens)
        };
        if let Some(aws) =
            clusters_with_chart(*object, chart, words).into_iter().filter_map(Manifest::infrastructure).find(is_closed)
        {
            let message = format!(
                "{chart} needs {} port {port}, which {aws} does not open, so pods will not reach other Nodes; add \
                 that port to its spec.network.cni.cniIngressRules",
                protocol.to_uppercase()
            );
            findings
                .add(&object.at("spec.chartName").path(), message)
                .also_in(aws.position, &aws.at("spec.network.cni").path());
        }
    }
}

const CNI_POD_RANGE: Rule<Manifest> = Rule {
    name: "cni-pod-range",
    actions: Actions::WARN,
    about: "A HelmChartProxy installs Flannel with its default range, 10.244.0.0/16, in a Cluster whose pods have \
            another. Flannel exits on a Node whose share lies outside its own range. Values that name `podCidr` pass.",
    source: "https://github.com/flannel-io/flannel/blob/07274bb76/chart/kube-flannel/values.yaml",
    check: cni_pod_range,
};

fn cni_pod_range(object: &Manifest<'_>, findings: &mut Findings) {
    let clusters = clusters_with_chart(*object, "flannel", &["podCidr"]).into_iter().filter(|it| !it.may_be_patched);
    let mut ranges = clusters.map(|cluster| (cluster, cluster.at("spec.clusterNetwork.pods.cidrBlocks").item(0)));
    let is_other = |range: &str| range.contains('.') && !range.starts_with("10.244.");
    if let Some((cluster, range)) = ranges.find(|(_, range)| range.known().is_some_and(is_other)) {
        let message = format!(
            "the pods of {cluster} are not in Flannel's default range, so Flannel will not start; set podCidr to {} \
             in the values",
            quote(range.text())
        );
        findings.add(&object.at("spec.chartName").path(), message).also_in(cluster.position, &range.path());
    }
}

const CNI_WITHOUT_SERVICE_PROXY: Rule<Manifest> = Rule {
    name: "cni-without-service-proxy",
    actions: Actions::WARN,
    about: "A HelmChartProxy installs Cilium in a kubeadm cluster that skips kube-proxy, and does not tell it where \
            the API server is. Cilium then tries the Service address, which nothing serves yet, and no Node becomes \
            ready. Values that name `k8sServiceHost`, or give the address in another way, pass.",
    source: "https://github.com/cilium/cilium/blob/4b3f591b/Documentation/gettingstarted/kubeproxy-free.rst",
    check: cni_without_service_proxy,
};

fn cni_without_service_proxy(object: &Manifest<'_>, findings: &mut Findings) {
    let words = ["k8sServiceHost", "apiServerURLs", "KUBERNETES_SERVICE_HOST", "kubeConfigPath"];
    let skipped = clusters_with_chart(*object, "cilium", &words).into_iter().find_map(|cluster| {
        let control_plane = cluster.parts().first()?.found().filter(|it| !it.may_be_patched)?;
        let phases = control_plane.at("spec.kubeadmConfigSpec.initConfiguration.skipPhases").items();
        Some((cluster, control_plane, phases.into_iter().find(|phase| phase.text() == "addon/kube-proxy")?))
    });
    if let Some((cluster, control_plane, phase)) = skipped {
        let message = format!(
            "{cluster} has no kube-proxy, so Cilium will not reach the API server; set k8sServiceHost and \
             k8sServicePort in the values, from .Cluster.spec.controlPlaneEndpoint"
        );
        findings.add(&object.at("spec.valuesTemplate").path(), message).also_in(control_plane.position, &phase.path());
    }
}
