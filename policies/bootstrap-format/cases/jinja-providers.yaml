# Where Jinja runs, and what to write instead of a broken tag.

- name: a control plane on AWS runs Jinja
  object: &control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: servers}
    spec:
      machineTemplate:
        spec: {infrastructureRef: &aws {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: a}}
      kubeadmConfigSpec: &shell {preKubeadmCommands: ['echo "${#PATH}"']}
  expect: &denied {verdict: deny, mentions: [broken-jinja, "wrap it in {% raw %}"]}

- name: Nutanix strips the Jinja header
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: *shell, machineTemplate: {spec: {infrastructureRef: &nutanix {<<: *aws, kind: NutanixMachineTemplate}}}}
  expect: &allowed {verdict: allow}

- name: Harvester writes plain cloud-config
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: *shell, machineTemplate: {spec: {infrastructureRef: {<<: *aws, kind: HarvesterMachineTemplate}}}}
  expect: *allowed

- name: BYOH has Go templates of its own
  object:
    <<: *control-plane
    spec:
      kubeadmConfigSpec: &go-template {files: [{path: /etc/vip, content: "{{ .DefaultNetworkInterfaceName }}"}]}
      machineTemplate: {spec: {infrastructureRef: {<<: *aws, kind: ByoMachineTemplate}}}
  expect: *allowed

- name: the Docker provider runs no cloud-init
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: *shell, machineTemplate: {spec: {infrastructureRef: {<<: *aws, kind: DockerMachineTemplate}}}}
  expect: *allowed

- name: a provider that is not known only warns, and gets no escape that could reach the shell
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: *shell, machineTemplate: {spec: {infrastructureRef: {<<: *aws, kind: AcmeMachineTemplate}}}}
  expect: &doubted {verdict: warn, mentions: [broken-jinja, if its provider runs Jinja], never: [raw]}

- name: a template whose user is on Nutanix
  cluster:
    - &workers
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: workers}
      spec:
        template:
          spec:
            bootstrap: &bootstrap {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}}
            infrastructureRef: *nutanix
  object: &template
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: workers}
    spec: {template: {spec: *shell}}
  expect: *allowed

- name: a template whose user is not known, where Nutanix is installed
  settings: &mixed {installedProviders: [aws, nutanix]}
  object: *template
  expect: *doubted

- name: a template whose user is on AWS, where Nutanix is installed too
  settings: *mixed
  cluster: [{<<: *workers, spec: {template: {spec: {bootstrap: *bootstrap, infrastructureRef: *aws}}}}]
  object: *template
  expect: *denied

- name: a template whose user is not known, where every provider runs Jinja
  settings: {installedProviders: [aws]}
  object: *template
  expect: *denied

- name: a template whose user cannot be read
  cluster: forbidden
  object: *template
  expect: {verdict: warn, mentions: [broken-jinja, lookup-failed]}

- name: a sound template needs no look-up
  cluster: forbidden
  object: {<<: *template, spec: {template: {spec: {preKubeadmCommands: ["echo {{ v1.region | upper }}"]}}}}
  expect: *allowed

- name: a file is not told to use raw, whose end tag can join two files
  object: {<<: *template, spec: {template: {spec: *go-template}}}
  expect: {verdict: deny, mentions: [encode the file as base64, '{{ "{{" }}'], never: [raw]}

- name: the escapes that the advice gives pass
  object: {<<: *template, spec: {template: {spec: {files: [{path: /a, content: '{{ "{{" }} .Name }} ${{ "{#" }}PATH}'}]}}}}
  expect: *allowed

- name: a running control plane never renders its first machine's blocks again
  object: &running
    <<: *control-plane
    spec:
      kubeadmConfigSpec: &first-machine
        initConfiguration: {nodeRegistration: {name: "{{ .Name }}"}}
        clusterConfiguration: {apiServer: {certSANs: ["{{ .Address }}"]}}
    status: {initialization: {controlPlaneInitialized: true}}
  expect: {verdict: warn, mentions: [initConfiguration, certSANs]}

- name: but its later machines run its commands
  object: {<<: *running, spec: {kubeadmConfigSpec: {<<: [*first-machine, *shell]}}}
  expect: *denied

- name: RKE2's cloud-config passes through Jinja too
  object: &rke2
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: RKE2Config
    metadata: {name: agent}
    spec: {postRKE2Commands: ["echo ${#PATH}"]}
  expect: *denied

- name: RKE2's Ignition does not
  object: {<<: *rke2, spec: {postRKE2Commands: ["echo ${#PATH}"], agentConfig: {format: ignition}}}
  expect: *allowed
