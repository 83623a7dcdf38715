# CloudStack: each rule's example.

- rule: cloudstack-unknown-failure-domain
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: CloudStackMachineTemplate, name: nodes}
          failureDomain: zone1
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: CloudStackCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
    kind: CloudStackCluster
    metadata: {name: shop}
    spec: {failureDomains: [{name: east, zone: {name: zone1}}]}
  expect: {verdict: warn, mentions: [has no failure domain "zone1", such as "east"]}
  passesWith: {object: {spec: {template: {spec: {failureDomain: east}}}}}
