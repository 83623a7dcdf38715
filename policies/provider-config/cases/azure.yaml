# Azure and AKS: each rule's example, and its look-alikes.

- rule: azure-overlapping-subnets
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: demo}
    spec: {networkSpec: {subnets: [{cidrBlocks: [10.0.0.0/16]}, {cidrBlocks: [10.0.1.0/24]}]}}
  expect: {verdict: warn, mentions: [overlaps another subnet's "10.0.0.0/16"]}
  passesWith: {object: {spec: {networkSpec: {subnets: [{cidrBlocks: [10.0.0.0/24]}, {cidrBlocks: [10.0.1.0/24]}]}}}}

- rule: azure-duplicate-priority
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: demo}
    spec:
      networkSpec:
        subnets: [{role: control-plane, securityGroup: {securityRules: [{priority: 100}, {priority: 100}]}}]
  expect: {verdict: warn, mentions: [another rule has the priority 100]}
  passesWith:
    object:
      spec:
        networkSpec:
          subnets: [{role: control-plane, securityGroup: {securityRules: [{priority: 100}, {priority: 101}]}}]

- name: each direction has priorities of its own
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: demo}
    spec:
      networkSpec:
        subnets:
          - role: control-plane
            securityGroup: {securityRules: [{priority: 100}, {priority: 100, direction: Outbound}]}
  expect: {verdict: allow}

- name: a rule takes the priority of SSH
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: demo}
    spec:
      networkSpec:
        subnets: [{role: control-plane, securityGroup: {securityRules: [{priority: 2200, destinationPorts: '443'}]}}]
  expect: {verdict: warn, mentions: [azure-duplicate-priority, the provider's rule for SSH]}

- name: a rule for SSH replaces that of the provider
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: demo}
    spec:
      networkSpec:
        subnets: [{role: control-plane, securityGroup: {securityRules: [{priority: 2200, destinationPorts: '22'}]}}]
  expect: {verdict: allow}

- rule: azure-no-outbound-access
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: demo}
    spec: {networkSpec: {apiServerLB: {type: Internal}}}
  expect: {verdict: warn, mentions: [add controlPlaneOutboundLB]}
  passesWith: {object: {spec: {networkSpec: {controlPlaneOutboundLB: {frontendIPsCount: 1}}}}}

- name: an existing network may have a firewall
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: demo}
    spec: {networkSpec: {apiServerLB: {type: Internal}, vnet: {resourceGroup: shared}}}
  expect: {verdict: allow}

- rule: azure-dns-label
  object: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster, metadata: {name: 1st}, spec: {}}
  expect: {verdict: warn, mentions: [starts with a digit]}
  passesWith:
    object:
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {dnsName: first.westeurope.cloudapp.azure.com}}]}}}

- rule: azure-single-cpu
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {vmSize: Standard_B1ms}}}
  expect: {verdict: deny, mentions: [a size with one vCPU]}
  passesWith: {object: {spec: {template: {spec: {vmSize: Standard_B2ms}}}}}

- name: the number in an old size's name is not its vCPUs
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {vmSize: Standard_DS11-1_v2}}}
  expect: {verdict: allow}

- rule: azure-unfit-size
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {vmSize: Standard_D2_v3, osDisk: {managedDisk: {storageAccountType: Premium_LRS}}}}}
  expect: {verdict: warn, mentions: [cannot use premium disks]}
  passesWith: {object: {spec: {template: {spec: {vmSize: Standard_D2s_v3}}}}}

- name: an old size has its S in the family
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {vmSize: Standard_DS2_v2, osDisk: {managedDisk: {storageAccountType: Premium_LRS}}}}}
  expect: {verdict: allow}

- name: a size has no local disk
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachinePool
    metadata: {name: nodes}
    spec: {template: {vmSize: Standard_D4s_v5, osDisk: {diffDiskSettings: {option: Local}}}}
  expect: {verdict: warn, mentions: [azure-unfit-size, has no local disk]}

- name: generation 4 for AMD has a local disk
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {vmSize: Standard_D4as_v4, osDisk: {diffDiskSettings: {option: Local}}}}}
  expect: {verdict: allow}

- name: an Arm size has the default image
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {vmSize: Standard_D2ps_v5}}}
  expect: {verdict: warn, mentions: [azure-unfit-size, is an Arm size]}

- rule: azure-ephemeral-disk
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {osDisk: {diffDiskSettings: {option: Local}}, spotVMOptions: {evictionPolicy: Deallocate}}}}
  expect: {verdict: warn, mentions: [write Delete]}
  passesWith: {object: {spec: {template: {spec: {spotVMOptions: {evictionPolicy: Delete}}}}}}

- rule: azure-small-os-disk
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {osDisk: {osType: Windows, diskSizeGB: 30}}}}
  expect: {verdict: warn, mentions: [needs 127 GiB]}
  passesWith: {object: {spec: {template: {spec: {osDisk: {diskSizeGB: 128}}}}}}

- name: the size of another image is not known
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {osDisk: {osType: Windows, diskSizeGB: 30}, image: {id: small}}}}
  expect: {verdict: allow}

- rule: azure-unknown-zone
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachineTemplate, name: nodes}
          failureDomain: '1'
  cluster:
    - &cluster
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: demo}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureCluster
      metadata: {name: demo}
      spec: {location: westus}
  expect: {verdict: warn, mentions: [the region "westus" has no zones]}
  passesWith:
    cluster:
      - *cluster
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureCluster
        metadata: {name: demo}
        spec: {location: westus2}

- name: a zone is written with its region
  object: &machine-pool
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedMachinePool, name: nodes}
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureManagedMachinePool
      metadata: {name: nodes}
      spec: {availabilityZones: [westus2-1]}
  expect: {verdict: warn, mentions: [azure-unknown-zone, no zone "westus2-1"]}

- rule: azure-ambiguous-subnet
  object: &machine-deployment
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachineTemplate, name: nodes}}
  cluster:
    - &azure-machine-template
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {}}}
    - *cluster
    - &azure-cluster
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureCluster
      metadata: {name: demo}
      spec: {networkSpec: {subnets: [{name: blue, role: node}, {name: green, role: node}]}}
  expect: {verdict: deny, mentions: [several node subnets]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {networkInterfaces: [{subnetName: blue}]}}}
      - *cluster
      - *azure-cluster

- name: a variable stands for the interfaces
  object: *machine-deployment
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {networkInterfaces: '${INTERFACES}'}}}
    - *cluster
    - *azure-cluster
  expect: {verdict: allow}

- name: the older field names the subnet
  object: *machine-deployment
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {subnetName: blue}}}
    - *cluster
    - *azure-cluster
  expect: {verdict: allow}

- rule: azure-unknown-subnet
  object: *machine-deployment
  cluster:
    - &azure-machine-template-2
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {subnetName: green}}}
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureCluster
      metadata: {name: demo}
      spec: {networkSpec: {subnets: [{name: blue, role: node}]}}
  expect: {verdict: warn, mentions: [has no subnet "green"]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {subnetName: blue}}}
      - *cluster
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureCluster
        metadata: {name: demo}
        spec: {networkSpec: {subnets: [{name: blue, role: node}]}}

- name: an existing network may have more subnets
  object: *machine-deployment
  cluster:
    - *azure-machine-template-2
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureCluster
      metadata: {name: demo}
      spec: {networkSpec: {subnets: [{name: blue, role: node}], vnet: {resourceGroup: shared}}}
  expect: {verdict: allow}

- rule: azure-stale-cloud-config
  object: &kubeadm-config-template
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          files:
            - path: /etc/kubernetes/azure.json
              contentFrom: {secret: {name: old-azure-json, key: worker-node-azure.json}}
  cluster:
    - &machine-deployment-2
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: nodes}
      spec:
        clusterName: demo
        template:
          spec:
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachineTemplate, name: nodes}
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: nodes}}
    - *azure-machine-template
  expect: {verdict: warn, mentions: [write "nodes-azure-json"]}
  passesWith:
    object:
      spec:
        template:
          spec:
            files:
              - path: /etc/kubernetes/azure.json
                contentFrom: {secret: {name: nodes-azure-json, key: worker-node-azure.json}}

- name: the other template is still there
  object: *kubeadm-config-template
  cluster:
    - *machine-deployment-2
    - *azure-machine-template
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachineTemplate
      metadata: {name: old}
      spec: {template: {spec: {}}}
  expect: {verdict: allow}

- rule: azure-missing-data-disk
  object: &kubeadm-control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachineTemplate, name: nodes}}
      kubeadmConfigSpec: {diskSetup: {filesystems: [{device: /dev/disk/azure/scsi1/lun0}]}}
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {dataDisks: [{lun: 1}]}}}
  expect: {verdict: warn, mentions: [no data disk at LUN 0]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {dataDisks: [{lun: 0}]}}}

- name: a disk gets the first free LUN
  object: *kubeadm-control-plane
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {dataDisks: [{lun: 1}, {nameSuffix: etcd}]}}}
  expect: {verdict: allow}

- rule: aks-system-pool
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureManagedMachinePool
    metadata: {name: nodes}
    spec: {mode: System, scaling: {minSize: 0, maxSize: 3}}
  expect: {verdict: warn, mentions: [a system pool that can be empty]}
  passesWith: {object: {spec: {mode: User}}}

- name: a system pool on Spot instances
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureManagedMachinePool
    metadata: {name: nodes}
    spec: {mode: System, scaleSetPriority: Spot}
  expect: {verdict: warn, mentions: [aks-system-pool, write Regular]}

- rule: aks-pool-replicas
  object: *machine-pool
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureManagedMachinePool
      metadata: {name: nodes}
      spec: {scaling: {minSize: 2, maxSize: 5}}
  expect: {verdict: warn, mentions: [below the pool's minSize of 2]}
  passesWith: {object: {spec: {replicas: 2}}}

- rule: aks-pool-version
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedMachinePool, name: nodes}
          version: v1.33.3
  cluster:
    - &cluster-2
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedCluster, name: demo}
        controlPlaneRef:
          apiGroup: infrastructure.cluster.x-k8s.io
          kind: AzureManagedControlPlane
          name: demo-control-plane
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureManagedControlPlane
      metadata: {name: demo-control-plane}
      spec: {version: v1.33.2}
  expect: {verdict: warn, mentions: [later than the control plane's 1.33.2]}
  passesWith: {object: {spec: {template: {spec: {version: v1.33.2}}}}}

- rule: aks-service-range
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureManagedControlPlane
    metadata: {name: demo-control-plane}
    spec: {virtualNetwork: {subnet: {cidrBlock: 10.0.2.0/24}}}
  cluster:
    - *cluster-2
  expect: {verdict: warn, mentions: [overlaps the service range 10.0.0.0/16]}
  passesWith:
    cluster:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Cluster
        metadata: {name: demo}
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedCluster, name: demo}
          controlPlaneRef:
            apiGroup: infrastructure.cluster.x-k8s.io
            kind: AzureManagedControlPlane
            name: demo-control-plane
          clusterNetwork: {services: {cidrBlocks: [192.168.0.0/16]}}

- rule: azure-pool-location
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachinePool, name: nodes}}
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachinePool
      metadata: {name: nodes}
      spec: {location: eastus}
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureCluster
      metadata: {name: demo}
      spec: {location: westeurope}
  expect: {verdict: warn, mentions: [write "westeurope"]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureMachinePool
        metadata: {name: nodes}
        spec: {location: West Europe}
      - *cluster
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureCluster
        metadata: {name: demo}
        spec: {location: westeurope}

- rule: azure-internal-hairpin
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec: {}
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo-control-plane}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureCluster
      metadata: {name: demo}
      spec: {networkSpec: {apiServerLB: {type: Internal}, controlPlaneOutboundLB: {frontendIPsCount: 1}}}
  expect: {verdict: warn, mentions: [cannot reach itself]}
  passesWith:
    object: {spec: {kubeadmConfigSpec: {preKubeadmCommands: [echo 127.0.0.1 apiserver.demo.capz.io >>/etc/hosts]}}}

- rule: azure-long-name
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: demo}
    spec:
      networkSpec:
        subnets:
          - name: nodes
            role: node
            natGateway: {name: &long-name gateway-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}
  expect: {verdict: warn, mentions: [shorten this to 76]}
  passesWith: {object: {spec: {networkSpec: {subnets: [{name: nodes, role: node, natGateway: {name: gateway}}]}}}}

- name: a gateway's address has a short name of its own
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: demo}
    spec: {networkSpec: {subnets: [{name: nodes, role: node, natGateway: {name: *long-name, ip: {name: outbound}}}]}}
  expect: {verdict: allow}
