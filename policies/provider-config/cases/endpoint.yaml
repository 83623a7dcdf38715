# The control plane endpoint and kube-vip: each rule's example, and its look-alikes.

- rule: address-in-cluster-range
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      clusterNetwork: {pods: {cidrBlocks: [192.168.0.0/16]}}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {controlPlaneEndpoint: {host: 192.168.4.10, port: 6443}}
  expect: {verdict: warn, mentions: ['this pod range overlaps the control plane endpoint, "192.168.4.10"']}
  passesWith: {object: {spec: {clusterNetwork: {pods: {cidrBlocks: [10.244.0.0/16]}}}}}

- name: the Cluster's own endpoint is in the service range
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: shop}
      clusterNetwork: {services: {cidrBlocks: [10.96.0.0/12]}}
      controlPlaneEndpoint: {host: 10.100.0.5, port: 6443}
  expect: {verdict: warn, mentions: [this service range overlaps the control plane endpoint]}

- name: a pod range holds a Proxmox pool
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxCluster, name: shop}
      clusterNetwork: {pods: {cidrBlocks: [192.168.0.0/16]}}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
    kind: ProxmoxCluster
    metadata: {name: shop}
    spec: {ipv4Config: {addresses: [192.168.1.20-192.168.1.40]}}
  expect: {verdict: warn, mentions: [overlaps the machines' addresses]}

- name: a pod range holds Hetzner's default subnet
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}
      clusterNetwork: {pods: {cidrBlocks: [10.0.0.0/8]}}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {hcloudNetwork: {enabled: true}}
  expect: {verdict: warn, mentions: ['"10.0.0.0/24"']}

- name: pods are routed in Hetzner's network, beside the subnet
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}
      clusterNetwork: {pods: {cidrBlocks: [10.244.0.0/16]}}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {hcloudNetwork: {enabled: true, cidrBlock: 10.0.0.0/8}}
  expect: {verdict: allow}

- name: an IPv6 range holds no IPv4 endpoint
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      clusterNetwork: {pods: {cidrBlocks: ['::/0']}}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {controlPlaneEndpoint: {host: 192.168.4.10, port: 6443}}
  expect: {verdict: allow}

- rule: missing-endpoint
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: shop}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {server: vc.example.com}
  expect: {verdict: warn, mentions: [lacks a host or a port]}
  passesWith:
    cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: VSphereCluster
      metadata: {name: shop}
      spec: {server: vc.example.com, controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}}

- name: an endpoint has no port
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: shop}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {controlPlaneEndpoint: {host: 10.0.0.10, port: 0}}
  expect: {verdict: warn, mentions: [controlPlaneEndpoint.port, lacks a host or a port]}

- name: the Cluster has the endpoint itself
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: shop}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {server: vc.example.com}
  expect: {verdict: allow}

- name: a hosted control plane brings its own endpoint
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KamajiControlPlane, name: shop}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {server: vc.example.com}
  expect: {verdict: allow}

- rule: malformed-endpoint
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {controlPlaneEndpoint: {host: '10.0.0.10:6443', port: 6443}}
  expect: {verdict: warn, mentions: [is neither an address nor a host name]}
  passesWith: {object: {spec: {controlPlaneEndpoint: {host: 10.0.0.10}}}}

- name: an IPv6 endpoint has colons
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {controlPlaneEndpoint: {host: '2001:db8::10', port: 6443}}
  expect: {verdict: allow}

- rule: virtual-address-mismatch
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
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.1, port: 6443}
  expect: {verdict: warn, mentions: ['is not the endpoint, 10.0.0.1,']}
  passesWith:
    cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: shop}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
        controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}

- name: the infrastructure's endpoint counts if the Cluster has none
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
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereCluster
    metadata: {name: shop}
    spec: {controlPlaneEndpoint: {host: 10.0.0.11, port: 6443}}
  expect: {verdict: warn, mentions: ['endpoint, 10.0.0.11,']}

- name: an endpoint that is a name may stand for the virtual address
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
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: api.example.com, port: 6443}
  expect: {verdict: allow}

- name: a public endpoint is translated to a private address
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
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 203.0.113.7, port: 6443}
  expect: {verdict: allow}

- name: a command puts the endpoint into the manifest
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
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
        preKubeadmCommands: [sed -i s/10.0.0.10/10.0.0.11/ /etc/kubernetes/manifests/kube-vip.yaml]
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.11, port: 6443}
  expect: {verdict: allow}

- name: a Talos patch has another virtual address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      infrastructureTemplate:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: VSphereMachineTemplate
        name: nodes
      controlPlaneConfig:
        controlplane:
          strategicPatches:
          - |
            machine:
              network:
                interfaces:
                - interface: eth0
                  vip:
                    ip: 10.0.0.10
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.11, port: 6443}
  expect: {verdict: warn, mentions: ['strategicPatches[0]', is not the endpoint]}

- name: a Talos patch has the endpoint
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      infrastructureTemplate:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: VSphereMachineTemplate
        name: nodes
      controlPlaneConfig:
        controlplane:
          strategicPatches:
          - |
            machine:
              network:
                interfaces:
                - interface: eth0
                  vip:
                    ip: 10.0.0.10
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}
  expect: {verdict: allow}

- name: a Talos JSON patch has another virtual address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      infrastructureTemplate:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: VSphereMachineTemplate
        name: nodes
      controlPlaneConfig:
        controlplane:
          configPatches: [{op: add, path: /machine/network, value: {interfaces: [{vip: {ip: 10.0.0.10}}]}}]
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.11, port: 6443}
  expect: {verdict: warn, mentions: [is not the endpoint]}

- name: k0s has another virtual address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: VSphereMachineTemplate
          name: nodes
      k0sConfigSpec:
        k0s:
          spec: {network: {controlPlaneLoadBalancing: {keepalived: {vrrpInstances: [{virtualIPs: [10.0.0.10/24]}]}}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.11, port: 6443}
  expect: {verdict: warn, mentions: [is not the endpoint]}

- rule: unserved-endpoint
  settings: {rules: {unserved-endpoint: warn}}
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
      controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}
  expect: {verdict: warn, mentions: [nothing in this control plane serves its endpoint]}
  passesWith:
    object:
      spec:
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

- name: by default a load balancer outside Cluster API is assumed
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
      controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}
  expect: {verdict: allow}

- rule: kube-vip-idle
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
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
                - {name: cp_enable, value: "false"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  expect: {verdict: warn, mentions: [set cp_enable to "true"]}
  passesWith:
    object:
      spec:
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

- name: kube-vip has no mode, no host network and no capability
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
      kubeadmConfigSpec:
        files:
        - path: /etc/kubernetes/manifests/kube-vip.yaml
          content: |
            kind: Pod
            spec:
              hostAliases: [{ip: 127.0.0.1, hostnames: [kubernetes]}]
              containers:
              - name: kube-vip
                image: ghcr.io/kube-vip/kube-vip:v1.0.0
                args: [manager]
                securityContext: {capabilities: {add: [NET_RAW]}}
                env:
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                # - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  expect: {verdict: warn, mentions: [choose a mode, 'set hostNetwork: true', add the capability NET_ADMIN]}

- name: kube-vip's address has a prefix length
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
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
                  value: 10.0.0.10/24
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  expect: {verdict: warn, mentions: [without a prefix length]}

- name: kube-vip takes its switches as flags
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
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
                args: [manager, --arp, --controlplane]
                securityContext: {capabilities: {add: [NET_ADMIN, NET_RAW]}}
                env:
                - name: address
                  value: 10.0.0.10
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  expect: {verdict: allow}

- rule: kube-vip-unresolved-api-server
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
      kubeadmConfigSpec:
        files:
        - path: /etc/kubernetes/manifests/kube-vip.yaml
          content: |
            kind: Pod
            spec:
              hostNetwork: true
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
  expect: {verdict: warn, mentions: [add hostAliases]}
  passesWith:
    object:
      spec:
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

- name: a command gives the host the name
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
      kubeadmConfigSpec:
        files:
        - path: /etc/kubernetes/manifests/kube-vip.yaml
          content: |
            kind: Pod
            spec:
              hostNetwork: true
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
        preKubeadmCommands: [echo "127.0.0.1 kubernetes" >>/etc/hosts]
  expect: {verdict: allow}

- rule: kube-vip-super-admin-conf
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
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
              - hostPath: {path: /etc/kubernetes/super-admin.conf}
  expect: {verdict: warn, mentions: [only the first machine has super-admin.conf]}
  passesWith:
    object:
      spec:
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
          preKubeadmCommands:
          - 'if [ -f /run/kubeadm/kubeadm.yaml ]; then sed -i ''s#path: /etc/kubernetes/admin#path: /etc/kubernetes/super-admin#'' /etc/kubernetes/manifests/kube-vip.yaml; fi'

- name: a command provides super-admin.conf on the later machines
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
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
              - hostPath: {path: /etc/kubernetes/super-admin.conf}
        postKubeadmCommands: [cp -n /etc/kubernetes/admin.conf /etc/kubernetes/super-admin.conf]
  expect: {verdict: allow}

- name: from v0.9 the older variable needs a subnet
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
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
                - name: vip_address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  expect: {verdict: warn, mentions: [rename vip_address to address]}

- name: before v0.9 it needs none
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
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
                image: ghcr.io/kube-vip/kube-vip:v0.8.9
                args: [manager]
                securityContext: {capabilities: {add: [NET_ADMIN, NET_RAW]}}
                env:
                - name: vip_address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  expect: {verdict: allow}

- name: a command generates the manifest for another address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
      kubeadmConfigSpec:
        preKubeadmCommands:
        - kube-vip manifest pod --arp --controlplane --address 10.0.0.10 >/etc/kubernetes/manifests/kube-vip.yaml
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.11, port: 6443}
  expect: {verdict: warn, mentions: ['preKubeadmCommands[0]', is not the endpoint]}

- name: another build of kube-vip may dial another name
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop}
    spec:
      kubeadmConfigSpec:
        files:
        - path: /etc/kubernetes/manifests/kube-vip.yaml
          content: |
            kind: Pod
            spec:
              hostNetwork: true
              containers:
              - name: kube-vip
                image: registry.example.com/kube-vip:v1.0.0
                args: [manager]
                securityContext: {capabilities: {add: [NET_ADMIN, NET_RAW]}}
                env:
                - name: address
                  value: 10.0.0.10
                - {name: cp_enable, value: "true"}
                - {name: vip_arp, value: "true"}
              volumes:
              - hostPath: {path: /etc/kubernetes/admin.conf}
  expect: {verdict: allow}

- rule: proxied-endpoint
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
      kubeadmConfigSpec:
        preKubeadmCommands: ['export HTTPS_PROXY=http://proxy.example.com:3128', 'export NO_PROXY=localhost,.svc']
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}
  expect: {verdict: warn, mentions: [go to the proxy; add 10.0.0.10]}
  passesWith:
    object:
      spec:
        kubeadmConfigSpec:
          preKubeadmCommands:
          - export HTTPS_PROXY=http://proxy.example.com:3128
          - export NO_PROXY=localhost,.svc,10.0.0.0/8

- name: the exceptions have a variable
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: nodes}
      kubeadmConfigSpec:
        preKubeadmCommands:
        - export HTTPS_PROXY=http://proxy.example.com:3128
        - export NO_PROXY=localhost,$ENDPOINT
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}
  expect: {verdict: allow}

- name: the kubelet has a proxy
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
        - path: /etc/systemd/system/kubelet.service.d/proxy.conf
          content: |
            [Service]
            Environment="HTTPS_PROXY=http://proxy.example.com:3128" "NO_PROXY=localhost"
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}
  expect: {verdict: warn, mentions: ['files[0].content', add 10.0.0.10]}

- name: only containerd has a proxy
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
        - path: /etc/systemd/system/containerd.service.d/proxy.conf
          content: |
            [Service]
            Environment="HTTPS_PROXY=http://proxy.example.com:3128" "NO_PROXY=localhost"
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: shop}
      controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}
  expect: {verdict: allow}
