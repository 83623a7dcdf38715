# Canonical Kubernetes: each rule's example, and its look-alikes.

- rule: ck8s-several-sources
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: CK8sConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {channel: 1.33-classic/stable, revision: '1234'}}}
  expect: {verdict: deny, mentions: [keep one of channel]}
  passesWith: {object: {spec: {template: {spec: {revision: null}}}}}

- rule: ck8s-channel-of-other-version
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: CK8sControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4, spec: {channel: 1.32-classic/stable}}
  expect: {verdict: warn, mentions: [will install 1.32]}
  passesWith: {object: {spec: {spec: {channel: 1.33-classic/stable}}}}

- name: a channel without a version
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: CK8sControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4, spec: {channel: latest/edge}}
  expect: {verdict: allow}

- rule: ck8s-argument-without-dashes
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: CK8sConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {extraKubeletArgs: {max-pods: '200'}}}}
  expect: {verdict: warn, mentions: [write "--max-pods"]}
  passesWith: {object: {spec: {template: {spec: {extraKubeletArgs: {max-pods: null, --max-pods: '200'}}}}}}

- rule: ck8s-lost-role-labels
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: CK8sControlPlane
    metadata: {name: demo}
    spec: {spec: {extraKubeletArgs: {--node-labels: rack=a}}}
  expect: {verdict: warn, mentions: [the Nodes lose their role]}
  passesWith:
    object:
      spec: {spec: {extraKubeletArgs: {--node-labels: 'rack=a,node-role.kubernetes.io/control-plane='}}}

- name: Cluster API sets the role label
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: CK8sControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate: {metadata: {labels: {node-role.kubernetes.io/control-plane: ''}}}
      spec: {extraKubeletArgs: {--node-labels: rack=a}}
  expect: {verdict: allow}
