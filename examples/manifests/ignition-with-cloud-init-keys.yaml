# A cloud-init template that was switched to Ignition
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: flatcar-workers
spec:
  template:
    spec:
      format: ignition
      files:
        - path: /opt/bin/prepare.sh
          permissions: "755"
          content: modprobe br_netfilter
      joinConfiguration:
        nodeRegistration:
          name: "{{ ds.meta_data.local_hostname }}"
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            runcmd:
              - /opt/bin/prepare.sh
