# What the policy must do.

# The stale name is cleared

- name: a new config name clears the old secret name
  oldObject: &on-blue
    <<: &pool {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, metadata: &meta {name: pickers, namespace: farm}}
    spec:
      clusterName: orchard
      template:
        spec:
          <<: &machine
            clusterName: orchard
            version: v1.33.4
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: pickers}
          bootstrap:
            configRef: &blue {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: blue}
            dataSecretName: blue
  object: &green-with-blue-secret
    <<: *pool
    spec: &green-with-blue-secret-spec
      clusterName: orchard
      template: {spec: {<<: *machine, bootstrap: {configRef: &green {<<: *blue, name: green}, dataSecretName: blue}}}
  expect: &cleared
    verdict: fix
    mentions: [stale-data-secret, spec.template.spec.bootstrap.dataSecretName]
    patch: [{op: remove, path: /spec/template/spec/bootstrap/dataSecretName}]

- name: another kind under the same name is another config, in v1beta1
  oldObject: &on-eks
    <<: &pool1 {apiVersion: cluster.x-k8s.io/v1beta1, kind: MachinePool, metadata: *meta}
    spec:
      clusterName: orchard
      template:
        spec:
          <<: &machine1
            clusterName: orchard
            version: v1.33.4
            infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachinePool, name: pickers}
          bootstrap:
            configRef: &eks {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: EKSConfig, name: blue}
            dataSecretName: blue
  object:
    <<: *pool1
    spec:
      clusterName: orchard
      template:
        spec:
          <<: *machine1
          bootstrap:
            configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: NodeadmConfig, name: blue}
            dataSecretName: blue
  expect: *cleared

- name: a first config clears an empty name too, by removing the key
  oldObject: &managed
    <<: *pool
    spec: {clusterName: orchard, replicas: 2, template: &no-config {spec: {<<: *machine, bootstrap: {dataSecretName: ""}}}}
  object:
    <<: *pool
    spec: {clusterName: orchard, replicas: 2, template: {spec: {<<: *machine, bootstrap: {configRef: *green, dataSecretName: ""}}}}
  expect: *cleared

# The name is left alone

- name: a pool is created with both fields
  object: *on-blue
  expect: {verdict: allow}

- name: a pool that is being deleted
  oldObject:
    <<: *on-blue
    metadata: &deleting {<<: *meta, deletionTimestamp: "2026-03-04T10:00:00Z", finalizers: [machinepool.cluster.x-k8s.io]}
  object: {<<: *green-with-blue-secret, metadata: *deleting}
  expect: {verdict: allow}

- name: the user drops the name along with the old config
  oldObject: *on-blue
  object: {<<: *pool, spec: {clusterName: orchard, template: {spec: {<<: *machine, bootstrap: {configRef: *green}}}}}
  expect: {verdict: allow}

- name: a pool with no config and an empty name is scaled
  oldObject: *managed
  object: {<<: *pool, spec: {clusterName: orchard, replicas: 5, template: *no-config}}
  expect: {verdict: allow}

- name: the config is removed but its generated secret is kept
  oldObject: *on-blue
  object: {<<: *pool, spec: {clusterName: orchard, template: {spec: {<<: *machine, bootstrap: {dataSecretName: blue}}}}}
  expect: {verdict: warn, mentions: [spec.template.spec.bootstrap]}

- name: a switch to a secret of the user's own
  oldObject: *on-blue
  object: {<<: *pool, spec: {clusterName: orchard, template: {spec: {<<: *machine, bootstrap: {dataSecretName: handmade}}}}}
  expect: {verdict: allow}

- name: a newer API version and a filled-in namespace name the same config
  oldObject: *on-eks
  object:
    <<: *pool1
    spec:
      clusterName: orchard
      template:
        spec:
          <<: *machine1
          bootstrap:
            configRef: {<<: *eks, apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, namespace: farm}
            dataSecretName: blue
  expect: {verdict: allow}

- name: scaling does not repair a name that was stale already
  oldObject: *green-with-blue-secret
  object: {<<: *pool, spec: {<<: *green-with-blue-secret-spec, replicas: 4}}
  expect: {verdict: [allow, warn]}

- name: going back to the config whose secret is still named
  oldObject: *green-with-blue-secret
  object: *on-blue
  expect: {verdict: allow}

- name: a new config with a new name that contradicts it
  oldObject: *on-blue
  object:
    <<: *pool
    spec: {clusterName: orchard, template: {spec: {<<: *machine, bootstrap: {configRef: *green, dataSecretName: handmade}}}}
  expect: &name-warning {verdict: warn, mentions: [spec.template.spec.bootstrap.dataSecretName]}

- name: GitOps writes the old name back under an unchanged config
  oldObject:
    <<: *pool
    spec: {clusterName: orchard, template: {spec: {<<: *machine, bootstrap: {configRef: *green, dataSecretName: green}}}}
  object: *green-with-blue-secret
  expect: *name-warning

- name: a pool is created with a name that contradicts its KubeadmConfig
  object: *green-with-blue-secret
  expect: *name-warning

# Other kinds

- name: a pool's ready KubeadmConfig is edited in place
  oldObject: &ready-config
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata:
      name: blue
      namespace: farm
      ownerReferences:
        - {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, name: pickers, uid: 5b0e7c1a-42d6-4f3b-9a58-0c6d2e91f7a4, controller: true}
    spec: &config-spec
      joinConfiguration: {discovery: {bootstrapToken: {token: aaaaaa.1111111111111111}}}
    status: {dataSecretName: blue, initialization: {dataSecretCreated: true}}
  object: {<<: *ready-config, spec: {<<: *config-spec, preKubeadmCommands: [modprobe br_netfilter]}}
  expect: {verdict: warn, mentions: [spec], never: [br_netfilter, "1111111111111111"]}

- name: the join token of a pool's KubeadmConfig is rotated
  user: system:serviceaccount:capi-kubeadm-bootstrap-system:capi-kubeadm-bootstrap-manager
  oldObject: *ready-config
  object: {<<: *ready-config, spec: {joinConfiguration: {discovery: {bootstrapToken: {token: bbbbbb.2222222222222222}}}}}
  expect: {verdict: allow}

- name: a MachineDeployment pins a secret beside its config template
  object:
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata: *meta
    spec:
      clusterName: orchard
      selector: {}
      template:
        spec:
          <<: *machine1
          infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, name: pickers}
          bootstrap:
            configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: blue}
            dataSecretName: blue
  expect: *name-warning

- name: a Machine keeps its secret name when its config changes
  oldObject:
    <<: &single {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: picker-1, namespace: farm}}
    spec: &single-spec
      <<: *machine
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachine, name: picker-1}
      bootstrap: {configRef: *blue, dataSecretName: blue}
  object: {<<: *single, spec: {<<: *single-spec, bootstrap: {configRef: *green, dataSecretName: blue}}}
  expect: {verdict: allow}
