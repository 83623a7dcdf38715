# An imagePullPolicy in the wrong case
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: air-gapped-workers
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          imagePullPolicy: never
