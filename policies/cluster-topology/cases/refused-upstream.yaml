# What Cluster API's own webhooks refuse. These rules say so in a pull request already.

- rule: unmatched-selector
  object:
    <<: &class {apiVersion: cluster.x-k8s.io/v1beta2, kind: ClusterClass, metadata: {name: standard}}
    spec:
      <<: &references
        infrastructure:
          templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterTemplate, name: standard}
        controlPlane:
          templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: standard}
          machineInfrastructure:
            templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, name: standard}
      patches:
      - name: region
        definitions:
        - selector: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AWSClusterTemplate, matchResources: {infrastructureCluster: true}}
          jsonPatches: &sets-region [{op: add, path: /spec/template/spec/region, value: eu-west-1}]
  expect: {verdict: warn, mentions: ['spec.patches[0].definitions[0].selector', no template of the infrastructure cluster]}
  passesWith: &repaired
    object:
      spec:
        patches:
        - name: region
          definitions:
          - selector: &selector
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: AWSClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: *sets-region

- name: each name of a worker class has to match, and a wildcard does
  object:
    <<: *class
    spec:
      <<: *references
      workers:
        machineDeployments:
        - class: linux-worker
          infrastructure: {templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, name: standard}}
      patches:
      - name: size
        definitions:
        - selector: {<<: *selector, kind: AWSMachineTemplate, matchResources: {machineDeploymentClass: {names: ["*-worker", gpu]}}}
          jsonPatches: [{op: add, path: /spec/template/spec/instanceType, value: t3.large}]
  expect: {verdict: warn, mentions: ['the worker class "gpu"']}

- rule: unparsable-patch
  object:
    <<: *class
    spec:
      <<: *references
      patches:
      - name: region
        enabledIf: "false"
        definitions:
        - selector: *selector
          jsonPatches: [{op: add, path: /spec/template/spec/region, valueFrom: {template: "{{ toYaml .region }}"}}]
  expect: {verdict: warn, mentions: [unparsable-patch, does not parse, toYaml]}
  passesWith: *repaired

- rule: topology-version-step
  oldObject: &running
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec: {topology: {classRef: {name: standard}, version: v1.32.4}}
  object: &skipping {<<: *running, spec: {topology: {classRef: {name: standard}, version: v1.34.3}}}
  cluster:
  - &plain {<<: *class, spec: *references}
  - &infrastructure
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSClusterTemplate
    metadata: {name: standard}
    spec: {template: {spec: {region: eu-west-1}}}
  - &control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlaneTemplate
    metadata: {name: standard}
    spec: {template: {spec: {kubeadmConfigSpec: {preKubeadmCommands: [swapoff -a]}}}}
  - &machine
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: standard}
    spec: {template: {spec: {instanceType: t3.large}}}
  expect: {verdict: warn, mentions: [from 1.32 to 1.34]}
  passesWith: {object: {spec: {topology: {version: v1.33.4}}}}

- name: a class that lists its versions upgrades in steps
  oldObject: *running
  object: *skipping
  cluster: [{<<: *class, spec: {<<: *references, kubernetesVersions: [v1.32.4, v1.33.4, v1.34.3]}}, *infrastructure, *control-plane, *machine]
  expect: {verdict: allow}

- name: not even a patch version may go down
  oldObject: *running
  object: {<<: *running, spec: {topology: {classRef: {name: standard}, version: v1.32.3}}}
  cluster: [*plain, *infrastructure, *control-plane, *machine]
  expect: {verdict: warn, mentions: [a version below 1.32.4]}
