//! The rules that only this program runs. Their own crate has a case for each.

use crate::Folder;

/// One fault, `unknown-field`, at line 7.
const HEALTH_CHECK: &str = "apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata:
  name: workers
spec:
  clusterName: prod
  maxUnhealty: 1
";

const CRD: &str = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: moonmachines.infrastructure.cluster.x-k8s.io}
spec:
  group: infrastructure.cluster.x-k8s.io
  names: {kind: MoonMachine}
  versions:
    - name: v1beta1
      schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: string}}}}}}
";

#[test]
fn they_deny_only_in_preview_and_obey_settings_and_exemptions() {
    let exempt = HEALTH_CHECK.replace("metadata:", "metadata:\n  annotations: {capi-policies/ignore: unknown-field}");
    let folder = Folder::with(&[
        ("a.yaml", HEALTH_CHECK),
        ("exempt.yaml", &exempt),
        ("deny", "policies: {whole-set: {settings: {rules: {unknown-field: deny}}}}"),
        ("disabled", "whole-set: {enabled: false}"),
        ("misspelt", "whole-set: {settings: {rules: {unknown-feild: deny}}}"),
    ]);
    assert_eq!(folder.findings(&["a.yaml"]), ["warn unknown-field a.yaml:7"]);
    assert_eq!(folder.findings(&["a.yaml", "--preview"]), ["deny unknown-field a.yaml:7"]);
    assert_eq!(folder.findings(&["a.yaml", "--settings=deny"]), ["deny unknown-field a.yaml:7"]);
    assert!(folder.findings(&["a.yaml", "--settings=disabled"]).is_empty());
    assert!(folder.findings(&["exempt.yaml", "--preview"]).is_empty());
    let run = folder.run(&["a.yaml", "--settings=misspelt"]);
    assert!(run.code == 2 && run.stderr.contains("unknown rule \"unknown-feild\""), "{}", run.stderr);
}

#[test]
fn an_old_fault_only_warns_and_an_unchanged_object_is_silent() {
    let folder = Folder::with(&[
        ("faulty.yaml", HEALTH_CHECK.to_owned()),
        ("changed.yaml", HEALTH_CHECK.replace(": 1", ": 2")),
        ("healthy.yaml", HEALTH_CHECK.replace("healty", "healthy")),
    ]);
    let findings = |new, old| folder.findings(&[new, "--old", old, "--preview"]);
    assert_eq!(findings("faulty.yaml", "healthy.yaml"), ["deny unknown-field faulty.yaml:7"]);
    assert_eq!(findings("changed.yaml", "faulty.yaml"), ["warn unknown-field changed.yaml:7"]);
    assert!(findings("faulty.yaml", "faulty.yaml").is_empty());
}

#[test]
fn renaming_a_cluster_breaks_an_unchanged_object() {
    let cluster = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata: {name: prod}\n---\n";
    let old = cluster.to_owned() + &HEALTH_CHECK.replace("healty", "healthy");
    let folder = Folder::with(&[("new.yaml", old.replace("{name: prod}", "{name: prod2}")), ("old.yaml", old)]);
    assert_eq!(folder.findings(&["new.yaml", "--old=old.yaml"]), ["warn missing-cluster new.yaml:10"]);
    assert_eq!(folder.json(&["new.yaml"])["findings"][0]["related"][0]["line"], 3);
}

#[test]
fn a_wrong_type_is_reported_once() {
    let text = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\nmetadata: {name: a}\n\
                spec: {files: [{path: /a, permissions: 420}]}\n";
    assert_eq!(Folder::with(&[("a.yaml", text)]).findings(&["a.yaml", "--preview"]), ["deny wrong-type a.yaml:4"]);
}

#[test]
fn named_crds_give_a_providers_schema() {
    let machine = "apiVersion: infrastructure.cluster.x-k8s.io/v1beta1\nkind: MoonMachine\nmetadata: {name: a}\n\
                   spec: {flavour: large}\n";
    let folder = Folder::with(&[("a.yaml", machine), ("crds/moon.yaml", CRD)]);
    assert!(folder.findings(&["a.yaml"]).is_empty());
    assert_eq!(folder.findings(&["a.yaml", "--crds=crds", "--preview"]), ["deny unknown-field a.yaml:4"]);
    // A CRD that only lies among the manifests may be that of another release.
    assert_eq!(folder.findings(&[".", "--preview"]), ["warn unknown-field a.yaml:4"]);
    for (path, error) in [("a.yaml", "holds no CustomResourceDefinition"), ("nowhere", "--crds: nowhere")] {
        let run = folder.run(&["a.yaml", "--crds", path]);
        assert!(run.code == 2 && run.stderr.contains(error), "{}", run.stderr);
    }
}

#[test]
fn a_namespace_that_a_kustomization_sets_is_not_compared() {
    let cluster = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata: {name: prod, namespace: fleet}\n";
    let folder = Folder::with(&[
        ("base/cluster.yaml", cluster),
        ("base/health.yaml", &HEALTH_CHECK.replace("healty", "healthy")),
        ("base/kustomization.yaml", "resources: [cluster.yaml, health.yaml]"),
        ("prod/kustomization.yaml", "{namespace: prod, resources: [../base]}"),
    ]);
    assert_eq!(folder.findings(&["base"]), ["warn wrong-namespace base/health.yaml:3"]);
    assert!(folder.findings(&["."]).is_empty());
}

#[test]
fn a_slip_of_case_and_wrong_quotes_are_repaired_and_another_slip_is_not() {
    let faulty = HEALTH_CHECK.replace("clusterName", "clustername")
        + "  unhealthyConditions: [{type: Ready, status: False, timeout: 5m}]\n";
    let folder = Folder::with(&[("a.yaml", &faulty)]);
    folder.run(&["a.yaml", "--fix"]);
    let repaired = faulty.replace("clustername", "clusterName").replace("False", "\"False\"");
    assert_eq!(std::fs::read_to_string(folder.0.path().join("a.yaml")).unwrap(), repaired);
}

const WORKERS: &str = "apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: workers}
spec:
  template:
    spec:
      bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers-v2}}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: workers-v1}
";

#[test]
fn an_object_in_a_document_that_cannot_be_read_is_not_called_missing() {
    let is_called_missing = |files: &[(&str, &str)]| {
        let result = Folder::with(files).json(&["."]);
        result["findings"].as_array().unwrap().iter().any(|finding| finding["rule"] == "missing-referent")
    };
    let header = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfigTemplate\nmetadata:\n";
    for rest in ["spec: [\n", "spec: {}\nspec: {}\n", "  namespace: {{ .Values.namespace }}\n"] {
        let [meant, other] = ["workers-v2", "other"].map(|name| format!("{header}  name: {name}\n{rest}"));
        assert!(!is_called_missing(&[("a.yaml", WORKERS), ("b.yaml", &meant)]), "{rest}");
        assert!(is_called_missing(&[("a.yaml", WORKERS), ("b.yaml", &other)]), "{rest}");
    }
    let in_one_file = |name| format!("{WORKERS}---\n{header}  name: {name}\nspec: [\n");
    assert!(!is_called_missing(&[("a.yaml", &in_one_file("workers-v2"))]));
    assert!(is_called_missing(&[("a.yaml", &in_one_file("other"))]));
}

#[test]
fn nor_is_a_cluster_a_class_or_a_template_in_such_a_document() {
    let object = |kind: &str, name: &str, spec: &str| {
        format!("---\napiVersion: cluster.x-k8s.io/v1beta2\nkind: {kind}\nmetadata: {{name: {name}}}\nspec: {spec}\n")
    };
    let cluster_of =
        |class| object("Cluster", "a", &format!("{{topology: {{classRef: {{name: {class}}}, version: v1.33.4}}}}"));
    let class = object(
        "ClusterClass",
        "base",
        "{infrastructure: {templateRef: \
         {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterTemplate, name: prod-1}}}",
    );
    let cases = [
        (
            "missing-cluster",
            object("Cluster", "prod-2", "{}") + &object("MachineDeployment", "a", "{clusterName: prod-1}"),
        ),
        ("unknown-class", cluster_of("prod-1") + &class),
        ("missing-template", cluster_of("base") + &class),
    ];
    for (rule, manifests) in cases {
        let is_reported_beside = |name| {
            let result =
                Folder::with(&[("a.yaml", &manifests), ("b.yaml", &object("Cluster", name, "["))]).json(&["."]);
            result["findings"].as_array().unwrap().iter().any(|finding| finding["rule"] == rule)
        };
        assert!(is_reported_beside("other") && !is_reported_beside("prod-1"), "{rule}");
    }
}

#[test]
fn a_closed_port_that_both_a_control_plane_and_a_chart_need_is_reported_once() {
    let manifests = |label: &str, chart: &str| {
        format!(
            "apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {{name: prod, labels: {{cni: {label}}}}}
spec:
  infrastructureRef: {{apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: prod}}
  controlPlaneRef: {{apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: prod-control-plane}}
---
{{apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {{name: prod}}, spec: {{}}}}
---
{{apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, metadata: {{name: prod}}, spec: {{}}}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {{name: prod-control-plane}}
spec:
  machineTemplate:
    spec: {{infrastructureRef: {{apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: prod}}}}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {{name: cni}}
spec: {{clusterSelector: {{}}, chartName: {chart}}}
"
        )
    };
    let rules = |label, chart| {
        let findings = Folder::with(&[("a.yaml", manifests(label, chart))]).findings(&["a.yaml"]);
        let rules = findings.iter().filter_map(|finding| finding.split(' ').nth(1));
        Vec::from_iter(rules.filter(|rule| rule.contains("port")).map(str::to_owned))
    };
    assert_eq!(rules("cilium", "cilium"), ["closed-port"]);
    assert_eq!(rules("own", "cilium"), ["cni-port-closed"]);
    assert_eq!(rules("cilium", "tigera-operator"), ["closed-port", "cni-port-closed"]);
}
