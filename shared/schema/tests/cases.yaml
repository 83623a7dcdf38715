# Each case is the `spec` of an object, and its refusals as "certain|doubtful path: message". `version` is v1beta2 unless
# it is given. `make e2e-capi` also sends each case to a real API server, which must refuse exactly those with a refusal.
- name: a healthy config
  kind: KubeadmConfig
  spec:
    files: [{path: /etc/a, content: a, encoding: base64}, {path: /etc/b, contentFrom: {secret: {name: b, key: b}}}]
    joinConfiguration:
      nodeRegistration:
        kubeletExtraArgs: [{name: max-pods, value: "60"}, {name: node-labels, value: ""}]
        taints: []
    verbosity: 3.0
  refusals: []

- name: a healthy control plane, whose strategy gets its type from the webhook
  kind: KubeadmControlPlane
  spec:
    <<: &control-plane
      version: v1.33.4
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachineTemplate, name: a}}
    replicas: 3
    rollout: {strategy: {rollingUpdate: {maxSurge: 1}}}
  refusals: []

- name: a misspelt field
  kind: KubeadmConfigTemplate
  spec: {template: {spec: {preKubeadmCommand: [hunter2]}}}
  refusals:
    - 'certain spec.template.spec.preKubeadmCommand: this field does not exist; did you mean "preKubeadmCommands"?'

- name: a misspelt required field is one fault
  kind: KubeadmConfig
  spec: {files: [{Path: /etc/a}]}
  refusals: ['certain spec.files[0].Path: this field does not exist; did you mean "path"?']

- name: an unknown field may be newer than the table, even if it resembles another
  kind: KubeadmConfig
  spec: {files: [{path: /etc/a, contentFormat: Template}], sysctls: {a: b}}
  refusals:
    - 'doubtful spec.files[0].contentFormat: this field does not exist in Cluster API RELEASE; did you mean "contentFrom"?'
    - "doubtful spec.sysctls: this field does not exist in Cluster API RELEASE; unless a newer release has it, check its name and indentation"

- name: a field of the other API version
  kind: KubeadmConfig
  spec: {clusterConfiguration: {networking: {dnsDomain: example.com}}}
  refusals:
    - "certain spec.clusterConfiguration.networking: this field belongs to v1beta1, and v1beta2 does not have it; write it in the form of v1beta2"

- name: arguments as a mapping in v1beta2
  kind: KubeadmConfig
  spec: {clusterConfiguration: {apiServer: {extraArgs: {v: "2"}}}}
  refusals:
    - "certain spec.clusterConfiguration.apiServer.extraArgs: this field must be a list, but it is a mapping, as in v1beta1; write it in the form of v1beta2"

- name: arguments as a list in v1beta1
  kind: KubeadmConfig
  version: v1beta1
  spec: {clusterConfiguration: {apiServer: {extraArgs: [{name: v, value: "2"}]}}}
  refusals:
    - "certain spec.clusterConfiguration.apiServer.extraArgs: this field must be a mapping, but it is a list, as in v1beta2; write it in the form of v1beta1"

- name: a number for a string, under a key that needs quotes
  kind: KubeadmConfig
  version: v1beta1
  spec: {clusterConfiguration: {apiServer: {extraArgs: {a/b: 30}}}}
  refusals:
    - 'certain spec.clusterConfiguration.apiServer.extraArgs["a/b"]: this field must be a string, but it is a whole number; put the value in quotes'

- name: a command with a colon
  kind: KubeadmConfig
  spec: {preKubeadmCommands: [{echo hunter2: hunter2}]}
  refusals:
    - "certain spec.preKubeadmCommands[0]: this field must be a string, but it is a mapping; if it is text with a colon in it, put it in quotes"

- name: a string for a boolean
  kind: KubeadmConfig
  spec: {ntp: {enabled: "true"}}
  refusals: ["certain spec.ntp.enabled: this field must be a boolean, but it is a string; write it without quotes"]

- name: a fraction
  kind: KubeadmConfig
  spec: {verbosity: 1.5}
  refusals: ["certain spec.verbosity: this field must be a whole number, but it is a decimal number"]

- name: a number that does not fit its Go type
  kind: KubeadmConfig
  spec: {verbosity: 3000000000}
  refusals: ["certain spec.verbosity: this field must be at most 2147483647"]

- name: a number below its minimum
  kind: KubeadmConfig
  spec: {joinConfiguration: {timeouts: {discoverySeconds: -1}}}
  refusals: ["certain spec.joinConfiguration.timeouts.discoverySeconds: this field must be at least 0"]

- name: a null field
  kind: KubeadmConfig
  spec: {clusterConfiguration: {dns: {imageTag: null}}}
  refusals: ["doubtful spec.clusterConfiguration.dns.imageTag: this field is null; give it a value or leave it out"]

- name: a null item
  kind: KubeadmConfig
  spec: {preKubeadmCommands: [echo, null]}
  refusals: ["doubtful spec.preKubeadmCommands[1]: this field is null; give it a value or leave it out"]

- name: a null that has a default
  kind: KubeadmConfig
  spec:
    clusterConfiguration:
      apiServer: {extraEnvs: [{name: A, valueFrom: {secretKeyRef: {key: a, name: null}}}]}
  refusals: []

- name: an empty string
  kind: KubeadmConfig
  spec: {files: [{path: /etc/a, content: ""}]}
  refusals: ["doubtful spec.files[0].content: this field must not be empty; give it a value or leave it out"]

- name: an empty list
  kind: KubeadmConfigTemplate
  spec: {template: {spec: {files: []}}}
  refusals: ["doubtful spec.template.spec.files: this field must not be empty; give it a value or leave it out"]

- name: an empty object
  kind: KubeadmConfig
  spec: {ntp: {}}
  refusals: ["doubtful spec.ntp: this field must not be empty; give it a value or leave it out"]

- name: v1beta1 takes empty lists and objects
  kind: KubeadmConfigTemplate
  version: v1beta1
  spec: {template: {spec: {files: [], ntp: {}}}}
  refusals: []

- name: a string that is too long
  kind: KubeadmConfig
  spec: {files: [{path: /etc/a, permissions: hunter2-hunter2-hunter2}]}
  refusals: ["doubtful spec.files[0].permissions: this field must have at most 16 characters"]

- name: a length counts characters and not bytes
  kind: KubeadmConfig
  spec: {files: [{path: /etc/a, permissions: ääääääääääääääää}]}
  refusals: []

- name: a value that is not among the choices
  kind: KubeadmConfig
  spec: {files: [{path: /etc/a, encoding: hunter2}]}
  refusals: ['doubtful spec.files[0].encoding: this field must be one of "base64", "gzip", "gzip+base64"']

- name: a missing field
  kind: KubeadmConfig
  spec: {files: [{content: hunter2}]}
  refusals: ["certain spec.files[0].path: this field is required; add it"]

- name: a missing field in v1beta1, which an older webhook would add
  kind: KubeadmConfig
  version: v1beta1
  spec: {files: [{content: hunter2}]}
  refusals: ["doubtful spec.files[0].path: this field is required; add it"]

- name: one argument with two values
  kind: KubeadmConfig
  spec: {clusterConfiguration: {apiServer: {extraArgs: [{name: v, value: "1"}, {name: v, value: "2"}]}}}
  refusals:
    - "certain spec.clusterConfiguration.apiServer.extraArgs[1]: this item has the same name as the item at index 0; keep only one of them"

- name: items that share both keys of their list
  kind: KubeadmControlPlane
  spec:
    version: v1.33.4
    machineTemplate:
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachineTemplate, name: a}
        taints:
          - {key: a, effect: NoSchedule, propagation: Always}
          - {key: a, effect: NoExecute, propagation: Always}
          - {key: a, effect: NoSchedule, propagation: OnInitialization}
  refusals:
    - "certain spec.machineTemplate.spec.taints[2]: this item has the same key and effect as the item at index 0; keep only one of them"

- name: two files with one path
  kind: KubeadmConfigTemplate
  spec: {template: {spec: {files: [{path: /etc/a, content: a}, {path: /etc/a, content: b}]}}}
  refusals:
    - "certain spec.template.spec.files[1]: this item has the same path as the item at index 0; keep only one of them"

- name: a file with two sources
  kind: KubeadmControlPlaneTemplate
  spec:
    template:
      spec:
        kubeadmConfigSpec: {files: [{path: /etc/a, content: hunter2, contentFrom: {secret: {name: a, key: a}}}]}
  refusals:
    - 'certain spec.template.spec.kubeadmConfigSpec.files[0].contentFrom: this field cannot be set together with "content"; keep only one of them'

- name: a password with two sources
  kind: KubeadmConfig
  spec: {users: [{name: a, passwd: hunter2, passwdFrom: {secret: {name: a, key: a}}}]}
  refusals: ['certain spec.users[0].passwdFrom: this field cannot be set together with "passwd"; keep only one of them']

- name: an even control plane
  kind: KubeadmControlPlane
  spec: {<<: *control-plane, replicas: 2}
  refusals:
    - "certain spec.replicas: a control plane that runs its own etcd must have an odd number of machines, such as 1, 3 or 5"

- name: an even control plane with an external etcd
  kind: KubeadmControlPlane
  spec:
    <<: *control-plane
    replicas: 2
    kubeadmConfigSpec:
      clusterConfiguration:
        etcd: {external: &external {endpoints: ["https://etcd:2379"], caFile: /a, certFile: /b, keyFile: /c}}
  refusals: []

- name: both a local and an external etcd
  kind: KubeadmControlPlane
  spec:
    <<: *control-plane
    kubeadmConfigSpec: {clusterConfiguration: {etcd: {external: *external, local: {dataDir: /etcd}}}}
  refusals:
    - 'certain spec.kubeadmConfigSpec.clusterConfiguration.etcd.external: this field cannot be set together with "local"; keep only one of them'

- name: a control plane with no machines
  kind: KubeadmControlPlane
  spec: {<<: *control-plane, replicas: 0}
  refusals: ["certain spec.replicas: a control plane needs at least one machine"]

- name: a deployment gets its selector from the webhook
  kind: MachineDeployment
  spec:
    clusterName: a
    rollout: {strategy: {rollingUpdate: {maxSurge: 25%}}}
    template:
      spec:
        clusterName: a
        bootstrap: {dataSecretName: a}
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachineTemplate, name: a}
  refusals: []
