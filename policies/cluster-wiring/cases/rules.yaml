# Each rule's example, and its edges.

- rule: foreign-selector
  object:
    <<: &deployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {name: gpu}}
    spec: {selector: {matchLabels: {cluster.x-k8s.io/deployment-name: workers}}}
  expect: {verdict: deny, mentions: ['use "gpu"']}
  passesWith: {object: {spec: {selector: {matchLabels: {cluster.x-k8s.io/deployment-name: gpu}}}}}

- rule: reference-kind
  object: {<<: *deployment, spec: {template: {spec: {infrastructureRef: &aws {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachine, name: gpu}}}}}
  expect: {verdict: deny, mentions: ['"AWSMachineTemplate"']}
  passesWith: {object: {spec: {template: {spec: {infrastructureRef: {kind: AWSMachineTemplate}}}}}}

- name: a Cluster names a machine as its infrastructure
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: RemoteMachine, name: shop}}
  expect: {verdict: warn, mentions: ['cannot use a "RemoteMachine"', kind for a cluster]}

- name: a deployment names the template of a cluster
  object: {<<: *deployment, spec: {template: {spec: {infrastructureRef: {<<: *aws, kind: AWSClusterTemplate}}}}}
  expect: {verdict: warn, mentions: [kind for a machine]}

- rule: malformed-autoscaler-bound
  object: &malformed
    <<: *deployment
    metadata:
      name: gpu
      annotations:
        &min cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
        &max cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: ten
  expect: {verdict: deny, mentions: ['"ten"']}
  passesWith: &to-ten {object: {metadata: {annotations: {*max : "10"}}}}

- rule: autoscaler-bounds
  object: {<<: *deployment, metadata: {name: gpu, annotations: {*min : "1"}}}
  expect: {verdict: warn, mentions: [both bounds]}
  passesWith: *to-ten

- rule: malformed-range
  object:
    <<: &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: demo}}
    spec: {clusterNetwork: {pods: {cidrBlocks: [192.168.0.0]}}}
  expect: {verdict: deny, mentions: ["spec.clusterNetwork.pods.cidrBlocks[0]"]}
  passesWith: &usual-pods {object: {spec: {clusterNetwork: {pods: {cidrBlocks: [192.168.0.0/16]}}}}}

- rule: kubeadm-range
  object: &too-large
    <<: *cluster
    spec:
      controlPlaneRef: &kubeadm {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo}
      clusterNetwork: &large {services: {cidrBlocks: [10.0.0.0/8]}}
  expect: {verdict: deny, mentions: [use /12 or narrower]}
  passesWith: {object: {spec: {clusterNetwork: {services: {cidrBlocks: [10.96.0.0/12]}}}}}

- rule: reserved-range
  settings: {reservedCidrs: [10.0.5.0/24]}
  object: {<<: *cluster, spec: {clusterNetwork: &ten {pods: {cidrBlocks: [10.0.0.0/16]}}}}
  expect: {verdict: deny, mentions: [10.0.5.0/24]}
  passesWith: *usual-pods

- rule: overlapping-range
  cluster:
    - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: OpenStackCluster, metadata: {name: demo}, spec: {managedSubnets: [{cidr: 10.0.0.0/24}]}}
  object: {<<: *cluster, spec: {clusterNetwork: *ten, infrastructureRef: {<<: *aws, kind: OpenStackCluster, name: demo}}}
  expect: {verdict: warn, mentions: ['OpenStackCluster "demo"']}
  passesWith: *usual-pods

- rule: changed-endpoint
  oldObject: {<<: *cluster, spec: {controlPlaneEndpoint: {host: api.example.com, port: 6443}}, status: &running {initialization: {controlPlaneInitialized: true}}}
  object: {<<: *cluster, spec: {controlPlaneEndpoint: {host: api.example.org, port: 6443}}}
  expect: {verdict: deny, mentions: [spec.controlPlaneEndpoint.host]}
  passesWith: {object: {spec: {controlPlaneEndpoint: {host: api.example.com}}}}

- rule: changed-network
  oldObject: &usual {<<: *cluster, spec: {clusterNetwork: {pods: {cidrBlocks: [192.168.0.0/16]}}}, status: *running}
  object: &renumbered {<<: *cluster, spec: {clusterNetwork: *ten}}
  expect: {verdict: deny, mentions: [spec.clusterNetwork.pods.cidrBlocks]}
  passesWith: *usual-pods

- rule: version-skew
  cluster: &on-133
    - {<<: *cluster, spec: {controlPlaneRef: *kubeadm}}
    - &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: demo}, spec: {version: v1.33.4}}
  object: {<<: *deployment, spec: {clusterName: demo, template: {spec: {version: v1.34.3}}}}
  expect: {verdict: warn, mentions: [1.34 is newer than the 1.33]}
  passesWith: {object: {spec: {template: {spec: {version: v1.33.4}}}}}

- rule: control-plane-downgrade
  oldObject: *control-plane
  object: {<<: *control-plane, spec: {version: v1.32.3}}
  expect: {verdict: warn, mentions: [from 1.33 to 1.32]}
  passesWith: {object: {spec: {version: v1.33.2}}}

- rule: talos-json-patches
  object:
    <<: &talos {apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3, kind: TalosConfig, metadata: {name: worker}}
    spec: &patched {generateType: worker, talosVersion: v1.12, configPatches: [{op: add, path: /debug, value: true}]}
  expect: {verdict: deny, mentions: [strategicPatches]}
  passesWith: {object: {spec: {configPatches: null, strategicPatches: ["debug: true"]}}}

- rule: talos-version-unset
  object: {<<: *talos, spec: {generateType: worker}}
  expect: {verdict: warn, mentions: [spec.talosVersion]}
  passesWith: {object: {spec: {talosVersion: v1.11}}}

# Selectors and bounds

- name: an expression that leaves the deployment's name out
  object: {<<: *deployment, spec: {selector: {matchExpressions: [{key: cluster.x-k8s.io/deployment-name, operator: In, values: [a, b]}]}}}
  expect: {verdict: deny, mentions: ["spec.selector.matchExpressions[0]"]}

- name: a deployment that selects on a set's name
  object: {<<: *deployment, spec: {selector: {matchLabels: {cluster.x-k8s.io/set-name: gpu}}}}
  expect: {verdict: deny, mentions: [remove it]}

- name: a set whose long name is hashed in the label
  object:
    <<: *deployment
    kind: MachineSet
    metadata: {name: a-name-that-is-longer-than-the-sixty-three-characters-of-a-label-value}
    spec: {selector: {matchLabels: {cluster.x-k8s.io/set-name: hash_AAAAAA_z}}}
  expect: {verdict: allow}

- name: a group with a malformed bound can still be scaled
  oldObject: {<<: *malformed, spec: {replicas: 1}}
  object: {<<: *malformed, spec: {replicas: 2}}
  expect: {verdict: warn, mentions: [malformed-autoscaler-bound]}

- name: scaling out of bounds is not denied, even on request
  settings: {rules: {autoscaler-bounds: deny}}
  oldObject: {<<: *deployment, metadata: &bounded {name: gpu, annotations: {*min : "1", *max : "3"}}, spec: {replicas: 3}}
  object: {<<: *deployment, metadata: *bounded, spec: {replicas: 4}}
  expect: {verdict: warn, mentions: [spec.replicas]}

- name: a bound without quotes
  object: {<<: *deployment, metadata: {name: gpu, annotations: {*min : 1, *max : "3"}}}
  expect: {verdict: deny, mentions: ["wrong-type: metadata.annotations[", quote it], never: [both bounds]}

# Ranges

- name: a pod range below the default node mask only warns while the control plane is unknown
  object: &small {<<: *cluster, spec: {controlPlaneRef: *kubeadm, clusterNetwork: {pods: {cidrBlocks: [10.0.0.0/26]}}}}
  expect: {verdict: warn, mentions: [node mask of /24]}

- name: the same range with the control plane at hand
  cluster: [*control-plane]
  object: *small
  expect: {verdict: deny, mentions: [node mask of /24]}

- name: the topology controller's first reference is not denied
  oldObject: {<<: *cluster, spec: &from-class {clusterNetwork: *large, topology: {version: v1.33.4}}}
  object:
    <<: *cluster
    spec: {<<: *from-class, controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: a}}
  expect: {verdict: warn, mentions: [kubeadm-range]}

- name: pod and service ranges overlap
  object: {<<: *cluster, spec: {clusterNetwork: {<<: *ten, services: {cidrBlocks: [10.0.128.0/20]}}}}
  expect: {verdict: warn, mentions: [overlaps the pod range]}

- name: a reserved range that is none
  settings: {reservedCidrs: [10.0.0.0]}
  object: *cluster
  expect: {verdict: invalid-settings, mentions: [reservedCidrs]}

- name: the range of a Cluster that never came up may be corrected
  oldObject: {<<: *usual, status: {phase: Provisioned, initialization: {infrastructureProvisioned: true}}}
  object: *renumbered
  expect: {verdict: allow}

- name: a v1beta1 Cluster shows by a condition that it runs
  oldObject: {<<: *usual, apiVersion: cluster.x-k8s.io/v1beta1, status: {conditions: [{type: ControlPlaneInitialized, status: "True"}]}}
  object: {<<: *renumbered, apiVersion: cluster.x-k8s.io/v1beta1}
  expect: {verdict: deny, mentions: [changed-network]}

# Versions

- name: workers four minor versions behind
  cluster: *on-133
  object: {<<: *deployment, spec: {clusterName: demo, template: {spec: {version: v1.29.4}}}}
  expect: {verdict: warn, mentions: [too far behind]}

- name: workers three minor versions behind
  cluster: *on-133
  object: {<<: *deployment, spec: {clusterName: demo, template: {spec: {version: v1.30.3}}}}
  expect: {verdict: allow}

- name: each entry of a Talos control plane is judged, but for the unused one
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec: {controlPlaneConfig: {init: {generateType: ""}, controlplane: {<<: *patched, generateType: controlplane}}}
  expect: {verdict: deny, mentions: [spec.controlPlaneConfig.controlplane.configPatches], never: [init]}
