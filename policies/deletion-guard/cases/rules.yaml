# Each rule's example, and its edges.

- rule: protected-cluster
  oldObject:
    <<: &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
    metadata: &protected {name: prod, labels: {capi-policies/protected: "true"}}
  expect: {verdict: deny, mentions: [kubectl label]}
  passesWith: {oldObject: {metadata: {labels: null}}}

- rule: live-cluster-part
  cluster:
    - &live
      <<: *cluster
      metadata: {name: prod}
      spec: {infrastructureRef: &aws-ref {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: prod}}
  oldObject: &aws
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: &labelled {name: prod, labels: {cluster.x-k8s.io/cluster-name: prod}}
  expect: {verdict: warn, mentions: ['Cluster "prod"']}
  passesWith: {cluster: [{<<: *live, metadata: &deleting {name: prod, deletionTimestamp: "2026-03-04T10:00:00Z"}}]}

- rule: stranded-machines
  cluster:
    - &teardown
      <<: *cluster
      metadata: *deleting
      spec: {infrastructureRef: *aws-ref, controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: prod}}
    - {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: prod}}
  oldObject: *aws
  expect: {verdict: warn, mentions: ['KubeadmControlPlane "prod" still exists']}
  passesWith: {cluster: [*teardown]}

- name: a part that the protected Cluster does not reference
  cluster: [&locked {<<: *live, metadata: {<<: *protected, uid: new}}]
  oldObject: {<<: *aws, metadata: {<<: *labelled, name: left-over}}
  expect: {verdict: allow}

- name: the part of an earlier Cluster of the same name
  cluster: [*locked]
  oldObject: {<<: *aws, metadata: {name: prod, ownerReferences: [{<<: *cluster, name: prod, uid: old}]}}
  expect: {verdict: allow}

- name: a managed control plane that is the infrastructure too
  cluster:
    - {<<: *locked, spec: {controlPlaneRef: &eks {apiGroup: controlplane.cluster.x-k8s.io, kind: AWSManagedControlPlane, name: prod}, infrastructureRef: *eks}}
  oldObject: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: AWSManagedControlPlane, metadata: *labelled}
  expect: {verdict: deny, mentions: [protected-cluster, 'Cluster "prod"']}

- name: a protected Cluster that is being deleted already
  oldObject: {<<: *cluster, metadata: {<<: [*protected, *deleting]}}
  expect: {verdict: allow}

- name: a trial only warns
  settings: {trial: true}
  oldObject: *locked
  expect: {verdict: warn, mentions: [protected-cluster]}

- name: an update is not this policy's business
  oldObject: *locked
  object: {<<: *locked, spec: {}}
  expect: {verdict: allow}

- name: a part that the Cluster owns, though its reference has been dropped
  cluster: [{<<: *locked, spec: {}}]
  oldObject: {<<: *aws, metadata: {name: prod, ownerReferences: [{<<: *cluster, name: prod, uid: new}]}}
  expect: {verdict: deny, mentions: [protected-cluster]}
