# Each rule's example, and its edges.

- rule: removed-flag
  object:
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: {name: control-plane}}
    spec: {version: v1.33.4, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {cloud-provider: external}}}}}
  expect: {verdict: deny, mentions: [kube-apiserver has no --cloud-provider from 1.33]}
  passesWith: &no-server-args {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: null}}}}}}

- rule: in-tree-cloud-provider
  object:
    <<: *control-plane
    spec: {version: v1.31.4, kubeadmConfigSpec: {clusterConfiguration: {controllerManager: {extraArgs: {cloud-provider: aws}}}}}
  expect: {verdict: deny, mentions: ['"aws" was removed in 1.27']}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {controllerManager: {extraArgs: {cloud-provider: external}}}}}}}

- rule: removed-admission-plugin
  object:
    <<: *control-plane
    spec:
      version: v1.31.4
      kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {enable-admission-plugins: "NodeRestriction,PodSecurityPolicy"}}}}
  expect: {verdict: deny, mentions: [PodSecurityPolicy was removed in 1.25]}
  passesWith:
    object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {enable-admission-plugins: NodeRestriction}}}}}}

- rule: removed-feature-gate
  object:
    <<: *control-plane
    spec: {version: v1.32.3, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {feature-gates: ValidatingAdmissionPolicy=true}}}}}
  expect: {verdict: deny, mentions: [removed in 1.32]}
  passesWith: *no-server-args

- rule: dashed-flag
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfig, metadata: {name: workers}}
    spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {--max-pods: "60"}}}}
  expect: {verdict: deny, mentions: [write the name without them]}
  passesWith: {object: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {--max-pods: null, max-pods: "60"}}}}}}

- rule: node-label
  object: {<<: *config, spec: {joinConfiguration: &role {nodeRegistration: {kubeletExtraArgs: {node-labels: node-role.kubernetes.io/gpu=}}}}}
  expect: {verdict: deny, mentions: ['"node-role.kubernetes.io/gpu"']}
  passesWith: {object: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {node-labels: example.com/role=gpu}}}}}}

- rule: image-pull-policy
  settings: {allowedImagePullPolicies: [IfNotPresent, Never]}
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {imagePullPolicy: Always}}}}
  expect: {verdict: deny, mentions: [use IfNotPresent or Never]}
  passesWith: {object: {spec: {joinConfiguration: {nodeRegistration: {imagePullPolicy: Never}}}}}

- rule: kubeadm-feature-gate
  object: {<<: *control-plane, spec: {version: v1.33.4, kubeadmConfigSpec: {clusterConfiguration: {featureGates: {EtcdLearnerMode: true}}}}}
  expect: {verdict: deny, mentions: [featureGates.EtcdLearnerMode]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {featureGates: null}}}}}

- rule: key-algorithm
  object: {<<: *control-plane, spec: {version: v1.33.4, kubeadmConfigSpec: {clusterConfiguration: {encryptionAlgorithm: ECDSA-P384}}}}
  expect: {verdict: deny, mentions: [before 1.34]}
  passesWith: &on-134 {object: {spec: {version: v1.34.3}}}

- rule: removed-phase
  object:
    <<: *control-plane
    spec: {version: v1.32.3, kubeadmConfigSpec: {initConfiguration: {skipPhases: [kubelet-finalize/experimental-cert-rotation]}}}
  expect: {verdict: deny, mentions: ["skipPhases[0]"]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {initConfiguration: {skipPhases: []}}}}}

- rule: dropped-field
  object:
    <<: *control-plane
    spec: {version: v1.30.3, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {imagePullSerial: false}}}}
  expect: {verdict: warn, mentions: [before Kubernetes 1.31]}
  passesWith: *on-134

- rule: frozen-registry
  object: {<<: *control-plane, spec: {version: v1.33.4, kubeadmConfigSpec: {clusterConfiguration: {imageRepository: k8s.gcr.io}}}}
  expect: {verdict: warn, mentions: [registry.k8s.io]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {imageRepository: registry.k8s.io}}}}}

- rule: kube-vip-admin-conf
  object: &kube-vip
    <<: *control-plane
    spec: &kube-vip-spec
      version: v1.33.4
      kubeadmConfigSpec:
        files:
          - path: /etc/kubernetes/manifests/kube-vip.yaml
            content: |
              metadata: {name: kube-vip}
              spec:
                volumes:
                  - {name: kubeconfig, hostPath: {path: /etc/kubernetes/admin.conf}}
  expect: {verdict: warn, mentions: [super-admin.conf]}
  passesWith:
    object:
      spec:
        kubeadmConfigSpec:
          preKubeadmCommands:
            - test ! -f /run/kubeadm/kubeadm.yaml || sed -i '/hostPath/s/admin.conf/super-admin.conf/' /etc/kubernetes/manifests/kube-vip.yaml

- rule: unmounted-file
  object:
    <<: *control-plane
    spec:
      version: v1.33.4
      kubeadmConfigSpec:
        clusterConfiguration: {apiServer: {extraArgs: {audit-policy-file: /etc/audit/policy.yaml}}}
        files: [{path: /etc/audit/policy.yaml, content: "kind: Policy"}]
  expect: {verdict: warn, mentions: ['"/etc/audit/policy.yaml"']}
  passesWith:
    object:
      spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraVolumes: [{name: audit, hostPath: /etc/audit, mountPath: /etc/audit}]}}}}

- rule: missing-version
  object:
    <<: &deployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {name: workers}}
    spec:
      template:
        spec: &worker {bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}}}
  expect: {verdict: deny, mentions: [spec.template.spec.version]}
  passesWith: &workers-on-133 {object: {spec: {template: {spec: {version: v1.33.4}}}}}

- rule: unsupported-version
  object: {<<: *deployment, spec: {template: {spec: {<<: *worker, version: v1.21.14}}}}
  expect: {verdict: warn, mentions: [below 1.22]}
  passesWith: *workers-on-133

# Versions

- name: a version that cannot be parsed silences the rules that compare one, and the setting does not stand in
  settings: {kubernetesVersion: v1.34.0}
  object: {<<: *control-plane, spec: {version: latest, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {port: "0"}}}}}}
  expect: {verdict: allow}

- name: a setting that is no version
  settings: {kubernetesVersion: latest}
  object: *config
  expect: {verdict: invalid-settings, mentions: [kubernetesVersion, latest]}

- name: a removal from draft release notes only warns
  object:
    <<: *control-plane
    spec: {version: v1.37.0, kubeadmConfigSpec: {clusterConfiguration: {controllerManager: {extraArgs: {concurrent-service-syncs: "2"}}}}}
  expect: {verdict: warn, mentions: [removed-flag]}

- name: a kubeadm gate that 1.37 removed
  object:
    <<: *control-plane
    spec: {version: v1.37.0, kubeadmConfigSpec: {clusterConfiguration: {featureGates: {PublicKeysECDSA: true}}}}
  expect: {verdict: deny, mentions: [kubeadm-feature-gate, PublicKeysECDSA]}

- name: a flag of cAdvisor that 1.37 removed
  object:
    <<: *control-plane
    spec: {version: v1.37.0+build.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {containerd: /run/c.sock}}}}}
  expect: {verdict: deny, mentions: [removed-flag]}

- name: a pull policy is dropped below 1.22
  settings: {kubernetesVersion: "1.21"}
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {imagePullPolicy: Never}}}}
  expect: {verdict: warn, mentions: ["dropped-field: spec.joinConfiguration.nodeRegistration.imagePullPolicy"]}

- name: the setting does not deny while the config's user cannot be read
  settings: {kubernetesVersion: v1.34.0}
  cluster: forbidden
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {cloud-config: /etc/cloud.conf}}}}}
  expect: {verdict: warn, mentions: [removed-flag, lookup-failed]}

- name: a finding in the template names it, and the field
  cluster: [&template {<<: *config, kind: KubeadmConfigTemplate, spec: {template: {spec: {joinConfiguration: *role}}}}]
  object: &workers {<<: *deployment, spec: {template: {spec: {<<: *worker, version: v1.33.4}}}}
  expect:
    verdict: deny
    mentions:
      - 'node-label: spec.template.spec.bootstrap.configRef: KubeadmConfigTemplate "workers": '
      - (at spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs.node-labels)

- name: a new template that repeats the old one's fault adds none
  cluster: [*template, {<<: *template, metadata: {name: next}}]
  oldObject: *workers
  object:
    <<: *deployment
    spec: {template: {spec: {version: v1.33.4, bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: next}}}}}
  expect: {verdict: warn, mentions: [node-label]}

- name: a wrong type in the template is not the deployment's fault
  cluster: [{<<: *template, spec: {template: {spec: {joinConfiguration: {nodeRegistration: 7}}}}}]
  settings: {allowedImagePullPolicies: [Never]}
  object: *workers
  expect: {verdict: allow}

# Values

- name: gce is off on 1.30, unless the same program has the gate
  object:
    <<: *control-plane
    spec:
      version: v1.30.3
      kubeadmConfigSpec:
        clusterConfiguration:
          controllerManager: {extraArgs: {cloud-provider: gce, feature-gates: DisableCloudProviders=false}}
        joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {cloud-provider: gce}}}
  expect: {verdict: deny, mentions: [turned off from 1.29, so kubelet will], never: [controllerManager]}

- name: labels of bad syntax, and reserved namespaces
  object:
    <<: *config
    spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {node-labels: "a=b/c,d=e=f,g/h/i=j,foo.k8s.io/k=l,topology.kubernetes.io/rack={{ x }}"}}}}
  expect: {verdict: deny, mentions: ['value of "a"', 'value of "d"', '"g/h/i" is no', '"foo.k8s.io/k"', '"topology.kubernetes.io/rack"']}

- name: labels that only look reserved, and a comma inside Jinja
  object:
    <<: *config
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs: {node-labels: "notkubernetes.io/a=b,kubernetes.io=a,cluster.x-k8s.io/a=b,c={{ d | replace(e, f g, h) }},i=${J}"}
      preKubeadmCommands: [/opt/fill-in-variables]
  expect: {verdict: allow}

- name: a gate that the policy does not know only warns
  object: {<<: *control-plane, spec: {version: v1.33.4, kubeadmConfigSpec: {clusterConfiguration: {featureGates: {Future: true}}}}}
  expect: {verdict: warn, mentions: [kubeadm-feature-gate]}

- name: kube-vip matters only while the cluster starts
  oldObject: *kube-vip
  object: {<<: *control-plane, spec: {<<: *kube-vip-spec, replicas: 3}}
  expect: {verdict: allow}
