# What the policy must do.

# Selectors

- name: a MachineDeployment that selects on its own name
  object: &workers
    <<: &deployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: &pickers {name: pickers, namespace: farm}}
    spec: &workers-spec
      clusterName: orchard
      replicas: 3
      selector: {matchLabels: &labels {cluster.x-k8s.io/deployment-name: pickers}}
      template:
        metadata: {labels: *labels}
        spec: &worker
          clusterName: orchard
          version: v1.33.4
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: pickers}}
          infrastructureRef: &machine-template {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: pickers}
  expect: {verdict: allow}

- name: a copy under another name makes machines without end
  object: {<<: *workers, metadata: {name: packers, namespace: farm}}
  expect: {verdict: deny, mentions: [spec.selector]}

- name: a MachineSet that selects on another set's name
  object:
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineSet
    metadata: *pickers
    spec:
      clusterName: orchard
      selector: {matchLabels: &other-set {cluster.x-k8s.io/set-name: packers}}
      template:
        metadata: {labels: *other-set}
        spec:
          clusterName: orchard
          version: v1.33.4
          bootstrap: {configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: pickers}}
          infrastructureRef: &machine-template1 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, name: pickers}
  expect: {verdict: deny, mentions: [spec.selector]}

- name: a MachineSet that selects on its MachineDeployment's name
  user: system:serviceaccount:capi-system:capi-manager
  object:
    <<: *workers
    kind: MachineSet
    metadata:
      name: pickers-x7k2p
      namespace: farm
      labels: *labels
      ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, name: pickers, uid: 5b0e7c1a-42d6-4f3b-9a58-0c6d2e91f7a4, controller: true}]
  expect: {verdict: allow}

# Reference kinds

- name: a control plane that points at a machine, not a template
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
    metadata: &keepers {name: keepers, namespace: farm}
    spec: {version: v1.33.4, kubeadmConfigSpec: {}, machineTemplate: {infrastructureRef: {<<: *machine-template1, kind: AWSMachine}}}
  expect: {verdict: deny, mentions: [spec.machineTemplate.infrastructureRef]}

- name: a MachinePool that points at a config template
  object:
    <<: *deployment
    kind: MachinePool
    spec: {clusterName: orchard, template: {spec: {<<: *worker, infrastructureRef: {<<: *machine-template, kind: AWSMachinePool}}}}
  expect: {verdict: deny, mentions: [spec.template.spec.bootstrap.configRef]}

- name: a managed control plane that serves as the infrastructure too
  object:
    <<: &cluster1 {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: &orchard {name: orchard, namespace: farm}}
    spec: &managed-refs
      controlPlaneRef: &managed {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: AWSManagedControlPlane, name: orchard}
      infrastructureRef: *managed
  expect: {verdict: allow}

# Autoscaler bounds

- name: a bound that is not a number
  object:
    <<: *workers
    metadata:
      <<: *pickers
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: ten
  expect: {verdict: deny, mentions: [metadata.annotations]}

- name: one bound alone
  object: &one-bound {<<: *workers, metadata: {<<: *pickers, annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "10"}}}
  expect: {verdict: warn, mentions: [metadata.annotations]}

- name: a minimum above the maximum
  object:
    <<: *workers
    metadata:
      <<: *pickers
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "10"
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
  expect: {verdict: warn, mentions: [metadata.annotations]}

- name: replicas within the bounds, compared as numbers
  object: &autoscaled
    <<: *workers
    metadata:
      <<: *pickers
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "3"
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "10"
  expect: {verdict: allow}

- name: replicas below the minimum
  object: {<<: *autoscaled, spec: {<<: *workers-spec, replicas: 1}}
  expect: {verdict: warn}

- name: a bound is taken away, and the spec stays as it was
  oldObject: *autoscaled
  object: *one-bound
  expect: {verdict: warn, mentions: [metadata.annotations]}

# Address ranges

- name: ranges clear of the reserved ones, in both families
  settings: {reservedCidrs: [10.41.0.0/16, "fd00:ffff::/48"]}
  object: &networked
    <<: &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: *orchard}
    spec: &networked-spec
      <<: &refs
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: keepers}
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: orchard}
      clusterNetwork: &network
        pods: {cidrBlocks: [10.40.0.0/16, "fd00:40::/56"]}
        services: {cidrBlocks: [10.96.0.0/12, "fd00:96::/112"]}
  expect: {verdict: allow}

- name: a pod range that contains a reserved one
  settings: {reservedCidrs: [10.40.200.0/24]}
  object: *networked
  expect: {verdict: deny, mentions: [spec.clusterNetwork.pods]}

- name: a pod range that overlaps the machine network
  cluster:
    - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: *orchard, spec: {network: {vpc: {cidrBlock: 10.40.0.0/20}}}}
  object: *networked
  expect: {verdict: warn, mentions: [spec.clusterNetwork.pods]}

- name: shapes that kubeadm refuses, two pod ranges of one family and a tiny service range
  object:
    <<: *cluster
    spec: {<<: *refs, clusterNetwork: {pods: &two-ranges {cidrBlocks: [10.40.0.0/16, 10.50.0.0/16]}, services: {cidrBlocks: [10.96.0.0/29]}}}
  expect: {verdict: deny, mentions: [spec.clusterNetwork.pods, spec.clusterNetwork.services]}

- name: kubeadm's limits do not bind another control plane
  object: {<<: *cluster1, spec: {<<: *managed-refs, clusterNetwork: {pods: *two-ranges}}}
  expect: {verdict: [allow, warn]}

# Version skew

- name: workers a minor version ahead of the control plane
  cluster:
    - *networked
    - &on-132
      <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: *keepers}
      spec: {version: v1.32.9, machineTemplate: &machines {spec: {infrastructureRef: *machine-template}}}
  object: *workers
  expect: {verdict: warn, mentions: [spec.template.spec.version]}

- name: workers on the control plane's version, written with no leading v
  cluster: [*networked, &on-133 {<<: *control-plane, spec: {version: v1.33.4, machineTemplate: *machines}}]
  object: {<<: *deployment, spec: {<<: *workers-spec, template: {metadata: {labels: *labels}, spec: {<<: *worker, version: 1.33.4}}}}
  expect: {verdict: allow}

- name: a control plane is downgraded
  oldObject: *on-133
  object: *on-132
  expect: {verdict: warn, mentions: [spec.version]}

# Talos

- name: JSON patches on Talos 1.12
  object:
    <<: &talos {apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3, kind: TalosConfigTemplate, metadata: *pickers}
    spec: {template: {spec: &patched {generateType: worker, talosVersion: v1.12, configPatches: [{op: add, path: /machine/install/disk, value: /dev/vdb}]}}}
  expect: {verdict: deny, mentions: [spec.template.spec.configPatches]}

- name: JSON patches on Talos 1.9
  object: {<<: *talos, spec: {template: {spec: {<<: *patched, talosVersion: v1.9}}}}
  expect: {verdict: allow}

- name: no Talos version
  object: {<<: *talos, spec: {template: {spec: {generateType: worker}}}}
  expect: {verdict: warn, mentions: [spec.template.spec.talosVersion]}

# Edits to a live Cluster

- name: the controller fills in the endpoint for the first time
  user: system:serviceaccount:capi-system:capi-manager
  oldObject: {<<: *cluster1, spec: {<<: *managed-refs, controlPlaneEndpoint: {host: "", port: 0}}}
  object: {<<: *cluster1, spec: {<<: *managed-refs, controlPlaneEndpoint: &endpoint {host: api.orchard.example.com, port: 6443}}}
  expect: {verdict: allow}

- name: the endpoint is changed
  oldObject: &live
    <<: *cluster
    spec: &live-spec {<<: *networked-spec, controlPlaneEndpoint: *endpoint}
    status: {phase: Provisioned, initialization: {infrastructureProvisioned: true, controlPlaneInitialized: true}}
  object: {<<: *live, spec: {<<: *live-spec, controlPlaneEndpoint: {host: api.grove.example.com, port: 6443}}}
  expect: {verdict: deny, mentions: [spec.controlPlaneEndpoint]}

- name: the pod range is changed
  oldObject: *live
  object: {<<: *live, spec: {<<: *live-spec, clusterNetwork: {<<: *network, pods: {cidrBlocks: [10.60.0.0/16, "fd00:40::/56"]}}}}
  expect: {verdict: deny, mentions: [spec.clusterNetwork]}

- name: a live Cluster is paused
  oldObject: *live
  object: {<<: *live, spec: {<<: *live-spec, paused: true}}
  expect: {verdict: allow}
