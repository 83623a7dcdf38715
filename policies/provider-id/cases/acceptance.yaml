# What the policy must do.

# AWS and Outscale

- name: the first assignment of a two-slash id gains a slash
  oldObject: &osc-unassigned
    <<: &osc {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: OscMachine, metadata: &meta {name: picker-1, namespace: farm}}
    spec: {node: &node {vm: {keypairName: farmhands}}}
  object: &osc-legacy {<<: *osc, spec: {node: *node, providerID: &legacy "aws://eu-west-2b/i-7c41e9d2"}}
  expect: &slash-added
    verdict: fix
    mentions: [aws-provider-id, spec.providerID]
    patch: [{op: replace, path: /spec/providerID, value: &canonical "aws:///eu-west-2b/i-7c41e9d2"}]

- name: the first assignment of a canonical id
  oldObject: *osc-unassigned
  object: &osc-canonical {<<: *osc, spec: {node: *node, providerID: *canonical}}
  expect: {verdict: allow}

- name: a zone that ends in a digit and a long instance id, assigned by the provider; the owning Machine is not found
  user: system:serviceaccount:capa-system:capa-controller-manager
  oldObject:
    <<: &aws
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachine
      metadata: &owned
        <<: *meta
        ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, name: picker-1, uid: 5b0e7c1a-42d6-4f3b-9a58-0c6d2e91f7a4}]
    spec: {instanceType: t3.xlarge, providerID: ""}
  object: {<<: *aws, spec: {instanceType: t3.xlarge, providerID: "aws://us-west-2-wl1-sea-wlz-1/i-04be71c9a3d85f206"}}
  expect:
    <<: *slash-added
    patch: [{op: replace, path: /spec/providerID, value: "aws:///us-west-2-wl1-sea-wlz-1/i-04be71c9a3d85f206"}]

- name: an id with no zone cannot be repaired
  oldObject: *osc-unassigned
  object: {<<: *osc, spec: {node: *node, providerID: "aws://i-7c41e9d2"}}
  expect: {verdict: [allow, warn]}

# Which write is repaired

- name: a provider that writes the old form again is held to the stored one
  oldObject: *osc-canonical
  object: *osc-legacy
  expect: *slash-added

- name: the stored form is kept while the machine is being deleted
  oldObject:
    <<: *osc-canonical
    metadata: &deleting {<<: *meta, deletionTimestamp: "2026-03-04T10:00:00Z", finalizers: [oscmachine.infrastructure.cluster.x-k8s.io]}
  object: {<<: *osc-legacy, metadata: *deleting}
  expect: {verdict: fix, patch: [{op: replace, path: /spec/providerID, value: *canonical}]}

- name: a running machine with the old form is relabelled
  oldObject: *osc-legacy
  object: {<<: *osc-legacy, metadata: {<<: *meta, labels: {shift: night}}}
  expect: {verdict: allow}

- name: a running machine keeps the old form when the rest of its spec changes
  oldObject: *osc-legacy
  object: {<<: *osc, spec: {node: {vm: {keypairName: farmhands, resourceId: i-7c41e9d2}}, providerID: *legacy}}
  expect: &left-with-warning {verdict: warn, mentions: [aws-provider-id, spec.providerID]}

- name: an id that now names another instance is not rewritten
  oldObject: *osc-canonical
  object: {<<: *osc, spec: {node: *node, providerID: "aws://eu-west-2b/i-55f0a3b8"}}
  expect: {verdict: warn, mentions: [spec.providerID]}

- name: an id is cleared
  oldObject: *osc-canonical
  object: *osc-unassigned
  expect: {verdict: allow}

- name: a first-hand CREATE of an InfraMachine is fixed
  object: {<<: *osc-legacy, apiVersion: infrastructure.cluster.x-k8s.io/v1beta2}
  expect: *slash-added

- name: a moved InfraMachine keeps its id
  object: &osc-owned {<<: *osc-legacy, metadata: *owned}
  expect: *left-with-warning

- name: the audit scanner gets neither a fix nor a denial for an owned InfraMachine
  user: ""
  object: {<<: *osc-legacy, metadata: {<<: *owned, resourceVersion: "48213"}}
  expect: *left-with-warning

- name: a first-hand CREATE of a Machine is fixed
  object: &machine-legacy
    <<: &machine {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: *meta}
    spec:
      <<: &machine-spec
        clusterName: orchard
        bootstrap: {dataSecretName: picker-1}
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OscMachine, name: picker-1}
      providerID: *legacy
  expect: *slash-added

- name: the id that CAPI copies to a Machine is not rewritten
  user: system:serviceaccount:capi-system:capi-manager
  oldObject: {<<: *machine, spec: *machine-spec}
  object: *machine-legacy
  expect: *left-with-warning

# Pools and their members are never changed

- name: a pool's list of ids
  oldObject:
    <<: &aws-pool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachinePool, metadata: {name: pickers, namespace: farm}}
    spec: &pool-spec {minSize: 1, maxSize: 4, awsLaunchTemplate: {instanceType: t3.xlarge}}
  object: {<<: *aws-pool, spec: {<<: *pool-spec, providerIDList: [*legacy]}}
  expect: {verdict: [allow, warn]}

- name: a pool member known by its owner
  oldObject:
    <<: *aws
    metadata: &pool-owned
      <<: *meta
      ownerReferences: [{apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachinePool, name: pickers, uid: 8d27f4e0-6b19-4c75-b3a2-71e5c09d4f68}]
    spec: {instanceType: t3.xlarge}
  object: {<<: *aws, metadata: *pool-owned, spec: &aws-legacy {instanceType: t3.xlarge, providerID: *legacy}}
  expect: {verdict: [allow, warn]}

- name: a pool member known by its label, even on a first-hand CREATE
  object: {<<: *aws, metadata: {<<: *meta, labels: {cluster.x-k8s.io/pool-name: pickers}}, spec: *aws-legacy}
  expect: {verdict: [allow, warn]}

# Other providers

- name: a lone OpenStack UUID gets three slashes
  oldObject: &openstack
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackMachine
    metadata: *meta
    spec: &openstack-spec {flavor: m1.large, image: {filter: {name: noble-kube}}}
  object: {<<: *openstack, spec: {<<: *openstack-spec, providerID: "openstack://c93f6a1e-0b7d-4e52-8a46-d1f27be05c39"}}
  expect:
    verdict: fix
    mentions: [spec.providerID]
    patch: [{op: replace, path: /spec/providerID, value: "openstack:///c93f6a1e-0b7d-4e52-8a46-d1f27be05c39"}]

- name: a regional OpenStack id has two slashes by right
  oldObject: *openstack
  object: {<<: *openstack, spec: {<<: *openstack-spec, providerID: "openstack://north-1/c93f6a1e-0b7d-4e52-8a46-d1f27be05c39"}}
  expect: {verdict: allow}

- name: Azure's slashes, keywords and group are normalised; the VM's name and an identity's providerID are not
  oldObject: &azure
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachine
    metadata: *meta
    spec: &azure-spec
      vmSize: Standard_D4s_v5
      osDisk: {osType: Linux}
      identity: UserAssigned
      userAssignedIdentities:
        - providerID: azure:///subscriptions/e6a40c72-95d1-4b38-a7f0-2c8b1d5e3946/resourceGroups/Orchard-RG/providers/Microsoft.ManagedIdentity/userAssignedIdentities/vm
  object:
    <<: *azure
    spec:
      <<: *azure-spec
      providerID: azure:////subscriptions/e6a40c72-95d1-4b38-a7f0-2c8b1d5e3946/resourcegroups/Orchard-RG/providers/microsoft.compute/virtualmachines/Picker-1
  expect:
    verdict: fix
    mentions: [spec.providerID]
    patch:
      - op: replace
        path: /spec/providerID
        value: azure:///subscriptions/e6a40c72-95d1-4b38-a7f0-2c8b1d5e3946/resourceGroups/orchard-rg/providers/Microsoft.Compute/virtualMachines/Picker-1

- name: a vSphere UUID is lower-cased
  oldObject: &vsphere
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachine
    metadata: *meta
    spec: &vsphere-spec {template: noble-kube, network: {devices: [{networkName: barn, dhcp4: true}]}}
  object: {<<: *vsphere, spec: {<<: *vsphere-spec, providerID: "vsphere://4217D9AB-3E60-C5F8-71BC-9A04E6D2F85B"}}
  expect:
    verdict: fix
    mentions: [spec.providerID]
    patch: [{op: replace, path: /spec/providerID, value: "vsphere://4217d9ab-3e60-c5f8-71bc-9a04e6d2f85b"}]

- name: Hetzner's bare-metal form is left alone by default
  oldObject: &hetzner
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerBareMetalMachine
    metadata: *meta
    spec: &hetzner-spec
      installImage: {image: {name: noble, url: "https://images.example.com/noble.tar.gz"}, partitions: [{mount: /, fileSystem: ext4, size: all}]}
  object: &hetzner-assigned {<<: *hetzner, spec: {<<: *hetzner-spec, providerID: "hcloud://bm-918273"}}
  expect: {verdict: allow}

- name: Hetzner's bare-metal form is rewritten on request
  settings: {rules: {hetzner-provider-id: fix}}
  oldObject: *hetzner
  object: *hetzner-assigned
  expect:
    verdict: fix
    mentions: [hetzner-provider-id, spec.providerID]
    patch: [{op: replace, path: /spec/providerID, value: "hrobot://918273"}]

- name: Docker's four slashes are right
  object:
    <<: *machine
    spec:
      <<: *machine-spec
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachine, name: picker-1}
      providerID: docker:////orchard-picker-1
  expect: {verdict: allow}

- name: GCP's two slashes are right
  oldObject: &gcp {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachine, metadata: *meta, spec: {instanceType: n2-standard-4}}
  object: {<<: *gcp, spec: {instanceType: n2-standard-4, providerID: "gce://orchard-prod/europe-west4-a/picker-1"}}
  expect: {verdict: allow}

- name: a machine template gives every clone the same id
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: &pickers {name: pickers, namespace: farm}
    spec: {template: {spec: {instanceType: t3.xlarge, providerID: *canonical}}}
  expect: {verdict: deny, mentions: [spec.template.spec.providerID]}

# The kubelet's flag is never rewritten

- name: a template's flag lacks a slash, in the map form; the warning gives the value to write
  object:
    <<: &template1 {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, metadata: *pickers}
    spec:
      template:
        spec:
          joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {cloud-provider: external, provider-id: "aws://${ZONE}/${ID}"}}}
  expect:
    verdict: warn
    mentions: ["kubelet-provider-id: spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs", "aws:///${ZONE}/${ID}"]

- name: a new control plane is warned in init and join, in the list form
  object: &control-plane-legacy
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: &keepers {name: keepers, namespace: farm}}
    spec: &control-plane-legacy-spec
      <<: &control-plane-spec
        version: v1.33.4
        machineTemplate: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OscMachineTemplate, name: keepers}}}
      kubeadmConfigSpec: &legacy-init-and-join
        initConfiguration: &legacy-list
          nodeRegistration:
            kubeletExtraArgs:
              - &external {name: cloud-provider, value: external}
              - {name: provider-id, value: "aws://'{{ v1.availability_zone }}'/'{{ v1.instance_id }}'"}
        joinConfiguration: *legacy-list
  expect: &both-warned
    verdict: warn
    mentions:
      - "kubelet-provider-id: spec.kubeadmConfigSpec.initConfiguration.nodeRegistration.kubeletExtraArgs"
      - "kubelet-provider-id: spec.kubeadmConfigSpec.joinConfiguration.nodeRegistration.kubeletExtraArgs"
      - aws:///

- name: a control plane that goes back to the old flag is neither held to the stored one nor denied
  oldObject:
    <<: *control-plane
    spec:
      <<: *control-plane-spec
      kubeadmConfigSpec:
        initConfiguration: &canonical-list
          nodeRegistration:
            kubeletExtraArgs: [*external, {name: provider-id, value: "aws:///'{{ v1.availability_zone }}'/'{{ v1.instance_id }}'"}]
        joinConfiguration: *canonical-list
  object: *control-plane-legacy
  expect: *both-warned

- name: scaling a control plane leaves its old flag as it is
  oldObject: *control-plane-legacy
  object: {<<: *control-plane, spec: {<<: *control-plane-legacy-spec, replicas: 3}}
  expect: &control-plane-warning {verdict: warn, mentions: [kubelet-provider-id, spec.kubeadmConfigSpec]}

- name: a moved control plane keeps its flag
  object: {<<: *control-plane-legacy, metadata: {<<: *keepers, finalizers: [kubeadm.controlplane.cluster.x-k8s.io]}}
  expect: *control-plane-warning

- name: the old flag in a KubeadmControlPlaneTemplate
  object:
    <<: *control-plane
    kind: KubeadmControlPlaneTemplate
    spec: {template: {spec: {kubeadmConfigSpec: *legacy-init-and-join}}}
  expect: {verdict: warn, mentions: [kubelet-provider-id, spec.template.spec.kubeadmConfigSpec]}

- name: the old flag in a KubeadmConfig
  object: &config-legacy
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: *meta}
    spec: {joinConfiguration: *legacy-list}
  expect: {verdict: warn, mentions: [kubelet-provider-id, spec.joinConfiguration.nodeRegistration.kubeletExtraArgs]}

- name: one placeholder may bring its own slash
  object:
    <<: *template1
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {provider-id: "aws://${INSTANCE_PATH}"}}}}}}
  expect: {verdict: [allow, warn]}

- name: a canonical flag with placeholders
  object:
    <<: *template1
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    spec: {template: {spec: {joinConfiguration: *canonical-list}}}
  expect: {verdict: allow}

- name: a word that the provider replaces is not a fixed id
  object:
    <<: *template1
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {provider-id: PROVIDER_ID}}}}}}
  expect: {verdict: allow}

- name: a template's flag gives every node the same id
  object:
    <<: *template1
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {provider-id: *canonical}}}}}}
  expect: {verdict: deny, mentions: [spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs]}

- name: a fixed id suits the config of one machine
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: provider-id, value: *canonical}]}}}}
  expect: {verdict: allow}

# The look-up before a first assignment is fixed

- name: the owning Machine's kubelet flag has the old form too, so both sides agree
  cluster:
    - &kubeadm-machine
      <<: *machine
      metadata: &owner-meta {<<: *meta, uid: 5b0e7c1a-42d6-4f3b-9a58-0c6d2e91f7a4}
      spec: {<<: *machine-spec, bootstrap: {configRef: &config-ref {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: picker-1}}}
    - *config-legacy
  oldObject: &osc-owned-unassigned {<<: *osc-unassigned, metadata: *owned}
  object: *osc-owned
  expect: {verdict: warn}

- name: the owning Machine's kubelet flag is canonical
  cluster: [*kubeadm-machine, {<<: *config, spec: {joinConfiguration: *canonical-list}}]
  oldObject: *osc-owned-unassigned
  object: *osc-owned
  expect: *slash-added

- name: the owning Machine has another kind of bootstrap; a KubeadmConfig of the same name is not its own
  cluster:
    - {<<: *machine, metadata: *owner-meta, spec: {<<: *machine-spec, bootstrap: {configRef: {<<: *config-ref, kind: KThreesConfig}}}}
    - *config-legacy
  oldObject: *osc-owned-unassigned
  object: *osc-owned
  expect: *slash-added

- name: the look-up fails, so nothing is changed
  cluster: forbidden
  oldObject: *osc-owned-unassigned
  object: *osc-owned
  expect: {verdict: warn}

- name: keeping the stored form needs no look-up
  cluster: forbidden
  oldObject: {<<: *osc-canonical, metadata: *owned}
  object: *osc-owned
  expect: *slash-added
