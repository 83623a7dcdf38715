# Each rule's example, and its edges.

- rule: image-format
  cluster:
    - &flatcar
      <<: &aws {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, metadata: {name: nodes}}
      spec: {template: {spec: {imageLookupBaseOS: flatcar-stable}}}
  object: &cloud-config
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: nodes}}
    spec:
      machineTemplate: &on-aws {spec: {infrastructureRef: &aws-ref {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}}
  expect: {verdict: deny, mentions: ['spec.kubeadmConfigSpec.format: AWSMachineTemplate "nodes": image "flatcar-stable"']}
  passesWith: &to-ignition {object: {spec: {kubeadmConfigSpec: {format: ignition}}}}

- rule: kubevirt-check-skipped
  cluster:
    - <<: *control-plane
      spec:
        kubeadmConfigSpec: {format: ignition}
        machineTemplate: {spec: {infrastructureRef: {<<: *aws-ref, kind: KubevirtMachineTemplate}}}
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {virtualMachineBootstrapCheck: {checkStrategy: ssh}}}}
  expect: {verdict: warn, mentions: [capk]}
  passesWith: {object: {spec: {template: {spec: {virtualMachineBootstrapCheck: {checkStrategy: none}}}}}}

- rule: aws-ignition-bucket
  cluster:
    - &cluster
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {<<: *aws-ref, kind: AWSCluster, name: demo}}
    - &no-bucket {<<: *aws, kind: AWSCluster, metadata: {name: demo}, spec: {region: eu-north-1}}
    - *flatcar
  object: &ignition
    <<: *control-plane
    metadata: {name: nodes, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {machineTemplate: *on-aws, kubeadmConfigSpec: {format: ignition}}
  expect: {verdict: deny, mentions: ['AWSCluster "demo"', s3Bucket]}
  passesWith: {cluster: [*cluster, {<<: *no-bucket, spec: {region: eu-north-1, s3Bucket: {name: demo-ignition}}}, *flatcar]}

- rule: aws-ignition-mismatch
  cluster: [{<<: *aws, spec: {template: {spec: {ignition: {version: "3.4"}}}}}]
  object: *cloud-config
  expect: {verdict: deny, mentions: [boots on no image]}
  passesWith: *to-ignition

- rule: aws-secret-include
  settings: &broken {brokenIncludeImages: [ami-0123456789abcdef0]}
  object: &listed {<<: *aws, spec: {template: {spec: {ami: {id: ami-0123456789abcdef0}}}}}
  expect: {verdict: deny, mentions: [image-builder, insecureSkipSecretsManager]}
  passesWith: {object: {spec: {template: {spec: {ami: {id: ami-0fedcba9876543210}}}}}}

- rule: amazon-linux-2023
  object: {<<: *aws, spec: {template: {spec: {ami: {eksLookupType: AmazonLinux2023}}}}}
  expect: {verdict: deny, mentions: [insecureSkipSecretsManager]}
  passesWith: {object: {spec: {template: {spec: {cloudInit: {insecureSkipSecretsManager: true}}}}}}

- rule: aws-ignition-version
  object: {<<: *aws, spec: {template: {spec: {ignition: {proxy: {httpsProxy: "http://proxy.example.com:3128"}}}}}}
  expect: {verdict: deny, mentions: [spec.template.spec.ignition.proxy]}
  passesWith: {object: {spec: {template: {spec: {ignition: {version: "3.4"}}}}}}

- rule: aws-plaintext-user-data
  settings: {rules: {aws-plaintext-user-data: warn}}
  object: {<<: *aws, spec: {template: {spec: {cloudInit: {insecureSkipSecretsManager: true}}}}}
  expect: {verdict: warn, mentions: [instance metadata]}
  passesWith: {object: {spec: {template: {spec: {cloudInit: null}}}}}

- name: the bootstrap template is applied last, and the finding is on its format
  cluster:
    - *flatcar
    - &workers
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: nodes}
      spec:
        template:
          spec:
            bootstrap: {configRef: &config-ref {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: nodes}}
            infrastructureRef: *aws-ref
  object: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, metadata: {name: nodes}}
  expect: {verdict: deny, mentions: ["image-format: spec.template.spec.format: AWSMachineTemplate"]}

- name: the request's template stands in for its stored copy
  cluster: [*flatcar, *workers, *config]
  oldObject: *config
  object: {<<: *config, spec: {template: {spec: {format: ignition}}}}
  expect: {verdict: allow}

- name: RKE2's format counts too
  cluster: [*flatcar, {<<: *config, kind: RKE2ConfigTemplate}]
  object: {<<: *workers, spec: {template: {spec: {bootstrap: {configRef: {<<: *config-ref, kind: RKE2ConfigTemplate}}, infrastructureRef: *aws-ref}}}}
  expect: {verdict: deny, mentions: ['in RKE2ConfigTemplate "nodes"']}

- name: an image id overrides a look-up by name
  cluster: [{<<: *aws, spec: {template: {spec: {imageLookupBaseOS: flatcar-stable, ami: {id: ami-0fedcba9876543210}}}}}]
  object: *cloud-config
  expect: {verdict: allow}

- name: an image's URL is not repeated whole
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: KubevirtMachineTemplate
      metadata: {name: nodes}
      spec:
        template:
          spec:
            virtualMachineTemplate:
              spec: {dataVolumeTemplates: [{spec: {source: {http: {url: "https://u:Zq7@example.com/flatcar.img?key=Zq7"}}}}]}
  object: {<<: *control-plane, spec: {machineTemplate: {spec: {infrastructureRef: {<<: *aws-ref, kind: KubevirtMachineTemplate}}}}}
  expect: {verdict: deny, mentions: ['"flatcar.img"'], never: [Zq7]}

- name: a listed image whose machines use Ignition needs no include
  settings: *broken
  cluster: [{<<: *control-plane, spec: {machineTemplate: *on-aws, kubeadmConfigSpec: {format: ignition}}}]
  object: *listed
  expect: {verdict: allow}

- name: unencrypted Ignition needs no bucket
  cluster: [*cluster, *no-bucket, &unencrypted {<<: *aws, spec: {template: {spec: {ignition: {storageType: UnencryptedUserData}}}}}]
  object: *ignition
  expect: {verdict: allow}

- name: cloud-config as unencrypted Ignition data boots
  cluster: [*unencrypted]
  object: *cloud-config
  expect: {verdict: warn, mentions: [bypasses the secret store]}

# Where the other providers keep their image

- name: Flatcar on Azure
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {image: {computeGallery: {name: flatcar-stable-amd64}}}}}
  object: {<<: *control-plane, spec: {machineTemplate: {spec: {infrastructureRef: {<<: *aws-ref, kind: AzureMachineTemplate}}}}}
  expect: {verdict: deny, mentions: [image-format]}

- name: Flatcar on GCP
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: GCPMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {imageFamily: projects/p/global/images/family/flatcar}}}
  object: {<<: *control-plane, spec: {machineTemplate: {spec: {infrastructureRef: {<<: *aws-ref, kind: GCPMachineTemplate}}}}}
  expect: {verdict: deny, mentions: [image-format]}

- name: Flatcar on Nutanix
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: NutanixMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {image: {type: name, name: flatcar}}}}
  object: {<<: *control-plane, spec: {machineTemplate: {spec: {infrastructureRef: {<<: *aws-ref, kind: NutanixMachineTemplate}}}}}
  expect: {verdict: deny, mentions: [image-format]}

- name: Flatcar on OpenStack
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {image: {filter: {name: flatcar}}}}}
  object: {<<: *control-plane, spec: {machineTemplate: {spec: {infrastructureRef: {<<: *aws-ref, kind: OpenStackMachineTemplate}}}}}
  expect: {verdict: deny, mentions: [image-format]}

- name: Flatcar on Proxmox
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: ProxmoxMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {templateSelector: {matchTags: [nodes, flatcar]}}}}
  object: {<<: *control-plane, spec: {machineTemplate: {spec: {infrastructureRef: {<<: *aws-ref, kind: ProxmoxMachineTemplate}}}}}
  expect: {verdict: deny, mentions: [image-format]}

- name: Flatcar on VSphere
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: VSphereMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {template: flatcar-stable}}}
  object: {<<: *control-plane, spec: {machineTemplate: {spec: {infrastructureRef: {<<: *aws-ref, kind: VSphereMachineTemplate}}}}}
  expect: {verdict: deny, mentions: [image-format]}
