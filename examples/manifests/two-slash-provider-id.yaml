# A provider id with two slashes, on a machine and in a kubelet flag
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OscMachine
metadata:
  name: outscale-worker
spec:
  providerID: aws://eu-west-2a/i-0a1b2c3d
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: outscale-workers
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - name: provider-id
              value: aws://'{{ v1.availability_zone }}'/'{{ v1.instance_id }}'
