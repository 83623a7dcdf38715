- rule: health-check-percent-rounds-to-zero
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata: {name: workers}
    spec: {clusterName: prod, replicas: 3}
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers}
    spec:
      clusterName: prod
      selector:
        matchLabels: {cluster.x-k8s.io/deployment-name: workers}
      maxUnhealthy: 20%
  passesWith: {20%: 40%}
  finds: [warn health-check-percent-rounds-to-zero]
  says: [20% of 3 machines rounds down to 0, at least 34%]

- name: all selected groups count, and a range replaces the threshold
  withCluster: true
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: all, namespace: fleet}
    spec:
      clusterName: tern
      selector: {matchLabels: {cluster.x-k8s.io/cluster-name: tern}}
      remediation: {triggerIf: {unhealthyLessThanOrEqualTo: 10%}}
  passesWith: {"10%": "10%, unhealthyInRange: '[0-1]'"}
  finds: [warn health-check-percent-rounds-to-zero]
  says: [10% of 5 machines]

- rule: health-check-condition
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers}
    spec:
      unhealthyConditions:
        - {type: Ready, status: "false", timeout: 5m}
  passesWith: {'"false"': '"False"'}
  finds: [warn health-check-condition]
  says: ['no condition has the status "false"']

- name: conditions that are misspelt, healthy or too hasty, beside one of node-problem-detector
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: a}
    spec:
      checks:
        unhealthyNodeConditions:
          - {type: ready, status: Unknown, timeoutSeconds: 300}
          - {type: NotReady, status: "True", timeoutSeconds: 300}
          - {type: DiskPressure, status: "False", timeoutSeconds: 300}
          - {type: Ready, status: "False", timeoutSeconds: 0}
          - {type: KernelDeadlock, status: "True", timeoutSeconds: 0}
  finds: [warn health-check-condition, warn health-check-condition, warn health-check-condition, warn health-check-condition]
  says: ['did you mean "Ready"?', 'condition "NotReady"', on every healthy Node, is at first not ready]

- rule: replicas-in-git-with-autoscaler
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata:
      name: workers
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9"
    spec:
      clusterName: prod
      replicas: 3
  passesWith: {"  replicas: 3\n": ""}
  finds: [warn replicas-in-git-with-autoscaler]
  says: [each apply will scale it back to 3]

- name: a topology may not have both, and a stored object always has
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: a}
    spec:
      topology:
        workers:
          machineDeployments:
            - {class: w, name: md-0, replicas: 2, metadata: {annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9"}}}
  passesWith: {"{name: a}": "{name: a, resourceVersion: '1'}"}
  finds: [warn replicas-in-git-with-autoscaler]
  says: [Cluster API refuses replicas]

- rule: aks-without-system-pool
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec:
      controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedControlPlane, name: prod}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane, metadata: {name: prod}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: pool0}
    spec:
      clusterName: prod
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedMachinePool, name: pool0}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureManagedMachinePool
    metadata: {name: pool0}
    spec: {mode: User}
  passesWith: {User: System}
  finds: [warn aks-without-system-pool]
  says: ['no pool of Cluster "prod" has the mode System']
