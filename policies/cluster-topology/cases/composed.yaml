# Model-written. The other policies' rules on rendered objects, and who is denied.

- name: a healthy topology is silent
  object: &healthy
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod, namespace: fleet}
    spec:
      topology: &topology
        classRef: {name: standard}
        version: v1.32.5
        controlPlane: {replicas: 3}
        workers:
          machineDeployments: [{class: worker, name: md-0, replicas: 2}]
  cluster: &stored
  - &class
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
    metadata: {name: standard, namespace: fleet}
    spec: &class-spec
      infrastructure:
        templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: OpenStackClusterTemplate, name: standard}
      controlPlane:
        templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: standard}
        machineInfrastructure: &machines
          templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: OpenStackMachineTemplate, name: standard}
      workers:
        machineDeployments:
        - class: worker
          bootstrap:
            templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: standard}
          infrastructure: *machines
      variables: [{name: image, required: true, schema: {openAPIV3Schema: {type: string, default: ubuntu-2404}}}]
      patches:
      - &image-patch
        name: image
        definitions:
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
            kind: OpenStackMachineTemplate
            matchResources: {controlPlane: true, machineDeploymentClass: {names: [worker]}}
          jsonPatches: [{op: replace, path: /spec/template/spec/image/filter/name, valueFrom: {variable: image}}]
  - &infrastructure
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackClusterTemplate
    metadata: {name: standard, namespace: fleet}
    spec: {template: {spec: {managedSubnets: [{cidr: 10.6.0.0/24}]}}}
  - &control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlaneTemplate
    metadata: {name: standard, namespace: fleet}
    spec:
      template:
        spec:
          kubeadmConfigSpec:
            clusterConfiguration: {apiServer: {extraArgs: [{name: cloud-provider, value: external}]}}
  - &bootstrap
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: standard, namespace: fleet}
    spec:
      template:
        spec:
          joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}
  - &machine
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackMachineTemplate
    metadata: {name: standard, namespace: fleet}
    spec: {template: {spec: {flavor: medium, image: {filter: {name: placeholder}}}}}
  expect: {verdict: allow}

- name: a fault in a template is shown at the topology, and names the template
  object: &too-new {<<: *healthy, spec: &too-new-spec {topology: {<<: *topology, version: v1.33.4}}}
  cluster: *stored
  expect:
    verdict: deny
    mentions: ['removed-flag: spec.topology.controlPlane: KubeadmControlPlaneTemplate "standard":', cloud-provider]

- name: a fault in a variable is shown there, without its value
  object:
    <<: *healthy
    spec: {topology: {<<: *topology, variables: [{name: image, value: flatcar-Zq7-stable}]}}
  cluster: *stored
  expect:
    verdict: deny
    mentions: ['image-format: spec.topology.variables[0].value: variable "image" of patch "image":']
    never: [Zq7, xxxxx]

- name: the Cluster's ranges are compared with the rendered network
  object: {<<: *healthy, spec: {topology: *topology, clusterNetwork: {pods: {cidrBlocks: [10.6.0.0/16]}}}}
  cluster: *stored
  expect: {verdict: [deny, warn], mentions: [overlapping-range, spec.clusterNetwork.pods]}

- name: what the Cluster shows by itself is left to cluster-wiring
  object:
    <<: *healthy
    spec:
      topology: *topology
      clusterNetwork: {pods: {cidrBlocks: [10.96.0.0/16]}, services: {cidrBlocks: [10.96.0.0/12]}}
  cluster: *stored
  expect: {verdict: allow}

- name: a class in another namespace brings its templates from there
  object:
    <<: *healthy
    metadata: {name: prod, namespace: team}
    spec: {topology: {<<: *topology, version: v1.33.4, classRef: {name: standard, namespace: fleet}}}
  cluster: *stored
  expect: {verdict: deny, mentions: [removed-flag]}

- name: a v1beta1 Cluster finds a class that is served only in v1beta2
  object:
    <<: *healthy
    apiVersion: cluster.x-k8s.io/v1beta1
    spec: {topology: {class: standard, version: v1.33.4}}
  cluster: *stored
  expect: {verdict: deny, mentions: [removed-flag]}

- name: a template of an unknown provider is skipped, and the rest is judged
  object: *too-new
  cluster:
  - <<: *class
    spec:
      <<: *class-spec
      infrastructure:
        templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1, kind: HomelabClusterTemplate, name: standard}
  - *control-plane
  - *bootstrap
  - *machine
  expect: {verdict: deny, mentions: [removed-flag], never: [lookup-failed, missing-template]}

- name: a wrong type in a provider's object only warns, and names the field
  object: *healthy
  cluster:
  - *class
  - *infrastructure
  - *control-plane
  - *bootstrap
  - {<<: *machine, spec: {template: {spec: {providerID: 7, image: {filter: {name: placeholder}}}}}}
  expect: {verdict: warn, mentions: [wrong-type, 'at spec.template.spec.providerID: expected a string']}

- name: a Cluster without a topology is not judged
  object: {<<: *healthy, spec: {paused: true}}
  cluster: forbidden
  expect: {verdict: allow}

- name: a class that is not there yet is silent
  object: *too-new
  expect: {verdict: allow}

- name: a class that cannot be read only warns
  object: *too-new
  cluster: forbidden
  expect: {verdict: warn, mentions: ['lookup-failed: spec.topology.classRef.name', 'ClusterClass "standard"']}

- name: a class's name that is no name is not looked up
  object: {<<: *healthy, spec: {topology: {<<: *topology, classRef: {name: standard, namespace: ../secrets}}}}
  cluster: forbidden
  expect: {verdict: allow}

# Updates of a Cluster

- name: raising the version over a removed flag is refused
  oldObject: *healthy
  object: *too-new
  cluster: *stored
  expect: {verdict: deny, mentions: [removed-flag]}

- name: scaling past an old fault only warns
  oldObject: *too-new
  object: {<<: *healthy, spec: {topology: {<<: *topology, version: v1.33.4, controlPlane: {replicas: 5}}}}
  cluster: *stored
  expect: {verdict: warn, mentions: [removed-flag]}

- name: the topology controller's write of the references is not judged
  oldObject: *too-new
  object:
    <<: *healthy
    spec:
      <<: *too-new-spec
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: prod-k2v9x}
  cluster: forbidden
  expect: {verdict: allow}

- name: a restored Cluster only warns
  object: {<<: *too-new, metadata: {name: prod, namespace: fleet, finalizers: [cluster.cluster.x-k8s.io]}}
  cluster: *stored
  expect: {verdict: warn, mentions: [removed-flag]}

- name: what only kubeadm init reads only warns once the control plane is up
  oldObject: {<<: *healthy, status: {initialization: {controlPlaneInitialized: true}}}
  object: &upgraded {<<: *healthy, spec: {topology: {<<: *topology, version: v1.35.0}}}
  cluster: &init-only
  - *class
  - *infrastructure
  - *bootstrap
  - *machine
  - <<: *control-plane
    spec:
      template:
        spec:
          kubeadmConfigSpec:
            initConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: pod-infra-container-image, value: pause}]}}
  expect: {verdict: warn, mentions: [removed-flag]}

- name: before it is up, the same update is refused
  oldObject: {<<: *healthy, status: &starting {initialization: {controlPlaneInitialized: false}}}
  object: {<<: *upgraded, status: *starting}
  cluster: *init-only
  expect: {verdict: deny, mentions: [removed-flag]}

# Exemptions and settings

- name: the Cluster's exemption covers what it renders
  object: &exempt {<<: *too-new, metadata: {name: prod, namespace: fleet, annotations: {capi-policies/ignore: removed-flag}}}
  cluster: *stored
  expect: {verdict: allow}

- name: a template's exemption covers what is made of it
  object: *too-new
  cluster:
  - *class
  - *infrastructure
  - *bootstrap
  - *machine
  - {<<: *control-plane, metadata: {name: standard, namespace: fleet, annotations: {capi-policies/ignore: removed-flag}}}
  expect: {verdict: allow}

- name: a policy that allows no exemptions allows none here
  settings: {policies: {kubeadm-config: {allowExemptions: false}}}
  object: *exempt
  cluster: *stored
  expect: {verdict: deny, mentions: [removed-flag]}

- name: a rule has the action that its own policy gives it
  settings: {policies: {kubeadm-config: {rules: {removed-flag: warn}}}}
  object: *too-new
  cluster: *stored
  expect: {verdict: warn, mentions: [removed-flag]}

- name: a policy on trial only warns here too
  settings: {policies: {kubeadm-config: {trial: true}}}
  object: *too-new
  cluster: *stored
  expect: {verdict: warn, mentions: [removed-flag]}

- name: a disabled policy's rules do not run
  settings: {policies: {kubeadm-config: false}}
  object: *too-new
  cluster: *stored
  expect: {verdict: allow}

- name: another policy's own settings apply
  settings: {policies: {machine-image: {ignitionOnlyImages: ['ubuntu-*']}}}
  object: *healthy
  cluster: *stored
  expect: {verdict: deny, mentions: [image-format]}

- name: another policy's settings are checked
  settings: {policies: {kubeadm-config: {rules: {removed-flags: warn}}}}
  object: *healthy
  expect: {verdict: invalid-settings, mentions: ['policies.kubeadm-config: rules: unknown rule']}

- name: a policy that is not composed has no settings here
  settings: {policies: {deletion-guard: {}}}
  object: *healthy
  expect: {verdict: invalid-settings, mentions: ['unknown policy "deletion-guard"']}

# Updates of a class

- name: a change that breaks a Cluster names it, and counts the others
  oldObject: *class
  object: &broken-class
    <<: *class
    spec:
      <<: *class-spec
      patches:
      - *image-patch
      - &runtime-patch
        name: runtime
        definitions:
        - selector: &selects-workers
            apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
            kind: KubeadmConfigTemplate
            matchResources: {machineDeploymentClass: {names: ['*']}}
          jsonPatches:
          - op: add
            path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/-
            value: {name: container-runtime, value: remote}
  cluster: &fleet
  - *infrastructure
  - *control-plane
  - *bootstrap
  - *machine
  - {<<: *healthy, metadata: {name: twin, namespace: fleet}}
  - *healthy
  - <<: *healthy
    metadata: {name: tenant, namespace: team}
    spec: {topology: {<<: *topology, classRef: {name: standard, namespace: fleet}}}
  - {<<: *healthy, metadata: {name: of-a-namesake-class, namespace: other}}
  - {<<: *healthy, metadata: {name: leaving, namespace: fleet, deletionTimestamp: '2026-01-01T00:00:00Z'}}
  expect:
    verdict: deny
    mentions: ['removed-flag: spec.patches[1]: Cluster "prod" and 2 more: patch "runtime":']

- name: a change that repairs a class is silent
  oldObject: *broken-class
  object: *class
  cluster: *fleet
  expect: {verdict: allow}

- name: a change beside an old fault only warns, even if the fault moves
  oldObject: *broken-class
  object: {<<: *class, spec: {<<: *class-spec, patches: [*runtime-patch, *image-patch]}}
  cluster: *fleet
  expect: {verdict: warn, mentions: [removed-flag]}

- name: mending a patch that failed is not blocked by a fault that the failure hid
  oldObject:
    <<: *class
    spec:
      <<: *class-spec
      patches:
      - *runtime-patch
      - name: typo
        definitions: [{selector: *selects-workers, jsonPatches: [{op: add, path: /spec/template/spec/nope/a, value: b}]}]
  object: *broken-class
  cluster: *fleet
  expect: {verdict: warn, mentions: [removed-flag]}

- name: a Cluster's exemption covers a change to its class
  oldObject: *class
  object: *broken-class
  cluster:
  - *infrastructure
  - *control-plane
  - *bootstrap
  - *machine
  - {<<: *healthy, metadata: {name: prod, namespace: fleet, annotations: {capi-policies/ignore: removed-flag}}}
  expect: {verdict: allow}

- name: a patch for one Cluster by name is tried on each
  oldObject: *class
  object:
    <<: *class
    spec:
      <<: *class-spec
      patches: [{<<: *runtime-patch, enabledIf: '{{ eq .builtin.cluster.name "twin" }}'}]
  cluster: *fleet
  expect: {verdict: deny, mentions: ['Cluster "twin": patch "runtime"'], never: [prod]}

- name: a failure before an external patch is certain
  oldObject: *class
  object:
    <<: *class
    spec:
      <<: *class-spec
      patches:
      - name: typo
        definitions: [{selector: *selects-workers, jsonPatches: [{op: remove, path: /spec/template/spec/nope}]}]
      - *runtime-patch
      - {name: extension, external: {generatePatchesExtension: all.platform}}
  cluster: *fleet
  expect: {verdict: deny, mentions: [missing-patch-path, unrendered-topology], never: [removed-flag]}

- name: a new class lists nothing
  object: *broken-class
  cluster: forbidden
  expect: {verdict: allow}

- name: listClusters turns the list off
  settings: {listClusters: false}
  oldObject: *class
  object: *broken-class
  cluster: forbidden
  expect: {verdict: allow}

- name: a list that fails only warns
  oldObject: *class
  object: *broken-class
  cluster: forbidden
  expect: {verdict: warn, mentions: [lookup-failed, list and watch]}

# What a Go template makes of a variable

- name: an encoded variable is not repeated, but the template's own text is
  object: *healthy
  cluster:
  - <<: *class
    spec:
      <<: *class-spec
      patches:
      - name: files
        definitions:
        - selector: *selects-workers
          jsonPatches:
          - {op: add, path: /spec/template/spec/format, value: ignition}
          - op: add
            path: /spec/template/spec/files
            valueFrom: {template: '[{path: "{{ .image | b64enc }}", content: a, permissions: "644"}]'}
  - *infrastructure
  - *control-plane
  - *bootstrap
  - *machine
  expect: {verdict: deny, mentions: [relative-path, 'write "0644"'], never: [dWJ1bnR1]}

- name: a variable that turns up as a key is not repeated
  object: *healthy
  cluster:
  - <<: *class
    spec:
      <<: *class-spec
      patches:
      - name: files
        definitions:
        - selector: *selects-workers
          jsonPatches:
          - {op: add, path: /spec/template/spec/files, valueFrom: {template: '[{path: /a, content: a, {{ .image }}: b}]'}}
  - *infrastructure
  - *control-plane
  - *bootstrap
  - *machine
  expect: {verdict: warn, mentions: [refused-object], never: [ubuntu]}

- name: an escape for Jinja is advised in the form that survives the Go template
  object: *healthy
  cluster:
  - <<: *class
    spec:
      <<: *class-spec
      patches:
      - name: files
        definitions:
        - selector: *selects-workers
          jsonPatches:
          - {op: add, path: /spec/template/spec/files, valueFrom: {template: "[{path: /a, content: 'echo ${#PATH}'}]"}}
  - *infrastructure
  - *control-plane
  - *bootstrap
  - *machine
  expect: {verdict: deny, mentions: [broken-jinja, '{{`{{ "{#" }}`}}']}

- name: that escape works
  object: *healthy
  cluster:
  - <<: *class
    spec:
      <<: *class-spec
      patches:
      - name: files
        definitions:
        - selector: *selects-workers
          jsonPatches:
          - op: add
            path: /spec/template/spec/files
            valueFrom: {template: "[{path: /a, content: 'echo ${{`{{ \"{#\" }}`}}PATH}'}]"}
  - *infrastructure
  - *control-plane
  - *bootstrap
  - *machine
  expect: {verdict: allow}

- name: a builtin of earlier releases only warns
  object: *healthy
  cluster:
  - <<: *class
    spec:
      <<: *class-spec
      patches:
      - name: family
        definitions:
        - selector: *selects-workers
          jsonPatches: [{op: add, path: /spec/template/spec/verbosity, valueFrom: {variable: builtin.cluster.network.ipFamily}}]
  - *infrastructure
  - *control-plane
  - *bootstrap
  - *machine
  expect: {verdict: warn, mentions: [unset-variable]}

- name: renaming a patch that fails already brings no new fault
  oldObject:
    <<: *class
    spec:
      <<: *class-spec
      patches:
      - &failing-patch
        name: before
        definitions:
        - selector: *selects-workers
          jsonPatches: [{op: add, path: /spec/template/spec/verbosity, valueFrom: {variable: builtin.controlPlane.replicas}}]
  object: {<<: *class, spec: {<<: *class-spec, patches: [{<<: *failing-patch, name: after}]}}
  cluster: *fleet
  expect: {verdict: warn, mentions: [unset-variable]}

# Generated names that differ only in their random part

- name: with a long Cluster name, the control plane is not paired with the workers' image
  object:
    <<: *healthy
    metadata: {name: payments-platform-production-europe-west-second-generation, namespace: fleet}
    spec:
      topology:
        <<: *topology
        workers:
          machineDeployments:
          - {class: worker, name: md-0, variables: {overrides: [{name: image, value: flatcar-stable}]}}
  cluster:
  - *class
  - *infrastructure
  - *control-plane
  - {<<: *bootstrap, spec: {template: {spec: {format: ignition}}}}
  - *machine
  expect: {verdict: allow}

- name: of two groups whose long names begin alike, the faulty one is found and named
  object: &long-names
    <<: *healthy
    metadata: {name: payments-platform-production-europe-west, namespace: fleet}
    spec:
      topology:
        <<: *topology
        workers:
          machineDeployments:
          - &faulty-group
            class: worker
            name: general-purpose-workers-flatcar
            variables: {overrides: [{name: image, value: flatcar-stable}]}
          - {class: worker, name: general-purpose-workers-ubuntu}
  cluster: *stored
  expect:
    verdict: deny
    mentions: ['image-format: spec.topology.workers.machineDeployments[0].variables']
    never: ['machineDeployments[1]', general-purpose, flatcar-stable]

- name: adding such a group beside an old fault only warns
  oldObject: {<<: *long-names, spec: {topology: {<<: *topology, workers: {machineDeployments: [*faulty-group]}}}}
  object: *long-names
  cluster: *stored
  expect: {verdict: warn, mentions: ['image-format: spec.topology.workers.machineDeployments[0]']}

- name: a naming template without the group's name does not move a fault to another group
  object:
    <<: *healthy
    spec:
      topology:
        <<: *topology
        workers:
          machineDeployments:
          - class: worker
            name: md-0
            metadata:
              annotations:
                cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "5"
                cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
          - {class: worker, name: md-1}
  cluster:
  - <<: *class
    spec:
      <<: *class-spec
      workers:
        machineDeployments:
        - class: worker
          naming: {template: '{{ .cluster.name }}-{{ .random }}'}
          bootstrap:
            templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: standard}
          infrastructure: *machines
  - *infrastructure
  - *control-plane
  - *bootstrap
  - *machine
  expect:
    verdict: warn
    mentions: ['autoscaler-bounds: spec.topology.workers.machineDeployments[0].metadata.annotations']
    never: ['machineDeployments[1]']
