- rule: unknown-kind
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeploymnet
    metadata: {name: workers}
  passesWith: {Deploymnet: Deployment}
  finds: [deny unknown-kind]
  says: ['did you mean MachineDeployment?']

- name: a misspelt template is reported once, and not again where it is used
  withCluster: true
  edits: {"\nkind: KubeadmConfigTemplate": "\nkind: KubeadmConfigTempalte"}
  finds: [deny unknown-kind]
  says: ['did you mean KubeadmConfigTemplate?']

- name: a kind that is like no other may be newer
  manifests: "{apiVersion: cluster.x-k8s.io/v1beta2, kind: NodePool, metadata: {name: a}}"
  finds: [warn unknown-kind]
  says: [unless a newer release has it]

- name: other providers have kinds that are like the known ones, and other projects have a Cluster
  manifests: |
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: OVHMachine, metadata: {name: a}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCEMachine, metadata: {name: a}}
    ---
    {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: A_a}}
    ---
    {apiVersion: machine.openshift.io/v1beta1, kind: MachineHealthCheck, metadata: {name: a}}

- rule: wrong-api-version
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterResourceSet
    metadata: {name: calico}
  passesWith: {" cluster.x": " addons.cluster.x"}
  finds: [deny wrong-api-version]
  says: [use addons.cluster.x-k8s.io]

- name: versions that are misspelt, absent or not served
  manifests: |
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beat1, kind: VSphereCluster, metadata: {name: a}}
    ---
    {apiVersion: cluster.x-k8s.io, kind: MachineHealthCheck, metadata: {name: a}}
    ---
    {apiVersion: cluster.x-k8s.io/v1, kind: MachineHealthCheck, metadata: {name: b}}
    ---
    {apiVersion: cluster.k8s.io/v1beta1, kind: MachineHealthCheck, metadata: {name: c}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta9, kind: VSphereCluster, metadata: {name: newer}}
  finds: [deny wrong-api-version, deny wrong-api-version, warn wrong-api-version, deny wrong-api-version]
  says: ['no API version "v1beat1"', use v1beta2 or v1beta1, use cluster.x-k8s.io]

- rule: unknown-field
  manifests: |
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: workers}
    spec:
      template:
        spec:
          preKubeAdmCommands: [swapoff -a]
  passesWith: {KubeAdm: Kubeadm}
  finds: [deny unknown-field]
  says: ['did you mean "preKubeadmCommands"?']

- name: a field at the wrong level
  withCluster: true
  edits: {"      preKubeadmCommands": "      ntp: {enabled: true}\n    preKubeadmCommands", "  replicas: 2": "  version: v1.33.4"}
  finds: [warn unknown-field, warn unknown-field]
  says: [move it to spec.template.spec.preKubeadmCommands, move it to spec.template.spec.version]

- name: fields of v1beta1 under v1beta2 are told their new places, and nothing is said to be missing
  withCluster: true
  edits:
    "{apiGroup: bootstrap.cluster.x-k8s.io,": "{apiVersion: bootstrap.cluster.x-k8s.io/v1beta1,"
    "    spec:\n      infrastructureRef": "    nodeDrainTimeout: 5m\n    infrastructureRef"
    "  replicas: 2": "  revisionHistoryLimit: 1"
  finds: [deny unknown-field, deny unknown-field, deny unknown-field, deny unknown-field]
  says:
    - use apiGroup, with the group and no version
    - use spec.infrastructureRef
    - use spec.deletion.nodeDrainTimeoutSeconds, with a number of seconds
    - v1beta2 has dropped it

- name: a field of v1beta2 under v1beta1
  manifests: "{apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineHealthCheck, metadata: {name: a}, spec: {checks: {}}}"
  finds: [deny unknown-field]
  says: ['it belongs to v1beta2: use nodeStartupTimeout or unhealthyConditions']

- name: a field may be newer than the table, and a stored object shows that it is
  manifests: |
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: a}, spec: {hibernation: true}}
    ---
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: b, resourceVersion: '7'}, spec: {hibernation: true}}
    ---
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata: {name: a}
    spec: {files: [{path: /a, content: b, contentFormat: Template}]}
  finds: [warn unknown-field]
  says: [unless it is newer than Cluster API]

- name: a key with a value written into it is not repeated, and metadata is checked in any kind
  manifests: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereCluster
    metadata: {name: a, namepsace: b, password=hunter2: c}
  finds: [deny unknown-field, deny unknown-field]
  says: ['did you mean "namespace"?', has no field this key]

- name: a CRD in the set gives a provider's schema
  manifests: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: moonmachines.infrastructure.cluster.x-k8s.io}
    spec:
      group: infrastructure.cluster.x-k8s.io
      names: {kind: MoonMachine}
      versions:
        - {name: v1alpha1, served: false}
        - name: v1beta1
          served: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    flavor: {type: string, enum: [small, large]}
                    ratio: {type: number}
                    diskSize: {type: integer}
                    extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: MoonMachine
    metadata: {name: a}
    spec: {flavor: huge, ratio: 1.5, disksize: 3, extra: {any: thing}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1, kind: MoonMachine, metadata: {name: b}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: MoonMachnie, metadata: {name: c}}
  finds: [deny unknown-field, warn refused-value, warn wrong-api-version, deny unknown-kind]
  says: ['did you mean "diskSize"?', 'one of "small", "large"', use v1beta1, 'did you mean MoonMachine?']

- rule: refused-value
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers}
    spec:
      nodeStartupTimeout: 10min
  passesWith: {10min: 10m}
  finds: [deny refused-value]
  says: [must be a duration]

- name: types, versions, names, labels and an even control plane
  withCluster: true
  edits:
    "replicas: 2": "replicas: '2'\n  rollout: {strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: '2'}}}"
    "replicas: 3": "replicas: 4"
    v1.33.2: v1.33
    "cni: calico": "cni: true, team: a b"
    "name: tern-workers": "name: tern_workers"
  finds: [deny refused-value, deny refused-value, deny refused-value, deny refused-value, deny refused-value, deny refused-value, deny refused-value]
  says:
    - '"replicas" must be a whole number, but it is a string; write it without quotes'
    - '"maxSurge" must be a number without quotes'
    - must have an odd number of machines
    - must be a version with three numbers
    - '"cni" must be a string; put the value in quotes'
    - a label's value may have only
    - a name may have only lowercase letters

- name: a required field is missed in a whole cluster
  withCluster: true
  edits: {"  version: v1.33.4\n": ""}
  finds: [deny refused-value]
  says: ['"version" is required']

- name: but not in an object alone, which may be a patch
  manifests: "{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {name: a}, spec: {replicas: 2}}"

- name: variables, encrypted values and nulls are not judged
  withCluster: true
  edits:
    "replicas: 2": "replicas: ${workers}\n  paused:"
    "replicas: 3": "replicas: ENC[AES256_GCM,data:Zg==,type:int]"
    v1.33.2: ${release}
    "cni: calico": "cni: '${CNI:=calico}'"

- name: the kinds that the table lacks have schemas too
  manifests: |
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDrainRule, metadata: {name: a}, spec: {drain: {behaviour: Skip}}}
    ---
    apiVersion: addons.cluster.x-k8s.io/v1beta1
    kind: ClusterResourceSet
    metadata: {name: a}
    spec: {clusterSelector: {matchLabels: {a: b}}, resources: [{kind: Configmap, name: a}]}
  finds: [deny unknown-field, warn refused-value]
  says: ['did you mean "behavior"?', 'one of "Secret", "ConfigMap"']

- rule: misspelt-key
  manifests: |
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata:
      name: main
      annotations:
        controlplane.cluster.x-k8s.io/skip-kubeproxy: ""
  passesWith: {kubeproxy: kube-proxy}
  finds: [warn misspelt-key]
  says: ['did you mean "controlplane.cluster.x-k8s.io/skip-kube-proxy"?']

- name: the autoscaler's bounds as labels
  withCluster: true
  edits: {"name: tern-workers,": "name: tern-workers, labels: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: '1'},"}
  finds: [warn misspelt-key]
  says: [has no effect as a label]

- rule: duplicate-object
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: general}
    spec: {replicas: 5}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: general}
    spec: {replicas: 1}
  passesWith: {"general}\nspec: {replicas: 1}": "gpu}\nspec: {replicas: 1}"}
  finds: [warn duplicate-object]
  says: [is defined earlier in this file]

- name: namesakes in other files, and equal copies, are no duplicates
  manifests: |
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {name: a}, spec: {replicas: 1}}
    ---
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {name: a}, spec: {replicas: 1}}
    # File: prod.yaml
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {name: a}, spec: {replicas: 2}}

- rule: cluster-name-mismatch
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      clusterName: prod
      template:
        spec:
          clusterName: staging
  passesWith: {staging: prod}
  finds: [deny cluster-name-mismatch]
  says: ['this names the Cluster "staging" and spec.clusterName names "prod"']

- rule: refused-selector
  manifests: |
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: gpu}
    spec:
      selector:
        matchLabels: {pool: general}
      template:
        metadata:
          labels: {pool: gpu}
  passesWith: {general: gpu}
  finds: [deny refused-selector]
  says: ['does not match its template''s label "pool"']

- name: an empty selector, and malformed expressions
  manifests: |
    {apiVersion: addons.cluster.x-k8s.io/v1beta2, kind: ClusterResourceSet, metadata: {name: a}, spec: {clusterSelector: {}}}
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineHealthCheck
    metadata: {name: a}
    spec: {selector: {matchExpressions: [{key: a, operator: in, values: [b]}, {key: a, operator: In}]}}
  finds: [deny refused-selector, deny refused-selector, deny refused-selector]
  says: [its selector is empty, 'must be In, NotIn', needs values]

- name: Cluster API sets the label with the Cluster's name on both sides
  withCluster: true
  edits: {"matchLabels: {pool: general}": "matchLabels: {cluster.x-k8s.io/cluster-name: tern}"}

- name: an object without a name, beside a whole cluster
  withCluster: true
  manifests: "{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: VSphereMachineTemplate, metadata: {namespace: fleet}}"
  finds: [deny refused-value]
  says: [it has no name]

- name: a MachineDeployment with the header of a Deployment
  manifests: |
    {apiVersion: apps/v1, kind: MachineDeployment, metadata: {name: a}}
    ---
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: a}}
  finds: [deny wrong-api-version]
  says: ['MachineDeployment is not in the group "apps"']
