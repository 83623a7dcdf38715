# Talos: each rule's example, and its look-alikes.

- rule: talos-wrong-generate-type
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec: {controlPlaneConfig: {controlplane: {generateType: worker}}}
  expect: {verdict: deny, mentions: [write controlplane]}
  passesWith: {object: {spec: {controlPlaneConfig: {controlplane: {generateType: controlplane}}}}}

- name: an unknown type
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {generateType: workers}}}
  expect: {verdict: deny, mentions: [knows no such type]}

- name: none without data
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {generateType: none}}}
  expect: {verdict: deny, mentions: [needs a whole configuration]}

- name: data that is ignored
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {generateType: worker, data: 'version: v1alpha1'}}}
  expect: {verdict: warn, mentions: [data is ignored]}

- name: init for every machine
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec: {replicas: 3, controlPlaneConfig: {controlplane: {generateType: init}}}
  expect: {verdict: warn, mentions: [an etcd cluster of its own]}

- name: workers with the type of a control plane
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec: {bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: TalosConfigTemplate, name: demo}}}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {generateType: controlplane}}}
  expect: {verdict: warn, mentions: [write worker]}

- name: init for the first machine
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec: {replicas: 3, controlPlaneConfig: {init: {generateType: init}, controlplane: {generateType: controlplane}}}
  expect: {verdict: allow}

- rule: talos-invalid-version
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {generateType: worker, talosVersion: latest}}}
  expect: {verdict: deny, mentions: ['"latest" is no Talos version']}
  passesWith: {object: {spec: {template: {spec: {talosVersion: v1.11}}}}}

- name: a version before its release
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {generateType: worker, talosVersion: v1.12.0-beta.1}}}
  expect: {verdict: allow}

- rule: talos-patch-without-parent
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          generateType: worker
          configPatches: [{op: add, path: /machine/kubelet/extraArgs/cloud-provider, value: external}]
  expect: {verdict: deny, mentions: [has no /machine/kubelet/extraArgs]}
  passesWith:
    object:
      spec:
        template:
          spec: {configPatches: [{op: add, path: /machine/kubelet/extraArgs, value: {cloud-provider: external}}]}

- name: a worker has no proxy
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec:
      template: {spec: {generateType: worker, configPatches: [{op: add, path: /cluster/proxy/disabled, value: true}]}}
  expect: {verdict: deny, mentions: [has no /cluster/proxy]}

- name: an earlier patch adds the parent
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          generateType: worker
          configPatches:
            - {op: add, path: /machine/network, value: {interfaces: []}}
            - {op: add, path: /machine/network/interfaces/-, value: {interface: eth0}}
  expect: {verdict: allow}

- rule: talos-unknown-key
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          generateType: worker
          strategicPatches: ["machine:\n  install:\n    kubelet:\n      registerWithFQDN: true\n"]
  expect: {verdict: warn, mentions: [no key "kubelet" under machine.install, move it under machine]}
  passesWith:
    object:
      spec: {template: {spec: {strategicPatches: ["machine:\n  kubelet:\n    registerWithFQDN: true\n"]}}}

- name: an unknown key in the value of a JSON patch
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          generateType: worker
          configPatches: [{op: add, path: /machine/network, value: {nameserver: [192.0.2.1]}}]
  expect: {verdict: warn, mentions: [no key "nameserver"]}

- name: keys inside a file
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          generateType: worker
          strategicPatches: ["machine:\n  files:\n    - content: |\n        machine:\n          other: 1\n"]
  expect: {verdict: allow}

- rule: talos-refused-setting
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          generateType: worker
          strategicPatches: ["machine:\n  features:\n    kubernetesTalosAPIAccess:\n      enabled: true\n"]
  expect: {verdict: warn, mentions: [is only for control planes]}
  passesWith: {object: {spec: {template: {spec: {strategicPatches: null}}}}}

- name: a field of the kubelet that Talos sets
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          generateType: worker
          configPatches: [{op: add, path: /machine/kubelet/extraConfig, value: {resolvConf: /etc/resolv.conf}}]
  expect: {verdict: warn, mentions: [resolvConf is Talos's own]}

- rule: talos-fixed-host-name
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {generateType: worker, strategicPatches: ["machine:\n  network:\n    hostname: worker\n"]}}}
  expect: {verdict: warn, mentions: [only the first can join]}
  passesWith: {object: {spec: {template: {spec: {strategicPatches: null, hostname: {source: MachineName}}}}}}

- name: a host name beside the generated document
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: TalosConfig
    metadata: {name: demo}
    spec:
      generateType: worker
      talosVersion: v1.12
      strategicPatches: ["machine:\n  network:\n    hostname: worker\n"]
  expect: {verdict: warn, mentions: [HostnameConfig]}

- name: the host name of one machine
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfig
    metadata: {name: demo}
    spec:
      generateType: worker
      talosVersion: v1.11
      strategicPatches: ["machine:\n  network:\n    hostname: worker\n"]
  expect: {verdict: allow}

- rule: talos-no-service-proxy
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec:
      controlPlaneConfig:
        controlplane:
          generateType: controlplane
          configPatches: [{op: add, path: /cluster/proxy/disabled, value: true}]
  expect: {verdict: warn, mentions: [Flannel needs kube-proxy]}
  passesWith:
    object:
      spec:
        controlPlaneConfig:
          controlplane:
            configPatches:
              - {op: add, path: /cluster/proxy/disabled, value: true}
              - {op: add, path: /cluster/network/cni, value: {name: none}}

- rule: talos-unsupported-kubernetes
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec:
      version: v1.33.4
      controlPlaneConfig:
        controlplane:
          generateType: controlplane
          configPatches: [{op: add, path: /machine/install/image, value: 'ghcr.io/siderolabs/installer:v1.9.5'}]
  expect: {verdict: warn, mentions: [Talos 1.9 runs Kubernetes 1.27 to 1.32]}
  passesWith: {object: {spec: {version: v1.32.8}}}

- name: the machines may run a later Talos than their configuration is for
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4, controlPlaneConfig: {controlplane: {generateType: controlplane, talosVersion: v1.9}}}
  expect: {verdict: allow}

- name: a Kubernetes that is too old for workers
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: TalosConfigTemplate, name: demo}}
            version: v1.29.9
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {generateType: worker, talosVersion: v1.12}}}
  expect: {verdict: warn, mentions: [refuses 1.29]}

- rule: talos-config-newer-than-installer
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
    kind: TalosConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          generateType: worker
          talosVersion: v1.11
          configPatches: [{op: add, path: /machine/install/image, value: 'ghcr.io/siderolabs/installer:v1.9.5'}]
  expect: {verdict: warn, mentions: [write v1.9]}
  passesWith: {object: {spec: {template: {spec: {talosVersion: v1.9}}}}}

- rule: talos-pinned-image
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec:
      version: v1.33.4
      controlPlaneConfig:
        controlplane:
          generateType: controlplane
          configPatches: [{op: add, path: /machine/kubelet/image, value: 'example.com/kubelet:v1.32.8'}]
  expect: {verdict: warn, mentions: [machine.kubelet.image stays at 1.32.8]}
  passesWith: {object: {spec: {version: v1.32.8}}}
