# EKS: each rule's example, and its look-alikes.

- rule: eks-single-zone
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: AWSManagedControlPlane
    metadata: {name: demo-control-plane}
    spec: {network: {vpc: {availabilityZoneUsageLimit: 1}}}
  expect: {verdict: deny, mentions: [EKS needs subnets in two zones]}
  passesWith: {object: {spec: {network: {vpc: {availabilityZoneUsageLimit: 2}}}}}

- name: the listed subnets share a zone
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: AWSManagedControlPlane
    metadata: {name: demo-control-plane}
    spec:
      network:
        subnets:
          - {availabilityZone: eu-west-1a, cidrBlock: 10.0.0.0/24, isPublic: true}
          - {availabilityZone: eu-west-1a, cidrBlock: 10.0.1.0/24}
  expect: {verdict: deny, mentions: [eks-single-zone, add a subnet in another zone]}

- name: the zones of existing subnets are not known
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: AWSManagedControlPlane
    metadata: {name: demo-control-plane}
    spec: {network: {vpc: {id: vpc-1}, subnets: [{id: subnet-1}, {id: subnet-2}]}}
  expect: {verdict: allow}

- rule: eks-endpoint-access
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: AWSManagedControlPlane
    metadata: {name: demo-control-plane}
    spec: {endpointAccess: {publicCIDRs: [203.0.113.7]}}
  expect: {verdict: deny, mentions: [cannot parse this]}
  passesWith: {object: {spec: {endpointAccess: {publicCIDRs: [203.0.113.7/32]}}}}

- name: no endpoint at all
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: AWSManagedControlPlane
    metadata: {name: demo-control-plane}
    spec: {endpointAccess: {public: false}}
  expect: {verdict: warn, mentions: [eks-endpoint-access, 'set private: true']}

- rule: eks-service-range
  object: &awsmanaged-control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: AWSManagedControlPlane
    metadata: {name: demo-control-plane}
    spec: {}
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedCluster, name: demo}
        controlPlaneRef:
          apiGroup: controlplane.cluster.x-k8s.io
          kind: AWSManagedControlPlane
          name: demo-control-plane
        clusterNetwork: {services: {cidrBlocks: [10.0.0.0/16]}}
  expect: {verdict: warn, mentions: [10.0.0.0/16 overlaps the VPC]}
  passesWith:
    cluster:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Cluster
        metadata: {name: demo}
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedCluster, name: demo}
          controlPlaneRef:
            apiGroup: controlplane.cluster.x-k8s.io
            kind: AWSManagedControlPlane
            name: demo-control-plane
          clusterNetwork: {services: {cidrBlocks: [10.96.0.0/12]}}

- name: a service range is too wide
  object: *awsmanaged-control-plane
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedCluster, name: demo}
        controlPlaneRef:
          apiGroup: controlplane.cluster.x-k8s.io
          kind: AWSManagedControlPlane
          name: demo-control-plane
        clusterNetwork: {services: {cidrBlocks: [10.128.0.0/9]}}
  expect: {verdict: warn, mentions: [eks-service-range, not a private range from /12 to /24]}

- rule: eks-amazon-linux-2
  object: &machine-deployment
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
          version: v1.33.0
  cluster:
    - &awsmachine-template
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {}}}
    - &cluster
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedCluster, name: demo}
        controlPlaneRef:
          apiGroup: controlplane.cluster.x-k8s.io
          kind: AWSManagedControlPlane
          name: demo-control-plane
    - *awsmanaged-control-plane
  expect: {verdict: deny, mentions: [no image is found]}
  passesWith:
    cluster:
      - &awsmachine-template-2
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {ami: {eksLookupType: AmazonLinux2023}}}}
      - *cluster
      - *awsmanaged-control-plane

- name: Kubernetes 1.32 still has Amazon Linux 2
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
          version: v1.32.3
  cluster:
    - *awsmachine-template
    - *cluster
    - *awsmanaged-control-plane
  expect: {verdict: allow}

- name: an image is named by id
  object: *machine-deployment
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {ami: {id: ami-1}}}}
    - *cluster
    - *awsmanaged-control-plane
  expect: {verdict: allow}

- name: the control plane has a look-up of its own
  object: *machine-deployment
  cluster:
    - *awsmachine-template
    - *cluster
    - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: AWSManagedControlPlane
      metadata: {name: demo-control-plane}
      spec: {imageLookupBaseOS: ubuntu-24.04}
  expect: {verdict: allow}

- name: a launch template's look-up ignores amiType
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedMachinePool, name: nodes}
          version: v1.33.0
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSManagedMachinePool
      metadata: {name: nodes}
      spec: {amiType: AL2023_x86_64_STANDARD, awsLaunchTemplate: {instanceType: m6i.large}}
    - *cluster
    - *awsmanaged-control-plane
  expect: {verdict: deny, mentions: [eks-amazon-linux-2, spec.awsLaunchTemplate.ami.eksLookupType]}

- name: a node group has the default type and its cluster's version
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedMachinePool, name: nodes}}
  cluster:
    - &awsmanaged-machine-pool
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSManagedMachinePool
      metadata: {name: nodes}
      spec: {}
    - *cluster
    - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: AWSManagedControlPlane
      metadata: {name: demo-control-plane}
      spec: {version: v1.33}
  expect: {verdict: warn, mentions: [eks-amazon-linux-2, such as AL2023_x86_64_STANDARD]}

- name: a pool's version is raised before its image is changed
  oldObject:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: nodes}
          version: v1.32.0
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: nodes}
          version: v1.33.0
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachinePool
      metadata: {name: nodes}
      spec: {awsLaunchTemplate: {instanceType: m6i.large}}
    - *cluster
    - *awsmanaged-control-plane
  expect: {verdict: warn, mentions: [eks-amazon-linux-2, no image is found]}

- rule: eks-bootstrap-for-other-image
  object: &machine-deployment-2
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: EKSConfigTemplate, name: nodes}}
          version: v1.32.0
  cluster:
    - *awsmachine-template-2
    - apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
      kind: EKSConfigTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {}}}
    - *cluster
    - *awsmanaged-control-plane
  expect: {verdict: warn, mentions: [runs bootstrap.sh]}
  passesWith: {object: {spec: {template: {spec: {bootstrap: {configRef: {kind: NodeadmConfigTemplate}}}}}}}

- name: the config runs a command of its own
  object: *machine-deployment-2
  cluster:
    - *awsmachine-template-2
    - apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
      kind: EKSConfigTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {boostrapCommandOverride: nodeadm init}}}
    - *cluster
    - *awsmanaged-control-plane
  expect: {verdict: allow}

- name: nodeadm on Amazon Linux 2
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: NodeadmConfigTemplate, name: nodes}}
          version: v1.32.0
  cluster:
    - *awsmachine-template
    - *cluster
    - *awsmanaged-control-plane
  expect: {verdict: warn, mentions: [eks-bootstrap-for-other-image, which Amazon Linux 2 lacks]}

- rule: eks-half-scaling
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSManagedMachinePool
    metadata: {name: nodes}
    spec: {scaling: {maxSize: 3}}
  expect: {verdict: warn, mentions: [crashes on a maxSize without a minSize]}
  passesWith: {object: {spec: {scaling: {minSize: 1}}}}

- rule: eks-wrong-architecture
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSManagedMachinePool
    metadata: {name: nodes}
    spec: {instanceType: c6gn.large, amiType: AL2023_x86_64_STANDARD}
  expect: {verdict: warn, mentions: [AL2023_ARM_64_STANDARD]}
  passesWith: {object: {spec: {amiType: AL2023_ARM_64_STANDARD}}}

- name: a GPU family that starts with g is for x86
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSManagedMachinePool
    metadata: {name: nodes}
    spec: {instanceType: g4dn.xlarge, amiType: AL2023_x86_64_STANDARD}
  expect: {verdict: allow}

- rule: eks-node-group-bootstrap
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: NodeadmConfig
    metadata: {name: nodes}
    spec: {kubelet: {flags: [--max-pods=50]}}
  cluster:
    - &machine-pool
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachinePool
      metadata: {name: nodes}
      spec:
        clusterName: demo
        template:
          spec:
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedMachinePool, name: nodes}
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: NodeadmConfig, name: nodes}}
    - *awsmanaged-machine-pool
  expect: {verdict: warn, mentions: [nothing of this config reaches]}
  passesWith:
    cluster:
      - *machine-pool
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSManagedMachinePool
        metadata: {name: nodes}
        spec: {awsLaunchTemplate: {ami: {id: ami-1}}}

- name: an empty config loses nothing
  object: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: NodeadmConfig, metadata: {name: nodes}, spec: {}}
  cluster:
    - *machine-pool
    - *awsmanaged-machine-pool
  expect: {verdict: allow}

- name: a launch template has no bootstrap data
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedMachinePool, name: nodes}
          bootstrap: {dataSecretName: ''}
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSManagedMachinePool
      metadata: {name: nodes}
      spec: {awsLaunchTemplate: {ami: {id: ami-1}}}
  expect: {verdict: warn, mentions: [eks-node-group-bootstrap, makes no launch template]}

- rule: needs-managed-control-plane
  object: &machine-deployment-3
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: EKSConfigTemplate, name: nodes}}
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo-control-plane}
  expect: {verdict: deny, mentions: [EKSConfigTemplate works only with AWSManagedControlPlane]}
  passesWith: {object: {spec: {template: {spec: {bootstrap: {configRef: {kind: KubeadmConfigTemplate}}}}}}}

- name: a managed cluster under kubeadm
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: demo}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPManagedCluster, name: demo}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo-control-plane}
  expect: {verdict: deny, mentions: [needs-managed-control-plane, this Cluster has KubeadmControlPlane]}

- name: a Cluster has no control plane yet
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: demo}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedCluster, name: demo}}
  expect: {verdict: allow}

- rule: eks-no-image
  object: *machine-deployment-3
  cluster:
    - *awsmachine-template
  expect: {verdict: deny, mentions: [finds no image without a version]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {ami: {id: ami-1}}}}

- name: a pool's image id is removed before its MachinePool gets a version
  oldObject:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachinePool
    metadata: {name: nodes}
    spec: {awsLaunchTemplate: {instanceType: m6i.large, ami: {id: ami-1}}}
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachinePool
    metadata: {name: nodes}
    spec: {awsLaunchTemplate: {instanceType: m6i.large}}
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachinePool
      metadata: {name: nodes}
      spec:
        clusterName: demo
        template:
          spec:
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: nodes}
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: EKSConfig, name: nodes}}
  expect: {verdict: warn, mentions: [eks-no-image, finds no image without a version]}

- rule: eks-launch-template-conflict
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSManagedMachinePool
    metadata: {name: nodes}
    spec: {awsLaunchTemplate: {spotMarketOptions: {}}}
  expect: {verdict: warn, mentions: ['set capacityType: spot instead']}
  passesWith: {object: {spec: {awsLaunchTemplate: {spotMarketOptions: null}, capacityType: spot}}}

- name: remote access beside a launch template
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSManagedMachinePool
    metadata: {name: nodes}
    spec: {awsLaunchTemplate: {}, remoteAccess: {sshKeyName: ops}}
  expect: {verdict: warn, mentions: [eks-launch-template-conflict, awsLaunchTemplate.sshKeyName]}

- name: a custom image without a launch template
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSManagedMachinePool
    metadata: {name: nodes}
    spec: {amiType: CUSTOM}
  expect: {verdict: warn, mentions: [eks-launch-template-conflict, awsLaunchTemplate.ami.id]}

- rule: eks-kube-proxy-version
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: AWSManagedControlPlane
    metadata: {name: demo-control-plane}
    spec: {version: v1.33, addons: [{name: kube-proxy, version: v1.28.2-eksbuild.2}]}
  expect: {verdict: warn, mentions: [EKS 1.33 offers no kube-proxy 1.28]}
  passesWith: {object: {spec: {addons: [{name: kube-proxy, version: v1.33.0-eksbuild.2}]}}}

- name: the add-on follows after an upgrade
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: AWSManagedControlPlane
    metadata: {name: demo-control-plane}
    spec: {version: v1.29, addons: [{name: kube-proxy, version: v1.28.2-eksbuild.2}]}
  expect: {verdict: allow}

- rule: managed-pool-label
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSManagedMachinePool
    metadata: {name: nodes}
    spec: {labels: {node-role.kubernetes.io/worker: ''}}
  expect: {verdict: warn, mentions: [may not set "node-role.kubernetes.io/worker"]}
  passesWith: {object: {spec: {labels: {example.com/role: worker, node-role.kubernetes.io/worker: null}}}}

- name: an EKSConfig's kubelet flags are judged
  policy: kubeadm-config
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: EKSConfigTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {kubeletExtraArgs: {node-labels: node-role.kubernetes.io/worker=}}}}
  expect: {verdict: warn, mentions: ['node-label: spec.template.spec.kubeletExtraArgs']}

- name: a NodeadmConfig's kubelet flags are judged
  policy: kubeadm-config
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: NodeadmConfig
    metadata: {name: nodes}
    spec: {kubelet: {flags: [--node-labels=node-role.kubernetes.io/worker=]}}
  expect: {verdict: warn, mentions: ['node-label: spec.kubelet.flags[0]']}
