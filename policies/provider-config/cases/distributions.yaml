# What several distributions share: each rule's example, and its look-alikes.

- rule: version-without-suffix
  cluster:
    - apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
      kind: RKE2ConfigTemplate
      metadata: {name: demo}
      spec: {template: {spec: {}}}
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: demo}
    spec:
      clusterName: demo
      template:
        spec:
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: RKE2ConfigTemplate, name: demo}}
          version: v1.33.4
  expect: {verdict: warn, mentions: [write a release such as "v1.33.4+rke2r1"]}
  passesWith: {object: {spec: {template: {spec: {version: v1.33.4+rke2r1}}}}}

- name: a k3s control plane without its suffix
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4}
  expect: {verdict: warn, mentions: ['"v1.33.4+k3s1"']}

- name: air-gapped machines download nothing
  cluster:
    - apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
      kind: RKE2ConfigTemplate
      metadata: {name: demo}
      spec: {template: {spec: {agentConfig: {airGapped: true}}}}
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: demo}
    spec:
      clusterName: demo
      template:
        spec:
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: RKE2ConfigTemplate, name: demo}}
          version: v1.33.4
  expect: {verdict: allow}

- name: a managed pool never reads its config
  cluster:
    - apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
      kind: RKE2Config
      metadata: {name: demo}
      spec: {}
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: demo}
    spec:
      clusterName: demo
      template:
        spec:
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: RKE2Config, name: demo}}
          version: v1.33.4
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedMachinePool, name: demo}
  expect: {verdict: allow}

- name: the config has the suffix
  cluster:
    - apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
      kind: KThreesConfigTemplate
      metadata: {name: demo}
      spec: {template: {spec: {version: v1.33.4+k3s1}}}
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: demo}
    spec:
      clusterName: demo
      template:
        spec:
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KThreesConfigTemplate, name: demo}}
          version: v1.33.4
  expect: {verdict: allow}

- rule: k3s-pinned-version
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KThreesConfigTemplate, name: demo}}
            version: v1.33.4+k3s1
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KThreesConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {version: v1.32.8+k3s1}}}
  expect: {verdict: warn, mentions: [will install "v1.32.8+k3s1"]}
  passesWith: {object: {spec: {template: {spec: {version: null}}}}}

- rule: removed-cloud-provider-name
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4+rke2r1, serverConfig: {cloudProviderName: vsphere}}
  expect: {verdict: deny, mentions: [no built-in cloud provider "vsphere"]}
  passesWith: {object: {spec: {serverConfig: {cloudProviderName: external}}}}

- name: RKE2 has its own meaning for aws
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4+rke2r1, serverConfig: {cloudProviderName: aws}}
  expect: {verdict: allow}

- rule: health-check-unauthorized
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachineTemplate, name: demo}}
      serverConfig: {cni: calico}
  expect: {verdict: warn, mentions: [anonymous check of /readyz]}
  passesWith: {object: {spec: {serverConfig: {kubeAPIServer: {extraArgs: [--anonymous-auth=true]}}}}}

- name: k0s allows anonymous requests
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: DockerMachineTemplate
          name: demo
      k0sConfigSpec: {k0s: {spec: {api: {extraArgs: {anonymous-auth: 'true'}}}}}
  expect: {verdict: allow}

- name: HAProxy has a check of the cluster's own
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: demo}}
      serverConfig: {cni: calico}
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlane, name: demo-control-plane}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: DockerCluster
      metadata: {name: demo}
      spec: {loadBalancer: {customHAProxyConfigTemplateRef: {name: demo}}}
  expect: {verdict: allow}

- rule: k3s-ignored-range
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {clusterNetwork: {pods: {cidrBlocks: [172.20.0.0/16]}}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {}
  expect: {verdict: warn, mentions: [k3s will use "10.42.0.0/16"]}
  passesWith: {object: {spec: {kthreesConfigSpec: {serverConfig: {clusterCidr: 172.20.0.0/16}}}}}

- name: a range that came with a template
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {clusterNetwork: {pods: {cidrBlocks: [192.168.0.0/16]}}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {}
  expect: {verdict: allow}

- rule: ignored-service-domain
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {clusterNetwork: {serviceDomain: demo.local}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {}
  expect: {verdict: warn, mentions: [set serverConfig.clusterDomain]}
  passesWith: {object: {spec: {serverConfig: {clusterDomain: demo.local}}}}

- rule: dns-outside-service-range
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {clusterNetwork: {services: {cidrBlocks: [10.128.0.0/12]}}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {serverConfig: {clusterDNS: 10.43.0.10}}
  expect: {verdict: warn, mentions: [outside the service range "10.128.0.0/12"]}
  passesWith: {object: {spec: {serverConfig: {clusterDNS: 10.128.0.10}}}}

- name: the DNS address of Kamaji
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {clusterNetwork: {services: {cidrBlocks: [10.128.0.0/12]}}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {addons: {coreDNS: {dnsServiceIPs: [10.96.0.10]}}}
  expect: {verdict: warn, mentions: [dns-outside-service-range]}

- name: a resolver of your own
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {clusterNetwork: {services: {cidrBlocks: [10.128.0.0/12]}}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {serverConfig: {clusterDNS: 169.254.20.10, disableComponents: {pluginComponents: [rke2-coredns]}}}
  expect: {verdict: allow}

- rule: overwritten-config-file
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: RKE2ConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {files: [{path: /etc/rancher/rke2/config.yaml, content: 'debug: true'}]}}}
  expect: {verdict: warn, mentions: [move it to /etc/rancher/rke2/config.yaml.d/]}
  passesWith:
    object:
      spec: {template: {spec: {files: [{path: /etc/rancher/rke2/config.yaml.d/50-own.yaml, content: 'debug: true'}]}}}

- rule: unread-static-pod
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {files: [{path: /etc/kubernetes/manifests/kube-vip.yaml, content: 'kind: Pod'}]}
  expect: {verdict: warn, mentions: ['"kube-vip.yaml" never runs']}
  passesWith:
    object:
      spec: {files: [{path: /var/lib/rancher/rke2/agent/pod-manifests/kube-vip.yaml, content: 'kind: Pod'}]}

- name: a command moves the pod
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KThreesConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          files: [{path: /etc/kubernetes/manifests/kube-vip.yaml, content: 'kind: Pod'}]
          preK3sCommands: [cp /etc/kubernetes/manifests/* /var/lib/rancher/k3s/agent/pod-manifests]
  expect: {verdict: allow}

- rule: only-machine-deleted-first
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {replicas: 1, rolloutStrategy: {rollingUpdate: {maxSurge: 0}}}
  expect: {verdict: warn, mentions: [before it removes the only one]}
  passesWith: {object: {spec: {replicas: 3}}}

- rule: workers-of-other-distribution
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlane, name: demo}}
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: demo}
    spec:
      clusterName: demo
      template:
        spec: {bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}}
  expect: {verdict: warn, mentions: [cannot join the RKE2ControlPlane]}
  passesWith:
    cluster:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Cluster
        metadata: {name: demo}
        spec: {controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KamajiControlPlane, name: demo}}
