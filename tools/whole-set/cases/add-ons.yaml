- rule: resource-set-secret-type
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: storage}
    spec:
      resources: [{kind: Secret, name: storage}]
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: storage}
    type: Opaque
  passesWith: {Opaque: addons.cluster.x-k8s.io/resource-set}
  finds: [deny resource-set-secret-type]
  says: ['will not apply Secret "storage"']

- name: a resource set names a ConfigMap that is a Secret, and one that is elsewhere
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: a}
    spec: {resources: [{kind: ConfigMap, name: storage}, {kind: Secret, name: other}]}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: storage}}
  finds: [warn wrong-group-or-kind]
  says: [the object of that name has Secret]

- rule: helm-values-template
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    metadata: {name: alerts}
    spec:
      valuesTemplate: |
        cluster: {{ .Cluster.metadata.name }}
        summary: '{{ $labels.instance }} is down'
  passesWith: {"{{ $labels": '{{ "{{" }} $labels'}
  finds: [deny helm-values-template]
  says: [line 2 is no valid Go template]

- name: Go's names for fields, and data that is not there
  manifests: |
    {apiVersion: addons.cluster.x-k8s.io/v1alpha1, kind: HelmChartProxy, metadata: {name: a}, spec: {valuesTemplate: "a: {{ .Cluster.Name }}"}}
    ---
    {apiVersion: addons.cluster.x-k8s.io/v1alpha1, kind: HelmChartProxy, metadata: {name: b}, spec: {valuesTemplate: "a: {{ .cluster.metadata.name }}"}}
  finds: [warn helm-values-template, warn helm-values-template]
  says: ['has no ".Cluster.Name"', 'has no ".cluster"']

- name: ranges, and functions that only a class's patches lack
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    metadata: {name: a}
    spec: {valuesTemplate: "{{ range .Cluster.spec.topology.variables }}{{ .name }}: {{ .value }}{{ end }}"}
    ---
    {apiVersion: addons.cluster.x-k8s.io/v1alpha1, kind: HelmChartProxy, metadata: {name: b}, spec: {valuesTemplate: "a: {{ randAlphaNum 8 }}"}}

- name: a function that earlier releases of the provider have
  manifests: |
    {apiVersion: addons.cluster.x-k8s.io/v1alpha1, kind: HelmChartProxy, metadata: {name: a}, spec: {valuesTemplate: 'a: {{ env "SITE" }}'}}

- rule: cni-port-closed
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: prod}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: prod}
    spec:
      region: eu-west-1
    ---
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    metadata: {name: cilium}
    spec: {clusterSelector: {}, chartName: cilium}
  passesWith:
    eu-west-1: "eu-west-1\n  network:\n    cni:\n      cniIngressRules: [{description: VXLAN, protocol: udp, fromPort: 8472, toPort: 8472}]"
  finds: [warn cni-port-closed]
  says: [cilium needs UDP port 8472]

- name: Cilium with the VPC's own addresses needs no tunnel
  withCluster: true
  edits: {VSphereCluster: AWSCluster}
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    metadata: {name: cilium, namespace: fleet}
    spec: {clusterSelector: {}, chartName: cilium, valuesTemplate: "routingMode: native"}

- rule: cni-without-service-proxy
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec:
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: prod}
    ---
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: prod}
    spec:
      kubeadmConfigSpec:
        initConfiguration: {skipPhases: [addon/kube-proxy]}
    ---
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    metadata: {name: cilium}
    spec:
      clusterSelector: {}
      chartName: cilium
      valuesTemplate: |
        kubeProxyReplacement: true
  passesWith:
    "Replacement: true": "Replacement: true\n    k8sServiceHost: {{ .Cluster.spec.controlPlaneEndpoint.host }}\n    k8sServicePort: {{ .Cluster.spec.controlPlaneEndpoint.port }}"
  finds: [warn cni-without-service-proxy]
  says: [Cilium will not reach the API server]

- name: Calico's operator needs Typha's port
  withCluster: true
  edits: {VSphereCluster: AWSCluster}
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    metadata: {name: calico, namespace: fleet}
    spec: {clusterSelector: {}, chartName: tigera-operator}
  passesWith:
    "  controlPlaneEndpoint:": "  network: {cni: {cniIngressRules: [{description: Typha, protocol: tcp, fromPort: 5473, toPort: 5473}]}}\n  controlPlaneEndpoint:"
  finds: [warn cni-port-closed]
  says: [tigera-operator needs TCP port 5473]

- rule: cni-pod-range
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec:
      clusterNetwork: {pods: {cidrBlocks: [192.168.0.0/16]}}
    ---
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    metadata: {name: flannel}
    spec: {clusterSelector: {}, chartName: flannel}
  passesWith: {"chartName: flannel": 'chartName: flannel, valuesTemplate: "podCidr: 192.168.0.0/16"'}
  finds: [warn cni-pod-range]
  says: ['set podCidr to "192.168.0.0/16"']
