- rule: unmatched-machine-selector
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec: {clusterName: prod}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: health}
    spec:
      clusterName: prod
      selector:
        matchLabels: {cluster.x-k8s.io/deployment-name: worker}
  passesWith: {"worker}": "workers}"}
  finds: [warn unmatched-machine-selector]
  says: ['did you mean "cluster.x-k8s.io/deployment-name": "workers"?']

- name: expressions, a label that only Nodes have, and the control plane's label with a value
  withCluster: true
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: a, namespace: fleet}
    spec: {clusterName: tern, selector: {matchExpressions: [{key: kubernetes.io/os, operator: Exists}]}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: b, namespace: fleet}
    spec: {clusterName: tern, selector: {matchLabels: {cluster.x-k8s.io/control-plane: 'true'}}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDrainRule
    metadata: {name: c, namespace: fleet}
    spec: {drain: {behavior: Skip}, machines: [{selector: {matchLabels: {pools: general}}}]}
  finds: [warn unmatched-machine-selector, warn unmatched-machine-selector, warn unmatched-machine-selector]
  says: [select by a label in spec.template.metadata.labels, 'this label with the value ""', 'did you mean "pool": "general"?']

- name: selectors that do select, or may
  withCluster: true
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: a, namespace: fleet}
    spec:
      clusterName: tern
      selector:
        matchExpressions: [{key: cluster.x-k8s.io/control-plane, operator: DoesNotExist}, {key: pool, operator: In, values: [gpu, general]}]
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: b, namespace: fleet}
    spec: {clusterName: tern, selector: {matchLabels: {cluster.x-k8s.io/set-name: tern-workers-x7k2p}}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: c, namespace: fleet}
    spec: {clusterName: tern, selector: {matchLabels: {pool: '${pool}'}}}

- name: a topology's workers have their own name in a label, and a class that is elsewhere may add any other
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: a}
    spec: {topology: {classRef: {name: c}, version: v1.33.0, workers: {machineDeployments: [{class: w, name: md-0}]}}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: a}
    spec: {clusterName: a, selector: {matchLabels: {role: worker}}}

- rule: unmatched-cluster-selector
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod, namespace: fleet, labels: {cni: cilium}}
    ---
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    metadata: {name: cilium, namespace: addons}
    spec:
      clusterSelector:
        matchLabels: {cni: cilium}
  passesWith: {"namespace: addons": "namespace: fleet"}
  finds: [warn unmatched-cluster-selector]
  says: ['move it to "fleet"']

- name: a near label anywhere, and a Cluster in the same file that lacks the label with its own name
  withCluster: true
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: a, namespace: fleet}
    spec: {clusterSelector: {matchLabels: {cluster.x-k8s.io/cluster-name: tern}}}
    # File: addons/b.yaml
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: b, namespace: fleet}
    spec: {clusterSelector: {matchLabels: {cni: callico}}}
  finds: [warn unmatched-cluster-selector, warn unmatched-cluster-selector]
  says: ['give Cluster "tern" the label "cluster.x-k8s.io/cluster-name"', 'did you mean "cni": "calico"?']

- name: an add-on that is kept apart waits for clusters to opt in
  withCluster: true
  manifests: |
    # File: addons/gpu.yaml
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: gpu, namespace: fleet}
    spec: {clusterSelector: {matchLabels: {gpu: enabled}}}

- rule: overlapping-selector
  manifests: &two-deployments |
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: prod}, spec: {paused: false}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata: {name: small}
    spec:
      clusterName: prod
      selector: {matchLabels: {cluster.x-k8s.io/cluster-name: prod}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata: {name: large}
    spec:
      clusterName: prod
      selector: {matchLabels: {}}
  passesWith: {"{cluster.x-k8s.io/cluster-name: prod}}": "{cluster.x-k8s.io/deployment-name: small}}\n  template: {metadata: {labels: {cluster.x-k8s.io/deployment-name: small}}}"}
  finds: [warn overlapping-selector]
  says: ['also selects the machines of MachineDeployment "large"']

- name: deployments of different clusters do not overlap
  manifests: *two-deployments
  edits: {"prod\n  selector: {matchLabels: {}}": "test\n  selector: {matchLabels: {}}\n---\n{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: test}, spec: {paused: false}}"}

- rule: unusable-selector
  withCluster: true
  edits: {"{matchLabels: {pool: general}}": "{matchExpressions: [{key: pool, operator: Exists}]}"}
  passesWith: {"operator: Exists": "operator: In, values: [general]"}
  finds: [warn unusable-selector]
  says: [cannot list Machines by this expression]

- rule: overlapping-health-checks
  withCluster: true
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: workers, namespace: fleet}
    spec: {clusterName: tern, selector: {matchLabels: {pool: general}}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: others, namespace: fleet}
    spec: {clusterName: tern, selector: {matchLabels: {cluster.x-k8s.io/cluster-name: tern}}}
  passesWith: {"cluster.x-k8s.io/cluster-name: tern": 'cluster.x-k8s.io/control-plane: ""'}
  finds: [warn overlapping-health-checks]
  says: ['MachineHealthCheck "workers" selects some of these machines too']
