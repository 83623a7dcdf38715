- name: a healthy cluster is silent, though its Secret is elsewhere
  withCluster: true

- rule: missing-referent
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      template:
        spec:
          bootstrap:
            configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers-v1}
    ---
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: workers-v2}
  passesWith: {workers-v1: workers-v2}
  finds: [warn missing-referent]
  says: ['there is no KubeadmConfigTemplate "workers-v1"', 'did you mean "workers-v2"?']

- name: a template that was forgotten, in a whole cluster
  withCluster: true
  edits: {"\nkind: KubeadmConfigTemplate": "\nkind: Other", "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2": "apiVersion: v1"}
  finds: [warn missing-referent]
  says: ['add it, or correct the name']

- name: a template that was given quite another name
  withCluster: true
  edits: {"{name: tern-large, namespace": "{name: ubuntu-2404, namespace"}
  finds: [warn missing-referent]
  says: ['did you mean "ubuntu-2404"?']

- name: workers whose cluster and templates are kept elsewhere
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: a}
    spec:
      clusterName: other
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DevMachineTemplate, name: a}
    # File: clusters/tern.yaml
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: tern}}

- name: a name with a variable may become any name
  withCluster: true
  edits: {"{name: tern-join, namespace": "{name: '${cluster}-join', namespace", "{name: tern-large, namespace: fleet": "{name: tern-large, namespace: '${ns}'"}

- name: but names with the same variables differ if the rest does
  withCluster: true
  edits: {"name: tern-join}": "name: '${cluster}-jion'}", "{name: tern-join, namespace": "{name: '${cluster}-join', namespace"}
  finds: [warn missing-referent]
  says: ['did you mean "${cluster}-join"?']

- name: a Secret is reported for a slip of one letter
  withCluster: true
  manifests: "{apiVersion: v1, kind: Secret, metadata: {name: tern-logn, namespace: fleet}, stringData: {username: a, password: b}}"
  finds: [warn missing-referent]
  says: ['there is no Secret "tern-login"']

- name: but not if another object will make it
  withCluster: true
  manifests: |
    {apiVersion: v1, kind: Secret, metadata: {name: tern-logn, namespace: fleet}}
    ---
    {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: tern-login, namespace: fleet}}

- rule: missing-cluster
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: production}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      clusterName: prodcution
  passesWith: {prodcution: production}
  finds: [warn missing-cluster]
  says: ['there is no Cluster "prodcution"', 'did you mean "production"?']

- name: workers that were copied from another cluster
  withCluster: true
  edits: {"clusterName: tern": "clusterName: staging"}
  finds: [warn missing-cluster]
  says: ['did you mean "tern"?']

- rule: wrong-namespace
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod, namespace: fleet}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec: {clusterName: prod}
  passesWith: {"{name: workers}": "{name: workers, namespace: fleet}"}
  finds: [warn wrong-namespace]
  says: ['in the namespace "default", since that is in "fleet"']

- name: an object in the wrong namespace is reported once, for all its references
  withCluster: true
  edits: {"tern-workers, namespace: fleet": "tern-workers, namespace: flet"}
  finds: [warn wrong-namespace]
  says: ['metadata.namespace: MachineDeployment "tern-workers" will not find Cluster "tern"']

- name: a template, and a credential, in the wrong namespace
  withCluster: true
  edits: {"tern-join, namespace: fleet": "tern-join, namespace: flet"}
  manifests: "{apiVersion: v1, kind: Secret, metadata: {name: tern-login}}"
  finds: [warn wrong-namespace, warn wrong-namespace]
  says: ['will not find Secret "tern-login"', 'since that is in "flet"; move it to "fleet"']

- name: each environment has its own namesakes
  withCluster: true
  manifests: |
    # File: staging/cluster.yaml
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: tern, namespace: fleet}}
    # File: shared/pool.yaml
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachinePool, metadata: {name: a, namespace: fleet}, spec: {clusterName: tern}}

- rule: wrong-group-or-kind
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod}
    spec:
      controlPlaneRef:
        apiGroup: controlplane.cluster.x-k8s.io/v1beta2
        kind: KubeadmControlPlane
        name: prod
  passesWith: {controlplane.cluster.x-k8s.io/v1beta2: controlplane.cluster.x-k8s.io}
  finds: [deny wrong-group-or-kind]
  says: ['use "controlplane.cluster.x-k8s.io"']

- name: a misspelt kind, another provider's kind and another group
  withCluster: true
  edits:
    "kind: KubeadmConfigTemplate, name": "kind: KubeadmConfigTemplte, name"
    "kind: VSphereCluster, name": "kind: AWSCluster, name"
    "apiGroup: controlplane.cluster": "apiGroup: bootstrap.cluster"
  finds: [deny wrong-group-or-kind, warn wrong-group-or-kind, deny wrong-group-or-kind]
  says: [the object of that name has VSphereCluster, has KubeadmConfigTemplate, 'has "controlplane.cluster.x-k8s.io"']

- name: a plain kind in place of a template is left to reference-kind
  withCluster: true
  edits: {"kind: KubeadmConfigTemplate, name": "kind: KubeadmConfig, name"}

- name: a template in another environment does not stand in for one that was renamed
  withCluster: true
  edits: {"{name: tern-join, namespace": "{name: tern-join-v2, namespace"}
  manifests: |
    # File: staging/workers.yaml
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {namespace: fleet, name: tern-workers}}
    ---
    {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, metadata: {namespace: fleet, name: tern-join}}
  passesWith: {"{namespace: fleet, name: tern-workers}": "{namespace: fleet, name: other}"}
  finds: [warn missing-referent]
  says: ['did you mean "tern-join-v2"?']

- name: a reference into another namespace, though the object is there
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
    metadata: {name: a, namespace: fleet}
    spec: {infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerCluster, name: a, namespace: infra}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerCluster, metadata: {name: a, namespace: infra}}
  passesWith: {"namespace: infra": "namespace: fleet"}
  finds: [warn wrong-namespace]
  says: [does not follow a reference into another namespace]

- name: a v1beta1 reference whose apiVersion is only the group
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
    metadata: {name: a}
    spec:
      infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: a}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerCluster, metadata: {name: a}}
  passesWith: {"x-k8s.io, kind": "x-k8s.io/v1beta1, kind"}
  finds: [warn wrong-group-or-kind]
  says: ['write "infrastructure.cluster.x-k8s.io/v1beta1"']
