# The examples of the rules that the engine adds.

- rule: wrong-type
  policy: bootstrap-format
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: {name: workers}}
    spec: {files: [{path: /etc/motd, permissions: 420}]}
  expect: {verdict: deny, mentions: ["spec.files[0].permissions: expected a string, found a number"]}
  passesWith: {object: {spec: {files: [{path: /etc/motd, permissions: "0644"}]}}}

- rule: lookup-failed
  policy: provider-id
  cluster: forbidden
  oldObject: &machine
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachine
    metadata: {name: worker, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, name: worker}]}
  object: {<<: *machine, spec: {providerID: "aws://eu-west-2a/i-0a1b2c3d"}}
  expect: {verdict: warn, mentions: ['metadata.ownerReferences[0]: could not read Machine "worker"']}
  passesWith: {cluster: [], object: {spec: {providerID: "aws:///eu-west-2a/i-0a1b2c3d"}}}

- rule: unknown-api-version
  policy: bootstrap-format
  object: {<<: *config, apiVersion: bootstrap.cluster.x-k8s.io/v1alpha4}
  expect: {verdict: warn, mentions: ["apiVersion: this KubeadmConfig was not checked"]}
  passesWith: {object: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2}}

# Wrong types

- name: every wrong type is listed, and hides the findings that would rest on it
  policy: bootstrap-format
  object: {<<: *config, spec: {format: ignition, files: [{path: /a, permissions: 420}, 7], users: {}, bootCommands: [ls]}}
  expect:
    verdict: deny
    mentions: ["wrong-type: spec.files[0].permissions", "wrong-type: spec.files[1]:", "wrong-type: spec.users", cloud-init-key]
    never: [file-mode, relative-path]

- name: a format of the wrong type is not taken for cloud-config
  policy: bootstrap-format
  object: {<<: *config, spec: {format: [ignition], preKubeadmCommands: ["echo ${#a}"]}}
  expect: {verdict: deny, mentions: ["wrong-type: spec.format"], never: [broken-jinja]}

- name: arguments in the other API version's shape
  policy: bootstrap-format
  object: &mistyped {<<: *config, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {v: "2"}}}}}
  expect: {verdict: deny, mentions: ["kubeletExtraArgs: expected a list, found a mapping"]}

- name: a wrong type that was there before only warns
  policy: bootstrap-format
  oldObject: *mistyped
  object: {<<: *config, spec: {verbosity: 2, joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {v: "2"}}}}}
  expect: {verdict: warn, mentions: [wrong-type]}

- name: a wrong type in the old object alone is ignored
  policy: bootstrap-format
  oldObject: *mistyped
  object: {<<: *config, spec: {}}
  expect: {verdict: allow}

- name: a spec that is no mapping
  policy: bootstrap-format
  object: {<<: *config, spec: Zq7}
  expect: {verdict: deny, mentions: ["wrong-type: spec: "], never: [Zq7]}

- name: a wrong type elsewhere holds back a fix
  policy: provider-id
  object: {<<: *machine, metadata: {name: worker, finalizers: none}, spec: {providerID: "aws://eu-west-2a/i-0a1b2c3d"}}
  expect: {verdict: warn, mentions: ["wrong-type: metadata.finalizers", aws-provider-id]}

- name: a provider's unknown API version may have changed a type
  policy: provider-id
  object: {<<: *machine, apiVersion: infrastructure.cluster.x-k8s.io/v1beta9, spec: {providerID: {zone: a}}}
  expect: {verdict: allow}

# Updates and long lists

- name: a null that appears is no change
  policy: bootstrap-format
  oldObject: {<<: *config, spec: {format: ignition, bootCommands: [ls]}}
  object: {<<: *config, spec: {format: ignition, bootCommands: [ls], files: null}}
  expect: {verdict: allow}

- name: past twenty findings, a last line counts the rest
  policy: bootstrap-format
  object:
    <<: *config
    spec: {format: ignition, files: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}
  expect: {verdict: deny, mentions: ["spec.files[7].permissions", "\nand 4 more findings"], never: ["spec.files[8].permissions"]}

- name: a policy without look-ups has no such setting
  policy: machinepool-bootstrap
  settings: {lookups: false}
  object: *config
  expect: {verdict: invalid-settings, mentions: [lookups]}

- name: an exemption of the wrong type that was there before only warns
  policy: bootstrap-format
  oldObject: &bad-exemption {<<: *config, metadata: {name: workers, annotations: {capi-policies/ignore: 1}}}
  object: {<<: *bad-exemption, spec: {verbosity: 2}}
  expect: {verdict: warn, mentions: ["wrong-type: metadata.annotations"]}
