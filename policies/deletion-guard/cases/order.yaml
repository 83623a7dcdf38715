# Deleting everything at once.

- rule: foreground-deletion
  oldObject: &cluster
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec:
      controlPlaneRef: &ref {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: prod}
      infrastructureRef: &aws {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: prod}
  options: &foreground {propagationPolicy: Foreground}
  expect: {verdict: warn, mentions: [--cascade=background]}
  passesWith: {options: {propagationPolicy: Background}}

- name: a managed control plane has no machines to strand
  oldObject: {<<: *cluster, spec: {controlPlaneRef: {<<: *ref, kind: AWSManagedControlPlane}, infrastructureRef: *aws}}
  options: *foreground
  expect: {verdict: allow}

- name: in preview, the infrastructure cluster has to wait for the control plane
  settings: {preview: true}
  cluster: &teardown
    - {<<: *cluster, metadata: {name: prod, deletionTimestamp: "2026-01-01T00:00:00Z"}}
    - {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: prod}}
  oldObject: &infrastructure
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: prod, labels: {cluster.x-k8s.io/cluster-name: prod}}
  expect: {verdict: deny, mentions: [stranded-machines]}

- name: a rule's own setting overrides preview
  settings: {preview: true, rules: {stranded-machines: warn}}
  cluster: *teardown
  oldObject: *infrastructure
  expect: {verdict: warn, mentions: [stranded-machines]}
