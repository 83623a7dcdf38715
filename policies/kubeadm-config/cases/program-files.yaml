# What is in the files of the API server, the scheduler and containerd, and flags that a running cluster depends on.

- rule: invalid-program-file
  object:
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: {name: control-plane}}
    spec:
      version: v1.33.4
      kubeadmConfigSpec:
        clusterConfiguration: &audited
          apiServer:
            extraArgs: {audit-policy-file: /audit/policy.yaml}
            extraVolumes: [{name: audit, hostPath: /etc/audit, mountPath: /audit}]
        files: &old-policy
        - {path: /etc/audit/policy.yaml, content: "apiVersion: audit.k8s.io/v1beta1\nkind: Policy\nrules: [{level: Metadata}]"}
  expect: {verdict: warn, mentions: [does not read Policy v1beta1, convert it to v1]}
  passesWith:
    object:
      spec:
        kubeadmConfigSpec:
          files: [{path: /etc/audit/policy.yaml, content: "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: Metadata}]"}]

- name: an older API server still reads the old audit policy
  object: {<<: *control-plane, spec: {version: v1.23.17, kubeadmConfigSpec: {clusterConfiguration: *audited, files: *old-policy}}}
  expect: {verdict: allow}

- name: no flag names the old audit policy
  object: {<<: *control-plane, spec: {version: v1.33.4, kubeadmConfigSpec: {files: *old-policy}}}
  expect: {verdict: allow}

- name: an audit policy has no rules
  object:
    <<: *control-plane
    spec:
      kubeadmConfigSpec:
        clusterConfiguration: *audited
        files: [{path: /etc/audit/policy.yaml, content: "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: []"}]
  expect: {verdict: warn, mentions: [an audit policy with no rules]}

- name: an audit policy is not YAML
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {clusterConfiguration: *audited, files: [{path: /etc/audit/policy.yaml, content: "kind: Policy\n rules: []"}]}}
  expect: {verdict: warn, mentions: [this is not valid YAML]}

- name: the scheduler's file is outdated and has no kubeconfig
  object:
    <<: *control-plane
    spec:
      version: v1.29.0
      kubeadmConfigSpec:
        clusterConfiguration:
          scheduler:
            extraArgs: {config: /etc/scheduler.yaml}
            extraVolumes: [{name: config, hostPath: /etc/scheduler.yaml, mountPath: /etc/scheduler.yaml}]
        files: [{path: /etc/scheduler.yaml, content: "apiVersion: kubescheduler.config.k8s.io/v1beta3\nkind: KubeSchedulerConfiguration\nparallelism: 8"}]
  expect: {verdict: warn, mentions: [does not read KubeSchedulerConfiguration v1beta3, no clientConnection.kubeconfig]}

- name: a plugin's configuration is too new
  object:
    <<: *control-plane
    spec:
      version: v1.24.17
      kubeadmConfigSpec:
        clusterConfiguration: {apiServer: {extraArgs: {admission-control-config-file: /etc/kubernetes/pki/admission.yaml}}}
        files:
        - path: /etc/kubernetes/pki/admission.yaml
          content: |
            apiVersion: apiserver.config.k8s.io/v1
            kind: AdmissionConfiguration
            plugins:
            - name: PodSecurity
              configuration: {apiVersion: pod-security.admission.config.k8s.io/v1, kind: PodSecurityConfiguration}
  expect: {verdict: warn, mentions: [line 5, convert it to v1beta1]}

- rule: missing-cipher
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: &strong {tls-cipher-suites: TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384}}}}}
  expect: {verdict: warn, mentions: [add TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256]}
  passesWith:
    object:
      spec:
        kubeadmConfigSpec:
          clusterConfiguration:
            apiServer: {extraArgs: {tls-cipher-suites: "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"}}

- name: TLS 1.3 does not use the list of suites
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {<<: *strong, tls-min-version: VersionTLS13}}}}}}
  expect: {verdict: allow}

- rule: breaking-flag-change
  oldObject: &running
    <<: *control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    spec: {version: v1.33.4}
    status: {initialization: {controlPlaneInitialized: true}}
  object:
    <<: *running
    spec:
      version: v1.33.4
      kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: [&issuer {name: service-account-issuer, value: "https://oidc.example.com"}]}}}
  expect: {verdict: warn, mentions: [keep the old service-account-issuer]}
  passesWith:
    object:
      spec:
        kubeadmConfigSpec:
          clusterConfiguration:
            apiServer: {extraArgs: [*issuer, {name: service-account-issuer, value: "https://kubernetes.default.svc.cluster.local"}]}

- name: a running API server loses its encryption and its prefix
  oldObject:
    <<: *running
    spec:
      version: v1.33.4
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer: {extraArgs: [{name: encryption-provider-config, value: /etc/kubernetes/pki/keys.yaml}, {name: etcd-prefix, value: /shop}]}
  object: *running
  expect: {verdict: warn, mentions: [encrypted Secrets cannot be read, an empty cluster]}

- name: a new control plane may have any issuer
  object: {<<: *running, status: {}, spec: {version: v1.33.4, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: [*issuer]}}}}}
  expect: {verdict: allow}

- rule: containerd-without-cri
  object:
    <<: *control-plane
    spec:
      kubeadmConfigSpec:
        files: &both
        - path: /etc/containerd/config.toml
          content: |
            imports = ["/etc/containerd/conf.d/*.toml"]
            [plugins."io.containerd.grpc.v1.cri".registry]
              config_path = "/etc/containerd/certs.d"
            [plugins."io.containerd.grpc.v1.cri".registry.mirrors."docker.io"]
              endpoint = ["https://mirror.example.com"]
  expect: {verdict: warn, mentions: [remove either config_path or the mirrors]}
  passesWith:
    object:
      spec:
        kubeadmConfigSpec:
          files:
          - path: /etc/containerd/config.toml
            content: |
              imports = ["/etc/containerd/conf.d/*.toml"]
              [plugins."io.containerd.grpc.v1.cri".registry]
                config_path = "/etc/containerd/certs.d"
              [plugins."io.containerd.grpc.v1.cri".registry.mirrors]

- name: a command edits containerd's file
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {files: *both, preKubeadmCommands: [sed -i /config_path/d /etc/containerd/config.toml]}}}
  expect: {verdict: allow}

- name: containerd's file is the one that Docker ships
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {files: [{path: /etc/containerd/config.toml, content: 'disabled_plugins = ["cri"]'}]}}}
  expect: {verdict: warn, mentions: [remove cri from disabled_plugins]}
