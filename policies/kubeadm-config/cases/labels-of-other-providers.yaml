# The lists of node labels and taints that k3s, RKE2 and k0s turn into flags of the kubelet.

- name: a role among the node labels of RKE2
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: RKE2ConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {agentConfig: {nodeLabels: [rack=a, node-role.kubernetes.io/worker=true]}}}}
  expect: {verdict: warn, mentions: ['node-label: spec.template.spec.agentConfig.nodeLabels[1]']}

- name: a role among the node labels of k3s
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4+k3s1, kthreesConfigSpec: {agentConfig: {nodeLabels: [node-role.kubernetes.io/worker=true]}}}
  expect: {verdict: warn, mentions: [the kubelet may not set]}

- name: the flag replaces the list
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KThreesConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec: {agentConfig: {nodeLabels: [node-role.kubernetes.io/worker=true], kubeletArgs: [node-labels=rack=a]}}
  expect: {verdict: allow}

- name: a role among the labels of k0s
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: K0sWorkerConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {args: [--labels=node-role.kubernetes.io/worker=true]}}}
  expect: {verdict: warn, mentions: [the kubelet may not set]}

- name: a taint without its effect
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4+rke2r1, agentConfig: {nodeTaints: [dedicated=gpu]}}
  expect: {verdict: warn, mentions: [register-with-taints]}

- name: labels and taints that work
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec:
      version: v1.33.4+rke2r1
      agentConfig:
        nodeLabels: [rack=a, 'id={{ instance_id }}']
        nodeTaints: ['a=b:NoSchedule', 'node-role.kubernetes.io/control-plane:NoSchedule']
  expect: {verdict: allow}
