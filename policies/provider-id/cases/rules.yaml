# Each rule's example, and its edges.

- rule: aws-provider-id
  object: &osc
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OscMachine
    metadata: {name: worker}
    spec: &legacy {providerID: "aws://eu-west-2a/i-0a1b2c3d"}
  expect: {verdict: fix, patch: [{op: replace, path: /spec/providerID, value: &aws "aws:///eu-west-2a/i-0a1b2c3d"}]}
  passesWith: &canonical {object: {spec: {providerID: *aws}}}

- rule: openstack-provider-id
  object: {<<: *osc, kind: OpenStackMachine, spec: {providerID: "openstack://1a2b3c4d-1111-4222-8333-abcdefabcdef"}}
  expect:
    verdict: fix
    patch: [{op: replace, path: /spec/providerID, value: &openstack "openstack:///1a2b3c4d-1111-4222-8333-abcdefabcdef"}]
  passesWith: {object: {spec: {providerID: *openstack}}}

- rule: azure-provider-id
  object:
    <<: *osc
    kind: AzureMachine
    spec: {providerID: "azure:///subscriptions/1a2b/resourceGroups/Demo/providers/Microsoft.Compute/virtualMachines/vm"}
  expect:
    verdict: fix
    patch:
      - op: replace
        path: /spec/providerID
        value: &azure azure:///subscriptions/1a2b/resourceGroups/demo/providers/Microsoft.Compute/virtualMachines/vm
  passesWith: {object: {spec: {providerID: *azure}}}

- rule: vsphere-provider-id
  object: {<<: *osc, kind: VSphereMachine, spec: {providerID: "vsphere://1A2B3C4D-1111-4222-8333-ABCDEFABCDEF"}}
  expect:
    verdict: fix
    patch: [{op: replace, path: /spec/providerID, value: &vsphere "vsphere://1a2b3c4d-1111-4222-8333-abcdefabcdef"}]
  passesWith: {object: {spec: {providerID: *vsphere}}}

- rule: hetzner-provider-id
  settings: {rules: {hetzner-provider-id: fix}}
  object: {<<: *osc, kind: HetznerBareMetalMachine, spec: {providerID: "hcloud://bm-4242"}}
  expect: {verdict: fix, patch: [{op: replace, path: /spec/providerID, value: "hrobot://4242"}]}
  passesWith: {object: {spec: {providerID: "hrobot://4242"}}}

- rule: unusual-provider-id
  object: {<<: *osc, spec: {providerID: "osc://i-0a1b2c3d"}}
  expect: {verdict: warn, mentions: ["aws:///ZONE/INSTANCE"]}
  passesWith: *canonical

- rule: changed-provider-id
  oldObject: &running {<<: *osc, spec: {providerID: *aws}}
  object: {<<: *osc, spec: {providerID: "aws:///eu-west-2a/i-99999999"}}
  expect: {verdict: warn, mentions: [for life]}
  passesWith: *canonical

- rule: kubelet-provider-id
  object:
    <<: &template {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, metadata: {name: workers}}
    spec:
      template:
        spec:
          joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {provider-id: "aws://{{ v1.availability_zone }}/{{ v1.instance_id }}"}}}
  expect: {verdict: warn, mentions: [&flag "aws:///{{ v1.availability_zone }}/{{ v1.instance_id }}"]}
  passesWith: &right-flag
    object: {spec: {template: {spec: {joinConfiguration: &right-block {nodeRegistration: {kubeletExtraArgs: {provider-id: *flag}}}}}}}

- rule: unclosed-provider-id
  object:
    <<: *template
    spec:
      template:
        spec:
          joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {provider-id: "aws:///{{ v1.availability_zone /{{ v1.instance_id }}"}}}
  expect: {verdict: deny, mentions: [never closed]}
  passesWith: *right-flag

- rule: shared-provider-id
  object:
    <<: *template
    spec: {template: {spec: {joinConfiguration: &fixed {nodeRegistration: {kubeletExtraArgs: {provider-id: *aws}}}}}}
  expect: {verdict: deny, mentions: [every Node]}
  passesWith: *right-flag

- name: a fixed id that a command replaces only warns
  object:
    <<: *template
    spec: {template: {spec: {joinConfiguration: *fixed, preKubeadmCommands: ["sed -i s/i-0a1b2c3d/$ID/ /run/kubeadm/*.yaml"]}}}
  expect: {verdict: warn, mentions: [shared-provider-id]}

- name: words in capitals are placeholders
  object:
    <<: *template
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {provider-id: "aws:///ZONE/INSTANCE"}}}}}}
  expect: {verdict: allow}

- name: a Nutanix template holds a stub
  object: {<<: *osc, kind: NutanixMachineTemplate, spec: {template: {spec: {providerID: "nutanix://demo-m1"}}}}
  expect: {verdict: allow}

- name: init and join disagree
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
    metadata: {name: control-plane}
    spec:
      kubeadmConfigSpec:
        initConfiguration: *right-block
        joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {provider-id: "aws:///eu-west-2a/{{ v1.instance_id }}"}}}
  expect: {verdict: warn, mentions: [differs from the first machine's]}

- name: RKE2 spells the flag as one string
  object:
    <<: *template
    kind: RKE2ConfigTemplate
    spec: {template: {spec: {agentConfig: {kubelet: {extraArgs: ["provider-id=openstack://{{ instance_id }}"]}}}}}
  expect: {verdict: warn, mentions: ["agentConfig.kubelet.extraArgs[0]", "openstack:///{{ instance_id }}"]}

- name: a first assignment is not fixed while the machine is being deleted
  oldObject: {<<: *osc, metadata: &deleting {name: worker, deletionTimestamp: "2026-03-04T10:00:00Z"}, spec: {}}
  object: {<<: *osc, metadata: *deleting}
  expect: {verdict: allow}

- name: the exemption lets an operator undo a fix
  oldObject: *running
  object: {<<: *osc, metadata: {name: worker, annotations: {capi-policies/ignore: aws-provider-id}}}
  expect: {verdict: allow}

- name: a pool gets one warning, however many of its ids are old
  object: {<<: *osc, kind: AWSMachinePool, spec: {providerIDList: [*aws, "aws://a-1/i-00000001", "aws://a-1/i-00000002"]}}
  expect: {verdict: warn, mentions: ["spec.providerIDList[1]"], never: ["spec.providerIDList[2]"]}

- name: another provider's machine is not repaired by this one's rule
  object: {<<: *osc, kind: KubevirtMachine}
  expect: {verdict: warn, mentions: [left as it is]}

- name: the Machine is served as v1beta1 only, and its kubelet has the old form
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta1
      kind: Machine
      metadata: {name: worker}
      spec: {bootstrap: {configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfig, name: worker}}}
    - <<: *template
      kind: KubeadmConfig
      metadata: {name: worker}
      spec: {initConfiguration: {nodeRegistration: {kubeletExtraArgs: {provider-id: "aws://${ZONE}/${ID}"}}}}
  oldObject:
    <<: *osc
    metadata: &owned {name: worker, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, name: worker}]}
    spec: {}
  object: {<<: *osc, metadata: *owned, spec: *legacy}
  expect: {verdict: warn, mentions: [the kubelet's provider-id has this form too], never: [lookup-failed]}
