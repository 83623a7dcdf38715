# Denials that would reach nobody, or would hit a fault that a patch may mend; and when an old fault counts as new.

- name: the topology controller's upgrade of a control plane only warns, or the cluster would freeze
  policy: kubeadm-config
  oldObject: &before
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: &managed {name: prod-x7k2p, labels: &owned {topology.cluster.x-k8s.io/owned: ""}}
    spec: &old-flag
      version: v1.32.5
      kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: [{name: cloud-provider, value: external}]}}}
  object: &after {<<: *before, spec: {<<: *old-flag, version: v1.33.4}}
  expect: &warned {verdict: warn, mentions: [removed-flag]}

- name: what the topology controller creates only warns, though it has no owner yet
  policy: kubeadm-config
  object: *after
  expect: *warned

- name: an audit of the topology controller's object is judged in full
  policy: kubeadm-config
  user: ""
  object: {<<: *after, metadata: {<<: *managed, resourceVersion: "7"}}
  expect: {verdict: deny, mentions: [removed-flag]}

- name: a Cluster has the topology label too, but is its author's
  policy: cluster-wiring
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: *managed
    spec: {clusterNetwork: {pods: {cidrBlocks: [10.0.0.0]}}}
  expect: {verdict: deny, mentions: [malformed-range]}

- name: a machine of a ClusterClass's cluster still gets its id repaired
  policy: provider-id
  oldObject: &machine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: OscMachine, metadata: *managed}
  object: {<<: *machine, spec: {providerID: "aws://eu-west-2a/i-0a1b2c3d"}}
  expect:
    verdict: fix
    patch: [{op: replace, path: /spec/providerID, value: "aws:///eu-west-2a/i-0a1b2c3d"}]

- name: an RKE2 control plane template only warns, since a patch may change it
  policy: provider-id
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: RKE2ControlPlaneTemplate
    metadata: {name: servers}
    spec: {template: {spec: {agentConfig: {kubelet: {extraArgs: ["provider-id=proxmox://stub"]}}}}}
  expect: {verdict: warn, mentions: [shared-provider-id]}

- name: a worker's template that a ClusterClass owns only warns too
  policy: bootstrap-format
  oldObject: &class-template
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: workers, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: ClusterClass, name: standard}]}
  object: {<<: *class-template, spec: {template: {spec: {files: [{path: /etc/vip, content: "{{ .VirtualIP }}"}]}}}}
  expect: {verdict: warn, mentions: [broken-jinja]}

- name: an old fault that an update makes certain is new
  policy: bootstrap-format
  oldObject: &doubtful
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata: {name: workers}
    spec:
      <<: &jinja-name {format: ignition, joinConfiguration: {nodeRegistration: {name: "{{ v1.local_hostname }}"}}}
      preKubeadmCommands: [/opt/bin/render /etc/kubeadm.yml]
  object: {<<: *doubtful, spec: *jinja-name}
  expect: {verdict: deny, mentions: [ignition-jinja]}

- name: a wrong type that a new API version brings says what that version takes
  policy: kubeadm-config
  object: {<<: *doubtful, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {v: "2"}}}}}
  expect: {verdict: deny, mentions: [wrong-type, v1beta2 takes a list]}

- name: no user is guessed for a template with a generated name
  policy: kubeadm-config
  cluster: forbidden
  object: {<<: *class-template, metadata: *managed, spec: {template: {spec: {}}}}
  expect: {verdict: allow}

- name: a pool's config is judged at the version of its owner, whatever their names
  policy: kubeadm-config
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachinePool
      metadata: {name: batch}
      spec:
        template:
          spec:
            version: v1.34.1
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: batch-v2}}
  oldObject: &pool-config
    <<: *doubtful
    metadata: {name: batch-v2, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, name: batch}]}
    spec: {}
  object:
    <<: *pool-config
    spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-config, value: /etc/cloud.conf}]}}}
  expect: {verdict: deny, mentions: [removed-flag]}

- name: preview must be a boolean
  policy: bootstrap-format
  settings: {preview: "yes"}
  object: *doubtful
  expect: {verdict: invalid-settings, mentions: [preview]}
