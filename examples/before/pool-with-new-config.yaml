apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: batch
spec:
  clusterName: demo
  template:
    spec:
      clusterName: demo
      version: v1.33.4
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: batch-blue}
        dataSecretName: batch-blue
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: batch}
