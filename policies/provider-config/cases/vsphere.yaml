# vSphere: each rule's example, and its look-alikes.

- rule: vsphere-device-without-address
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: VSphereMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {network: {devices: [{networkName: trunk}]}}}}
  expect: {verdict: warn, mentions: ['spec.template.spec.network.devices[0]', the VM is never cloned]}
  passesWith: {object: {spec: {template: {spec: {network: {devices: [{networkName: trunk, skipIPAllocation: true}]}}}}}}
