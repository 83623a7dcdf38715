# Configs that look faulty and work, each beside the fault that it resembles.

- name: a running control plane only joins, and join checks neither kubeadm's gates nor initConfiguration
  oldObject: &running
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: servers}
    spec:
      version: v1.32.5
      kubeadmConfigSpec: &init-only
        clusterConfiguration: {featureGates: {EtcdLearnerMode: true}}
        initConfiguration: &old-flag {nodeRegistration: {kubeletExtraArgs: [{name: register-schedulable, value: "true"}]}}
    status: {initialization: {controlPlaneInitialized: true}}
  object: &upgraded {<<: *running, spec: {version: v1.34.1, kubeadmConfigSpec: *init-only}}
  expect: &warned {verdict: warn, mentions: [kubeadm-feature-gate, removed-flag]}

- name: the old object's status is enough to tell
  oldObject: *running
  object: {<<: *upgraded, status: null}
  expect: *warned

- name: a control plane that has not come up still reads them
  oldObject: {<<: *running, status: &starting {initialization: {controlPlaneInitialized: false}}}
  object: {<<: *upgraded, status: *starting}
  expect: {verdict: deny, mentions: [kubeadm-feature-gate, removed-flag]}

- name: a running control plane does read joinConfiguration and its components' flags
  oldObject: *running
  object:
    <<: *running
    spec:
      version: v1.34.1
      kubeadmConfigSpec:
        joinConfiguration: *old-flag
        clusterConfiguration: &cloud-provider {apiServer: {extraArgs: [{name: cloud-provider, value: external}]}}
  expect: {verdict: deny, mentions: [register-schedulable, cloud-provider]}

- name: a kubeadm patch that names a static pod's flag may remove it
  object:
    <<: *running
    status: null
    spec:
      version: v1.34.1
      kubeadmConfigSpec:
        clusterConfiguration: *cloud-provider
        initConfiguration: {patches: {directory: /etc/patches}}
        files:
          - path: /etc/patches/kube-apiserver+json.yaml
            content: '[{op: test, path: /spec/containers/0/command/3, value: --cloud-provider=external}]'
  expect: {verdict: warn, mentions: [removed-flag]}

- name: a kubelet's value may go on with another flag
  settings: &recent {kubernetesVersion: v1.34.1}
  object: &config
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: KubeadmConfig
    metadata: {name: worker}
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs: {node-labels: crop=pear --max-pods=60, cloud-provider: "external --v=2"}
  expect: {verdict: allow}

- name: that other flag is judged too
  settings: *recent
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {v: 2 --cloud-config=/etc/cloud.conf}}}}}
  expect: {verdict: deny, mentions: [has no --cloud-config]}

- name: Scaleway fills its own placeholder in
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {node-labels: "ip=[[[ .NodeIP ]]]"}}}}}
  expect: {verdict: allow}

- name: a command may replace a stub in a label
  object: &stub
    <<: *config
    spec:
      joinConfiguration: &zone {nodeRegistration: {kubeletExtraArgs: {node-labels: "zone=#ZONE#"}}}
      preKubeadmCommands: ['sed -i "s/#ZONE#/$(cat /etc/zone)/" /run/kubeadm/kubeadm-join-config.yaml']
  expect: {verdict: warn, mentions: [node-label]}

- name: but not if it edits something else
  object: {<<: *config, spec: {joinConfiguration: *zone, preKubeadmCommands: [sed -i s/a/b/ /run/kubeadm/kubeadm-join-config.yaml]}}
  expect: {verdict: deny, mentions: [node-label]}

- name: the machines that use such a config cannot see its commands, and only warn
  cluster: [*stub]
  object: &pool
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: batch}
    spec: {template: {spec: {version: v1.34.1, bootstrap: {configRef: &ref {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: worker}}}}}
  expect: {verdict: warn, mentions: [node-label]}

- name: a patch may turn the built-in cloud providers on again in 1.30
  settings: {kubernetesVersion: v1.30.3}
  object:
    <<: *config
    spec: {joinConfiguration: {patches: {directory: /etc/patches}, nodeRegistration: {kubeletExtraArgs: {cloud-provider: gce}}}}
  expect: {verdict: warn, mentions: [in-tree-cloud-provider]}

- name: a deployment with a Secret of its own never renders its template
  cluster:
    - apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
      kind: KubeadmConfigTemplate
      metadata: {name: worker}
      spec: {template: {spec: {joinConfiguration: *old-flag}}}
  object:
    <<: *pool
    kind: MachineDeployment
    spec: {template: {spec: {version: v1.34.1, bootstrap: {dataSecretName: own, configRef: {<<: *ref, kind: KubeadmConfigTemplate}}}}}
  expect: {verdict: allow}

- name: a value that was written into a flag's name is not repeated
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {--token=Zq7: "", --key Zq7: ""}}}}}
  expect: {verdict: deny, mentions: [dashed-flag, --token=...], never: [Zq7]}
