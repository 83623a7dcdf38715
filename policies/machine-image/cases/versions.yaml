# The version that machines ask for, against the one in their image.

- rule: image-version
  object: &deployment
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      template:
        spec: &machine
          version: v1.34.3
          bootstrap: {configRef: &config {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}}
          infrastructureRef: &ref {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: workers}
  cluster:
  - &template
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachineTemplate
    metadata: {name: workers}
    spec: {template: {spec: {template: ubuntu-2404-kube-v1.33.4}}}
  expect: {verdict: warn, mentions: ['"ubuntu-2404-kube-v1.33.4" brings Kubernetes 1.33']}
  passesWith: {object: {spec: {template: {spec: {version: v1.33.4}}}}}

- name: an image's address shows its version, and not its credential
  object: {<<: *deployment, spec: {template: {spec: {<<: *machine, infrastructureRef: {<<: *ref, kind: Metal3MachineTemplate}}}}}
  cluster: [{<<: *template, kind: Metal3MachineTemplate, spec: {template: {spec: {image: {url: "https://images.example/NODE_K8S_v1.33.4.raw?token=secret"}}}}}]
  expect: {verdict: warn, mentions: [image-version], never: [secret]}

- name: Azure's gallery has the version in a field of its own
  object: {<<: *deployment, spec: {template: {spec: {<<: *machine, infrastructureRef: {<<: *ref, kind: AzureMachineTemplate}}}}}
  cluster: [{<<: *template, kind: AzureMachineTemplate, spec: {template: {spec: {image: {computeGallery: {name: capi-ubun2-2404, version: 1.33.4}}}}}}]
  expect: {verdict: warn, mentions: [brings Kubernetes 1.33]}

- name: RKE2 installs its own kubelet
  object: {<<: *deployment, spec: {template: {spec: {<<: *machine, bootstrap: {configRef: {<<: *config, kind: RKE2ConfigTemplate}}}}}}
  cluster: [*template]
  expect: {verdict: allow}

- name: the commands of workers are not looked up, and the warning says that they may put it right
  object: *deployment
  cluster:
  - *template
  - apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: workers}
    spec: {template: {spec: {preKubeadmCommands: [swapoff -a]}}}
  expect: {verdict: warn, mentions: [will not run 1.34 unless their commands install a kubelet]}

- name: a control plane replaces its image's kubelet
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: control-plane}
    spec:
      version: v1.34.3
      machineTemplate: {spec: {infrastructureRef: *ref}}
      kubeadmConfigSpec: {preKubeadmCommands: [apt-get install -y kubelet=1.34.3-1.1 kubeadm=1.34.3-1.1]}
  cluster: [*template]
  expect: {verdict: allow}

- rule: kept-image
  oldObject: {<<: *deployment, spec: {template: {spec: {<<: *machine, version: v1.34.1}}}}
  object: *deployment
  cluster: [{<<: *template, spec: {template: {spec: {template: ubuntu-2404-kube-v1.34.1}}}}]
  expect: {verdict: warn, mentions: [will run its old kubelet]}
  passesWith: {object: {spec: {template: {spec: {infrastructureRef: {name: workers-v1-34-3}}}}}}

- name: an image with only an id stays through an upgrade
  oldObject: &on-aws-before
    <<: *deployment
    spec: {template: {spec: {<<: &on-aws {<<: *machine, infrastructureRef: {<<: *ref, kind: AWSMachineTemplate}}, version: v1.33.4}}}
  object: &on-aws-after {<<: *deployment, spec: {template: {spec: *on-aws}}}
  cluster:
  - &aws {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, metadata: {name: workers}, spec: {template: {spec: {ami: {id: ami-0a1b2c3d}}}}}
  expect: {verdict: warn, mentions: ['image "ami-0a1b2c3d" stays']}

- name: an image that is looked up follows the version
  oldObject: *on-aws-before
  object: *on-aws-after
  cluster: [{<<: *aws, spec: {template: {spec: {imageLookupBaseOS: ubuntu-24.04}}}}]
  expect: {verdict: allow}
