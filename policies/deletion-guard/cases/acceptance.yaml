# What the policy must do.

# Protected Clusters

- name: a protected Cluster
  oldObject: &protected
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: &protected-meta
      <<: &orchard {name: orchard, namespace: farm, uid: &uid 5b0e7c1a-42d6-4f3b-9a58-0c6d2e91f7a4, finalizers: [cluster.cluster.x-k8s.io]}
      labels: {capi-policies/protected: "true"}
    spec: &cluster-spec
      controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: keepers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: orchard-net}
  expect: &locked {verdict: deny, mentions: [capi-policies/protected]}

- name: a protected Cluster in v1beta1
  oldObject: {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: *protected-meta, spec: {}}
  expect: *locked

- name: a Cluster whose label says false
  oldObject: &unprotected {<<: *protected, metadata: {<<: *orchard, labels: {capi-policies/protected: "false"}}}
  expect: {verdict: allow}

- name: the control plane of a protected Cluster
  cluster: [*protected]
  oldObject: &control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: &owned
      name: keepers
      namespace: farm
      labels: {cluster.x-k8s.io/cluster-name: orchard}
      ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: orchard, uid: *uid, controller: true}]
    spec:
      version: v1.33.4
      machineTemplate: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: keepers}}}
  expect: *locked

- name: the infrastructure cluster of a protected Cluster
  cluster: [*protected]
  oldObject: &infrastructure
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {<<: *owned, name: orchard-net}
    spec: {region: eu-north-1}
  expect: *locked

# The order of deletion

- name: a user deletes the infrastructure cluster under a live Cluster
  cluster: [*unprotected]
  oldObject: *infrastructure
  expect: {verdict: warn}

- name: the control plane under a live Cluster, though CAPI's own account deletes it
  user: system:serviceaccount:capi-system:capi-manager
  cluster: [*unprotected]
  oldObject: *control-plane
  expect: {verdict: warn}

- name: everything is deleted at once, so the infrastructure cluster goes while its control plane exists
  cluster:
    - &deleting {<<: *protected, metadata: {<<: *orchard, deletionTimestamp: "2026-03-04T10:00:00Z"}}
    - *control-plane
  oldObject: *infrastructure
  expect: {verdict: warn}

- name: a failed look-up does not deny
  cluster: forbidden
  oldObject: *control-plane
  expect: {verdict: warn}

# What always passes

- name: a Cluster's teardown, whoever asks, though the label is still there
  cluster: [{<<: *protected, metadata: {<<: *protected-meta, deletionTimestamp: "2026-03-04T10:00:00Z"}}]
  oldObject: *control-plane
  expect: {verdict: allow}

- name: a teardown reaches the infrastructure cluster once the control plane is gone
  cluster: [*deleting]
  oldObject: *infrastructure
  expect: {verdict: allow}

- name: the garbage collector clears up after a Cluster that is gone
  user: system:serviceaccount:kube-system:generic-garbage-collector
  oldObject: *infrastructure
  expect: {verdict: allow}

- name: clusterctl move deletes the control plane of a protected Cluster
  cluster: [&paused {<<: *protected, spec: {<<: *cluster-spec, paused: true}}]
  oldObject: {<<: *control-plane, metadata: {<<: *owned, annotations: &for-move {clusterctl.cluster.x-k8s.io/delete-for-move: ""}}}
  expect: {verdict: allow}

- name: clusterctl move deletes a protected Cluster
  oldObject: {<<: *paused, metadata: {<<: *protected-meta, annotations: *for-move}}
  expect: {verdict: allow}
