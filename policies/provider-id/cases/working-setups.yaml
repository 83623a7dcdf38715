# Ids that look faulty and work, each beside the fault that it resembles.

- name: RKE2's commands may replace a stub
  object: &rke2
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: RKE2ConfigTemplate
    metadata: {name: agents}
    spec:
      template:
        spec:
          preRKE2Commands: ['sed -i "s|changeme|$(cat /sys/class/dmi/id/product_uuid)|" /etc/rancher/rke2/config.yaml']
          agentConfig: &stub {kubelet: {extraArgs: ["provider-id=proxmox://changeme"]}}
  expect: &warned {verdict: warn, mentions: [shared-provider-id]}

- name: so may a script from a Secret
  object:
    <<: *rke2
    spec:
      template:
        spec: {agentConfig: *stub, preRKE2Commands: [/opt/id.sh], files: [{path: /opt/id.sh, contentFrom: {secret: {name: a, key: b}}}]}
  expect: *warned

- name: with neither, every Node gets the stub
  object: {<<: *rke2, spec: {template: {spec: {agentConfig: *stub}}}}
  expect: {verdict: deny, mentions: [shared-provider-id]}

- name: a control plane of one machine may name its host
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: RKE2ControlPlane
    metadata: {name: server}
    spec: {replicas: 1, agentConfig: *stub}
  expect: *warned

- name: GCP overwrites the id that a machine got from its template
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachineTemplate
    metadata: {name: workers}
    spec: {template: {spec: {providerID: "gce://a/b/c"}}}
  expect: {verdict: allow}

- name: Cluster API writes the right spelling back to a Machine that was applied again
  oldObject: &machine
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Machine
    metadata: {name: solo}
    spec: {providerID: "aws://eu-west-2a/i-0a1b2c3d"}
  object: {<<: *machine, spec: {providerID: "aws:///eu-west-2a/i-0a1b2c3d"}}
  expect: {verdict: allow}
