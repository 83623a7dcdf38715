# Model-written. The specs, and whether rendering fails, are what Cluster API v1.13 gives.
# `change` and `specs` are JSON merge patches on base.yaml.

- name: add does not make parents.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/proxy/url, value: x}]
  fails: [MissingPath]

- name: The three operations.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches:
            - {op: add, path: /spec/template/spec/size, value: 3}
            - {op: replace, path: /spec/template/spec/region, value: south}
            - {op: remove, path: /spec/template/spec/network/mtu}
  specs: {infrastructureCluster: {network: {mtu: null}, region: south, size: 3}}

- name: The parent is a string.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/region/name, value: x}]
  fails: [MissingPath]

- name: Appending a list nests it.
  change:
    ClusterClass:
      spec:
        variables:
        - name: more
          required: false
          schema: {openAPIV3Schema: {type: array, items: {type: string}}}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/zones/-, valueFrom: {variable: more}}]
    Cluster: {spec: {topology: {variables: [{name: more, value: [c, d]}]}}}
  specs: {infrastructureCluster: {zones: [a, b, [c, d]]}}
  remarks: [ChangedShape]

- name: '- appends and 0 prepends.'
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches:
            - {op: add, path: /spec/template/spec/zones/-, value: last}
            - {op: add, path: /spec/template/spec/zones/0, value: first}
  specs: {infrastructureCluster: {zones: [first, a, b, last]}}

- name: There is no list to append to.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: controlplane.cluster.x-k8s.io/v1beta2
              kind: KubeadmControlPlaneTemplate
              matchResources: {controlPlane: true}
            jsonPatches:
            - op: add
              path: /spec/template/spec/kubeadmConfigSpec/files/-
              value: {path: /etc/a, content: a}
  fails: [MissingPath]

- name: '- cannot be walked through.'
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/disks/-/size, value: 1}]
    DemoClusterTemplate: {spec: {template: {spec: {disks: [{name: a}]}}}}
  fails: [MissingPath]

- name: On a map, - and 0 are ordinary keys.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches:
            - {op: add, path: /spec/template/spec/network/-, value: x}
            - {op: add, path: /spec/template/spec/network/0, value: 'y'}
  specs: {infrastructureCluster: {network: {'-': x, '0': 'y'}}}

- name: ~1 is a slash and ~0 a tilde.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches:
            - {op: add, path: /spec/template/spec/network/example.com~1role, value: x}
            - {op: add, path: /spec/template/spec/network/a~0b, value: 'y'}
            - {op: add, path: /spec/template/spec/network/~01, value: z}
  specs: {infrastructureCluster: {network: {a~b: 'y', example.com/role: x, ~1: z}}}

- name: The path is that of the object, not of its template.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: controlplane.cluster.x-k8s.io/v1beta2
              kind: KubeadmControlPlaneTemplate
              matchResources: {controlPlane: true}
            jsonPatches: [{op: add, path: /spec/kubeadmConfigSpec/format, value: ignition}]
  fails: [MissingPath]

- name: A name where the parent is a list.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/zones/name, value: x}]
  fails: [MissingPath]

- name: Patches, definitions and operations apply in order.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches:
            - {op: add, path: /spec/template/spec/log, value: ['1']}
            - {op: add, path: /spec/template/spec/log/-, value: '2'}
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/log/-, value: '3'}]
        - name: p2
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/log/-, value: '4'}]
  specs: {infrastructureCluster: {log: ['1', '2', '3', '4']}}

- name: Only spec.template.spec is taken from the patched template.
  change:
    ClusterClass:
      spec:
        workers: {machinePools: null}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: [worker]}}
            jsonPatches:
            - {op: add, path: /spec/template/metadata, value: {labels: {a: b}}}
            - {op: add, path: /spec/extra, value: 1}
            - {op: replace, path: /spec/template/spec/image, value: new}
    Cluster: {spec: {topology: {workers: {machinePools: null}}}}
    DemoMachinePoolTemplate: null
  specs: {machineDeployment/md-0/infrastructure: {template: {spec: {image: new}}}}
  remarks: [Undone, Undone]

- name: remove needs the key.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: remove, path: /spec/template/spec/size}]
  fails: [MissingPath]

- name: remove never evaluates its value.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches:
            - op: remove
              path: /spec/template/spec/region
              valueFrom: {template: '{{ fail "no" }}'}
  specs: {infrastructureCluster: {region: null}}

- name: With spec.template.spec gone, the unpatched object stays, and earlier patches are lost.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: replace, path: /spec/template/spec/region, value: south}]
        - name: p2
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: remove, path: /spec/template/spec}]
  remarks: [Undone]

- name: replace needs the key.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: replace, path: /spec/template/spec/size, value: 3}]
  fails: [MissingPath]

- name: A trailing slash names the empty key.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/network/, value: x}]
  specs: {infrastructureCluster: {network: {? '' : x}}}

- name: A deployment selector does not reach a pool with the same template.
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
              kind: KubeadmConfigTemplate
              matchResources: {machineDeploymentClass: {names: [worker]}}
            jsonPatches: [{op: add, path: /spec/template/spec/preKubeadmCommands/-, value: echo deployment}]
        - name: p2
          definitions:
          - selector:
              apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
              kind: KubeadmConfigTemplate
              matchResources: {machinePoolClass: {names: [pool]}}
            jsonPatches: [{op: add, path: /spec/template/spec/preKubeadmCommands/-, value: echo pool}]
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachinePoolTemplate
              matchResources: {machinePoolClass: {names: [pool]}}
            jsonPatches:
            - op: replace
              path: /spec/template/spec/image
              valueFrom: {variable: builtin.machinePool.version}
  specs:
    machineDeployment/md-0/bootstrap: {template: {spec: {preKubeadmCommands: [echo one, echo deployment]}}}
    machinePool/mp-0/bootstrap: {preKubeadmCommands: [echo one, echo pool]}
    machinePool/mp-0/infrastructure: {image: v1.33.4}

- name: 'One template, three holders: each has its own copy.'
  change:
    ClusterClass:
      spec:
        workers: {machinePools: null}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {controlPlane: true}
            jsonPatches: [{op: replace, path: /spec/template/spec/image, value: control}]
        - name: p2
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: [worker]}}
            jsonPatches:
            - op: replace
              path: /spec/template/spec/image
              valueFrom: {template: '{{ .builtin.machineDeployment.topologyName }}'}
    Cluster:
      spec:
        topology:
          workers:
            machineDeployments: [{class: worker, name: a}, {class: worker, name: b}]
            machinePools: null
    DemoMachinePoolTemplate: null
  specs:
    controlPlaneMachineTemplate: {template: {spec: {image: control}}}
    machineDeployment/a:
      clusterName: demo
      selector:
        matchLabels:
          cluster.x-k8s.io/cluster-name: demo
          topology.cluster.x-k8s.io/deployment-name: a
          topology.cluster.x-k8s.io/owned: ''
      template:
        metadata:
          labels:
            cluster.x-k8s.io/cluster-name: demo
            topology.cluster.x-k8s.io/deployment-name: a
            topology.cluster.x-k8s.io/owned: ''
        spec:
          bootstrap:
            configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo-a-xxxxx}
          clusterName: demo
          infrastructureRef:
            apiGroup: infrastructure.cluster.x-k8s.io
            kind: DemoMachineTemplate
            name: demo-a-xxxxx
          version: v1.33.4
    machineDeployment/a/bootstrap: {template: {spec: {preKubeadmCommands: [echo one]}}}
    machineDeployment/a/infrastructure: {template: {spec: {image: a}}}
    machineDeployment/b:
      clusterName: demo
      selector:
        matchLabels:
          cluster.x-k8s.io/cluster-name: demo
          topology.cluster.x-k8s.io/deployment-name: b
          topology.cluster.x-k8s.io/owned: ''
      template:
        metadata:
          labels:
            cluster.x-k8s.io/cluster-name: demo
            topology.cluster.x-k8s.io/deployment-name: b
            topology.cluster.x-k8s.io/owned: ''
        spec:
          bootstrap:
            configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo-b-xxxxx}
          clusterName: demo
          infrastructureRef:
            apiGroup: infrastructure.cluster.x-k8s.io
            kind: DemoMachineTemplate
            name: demo-b-xxxxx
          version: v1.33.4
    machineDeployment/b/bootstrap: {template: {spec: {preKubeadmCommands: [echo one]}}}
    machineDeployment/b/infrastructure: {template: {spec: {image: b}}}

- name: A broken patch for a worker class that is not in use does no harm.
  change:
    ClusterClass:
      spec:
        workers: {machinePools: null}
        patches:
        - name: p1
          enabledIf: '{{ fail "no" }}'
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: [worker]}}
            jsonPatches:
            - op: replace
              path: /spec/template/spec/absent
              valueFrom: {template: '{{ fail "no" }}'}
    Cluster: {spec: {topology: {workers: null}}}
    DemoMachinePoolTemplate: null

- name: '*, prefix* and *suffix.'
  change:
    ClusterClass:
      spec:
        workers:
          machineDeployments:
          - class: cpu-big
            bootstrap:
              templateRef:
                apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
                kind: KubeadmConfigTemplate
                name: bootstrap
            infrastructure:
              templateRef:
                apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
                kind: DemoMachineTemplate
                name: machine
          - class: gpu-big
            bootstrap:
              templateRef:
                apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
                kind: KubeadmConfigTemplate
                name: bootstrap
            infrastructure:
              templateRef:
                apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
                kind: DemoMachineTemplate
                name: machine
          - class: gpu-small
            bootstrap:
              templateRef:
                apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
                kind: KubeadmConfigTemplate
                name: bootstrap
            infrastructure:
              templateRef:
                apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
                kind: DemoMachineTemplate
                name: machine
          machinePools: null
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: ['*']}}
            jsonPatches: [{op: add, path: /spec/template/spec/all, value: true}]
        - name: p2
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: [gpu-*]}}
            jsonPatches: [{op: add, path: /spec/template/spec/gpu, value: true}]
        - name: p3
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: ['*-big']}}
            jsonPatches: [{op: add, path: /spec/template/spec/big, value: true}]
    Cluster:
      spec:
        topology:
          workers:
            machineDeployments:
            - {class: gpu-big, name: a}
            - {class: gpu-small, name: b}
            - {class: cpu-big, name: c}
            machinePools: null
    DemoMachinePoolTemplate: null
  specs:
    machineDeployment/a:
      clusterName: demo
      selector:
        matchLabels:
          cluster.x-k8s.io/cluster-name: demo
          topology.cluster.x-k8s.io/deployment-name: a
          topology.cluster.x-k8s.io/owned: ''
      template:
        metadata:
          labels:
            cluster.x-k8s.io/cluster-name: demo
            topology.cluster.x-k8s.io/deployment-name: a
            topology.cluster.x-k8s.io/owned: ''
        spec:
          bootstrap:
            configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo-a-xxxxx}
          clusterName: demo
          infrastructureRef:
            apiGroup: infrastructure.cluster.x-k8s.io
            kind: DemoMachineTemplate
            name: demo-a-xxxxx
          version: v1.33.4
    machineDeployment/a/bootstrap: {template: {spec: {preKubeadmCommands: [echo one]}}}
    machineDeployment/a/infrastructure: {template: {spec: {all: true, big: true, gpu: true, image: base}}}
    machineDeployment/b:
      clusterName: demo
      selector:
        matchLabels:
          cluster.x-k8s.io/cluster-name: demo
          topology.cluster.x-k8s.io/deployment-name: b
          topology.cluster.x-k8s.io/owned: ''
      template:
        metadata:
          labels:
            cluster.x-k8s.io/cluster-name: demo
            topology.cluster.x-k8s.io/deployment-name: b
            topology.cluster.x-k8s.io/owned: ''
        spec:
          bootstrap:
            configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo-b-xxxxx}
          clusterName: demo
          infrastructureRef:
            apiGroup: infrastructure.cluster.x-k8s.io
            kind: DemoMachineTemplate
            name: demo-b-xxxxx
          version: v1.33.4
    machineDeployment/b/bootstrap: {template: {spec: {preKubeadmCommands: [echo one]}}}
    machineDeployment/b/infrastructure: {template: {spec: {all: true, gpu: true, image: base}}}
    machineDeployment/c:
      clusterName: demo
      selector:
        matchLabels:
          cluster.x-k8s.io/cluster-name: demo
          topology.cluster.x-k8s.io/deployment-name: c
          topology.cluster.x-k8s.io/owned: ''
      template:
        metadata:
          labels:
            cluster.x-k8s.io/cluster-name: demo
            topology.cluster.x-k8s.io/deployment-name: c
            topology.cluster.x-k8s.io/owned: ''
        spec:
          bootstrap:
            configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo-c-xxxxx}
          clusterName: demo
          infrastructureRef:
            apiGroup: infrastructure.cluster.x-k8s.io
            kind: DemoMachineTemplate
            name: demo-c-xxxxx
          version: v1.33.4
    machineDeployment/c/bootstrap: {template: {spec: {preKubeadmCommands: [echo one]}}}
    machineDeployment/c/infrastructure: {template: {spec: {all: true, big: true, image: base}}}

- name: enabledIf is "yes".
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          enabledIf: 'yes'
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/applied, value: true}]
  specs: {infrastructureCluster: {applied: true}}

- name: enabledIf is "\"true\"".
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          enabledIf: '"true"'
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/applied, value: true}]
  remarks: [NeverEnabled]

- name: 'enabledIf is "{{ \"a: b: c\" }}".'
  change:
    ClusterClass:
      spec:
        patches:
        - name: p1
          enabledIf: '{{ "a: b: c" }}'
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/applied, value: true}]
  fails: [InvalidYaml]

- name: A variable is a float64, and cannot be compared with an integer literal.
  change:
    ClusterClass:
      spec:
        variables: [{name: count, required: false, schema: {openAPIV3Schema: {type: integer}}}]
        patches:
        - name: p1
          enabledIf: '{{ gt .count 0 }}'
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/applied, value: true}]
    Cluster: {spec: {topology: {variables: [{name: count, value: 3}]}}}
  fails: [TemplateError]
