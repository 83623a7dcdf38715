//! The chart under real Helm and a real API server. `make e2e-chart` runs these, and `make test-chart` those
//! that need only Helm.

mod conditions;
mod helm;
mod old_modules;
mod topology;
mod upgrade;
mod values;

use std::collections::BTreeSet;

use anyhow::Result;
use capi_e2e::api_server::ApiServer;
use capi_e2e::chart;
use capi_e2e::program::run;
use capi_e2e::service::free_ports;
use serde_json::json;

use crate::helm::{render, resources, spec, specs, template};

#[test]
#[ignore = "needs helm"]
fn a_bare_template_deploys_every_policy_failing_open() -> Result<()> {
    let objects = render("", &[])?;
    for policy in capi_catalog::policies() {
        let spec = spec(&objects, policy.name)?;
        assert_eq!((&spec["failurePolicy"], &spec["mutating"]), (&json!("Ignore"), &json!(policy.is_mutating())));
        assert_eq!(spec["timeoutEvalSeconds"], spec["timeoutSeconds"]);
        assert!(
            resources(spec).iter().all(|name| name.contains(".v1beta2.") && !name.contains("infrastructure")),
            "{spec}"
        );
    }
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn values_choose_policies_settings_providers_and_sources() -> Result<()> {
    let digest = format!("sha256:{}", "0".repeat(64));
    let values = format!(
        "{{registry: 'mirror.example.com:5000/capi', digests: {{provider-id: '{digest}'}}, imagePullSecret: pull, \
         trial: true,
          capiVersion: v1beta1, providers: {{outscale: v1beta1, aws: true}},
          policies: {{deletion-guard: {{enabled: false}}, machine-image: {{settings: {{lookups: false, rules: \
         {{image-format: off}}}}}}}}}}"
    );
    let objects = render(&values, &[])?;
    let (ids, images) = (spec(&objects, "provider-id")?, spec(&objects, "machine-image")?);
    assert!(spec(&objects, "deletion-guard").is_err());
    assert_eq!(ids["module"], format!("registry://mirror.example.com:5000/capi/provider-id@{digest}"));
    assert_eq!(images["settings"], json!({"trial": true, "lookups": false, "rules": {"image-format": false}}));
    assert!(images["contextAwareResources"].is_null());
    for name in ["oscmachines.v1beta1.infrastructure.", "awsmachines.v1beta2.infrastructure.", "machines.v1beta1."] {
        assert!(resources(ids).contains(&format!("{name}cluster.x-k8s.io")), "{name}");
    }
    assert!(
        objects.iter().any(|object| object["kind"] == "PolicyServer" && object["spec"]["imagePullSecret"] == "pull")
    );
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn a_cluster_without_the_kubeadm_providers_gets_no_rule_for_them() -> Result<()> {
    let served = [
        "--api-versions=cluster.x-k8s.io/v1beta1/Cluster",
        "--api-versions=bootstrap.cluster.x-k8s.io/v1beta1/RKE2Config",
    ];
    let objects = render("", &served)?;
    assert_eq!(
        resources(spec(&objects, "bootstrap-format")?),
        ["rke2configs.v1beta1.bootstrap.cluster.x-k8s.io".into()].into()
    );
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn preview_reaches_every_policy_or_one() -> Result<()> {
    let objects = render("{preview: true, policies: {provider-id: {settings: {preview: false}}}}", &[])?;
    assert_eq!(
        specs(&objects).filter(|(_, spec)| spec["settings"]["preview"] == true).count(),
        capi_catalog::CATALOG.len()
    );

    let objects = render("policies: {deletion-guard: {settings: {preview: true}}}", &[])?;
    assert_eq!(spec(&objects, "deletion-guard")?["settings"], json!({"preview": true}));
    assert_eq!(spec(&objects, "provider-id")?["settings"], json!({}));
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn installed_providers_are_those_detected_given_or_named_in_the_setting() -> Result<()> {
    let served = ["NutanixMachine", "DockerMachine"]
        .map(|kind| format!("--api-versions=infrastructure.cluster.x-k8s.io/v1beta1/{kind}"));
    let values = "{providers: {aws: true, docker: false},
                   policies: {bootstrap-format: {settings: {installedProviders: [harvester, aws]}}}}";
    let objects = render(values, &[&served[0], &served[1]])?;
    assert_eq!(
        spec(&objects, "bootstrap-format")?["settings"],
        json!({"installedProviders": ["aws", "harvester", "nutanix"]})
    );
    assert_eq!(spec(&render("", &[])?, "bootstrap-format")?["settings"], json!({}));
    Ok(())
}

#[test]
#[ignore = "needs helm"]
fn bad_values_are_refused_by_name() -> Result<()> {
    for (values, name) in [
        ("trail: true", "trail"),
        ("policies: {provider-ids: {}}", "provider-ids"),
        ("policies: {provider-id: {settings: {rules: {aws-providerid: warn}}}}", "aws-providerid"),
        ("policies: {provider-id: {settings: {rules: {aws-provider-id: deny}}}}", "aws-provider-id"),
        ("policies: {cluster-wiring: {settings: {reservedCidrs: [10.0.0.0/33]}}}", "reservedCidrs"),
        ("policies: {kubeadm-config: {settings: {kubernetesVersion: 1.30}}}", "kubernetesVersion"),
        ("policies: {cluster-topology: {settings: {policies: {provider-id: false}}}}", "'policies'"),
        ("policies: {provider-id: {settings: {listClusters: false}}}", "listClusters"),
        ("moduleVersion: latest", "moduleVersion"),
        ("providers: {amazon: true}", "amazon"),
        ("namespaceSelector: {matchLabels: {a: b}}", "matchLabels"),
    ] {
        let error = template(values, &[])?.failed()?;
        assert!(error.contains(name), "{error}");
    }
    Ok(())
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl, helm and CRD_DIR"]
fn an_api_server_takes_the_chart_and_its_match_conditions() -> Result<()> {
    let server = ApiServer::start()?;
    let policies = chart::install(&server, &json!({}))?;
    assert_eq!(policies.len(), capi_catalog::policies().count());
    let [unused_port] = free_ports()?;
    chart::register_webhooks(&server, &policies, unused_port)?;

    // Providers are detected, and the audit scanner can list all that the rules name.
    let judged: BTreeSet<_> = policies.iter().flat_map(|policy| resources(&policy["spec"])).collect();
    assert!(judged.contains("kubevirtmachinetemplates.v1alpha1.infrastructure.cluster.x-k8s.io"), "{judged:?}");
    let audited = policies
        .iter()
        .filter(|policy| policy["spec"]["backgroundAudit"] == true)
        .flat_map(|policy| resources(&policy["spec"]));
    let audited: Vec<_> = audited.collect::<BTreeSet<_>>().into_iter().collect();
    server
        .kubectl(&format!("get {} --as system:serviceaccount:kubewarden:audit-scanner", audited.join(",")), "")?
        .ok()?;

    let may = |access: &str| {
        let question =
            format!("auth can-i {access} --all-namespaces --as system:serviceaccount:kubewarden:capi-policies");
        server.kubectl(&question, "").map(|ran| ran.stdout.trim().to_owned())
    };
    for access in ["get machines", "get clusterclasses", "get awsclustertemplates", "list clusters", "watch clusters"] {
        assert_eq!(may(access)?, "yes", "{access}");
    }
    for access in ["list machines", "list clusterclasses", "update machines", "get secrets"] {
        assert_eq!(may(access)?, "no", "{access}");
    }
    topology::assert_only_topologies_leave(&server)?;
    conditions::assert_only_what_can_have_a_fault_leaves(&server)?;
    upgrade::assert_the_image_follows_the_controller(&server)?;
    upgrade::assert_an_upgrade_keeps_its_registry(&server)?;

    run(server.client("helm").args(["uninstall", "capi-policies"]), "")?.ok()?;
    let left = server
        .get("clusteradmissionpolicies,policyservers,clusterroles --selector app.kubernetes.io/name=capi-policies")?;
    assert_eq!(left["items"], json!([]));
    Ok(())
}
