# A MachineDeployment copied under a new name, with the old name in its selector
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: gpu
spec:
  clusterName: demo
  replicas: 8
  selector:
    matchLabels:
      cluster.x-k8s.io/deployment-name: general
  template:
    metadata:
      labels:
        cluster.x-k8s.io/deployment-name: general
    spec:
      clusterName: demo
      version: v1.33.4
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: gpu}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: gpu}
