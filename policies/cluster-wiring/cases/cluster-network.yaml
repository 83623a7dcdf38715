# A Cluster's network against what its kubeadm control plane says of it.

- rule: mismatched-families
  object:
    <<: &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: prod}}
    spec:
      controlPlaneRef: &kubeadm {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: prod}
      clusterNetwork: {pods: &ipv4 {cidrBlocks: [10.244.0.0/16]}, services: {cidrBlocks: [10.96.0.0/12, "fd00:1::/108"]}}
  expect: {verdict: warn, mentions: [pods have no IPv6 range]}
  passesWith: {object: {spec: {clusterNetwork: {pods: &both {cidrBlocks: [10.244.0.0/16, "fd00:2::/56"]}}}}}

- name: IPv6 pods are left with kubeadm's IPv4 services
  object: {<<: *cluster, spec: {controlPlaneRef: *kubeadm, clusterNetwork: {pods: {cidrBlocks: ["fd00:2::/56"]}}}}
  cluster:
  - &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: {name: prod}, spec: {replicas: 3}}
  expect: {verdict: warn, mentions: [services default to IPv4]}

- rule: node-range-flag
  object: {<<: *cluster, spec: {controlPlaneRef: *kubeadm, clusterNetwork: {pods: *both}}}
  cluster: [{<<: *control-plane, spec: {kubeadmConfigSpec: {clusterConfiguration: {controllerManager: {extraArgs: {node-cidr-mask-size: "25"}}}}}}]
  expect: {verdict: warn, mentions: [will exit on --node-cidr-mask-size, add -ipv4 or -ipv6]}
  passesWith: {object: {spec: {clusterNetwork: {pods: *ipv4}}}}

- name: nodes are to get shares of a range that is not there
  object: &no-network {<<: *cluster, spec: {controlPlaneRef: *kubeadm}}
  cluster: [{<<: *control-plane, spec: {kubeadmConfigSpec: {clusterConfiguration: {controllerManager: {extraArgs: {allocate-node-cidrs: "true"}}}}}}]
  expect: {verdict: warn, mentions: [give the Cluster a pod range]}

- name: a mask is not read if nodes get no share
  object: &ipv4-cluster {<<: *cluster, spec: {controlPlaneRef: *kubeadm, clusterNetwork: {pods: *ipv4}}}
  cluster:
  - &no-shares
    <<: *control-plane
    spec: {kubeadmConfigSpec: {clusterConfiguration: {controllerManager: {extraArgs: {allocate-node-cidrs: "false", node-cidr-mask-size-ipv6: "80"}}}}}
  expect: {verdict: allow}

- rule: ignored-subnet
  object: *no-network
  cluster: [{<<: *control-plane, spec: {kubeadmConfigSpec: {clusterConfiguration: {networking: {podSubnet: 10.244.0.0/16}}}}}]
  expect: {verdict: warn, mentions: ['v1.11 and later ignore "10.244.0.0/16"']}
  passesWith: {object: {spec: {clusterNetwork: {pods: *ipv4}}}}

- rule: pod-range-too-small
  object: &deployment
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec: {clusterName: prod, replicas: 3, template: {spec: {version: v1.34.3}}}
  cluster:
  - &small {<<: *cluster, spec: {controlPlaneRef: *kubeadm, clusterNetwork: {pods: {cidrBlocks: [10.244.0.0/22]}}}}
  - *control-plane
  expect: {verdict: warn, mentions: [a /24 for 4 of these 6 nodes]}
  passesWith: {object: {spec: {replicas: 1}}}

- name: a network plugin that hands out addresses itself needs no shares
  object: *deployment
  cluster: [*small, *no-shares]
  expect: {verdict: allow}

- rule: invalid-service-domain
  object: &final-dot {<<: *cluster, spec: {controlPlaneRef: *kubeadm, clusterNetwork: {serviceDomain: cluster.local.}}}
  expect: {verdict: warn, mentions: [no final dot]}
  passesWith: {object: {spec: {clusterNetwork: {serviceDomain: cluster.local}}}}

- name: a domain that kubeadm refuses is denied in preview
  settings: {preview: true}
  object: *final-dot
  expect: {verdict: deny, mentions: ['kubeadm refuses "cluster.local."']}

- rule: kubelet-dns-mismatch
  object: &own-services {<<: *cluster, spec: {controlPlaneRef: *kubeadm, clusterNetwork: {services: {cidrBlocks: [172.20.0.0/16]}}}}
  cluster: [{<<: *control-plane, spec: {kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {cluster-dns: 10.96.0.10}}}}}}]
  expect: {verdict: warn, mentions: [lies outside the Cluster's service range]}
  passesWith: {object: {spec: {clusterNetwork: {services: {cidrBlocks: [10.96.0.0/12]}}}}}

- name: a cache on the node has an address of its own, but the domain must still fit
  object: *own-services
  cluster:
  - <<: *control-plane
    spec: {kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {cluster-dns: 169.254.20.10, cluster-domain: prod.local}}}}}
  expect: {verdict: warn, mentions: [is not the Cluster's serviceDomain], never: [--cluster-dns]}
