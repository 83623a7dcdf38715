# What k3s gets from its descriptor alone.

- name: a command of a k3s config is Jinja
  policy: bootstrap-format
  object: &template
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KThreesConfigTemplate
    metadata: {name: agents}
    spec: {template: {spec: &shell {preK3sCommands: ["echo ${#PATH}"]}}}
  expect: {verdict: deny, mentions: [broken-jinja, "spec.template.spec.preK3sCommands[0]"]}

- name: a k3s control plane names its infrastructure provider
  policy: bootstrap-format
  object: &control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
    metadata: {name: servers}
    spec:
      kthreesConfigSpec: *shell
      machineTemplate:
        infrastructureRef: &docker {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerMachineTemplate, name: a}
  expect: {verdict: allow}

- name: in v1beta1 it does so in another field
  policy: cluster-wiring
  object:
    <<: *control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    spec: {infrastructureTemplate: {<<: *docker, kind: DockerMachine}}
  expect: {verdict: deny, mentions: [reference-kind, spec.infrastructureTemplate]}

- name: k3s's kubelet flags are read
  policy: provider-id
  object: {<<: *template, spec: {template: {spec: {agentConfig: {kubeletArgs: ["provider-id=proxmox://one"]}}}}}
  expect: {verdict: deny, mentions: [shared-provider-id, "kubeletArgs[0]"]}
