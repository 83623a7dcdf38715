# Flags, gates and plugins under kubeadm: each rule's example, and its edges.

- rule: unknown-flag
  object:
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: {name: control-plane}}
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {audit-log-maxbackups: "7"}}}}}
  expect: {verdict: warn, mentions: ['has no flag "audit-log-maxbackups"', write audit-log-maxbackup]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {audit-log-maxbackups: null, audit-log-maxbackup: "7"}}}}}}}

- rule: invalid-feature-gate
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {feature-gates: NodeSwap=false}}}}}
  expect: {verdict: warn, mentions: [NodeSwap is locked to true in 1.34]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: null}}}}}}

- rule: invalid-admission-plugin
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {enable-admission-plugins: "NodeRestriction, AlwaysPullImages"}}}}}
  expect: {verdict: warn, mentions: ['" AlwaysPullImages"', remove the space]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {enable-admission-plugins: "NodeRestriction,AlwaysPullImages"}}}}}}}

- rule: flag-value
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {event-ttl: 2d}}}}}
  expect: {verdict: warn, mentions: [exits on this value of --event-ttl, whose largest unit is h], never: [2d]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {event-ttl: 48h}}}}}}}

- rule: split-kubelet-flag
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfig, metadata: {name: workers}}
    spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {kube-reserved: "cpu=200m, memory=1Gi"}}}}
  expect: {verdict: warn, mentions: ['systemd splits the value of "kube-reserved"'], never: [1Gi]}
  passesWith: {object: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {kube-reserved: "cpu=200m,memory=1Gi"}}}}}}

- rule: flag-combination
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {oidc-issuer-url: "https://id.example.com"}}}}}
  expect: {verdict: warn, mentions: [exits on --oidc-issuer-url alone, add --oidc-client-id]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {oidc-client-id: kubernetes}}}}}}}

- rule: newer-release
  object:
    <<: *control-plane
    spec: {version: v1.99.0, kubeadmConfigSpec: {clusterConfiguration: {scheduler: {extraArgs: {brand-new: "1", profiling: "false"}}}}}
  expect: {verdict: warn, mentions: [later ones cannot be checked]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {scheduler: {extraArgs: {brand-new: null}}}}}}}

- name: "another program's flag"
  settings: &preview {preview: true}
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {scheduler: {extraArgs: {node-monitor-period: "5s"}}}}}
  expect: {verdict: deny, mentions: [give it to kube-controller-manager]}

- name: a field of the configuration file whose flag has the same words
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {maxPods: "60"}}}}}
  expect: {verdict: deny, mentions: [write max-pods]}

- name: a field whose flag has other words
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {podPidsLimit: "60"}}}}}
  expect: {verdict: deny, mentions: [that field is pod-max-pids]}

- name: a field that no flag sets
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {max-parallel-image-pulls: "3"}}}}}
  expect: {verdict: deny, mentions: [set maxParallelImagePulls in a KubeletConfiguration]}

- name: an underscore counts as a dash in a removed flag
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {network_plugin: cni}}}}}
  expect: {verdict: deny, mentions: [no --network-plugin from 1.24]}

- name: a removal that only the programs show is denied by default
  object:
    <<: *control-plane
    spec: {version: v1.24.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {experimental-dockershim-root-directory: "/a"}}}}}
  expect: {verdict: deny, mentions: [no --experimental-dockershim-root-directory from 1.24]}

- name: "underscores, hidden flags, a Windows kubelet's flags and placeholders pass"
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {apiserver-count: "3", "${EXTRA}": "a", event-ttl: "${TTL}"}}}, joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {max_pods: "60", windows-priorityclass: ABOVE_NORMAL_PRIORITY_CLASS, v: "2 --rotate-certificates --max-open-files 100"}}}}}
  expect: {verdict: allow}

- name: an unknown flag only warns in a release that is known from documentation
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.36.1, kubeadmConfigSpec: {clusterConfiguration: {scheduler: {extraArgs: {profilling: "false"}}}}}
  expect: {verdict: warn, mentions: [write profiling]}

- name: "a later release's flag only warns"
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.28.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {authentication-config: "/etc/kubernetes/pki/a.yaml"}}}}}
  expect: {verdict: warn, mentions: [only from 1.29]}

- name: a release before the tables is not judged by them
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.22.1, kubeadmConfigSpec: {clusterConfiguration: {scheduler: {extraArgs: {algorithm-provider: DefaultProvider}}}}}
  expect: {verdict: allow}

- name: a removed flag stays removed past the newest release
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.99.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {cloud-provider: external}}}}}
  expect: {verdict: deny, mentions: [no --cloud-provider from 1.33], never: [not checked]}

- name: "with no version, a flag that no release has only warns"
  settings: *preview
  object:
    <<: *config
    spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {max-pod: "60", network-plugin: cni}}}}
  expect: {verdict: warn, mentions: [write max-pods], never: [network-plugin]}

- name: a command that edits the flag makes it a warning
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {stub-flag: "1"}}}, preKubeadmCommands: [sed -i s/stub-flag/v/ /run/kubeadm/kubeadm-join-config.yaml]}}
  expect: {verdict: warn, mentions: ["has no flag \"stub-flag\""]}

- name: a misspelt gate
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {feature-gates: RotateKubeletServerCertificates=true}}}}}
  expect: {verdict: deny, mentions: [write RotateKubeletServerCertificate]}

- name: a gate without a value
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {scheduler: {extraArgs: {feature-gates: HPAScaleToZero}}}}}
  expect: {verdict: deny, mentions: [neither =true nor =false]}

- name: any removed gate is denied by default
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {feature-gates: CPUManager=true}}}}}
  expect: {verdict: deny, mentions: [CPUManager was removed in 1.33]}

- name: a removed gate behind a prefix
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {feature-gates: "kube:CPUManager=true"}}}}}
  expect: {verdict: deny, mentions: [CPUManager was removed]}

- name: a removal that is known from documentation alone warns
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.35.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {feature-gates: PodIndexLabel=true}}}}}
  expect: {verdict: warn, mentions: [PodIndexLabel was removed in 1.35]}

- name: the kubelet knows no prefix
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {feature-gates: "kube:NodeSwap=true"}}}}}
  expect: {verdict: deny, mentions: ["has no feature gate \"kube:NodeSwap\""]}

- name: a prefix on only some gates
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {feature-gates: "kube:NodeSwap=true,AllAlpha=false"}}}}}
  expect: {verdict: deny, mentions: ["only some gates start with kube:"]}

- name: "stable and deprecated gates, spaces, a last value and an emulated release pass"
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {feature-gates: "NodeSwap=false, KMSv1 = true,NodeSwap=True,"}}, scheduler: {extraArgs: {emulated-version: "1.33", feature-gates: NodeSwap=false}}}}}
  expect: {verdict: allow}

- name: a plugin in the wrong case
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {enable-admission-plugins: alwayspullimages}}}}}
  expect: {verdict: deny, mentions: [write AlwaysPullImages]}

- name: a final comma among plugins
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {enable-admission-plugins: "NodeRestriction,"}}}}}
  expect: {verdict: deny, mentions: [empty item]}

- name: an empty list of plugins and a final line break pass
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {enable-admission-plugins: "", disable-admission-plugins: "NodeRestriction\n"}}}}}
  expect: {verdict: allow}

- name: the plugin that kubeadm enables cannot just be disabled
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {disable-admission-plugins: NodeRestriction}}}}}
  expect: {verdict: deny, mentions: [kubeadm enables it]}

- name: a boolean that is empty
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {scheduler: {extraArgs: {profiling: ""}}}}}
  expect: {verdict: deny, mentions: [write true or false]}

- name: a number with a unit
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {audit-log-maxsize: "1G"}}}}}
  expect: {verdict: deny, mentions: [a whole number], never: ["1G"]}

- name: an address with a port
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {scheduler: {extraArgs: {bind-address: "0.0.0.0:10259"}}}}}
  expect: {verdict: deny, mentions: [one IP address]}

- name: a port out of range
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {read-only-port: "70000"}}}}}
  expect: {verdict: deny, mentions: [from 0 to 65535]}

- name: a quantity in GB
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {system-reserved: "cpu=1,memory=2GB"}}}}}
  expect: {verdict: deny, mentions: [a quantity such as 500Mi for memory]}

- name: a threshold with an equals sign
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {eviction-hard: "nodefs.available=10%"}}}}}
  expect: {verdict: deny, mentions: ["< between each key and its value"]}

- name: a misspelt eviction signal
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {eviction-hard: "nodefs.inodesfree<5%"}}}}}
  expect: {verdict: deny, mentions: [nodefs.inodesFree in place of]}

- name: a taint without an effect
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {register-with-taints: gpu=true}}}}}
  expect: {verdict: deny, mentions: [":NoSchedule"]}

- name: a space among cipher suites
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {tls-cipher-suites: "TLS_AES_128_GCM_SHA256, TLS_AES_256_GCM_SHA384"}}}}}
  expect: {verdict: deny, mentions: [without spaces]}

- name: a stub that a command replaces is no bad value
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {max-pods: POD_LIMIT}}}, preKubeadmCommands: [sed -i s/POD_LIMIT/60/ /run/kubeadm/kubeadm-join-config.yaml]}}
  expect: {verdict: allow}

- name: one of two soft thresholds has no period
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {eviction-soft: "memory.available<1Gi,nodefs.available<15%", eviction-soft-grace-period: memory.available=1m}}}}}
  expect: {verdict: deny, mentions: ['"nodefs.available" without a period']}

- name: a soft threshold that is switched off needs no period
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {eviction-soft: "memory.available<1Gi,nodefs.available<0%", eviction-soft-grace-period: memory.available=1m}}}}}
  expect: {verdict: allow}

- name: a hardened kubelet passes
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {eviction-hard: "memory.available<500Mi,nodefs.available<10%", eviction-soft: "memory.available<1.5Gi", eviction-soft-grace-period: memory.available=1m30s, kube-reserved: "cpu=100m,pid=1000", cpu-manager-policy: static, image-gc-high-threshold: "70", image-gc-low-threshold: "60", register-with-taints: "gpu=true:NoSchedule", tls-cipher-suites: TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305}}}}}
  expect: {verdict: allow}

- name: a line break in a kubelet value
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {node-labels: "a=b,\nc=d"}}}}}
  expect: {verdict: deny, mentions: [systemd splits]}

- name: a word after a Jinja tag
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {node-labels: "a={{ v1.region }}, c=d"}}}}}
  expect: {verdict: deny, mentions: [systemd splits]}

- name: "white space in tags, in quotes, at the end and before a flag passes"
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {node-labels: "a={{ v1.region }} ", node-ip: "[[[ .NodeIP ]]]", root-dir: "'/var/my pods'", max-pods: "60\n--v=2"}}}}}
  expect: {verdict: allow}

- name: a threshold below the default of its partner only warns
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {image-gc-high-threshold: "75"}}}}}
  expect: {verdict: warn, mentions: ["defaults: 80, 85"]}

- name: a patch may set the partner
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {oidc-client-id: kubernetes}}}, joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {image-gc-high-threshold: "75"}}, patches: {directory: "/etc/patches"}}, files: [{path: /etc/patches/kube-apiserver.yaml, contentFrom: {secret: {name: patches, key: server}}}]}}
  expect: {verdict: allow}

- name: a renewal that outlasts the lease
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {controllerManager: {extraArgs: {leader-elect-renew-deadline: "40s"}}}}}
  expect: {verdict: deny, mentions: [at or above --leader-elect-lease-duration]}

- name: OIDC flags without an issuer
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.29.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {oidc-groups-claim: groups}}}}}
  expect: {verdict: deny, mentions: [without an issuer]}

- name: OIDC flags without an issuer were once ignored
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.28.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {oidc-groups-claim: groups}}}}}
  expect: {verdict: allow}

- name: a webhook mode without its file
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: {authorization-mode: "Node,RBAC,Webhook"}}}}}
  expect: {verdict: deny, mentions: [add --authorization-webhook-config-file]}

- name: flags that exclude each other
  settings: *preview
  object:
    <<: *control-plane
    spec: {version: v1.34.1, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {reserved-cpus: "0-1", kube-reserved-cgroup: "/kube"}}}}}
  expect: {verdict: deny, mentions: ["--reserved-cpus together with --kube-reserved-cgroup"]}

- name: a shell variable in a label warns where nothing could fill it in
  settings: *preview
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {node-labels: rack=$RACK}}}}}
  expect: {verdict: warn, mentions: ['no shell expands the value of "rack"']}
