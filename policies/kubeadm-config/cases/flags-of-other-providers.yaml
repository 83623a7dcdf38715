# The flag rules under the other providers that pass flags on.

- name: "RKE2: a removed flag only warns by default"
  object:
    <<: &rke2controlplane {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: RKE2ControlPlane, metadata: {name: test}}
    spec: {version: "v1.34.1+rke2r1", serverConfig: {kubeAPIServer: {extraArgs: ["--cloud-provider=external"]}}}
  expect: {verdict: warn, mentions: [no --cloud-provider from 1.33]}

- name: "RKE2: a removed flag is denied in preview"
  settings: &preview {preview: true}
  object:
    <<: *rke2controlplane
    spec: {version: "v1.34.1+rke2r1", serverConfig: {kubeAPIServer: {extraArgs: [cloud-provider=external]}}}
  expect: {verdict: deny, mentions: [no --cloud-provider from 1.33]}

- name: "RKE2: dashes, suffixes, bare names, spaces and its own log flags pass"
  settings: *preview
  object:
    <<: *rke2controlplane
    spec: {version: "v1.34.1+rke2r1", serverConfig: {kubeAPIServer: {extraArgs: ["--profiling=false", "enable-admission-plugins+=AlwaysPullImages", anonymous-auth]}}, agentConfig: {kubelet: {extraArgs: [log-file-max-size=100, "kube-reserved=cpu=1, memory=1Gi"]}}}
  expect: {verdict: allow}

- name: "RKE2: a value after a space is not repeated"
  settings: *preview
  object:
    <<: *rke2controlplane
    spec: {version: "v1.34.1+rke2r1", serverConfig: {kubeAPIServer: {extraArgs: [oidc-client-id s3cret]}}}
  expect: {verdict: deny, mentions: [put = between the name and the value], never: [s3cret]}

- name: "RKE2: an item that may be a value is not repeated"
  settings: *preview
  object:
    <<: *rke2controlplane
    spec: {version: "v1.34.1+rke2r1", serverConfig: {kubeAPIServer: {extraArgs: [s3cret]}}}
  expect: {verdict: deny, mentions: [has no such flag], never: [s3cret]}

- name: "RKE2: a further configuration file may replace the flags"
  settings: *preview
  object:
    <<: *rke2controlplane
    spec: {version: "v1.34.1+rke2r1", files: [{path: "/etc/rancher/rke2/config.yaml.d/50.yaml", content: "kubelet-arg: []"}], agentConfig: {kubelet: {extraArgs: [max-pod=60]}}}
  expect: {verdict: warn, mentions: [write max-pods]}

- name: "k3s: a locked gate"
  settings: *preview
  object:
    <<: &kthreescontrolplane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KThreesControlPlane, metadata: {name: test}}
    spec: {version: "v1.34.1+k3s1", kthreesConfigSpec: {serverConfig: {kubeSchedulerArgs: [feature-gates=NodeSwap=false]}}}
  expect: {verdict: deny, mentions: [NodeSwap is locked]}

- name: "k3s: a config's own version counts"
  settings: *preview
  object:
    <<: &kthreesconfig {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KThreesConfig, metadata: {name: test}}
    spec: {version: "v1.34.1+k3s1", agentConfig: {kubeletArgs: [cloud-config=/etc/a]}}
  expect: {verdict: deny, mentions: [no --cloud-config from 1.34]}

- name: "workers are judged with another provider's template, and only warn"
  settings: *preview
  object:
    <<: {apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineDeployment, metadata: {name: test}}
    spec: {template: {spec: {version: "v1.35.0+rke2r1", bootstrap: {configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: RKE2ConfigTemplate, name: test}}}}}
  cluster:
    - <<: &rke2configtemplate {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: RKE2ConfigTemplate, metadata: {name: test}}
      spec: {template: {spec: {agentConfig: {kubelet: {extraArgs: [pod-infra-container-image=pause]}}}}}
  expect: {verdict: warn, mentions: [no --pod-infra-container-image from 1.35]}

- name: "k0s: it adds the dashes itself"
  settings: *preview
  object:
    <<: &k0scontrolplane {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: K0sControlPlane, metadata: {name: test}}
    spec: {version: "v1.34.1+k0s.0", k0sConfigSpec: {k0s: {spec: {api: {extraArgs: {"--profiling": "false"}}}}}}
  expect: {verdict: warn, mentions: [dashes itself]}

- name: "k0s: a value that is no string, and a kubelet that does not run, pass"
  settings: *preview
  object:
    <<: *k0scontrolplane
    spec: {version: "v1.34.1+k0s.0", k0sConfigSpec: {args: ["--kubelet-extra-args=--max-pod=60"], k0s: {spec: {scheduler: {extraArgs: {v: 2}}}}}}
  expect: {verdict: allow}

- name: "k0s: a hosted control plane"
  settings: *preview
  object:
    <<: &k0smotroncontrolplane {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: K0smotronControlPlane, metadata: {name: test}}
    spec: {version: v1.34.1-k0s.0, k0sConfig: {spec: {controllerManager: {rawArgs: ["--node-monitor-period=5"]}}}}
  expect: {verdict: warn, mentions: [a duration such as]}

- name: "k0s: a worker's kubelet"
  settings: *preview
  object:
    <<: &k0sworkerconfigtemplate {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: K0sWorkerConfigTemplate, metadata: {name: test}}
    spec: {template: {spec: {version: "v1.34.1+k0s.0", args: ["--debug", "--kubelet-extra-args=\"--v=2 --max-pod=60\""]}}}
  expect: {verdict: warn, mentions: [write max-pods]}

- name: "Kamaji: it adds no dashes"
  settings: *preview
  object:
    <<: &kamajicontrolplane {apiVersion: controlplane.cluster.x-k8s.io/v1alpha1, kind: KamajiControlPlane, metadata: {name: test}}
    spec: {version: "1.34.1", scheduler: {extraArgs: [profiling=false]}}
  expect: {verdict: deny, mentions: ["start it with --"]}

- name: "Kamaji: its own list of plugins"
  settings: *preview
  object:
    <<: *kamajicontrolplane
    spec: {version: "1.34.1", admissionControllers: [NodeRestriction, PersistentVolumeLabel]}
  expect: {verdict: deny, mentions: [PersistentVolumeLabel was removed in 1.31]}

- name: "Kamaji: a value in the next word, a short flag and a flag that it replaces pass"
  settings: *preview
  object:
    <<: *kamajicontrolplane
    spec: {version: "1.34.1", apiServer: {extraArgs: ["--event-ttl", "2h", "-v=2", "--enable-admission-plugins=PodSecurityPolicy"]}}
  expect: {verdict: allow}
