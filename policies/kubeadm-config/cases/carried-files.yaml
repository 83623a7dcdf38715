# Patches, the kubelet's configuration, static pods, and the files that flags name.

- rule: invalid-kubeadm-patch
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: {name: workers}}
    spec:
      joinConfiguration: &patched {patches: {directory: /etc/patches}}
      files: [{path: /etc/patches/kubeletconfiguration+strategy.yaml, content: "maxPods: 200"}]
  expect: {verdict: warn, mentions: ["write strategic, merge or json"]}
  passesWith: {object: {spec: {files: [{path: /etc/patches/kubeletconfiguration+strategic.yaml, content: "maxPods: 200"}]}}}

- name: a worker parses every patch, even one that it does not apply
  settings: &preview {preview: true, kubernetesVersion: v1.34.3}
  object:
    <<: &workers {<<: *config, metadata: {name: workers, labels: {cluster.x-k8s.io/pool-name: workers}}}
    spec: {joinConfiguration: *patched, files: [{path: /etc/patches/etcd.yaml, content: "a: 1\n---\nb: 1\n  c: hunter2\n"}]}
  expect: {verdict: deny, mentions: ["line 4: this is not valid YAML"], never: [hunter2]}
  passesWith: {object: {spec: {files: [{path: /etc/patches/etcd+json.yaml, content: "a: 1"}]}}}

- name: a JSON patch is a list of steps
  settings: *preview
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: &json /etc/patches/kubeletconfiguration+json.yaml, content: "maxPods: 200"}]}}
  expect: {verdict: deny, mentions: [must be a list]}
  passesWith: {object: {spec: {files: [{path: *json, content: "- {op: add, path: /maxPods, value: 200}"}]}}}

- name: a step has a known operation
  settings: *preview
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: *json, content: "- {op: set, path: /maxPods, value: 200}"}]}}
  expect: {verdict: deny, mentions: [stops on this step]}

- name: any other patch is a mapping
  settings: *preview
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: &patch /etc/patches/kubeletconfiguration.yaml, content: "- op: add"}]}}
  expect: {verdict: deny, mentions: [must be a mapping]}

- name: kubeadm trims each document, and allows a key twice
  settings: *preview
  object:
    <<: *workers
    spec: {joinConfiguration: *patched, files: [{path: *patch, content: "# Ours\n---\n  maxPods: 1\nmaxPods: 2.0\n---# more\nrunOnce: no\n"}]}
  expect: &allowed {verdict: allow}

- name: the final text of a template is unknown
  settings: *preview
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: *patch, content: "maxPods: {{ ds.meta_data.pods }}"}]}}
  expect: *allowed

- name: text past the limit is not checked
  settings: *preview
  object:
    <<: *workers
    spec:
      joinConfiguration: *patched
      files: [{path: *patch, content: "a: [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [[ [["}]
  expect: {verdict: warn, mentions: [was not checked]}

- rule: ignored-file
  object: {<<: *config, spec: {joinConfiguration: *patched, files: [{path: /etc/patches/kubeletconfiguration.yml, content: "maxPods: 200"}]}}
  expect: {verdict: warn, mentions: [end its name in .yaml or .json]}
  passesWith: {object: {spec: {files: [{path: *patch, content: "maxPods: 200"}]}}}

- name: a patch's name starts with its target
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: /etc/patches/00-kubelet.yaml, content: "maxPods: 200"}]}}
  expect: {verdict: warn, mentions: [start its name with]}
  passesWith: {object: {spec: {preKubeadmCommands: [cd /etc/patches && envsubst < 00-kubelet.yaml > kubeletconfiguration.yaml]}}}

- name: a worker does not read the directory that initConfiguration names
  object: {<<: *workers, spec: {initConfiguration: *patched, files: [{path: *patch, content: "maxPods: 200"}]}}
  expect: {verdict: warn, mentions: ['set patches.directory to "/etc/patches" in joinConfiguration']}

- name: kubeadm writes the kubelet's own file
  object: {<<: *workers, spec: {files: [{path: /var/lib/kubelet/config.yaml, content: "maxPods: 200"}]}}
  expect: {verdict: warn, mentions: [kubeadm overwrites this file]}

- rule: kubelet-configuration
  object: {<<: *config, spec: {joinConfiguration: *patched, files: [&quoted {path: *patch, content: 'maxPods: "200"'}]}}
  expect: {verdict: warn, mentions: [write a whole number]}
  passesWith: {object: {spec: {files: [{path: *patch, content: "maxPods: 200"}]}}}

- name: types are checked at every depth
  settings: *preview
  object:
    <<: *workers
    spec: {joinConfiguration: *patched, files: [{path: *patch, content: "kubeReserved: {cpu: 1}\nauthentication: {webhook: {cacheTTL: 1d}}"}]}
  expect: {verdict: deny, mentions: ["line 1: the kubelet exits on this value in kubeReserved", write a duration]}

- name: a step of a JSON patch sets a typed value too
  settings: *preview
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: *json, content: "- {op: add, path: /clusterDNS, value: 10.0.0.10}"}]}}
  expect: {verdict: deny, mentions: [write a list]}

- name: a gate in a patch is judged as one in a flag
  settings: *preview
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: *patch, content: "featureGates: {EphemeralContainers: true}"}]}}
  expect: {verdict: deny, mentions: [EphemeralContainers was removed in 1.27]}
  passesWith: {object: {spec: {files: [{path: *patch, content: "featureGates: {MemoryQoS: true}"}]}}}

- name: an unknown gate is not repeated, since it is a file's content
  settings: *preview
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: *patch, content: "featureGates: {hunter2: true}"}]}}
  expect: {verdict: deny, mentions: [no feature gate of this name], never: [hunter2]}

- name: a later patch may mend a value
  settings: *preview
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: /etc/patches/kubeletconfiguration9.yaml, content: "maxPods: 9"}, *quoted]}}
  expect: {verdict: warn, mentions: [write a whole number]}

- name: a command that names the file may fill it in
  settings: *preview
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: *patch, content: "maxPods: pods"}]}}
  expect: {verdict: deny, mentions: [write a whole number]}
  passesWith: {object: {spec: {preKubeadmCommands: ['sed -i "s/pods$/$(nproc)0/" /etc/patches/kubeletconfiguration.yaml']}}}

- name: unknown fields and fields of later releases are only ignored
  settings: {preview: true, kubernetesVersion: v1.31.4}
  object: {<<: *workers, spec: {joinConfiguration: *patched, files: [{path: *patch, content: "maxpods: 200\nsingleProcessOOMKill: true"}]}}
  expect: {verdict: warn, mentions: [write maxPods, before 1.32]}

- name: values that do not go together only warn, since a flag may replace them
  settings: *preview
  object:
    <<: *workers
    spec:
      joinConfiguration: *patched
      files: [{path: *patch, content: "imageGCHighThresholdPercent: 70\nshutdownGracePeriodCriticalPods: 10s\nevictionSoft: {memory.available: 1Gi}"}]
  expect: {verdict: warn, mentions: [80 by default, make the latter longer, has no period]}

- name: the file that the flag config names is read
  settings: *preview
  object:
    <<: *workers
    spec:
      joinConfiguration: &own-file {nodeRegistration: {kubeletExtraArgs: [{name: config, value: /etc/kubelet.yaml}]}}
      files: [{path: /etc/kubelet.yaml, content: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nfailSwapOn: 'false'"}]
  expect: {verdict: deny, mentions: [write true or false]}
  passesWith: {object: {spec: {joinConfiguration: null}}}

- name: a whole configuration has a kind
  settings: *preview
  object: {<<: *workers, spec: {joinConfiguration: *own-file, files: [{path: /etc/kubelet.yaml, content: "maxPods: 200"}]}}
  expect: {verdict: deny, mentions: [without a kind]}

- rule: invalid-static-pod
  object:
    <<: *config
    spec:
      files:
        - path: &pod /etc/kubernetes/manifests/proxy.yaml
          content: |
            apiVersion: v1
            kind: Pod
            metadata: {name: proxy}
            spec:
              containers:
                - {name: proxy, image: proxy, env: [{name: port, value: 6443}]}
  expect: {verdict: warn, mentions: ["line 6", put it in quotes]}
  passesWith:
    object:
      spec:
        files:
          - path: *pod
            content: |
              apiVersion: v1
              kind: Pod
              metadata: {name: proxy}
              spec:
                containers:
                  - {name: proxy, image: proxy, env: [{name: port, value: "6443"}]}

- name: the kubelet runs no DaemonSet, but a command may apply it
  settings: *preview
  object: {<<: *workers, spec: {files: [{path: *pod, content: "kind: DaemonSet"}]}}
  expect: {verdict: deny, mentions: [runs only a Pod]}
  passesWith: {object: {spec: {postKubeadmCommands: [kubectl apply -f /etc/kubernetes/manifests/proxy.yaml]}}}

- name: a static pod has a name, and each container an image
  settings: *preview
  object: {<<: *workers, spec: {files: [{path: *pod, content: "kind: Pod\nspec: {containers: [{name: proxy}]}"}]}}
  expect: {verdict: deny, mentions: [metadata.name, a name and an image]}

- rule: missing-file
  object:
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: control-plane}}
    spec:
      kubeadmConfigSpec:
        clusterConfiguration: &audited
          apiServer:
            extraArgs: [{name: audit-policy-file, value: /audit/policy.yaml}]
            extraVolumes: [{name: audit, hostPath: /etc/audit, mountPath: /audit}]
        files: [{path: /audit/policy.yaml, content: "kind: Policy"}]
  expect: {verdict: warn, mentions: ['nothing in this config writes "/etc/audit/policy.yaml"']}
  passesWith: {object: {spec: {kubeadmConfigSpec: {files: [{path: /etc/audit/policy.yaml, content: "kind: Policy"}]}}}}

- name: a command may fetch the file
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {clusterConfiguration: *audited, preKubeadmCommands: [cp /mnt/policy.yaml /etc/audit]}}}
  expect: *allowed

- name: an unknown format may move the file
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {clusterConfiguration: *audited, format: bottlerocket}}}
  expect: *allowed

- name: a ClusterClass's patches may add the file
  object: {<<: *control-plane, kind: KubeadmControlPlaneTemplate, spec: {template: {spec: {kubeadmConfigSpec: {clusterConfiguration: *audited}}}}}
  expect: *allowed

- name: the patches directory has to exist
  object: {<<: *workers, spec: {joinConfiguration: *patched}}
  expect: {verdict: warn, mentions: ['nothing in this config makes the folder "/etc/patches"']}
  passesWith: {object: {spec: {preKubeadmCommands: [mkdir -p /etc/patches]}}}

- name: the scheduler sees only its kubeconfig
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {clusterConfiguration: {scheduler: {extraArgs: [{name: config, value: /etc/s.yaml}]}}}}}
  expect: {verdict: warn, mentions: [kube-scheduler runs in a pod that cannot see]}
