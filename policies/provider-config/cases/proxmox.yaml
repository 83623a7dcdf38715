# Proxmox: each rule's example, and its look-alikes.

- rule: proxmox-guest-check
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      infrastructureTemplate:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: ProxmoxMachineTemplate
        name: nodes
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {templateID: 9000}}}
  expect: {verdict: warn, mentions: [Talos cannot report cloud-init's status]}
  passesWith:
    cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: ProxmoxMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {templateID: 9000, checks: {skipCloudInitStatus: true}}}}

- name: Talos workers keep the check
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {templateID: 9000}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: TalosConfigTemplate, name: nodes}}
  expect: {verdict: warn, mentions: [spec.template.spec.checks, Talos cannot report]}

- name: skipping the agent skips cloud-init's status too
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      infrastructureTemplate:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: ProxmoxMachineTemplate
        name: nodes
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {checks: {skipQemuGuestAgent: true}}}}
  expect: {verdict: allow}

- name: Ignition workers keep the check
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: nodes}}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {templateID: 9000}}}
  - apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {format: ignition}}}
  expect: {verdict: warn, mentions: [Ignition cannot report]}

- name: cloud-init answers the check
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
    spec: {template: {spec: {templateID: 9000}}}
  expect: {verdict: allow}

- name: the other Proxmox provider has no such check
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {hardware: {cpu: 4}}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: TalosConfigTemplate, name: nodes}}
  expect: {verdict: allow}

- rule: proxmox-unknown-zone
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {zone: west}}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec: {zoneConfig: [{zone: east}]}
  expect: {verdict: warn, mentions: [has no zone "west"]}
  passesWith: {object: {spec: {template: {spec: {network: {zone: east}}}}}}

- name: the default zone always exists
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {zone: default}}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec: {zoneConfig: [{zone: east}]}
  expect: {verdict: allow}

- rule: proxmox-too-few-ids
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      replicas: 4
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {vmIDRange: {start: 200, end: 202}}}}
  expect: {verdict: warn, mentions: [too few IDs for 4 machines]}
  passesWith: {object: {spec: {replicas: 3}}}

- rule: proxmox-refused-device
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {networkDevices: [{name: net0}, {name: net2}]}}}}
  expect: {verdict: deny, mentions: [without a gap]}
  passesWith: {object: {spec: {template: {spec: {network: {networkDevices: [{name: net0}, {name: net1}]}}}}}}

- name: a v1alpha1 device has a small MTU, and a routing policy no table
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec:
      template: {spec: {network: {default: {mtu: 1000}, additionalDevices: [{routingPolicy: [{to: 10.1.0.0/16}]}]}}}
  expect: {verdict: deny, mentions: [at least 1280, give this routing policy a table]}

- name: two devices are the default
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec: {network: {networkDevices: [{name: net0, defaultIPv4: true}, {name: net1, defaultIPv4: true}]}}
  expect: {verdict: deny, mentions: [only one device the default]}

- name: the first name is implied, and an MTU of 1 is the bridge's
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {networkDevices: [{name: net1}, {mtu: 1}]}}}}
  expect: {verdict: allow}

- rule: proxmox-invalid-pool
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec: {ipv4Config: {addresses: [10.0.0.200-10.0.1.50], prefix: 24, gateway: 10.0.0.1}}
  expect: {verdict: deny, mentions: [does not fit the subnet 10.0.0.0/24]}
  passesWith: {object: {spec: {ipv4Config: {prefix: 23}}}}

- name: a range is cut short
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec: {ipv4Config: {addresses: [10.0.0.20-50], prefix: 24, gateway: 10.0.0.1}}
  expect: {verdict: deny, mentions: [is no address or range]}

- name: a gateway has a prefix length
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec: {ipv4Config: {addresses: [10.0.0.20], prefix: 24, gateway: 10.0.0.1/24}}
  expect: {verdict: deny, mentions: [is not an address of the pool's family]}

- name: the addresses are still a variable
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec: {ipv4Config: {addresses: ['${NODE_IP_RANGES}'], prefix: 24, gateway: 10.0.0.1}}
  expect: {verdict: allow}

- rule: proxmox-unreachable-gateway
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec: {ipv4Config: {addresses: [10.0.4.5-10.0.4.50], prefix: 24, gateway: 10.0.0.1}}
  expect: {verdict: warn, mentions: ['outside the machines'' subnet, 10.0.4.0/24']}
  passesWith: {object: {spec: {ipv4Config: {prefix: 16}}}}

- name: an IPv6 gateway is link-local
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec: {ipv6Config: {addresses: ['2001:db8::10-2001:db8::50'], prefix: 64, gateway: 'fe80::1'}}
  expect: {verdict: allow}

- rule: proxmox-endpoint-in-pool
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec:
      controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}
      ipv4Config: {addresses: [10.0.0.10-10.0.0.50], prefix: 24, gateway: 10.0.0.1}
  expect: {verdict: warn, mentions: [a machine can be given 10.0.0.10]}
  passesWith: {object: {spec: {ipv4Config: {addresses: [10.0.0.11-10.0.0.50]}}}}
