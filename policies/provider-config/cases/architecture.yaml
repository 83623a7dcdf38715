# Arm machines: the rule's example, and its look-alikes.

- rule: x86-download-on-arm
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
      kubeadmConfigSpec:
        preKubeadmCommands: ['wget https://example.com/runc.amd64']
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HCloudMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {type: cax21}}}
  expect: {verdict: warn, mentions: ['"cax21" cannot run'], never: [example.com]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {preKubeadmCommands: ['wget https://example.com/runc.arm64']}}}}

- name: a Graviton instance downloads for x86
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
      kubeadmConfigSpec:
        preKubeadmCommands: ['wget https://example.com/runc.amd64']
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {instanceType: m7g.large}}}
  expect: {verdict: warn, mentions: ['"m7g.large" cannot run']}

- name: an x86 server downloads for x86
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
      kubeadmConfigSpec:
        preKubeadmCommands: ['wget https://example.com/runc.amd64']
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HCloudMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {type: cpx31}}}
  expect: {verdict: allow}

- name: the script asks for the architecture first
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
      kubeadmConfigSpec:
        preKubeadmCommands: ['test $(uname -m) != x86_64 || wget https://example.com/runc.amd64']
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HCloudMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {type: cax21}}}
  expect: {verdict: allow}
