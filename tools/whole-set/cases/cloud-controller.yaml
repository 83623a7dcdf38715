- rule: unschedulable-cloud-controller
  withCluster: true
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: cloud, namespace: fleet}
    spec: {clusterSelector: {matchLabels: {cni: calico}}, resources: [{kind: ConfigMap, name: cloud}]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: cloud, namespace: fleet}
    data:
      manager.yaml: |
        kind: DaemonSet
        metadata: {name: vsphere-cloud-controller-manager}
        spec:
          template:
            spec:
              nodeSelector: {node-role.kubernetes.io/master: ''}
              tolerations: [{operator: Exists}]
  passesWith: {io/master: io/control-plane}
  finds: [warn unschedulable-cloud-controller]
  says: [selects the label node-role.kubernetes.io/master]

- name: the master label before 1.24
  withCluster: true
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: cloud, namespace: fleet}
    spec: {clusterSelector: {matchLabels: {cni: calico}}, resources: [{kind: ConfigMap, name: cloud}]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: cloud, namespace: fleet}
    data:
      manager.yaml: |
        kind: DaemonSet
        metadata: {name: vsphere-cloud-controller-manager}
        spec:
          template:
            spec:
              nodeSelector: {node-role.kubernetes.io/master: ''}
              tolerations: [{operator: Exists}]
  edits: {v1.33: v1.23}

- name: a command puts the master label back
  withCluster: true
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: cloud, namespace: fleet}
    spec: {clusterSelector: {matchLabels: {cni: calico}}, resources: [{kind: ConfigMap, name: cloud}]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: cloud, namespace: fleet}
    data:
      manager.yaml: |
        kind: DaemonSet
        metadata: {name: vsphere-cloud-controller-manager}
        spec:
          template:
            spec:
              nodeSelector: {node-role.kubernetes.io/master: ''}
              tolerations: [{operator: Exists}]
  edits: {"replicas: 3": "replicas: 3\n  kubeadmConfigSpec: {postKubeadmCommands: [kubectl label node --all node-role.kubernetes.io/master=]}"}

- name: the role has the value of another distribution
  withCluster: true
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: cloud, namespace: fleet}
    spec: {clusterSelector: {matchLabels: {cni: calico}}, resources: [{kind: ConfigMap, name: cloud}]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: cloud, namespace: fleet}
    data:
      manager.yaml: |
        kind: DaemonSet
        metadata: {name: vsphere-cloud-controller-manager}
        spec:
          template:
            spec:
              nodeSelector: {node-role.kubernetes.io/control-plane: 'true'}
              tolerations: [{operator: Exists}]
  finds: [warn unschedulable-cloud-controller]
  says: ['with the value "true"']

- name: the taint of the control plane is not tolerated
  withCluster: true
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: cloud, namespace: fleet}
    spec: {clusterSelector: {matchLabels: {cni: calico}}, resources: [{kind: ConfigMap, name: cloud}]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: cloud, namespace: fleet}
    data:
      manager.yaml: |
        kind: DaemonSet
        metadata: {name: vsphere-cloud-controller-manager}
        spec:
          template:
            spec:
              nodeSelector: {node-role.kubernetes.io/control-plane: ''}
              tolerations: [{key: node-role.kubernetes.io/master}]
  finds: [warn unschedulable-cloud-controller]
  says: [does not tolerate the taint node-role.kubernetes.io/control-plane]

- name: the taint of new Nodes is not tolerated
  withCluster: true
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: cloud, namespace: fleet}
    spec: {clusterSelector: {matchLabels: {cni: calico}}, resources: [{kind: ConfigMap, name: cloud}]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: cloud, namespace: fleet}
    data:
      manager.yaml: |
        kind: DaemonSet
        metadata: {name: vsphere-cloud-controller-manager}
        spec:
          template:
            spec:
              hostNetwork: true
  edits: {"replicas: 3": "replicas: 3\n  kubeadmConfigSpec: {initConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}}"}
  finds: [warn unschedulable-cloud-controller]
  says: [does not tolerate the taint node.cloudprovider.kubernetes.io/uninitialized]

- name: under a hosted control plane, it must tolerate the taint that Cluster API puts on workers
  withCluster: true
  manifests: |
    apiVersion: addons.cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: cloud, namespace: fleet}
    spec: {clusterSelector: {matchLabels: {cni: calico}}, resources: [{kind: ConfigMap, name: cloud}]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: cloud, namespace: fleet}
    data:
      manager.yaml: |
        kind: Deployment
        metadata: {name: vsphere-cloud-controller-manager}
        spec: {template: {spec: {tolerations: [{key: node.cloudprovider.kubernetes.io/uninitialized, operator: Exists}]}}}
  edits:
    "KubeadmControlPlane, name": "KamajiControlPlane, name"
    "v1beta2\nkind: KubeadmControlPlane": "v1alpha1\nkind: KamajiControlPlane"
    "preKubeadmCommands: [swapoff -a]": "joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}"
  passesWith: {"value: external}": "value: external}, {name: provider-id, value: 'vsphere://{{ ds.meta_data.uuid }}'}"}
  finds: [warn unschedulable-cloud-controller]
  says: [does not tolerate the taint node.cluster.x-k8s.io/uninitialized]
