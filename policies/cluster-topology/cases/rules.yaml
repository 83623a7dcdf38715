# Model-written. Each rule's documented example.

- rule: unset-variable
  object: &cluster
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec:
      topology: {classRef: {name: standard}, version: v1.33.4}
  cluster:
  - &class
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
    metadata: {name: standard}
    spec:
      <<: &references
        infrastructure:
          templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterTemplate, name: standard}
        controlPlane:
          templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: standard}
          machineInfrastructure:
            templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, name: standard}
      variables: &region [{name: region, required: false, schema: {openAPIV3Schema: {type: string}}}]
      patches:
      - name: region
        definitions:
        - selector: &selects-infrastructure
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSClusterTemplate
            matchResources: {infrastructureCluster: true}
          jsonPatches: [{op: add, path: /spec/template/spec/region, valueFrom: {variable: region}}]
  - &infrastructure
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSClusterTemplate
    metadata: {name: standard}
    spec: {template: {spec: {additionalTags: {team: platform}}}}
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
  expect: {verdict: deny, mentions: ['unset-variable: spec.topology: patch "region": the variable "region" is not set']}
  passesWith: &sets-region
    object: {spec: {topology: {variables: [{name: region, value: eu-west-1}]}}}

- rule: template-error
  object: *cluster
  cluster:
  - <<: *class
    spec:
      <<: *references
      variables: *region
      patches:
      - name: region
        definitions:
        - selector: *selects-infrastructure
          jsonPatches: [{op: add, path: /spec/template/spec/region, valueFrom: {template: '{{ lower .region }}'}}]
  - *infrastructure
  - *control-plane
  - *machine
  expect: {verdict: deny, mentions: [template-error, 'patch "region"', lower]}
  passesWith: *sets-region

- rule: misprinted-value
  object: *cluster
  cluster:
  - <<: *class
    spec:
      <<: *references
      variables: *region
      patches:
      - name: region
        definitions:
        - selector: *selects-infrastructure
          jsonPatches: [{op: add, path: /spec/template/spec/region, valueFrom: {template: '{{ .region }}'}}]
  - *infrastructure
  - *control-plane
  - *machine
  expect: {verdict: warn, mentions: [misprinted-value, <no value>]}
  passesWith: *sets-region

- rule: refused-object
  object:
    <<: *cluster
    spec:
      topology: {classRef: {name: standard}, version: v1.33.4, controlPlane: {replicas: 2}}
  cluster:
  - &plain-class {<<: *class, spec: *references}
  - *infrastructure
  - *control-plane
  - *machine
  expect: {verdict: deny, mentions: ['refused-object: spec.topology.controlPlane.replicas', KubeadmControlPlane]}
  passesWith:
    object: {spec: {topology: {controlPlane: {replicas: 3}}}}

- rule: missing-template
  object: *cluster
  cluster: [*plain-class, *control-plane, *machine]
  expect: {verdict: warn, mentions: [missing-template, 'AWSClusterTemplate "standard" does not exist']}
  passesWith:
    cluster: [*plain-class, *control-plane, *machine, *infrastructure]

- rule: unknown-class
  user: ''
  object:
    <<: *cluster
    metadata: {name: prod, uid: 4f0c1d52-0000-4000-8000-000000000001, resourceVersion: '7'}
    spec:
      topology: {classRef: {name: standart}, version: v1.33.4}
  cluster: [*plain-class, *infrastructure, *control-plane, *machine]
  expect: {verdict: warn, mentions: ['unknown-class: spec.topology.classRef.name', standart]}
  passesWith:
    object: {spec: {topology: {classRef: {name: standard}}}}

- rule: missing-patch-path
  cluster: &fleet [*cluster, *infrastructure, *control-plane, *machine]
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      patches:
      - name: bucket
        definitions:
        - selector: *selects-infrastructure
          jsonPatches: [{op: add, path: /spec/template/spec/s3Bucket/name, value: boot}]
  expect:
    verdict: deny
    mentions: ['missing-patch-path: spec.patches[0]: Cluster "prod"', 'has no "/spec/template/spec/s3Bucket"']
  passesWith:
    object:
      spec:
        patches:
        - name: bucket
          definitions:
          - selector: *selects-infrastructure
            jsonPatches: [{op: add, path: /spec/template/spec/s3Bucket, value: {name: boot}}]

- rule: invalid-patch
  cluster: *fleet
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      patches:
      - name: tags
        definitions:
        - selector: *selects-infrastructure
          jsonPatches:
          - {op: add, path: /spec/template/spec/additionalTags/cluster, valueFrom: {template: '{{ toYaml .builtin.cluster.name }}'}}
  expect: {verdict: warn, mentions: [invalid-patch, toYaml]}
  passesWith:
    object:
      spec:
        patches:
        - name: tags
          definitions:
          - selector: *selects-infrastructure
            jsonPatches:
            - {op: add, path: /spec/template/spec/additionalTags/cluster, valueFrom: {template: '{{ toJson .builtin.cluster.name }}'}}

- rule: misshapen-value
  cluster: *fleet
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      patches:
      - name: tags
        definitions:
        - selector: *selects-infrastructure
          jsonPatches: [{op: replace, path: /spec/template/spec/additionalTags, value: [{team: data}]}]
  expect: {verdict: warn, mentions: [misshapen-value, write a mapping]}
  passesWith:
    object:
      spec:
        patches:
        - name: tags
          definitions:
          - selector: *selects-infrastructure
            jsonPatches: [{op: replace, path: /spec/template/spec/additionalTags, value: {team: data}}]

- name: a patch writes a mapping where the template has a string
  cluster: *fleet
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      patches:
      - name: tags
        definitions:
        - selector: *selects-infrastructure
          jsonPatches: [{op: add, path: /spec/template/spec/additionalTags/team, value: {team: data}}]
  expect: {verdict: warn, mentions: [misshapen-value, write a string]}

- name: a later patch gives a field its shape back
  cluster: *fleet
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      patches:
      - name: tags
        definitions:
        - selector: *selects-infrastructure
          jsonPatches:
          - {op: replace, path: /spec/template/spec/additionalTags, value: data}
          - {op: replace, path: /spec/template/spec/additionalTags, value: {team: data}}
  expect: {verdict: allow}

- rule: overwritten-content
  cluster: *fleet
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      patches:
      - name: modules
        definitions:
        - selector: &selects-control-plane
            apiVersion: controlplane.cluster.x-k8s.io/v1beta2
            kind: KubeadmControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches: [{op: add, path: /spec/template/spec/kubeadmConfigSpec/preKubeadmCommands, value: [modprobe overlay]}]
  expect: {verdict: warn, mentions: [overwritten-content, 1 earlier entry is lost], never: [swapoff]}
  passesWith:
    object:
      spec:
        patches:
        - name: modules
          definitions:
          - selector: *selects-control-plane
            jsonPatches: [{op: add, path: /spec/template/spec/kubeadmConfigSpec/preKubeadmCommands/-, value: modprobe overlay}]

- rule: undone-patch
  cluster: *fleet
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      patches:
      - name: region
        definitions:
        - selector: *selects-infrastructure
          jsonPatches: [{op: add, path: /spec/region, value: eu-west-1}]
  expect: {verdict: warn, mentions: [undone-patch, outside /spec/template/spec]}
  passesWith:
    object:
      spec:
        patches: &fixed-region
        - name: region
          definitions:
          - selector: *selects-infrastructure
            jsonPatches: [{op: add, path: /spec/template/spec/region, value: eu-west-1}]

- rule: never-enabled-patch
  object:
    <<: *class
    spec:
      <<: *references
      variables: *region
      patches:
      - name: region
        enabledIf: '{{ if .regoin }}true{{ end }}'
        definitions: &copies-region
        - selector: *selects-infrastructure
          jsonPatches: [{op: add, path: /spec/template/spec/region, valueFrom: {variable: region}}]
  expect: {verdict: warn, mentions: ['never-enabled-patch: spec.patches[0].enabledIf', '"regoin"']}
  passesWith:
    object:
      spec:
        patches: [{name: region, enabledIf: '{{ if .region }}true{{ end }}', definitions: *copies-region}]

- rule: unknown-variable
  cluster:
  - <<: *cluster
    spec:
      topology: {classRef: {name: standard}, version: v1.33.4, variables: [{name: region, value: eu-west-1}]}
  - *infrastructure
  - *control-plane
  - *machine
  oldObject: {<<: *class, spec: {<<: *references, variables: *region}}
  object:
    <<: *class
    spec:
      <<: *references
      variables: [{name: regions, required: false, schema: {openAPIV3Schema: {type: string}}}]
  expect: {verdict: warn, mentions: [unknown-variable, 'did you mean "regions"?'], never: [eu-west-1]}
  passesWith:
    object:
      spec:
        variables:
        - {name: region, required: false, schema: {openAPIV3Schema: {type: string}}}
        - {name: regions, required: false, schema: {openAPIV3Schema: {type: string}}}

- rule: missing-variable
  cluster: *fleet
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      variables: [{name: region, required: true, schema: {openAPIV3Schema: {type: string}}}]
  expect: {verdict: warn, mentions: [missing-variable, 'Cluster "prod"', '"region"']}
  passesWith:
    object:
      spec:
        variables: [{name: region, required: true, schema: {openAPIV3Schema: {type: string, default: eu-west-1}}}]

- rule: invalid-variable
  cluster:
  - <<: *cluster
    spec:
      topology: {classRef: {name: standard}, version: v1.33.4, variables: [{name: region, value: eu-west-1}]}
  - *infrastructure
  - *control-plane
  - *machine
  oldObject: {<<: *class, spec: {<<: *references, variables: *region}}
  object:
    <<: *class
    spec:
      <<: *references
      variables: [{name: region, required: false, schema: {openAPIV3Schema: {type: string, enum: [us-east-1]}}}]
  expect: {verdict: warn, mentions: ['invalid-variable: spec.variables[0]: Cluster "prod"'], never: [eu-west-1]}
  passesWith:
    object:
      spec:
        variables: [{name: region, required: false, schema: {openAPIV3Schema: {type: string, enum: [us-east-1, eu-west-1]}}}]

- rule: unknown-worker-class
  cluster:
  - <<: *cluster
    spec:
      topology: {classRef: {name: standard}, version: v1.33.4, workers: {machinePools: [{class: worker, name: pool}]}}
  - *infrastructure
  - *control-plane
  - *machine
  - {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, metadata: {name: pool}}
  - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DockerMachinePoolTemplate, metadata: {name: pool}}
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      workers:
        machinePools:
        - &pool-class
          class: workers
          bootstrap:
            templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: pool}
          infrastructure:
            templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DockerMachinePoolTemplate, name: pool}
  expect: {verdict: warn, mentions: [unknown-worker-class, 'did you mean "workers"?']}
  passesWith:
    object: {spec: {workers: {machinePools: [{<<: *pool-class, class: worker}]}}}

- rule: unrendered-topology
  cluster: *fleet
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      patches: [{name: region, external: {generatePatchesExtension: region.platform}}]
  expect: {verdict: warn, mentions: [unrendered-topology, 'patch "region"', no object was checked]}
  passesWith:
    object: {spec: {patches: *fixed-region}}

- rule: unchecked-clusters
  cluster:
  - *cluster
  - {<<: *cluster, metadata: {name: staging}, spec: {topology: {classRef: {name: standard}, version: v1.33.5}}}
  - {<<: *cluster, metadata: {name: test}, spec: {topology: {classRef: {name: standard}, version: v1.34.1}}}
  - *infrastructure
  - *control-plane
  - *machine
  oldObject: *plain-class
  object:
    <<: *class
    spec:
      <<: *references
      patches:
      - name: padding
        definitions:
        - selector: *selects-infrastructure
          jsonPatches: [{op: add, path: /spec/template/spec/additionalTags/padding, valueFrom: {template: '{{ repeat 225000 "x" }}'}}]
  expect: {verdict: warn, mentions: ['unchecked-clusters: spec: 1 Cluster of this class was not checked']}
  passesWith:
    object:
      spec:
        patches:
        - name: padding
          definitions:
          - selector: *selects-infrastructure
            jsonPatches: [{op: add, path: /spec/template/spec/additionalTags/padding, valueFrom: {template: '{{ repeat 50 "x" }}'}}]
