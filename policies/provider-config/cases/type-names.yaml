# The names of instance types: the rule's example, and its look-alikes.

- rule: malformed-instance-type
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: demo}
    spec: {template: {spec: {vmSize: Standard_B2s_v2_v2}}}
  expect: {verdict: warn, mentions: [Azure has no instance type]}
  passesWith: {object: {spec: {template: {spec: {vmSize: Standard_B2s_v2}}}}}

- name: a generation has lost its underscore
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureManagedMachinePool
    metadata: {name: demo}
    spec: {sku: Standard_D2sv3}
  expect: {verdict: warn, mentions: [malformed-instance-type]}

- name: a size lacks its tier
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachinePool
    metadata: {name: demo}
    spec: {template: {vmSize: D2s_v3}}
  expect: {verdict: warn, mentions: [malformed-instance-type]}

- name: a pool's size is empty
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachinePool
    metadata: {name: demo}
    spec: {template: {vmSize: ''}}
  expect: {verdict: warn, mentions: [malformed-instance-type]}

- name: a class's template leaves its size to a patch
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: demo}
    spec: {template: {spec: {vmSize: ''}}}
  expect: {verdict: allow}

- name: a size names its accelerator, in lower case
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: demo}
    spec: {template: {spec: {vmSize: standard_nv36ads_a10_v5}}}
  expect: {verdict: allow}

- name: a word that is there to be replaced
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: demo}
    spec: {template: {spec: {instanceType: REPLACEME}}}
  expect: {verdict: allow}

- name: an AWS type has a hyphen for its dot
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: demo}
    spec: {template: {spec: {instanceType: t3-large}}}
  expect: {verdict: warn, mentions: [AWS has no instance type]}

- name: an AWS type has hyphens of its own
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: demo}
    spec: {template: {spec: {instanceType: u-6tb1.metal}}}
  expect: {verdict: allow}

- name: a type of AWS is used on Google Cloud
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachineTemplate
    metadata: {name: demo}
    spec: {template: {spec: {instanceType: t3.large}}}
  expect: {verdict: warn, mentions: [Google Cloud has no instance type]}

- name: a custom type on Google Cloud
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachineTemplate
    metadata: {name: demo}
    spec: {template: {spec: {instanceType: n2-custom-4-8192}}}
  expect: {verdict: allow}
