# What the policy must do.

# Bootstrap format against image

- name: a control plane with no format on a Flatcar disk, in any case of letters
  cluster:
    - &flatcar-vm
      <<: &kubevirt {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1, kind: KubevirtMachineTemplate, metadata: &meta {name: pickers, namespace: farm}}
      spec:
        template:
          spec:
            virtualMachineTemplate: &flatcar-disk
              spec:
                template:
                  spec:
                    domain: {devices: {disks: [{name: root, disk: {bus: virtio}}]}}
                    volumes: [{name: root, containerDisk: {image: "registry.example.com/nodes/kube:FlatCar-4230"}}]
  object: &cloud-config-control-plane
    <<: &control-plane1 {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: &keepers {name: keepers, namespace: farm}}
    spec:
      version: v1.33.4
      machineTemplate: {infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1, kind: KubevirtMachineTemplate, name: pickers}}
      kubeadmConfigSpec: {}
  expect: {verdict: deny, mentions: [spec.]}

- name: the machine template is not applied yet
  object: *cloud-config-control-plane
  expect: {verdict: allow}

- name: the look-up fails
  cluster: forbidden
  object: *cloud-config-control-plane
  expect: {verdict: warn}

- name: a MachineDeployment with cloud-config on an AWS Flatcar image
  cluster:
    - &cloud-config
      <<: &template {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, metadata: *meta}
      spec: {template: {spec: {format: cloud-config}}}
    - &aws-flatcar
      <<: &aws {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, metadata: *meta}
      spec: {template: {spec: {instanceType: t3.xlarge, imageLookupBaseOS: flatcar-stable}}}
  object: &aws-workers
    <<: &deployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: *meta}
    spec:
      <<: &deployment-spec {clusterName: orchard, selector: {matchLabels: &labels {cluster.x-k8s.io/cluster-name: orchard}}}
      template:
        metadata: {labels: *labels}
        spec: &worker
          clusterName: orchard
          version: v1.33.4
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: pickers}}
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: pickers}
  expect: &workers-denied {verdict: deny, mentions: [spec.template.spec]}

- name: the same machines with Ignition
  cluster: [&ignition {<<: *template, spec: {template: {spec: {format: ignition}}}}, *aws-flatcar]
  object: *aws-workers
  expect: {verdict: allow}

- name: the machine template is applied last, after the MachineDeployment of its name
  cluster: [*aws-workers, *cloud-config]
  object: *aws-flatcar
  expect: {verdict: deny}

- name: a secret of the user's own has no known format
  cluster: [*cloud-config, *aws-flatcar]
  object: {<<: *deployment, spec: {<<: *deployment-spec, template: {metadata: {labels: *labels}, spec: {<<: *worker, bootstrap: {dataSecretName: handmade}}}}}
  expect: {verdict: allow}

- name: the word flatcar outside an image's name
  cluster:
    - *cloud-config
    - <<: *aws
      spec: {template: {spec: {instanceType: t3.xlarge, imageLookupBaseOS: ubuntu-24.04, sshKeyName: flatcar-admins, additionalTags: {replaces: flatcar}}}}
  object: *aws-workers
  expect: {verdict: allow}

- name: a MachinePool with cloud-config on an image id that the operator lists as Ignition only
  settings: {ignitionOnlyImages: [ami-0c5e81b7f3a94d260]}
  cluster:
    - {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: *meta, spec: {format: cloud-config}}
    - &aws-pool
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachinePool
      metadata: *meta
      spec: {minSize: 1, maxSize: 4, awsLaunchTemplate: &listed {instanceType: t3.xlarge, ami: {id: ami-0c5e81b7f3a94d260}}}
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: *meta
    spec:
      clusterName: orchard
      template:
        spec:
          <<: *worker
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: pickers}}
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: pickers}
  expect: *workers-denied

- name: Ignition on an Outscale image that the operator lists as cloud-init only
  settings: {cloudInitOnlyImages: ["Ubuntu-*"]}
  cluster:
    - &outscale-ubuntu
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OscMachineTemplate
      metadata: *keepers
      spec: {template: {spec: {node: {image: {name: ubuntu-noble-orchard}, vm: {keypairName: farmhands}}}}}
  object: &ignition-on-outscale
    <<: *control-plane1
    spec:
      version: v1.33.4
      machineTemplate: {infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: OscMachineTemplate, name: keepers}}
      kubeadmConfigSpec: {format: ignition}
  expect: {verdict: deny, mentions: [spec.]}

- name: no image is cloud-init only by default
  cluster: [*outscale-ubuntu]
  object: *ignition-on-outscale
  expect: {verdict: allow}

# KubeVirt's SSH check

- name: Ignition with the SSH check works, but is not checked
  cluster:
    - *ignition
    - <<: *kubevirt
      spec: {template: {spec: {virtualMachineTemplate: *flatcar-disk, virtualMachineBootstrapCheck: {checkStrategy: ssh}}}}
  object:
    <<: *deployment
    spec:
      <<: *deployment-spec
      template:
        metadata: {labels: *labels}
        spec: {<<: *worker, infrastructureRef: &kubevirt-ref {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: pickers}}
  expect: {verdict: warn, mentions: [spec.template.spec]}

- name: the SSH check is the default
  cluster: [*flatcar-vm]
  object: &ignition-on-kubevirt
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: *keepers
    spec: {version: v1.33.4, machineTemplate: {spec: {infrastructureRef: *kubevirt-ref}}, kubeadmConfigSpec: {format: ignition}}
  expect: {verdict: warn, mentions: [spec.]}

- name: Ignition with the check turned off
  cluster:
    - <<: *kubevirt
      spec: {template: {spec: {virtualMachineTemplate: *flatcar-disk, virtualMachineBootstrapCheck: {checkStrategy: none}}}}
  object: *ignition-on-kubevirt
  expect: {verdict: allow}

# AWS user data from a secret store

- name: Secrets Manager, the default, on a listed image
  settings: &broken {brokenIncludeImages: ["ami-0c5e81*"]}
  object: &secret-store {<<: *aws, spec: {template: {spec: *listed}}}
  expect: {verdict: deny, mentions: [spec.template.spec]}

- name: the parameter store needs the same include
  settings: *broken
  object: {<<: *aws, kind: AWSMachine, spec: {<<: *listed, cloudInit: {secureSecretsBackend: ssm-parameter-store}}}
  expect: {verdict: deny, mentions: [spec.]}

- name: Amazon Linux 2023 needs no listing, in its GPU variant too
  object: {<<: *aws, kind: AWSMachine, spec: {instanceType: g5.xlarge, ami: {eksLookupType: AmazonLinux2023GPU}, cloudInit: {secureSecretsBackend: secrets-manager}}}
  expect: {verdict: deny, mentions: [spec.]}

- name: no image is listed by default
  object: *secret-store
  expect: {verdict: allow}

- name: a listed image whose owner chose to skip the secret store
  settings: *broken
  object: {<<: *aws, spec: {template: {spec: {<<: *listed, cloudInit: {insecureSkipSecretsManager: true}}}}}
  expect: {verdict: allow}

- name: pools never use a secret store
  settings: *broken
  object: *aws-pool
  expect: {verdict: allow}

# Ignition on AWS goes through a bucket

- name: Ignition workers in an AWSCluster that has no bucket
  cluster:
    - *ignition
    - *aws-flatcar
    - &cluster
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: orchard, namespace: farm}
      spec:
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: keepers}
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: orchard-net}
    - &aws-cluster
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: orchard-net, namespace: farm}
      spec: {region: eu-north-1}
  object: *aws-workers
  expect: {verdict: deny, mentions: [s3Bucket]}

- name: the same workers once it has one
  cluster:
    - *ignition
    - *aws-flatcar
    - *cluster
    - {<<: *aws-cluster, spec: {region: eu-north-1, s3Bucket: {name: orchard-ignition, presignedURLDuration: 1h}}}
  object: *aws-workers
  expect: {verdict: allow}
