# OpenStack: each rule's example, and its look-alikes.

- rule: openstack-no-network
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {identityRef: {name: clouds, cloudName: main}}
  expect: {verdict: warn, mentions: [this cluster has no network]}
  passesWith: {object: {spec: {managedSubnets: [{cidr: 10.6.0.0/24}]}}}

- name: something else manages the network
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop, annotations: {cluster.x-k8s.io/managed-by: terraform}}
    spec: {identityRef: {name: clouds, cloudName: main}}
  expect: {verdict: allow}

- rule: openstack-ignored-network
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: 10.6.0.0/24}], network: {filter: {name: office}}}
  expect: {verdict: warn, mentions: [does not use this one]}
  passesWith: {object: {spec: {managedSubnets: null}}}

- rule: openstack-invalid-subnet
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: 10.6.0.0/24, allocationPools: [{start: 10.6.0.1, end: 10.6.0.99}]}]}
  expect: {verdict: deny, mentions: ['start after the gateway, 10.6.0.1']}
  passesWith:
    object: {spec: {managedSubnets: [{cidr: 10.6.0.0/24, allocationPools: [{start: 10.6.0.2, end: 10.6.0.254}]}]}}

- name: a pool leaves its subnet
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: 10.6.0.0/24, allocationPools: [{start: 10.6.0.10, end: 10.6.1.10}]}]}
  expect: {verdict: deny, mentions: [end by 10.6.0.254]}

- name: a subnet has no prefix length, and two name servers in one item
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: 10.6.0.0, dnsNameservers: [10.0.0.2 10.0.0.3]}]}
  expect: {verdict: deny, mentions: [is no range, is not an address]}

- name: a subnet is still a variable
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: '${CIDR}', dnsNameservers: ['${DNS}']}]}
  expect: {verdict: allow}

- rule: openstack-no-router
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: 10.6.0.0/24}], enableExternalNetwork: false}
  expect: {verdict: warn, mentions: [gets no router]}
  passesWith: {object: {spec: {enableExternalNetwork: null}}}

- name: an existing network needs no external one
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {network: {filter: {name: office}}, disableExternalNetwork: true}
  expect: {verdict: allow}

- rule: openstack-balancer-subnet-filter
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {apiServer: {managedLoadBalancer: {network: {filter: {name: front}}, subnets: [{filter: {name: front}}]}}}
  expect: {verdict: warn, mentions: [only by its ID]}
  passesWith:
    object: {spec: {apiServer: {managedLoadBalancer: {subnets: [{id: 0b6c1f0e-5d0a-4c55-9d0e-3f1a2b4c5d6e}]}}}}

- rule: openstack-groups-without-port-security
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      managedSubnets: [{cidr: 10.6.0.0/24}]
      managedSecurityGroups: {}
      managedNetwork: {enablePortSecurity: false}
  expect: {verdict: warn, mentions: [no machine gets a port]}
  passesWith: {object: {spec: {managedSecurityGroups: null}}}

- name: v1beta1 disables port security
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: 10.6.0.0/24}], managedSecurityGroups: {}, disablePortSecurity: true}
  expect: {verdict: warn, mentions: [spec.disablePortSecurity, no machine gets a port]}

- name: the switch does not apply to an existing network
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {network: {filter: {name: office}}, managedSecurityGroups: {}, disablePortSecurity: true}
  expect: {verdict: allow}

- rule: openstack-invalid-group-rule
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      managedSecurityGroups: {workerNodesSecurityGroupRules: [{etherType: IPv4, protocol: tcp, portRangeMin: 179}]}
  expect: {verdict: deny, mentions: [set portRangeMax too]}
  passesWith:
    object:
      spec:
        managedSecurityGroups:
          workerNodesSecurityGroupRules: [{etherType: IPv4, protocol: tcp, portRangeMin: 179, portRangeMax: 179}]

- name: ports have no protocol
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      managedSecurityGroups: {workerNodesSecurityGroupRules: [{etherType: IPv4, portRangeMin: 22, portRangeMax: 22}]}
  expect: {verdict: deny, mentions: [ports need a protocol]}

- name: a port range runs backwards
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      managedSecurityGroups:
        workerNodesSecurityGroupRules: [{etherType: IPv4, protocol: udp, portRangeMin: 32767, portRangeMax: 30000}]
  expect: {verdict: deny, mentions: [put the lower port in portRangeMin]}

- name: ICMP has a type and no code
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      managedSecurityGroups: {workerNodesSecurityGroupRules: [{etherType: IPv4, protocol: icmp, portRangeMin: 8}]}
  expect: {verdict: allow}

- name: a prefix is of the other family
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSecurityGroups: {workerNodesSecurityGroupRules: [{etherType: IPv4, remoteIPPrefix: '::/0'}]}}
  expect: {verdict: deny, mentions: [the etherType of this prefix]}

- name: a rule has no family
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSecurityGroups: {workerNodesSecurityGroupRules: [{protocol: tcp}]}}
  expect: {verdict: warn, mentions: [set etherType]}

- name: a rule names a bastion that is off
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      bastion: {enabled: false}
      managedSecurityGroups: {workerNodesSecurityGroupRules: [{etherType: IPv4, remoteManagedGroups: [bastion]}]}
  expect: {verdict: deny, mentions: [enable the bastion]}

- name: a bastion is on by default
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      bastion: {spec: {}}
      managedSecurityGroups: {workerNodesSecurityGroupRules: [{etherType: IPv4, remoteManagedGroups: [bastion]}]}
  expect: {verdict: allow}

- rule: openstack-no-endpoint
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: shop}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {apiServer: {enableFloatingIP: false}}
  expect: {verdict: warn, mentions: [the API server has no endpoint]}
  passesWith:
    cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: OpenStackCluster
      metadata: {name: shop}
      spec: {apiServer: {enableFloatingIP: false, managedLoadBalancer: {enabled: true}}}

- name: a fixed address is the endpoint
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: shop}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {disableAPIServerFloatingIP: true, apiServerFixedIP: 10.6.0.9}
  expect: {verdict: allow}

- name: a hosted control plane supplies the endpoint
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KamajiControlPlane, name: shop}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {apiServer: {enableFloatingIP: false}}
  expect: {verdict: allow}

- rule: openstack-endpoint-not-floating
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: shop}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {controlPlaneEndpoint: {host: api.example.com, port: 6443}}
  expect: {verdict: warn, mentions: [takes this for a floating address]}
  passesWith:
    cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: OpenStackCluster
      metadata: {name: shop}
      spec: {controlPlaneEndpoint: {host: api.example.com, port: 6443}, apiServer: {enableFloatingIP: false}}

- name: a fixed address is ignored
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: shop}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {apiServerFixedIP: 10.6.0.9}
  expect: {verdict: warn, mentions: [ignores this]}

- name: the provider has filled in the floating address
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: shop}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: 10.6.0.0/24}], controlPlaneEndpoint: {host: 203.0.113.7, port: 6443}}
  expect: {verdict: allow}

- rule: openstack-blocked-virtual-address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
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
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {securityGroups: [{filter: {name: office}}]}}}
  expect: {verdict: warn, mentions: [add it to allowedAddressPairs]}
  passesWith:
    cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: OpenStackMachineTemplate
      metadata: {name: nodes}
      spec:
        template:
          spec: {securityGroups: [{filter: {name: office}}], ports: [{allowedAddressPairs: [{ipAddress: 10.0.0.10}]}]}

- name: without security groups the network may have no port security
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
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
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {configDrive: true}}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {network: {filter: {name: office}}}
  expect: {verdict: allow}

- rule: openstack-groups-on-open-port
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {ports: [{enablePortSecurity: false, securityGroups: [{filter: {name: office}}]}]}}}
  expect: {verdict: deny, mentions: [cannot have security groups]}
  passesWith: {object: {spec: {template: {spec: {ports: [{enablePortSecurity: false}]}}}}}

- name: the machine's groups reach a port without port security
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {securityGroups: [{filter: {name: office}}], ports: [{}, {disablePortSecurity: true}]}}}
  expect: {verdict: warn, mentions: ['ports[1]', are added to this port too]}

- rule: openstack-reserved-device-name
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {additionalBlockDevices: [{name: root}]}}}
  expect: {verdict: deny, mentions: [is reserved]}
  passesWith: {object: {spec: {template: {spec: {additionalBlockDevices: [{name: data}]}}}}}

- rule: openstack-managed-group-replaced
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {ports: [{securityGroups: [{filter: {name: office}}]}]}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSecurityGroups: {}}
  expect: {verdict: warn, mentions: [replace the managed one]}
  passesWith: {object: {spec: {template: {spec: {ports: null, securityGroups: [{filter: {name: office}}]}}}}}

- name: a port names the managed group
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec:
      template: {spec: {ports: [{securityGroups: [{filter: {name: k8s-cluster-default-shop-secgroup-worker}}]}]}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSecurityGroups: {}}
  expect: {verdict: allow}

- rule: openstack-outside-cluster-network
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {ports: [{network: {filter: {name: storage}}}]}}}
  cluster:
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: nodes, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: 10.6.0.0/24}], apiServer: {managedLoadBalancer: {enabled: true}}}
  expect: {verdict: warn, mentions: [the balancer gets no members]}
  passesWith: {object: {spec: {template: {spec: {ports: [{}, {network: {filter: {name: storage}}}]}}}}}

- rule: openstack-ignored-allowed-range
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {apiServer: {managedLoadBalancer: {provider: ovn, allowedCIDRs: [192.0.2.0/24]}}}
  expect: {verdict: warn, mentions: [the API is open to everybody]}
  passesWith: {object: {spec: {apiServer: {managedLoadBalancer: {provider: amphora}}}}}

- name: an allowed range is IPv6
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {apiServer: {managedLoadBalancer: {provider: amphora, allowedCIDRs: ['2001:db8::/32']}}}
  expect: {verdict: warn, mentions: [those clients are locked out]}

- rule: openstack-no-security-group
  settings: {rules: {openstack-no-security-group: warn}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {configDrive: true}}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: 10.6.0.0/24}]}
  expect: {verdict: warn, mentions: [get only the default group]}
  passesWith:
    cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: OpenStackMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {configDrive: true}}}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: shop}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: OpenStackCluster
      metadata: {name: shop}
      spec: {managedSubnets: [{cidr: 10.6.0.0/24}], managedSecurityGroups: {allowAllInClusterTraffic: true}}

- name: a network without port security needs no group
  settings: {rules: {openstack-no-security-group: warn}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {configDrive: true}}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackCluster
    metadata: {name: shop}
    spec: {managedSubnets: [{cidr: 10.6.0.0/24}], disablePortSecurity: true}
  expect: {verdict: allow}

- rule: openstack-repeated-group-rule
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      managedSecurityGroups:
        controlPlaneNodesSecurityGroupRules:
        - {direction: ingress, etherType: IPv4, protocol: tcp, portRangeMin: 6443, portRangeMax: 6443, remoteIPPrefix: 0.0.0.0/0}
  expect: {verdict: warn, mentions: [the provider adds the same rule]}
  passesWith: {object: {spec: {managedSecurityGroups: {controlPlaneNodesSecurityGroupRules: null}}}}

- name: a rule for all nodes repeats one of the workers with a prefix
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      managedSecurityGroups:
        allNodesSecurityGroupRules:
        - {direction: ingress, etherType: IPv4, protocol: tcp, portRangeMin: 22, portRangeMax: 22, remoteIPPrefix: 0.0.0.0/0}
        workerNodesSecurityGroupRules:
        - {direction: ingress, etherType: IPv4, protocol: tcp, portRangeMin: 22, portRangeMax: 22}
  expect: {verdict: warn, mentions: [this group has the same rule]}

- name: all egress is open already
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      managedSecurityGroups:
        allNodesSecurityGroupRules:
        - {direction: egress, etherType: IPv6, remoteIPPrefix: '::/0'}
  expect: {verdict: warn, mentions: [the provider adds the same rule]}

- name: exact repeats, and the same rule in another group, pass
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OpenStackCluster
    metadata: {name: shop}
    spec:
      managedSecurityGroups:
        controlPlaneNodesSecurityGroupRules:
        - {direction: ingress, etherType: IPv4, protocol: tcp, portRangeMin: 22, portRangeMax: 22}
        - {direction: ingress, etherType: IPv4, protocol: tcp, portRangeMin: 22, portRangeMax: 22}
        workerNodesSecurityGroupRules:
        - {direction: ingress, etherType: IPv4, protocol: tcp, portRangeMin: 22, portRangeMax: 22, remoteIPPrefix: 0.0.0.0/0}
        - {direction: ingress, etherType: IPv4, protocol: tcp, portRangeMin: 22, portRangeMax: 22, remoteIPPrefix: 0.0.0.0/0}
        - {direction: ingress, etherType: IPv4, protocol: tcp, portRangeMin: 6443, portRangeMax: 6443, remoteIPPrefix: 0.0.0.0/0}
  expect: {verdict: allow}
