# Clusters that look faulty and work, each beside the fault that it resembles.

- name: k0smotron moves the endpoint of its own Cluster
  oldObject: &running
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec:
      controlPlaneEndpoint: {host: 192.0.2.10, port: 443}
      clusterNetwork: {services: {cidrBlocks: [10.96.0.0/16]}}
    status: {initialization: {controlPlaneInitialized: true}}
  object:
    <<: *running
    spec:
      <<: &moved {controlPlaneEndpoint: {host: api.example.com, port: 443}, clusterNetwork: {services: {cidrBlocks: [10.96.0.0/16]}}}
      controlPlaneRef: &ref {apiGroup: controlplane.cluster.x-k8s.io, kind: K0smotronControlPlane, name: prod}
  expect: {verdict: allow}

- name: its control plane on machines does not
  oldObject: *running
  object: {<<: *running, spec: {<<: *moved, controlPlaneRef: {<<: *ref, kind: K0sControlPlane}}}
  expect: {verdict: deny, mentions: [changed-endpoint]}

- name: after Kamaji has moved its endpoint, the Cluster has to follow
  oldObject: *running
  object: {<<: *running, spec: {<<: *moved, controlPlaneRef: &kamaji {<<: *ref, kind: KamajiControlPlane}}}
  expect: {verdict: warn, mentions: [changed-endpoint]}

- name: a control plane that is not known may move it too
  oldObject: *running
  object: {<<: *running, spec: {<<: *moved, controlPlaneRef: {<<: *ref, kind: AcmeControlPlane}}}
  expect: {verdict: warn, mentions: [changed-endpoint]}

- name: Cluster API fills an endpoint without a port in again
  oldObject: *running
  object: {<<: *running, spec: {<<: *moved, controlPlaneEndpoint: {host: api.example.com, port: 0}}}
  expect: {verdict: allow}

- name: a second service range records a migration, and kubeadm never checks it
  oldObject: *running
  object:
    <<: *running
    spec:
      controlPlaneRef: &kubeadm {<<: *ref, kind: KubeadmControlPlane}
      clusterNetwork: {services: {cidrBlocks: [10.96.0.0/16, 10.97.0.0/16]}}
  expect: {verdict: warn, mentions: [changed-network, kubeadm-range]}

- name: Kamaji follows a change of range
  oldObject: *running
  object: {<<: *running, spec: {controlPlaneRef: *kamaji, clusterNetwork: {services: {cidrBlocks: [10.97.0.0/16]}}}}
  expect: {verdict: warn, mentions: [changed-network]}

- name: another spelling of a range is no change
  oldObject: {<<: *running, spec: {clusterNetwork: {pods: {cidrBlocks: ["fd00:0::/56"]}}}}
  object: {<<: *running, spec: {clusterNetwork: {pods: {cidrBlocks: ["fd00::/56"]}}}}
  expect: {verdict: allow}

- name: in v1beta1 the control plane's own pod range wins
  cluster:
    - &own-pods
      apiVersion: controlplane.cluster.x-k8s.io/v1beta1
      kind: KubeadmControlPlane
      metadata: {name: prod}
      spec: {kubeadmConfigSpec: {clusterConfiguration: {networking: {podSubnet: 10.244.0.0/15}}}}
  object: &two-ranges
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
    metadata: {name: prod}
    spec:
      controlPlaneRef: &old-ref {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, name: prod}
      clusterNetwork: {pods: {cidrBlocks: [10.244.0.0/16, 10.245.0.0/16]}}
  expect: {verdict: warn, mentions: [kubeadm-range]}

- name: in v1beta1 a control plane that is not there yet may have one
  object: *two-ranges
  expect: {verdict: warn, mentions: [kubeadm-range]}

- name: its pod range does not excuse the Cluster's service range
  cluster: [*own-pods]
  object: {<<: *two-ranges, spec: {controlPlaneRef: *old-ref, clusterNetwork: {services: {cidrBlocks: [10.0.0.0/8]}}}}
  expect: {verdict: deny, mentions: [too large for kubeadm]}

- name: new kubeadm workers one minor version behind get no Machines
  cluster: &upgraded
    - {<<: *running, spec: {controlPlaneRef: *kubeadm}}
    - {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: prod}, spec: {version: v1.33.4}}
  object: &workers
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec: &behind
      clusterName: prod
      replicas: 2
      template:
        spec:
          version: v1.32.5
          bootstrap: {configRef: &template {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}}
  expect: &held {verdict: warn, mentions: [version-skew, no Machine will be made]}

- name: nor do they when they grow
  cluster: *upgraded
  oldObject: *workers
  object: {<<: *workers, spec: {<<: *behind, replicas: 3}}
  expect: *held

- name: nor when they are given another template
  cluster: *upgraded
  oldObject: *workers
  object: {<<: *workers, spec: {<<: *behind, template: {spec: {version: v1.32.5, bootstrap: {configRef: {<<: *template, name: next}}}}}}
  expect: *held

- name: workers that are waiting for their turn in an upgrade may shrink
  cluster: *upgraded
  oldObject: *workers
  object: {<<: *workers, spec: {<<: *behind, replicas: 1}}
  expect: {verdict: allow}

- name: the preflight check can be skipped
  cluster: *upgraded
  object:
    <<: *workers
    metadata: {name: workers, annotations: {machineset.cluster.x-k8s.io/skip-preflight-checks: "ControlPlaneIsStable, KubeadmVersionSkew"}}
  expect: {verdict: allow}

- name: a pool is not held back
  cluster: *upgraded
  object:
    <<: *workers
    kind: MachinePool
    spec: {<<: *behind, template: {spec: {version: v1.32.5, bootstrap: {configRef: {<<: *template, kind: KubeadmConfig}}}}}
  expect: {verdict: allow}

- name: a chart renders autoscaler bounds that nobody set as empty strings
  object:
    <<: *workers
    metadata:
      name: workers
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: ""
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: ""
  expect: {verdict: warn, mentions: [malformed-autoscaler-bound]}
