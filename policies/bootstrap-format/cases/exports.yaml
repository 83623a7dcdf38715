# Exported variables: the rule's example, and its look-alikes.

- rule: spaced-export
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {preKubeadmCommands: ['export NO_PROXY= localhost,.svc']}}}
  expect: {verdict: warn, mentions: [a space beside the =]}
  passesWith: {object: {spec: {template: {spec: {preKubeadmCommands: ['export NO_PROXY=localhost,.svc']}}}}}

- name: a space on both sides
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata: {name: demo}
    spec: {preKubeadmCommands: ['export MODE = fast']}
  expect: {verdict: warn, mentions: [spaced-export]}

- name: variables that are meant to be empty
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata: {name: demo}
    spec: {preKubeadmCommands: ['export A= B=1', 'export A= PATH', 'export A= # none', 'export A= && true']}
  expect: {verdict: allow}

- name: a space inside a quoted value
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata: {name: demo}
    spec: {preKubeadmCommands: ['export A="b= c"', 'export A=" b"']}
  expect: {verdict: allow}
