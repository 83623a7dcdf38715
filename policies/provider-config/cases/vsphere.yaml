# vSphere: each rule's example, and its look-alikes.

- rule: vsphere-device-without-address
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {devices: [{networkName: trunk}]}}}}
  expect: {verdict: warn, mentions: ['spec.template.spec.network.devices[0]', the VM is never cloned]}
  passesWith:
    object: {spec: {template: {spec: {network: {devices: [{networkName: trunk, skipIPAllocation: true}]}}}}}

- name: a v1beta1 machine's second device has no address
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachine
    metadata: {name: shop}
    spec: {network: {devices: [{dhcp4: true}, {dhcp4: false}]}}
  expect: {verdict: warn, mentions: ['spec.network.devices[1]', the VM is never cloned]}

- name: the workers' failure domain may supply addresses
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {devices: [{networkName: trunk}]}}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
          failureDomain: rack-1
  expect: {verdict: allow}

- name: the control plane's failure domains may supply addresses
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {devices: [{networkName: trunk}]}}}}
  cluster:
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: nodes, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {failureDomainSelector: {}}
  expect: {verdict: allow}

- name: a new control plane, which has no label yet, is spread over failure domains
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: shop}
    spec: {template: {spec: {network: {devices: [{networkName: trunk}]}}}}
  cluster:
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: shop}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: shop}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {failureDomainSelector: {}}
  expect: {verdict: allow}

- rule: vsphere-incomplete-static-network
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          network:
            devices: [{addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]}]
  expect: {verdict: warn, mentions: [no name server]}
  passesWith:
    object:
      spec:
        template:
          spec:
            network:
              devices:
              - addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]
                nameservers: [10.0.0.2]

- name: a static address has no gateway
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachine
    metadata: {name: shop}
    spec: {network: {devices: [{ipAddrs: [10.0.0.5/24], nameservers: [10.0.0.2]}]}}
  expect: {verdict: warn, mentions: [no gateway]}

- name: DHCP on another device supplies both
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          network:
            devices:
            - {dhcp4: true}
            - {addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]}
  expect: {verdict: allow}

- rule: vsphere-invalid-address
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {devices: [{dhcp4: true, nameservers: ['10.0.0.2,10.0.0.3']}]}}}}
  expect: {verdict: warn, mentions: [is not one address]}
  passesWith:
    object: {spec: {template: {spec: {network: {devices: [{dhcp4: true, nameservers: [10.0.0.2, 10.0.0.3]}]}}}}}

- name: a name server is still a variable
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {devices: [{dhcp4: true, nameservers: ['${NAMESERVER}']}]}}}}
  expect: {verdict: allow}

- rule: vsphere-pool-without-group
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          network: {devices: [{addressesFromPools: [{kind: InClusterIPPool, name: nodes}], nameservers: [10.0.0.2]}]}
  expect: {verdict: warn, mentions: [write ipam.cluster.x-k8s.io]}
  passesWith:
    object:
      spec:
        template:
          spec:
            network:
              devices:
              - addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: nodes}]
                nameservers: [10.0.0.2]

- rule: vsphere-linked-clone-disk
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {cloneMode: linkedClone, diskGiB: 200}}}
  expect: {verdict: warn, mentions: [does not get 200 GiB]}
  passesWith: {object: {spec: {template: {spec: {cloneMode: fullClone}}}}}

- name: a linked clone has the stock size
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {cloneMode: linkedClone, diskGiB: 25}}}
  expect: {verdict: allow}

- rule: vsphere-uneven-sockets
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {numCPUs: 2, numCoresPerSocket: 4}}}
  expect: {verdict: warn, mentions: [make numCPUs a multiple of 4]}
  passesWith: {object: {spec: {template: {spec: {numCPUs: 8}}}}}

- rule: vsphere-stale-thumbprint
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {server: vc.example.com, thumbprint: 'AA:CC'}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {server: vc.example.com, thumbprint: 'AA:BB'}
  expect: {verdict: warn, mentions: [has another thumbprint]}
  passesWith: {object: {spec: {template: {spec: {thumbprint: null}}}}}

- name: the machines are in another vCenter
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {server: vc2.example.com, thumbprint: 'AA:CC'}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {server: vc.example.com, thumbprint: 'AA:BB'}
  expect: {verdict: allow}

- rule: vsphere-kube-vip-interface
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
      kubeadmConfigSpec:
        files:
        - path: /etc/kubernetes/manifests/kube-vip.yaml
          content: |
            kind: Pod
            spec:
              hostNetwork: true
              hostAliases: [{ip: 127.0.0.1, hostnames: [kubernetes]}]
              containers:
              - name: kube-vip
                image: ghcr.io/kube-vip/kube-vip:v1.0.0
                args: [manager]
                securityContext: {capabilities: {add: [NET_ADMIN, NET_RAW]}}
                env:
                - {name: vip_interface, value: ens192}
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {devices: [{dhcp4: true}]}}}}
  expect: {verdict: warn, mentions: [does not find its vip_interface]}
  passesWith:
    cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: VSphereMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {network: {devices: [{dhcp4: true, deviceName: ens192}]}}}}

- name: Ignition keeps the names of interfaces
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
      kubeadmConfigSpec:
        files:
        - path: /etc/kubernetes/manifests/kube-vip.yaml
          content: |
            kind: Pod
            spec:
              hostNetwork: true
              hostAliases: [{ip: 127.0.0.1, hostnames: [kubernetes]}]
              containers:
              - name: kube-vip
                image: ghcr.io/kube-vip/kube-vip:v1.0.0
                args: [manager]
                securityContext: {capabilities: {add: [NET_ADMIN, NET_RAW]}}
                env:
                - {name: vip_interface, value: ens192}
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
        format: ignition
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {devices: [{dhcp4: true}]}}}}
  expect: {verdict: allow}
