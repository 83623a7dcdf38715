//! Where rendered values were written.

use capi_topology::{Document, FieldPath, Place, Step};

use crate::{render, yaml};

const CHANGE: &str = r"
ClusterClass:
  spec:
    variables:
    - name: disk
      schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer, default: 20}, type: {type: string}}}}
    - {name: image, schema: {openAPIV3Schema: {type: string, default: stock}}}
    patches:
    - name: zones
      definitions:
      - selector:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
          kind: DemoClusterTemplate
          matchResources: {infrastructureCluster: true}
        jsonPatches:
        - {op: add, path: /spec/template/spec/zones/-, value: {name: last}}
        - {op: add, path: /spec/template/spec/zones/0, value: first}
        - {op: add, path: /spec/template/spec/release, valueFrom: {variable: builtin.cluster.topology.version}}
    - name: machines
      definitions:
      - selector:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
          kind: DemoMachineTemplate
          matchResources: {controlPlane: true, machineDeploymentClass: {names: [worker]}}
        jsonPatches:
        - {op: add, path: /spec/template/spec/disk, valueFrom: {variable: disk}}
        - {op: add, path: /spec/template/spec/image, valueFrom: {template: '{name: {{ .image }}, tag: v-{{ .image }}}'}}
Cluster:
  spec:
    topology:
      variables: [{name: disk, value: {type: ssd}}]
      workers:
        machineDeployments:
        - {class: worker, name: md-0, metadata: {labels: {tier: web}}, variables: {overrides: [{name: image, value: own}]}}
";

fn show(place: &Place) -> String {
    match &place.document {
        Document::Template(template) => format!("{} {}", template.kind, place.path),
        document => format!("{document:?} {}", place.path),
    }
}

#[test]
fn each_value_is_traced_to_where_it_was_written() {
    let rendering = render(&yaml(CHANGE));
    assert_eq!(rendering.failures, []);
    let operation = |patch, position| format!("Class spec.patches[{patch}].definitions[0].jsonPatches[{position}]");
    let (infrastructure, machines, workers) =
        ("infrastructureCluster", "controlPlaneMachineTemplate", "machineDeployment/md-0/infrastructure");
    let entry = "Cluster spec.topology.workers.machineDeployments[0]";
    let schema = |index| format!("Class spec.variables[{index}].schema.openAPIV3Schema");
    for (role, field, expected) in [
        (infrastructure, "spec.zones.0", format!("{}.value", operation(0, 1))),
        (infrastructure, "spec.zones.2", "DemoClusterTemplate spec.template.spec.zones[1]".into()),
        (infrastructure, "spec.zones.3.name", format!("{}.value.name", operation(0, 0))),
        (infrastructure, "spec.absent", "DemoClusterTemplate spec.template.spec.absent".into()),
        (infrastructure, "spec.release", "Cluster spec.topology.version".into()),
        (machines, "spec.template.spec.disk.type", "Cluster spec.topology.variables[0].value.type".into()),
        (machines, "spec.template.spec.disk.size", format!("{}.properties.size.default", schema(0))),
        (machines, "spec.template.spec.image.name", format!("{}.default", schema(1))),
        (workers, "spec.template.spec.image.name", format!("{entry}.variables.overrides[0].value")),
        (workers, "spec.template.spec.image.tag", format!("{}.valueFrom.template", operation(1, 1))),
        ("controlPlane", "spec.replicas", "Cluster spec.topology.controlPlane.replicas".into()),
        ("machineDeployment/md-0", "metadata.labels.tier", format!("{entry}.metadata.labels.tier")),
    ] {
        let rendered = rendering.objects.iter().find(|rendered| rendered.role.to_string() == role).unwrap();
        let path =
            FieldPath(field.split('.').map(|key| key.parse().map_or(Step::Key(key.into()), Step::Index)).collect());
        assert_eq!(show(&rendered.origin(&path).place), expected, "{role} {field}");
    }
}

#[test]
fn a_variable_s_origin_names_its_patch() {
    let rendering = render(&yaml(CHANGE));
    let machines =
        rendering.objects.iter().find(|each| each.role.to_string() == "controlPlaneMachineTemplate").unwrap();
    let path = FieldPath::of("spec.template.spec.disk.type");
    let origin = machines.origin(&path);
    assert_eq!(origin.to_string(), r#"variable "disk" of patch "machines""#);
    let related: Vec<_> = origin.related.iter().map(show).collect();
    assert_eq!(related, ["Class spec.patches[1].definitions[0].jsonPatches[0].valueFrom.variable"]);
    assert_eq!(machines.variable_values(&path), [&yaml("{size: 20, type: ssd}")]);
}
