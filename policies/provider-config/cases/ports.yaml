# Ports: each rule's example, and its look-alikes.

- rule: api-server-port
  object: &kubeadm-control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec: {}
  cluster:
    - &cluster
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo-control-plane}
        clusterNetwork: {apiServerPort: 443}
    - &azure-cluster
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureCluster
      metadata: {name: demo}
      spec: {}
  expect: {verdict: warn, mentions: [listens on 6443 and the load balancer sends to 443]}
  passesWith:
    object:
      spec:
        kubeadmConfigSpec:
          initConfiguration: {localAPIEndpoint: {bindPort: 443}}
          joinConfiguration: {controlPlane: {localAPIEndpoint: {bindPort: 443}}}

- name: only the first API server is moved
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec: {kubeadmConfigSpec: {initConfiguration: {localAPIEndpoint: {bindPort: 443}}}}
  cluster:
    - *cluster
    - *azure-cluster
  expect: {verdict: warn, mentions: [api-server-port, joinConfiguration.controlPlane.localAPIEndpoint.bindPort]}

- name: a proxy on the node forwards the port
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec: {kubeadmConfigSpec: {preKubeadmCommands: [systemctl start haproxy]}}
  cluster:
    - *cluster
    - *azure-cluster
  expect: {verdict: allow}

- name: AWS's classic balancer maps the Cluster's port to 6443
  object: *kubeadm-control-plane
  cluster:
    - &cluster-2
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo-control-plane}
        clusterNetwork: {apiServerPort: 443}
    - &awscluster
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {}
  expect: {verdict: allow}

- name: AWS's network balancer keeps to 6443
  object: *kubeadm-control-plane
  cluster:
    - *cluster-2
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {controlPlaneLoadBalancer: {loadBalancerType: nlb}}
  expect: {verdict: warn, mentions: [api-server-port, remove apiServerPort]}

- name: Hetzner's balancer has a port of its own
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec:
      kubeadmConfigSpec:
        initConfiguration: {localAPIEndpoint: {bindPort: 443}}
        joinConfiguration: {controlPlane: {localAPIEndpoint: {bindPort: 443}}}
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo-control-plane}
    - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HetznerCluster, metadata: {name: demo}, spec: {}}
  expect: {verdict: warn, mentions: [api-server-port, listens on 443 and the load balancer sends to 6443]}

- name: OpenStack's port in v1beta2
  object: *kubeadm-control-plane
  cluster:
    - &cluster-3
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo-control-plane}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: OpenStackCluster
      metadata: {name: demo}
      spec: {apiServer: {port: 8443, managedLoadBalancer: {enabled: true}}}
  expect: {verdict: warn, mentions: [api-server-port, sends to 8443]}

- name: OpenStack makes no balancer
  object: *kubeadm-control-plane
  cluster:
    - *cluster-3
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackCluster
      metadata: {name: demo}
      spec: {apiServerPort: 8443}
  expect: {verdict: allow}

- name: kube-vip's endpoint is the node
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec: {kubeadmConfigSpec: {files: [{path: /etc/kubernetes/manifests/kube-vip.yaml, content: 'name: cp_enable'}]}}
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo-control-plane}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: VSphereCluster
      metadata: {name: demo}
      spec: {controlPlaneEndpoint: {host: 192.0.2.1, port: 443}}
  expect: {verdict: warn, mentions: [api-server-port, kube-vip's endpoint has 443]}

- rule: closed-port
  object: &rke2-control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
      registrationMethod: internal-first
  cluster:
    - &cluster-4
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlane, name: demo-control-plane}
    - &awscluster-2
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {network: {additionalControlPlaneIngressRules: [{protocol: tcp, fromPort: 9345, toPort: 9345}]}}
    - &awsmachine-template
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {}}}
  expect: {verdict: warn, mentions: [no rule opens UDP port 8472 for Canal's VXLAN]}
  passesWith:
    cluster:
      - *cluster-4
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSCluster
        metadata: {name: demo}
        spec:
          network:
            additionalControlPlaneIngressRules: [{protocol: tcp, fromPort: 9345, toPort: 9345}]
            cni: {cniIngressRules: [{protocol: udp, fromPort: 8472, toPort: 8472}]}
      - *awsmachine-template

- name: a rule opens every protocol
  object: *rke2-control-plane
  cluster:
    - *cluster-4
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec:
        network:
          additionalControlPlaneIngressRules: [{protocol: tcp, fromPort: 9345, toPort: 9345}]
          additionalNodeIngressRules: [{protocol: '-1', fromPort: 0, toPort: 0}]
    - *awsmachine-template
  expect: {verdict: allow}

- name: the machines have a group of their own
  object: *rke2-control-plane
  cluster:
    - *cluster-4
    - *awscluster-2
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {additionalSecurityGroups: [{id: sg-1}]}}}
  expect: {verdict: allow}

- name: a variable stands for the further groups
  object: *rke2-control-plane
  cluster:
    - *cluster-4
    - *awscluster-2
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {additionalSecurityGroups: '${GROUPS}'}}}
  expect: {verdict: allow}

- name: RKE2 installs no CNI
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
      registrationMethod: internal-first
      serverConfig: {cni: none}
  cluster:
    - *cluster-4
    - *awscluster-2
    - *awsmachine-template
  expect: {verdict: allow}

- name: RKE2 cannot be joined
  object: *rke2-control-plane
  cluster:
    - *cluster-4
    - *awscluster
    - *awsmachine-template
  expect: {verdict: warn, mentions: [closed-port, TCP port 9345 for RKE2's join API]}

- name: k0s controllers cannot join
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: K0sControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
      replicas: 3
      k0sConfigSpec: {args: [--disable-components=konnectivity-server]}
  cluster:
    - &cluster-5
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: K0sControlPlane, name: demo-control-plane}
    - *awscluster
    - *awsmachine-template
  expect: {verdict: warn, mentions: [closed-port, TCP port 9443]}

- name: AWS's defaults carry IP-in-IP
  object: &k0s-control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: K0sControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
      replicas: 3
      k0sConfigSpec:
        args: [--disable-components=konnectivity-server]
        k0s: {spec: {network: {provider: calico, calico: {mode: ipip}}}}
  cluster:
    - *cluster-5
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {network: {additionalControlPlaneIngressRules: [{protocol: tcp, fromPort: 9443, toPort: 9443}]}}
    - *awsmachine-template
  expect: {verdict: allow}

- name: Azure drops IP-in-IP
  object: *k0s-control-plane
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: K0sControlPlane, name: demo-control-plane}
    - *azure-cluster
  expect: {verdict: warn, mentions: [closed-port, write vxlan]}

- name: Talos cannot be bootstrapped
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: TalosControlPlane, name: demo-control-plane}
    - *awscluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {cloudInit: {insecureSkipSecretsManager: true}}}}
  expect: {verdict: warn, mentions: [closed-port, TCP port 50000]}

- name: AWS's defaults shut Cilium out
  object: &kubeadm-control-plane-2
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
  cluster:
    - &cluster-6
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo, labels: {cni: cilium}}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo-control-plane}
    - *awscluster
    - *awsmachine-template
  expect: {verdict: warn, mentions: [closed-port, a UDP port for Cilium's overlay]}

- name: Cilium may use Geneve
  object: *kubeadm-control-plane-2
  cluster:
    - *cluster-6
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {network: {cni: {cniIngressRules: [{protocol: udp, fromPort: 6081, toPort: 6081}]}}}
    - *awsmachine-template
  expect: {verdict: allow}

- name: OpenStack opens nothing for a CNI
  object: &kubeadm-control-plane-3
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
  cluster:
    - *cluster-3
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackCluster
      metadata: {name: demo}
      spec: {managedSecurityGroups: {}}
    - &open-stack-machine-template
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {}}}
  expect: {verdict: warn, mentions: [closed-port, no rule lets a CNI's traffic pass]}

- name: OpenStack lets all traffic pass between nodes
  object: *kubeadm-control-plane-3
  cluster:
    - *cluster-3
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackCluster
      metadata: {name: demo}
      spec: {managedSecurityGroups: {allowAllInClusterTraffic: true}}
    - *open-stack-machine-template
  expect: {verdict: allow}

- name: a network without port security filters nothing
  object: *kubeadm-control-plane-3
  cluster:
    - *cluster-3
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackCluster
      metadata: {name: demo}
      spec: {managedSecurityGroups: {}, disablePortSecurity: true}
    - *open-stack-machine-template
  expect: {verdict: allow}

- name: OpenStack's group keeps to 6443
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: nodes}
      kubeadmConfigSpec:
        initConfiguration: {localAPIEndpoint: {bindPort: 8443}}
        joinConfiguration: {controlPlane: {localAPIEndpoint: {bindPort: 8443}}}
  cluster:
    - *cluster-3
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackCluster
      metadata: {name: demo}
      spec: {managedSecurityGroups: {}, apiServerPort: 8443, apiServerLoadBalancer: {enabled: true}}
    - *open-stack-machine-template
  expect: {verdict: warn, mentions: [closed-port, TCP port 8443 for the API server]}

- rule: unbalanced-port
  object: &rke2-control-plane-2
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo-control-plane}
    spec: {}
  cluster:
    - &cluster-7
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlane, name: demo-control-plane}
    - *azure-cluster
  expect: {verdict: warn, mentions: [does not forward TCP port 9345]}
  passesWith:
    cluster:
      - *cluster-7
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AzureCluster
        metadata: {name: demo}
        spec: {networkSpec: {additionalAPIServerLBPorts: [{name: rke2, port: 9345}]}}

- name: RKE2 nodes join a machine directly
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo-control-plane}
    spec: {registrationMethod: internal-first}
  cluster:
    - *cluster-7
    - *azure-cluster
  expect: {verdict: allow}

- name: a port that the balancer does not forward is reported once, since forwarding opens it
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
      serverConfig: {cni: none}
  cluster:
    - *cluster-4
    - *awscluster
    - *awsmachine-template
  expect: {verdict: warn, mentions: [unbalanced-port, TCP port 9345], never: [closed-port]}

- name: a classic balancer ignores further listeners
  object: *rke2-control-plane-2
  cluster:
    - *cluster-4
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {controlPlaneLoadBalancer: {additionalListeners: [{port: 9345}]}}
  expect: {verdict: warn, mentions: [unbalanced-port, 'use loadBalancerType: nlb']}

- name: konnectivity behind OpenStack's balancer
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: K0sControlPlane
    metadata: {name: demo-control-plane}
    spec: {}
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: K0sControlPlane, name: demo-control-plane}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackCluster
      metadata: {name: demo}
      spec: {apiServerLoadBalancer: {enabled: true, additionalPorts: [9443]}}
  expect: {verdict: warn, mentions: [unbalanced-port, TCP port 8132]}
