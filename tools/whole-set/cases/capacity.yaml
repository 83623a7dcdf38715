- rule: ip-pool-too-small
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      replicas: 3
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: workers}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachineTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          network:
            devices:
              - addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]
    ---
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: nodes}
    spec: {addresses: [10.0.0.0/30], prefix: 24, gateway: 10.0.0.1}
  passesWith: {10.0.0.0/30: 10.0.0.0/28}
  finds: [warn ip-pool-too-small]
  says: [has 2 addresses to hand out and its machines need 3, give it at least 4]

- name: the control plane and the workers are counted together, without excluded addresses
  manifests: |
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: nodes, namespace: fleet}
    spec: {addresses: [10.0.0.20-10.0.0.25], prefix: 24, gateway: 10.0.0.1, excludedAddresses: [10.0.0.22/31]}
  withCluster: true
  edits: {"dhcp4: true": "addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]"}
  finds: [warn ip-pool-too-small]
  says: [has 4 addresses to hand out and its machines need 5]

- name: the autoscaler's maximum does not fit
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata:
      name: workers
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: '1'
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: '9'
    spec:
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: workers}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachineTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          network:
            devices:
              - addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]
    ---
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: nodes}
    spec: {addresses: [10.0.0.20-10.0.0.25], prefix: 24, gateway: 10.0.0.1}
  finds: [warn ip-pool-too-small]
  says: [the autoscaler may ask for 9]

- name: a size that is a variable is not counted
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      replicas: '${workers}'
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: workers}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachineTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          network:
            devices:
              - addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]
    ---
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: nodes}
    spec: {addresses: [10.0.0.20], prefix: 24, gateway: 10.0.0.1}

- name: a Metal3 data template makes one claim on a pool, and Metal3 hands out the gateway
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      replicas: 3
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: workers}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3MachineTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          dataTemplate: {name: data}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3DataTemplate
    metadata: {name: data}
    spec:
      metaData: {ipAddressesFromIPPool: [{key: ip, name: nodes}]}
      networkData: {networks: {ipv4: [{id: a, link: a, ipAddressFromIPPool: nodes}]}}
    ---
    apiVersion: ipam.metal3.io/v1alpha1
    kind: IPPool
    metadata: {name: nodes}
    spec: {pools: [{start: 10.0.0.1, end: 10.0.0.2}], gateway: 10.0.0.1}
  finds: [warn ip-pool-too-small, warn reserved-address-in-pool]
  says: [its machines need 3, will hand its gateway 10.0.0.1]

- name: every machine of a Proxmox cluster takes one of the cluster's addresses
  withCluster: true
  edits:
    VSphere: Proxmox
    "  identityRef: {kind: Secret, name: tern-login}": "  ipv4Config: {addresses: [10.0.0.20-10.0.0.23], prefix: 24, gateway: 10.0.0.1}"
  finds: [warn ip-pool-too-small]
  says: ['ProxmoxCluster "tern" has 4 addresses']

- name: a topology's machines are counted as they are rendered
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: a}
    spec:
      topology:
        classRef: {name: c}
        version: v1.33.0
        workers: {machineDeployments: [{class: w, name: md-0, replicas: 4}]}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
    metadata: {name: c}
    spec:
      infrastructure: {templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: VSphereClusterTemplate, name: c}}
      controlPlane: {templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: c}}
      workers:
        machineDeployments:
          - class: w
            bootstrap: {templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: c}}
            infrastructure: {templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: VSphereMachineTemplate, name: c}}
            healthCheck: {remediation: {triggerIf: {unhealthyLessThanOrEqualTo: 20%}}}
      patches:
        - name: pool
          definitions:
            - selector:
                apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
                kind: VSphereMachineTemplate
                matchResources: {machineDeploymentClass: {names: [w]}}
              jsonPatches:
                - {op: add, path: /spec/template/spec/network, value: {devices: [{addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]}]}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: VSphereClusterTemplate, metadata: {name: c}, spec: {template: {spec: {server: a}}}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: VSphereMachineTemplate, metadata: {name: c}, spec: {template: {spec: {server: a}}}}
    ---
    {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, metadata: {name: c}, spec: {template: {spec: {}}}}
    ---
    {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, metadata: {name: c}, spec: {template: {spec: {}}}}
    ---
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: nodes}
    spec: {addresses: [10.0.0.20-10.0.0.22], prefix: 24, gateway: 10.0.0.1}
  finds: [warn health-check-percent-rounds-to-zero, warn ip-pool-too-small]
  says: ['in the health check of ClusterClass "c", 20% of 4 machines', its machines need 4]

- rule: too-few-hosts
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      replicas: 2
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: workers}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3MachineTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          hostSelector: {matchLabels: {role: worker}}
    ---
    {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: a, labels: {role: worker}}}
    ---
    {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: b, labels: {role: worker}}}
    ---
    {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: c, labels: {role: storage}}}
  edits: {"b, labels: {role: worker": "b, labels: {role: storage"}
  passesWith: {storage: worker}
  finds: [warn too-few-hosts]
  says: [can choose from only 1 BareMetalHost for 2 machines]

- name: a host selector with a slip
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      replicas: 1
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: workers}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3MachineTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          hostSelector: {matchExpressions: [{key: role, operator: in, values: [workers]}]}
    ---
    {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: a, labels: {role: worker}}}
  finds: [warn too-few-hosts]
  says: ['selects no BareMetalHost', 'did you mean "role": "worker"?']

- name: groups without a selector compete with the others, and a host in maintenance does not count
  manifests: |
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HetznerBareMetalHost, metadata: {name: a, namespace: fleet, labels: {role: a}}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HetznerBareMetalHost, metadata: {name: b, namespace: fleet, labels: {role: a}}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HetznerBareMetalHost, metadata: {name: c, namespace: fleet, labels: {role: a}}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HetznerBareMetalHost, metadata: {name: d, namespace: fleet, labels: {role: a}}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HetznerBareMetalHost, metadata: {name: e, namespace: fleet, labels: {role: a}}, spec: {maintenanceMode: true}}
  withCluster: true
  edits: {VSphereMachineTemplate: HetznerBareMetalMachineTemplate}
  finds: [warn too-few-hosts]
  says: [and 1 other group can choose from only 4 HetznerBareMetalHosts for 5 machines]

- name: hosts that are kept elsewhere are not counted
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      replicas: 2
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: workers}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3MachineTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          hostSelector: {matchLabels: {role: worker}}

- rule: no-room-for-rollout
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      replicas: 2
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: workers}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3MachineTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          hostSelector: {matchLabels: {role: worker}}
    ---
    {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: a, labels: {role: worker}}}
    ---
    {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: b, labels: {role: worker}}}
  passesWith:
    "replicas: 2": "replicas: 2\n  rollout: {strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}}"
  finds: [warn no-room-for-rollout]
  says: [will take all of 2 BareMetalHosts]

- name: a pool that is just large enough
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      replicas: 3
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: workers}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachineTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          network:
            devices:
              - addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]
    ---
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: nodes}
    spec: {addresses: [10.0.0.20-10.0.0.22], prefix: 24, gateway: 10.0.0.1}
  passesWith: {"replicas: 3": "replicas: 3\n  rollout: {strategy: {type: OnDelete}}"}
  finds: [warn no-room-for-rollout]
  says: [a rollout will wait for ever; add 1]

- name: a fixed address for a single machine
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      replicas: 1
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: workers}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachineTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          network: {devices: [{ipAddrs: [10.0.0.5/24]}]}
  finds: [warn no-room-for-rollout]
  says: [the new machine will clash with the old one]

- rule: ip-pools-overlap
  manifests: |
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: prod}
    spec: {addresses: [10.0.0.20-10.0.0.39], prefix: 24, gateway: 10.0.0.1}
    ---
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: staging}
    spec: {addresses: [10.0.0.32/28], prefix: 24, gateway: 10.0.0.1}
  passesWith: {10.0.0.32/28: 10.0.0.48/28}
  finds: [warn ip-pools-overlap]
  says: [both hand out 10.0.0.32]

- name: pools that exclude what they share, that have another gateway, or that are in other environments
  manifests: |
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: a}
    spec: {addresses: [10.0.0.20-10.0.0.39], prefix: 24, gateway: 10.0.0.1, excludedAddresses: [10.0.0.32/28]}
    ---
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: b}
    spec: {addresses: [10.0.0.32/28], prefix: 24, gateway: 10.0.0.1}
    ---
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: c}
    spec: {addresses: [10.0.0.32/28], prefix: 24, gateway: 10.0.0.254}
    # File: staging.yaml
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: b}
    spec: {addresses: [10.0.0.20], prefix: 24, gateway: 10.0.0.1}

- rule: reserved-address-in-pool
  manifests: |
    apiVersion: ipam.metal3.io/v1alpha1
    kind: IPPool
    metadata: {name: nodes}
    spec:
      gateway: 10.0.0.1
      pools:
        - {subnet: 10.0.0.0/24}
  passesWith: {"{subnet": "{start: 10.0.0.10, subnet"}
  finds: [warn reserved-address-in-pool]
  says: [will hand its gateway 10.0.0.1 to a machine]

- name: the cluster's endpoint is in its pool
  manifests: |
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: nodes, namespace: fleet}
    spec: {addresses: [10.0.0.5-10.0.0.50], prefix: 24, gateway: 10.0.0.1}
  withCluster: true
  edits: {"dhcp4: true": "addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]"}
  passesWith: {"prefix: 24": "excludedAddresses: [10.0.0.10], prefix: 24"}
  finds: [warn reserved-address-in-pool]
  says: ['10.0.0.10, which is the endpoint of Cluster "tern"']

- name: the pool is inside the pods' range
  manifests: |
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    metadata: {name: nodes, namespace: fleet}
    spec: {addresses: [10.0.0.20-10.0.0.50], prefix: 24, gateway: 10.0.0.1}
  withCluster: true
  edits: {"dhcp4: true": "addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]", "  controlPlaneRef": "  clusterNetwork: {pods: {cidrBlocks: [10.0.0.0/16]}}\n  controlPlaneRef"}
  finds: [warn reserved-address-in-pool]
  says: [also gives to pods]

- name: a host whose name is to be replaced is a pattern for any number of hosts
  withCluster: true
  edits: {VSphereMachineTemplate: Metal3MachineTemplate}
  manifests: "{apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: NAME, namespace: fleet}}"

- name: a Proxmox cluster's own addresses overlap with a pool, unless its machines do not use them
  withCluster: true
  edits:
    VSphere: Proxmox
    "  identityRef: {kind: Secret, name: tern-login}": "  ipv4Config: {addresses: [10.0.0.20-10.0.0.29], prefix: 24, gateway: 10.0.0.1}"
  manifests: |
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: GlobalInClusterIPPool
    metadata: {name: nodes}
    spec: {addresses: [10.0.0.20-10.0.0.99], prefix: 24, gateway: 10.0.0.1}
  passesWith: {"network: {": "network: {default: {ipv4PoolRef: {kind: GlobalInClusterIPPool, name: nodes}}, "}
  finds: [warn ip-pools-overlap]
  says: ['and ProxmoxCluster "tern" both hand out 10.0.0.20']
