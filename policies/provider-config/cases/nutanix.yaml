# Nutanix: each rule's example, and its look-alikes.

- rule: nutanix-below-minimum
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {systemDiskSize: 20G}}}
  expect: {verdict: deny, mentions: [write at least 20Gi]}
  passesWith: {object: {spec: {template: {spec: {systemDiskSize: 20Gi}}}}}

- name: memory has no unit, and a data disk is tiny
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {memorySize: 4096, dataDisks: [{diskSize: 500Mi}]}}}
  expect: {verdict: deny, mentions: [at least 2Gi, at least 1Gi]}

- name: a size is still a variable
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {memorySize: '${MEMORY}'}}}
  expect: {verdict: allow}

- rule: nutanix-invalid-data-disk
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          dataDisks:
          - {deviceProperties: {adapterType: SCSI, deviceIndex: 1}}
          - {deviceProperties: {adapterType: SCSI, deviceIndex: 1}}
  expect: {verdict: deny, mentions: [another disk has the index 1]}
  passesWith:
    object:
      spec:
        template:
          spec:
            dataDisks:
            - {deviceProperties: {adapterType: SCSI, deviceIndex: 1}}
            - {deviceProperties: {adapterType: SCSI, deviceIndex: 2}}

- name: a CD-ROM drive is on SCSI
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {dataDisks: [{deviceProperties: {deviceType: CDRom, adapterType: SCSI}}]}}}
  expect: {verdict: deny, mentions: [write IDE]}

- name: the index 0 is the next free one
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          dataDisks:
          - {deviceProperties: {adapterType: SCSI, deviceIndex: 0}}
          - {deviceProperties: {adapterType: SCSI, deviceIndex: 0}}
  expect: {verdict: allow}

- rule: nutanix-no-placement
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: NutanixMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {memorySize: 4Gi}}}
  expect: {verdict: warn, mentions: [without a subnet and a cluster]}
  passesWith: {object: {spec: {template: {spec: {failureDomain: rack-1}}}}}

- name: a control plane has failure domains
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: NutanixMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {memorySize: 4Gi}}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: NutanixCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixCluster
    metadata: {name: shop}
    spec: {controlPlaneFailureDomains: [{name: rack-1}]}
  expect: {verdict: allow}

- name: a control plane has none
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: NutanixMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {memorySize: 4Gi}}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: NutanixCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixCluster
    metadata: {name: shop}
    spec: {controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}}
  expect: {verdict: warn, mentions: [without a subnet and a cluster]}
