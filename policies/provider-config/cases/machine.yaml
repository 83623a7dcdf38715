# Faults that several providers' machines share: each rule's example, and its look-alikes.

- rule: invalid-host-selector
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: Metal3MachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {hostSelector: {matchExpressions: [{key: gpu, operator: DoesNotExist, values: []}]}}}}
  expect: {verdict: deny, mentions: [no host is chosen; write "!"]}
  passesWith:
    object: {spec: {template: {spec: {hostSelector: {matchExpressions: [{key: gpu, operator: '!', values: []}]}}}}}

- name: an operator may have capitals
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: Metal3MachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {hostSelector: {matchExpressions: [{key: gpu, operator: NotIn, values: [small]}]}}}}
  expect: {verdict: allow}

- name: Hetzner has no operator Equals
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerBareMetalMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {hostSelector: {matchExpressions: [{key: gpu, operator: Equals, values: [a]}]}}}}
  expect: {verdict: deny, mentions: [cannot use the operator "Equals"]}

- name: Exists takes no values
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: Metal3MachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {hostSelector: {matchExpressions: [{key: gpu, operator: Exists, values: [a]}]}}}}
  expect: {verdict: deny, mentions: [give it no values]}

- rule: shared-machine-address
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      replicas: 3
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {ports: [{fixedIPs: [{ipAddress: 10.6.0.9}]}]}}}
  expect: {verdict: warn, mentions: [all 3 machines get this address]}
  passesWith: {object: {spec: {replicas: 1}}}

- name: a template that comes after its deployment has a MAC address
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {devices: [{dhcp4: true, macAddr: '00:50:56:00:00:01'}]}}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      replicas: 2
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
  expect: {verdict: warn, mentions: [all 2 machines get this MAC address]}

- rule: control-plane-too-small
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {numSockets: 1, numCores: 1}}}
  expect: {verdict: warn, mentions: [with one processor]}
  passesWith:
    cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: ProxmoxMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {numSockets: 1, numCores: 2}}}

- name: the check of processors is ignored
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
      kubeadmConfigSpec: {initConfiguration: {nodeRegistration: {ignorePreflightErrors: [NumCPU]}}}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {numSockets: 1, numCores: 1}}}
  expect: {verdict: allow}

- name: workers may have one processor
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {numSockets: 1, numCores: 1}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
  expect: {verdict: allow}

- name: the VM template supplies the sockets
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {numCores: 1}}}
  expect: {verdict: allow}

- name: vSphere raises the processors and not the memory
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {numCPUs: 1, memoryMiB: 1024}}}
  cluster:
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: nodes, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
  expect: {verdict: warn, mentions: [memoryMiB, less than 1700 MiB]}

- name: a KubeVirt control plane is too small
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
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
            spec: {runStrategy: Always, template: {spec: {domain: {cpu: {cores: 1}, memory: {guest: 1Gi}}}}}
  expect: {verdict: warn, mentions: [with one processor, less than 1700 MiB]}

- name: a template gives every VM one name
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {naming: {template: worker}}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      replicas: 2
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
  expect: {verdict: warn, mentions: [all 2 machines get this name]}

- name: a template names each VM after its machine
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {naming: {template: '{{ .machine.name }}'}}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      replicas: 2
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
  expect: {verdict: allow}

- rule: missing-address-family
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      clusterNetwork: {services: {cidrBlocks: ['fd00:10::/108']}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {devices: [{dhcp4: true}]}}}}
  expect: {verdict: warn, mentions: [get no IPv6 address]}
  passesWith:
    cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: shop}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
        clusterNetwork: {services: {cidrBlocks: ['fd00:10::/108']}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: VSphereMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {network: {devices: [{dhcp4: true, dhcp6: true}]}}}}

- name: a Proxmox cluster has only an IPv4 pool
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxCluster, name: shop}
      clusterNetwork: {services: {cidrBlocks: ['fd00:10::/108']}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec: {ipv4Config: {addresses: [10.0.0.20], prefix: 24, gateway: 10.0.0.1}}
  expect: {verdict: warn, mentions: [get no IPv6 address]}

- name: an OpenStack subnet is IPv6
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}
      clusterNetwork: {services: {cidrBlocks: [10.96.0.0/12]}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: '2001:db8::/64'}]}
  expect: {verdict: warn, mentions: [get no IPv4 address]}

- name: a pool's family is not known
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      clusterNetwork: {services: {cidrBlocks: ['fd00:10::/108']}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          network:
            devices:
            - dhcp4: true
              addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]
  expect: {verdict: allow}
