# What the cluster autoscaler reads of a group, and the labels, names and size of its machines.

- rule: unread-autoscaler-annotation
  object:
    <<: &deployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
    metadata:
      name: workers
      annotations:
        cluster.k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
        cluster.k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
  expect: {verdict: warn, mentions: ['write "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size"']}
  passesWith:
    object:
      metadata:
        annotations: &bounds
          cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
          cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"

- name: the bounds are in the machines' template alone
  object: {<<: *deployment, metadata: {name: workers}, spec: &in-template {template: {metadata: {annotations: *bounds}}}}
  expect: {verdict: warn, mentions: [in metadata.annotations]}

- name: a topology writes the bounds in both places
  object: {<<: *deployment, metadata: {name: workers, annotations: *bounds}, spec: *in-template}
  expect: {verdict: allow}

- name: a capacity is misnamed
  object: {<<: *deployment, metadata: {name: workers, annotations: {capacity.cluster-autoscaler.kubernetes.io/max-pods: "50"}}}
  expect: {verdict: warn, mentions: [/maxPods]}

- rule: malformed-capacity
  object: {<<: *deployment, metadata: {name: workers, annotations: {capacity.cluster-autoscaler.kubernetes.io/memory: "8192"}}}
  expect: {verdict: warn, mentions: [a size with a unit]}
  passesWith: {object: {metadata: {annotations: {capacity.cluster-autoscaler.kubernetes.io/memory: 8Gi}}}}

- name: each capacity has a form of its own
  object:
    <<: *deployment
    metadata:
      name: workers
      annotations:
        capacity.cluster-autoscaler.kubernetes.io/cpu: 4 cores
        capacity.cluster-autoscaler.kubernetes.io/gpu-count: "1"
        capacity.cluster-autoscaler.kubernetes.io/labels: "a=b, c=d"
        capacity.cluster-autoscaler.kubernetes.io/taints: gpu=true
  expect: {verdict: warn, mentions: [a number of cores, add gpu-type, "key=value,key=value", "key=value:NoSchedule"]}

- name: memory may be in bytes, and a list may be empty
  object:
    <<: *deployment
    metadata:
      name: workers
      annotations: {capacity.cluster-autoscaler.kubernetes.io/memory: "8589934592", capacity.cluster-autoscaler.kubernetes.io/taints: ""}
  expect: {verdict: allow}

- rule: unknown-capacity
  object:
    <<: *deployment
    metadata: &from-zero
      name: workers
      annotations: &zero
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
    spec: {template: &on-vsphere {spec: {infrastructureRef: &ref {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: workers}}}}
  expect: {verdict: warn, mentions: [never grow from zero]}
  passesWith:
    object: {metadata: {annotations: {capacity.cluster-autoscaler.kubernetes.io/cpu: "4", capacity.cluster-autoscaler.kubernetes.io/memory: 8Gi}}}

- name: vSphere's supervisor mode reports the capacity itself
  object: {<<: *deployment, metadata: *from-zero, spec: {template: {spec: {infrastructureRef: {<<: *ref, apiGroup: vmware.infrastructure.cluster.x-k8s.io}}}}}
  expect: {verdict: allow}

- rule: unannounced-label
  object: {<<: *deployment, metadata: *from-zero, spec: {template: &labelled {metadata: {labels: &role {node-role.kubernetes.io/batch: ""}}}}}
  expect: {verdict: warn, mentions: ['the label "node-role.kubernetes.io/batch"']}
  passesWith: {object: {metadata: {annotations: {capacity.cluster-autoscaler.kubernetes.io/labels: node-role.kubernetes.io/batch=}}}}

- name: the kubelet's labels and taints are unknown at zero too, but for a taint that goes by itself
  object:
    <<: *deployment
    metadata: *from-zero
    spec: {template: {spec: {bootstrap: &kubeadm {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}}}}}
  cluster:
  - apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: KubeadmConfigTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration:
              kubeletExtraArgs: {node-labels: "kubernetes.io/arch=arm64,pool=gpu"}
              taints: [{key: node.cilium.io/agent-not-ready, effect: NoExecute}, {key: gpu, effect: NoSchedule}]
  expect: {verdict: warn, mentions: ['the label "pool"', 'the taint "gpu"'], never: [cilium]}

- name: a group that keeps a Node shows its labels there
  object: {<<: *deployment, metadata: {name: workers, annotations: *bounds}, spec: {template: *labelled}}
  expect: {verdict: allow}

- rule: misplaced-node-label
  object: {<<: *deployment, metadata: {name: workers, labels: *role}}
  expect: {verdict: warn, mentions: [put it in spec.template.metadata.labels]}
  passesWith: {object: {spec: {template: *labelled}}}

- rule: control-plane-label-on-workers
  object: {<<: *deployment, metadata: {name: workers}, spec: {template: {metadata: {labels: {cluster.x-k8s.io/control-plane: "false"}}}}}
  expect: {verdict: warn, mentions: [makes the machines control plane nodes]}
  passesWith: {object: {spec: {template: {metadata: null}}}}

- rule: dotted-machine-name
  object: &dotted
    <<: *deployment
    metadata: {name: workers-1.34}
    spec: &three {replicas: 3, template: {spec: {bootstrap: *kubeadm, infrastructureRef: *ref}}}
  expect: {verdict: warn, mentions: ['the host name "workers-1"']}
  passesWith: {object: {metadata: {name: workers-1-34}}}

- name: the machines get names without the dot
  object: {<<: *dotted, spec: {<<: *three, machineNaming: {template: "worker-{{ .random }}"}}}
  expect: {verdict: allow}

- rule: dropped-replicas
  oldObject: &sized
    <<: &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: prod}}
    spec: {topology: {workers: {machineDeployments: [{name: general, replicas: 5}]}}}
  object: {<<: *cluster, spec: {topology: {workers: {machineDeployments: [{name: general}]}}}}
  expect: {verdict: warn, mentions: [these 5 machines will shrink to one]}
  passesWith: {object: {spec: {topology: {workers: {machineDeployments: [{name: general, metadata: {annotations: *bounds}}]}}}}}

- name: a control plane shrinks too
  oldObject: {<<: *cluster, spec: {topology: {controlPlane: {replicas: 3}}}}
  object: {<<: *cluster, spec: {topology: {version: v1.34.3}}}
  expect: {verdict: warn, mentions: [these 3 machines]}

- name: another class may have the autoscaler's annotations
  oldObject: *sized
  object: {<<: *cluster, spec: {topology: {classRef: {name: scaled}, workers: {machineDeployments: [{name: general}]}}}}
  expect: {verdict: allow}
