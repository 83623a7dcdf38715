# What every policy does.

# Findings

- name: a denial lists every denying finding as rule, path and message
  policy: bootstrap-format
  object: &two-faults
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: &meta {name: pickers, namespace: farm}}
    spec:
      <<: &faulty-spec
        format: ignition
        files: [&appended {path: /etc/hosts, permissions: "0644", append: true, content: 192.0.2.14 silo}]
      joinConfiguration: {nodeRegistration: {name: "{{ v1.local_hostname }}"}}
  expect:
    verdict: deny
    mentions: &both ["cloud-init-key: spec.files", "ignition-jinja: spec.joinConfiguration.nodeRegistration.name: "]

- name: no finding repeats content, a command, a password or a token
  policy: bootstrap-format
  object:
    <<: *config
    spec:
      files: [{path: /etc/silo.conf, content: "key={{ .Zq7filesecret }}"}]
      preKubeadmCommands: ["silo-login --password Zq7commandsecret"]
      users: [{name: foreman, passwd: $6$Zq7passwordhash}]
      joinConfiguration: {discovery: {bootstrapToken: {token: zq7zq7.zq7tokensecret00}}}
  expect: {verdict: deny, mentions: [spec.files], never: [Zq7, zq7, silo-login]}

- name: a parser's error does not quote the text that it failed on
  policy: bootstrap-format
  object: {<<: *config, spec: {format: ignition, ignition: {containerLinuxConfig: {additionalConfig: "passwd: {users: [{password_hash: *Zq7secret"}}}}
  expect: {verdict: deny, mentions: [spec.ignition.containerLinuxConfig.additionalConfig], never: [Zq7]}

- name: a long value with a line break leaves the warning one short line
  policy: bootstrap-format
  settings: {trial: true}
  object:
    <<: *config
    spec:
      format: ignition
      files:
        - permissions: "0644"
          content: apples
          path: "north\nfield/äpfel/birnen/kirschen/pflaumen/quitten/äpfel/birnen/kirschen/pflaumen/quitten/äpfel/birnen/kirschen/\
            pflaumen/quitten/äpfel/birnen/kirschen/pflaumen/quitten/äpfel/birnen/kirschen/pflaumen/quitten/äpfel/birnen/kirschen/\
            pflaumen/quitten/äpfel/birnen/kirschen/pflaumen/quitten"
  expect: {verdict: warn, mentions: [spec.files]}

# Settings

- name: an unknown key
  policy: provider-id
  settings: {allow_exemptions: true}
  object: &legacy-id
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachine
    metadata: *meta
    spec: &legacy-spec {instanceType: t3.xlarge, providerID: "aws://eu-north-1b/i-04be71c9a3d85f206"}
  expect: {verdict: invalid-settings, mentions: [allow_exemptions]}

- name: a rule of another policy is unknown
  policy: bootstrap-format
  settings: {rules: {stale-data-secret: warn}}
  object: &faulty {<<: *config, spec: *faulty-spec}
  expect: {verdict: invalid-settings, mentions: [stale-data-secret]}

- name: an unknown action
  policy: bootstrap-format
  settings: {rules: {cloud-init-key: block}}
  object: *faulty
  expect: {verdict: invalid-settings, mentions: [block]}

- name: a rule that cannot repair does not take fix
  policy: bootstrap-format
  settings: {rules: {cloud-init-key: fix}}
  object: *faulty
  expect: {verdict: invalid-settings, mentions: [fix]}

- name: a rule that can repair does not take deny
  policy: provider-id
  settings: {rules: {aws-provider-id: deny}}
  object: *legacy-id
  expect: {verdict: invalid-settings, mentions: [deny]}

- name: a repairing rule set to warn changes nothing
  policy: machinepool-bootstrap
  settings: {rules: {stale-data-secret: warn}}
  oldObject: &on-blue
    <<: &pool {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, metadata: *meta}
    spec:
      clusterName: orchard
      template:
        spec:
          <<: &machine {clusterName: orchard, infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: pickers}}
          bootstrap: {configRef: &blue {apiGroup: bootstrap.cluster.x-k8s.io, kind: EKSConfig, name: blue}, dataSecretName: blue}
  object: &stale
    <<: *pool
    spec: {clusterName: orchard, template: {spec: {<<: *machine, bootstrap: {configRef: {<<: *blue, name: green}, dataSecretName: blue}}}}
  expect: {verdict: warn, mentions: ["stale-data-secret: spec.template.spec.bootstrap.dataSecretName: "]}

- name: a trial denies nothing
  policy: bootstrap-format
  settings: {trial: true}
  object: *two-faults
  expect: {verdict: warn, mentions: *both}

- name: a trial changes nothing
  policy: provider-id
  settings: {trial: true}
  object: *legacy-id
  expect: {verdict: warn, mentions: [aws-provider-id, spec.providerID]}

# Requests that are not the policy's business

- name: a kind of the same name in another group
  policy: machinepool-bootstrap
  oldObject: {<<: *on-blue, apiVersion: fleet.example.com/v1beta2}
  object: {<<: *stale, apiVersion: fleet.example.com/v1beta2}
  expect: {verdict: allow}

- name: a subresource
  policy: machinepool-bootstrap
  subResource: status
  oldObject: *on-blue
  object: *stale
  expect: {verdict: allow}

- name: a DELETE
  policy: bootstrap-format
  oldObject: *faulty
  expect: {verdict: allow}

- name: an API version that the model does not know
  policy: bootstrap-format
  object: {<<: *faulty, apiVersion: bootstrap.cluster.x-k8s.io/v1beta9}
  expect: {verdict: warn, never: [cloud-init-key]}

# The fast path

- name: an object that is being deleted, even with a new fault
  policy: bootstrap-format
  oldObject: {<<: *faulty, metadata: &deleting {<<: *meta, deletionTimestamp: "2026-03-04T10:00:00Z", finalizers: [example.com/hold]}}
  object: {<<: *two-faults, metadata: *deleting}
  expect: {verdict: allow}

- name: a change of labels, annotations and finalizers alone
  policy: bootstrap-format
  oldObject: *faulty
  object: {<<: *faulty, metadata: {<<: *meta, labels: {shift: night}, annotations: {example.com/crew: north}, finalizers: [example.com/hold]}}
  expect: {verdict: allow}

# Rules that are off or ignored

- name: off and false both turn a rule off
  policy: bootstrap-format
  settings: {rules: {cloud-init-key: "off", ignition-jinja: false}}
  object: *two-faults
  expect: {verdict: allow}

- name: the annotation ignores each rule that it lists
  policy: bootstrap-format
  object: &exempt {<<: *two-faults, metadata: {<<: *meta, annotations: {capi-policies/ignore: "ignition-jinja,cloud-init-key"}}}
  expect: {verdict: allow}

- name: the annotation stops a fix, and may list another policy's rule
  policy: provider-id
  object: {<<: *legacy-id, metadata: {<<: *meta, annotations: {capi-policies/ignore: "removed-flag,aws-provider-id"}}}
  expect: {verdict: allow}

- name: the annotation leaves other rules in force
  policy: bootstrap-format
  object: {<<: *two-faults, metadata: {<<: *meta, annotations: {capi-policies/ignore: ignition-jinja}}}
  expect: {verdict: deny, mentions: [cloud-init-key], never: ["ignition-jinja: "]}

- name: exemptions are turned off
  policy: bootstrap-format
  settings: {allowExemptions: false}
  object: *exempt
  expect: {verdict: deny, mentions: *both}

# Faults that were there before

- name: an old fault only warns, though its index has moved
  policy: bootstrap-format
  oldObject: *faulty
  object: &shifted {<<: *config, spec: {format: ignition, files: [{path: /etc/crop, permissions: "0644", content: apples}, *appended]}}
  expect: &warned {verdict: warn, mentions: [cloud-init-key, spec.files]}

- name: a second fault of the same rule is new, though it takes the old one's index
  policy: bootstrap-format
  oldObject: *faulty
  object: {<<: *config, spec: {format: ignition, files: [{<<: *appended, path: /etc/fstab, content: "# grain"}, *appended]}}
  expect: &denied {verdict: deny, mentions: [cloud-init-key, spec.files]}

# Second-hand objects

- name: a controller's clone only warns
  policy: bootstrap-format
  object: &clone
    <<: *faulty
    metadata: &clone-meta
      <<: *meta
      ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineSet, name: pickers-x7k2p, uid: 5b0e7c1a-42d6-4f3b-9a58-0c6d2e91f7a4}]
  expect: *warned

- name: a status does not make an object second-hand
  policy: bootstrap-format
  object: {<<: *faulty, status: {dataSecretName: pickers}}
  expect: *denied

- name: a status of zero values, as defaulting leaves it, does not stop a fix
  policy: provider-id
  object: {<<: *legacy-id, status: {ready: false}}
  expect: &slash-added
    verdict: fix
    mentions: [aws-provider-id, spec.providerID]
    patch: [{op: replace, path: /spec/providerID, value: "aws:///eu-north-1b/i-04be71c9a3d85f206"}]

- name: a restored object is not fixed
  policy: provider-id
  object: {<<: *legacy-id, metadata: {<<: *meta, labels: {velero.io/restore-name: nightly-0304}}}
  expect: {verdict: warn, mentions: [aws-provider-id, spec.providerID]}

- name: an empty status and empty lists are first-hand
  policy: bootstrap-format
  object: {<<: *faulty, apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, metadata: {<<: *meta, finalizers: [], ownerReferences: []}, status: {}}
  expect: *denied

- name: the control plane of a new ClusterClass cluster only warns
  policy: bootstrap-format
  user: system:serviceaccount:capi-system:capi-manager
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata:
      name: orchard-w5d9h
      namespace: farm
      labels: {cluster.x-k8s.io/cluster-name: orchard, topology.cluster.x-k8s.io/owned: ""}
      ownerReferences: [{apiVersion: v1, kind: Secret, name: orchard-shim, uid: 8d27f4e0-6b19-4c75-b3a2-71e5c09d4f68}]
    spec:
      version: v1.33.4
      machineTemplate: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: orchard-q2c6z}}}
      kubeadmConfigSpec: *faulty-spec
  expect: {verdict: warn, mentions: [cloud-init-key, spec.kubeadmConfigSpec.files]}

- name: the audit scanner's request is judged in full
  policy: bootstrap-format
  user: ""
  object: &stored {<<: *clone, metadata: {<<: *clone-meta, resourceVersion: "48213"}}
  expect: *denied

- name: a trial does not soften an audit
  policy: bootstrap-format
  settings: {trial: true}
  user: ""
  object: *stored
  expect: *denied

- name: a request with no user name is no audit unless the object has a resourceVersion
  policy: bootstrap-format
  user: ""
  object: *clone
  expect: *warned

- name: an audit is never fixed, though the object has no owner
  policy: provider-id
  user: ""
  object: {<<: *legacy-id, metadata: {<<: *meta, resourceVersion: "48213"}}
  expect: {verdict: warn, mentions: [aws-provider-id, spec.providerID]}

# Look-ups

- name: a policy that looks nothing up needs no access
  policy: machinepool-bootstrap
  cluster: forbidden
  object: *on-blue
  expect: {verdict: allow}

# Wrong types, null and unknown fields

- name: a validating policy denies a wrong type, and names the path but not the value
  policy: bootstrap-format
  object: {<<: *config, spec: {preKubeadmCommands: silo-login --password Zq7commandsecret}}
  expect: {verdict: deny, mentions: ["wrong-type: spec.preKubeadmCommands"], never: [Zq7, silo-login]}

- name: a mutating policy warns of a wrong type and changes nothing
  policy: provider-id
  object: {<<: *legacy-id, spec: {instanceType: t3.xlarge, providerID: ["aws://eu-north-1b/i-04be71c9a3d85f206"]}}
  expect: {verdict: warn, mentions: ["wrong-type: spec.providerID"]}

- name: null means absent, and an unknown field passes
  policy: bootstrap-format
  object: {<<: *config, spec: {format: ignition, bootCommands: null, files: null, ntp: null, fieldOfTheFuture: {runcmd: [1]}}}
  expect: {verdict: allow}

- name: unknown fields and nulls survive a fix
  policy: provider-id
  object:
    <<: *legacy-id
    metadata: {<<: *meta, creationTimestamp: null}
    spec: {<<: *legacy-spec, sshKeyName: null, fieldOfTheFuture: {size: 9007199254740993, ratio: 0.25, empty: [{}], note: "größer"}}
  expect: *slash-added
