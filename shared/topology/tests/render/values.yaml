# Model-written. The specs, and whether rendering fails, are what Cluster API v1.13 gives.
# `change` and `specs` are JSON merge patches on base.yaml.

- name: Overrides for the control plane, a deployment and a pool. The infrastructure cluster sees none.
  change:
    ClusterClass:
      spec:
        variables: [{name: size, required: false, schema: {openAPIV3Schema: {type: string}}}]
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/size, valueFrom: {variable: size}}]
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {controlPlane: true}
            jsonPatches: [{op: add, path: /spec/template/spec/size, valueFrom: {variable: size}}]
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: [worker]}}
            jsonPatches: [{op: add, path: /spec/template/spec/size, valueFrom: {variable: size}}]
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachinePoolTemplate
              matchResources: {machinePoolClass: {names: [pool]}}
            jsonPatches: [{op: add, path: /spec/template/spec/size, valueFrom: {variable: size}}]
    Cluster:
      spec:
        topology:
          controlPlane: {variables: {overrides: [{name: size, value: control}]}}
          workers:
            machineDeployments:
            - {class: worker, name: a, variables: {overrides: [{name: size, value: a}]}}
            - {class: worker, name: b}
            machinePools: [{class: pool, name: p, variables: {overrides: [{name: size, value: p}]}}]
          variables: [{name: size, value: cluster}]
  specs:
    infrastructureCluster: {size: cluster}
    controlPlaneMachineTemplate: {template: {spec: {size: control}}}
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
    machineDeployment/a/infrastructure: {template: {spec: {image: base, size: a}}}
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
    machineDeployment/b/infrastructure: {template: {spec: {image: base, size: cluster}}}
    machinePool/p:
      clusterName: demo
      template:
        metadata:
          labels:
            cluster.x-k8s.io/cluster-name: demo
            topology.cluster.x-k8s.io/owned: ''
            topology.cluster.x-k8s.io/pool-name: p
        spec:
          bootstrap:
            configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: demo-p-xxxxx}
          clusterName: demo
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DemoMachinePool, name: demo-p-xxxxx}
          version: v1.33.4
    machinePool/p/bootstrap: {preKubeadmCommands: [echo one]}
    machinePool/p/infrastructure: {image: base, size: p}

- name: enabledIf is evaluated for each template.
  change:
    ClusterClass:
      spec:
        workers: {machinePools: null}
        variables:
        - name: gpu
          required: false
          schema: {openAPIV3Schema: {type: boolean, default: false}}
        patches:
        - name: p1
          enabledIf: '{{ .gpu }}'
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: [worker]}}
            jsonPatches: [{op: add, path: /spec/template/spec/gpu, value: true}]
    Cluster:
      spec:
        topology:
          workers:
            machineDeployments:
            - {class: worker, name: a, variables: {overrides: [{name: gpu, value: true}]}}
            - {class: worker, name: b}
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
    machineDeployment/a/infrastructure: {template: {spec: {gpu: true, image: base}}}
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
    machineDeployment/b/infrastructure: {template: {spec: {image: base}}}

- name: The deployment without the override fails.
  change:
    ClusterClass:
      spec:
        workers: {machinePools: null}
        variables: [{name: size, required: false, schema: {openAPIV3Schema: {type: string}}}]
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: [worker]}}
            jsonPatches: [{op: add, path: /spec/template/spec/size, valueFrom: {variable: size}}]
    Cluster:
      spec:
        topology:
          workers:
            machineDeployments:
            - {class: worker, name: a, variables: {overrides: [{name: size, value: a}]}}
            - {class: worker, name: b}
            machinePools: null
    DemoMachinePoolTemplate: null
  fails: [UnsetVariable]

- name: An override replaces the value, and gets nested defaults anew.
  change:
    ClusterClass:
      spec:
        workers: {machinePools: null}
        variables:
        - name: o
          required: false
          schema:
            openAPIV3Schema:
              type: object
              properties: {size: {type: integer, default: 20}, kind: {type: string}}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: [worker]}}
            jsonPatches: [{op: add, path: /spec/template/spec/disk, valueFrom: {variable: o}}]
    Cluster:
      spec:
        topology:
          workers:
            machineDeployments: [{class: worker, name: a, variables: {overrides: [{name: o, value: {}}]}}]
            machinePools: null
          variables: [{name: o, value: {size: 99, kind: ssd}}]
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
    machineDeployment/a/infrastructure: {template: {spec: {disk: {size: 20}, image: base}}}

- name: Defaulting passes every variable through float64.
  change:
    ClusterClass:
      spec:
        variables: [{name: i, required: false, schema: {openAPIV3Schema: {type: integer}}}]
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/a, valueFrom: {variable: i}}]
    Cluster: {spec: {topology: {variables: [{name: i, value: 9007199254740993}]}}}
  specs: {infrastructureCluster: {a: 9007199254740992}}

- name: A default stands in for an unset variable, even a required one.
  change:
    ClusterClass:
      spec:
        variables:
        - {name: a, required: false, schema: {openAPIV3Schema: {type: string, default: x}}}
        - {name: b, required: true, schema: {openAPIV3Schema: {type: integer, default: 0}}}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches:
            - {op: add, path: /spec/template/spec/a, valueFrom: {variable: a}}
            - {op: add, path: /spec/template/spec/b, valueFrom: {variable: b}}
  specs: {infrastructureCluster: {a: x, b: 0}}

- name: A default of {} is filled with nested defaults.
  change:
    ClusterClass:
      spec:
        variables:
        - name: o
          required: false
          schema:
            openAPIV3Schema:
              type: object
              properties: {size: {type: integer, default: 20}, kind: {type: string}}
              default: {}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/size, valueFrom: {variable: o.size}}]
  specs: {infrastructureCluster: {size: 20}}

- name: A nested default does not create its variable.
  change:
    ClusterClass:
      spec:
        variables:
        - name: o
          required: false
          schema:
            openAPIV3Schema:
              type: object
              properties: {size: {type: integer, default: 20}, kind: {type: string}}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/size, valueFrom: {variable: o.size}}]
  fails: [UnsetVariable]

- name: A null field takes its default.
  change:
    ClusterClass:
      spec:
        variables:
        - name: o
          required: false
          schema:
            openAPIV3Schema:
              type: object
              properties: {size: {type: integer, default: 20}, kind: {type: string}}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/o, valueFrom: {variable: o}}]
    Cluster: {spec: {topology: {variables: [{name: o, value: {size: null}}]}}}
  specs: {infrastructureCluster: {o: {size: 20}}}

- name: A required variable is missing.
  change:
    ClusterClass:
      spec: {variables: [{name: a, required: true, schema: {openAPIV3Schema: {type: string}}}]}
  fails: [MissingVariable]

- name: The Cluster sets a variable that the class lacks.
  change: {Cluster: {spec: {topology: {variables: [{name: a, value: x}]}}}}
  fails: [UnknownVariable]

- name: An optional variable is used without a guard.
  change:
    ClusterClass:
      spec:
        variables: [{name: a, required: false, schema: {openAPIV3Schema: {type: string}}}]
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/a, valueFrom: {variable: a}}]
  fails: [UnsetVariable]

- name: The same with enabledIf.
  change:
    ClusterClass:
      spec:
        variables: [{name: a, required: false, schema: {openAPIV3Schema: {type: string}}}]
        patches:
        - name: p1
          enabledIf: '{{ if .a }}true{{ end }}'
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/a, valueFrom: {variable: a}}]

- name: Each template gets its own copy of the data.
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
            - op: add
              path: /spec/template/spec/first
              valueFrom: {template: '{{ $_ := set . "x" "set" }}{{ .x }}'}
            - {op: add, path: /spec/template/spec/second, valueFrom: {template: '{{ .x }}'}}
  specs: {infrastructureCluster: {first: set, second: <no value>}}
  remarks: [Misprint]

- name: The last of two keys wins.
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
            - op: add
              path: /spec/template/spec/out
              valueFrom:
                template: |
                  a: 1
                  a: 2
  specs: {infrastructureCluster: {out: {a: 2}}}

- name: A map prints in Go form.
  change:
    ClusterClass:
      spec:
        variables:
        - name: a
          required: false
          schema: {openAPIV3Schema: {type: object, additionalProperties: {type: string}}}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/out, valueFrom: {template: '{{ .a }}'}}]
    Cluster: {spec: {topology: {variables: [{name: a, value: {k: v}}]}}}
  specs: {infrastructureCluster: {out: 'map[k:v]'}}
  remarks: [Misprint]

- name: Inside a string it stays.
  change:
    ClusterClass:
      spec:
        variables: [{name: a, required: false, schema: {openAPIV3Schema: {type: integer}}}]
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/out, valueFrom: {template: 'max={{ .a }}'}}]
    Cluster: {spec: {topology: {variables: [{name: a, value: 1000000}]}}}
  specs: {infrastructureCluster: {out: max=1e+06}}
  remarks: [Misprint]

- name: A multi-line value breaks out of its block.
  change:
    ClusterClass:
      spec:
        variables: [{name: a, required: false, schema: {openAPIV3Schema: {type: string}}}]
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches:
            - op: add
              path: /spec/template/spec/out
              valueFrom:
                template: |
                  content: |
                    {{ .a }}
    Cluster:
      spec:
        topology:
          variables:
          - name: a
            value: |-
              one
              two
              three
  fails: [InvalidYaml]

- name: An unset variable prints <no value>.
  change:
    ClusterClass:
      spec:
        variables: [{name: a, required: false, schema: {openAPIV3Schema: {type: string}}}]
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/out, valueFrom: {template: '{{ .a }}'}}]
  specs: {infrastructureCluster: {out: <no value>}}
  remarks: [Misprint]

- name: The string 0644 becomes 420.
  change:
    ClusterClass:
      spec:
        variables: [{name: a, required: false, schema: {openAPIV3Schema: {type: string}}}]
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/out, valueFrom: {template: '{{ .a }}'}}]
    Cluster: {spec: {topology: {variables: [{name: a, value: '0644'}]}}}
  specs: {infrastructureCluster: {out: 420}}

- name: toYaml is Helm, not Sprig.
  change:
    ClusterClass:
      spec:
        variables:
        - name: a
          required: false
          schema: {openAPIV3Schema: {type: object, additionalProperties: {type: string}}}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches: [{op: add, path: /spec/template/spec/out, valueFrom: {template: '{{ toYaml .a }}'}}]
  fails: [InvalidClass]

- name: Infinity has no JSON form.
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
            jsonPatches: [{op: add, path: /spec/template/spec/out, valueFrom: {template: '.inf'}}]
  fails: [InvalidYaml]
