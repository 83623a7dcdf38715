# Kamaji: each rule's example, and its look-alikes.

- rule: kamaji-invalid-name
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: 1st}
    spec: {version: v1.33.4}
  expect: {verdict: deny, mentions: [start it with a letter]}
  passesWith: {object: {metadata: {name: first}}}

- name: a control plane in another cluster gets a generated name
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: 1st}
    spec: {deployment: {externalClusterReference: {kubeconfigSecretName: host}}}
  expect: {verdict: allow}

- rule: kamaji-invalid-network
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo}
    spec: {network: {certSANs: ['api.example.com:443']}}
  expect: {verdict: deny, mentions: [write the host alone]}
  passesWith: {object: {spec: {network: {certSANs: [api.example.com, '2001:db8::1']}}}}

- name: a name as the advertised address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo}
    spec: {network: {advertiseAddress: api.example.com}}
  expect: {verdict: deny, mentions: [only an IP address]}

- name: an ingress and a gateway
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo}
    spec: {network: {ingress: {hostname: a.example.com}, gateway: {hostname: b.example.com}}}
  expect: {verdict: deny, mentions: [keep one]}

- rule: kamaji-version-step
  oldObject:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo}
    spec: {version: v1.31.9}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4}
  expect: {verdict: warn, mentions: [from 1.31 to 1.33]}
  passesWith: {object: {spec: {version: v1.32.8}}}

- name: an earlier patch version
  oldObject:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.3}
  expect: {verdict: warn, mentions: [refuses to go back]}

- rule: kamaji-node-port-without-address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo}
    spec: {network: {serviceType: NodePort}}
  expect: {verdict: deny, mentions: [set serviceAddress]}
  passesWith: {object: {spec: {network: {serviceAddress: 192.0.2.1}}}}

- rule: kamaji-ingress-ends-tls
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo}
    spec: {network: {ingress: {className: nginx, hostname: api.example.com}}}
  expect: {verdict: warn, mentions: [ssl-passthrough]}
  passesWith:
    object:
      spec: {network: {ingress: {extraAnnotations: {nginx.ingress.kubernetes.io/ssl-passthrough: 'true'}}}}

- rule: kamaji-invalid-node-port
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {network: {serviceType: NodePort, serviceAddress: 192.0.2.1}}
  expect: {verdict: warn, mentions: [6443 is no node port]}
  passesWith:
    cluster:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Cluster
        metadata: {name: demo}
        spec: {clusterNetwork: {apiServerPort: 30443}}

- rule: kamaji-second-endpoint
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: demo}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: HetznerCluster
      metadata: {name: demo}
      spec: {}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {version: v1.33.4}
  expect: {verdict: warn, mentions: [controlPlaneLoadBalancer.enabled to false]}
  passesWith:
    cluster:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Cluster
        metadata: {name: demo}
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: demo}}
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: HetznerCluster
        metadata: {name: demo}
        spec: {controlPlaneLoadBalancer: {enabled: false}}

- name: Kamaji manages the infrastructure cluster
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtCluster, name: demo}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: KubevirtCluster
      metadata: {name: demo, annotations: {cluster.x-k8s.io/managed-by: kamaji}}
      spec: {}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {version: v1.33.4}
  expect: {verdict: allow}

- rule: kamaji-kubelet-by-host-name
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
    kind: KamajiControlPlane
    metadata: {name: demo}
    spec: {kubelet: {preferredAddressTypes: [Hostname, InternalIP]}}
  expect: {verdict: warn, mentions: [put InternalIP first]}
  passesWith: {object: {spec: {kubelet: {preferredAddressTypes: [InternalIP, Hostname]}}}}
