# A Flatcar disk on KubeVirt, with the default bootstrap format
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubevirtMachineTemplate
metadata:
  name: virtual-control-plane
spec:
  template:
    spec:
      virtualMachineTemplate:
        spec:
          template:
            spec:
              domain: {devices: {disks: [{name: root, disk: {bus: virtio}}]}}
              volumes:
                - name: root
                  containerDisk: {image: "registry.example.com/nodes/flatcar:v1.33.4"}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: virtual-control-plane
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: KubevirtMachineTemplate
        name: virtual-control-plane
