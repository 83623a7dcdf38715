//! Two objects that lay claim to one thing.

use std::collections::HashMap;

use capi_engine::{Actions, Rule};
use capi_model::quote;

use crate::Set;
use crate::field::Field;
use crate::kinds::ADD_ONS;
use crate::links::Bond;
use crate::set::Manifest;
use crate::survey::{Survey, Surveyor};

pub(super) const RULES: [Rule<Manifest>; 4] = [SHARED_REFERENT, SHARED_ENDPOINT, SHARED_RESOURCE, HELM_RELEASE_CLASH];

pub(super) const CLASHES: Surveyor = Surveyor("clashes", survey);

/// A field that names something outside Kubernetes, of which each object needs its own.
struct Resource {
    kind: &'static str,
    field: &'static str,
    /// The fields that say where the name counts.
    within: &'static [&'static str],
    what: &'static str,
}

const AWS_ACCOUNT: &[&str] = &["spec.region", "spec.identityRef.kind", "spec.identityRef.name"];

/// The kinds whose cloud resources are known by the Cluster's name alone, the fields that say where, and that in words.
const NAMED_AFTER_CLUSTER: &[(&str, &[&str], &str)] = &[
    ("AWSCluster", AWS_ACCOUNT, "AWS account and region"),
    ("AzureCluster", &["spec.subscriptionID"], "Azure resource group"),
    ("GCPCluster", &["spec.project"], "Google Cloud project"),
];

/// The fields that name a node pool within its managed cluster.
const POOL_NAMES: &[(&str, &str)] = &[
    ("AWSManagedMachinePool", "spec.eksNodegroupName"),
    ("AzureManagedMachinePool", "spec.name"),
    ("GCPManagedMachinePool", "spec.nodePoolName"),
];

const RESOURCES: &[Resource] = &[
    Resource {
        kind: "AWSCluster",
        field: "spec.controlPlaneLoadBalancer.name",
        within: AWS_ACCOUNT,
        what: "load balancer",
    },
    Resource { kind: "AWSManagedControlPlane", field: "spec.eksClusterName", within: AWS_ACCOUNT, what: "EKS cluster" },
    Resource { kind: "BareMetalHost", field: "spec.bootMACAddress", within: &[], what: "network card" },
    Resource { kind: "HetznerBareMetalHost", field: "spec.serverID", within: &[], what: "server" },
    Resource {
        kind: "OscCluster",
        field: "spec.network.loadBalancer.loadbalancername",
        within: &["spec.credentials.fromSecret", "spec.credentials.fromFile", "spec.credentials.profile"],
        what: "load balancer",
    },
];

const SHARED_REFERENT: Rule<Manifest> = Rule {
    name: "shared-referent",
    actions: Actions::DENY_IN_PREVIEW,
    about: "Two Clusters, MachinePools or Machines reference one object that is no template. Only one can own it, \
            and the other is never reconciled. Templates may be shared. If the two are in different files, which \
            may be alternatives, it only warns.",
    source: in_cluster_api!("core/reconcilers/machinepool/machinepool_controller_phases.go"),
    check: |object, findings| CLASHES.report("shared-referent", object, findings),
};

const SHARED_ENDPOINT: Rule<Manifest> = Rule {
    name: "shared-endpoint",
    actions: Actions::WARN,
    about: "Two Clusters have the same control plane endpoint, as when one was copied from the other. The machines \
            of one then try to join the other. Clusters in different environments are not compared. Where isolated \
            networks use the same address on purpose, exempt one of the objects.",
    source: in_cluster_api!("core/reconcilers/cluster/cluster_controller_phases.go"),
    check: |object, findings| CLASHES.report("shared-endpoint", object, findings),
};

const SHARED_RESOURCE: Rule<Manifest> = Rule {
    name: "shared-resource",
    actions: Actions::WARN,
    about: "Two objects name one load balancer, EKS cluster, node pool or server, so each will change or delete it \
            under the other. On AWS, Azure and Google Cloud, two Clusters with one name in different namespaces do so \
            too, since resources are known by the name alone. Objects with different AWS regions or identities, \
            resource groups or projects are not compared.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/api/v1beta2/tags.go",
    check: |object, findings| CLASHES.report("shared-resource", object, findings),
};

const HELM_RELEASE_CLASH: Rule<Manifest> = Rule {
    name: "helm-release-clash",
    actions: Actions::WARN,
    about: "Two HelmChartProxies select one Cluster, and have the same release name and namespace. Each will \
            overwrite the other's release, and removing either uninstalls it. Proxies that select different \
            Clusters pass.",
    source: "https://github.com/kubernetes-sigs/cluster-api-addon-provider-helm/blob/8c58141/api/v1alpha1/helmchartproxy_webhook.go",
    check: |object, findings| CLASHES.report("helm-release-clash", object, findings),
};

/// For each thing that is claimed under a rule in an environment, the first object to claim it and its field.
#[derive(Default)]
struct Claims<'a>(HashMap<(&'static str, usize, String), (Manifest<'a>, Field<'a>)>);

impl<'a> Claims<'a> {
    /// The other object that has claimed the thing before, if any.
    fn claim(
        &mut self,
        rule: &'static str,
        object: Manifest<'a>,
        field: &Field<'a>,
        thing: &[&str],
    ) -> Option<(Manifest<'a>, Field<'a>)> {
        let first = self.0.entry((rule, object.environment, thing.join("\0"))).or_insert((object, field.clone()));
        (first.0.identity().key() != object.identity().key()).then(|| first.clone())
    }
}

fn survey(set: &Set, survey: &mut Survey) {
    let mut claims = Claims::default();
    for object in set.judged().filter(|object| !object.may_be_patched && !object.name.is_empty()) {
        if object.is_core(&["Cluster", "Machine", "MachinePool"]) {
            find_shared_referents(object, &mut claims, survey);
        }
        if object.is_core(&["Cluster"]) {
            find_shared_endpoint(object, &mut claims, survey);
            find_shared_cluster_name(object, &mut claims, survey);
        } else if object.is(ADD_ONS, "HelmChartProxy") {
            find_shared_release(object, &mut claims, survey);
        }
        find_shared_pool_name(object, &mut claims, survey);
        for Resource { field, within, what, .. } in RESOURCES.iter().filter(|resource| resource.kind == object.kind) {
            let field = object.at(field);
            let Some(name) = field.known() else { continue };
            let thing: Vec<_> = within.iter().map(|path| object.at(path).text()).chain([&*object.kind, name]).collect();
            if let Some((first, at)) = claims.claim(SHARED_RESOURCE.name, object, &field, &thing) {
                let message = format!(
                    "{first} names the {what} {} too, so the two will fight over it; give each its own",
                    quote(name)
                );
                survey.add(SHARED_RESOURCE.name, object, &field, message).with(first, &at);
            }
        }
    }
}

fn find_shared_referents<'a>(object: Manifest<'a>, claims: &mut Claims<'a>, survey: &mut Survey) {
    for link in object.parts().iter().filter(|link| link.bond == Bond::Part && !link.kind.ends_with("Template")) {
        if let Some((first, at)) = claims.claim(SHARED_REFERENT.name, object, &link.name, &[&link.identity().key()])
            && let Some(referent) = link.found().filter(|_| first.file == object.file || !object.is_namespace_open)
        {
            let message = format!(
                "{referent} already belongs to {first}, so Cluster API will not reconcile {object}; give each its own"
            );
            let note = survey.add(SHARED_REFERENT.name, object, &link.name, message).with(first, &at);
            note.only_warn_if(first.file != object.file);
        }
    }
}

fn find_shared_endpoint<'a>(cluster: Manifest<'a>, claims: &mut Claims<'a>, survey: &mut Survey) {
    let Some((holder, endpoint)) = cluster.endpoint().filter(|(holder, _)| !holder.may_be_patched) else { return };
    let (host, port) = (endpoint.at("host"), endpoint.at("port"));
    // These stand in for an address that something else will fill in.
    let is_real = |host: &&str| !matches!(*host, "0.0.0.0" | "localhost") && !host.starts_with("127.");
    if let Some((name, port)) = host.known().filter(is_real).zip(port.known())
        && let Some((first, at)) = claims.claim(SHARED_ENDPOINT.name, holder, &host, &[name, port])
    {
        let message = format!(
            "{first} has the endpoint {} with the same port, so the machines of {cluster} may join the wrong \
             cluster; give each its own",
            quote(name)
        );
        survey.add(SHARED_ENDPOINT.name, holder, &host, message).with(first, &at);
    }
}

fn find_shared_cluster_name<'a>(cluster: Manifest<'a>, claims: &mut Claims<'a>, survey: &mut Survey) {
    let Some(cloud) = cluster.infrastructure().filter(|_| !cluster.is_namespace_open) else { return };
    let Some((kind, within, place)) = NAMED_AFTER_CLUSTER.iter().find(|(kind, ..)| *kind == cloud.kind) else { return };
    // Azure's resource group is by default named after the AzureCluster.
    let group = (*kind == "AzureCluster").then(|| cloud.at("").first(&["spec.resourceGroup", "metadata.name"]).text());
    let (name, account) = (cluster.at("metadata.name"), within.iter().map(|path| cloud.at(path).text()));
    let thing: Vec<_> = account.chain(group).chain([*kind, name.text(), "Cluster"]).collect();
    if let Some((first, at)) = claims.claim(SHARED_RESOURCE.name, cluster, &name, &thing) {
        let message = format!(
            "the namespace {} has a {cluster} in the same {place}, so each will take the other's resources for its \
             own; rename one",
            quote(&first.namespace)
        );
        survey.add(SHARED_RESOURCE.name, cluster, &name, message).with(first, &at);
    }
}

fn find_shared_pool_name<'a>(pool: Manifest<'a>, claims: &mut Claims<'a>, survey: &mut Survey) {
    let Some((kind, field)) = POOL_NAMES.iter().find(|(kind, _)| *kind == pool.kind) else { return };
    let field = pool.at(field);
    let Some((cluster, name)) = pool.cluster().zip(field.known()) else { return };
    if let Some((first, at)) =
        claims.claim(SHARED_RESOURCE.name, pool, &field, &[kind, &cluster.identity().key(), name])
    {
        let message = format!(
            "{first} names the node pool {} of {cluster} too, so the two will fight over it; give each its own",
            quote(name)
        );
        survey.add(SHARED_RESOURCE.name, pool, &field, message).with(first, &at);
    }
}

fn find_shared_release<'a>(proxy: Manifest<'a>, claims: &mut Claims<'a>, survey: &mut Survey) {
    // Without a name, each proxy gets a release with a generated one.
    let release = proxy.at("spec.releaseName");
    let Some(selector) = proxy.cluster_selector().filter(|_| !release.text().is_empty()) else { return };
    let namespace = Some(proxy.at("spec.namespace").text()).filter(|it| !it.is_empty()).unwrap_or("default");
    let clash = proxy.select_clusters(&selector).selected.into_iter().filter_map(|cluster| {
        let thing = [&*cluster.to_string(), namespace, release.text()];
        Some((proxy.set.manifest(cluster), claims.claim(HELM_RELEASE_CLASH.name, proxy, &release, &thing)?))
    });
    if let Some((cluster, (first, at))) = clash.last() {
        let message = format!(
            "{first} installs the release {} into {cluster} too, so each will overwrite the other; \
             give this one another releaseName",
            quote(release.text())
        );
        survey.add(HELM_RELEASE_CLASH.name, proxy, &release, message).with(first, &at);
    }
}
