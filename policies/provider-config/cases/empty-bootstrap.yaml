- rule: empty-bootstrap
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: workers}
    spec:
      template:
        spec:
          bootstrap: {dataSecretName: ""}
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: workers}
  expect: {verdict: warn, mentions: [an AWSMachinePool needs bootstrap data]}
  passesWith: {object: {spec: {template: {spec: {infrastructureRef: {kind: AWSManagedMachinePool}}}}}}
