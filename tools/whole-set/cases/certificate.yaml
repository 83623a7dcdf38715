- rule: uncertified-endpoint
  withCluster: true
  edits:
    "replicas: 3": "replicas: 3\n  kubeadmConfigSpec:\n    clusterConfiguration:\n      controlPlaneEndpoint: api.example.com:6443"
  passesWith: {"com:6443": "com:6443\n      apiServer: {certSANs: [10.0.0.10]}"}
  finds: [warn uncertified-endpoint]
  says: ['certificate will lack "10.0.0.10"']

- name: the control plane repeats its Cluster's endpoint
  withCluster: true
  edits: {"replicas: 3": "replicas: 3\n  kubeadmConfigSpec: {clusterConfiguration: {controlPlaneEndpoint: '10.0.0.10:6443'}}"}

- name: the endpoint may be the address of the only machine
  withCluster: true
  edits: {"replicas: 3": "replicas: 1\n  kubeadmConfigSpec: {clusterConfiguration: {controlPlaneEndpoint: 'api.example.com:6443'}}"}
