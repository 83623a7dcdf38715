# A healthy pool with no machines, for the cluster in plain.yaml.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: EmptyMachinePool
metadata: {name: batch}
status: {ready: true, replicas: 0}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: batch-blue}
spec:
  preKubeadmCommands: [sysctl --system]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: batch}
spec:
  clusterName: demo
  replicas: 0
  template:
    spec:
      clusterName: demo
      version: v1.33.4
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: batch-blue}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: EmptyMachinePool, name: batch}
