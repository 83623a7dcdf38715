# A Go template in a command, which Jinja cannot parse
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: ubuntu-workers
spec:
  template:
    spec:
      postKubeadmCommands:
        - crictl info -o go-template --template '{{.status}}'
