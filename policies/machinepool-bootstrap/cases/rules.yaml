# Each rule's example, and its edges.

- rule: stale-data-secret
  oldObject: &on-blue
    <<: &pool {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, metadata: {name: workers}}
    spec:
      template:
        spec:
          bootstrap: {configRef: &blue {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: blue}, dataSecretName: blue}
  object: &stale
    <<: *pool
    spec: {template: {spec: {bootstrap: {configRef: {<<: *blue, name: green}, dataSecretName: blue}}}}
  expect:
    verdict: fix
    mentions: [if your manifest sets dataSecretName]
    never: [data-secret-mismatch]
    patch: [{op: remove, path: /spec/template/spec/bootstrap/dataSecretName}]
  passesWith: &no-name {object: {spec: {template: {spec: {bootstrap: {dataSecretName: null}}}}}}

- rule: data-secret-mismatch
  object: *stale
  expect: {verdict: warn, mentions: ['KubeadmConfig "green"']}
  passesWith: *no-name

- rule: orphaned-data-secret
  oldObject: *on-blue
  object: {<<: *pool, spec: {template: {spec: {bootstrap: {dataSecretName: blue}}}}}
  expect: {verdict: warn, mentions: [join token]}
  passesWith: {object: {spec: {template: {spec: {bootstrap: {dataSecretName: my-own}}}}}}

- rule: pinned-data-secret
  object:
    <<: *pool
    kind: MachineDeployment
    spec: {template: {spec: {bootstrap: {configRef: {<<: *blue, kind: KubeadmConfigTemplate}, dataSecretName: blue}}}}
  expect: {verdict: warn, mentions: [never rendered]}
  passesWith: *no-name

- rule: pool-config-edited
  oldObject: &rendered
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata: &owned {name: blue, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, name: workers}]}
    spec: {verbosity: 2}
    status: {initialization: {dataSecretCreated: true}}
  object: {<<: *rendered, spec: {verbosity: 5}}
  expect: {verdict: warn, mentions: [create a new KubeadmConfig]}
  passesWith: {object: {spec: {verbosity: 2}}}

- name: defaults that appear are no edit
  oldObject: {<<: *rendered, apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, status: {ready: true}}
  object:
    <<: *rendered
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    spec: {verbosity: 2, format: cloud-config, joinConfiguration: {nodeRegistration: {imagePullPolicy: IfNotPresent}}}
    status: {ready: true}
  expect: {verdict: allow}

- name: a config that is not rendered yet may be edited
  oldObject: {<<: *rendered, status: {}}
  object: {<<: *rendered, spec: {verbosity: 5}, status: {}}
  expect: {verdict: allow}

- name: a ClusterClass's edit is not denied, even on request
  settings: {rules: {pool-config-edited: deny}}
  oldObject: {<<: *rendered, metadata: &managed {<<: *owned, labels: {topology.cluster.x-k8s.io/owned: ""}}}
  object: {<<: *rendered, metadata: *managed, spec: {verbosity: 5}}
  expect: {verdict: warn, mentions: [pool-config-edited]}

- name: a site may deny a name that contradicts the config
  settings: {rules: {data-secret-mismatch: deny}}
  object: *stale
  expect: {verdict: deny, mentions: [data-secret-mismatch]}
