# A healthy cluster that is written out in full.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: demo}
spec:
  clusterNetwork:
    pods: {cidrBlocks: [192.168.0.0/16]}
    services: {cidrBlocks: [10.128.0.0/12]}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevCluster, name: demo}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DevCluster
metadata:
  name: demo
  # The provider panics on a DevCluster that has no annotation.
  annotations: {example.com/purpose: test}
spec:
  backend: {inMemory: {}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: demo}
spec:
  version: v1.33.4
  replicas: 1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachineTemplate, name: simulated}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs: [{name: audit-log-maxage, value: "30"}]
    initConfiguration: &node
      nodeRegistration: {name: "{{ ds.meta_data.local_hostname }}"}
    joinConfiguration: *node
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: workers}
spec:
  template:
    spec:
      files: [{path: /etc/sysctl.d/90-forward.conf, permissions: "0644", content: "net.ipv4.ip_forward = 1\n"}]
      preKubeadmCommands: [sysctl --system]
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs: [{name: node-labels, value: example.com/pool=workers}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: workers}
spec:
  clusterName: demo
  replicas: 1
  selector:
    matchLabels: {pool: workers}
  template:
    metadata:
      labels: {pool: workers}
    spec:
      clusterName: demo
      version: v1.33.4
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachineTemplate, name: simulated}
