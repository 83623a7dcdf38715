# KubeVirt: each rule's example, and its look-alikes.

- rule: kubevirt-refused-vm
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              template: {spec: {domain: {devices: {disks: [{name: root}]}}, volumes: [{name: system}]}}
  expect: {verdict: deny, mentions: [no volume is called "root"]}
  passesWith:
    object:
      spec: {template: {spec: {virtualMachineTemplate: {spec: {template: {spec: {volumes: [{name: root}]}}}}}}}

- name: an interface and a network have different names
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              template: {spec: {domain: {devices: {interfaces: [{name: default}]}}, networks: [{name: pod}]}}
  expect: {verdict: deny, mentions: [no network is called "default", no interface is called "pod"]}

- name: no volume uses a data volume template
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              dataVolumeTemplates: [{metadata: {name: root}}]
              template: {spec: {volumes: [{name: root, dataVolume: {name: system}}]}}
  expect: {verdict: deny, mentions: [no volume uses the data volume "root"]}

- name: a disk has the name of the provider's
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec: {runStrategy: Always, template: {spec: {domain: {devices: {disks: [{name: cloudinitvolume}]}}}}}
  expect: {verdict: deny, mentions: [adds a disk of its own]}

- name: both ways to start a VM are set
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template: {spec: {virtualMachineTemplate: {spec: {runStrategy: Always, running: true, template: {spec: {}}}}}}
  expect: {verdict: deny, mentions: [remove running]}

- name: a volume needs no disk, and a CD-ROM drive no volume
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              template: {spec: {domain: {devices: {disks: [{name: tools, cdrom: {}}]}}, volumes: [{name: root}]}}
  expect: {verdict: allow}

- name: a variable stands for the volumes
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              template: {spec: {domain: {devices: {disks: [{name: root}]}}, volumes: '${VOLUMES}'}}
  expect: {verdict: allow}

- rule: kubevirt-stopped-vm
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {virtualMachineTemplate: {spec: {runStrategy: Manual, template: {spec: {}}}}}}}
  expect: {verdict: warn, mentions: [nothing starts this VM]}
  passesWith: {object: {spec: {template: {spec: {virtualMachineTemplate: {spec: {runStrategy: Always}}}}}}}

- name: a VM is not running
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {virtualMachineTemplate: {spec: {running: false, template: {spec: {}}}}}}}
  expect: {verdict: warn, mentions: ['write runStrategy: Always in its place']}

- name: a VM has no run strategy
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              dataVolumeTemplates: []
              template: {spec: {domain: {devices: {disks: [{name: root}]}}, volumes: [{name: root}]}}
  expect: {verdict: warn, mentions: ['set runStrategy: Always']}

- rule: kubevirt-own-cloud-init
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              template:
                spec: {volumes: [{name: root}, {name: network, cloudInitNoCloud: {networkData: 'version: 2'}}]}
  expect: {verdict: warn, mentions: [in place of the bootstrap data]}
  passesWith:
    object:
      spec: {template: {spec: {virtualMachineTemplate: {spec: {template: {spec: {volumes: [{name: root}]}}}}}}}

- rule: kubevirt-masquerade
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              template:
                spec: {domain: {devices: {interfaces: [{name: pod, masquerade: {}}]}}, networks: [{name: pod}]}
  expect: {verdict: warn, mentions: [every node has the same address]}
  passesWith:
    object:
      spec:
        template:
          spec:
            virtualMachineTemplate:
              spec: {template: {spec: {domain: {devices: {interfaces: [{name: pod, bridge: {}}]}}}}}

- name: nodes talk over a second interface
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              template:
                spec:
                  domain: {devices: {interfaces: [{name: pod, masquerade: {}}, {name: lan}]}}
                  networks: [{name: pod}, {name: lan}]
  expect: {verdict: allow}

- rule: kubevirt-shared-disk
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              template:
                spec: {domain: {devices: {disks: [{name: root}]}}, volumes: [{name: root, dataVolume: {name: root}}]}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      replicas: 3
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: nodes}
  expect: {verdict: warn, mentions: [all 3 machines use the one claim "root"]}
  passesWith:
    object:
      spec: {template: {spec: {virtualMachineTemplate: {spec: {dataVolumeTemplates: [{metadata: {name: root}}]}}}}}

- name: a read-only disk can be shared
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      replicas: 3
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              template:
                spec:
                  domain: {devices: {disks: [{name: root, disk: {readonly: true}}]}}
                  volumes: [{name: root, dataVolume: {name: root}}]
  expect: {verdict: allow}

- rule: kubevirt-service-in-other-namespace
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: nodes}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtCluster
    metadata: {name: shop}
    spec: {controlPlaneServiceTemplate: {metadata: {namespace: front}}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {virtualMachineTemplate: {metadata: {namespace: vms}}}}}
  expect: {verdict: warn, mentions: ['its namespace, "front"']}
  passesWith:
    cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: shop}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtCluster, name: shop}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: KubevirtCluster
      metadata: {name: shop}
      spec: {controlPlaneServiceTemplate: {metadata: {namespace: front}}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: KubevirtMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {virtualMachineTemplate: {metadata: {namespace: front}}}}}

- name: the other cluster's Secret names the Service's namespace
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: nodes}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtCluster
    metadata: {name: shop}
    spec: {infraClusterSecretRef: {name: infra}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {virtualMachineTemplate: {metadata: {namespace: vms}}}}}
  expect: {verdict: allow}

- rule: kubevirt-node-port-endpoint
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: nodes}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtCluster
    metadata: {name: shop}
    spec: {infraClusterSecretRef: {name: infra}, controlPlaneServiceTemplate: {spec: {type: NodePort}}}
  expect: {verdict: warn, mentions: [write LoadBalancer]}
  passesWith:
    cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: shop}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtCluster, name: shop}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: KubevirtCluster
      metadata: {name: shop}
      spec: {infraClusterSecretRef: {name: infra}, controlPlaneServiceTemplate: {spec: {type: LoadBalancer}}}

- name: on the same cluster its address can be reached
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: nodes}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtCluster
    metadata: {name: shop}
    spec: {controlPlaneServiceTemplate: {spec: {type: NodePort}}}
  expect: {verdict: allow}

- name: CPUs and memory stand beside an instance type
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              instancetype: {name: u1.medium}
              template: {spec: {domain: {cpu: {cores: 2}, resources: {requests: {memory: 4Gi}}}}}
  expect: {verdict: deny, mentions: [sets cpu.cores too, sets resources.requests.memory too]}

- name: an instance type leaves room for a CPU model and for storage
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: KubevirtMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          virtualMachineTemplate:
            spec:
              runStrategy: Always
              instancetype: {name: u1.medium}
              template: {spec: {domain: {cpu: {model: host-model, cores: 0}, resources: {limits: {ephemeral-storage: 2Gi}}}}}
  expect: {verdict: allow}
