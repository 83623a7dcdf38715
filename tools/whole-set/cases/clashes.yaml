- rule: shared-referent
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: prod}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: copy}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, name: prod, kind: AWSCluster}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {name: prod}}
  passesWith: {"name: prod, kind": "name: copy, kind"}
  finds: [deny shared-referent]
  says: ['AWSCluster "prod" already belongs to Cluster "prod"']

- name: pools in different files share a config
  manifests: |
    {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: {name: a}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: a}
    spec: {template: {spec: {bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: a}}}}}
    # File: b.yaml
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: b}
    spec: {template: {spec: {bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: a}}}}}
  finds: [warn shared-referent]
  says: ['will not reconcile MachinePool "b"']

- name: templates may be shared
  withCluster: true
  edits: {"name: tern-large}": "name: tern-cp}"}

- rule: shared-endpoint
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec:
      controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: copy}
    spec:
      controlPlaneEndpoint: {port: 6443, host: 10.0.0.10}
  passesWith: {"10.0.0.10}": "10.0.0.11}"}
  finds: [warn shared-endpoint]
  says: ['Cluster "prod" has the endpoint "10.0.0.10"']

- name: an endpoint in the infrastructure cluster counts, and another port is another endpoint
  withCluster: true
  manifests: "{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: b}, spec: {controlPlaneEndpoint: {port: 6443, host: 10.0.0.10}}}"
  passesWith: {"{port: 6443": "{port: 7443"}
  finds: [warn shared-endpoint]
  says: ['VSphereCluster "tern" has the endpoint']

- rule: shared-resource
  manifests: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: prod}
    spec: {region: eu-west-1, controlPlaneLoadBalancer: {name: api}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: staging}
    spec: {controlPlaneLoadBalancer: {name: api}, region: eu-west-1}
  passesWith: {"api}, region": "api-staging}, region"}
  finds: [warn shared-resource]
  says: ['names the load balancer "api" too']

- name: Clusters with one name in two namespaces, unless their regions differ
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: main, namespace: a}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: main}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {name: main, namespace: a}, spec: {region: eu-west-1}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: main, namespace: b}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: main}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {name: main, namespace: b}, spec: {region: eu-west-1}}
  passesWith: {"b}, spec: {region: eu-west-1": "b}, spec: {region: eu-west-2"}
  finds: [warn shared-resource]
  says: [in the same AWS account and region]

- rule: helm-release-clash
  manifests: |
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: prod}}
    ---
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    metadata: {name: gateway}
    spec: {clusterSelector: {}, chartName: gateway, releaseName: gateway}
    ---
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    metadata: {name: mesh}
    spec: {clusterSelector: {}, chartName: mesh, releaseName: gateway}
  passesWith: {"mesh, releaseName: gateway": "mesh, releaseName: mesh"}
  finds: [warn helm-release-clash]
  says: ['installs the release "gateway" into Cluster "prod" too']

- name: proxies for different Clusters may have one release name
  manifests: |
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: a, labels: {tier: a}}}
    ---
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: b, labels: {tier: b}}}
    ---
    {apiVersion: addons.cluster.x-k8s.io/v1alpha1, kind: HelmChartProxy, metadata: {name: a}, spec: {clusterSelector: {matchLabels: {tier: a}}, releaseName: r}}
    ---
    {apiVersion: addons.cluster.x-k8s.io/v1alpha1, kind: HelmChartProxy, metadata: {name: b}, spec: {clusterSelector: {matchLabels: {tier: b}}, releaseName: r}}

- name: namesakes in one Google Cloud project share global resources
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod, namespace: a}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPCluster, name: prod}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPCluster
    metadata: {name: prod, namespace: a}
    spec: {project: shop, region: us-east1}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod, namespace: b}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPCluster, name: prod}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPCluster
    metadata: {name: prod, namespace: b}
    spec: {project: shop, region: us-west1}
  passesWith: {"shop, region: us-west1": "blog, region: us-west1"}
  finds: [warn shared-resource]
  says: [in the same Google Cloud project]

- name: namesakes on Azure get one resource group by default
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod, namespace: a}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: prod}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: prod, namespace: a}
    spec: {location: eastus}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod, namespace: b}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: prod}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureCluster
    metadata: {name: prod, namespace: b}
    spec: {location: westus}
  passesWith: {westus: "westus, resourceGroup: prod-b"}
  finds: [warn shared-resource]
  says: [in the same Azure resource group]

- name: two pools of a cluster name one node group
  withCluster: true
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: a, namespace: fleet}
    spec:
      clusterName: tern
      template: {spec: {clusterName: tern, bootstrap: {dataSecretName: ""}, infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedMachinePool, name: a}}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSManagedMachinePool
    metadata: {name: a, namespace: fleet}
    spec: {instanceType: m5.large, eksNodegroupName: general}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: b, namespace: fleet}
    spec:
      clusterName: tern
      template: {spec: {clusterName: tern, bootstrap: {dataSecretName: ""}, infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedMachinePool, name: b}}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSManagedMachinePool
    metadata: {name: b, namespace: fleet}
    spec: {instanceType: c5.large, eksNodegroupName: general}
  passesWith: {"c5.large, eksNodegroupName: general": "c5.large, eksNodegroupName: compute"}
  finds: [warn shared-resource]
  says: ['names the node pool "general" of Cluster "tern" too']
