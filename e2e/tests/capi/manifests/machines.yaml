# Simulated machines, which become Nodes and etcd members without ever running their bootstrap data.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DevMachineTemplate
metadata: {name: simulated}
spec:
  template:
    spec:
      backend:
        inMemory:
          vm: &quick {provisioning: {startupDuration: 1s}}
          node: *quick
          apiServer: *quick
          etcd: *quick
