# Advice that fits whoever wrote the field.

- name: a name that only Cluster API set is in no manifest
  oldObject: &pool
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: &filled-in
      name: batch
      managedFields: [{manager: manager, operation: Update, fieldsV1: {"f:spec": {"f:template": {"f:spec": {"f:bootstrap": {"f:dataSecretName": {}}}}}}}]
    spec:
      template:
        spec:
          bootstrap: {dataSecretName: blue, configRef: &blue {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: blue}}
  object: &moved {<<: *pool, spec: {template: {spec: {bootstrap: {dataSecretName: blue, configRef: {<<: *blue, name: green}}}}}}
  expect:
    verdict: fix
    mentions: [Cluster API will fill in]
    never: [manifest]
    patch: &removal [{op: remove, path: /spec/template/spec/bootstrap/dataSecretName}]

- name: kubectl's copy of the manifest shows that it has the name too
  oldObject: *pool
  object:
    <<: *moved
    metadata:
      <<: *filled-in
      annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"template":{"spec":{"bootstrap":{"dataSecretName":"blue"}}}}}'}
  expect: {verdict: fix, mentions: [your manifest], patch: *removal}

- name: the user of a ClusterClass has no configRef to change
  settings: {rules: {pool-config-edited: deny}}
  oldObject: &config
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata:
      name: prod-batch-x7k2p
      labels: {topology.cluster.x-k8s.io/owned: ""}
      ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, name: prod-batch-q4d8n}]
    status: {initialization: {dataSecretCreated: true}}
  object: {<<: *config, spec: {verbosity: 2}}
  expect: {verdict: warn, mentions: ["the Cluster's topology"], never: [configRef]}
