- rule: moved-remote-machine
  manifests: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: RemoteMachine
    metadata: {name: worker-1}
    spec: {address: 192.0.2.11}
    ---
    # Updated to:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: RemoteMachine
    metadata: {name: worker-1}
    spec: {address: 192.0.2.12}
  passesWith: {192.0.2.12: 192.0.2.11}
  finds: [warn moved-remote-machine]
  says: ['from "192.0.2.11" to "192.0.2.12"']

- name: a pool has fewer hosts than the control plane has replicas
  manifests: &pool |
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: tern}
    spec:
      replicas: 3
      machineTemplate:
        infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: RemoteMachineTemplate, name: tern}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: RemoteMachineTemplate
    metadata: {name: tern}
    spec: {template: {spec: {pool: control}}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: PooledRemoteMachine
    metadata: {name: one}
    spec: {pool: control, machine: {address: 192.0.2.11}}
  passesWith: {"replicas: 3": "replicas: 1"}
  finds: [warn too-few-hosts]
  says: [only 1 PooledRemoteMachine for 3 machines]

- name: no host is in the pool
  manifests: *pool
  edits: {"pool: control,": "pool: workers,"}
  finds: [warn too-few-hosts]
  says: [selects no PooledRemoteMachine]
