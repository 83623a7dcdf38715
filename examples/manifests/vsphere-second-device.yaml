# A vSphere machine that waits for ever for its second device's address
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: storage-workers
spec:
  template:
    spec:
      template: ubuntu-2404
      network:
        devices:
          - networkName: nodes
            dhcp4: true
          - networkName: storage
