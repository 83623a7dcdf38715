# A Go template that reads what no Cluster can set.

- rule: undefined-variable
  object:
    <<: &class {apiVersion: cluster.x-k8s.io/v1beta2, kind: ClusterClass, metadata: {name: standard}}
    spec:
      <<: &references
        infrastructure: {templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterTemplate, name: standard}}
        controlPlane: {templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: standard}}
      variables: [{name: awsRegion, required: false, schema: &text {openAPIV3Schema: {type: string}}}]
      patches:
      - &region
        name: region
        definitions:
        - selector: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterTemplate, matchResources: {infrastructureCluster: true}}
          jsonPatches: [{op: add, path: /spec/template/spec/region, valueFrom: {template: '{{ .region | default "eu-west-1" }}'}}]
  expect: {verdict: warn, mentions: ['reads "region", which the class does not define']}
  passesWith: {object: {spec: {variables: [{name: region, required: false, schema: *text}]}}}

- name: an extension may define the variable that a template reads
  object: {<<: *class, spec: {<<: *references, patches: [*region, {name: extension, external: {discoverVariablesExtension: discover.variables}}]}}
  expect: {verdict: allow}

- name: a fragment of a class gets its variables from elsewhere
  object: {<<: *class, spec: {patches: [*region]}}
  expect: {verdict: allow}
