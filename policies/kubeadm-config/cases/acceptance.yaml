# What the policy must do.

# Removed flags

- name: the API server has no cloud-provider flag from 1.33
  object: &external-on-133
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: &keepers {name: keepers, namespace: farm}}
    spec: &external-on-133-spec
      version: v1.33.0
      machineTemplate: &machines {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: keepers}}}
      kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: [&external {name: cloud-provider, value: external}]}}}
  expect: &api-server-flag {verdict: deny, mentions: [removed-flag, spec.kubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs]}

- name: the same flag on 1.32, whatever the setting says
  settings: {kubernetesVersion: v1.34.2}
  object: &external-on-132 {<<: *control-plane, spec: {<<: *external-on-133-spec, version: v1.32.9}}
  expect: {verdict: allow}

- name: an upgrade that turns an old flag fatal is a new fault
  oldObject: *external-on-132
  object: *external-on-133
  expect: *api-server-flag

- name: the map form, and a pre-release with no leading v
  object:
    <<: &control-plane1 {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: *keepers}
    spec:
      version: 1.35.0-rc.1
      machineTemplate: &machines1
        infrastructureRef: &infra1 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, name: keepers}
      kubeadmConfigSpec:
        initConfiguration: &pause-map {nodeRegistration: {kubeletExtraArgs: {pod-infra-container-image: "mirror.example.com/pause:3.10"}}}
  expect: {verdict: deny, mentions: [removed-flag, spec.kubeadmConfigSpec.initConfiguration.nodeRegistration.kubeletExtraArgs]}

- name: names that another component lost, or that only start alike
  object:
    <<: *control-plane1
    spec:
      version: v1.34.2
      machineTemplate: *machines1
      kubeadmConfigSpec:
        clusterConfiguration:
          controllerManager:
            extraArgs: {cloud-provider: external, cloud-config: /etc/kubernetes/cloud.conf}
            extraVolumes: [{name: cloud, hostPath: /etc/kubernetes/cloud.conf, mountPath: /etc/kubernetes/cloud.conf}]
        joinConfiguration:
          nodeRegistration:
            kubeletExtraArgs: {cloud-provider: external, port: "10250", container-runtime-endpoint: "unix:///run/crio/crio.sock"}
  expect: {verdict: allow}

# Where the version comes from

- name: a template has no version
  object: &pause-template
    <<: &template {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, metadata: &pickers {name: pickers, namespace: farm}}
    spec:
      template:
        spec:
          joinConfiguration: &pause-list
            nodeRegistration: {kubeletExtraArgs: [{name: pod-infra-container-image, value: "mirror.example.com/pause:3.10"}]}
  expect: {verdict: allow}

- name: a template takes its version from the setting
  settings: {kubernetesVersion: v1.35.1}
  object: *pause-template
  expect: {verdict: deny, mentions: [removed-flag, spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs]}

- name: a MachineDeployment is upgraded past a flag in its untouched template
  cluster: [*pause-template]
  oldObject:
    <<: &deployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: *pickers}
    spec:
      <<: &deployment-spec {clusterName: orchard, selector: {matchLabels: {cluster.x-k8s.io/cluster-name: orchard}}}
      template:
        metadata: &labels {labels: {cluster.x-k8s.io/cluster-name: orchard}}
        spec:
          <<: &worker
            clusterName: orchard
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: pickers}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: pickers}
          version: v1.34.2
  object: &workers-on-135
    <<: *deployment
    spec: &workers-on-135-spec {<<: *deployment-spec, template: {metadata: *labels, spec: {<<: *worker, version: v1.35.1}}}
  expect: {verdict: deny, mentions: [removed-flag, spec.template.spec]}

- name: a MachineDeployment that had the fault already can be scaled
  cluster: [*pause-template]
  oldObject: *workers-on-135
  object: {<<: *deployment, spec: {<<: *workers-on-135-spec, replicas: 6}}
  expect: {verdict: warn, mentions: [removed-flag]}

- name: a template applied after the MachineDeployment of its name takes that version
  cluster: [*workers-on-135]
  object: *pause-template
  expect: {verdict: deny, mentions: [removed-flag, spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs]}

- name: the MachineDeployment of its name references another template
  cluster: [{<<: *workers-on-135, metadata: &packers {name: packers, namespace: farm}}]
  object: {<<: *pause-template, metadata: *packers}
  expect: {verdict: allow}

- name: a v1beta1 MachinePool is checked against its KubeadmConfig
  cluster:
    - <<: &config1 {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfig, metadata: *pickers}
      spec: {joinConfiguration: *pause-map}
  object:
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachinePool
    metadata: *pickers
    spec:
      clusterName: orchard
      template:
        spec:
          clusterName: orchard
          version: v1.35.1
          bootstrap: {configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfig, name: pickers}}
          infrastructureRef: {<<: *infra1, kind: AWSMachinePool, name: pickers}
  expect: {verdict: deny, mentions: [removed-flag]}

- name: workers never read initConfiguration
  cluster: [{<<: *template, spec: {template: {spec: {initConfiguration: *pause-list}}}}]
  object: *workers-on-135
  expect: {verdict: allow}

- name: the template is not applied yet; its namesake lives in another namespace
  cluster: [{<<: *pause-template, metadata: {name: pickers, namespace: ranch}}]
  object: *workers-on-135
  expect: {verdict: allow}

- name: the look-up fails
  cluster: forbidden
  object: *workers-on-135
  expect: {verdict: warn}

- name: look-ups are turned off
  settings: {lookups: false}
  cluster: [*pause-template]
  object: *workers-on-135
  expect: {verdict: allow}

- name: kubeadm workers with no version get no bootstrap data
  object: {<<: *deployment, spec: {<<: *deployment-spec, template: {metadata: *labels, spec: *worker}}}
  expect: {verdict: deny, mentions: [spec.template.spec.version]}

- name: workers with a secret of their own need no version
  object: {<<: *deployment, spec: {<<: *deployment-spec, template: {metadata: *labels, spec: {<<: *worker, bootstrap: {dataSecretName: handmade}}}}}
  expect: {verdict: allow}

# Values, gates and phases

- name: an in-tree cloud provider on the kubelet
  settings: {kubernetesVersion: v1.31.6}
  object: {<<: *config1, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {cloud-provider: gce}}}}}
  expect: &kubelet-denied {verdict: deny, mentions: [spec.joinConfiguration.nodeRegistration.kubeletExtraArgs]}

- name: a role label stops the kubelet on any version
  object: {<<: *config1, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {node-labels: "crop=pears,node-role.kubernetes.io/picker="}}}}}
  expect: *kubelet-denied

- name: labels that the kubelet accepts, and a role in a taint
  object:
    <<: *config1
    spec:
      joinConfiguration:
        nodeRegistration:
          taints: [{key: node-role.kubernetes.io/picker, effect: NoSchedule}]
          kubeletExtraArgs:
            node-labels: "node.cluster.x-k8s.io/row=7,farm.node.kubernetes.io/crop=pears,topology.kubernetes.io/zone={{ v1.availability_zone }},ripe,"
  expect: {verdict: allow}

- name: an argument's name with its dashes
  object: {<<: *config1, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {--max-pods: "60"}}}}}
  expect: *kubelet-denied

- name: a kubeadm gate that is gone fails even when false
  settings: {kubernetesVersion: v1.33.4}
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {clusterConfiguration: {featureGates: {EtcdLearnerMode: false}}}}
  expect: {verdict: deny, mentions: [spec.kubeadmConfigSpec.clusterConfiguration.featureGates]}

- name: the CRD allows ECDSA-P384, but kubeadm 1.33 does not
  object:
    <<: *control-plane
    spec: {version: v1.33.4, machineTemplate: *machines, kubeadmConfigSpec: {clusterConfiguration: {encryptionAlgorithm: ECDSA-P384}}}
  expect: {verdict: deny, mentions: [spec.kubeadmConfigSpec.clusterConfiguration.encryptionAlgorithm]}

- name: a removed admission plugin, component gate and phase, all in one denial
  object:
    <<: *control-plane1
    spec:
      version: v1.32.9
      machineTemplate: *machines1
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer: {extraArgs: {disable-admission-plugins: "AlwaysPullImages,PersistentVolumeLabel"}}
          scheduler: {extraArgs: {feature-gates: ValidatingAdmissionPolicy=true}}
        joinConfiguration: {skipPhases: [control-plane-join/update-status]}
  expect:
    verdict: deny
    mentions:
      - spec.kubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs
      - spec.kubeadmConfigSpec.clusterConfiguration.scheduler.extraArgs
      - spec.kubeadmConfigSpec.joinConfiguration.skipPhases

- name: their living neighbours on 1.34
  object:
    <<: *control-plane
    spec:
      version: v1.34.2
      machineTemplate: *machines
      kubeadmConfigSpec:
        clusterConfiguration:
          encryptionAlgorithm: ECDSA-P384
          featureGates: {ControlPlaneKubeletLocalMode: true}
          imageRepository: mirror.example.com/k8s.gcr.io
          apiServer: {extraArgs: [{name: enable-admission-plugins, value: "NodeRestriction,PodSecurity"}, {name: audit-log-path, value: "-"}]}
          controllerManager: {extraArgs: [*external, {name: feature-gates, value: RotateKubeletServerCertificate=true}]}
        initConfiguration: {skipPhases: [addon/kube-proxy]}
  expect: {verdict: allow}

- name: a field that 1.30 drops, and the frozen registry
  object:
    <<: *control-plane
    spec:
      version: v1.30.8
      machineTemplate: *machines
      kubeadmConfigSpec: {clusterConfiguration: {certificateValidityPeriodDays: 730, imageRepository: k8s.gcr.io}}
  expect:
    verdict: warn
    mentions:
      - spec.kubeadmConfigSpec.clusterConfiguration.certificateValidityPeriodDays
      - spec.kubeadmConfigSpec.clusterConfiguration.imageRepository

- name: new fields that CAPI honours on 1.30 too
  object:
    <<: *control-plane
    spec:
      version: v1.30.8
      machineTemplate: *machines
      kubeadmConfigSpec:
        clusterConfiguration: {caCertificateValidityPeriodDays: 1825}
        initConfiguration: &patient {nodeRegistration: {imagePullPolicy: Never}, timeouts: {controlPlaneComponentHealthCheckSeconds: 600}}
        joinConfiguration: *patient
  expect: {verdict: allow}

# kube-vip, and files that the API server cannot see

- name: kube-vip mounts admin.conf, which has no rights yet while a 1.29+ cluster starts
  object:
    <<: *control-plane
    spec:
      version: v1.33.4
      machineTemplate: *machines
      kubeadmConfigSpec: &kube-vip
        files:
          - path: /etc/kubernetes/manifests/kube-vip.yaml
            content: |
              apiVersion: v1
              kind: Pod
              metadata:
                name: kube-vip
                namespace: kube-system
              spec:
                hostNetwork: true
                containers:
                  - name: kube-vip
                    image: ghcr.io/kube-vip/kube-vip:v0.8.9
                    args: [manager]
                    volumeMounts:
                      - name: kubeconfig
                        mountPath: /etc/kubernetes/admin.conf
                volumes:
                  - name: kubeconfig
                    hostPath:
                      path: /etc/kubernetes/admin.conf
  expect: {verdict: warn, mentions: [spec.kubeadmConfigSpec, super-admin.conf]}

- name: a command points kube-vip at super-admin.conf on the first machine
  object:
    <<: *control-plane
    spec:
      version: v1.33.4
      machineTemplate: *machines
      kubeadmConfigSpec:
        <<: *kube-vip
        preKubeadmCommands:
          - "test ! -f /run/kubeadm/kubeadm.yaml || sed -i '/ path:/s/admin.conf/super-admin.conf/' /etc/kubernetes/manifests/kube-vip.yaml"
  expect: {verdict: allow}

- name: an API server argument names a file that is on the node but not in the container
  object:
    <<: *control-plane
    spec:
      version: v1.33.4
      machineTemplate: *machines
      kubeadmConfigSpec:
        files: &encryption-file [{path: /etc/silo/encryption.yaml, contentFrom: {secret: {name: silo, key: encryption}}}]
        clusterConfiguration: {apiServer: {extraArgs: [&encryption {name: encryption-provider-config, value: /etc/silo/encryption.yaml}]}}
  expect: {verdict: warn, mentions: [spec.kubeadmConfigSpec.clusterConfiguration.apiServer]}

- name: one file under an extra volume, and one under a default mount
  object:
    <<: *control-plane
    spec:
      version: v1.33.4
      machineTemplate: *machines
      kubeadmConfigSpec:
        files: *encryption-file
        clusterConfiguration:
          apiServer:
            extraArgs: [*encryption, {name: kubelet-certificate-authority, value: /etc/kubernetes/pki/ca.crt}]
            extraVolumes: [{name: silo, hostPath: /etc/silo, mountPath: /etc/silo, readOnly: true}]
  expect: {verdict: allow}

# imagePullPolicy

- name: a pull policy outside the three, which the CRD refuses too
  object: {<<: *config1, spec: {joinConfiguration: {nodeRegistration: {imagePullPolicy: always}}}}
  expect: {verdict: deny, mentions: [image-pull-policy, spec.joinConfiguration.nodeRegistration.imagePullPolicy]}

- name: a pull policy outside the allowed ones
  settings: {allowedImagePullPolicies: [IfNotPresent, Never]}
  object: &always {<<: *template, spec: {template: {spec: {joinConfiguration: {nodeRegistration: {imagePullPolicy: Always}}}}}}
  expect: {verdict: deny, mentions: [image-pull-policy, spec.template.spec.joinConfiguration.nodeRegistration.imagePullPolicy]}

- name: an absent pull policy counts as IfNotPresent, and is denied, not filled in
  settings: {allowedImagePullPolicies: [Always]}
  object: &unset {<<: *template, spec: {template: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [*external]}}}}}}
  expect: {verdict: deny, mentions: [image-pull-policy, spec.template.spec.joinConfiguration.nodeRegistration]}

- name: an absent pull policy where IfNotPresent is allowed
  settings: {allowedImagePullPolicies: [IfNotPresent]}
  object: *unset
  expect: {verdict: allow}

- name: a worker's missing init block has no pull policy to judge
  settings: {allowedImagePullPolicies: [Always]}
  object: *always
  expect: {verdict: allow}
