# Model-written. The specs, and whether rendering fails, are what Cluster API v1.13 gives.
# `change` and `specs` are JSON merge patches on base.yaml.

- name: Everything in builtin, for each holder.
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
              path: /spec/template/spec/builtin
              valueFrom: {template: '{{ toJson .builtin }}'}
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {controlPlane: true}
            jsonPatches:
            - op: add
              path: /spec/template/spec/builtin
              valueFrom: {template: '{{ toJson .builtin }}'}
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: [worker]}}
            jsonPatches:
            - op: add
              path: /spec/template/spec/builtin
              valueFrom: {template: '{{ toJson .builtin }}'}
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachinePoolTemplate
              matchResources: {machinePoolClass: {names: [pool]}}
            jsonPatches:
            - op: add
              path: /spec/template/spec/builtin
              valueFrom: {template: '{{ toJson .builtin }}'}
    Cluster:
      metadata:
        labels: {env: prod}
        annotations: {note: a, kubectl.kubernetes.io/last-applied-configuration: '{}'}
      spec:
        clusterNetwork:
          serviceDomain: cluster.local
          pods: {cidrBlocks: [192.168.0.0/16]}
          services: {cidrBlocks: [10.128.0.0/12]}
  specs:
    infrastructureCluster:
      builtin:
        cluster:
          metadata:
            annotations: {note: a, topology.internal.cluster.x-k8s.io/upgrade-step: ''}
            labels: {cluster.x-k8s.io/cluster-name: demo, env: prod, topology.cluster.x-k8s.io/owned: ''}
          name: demo
          namespace: default
          network: {pods: [192.168.0.0/16], serviceDomain: cluster.local, services: [10.128.0.0/12]}
          topology:
            class: class
            classNamespace: default
            classRef: {name: class, namespace: default}
            version: v1.33.4
          uid: '00000000-0000-0000-0000-000000000000'
    controlPlaneMachineTemplate:
      template:
        spec:
          builtin:
            cluster:
              metadata:
                annotations: {note: a, topology.internal.cluster.x-k8s.io/upgrade-step: ''}
                labels: {cluster.x-k8s.io/cluster-name: demo, env: prod, topology.cluster.x-k8s.io/owned: ''}
              name: demo
              namespace: default
              network: {pods: [192.168.0.0/16], serviceDomain: cluster.local, services: [10.128.0.0/12]}
              topology:
                class: class
                classNamespace: default
                classRef: {name: class, namespace: default}
                version: v1.33.4
              uid: '00000000-0000-0000-0000-000000000000'
            controlPlane:
              machineTemplate: {infrastructureRef: {name: demo-xxxxx}}
              metadata:
                annotations:
                  cluster.x-k8s.io/cloned-from-groupkind: KubeadmControlPlaneTemplate.controlplane.cluster.x-k8s.io
                  cluster.x-k8s.io/cloned-from-name: control-plane
                labels: {cluster.x-k8s.io/cluster-name: demo, topology.cluster.x-k8s.io/owned: ''}
              name: demo-xxxxx
              replicas: 3
              version: v1.33.4
    machineDeployment/md-0/infrastructure:
      template:
        spec:
          builtin:
            cluster:
              metadata:
                annotations: {note: a, topology.internal.cluster.x-k8s.io/upgrade-step: ''}
                labels: {cluster.x-k8s.io/cluster-name: demo, env: prod, topology.cluster.x-k8s.io/owned: ''}
              name: demo
              namespace: default
              network: {pods: [192.168.0.0/16], serviceDomain: cluster.local, services: [10.128.0.0/12]}
              topology:
                class: class
                classNamespace: default
                classRef: {name: class, namespace: default}
                version: v1.33.4
              uid: '00000000-0000-0000-0000-000000000000'
            machineDeployment:
              bootstrap: {configRef: {name: demo-md-0-xxxxx}}
              class: worker
              infrastructureRef: {name: demo-md-0-xxxxx}
              metadata:
                labels:
                  cluster.x-k8s.io/cluster-name: demo
                  topology.cluster.x-k8s.io/deployment-name: md-0
                  topology.cluster.x-k8s.io/owned: ''
              name: demo-md-0-xxxxx
              replicas: 2
              topologyName: md-0
              version: v1.33.4
    machinePool/mp-0/infrastructure:
      builtin:
        cluster:
          metadata:
            annotations: {note: a, topology.internal.cluster.x-k8s.io/upgrade-step: ''}
            labels: {cluster.x-k8s.io/cluster-name: demo, env: prod, topology.cluster.x-k8s.io/owned: ''}
          name: demo
          namespace: default
          network: {pods: [192.168.0.0/16], serviceDomain: cluster.local, services: [10.128.0.0/12]}
          topology:
            class: class
            classNamespace: default
            classRef: {name: class, namespace: default}
            version: v1.33.4
          uid: '00000000-0000-0000-0000-000000000000'
        machinePool:
          bootstrap: {configRef: {name: demo-mp-0-xxxxx}}
          class: pool
          infrastructureRef: {name: demo-mp-0-xxxxx}
          metadata:
            labels:
              cluster.x-k8s.io/cluster-name: demo
              topology.cluster.x-k8s.io/owned: ''
              topology.cluster.x-k8s.io/pool-name: mp-0
          name: demo-mp-0-xxxxx
          replicas: 2
          topologyName: mp-0
          version: v1.33.4

- name: What is absent without network and replicas.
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
            jsonPatches:
            - op: add
              path: /spec/template/spec/builtin
              valueFrom: {template: '{{ toJson .builtin }}'}
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              matchResources: {machineDeploymentClass: {names: [worker]}}
            jsonPatches:
            - op: add
              path: /spec/template/spec/builtin
              valueFrom: {template: '{{ toJson .builtin }}'}
    Cluster:
      spec:
        topology:
          workers: {machineDeployments: [{class: worker, name: md-0}], machinePools: null}
          controlPlane: null
    DemoMachinePoolTemplate: null
  specs:
    controlPlane: {replicas: null}
    controlPlaneMachineTemplate:
      template:
        spec:
          builtin:
            cluster:
              metadata:
                annotations: {topology.internal.cluster.x-k8s.io/upgrade-step: ''}
                labels: {cluster.x-k8s.io/cluster-name: demo, topology.cluster.x-k8s.io/owned: ''}
              name: demo
              namespace: default
              topology:
                class: class
                classNamespace: default
                classRef: {name: class, namespace: default}
                version: v1.33.4
              uid: '00000000-0000-0000-0000-000000000000'
            controlPlane:
              machineTemplate: {infrastructureRef: {name: demo-xxxxx}}
              metadata:
                annotations:
                  cluster.x-k8s.io/cloned-from-groupkind: KubeadmControlPlaneTemplate.controlplane.cluster.x-k8s.io
                  cluster.x-k8s.io/cloned-from-name: control-plane
                labels: {cluster.x-k8s.io/cluster-name: demo, topology.cluster.x-k8s.io/owned: ''}
              name: demo-xxxxx
              version: v1.33.4
    machineDeployment/md-0: {replicas: null}
    machineDeployment/md-0/infrastructure:
      template:
        spec:
          builtin:
            cluster:
              metadata:
                annotations: {topology.internal.cluster.x-k8s.io/upgrade-step: ''}
                labels: {cluster.x-k8s.io/cluster-name: demo, topology.cluster.x-k8s.io/owned: ''}
              name: demo
              namespace: default
              topology:
                class: class
                classNamespace: default
                classRef: {name: class, namespace: default}
                version: v1.33.4
              uid: '00000000-0000-0000-0000-000000000000'
            machineDeployment:
              bootstrap: {configRef: {name: demo-md-0-xxxxx}}
              class: worker
              infrastructureRef: {name: demo-md-0-xxxxx}
              metadata:
                labels:
                  cluster.x-k8s.io/cluster-name: demo
                  topology.cluster.x-k8s.io/deployment-name: md-0
                  topology.cluster.x-k8s.io/owned: ''
              name: demo-md-0-xxxxx
              topologyName: md-0
              version: v1.33.4

- name: No clusterNetwork, no network builtin.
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
              path: /spec/template/spec/pods
              valueFrom: {variable: builtin.cluster.network.pods}
  fails: [UnsetVariable]

- name: machineTemplate.metadata and the reference are put back; an unset timeout is not.
  change:
    ClusterClass:
      spec:
        controlPlane: {deletion: {nodeDrainTimeoutSeconds: 10}}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: controlplane.cluster.x-k8s.io/v1beta2
              kind: KubeadmControlPlaneTemplate
              matchResources: {controlPlane: true}
            jsonPatches:
            - op: add
              path: /spec/template/spec/machineTemplate
              value:
                metadata: {labels: {a: b}}
                spec:
                  infrastructureRef: {name: other}
                  deletion: {nodeDrainTimeoutSeconds: 5, nodeDeletionTimeoutSeconds: 6}
  specs:
    controlPlane:
      machineTemplate: {spec: {deletion: {nodeDeletionTimeoutSeconds: 6, nodeDrainTimeoutSeconds: 10}}}
  remarks: [Undone, Undone, Undone]

- name: Preserved fields cannot be put back under a null.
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
              path: /spec/template/spec/machineTemplate
              valueFrom: {template: '{{ if false }}x{{ end }}'}
  fails: [BlockedField]

- name: Patches see the template, without the fields that the topology sets.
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
            jsonPatches: [{op: replace, path: /spec/template/spec/version, value: v1.33.5}]
  fails: [MissingPath]

- name: A patch can set replicas if the topology does not.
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
            jsonPatches: [{op: add, path: /spec/template/spec/replicas, value: 5}]
    Cluster: {spec: {topology: {controlPlane: null}}}
  specs: {controlPlane: {replicas: 5}}

- name: A preserved field is put back even if only the template had set it.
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
            - op: replace
              path: /spec/template/spec/machineTemplate/spec/deletion/nodeDrainTimeoutSeconds
              value: 5
    KubeadmControlPlaneTemplate:
      spec: {template: {spec: {machineTemplate: {spec: {deletion: {nodeDrainTimeoutSeconds: 10}}}}}}
  specs: {controlPlane: {machineTemplate: {spec: {deletion: {nodeDrainTimeoutSeconds: 10}}}}}
  remarks: [Undone]

- name: A patch cannot change what the topology set.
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
            - {op: add, path: /spec/template/spec/version, value: v1.20.0}
            - {op: add, path: /spec/template/spec/replicas, value: 5}
  remarks: [Undone, Undone]

- name: Nobody checks at admission that a template exists.
  change:
    ClusterClass: {spec: {workers: null}}
    Cluster: {spec: {topology: {workers: null}}}
    DemoMachineTemplate: null
    KubeadmConfigTemplate: null
    DemoMachinePoolTemplate: null
  fails: [MissingTemplate]

- name: An unknown worker class.
  change:
    ClusterClass: {spec: {workers: {machinePools: null}}}
    Cluster:
      spec:
        topology: {workers: {machineDeployments: [{class: other, name: md-0}], machinePools: null}}
    DemoMachinePoolTemplate: null
  fails: [UnknownWorkerClass]

- name: Naming templates.
  change:
    ClusterClass:
      spec:
        infrastructure: {naming: {template: '{{ .cluster.name }}'}}
        controlPlane: {naming: {template: '{{ .cluster.name }}-cp'}}
        workers:
          machineDeployments:
          - class: worker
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
            naming: {template: '{{ .machineDeployment.topologyName }}-{{ .random }}-{{ .cluster.name }}'}
          machinePools: null
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: controlplane.cluster.x-k8s.io/v1beta2
              kind: KubeadmControlPlaneTemplate
              matchResources: {controlPlane: true}
            jsonPatches:
            - op: add
              path: /spec/template/spec/kubeadmConfigSpec/preKubeadmCommands/-
              valueFrom: {template: 'echo {{ .builtin.controlPlane.name }}'}
    Cluster: {spec: {topology: {workers: {machinePools: null}}}}
    DemoMachinePoolTemplate: null
  specs: {controlPlane: {kubeadmConfigSpec: {preKubeadmCommands: [echo one, echo demo-cp]}}}

- name: namingStrategy is the older spelling.
  change:
    ClusterClass:
      apiVersion: cluster.x-k8s.io/v1beta1
      spec:
        infrastructure:
          ref:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: DemoClusterTemplate
            name: infra
          templateRef: null
        controlPlane:
          ref:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta1
            kind: KubeadmControlPlaneTemplate
            name: control-plane
          machineInfrastructure:
            ref:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              name: machine
            templateRef: null
          namingStrategy: {template: '{{ .cluster.name }}-cp'}
          templateRef: null
        infrastructureNamingStrategy: {template: '{{ .cluster.name }}-infra'}
        workers: null
    KubeadmControlPlaneTemplate: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1}
    Cluster:
      apiVersion: cluster.x-k8s.io/v1beta1
      spec: {topology: {class: class, classRef: null, workers: null}}
    KubeadmConfigTemplate: null
    DemoMachinePoolTemplate: null
  specs:
    controlPlane:
      machineTemplate:
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
          kind: DemoMachineTemplate
          name: demo-xxxxx
          namespace: default
        spec: null

- name: Past 63 characters a name is cut to 58 and gets a new suffix.
  change:
    ClusterClass: {spec: {workers: {machinePools: null}}}
    Cluster:
      metadata: {name: cccccccccccccccccccccccccccccccccccccccc}
      spec:
        topology:
          workers:
            machineDeployments: [{class: worker, name: wwwwwwwwwwwwwwwwwwwwwwwwwwwwww}]
            machinePools: null
    DemoMachinePoolTemplate: null
  specs:
    controlPlane:
      machineTemplate:
        metadata: {labels: {cluster.x-k8s.io/cluster-name: cccccccccccccccccccccccccccccccccccccccc}}
        spec: {infrastructureRef: {name: cccccccccccccccccccccccccccccccccccccccc-xxxxx}}
    machineDeployment/wwwwwwwwwwwwwwwwwwwwwwwwwwwwww:
      clusterName: cccccccccccccccccccccccccccccccccccccccc
      selector:
        matchLabels:
          cluster.x-k8s.io/cluster-name: cccccccccccccccccccccccccccccccccccccccc
          topology.cluster.x-k8s.io/deployment-name: wwwwwwwwwwwwwwwwwwwwwwwwwwwwww
          topology.cluster.x-k8s.io/owned: ''
      template:
        metadata:
          labels:
            cluster.x-k8s.io/cluster-name: cccccccccccccccccccccccccccccccccccccccc
            topology.cluster.x-k8s.io/deployment-name: wwwwwwwwwwwwwwwwwwwwwwwwwwwwww
            topology.cluster.x-k8s.io/owned: ''
        spec:
          bootstrap:
            configRef:
              apiGroup: bootstrap.cluster.x-k8s.io
              kind: KubeadmConfigTemplate
              name: cccccccccccccccccccccccccccccccccccccccc-wwwwwwwwwwwwwwwwwxxxxx
          clusterName: cccccccccccccccccccccccccccccccccccccccc
          infrastructureRef:
            apiGroup: infrastructure.cluster.x-k8s.io
            kind: DemoMachineTemplate
            name: cccccccccccccccccccccccccccccccccccccccc-wwwwwwwwwwwwwwwwwxxxxx
          version: v1.33.4
    machineDeployment/wwwwwwwwwwwwwwwwwwwwwwwwwwwwww/bootstrap: {template: {spec: {preKubeadmCommands: [echo one]}}}
    machineDeployment/wwwwwwwwwwwwwwwwwwwwwwwwwwwwww/infrastructure: {template: {spec: {image: base}}}

- name: The same with classNamespace.
  change:
    ClusterClass:
      apiVersion: cluster.x-k8s.io/v1beta1
      spec:
        infrastructure:
          ref:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: DemoClusterTemplate
            name: infra
          templateRef: null
        controlPlane:
          ref:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta1
            kind: KubeadmControlPlaneTemplate
            name: control-plane
          machineInfrastructure:
            ref:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              name: machine
            templateRef: null
          templateRef: null
        workers: null
    KubeadmControlPlaneTemplate: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1}
    Cluster:
      apiVersion: cluster.x-k8s.io/v1beta1
      metadata: {namespace: team}
      spec: {topology: {class: class, classNamespace: default, classRef: null, workers: null}}
    KubeadmConfigTemplate: null
    DemoMachinePoolTemplate: null
  specs:
    controlPlane:
      machineTemplate:
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
          kind: DemoMachineTemplate
          name: demo-xxxxx
          namespace: team
        spec: null

- name: 'Labels and annotations: topology over class over template. Upgrade annotations stay behind.'
  change:
    ClusterClass:
      spec:
        controlPlane: {metadata: {labels: {a: class, b: class}}}
        workers:
          machineDeployments:
          - class: worker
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
            metadata: {labels: {a: class, b: class}}
          machinePools: null
    KubeadmControlPlaneTemplate:
      spec:
        template:
          spec: {machineTemplate: {metadata: {labels: {a: template, b: template, c: template}}}}
    Cluster:
      spec:
        topology:
          controlPlane: {metadata: {labels: {a: topology}, annotations: {note: topology}}}
          workers:
            machineDeployments:
            - class: worker
              name: md-0
              metadata:
                labels: {a: topology}
                annotations: {note: topology, topology.cluster.x-k8s.io/defer-upgrade: ''}
            machinePools: null
    DemoMachinePoolTemplate: null
  specs:
    controlPlane:
      machineTemplate:
        metadata: {annotations: {note: topology}, labels: {a: topology, b: class, c: template}}
    machineDeployment/md-0:
      template: {metadata: {annotations: {note: topology}, labels: {a: topology, b: class}}}
      replicas: null

- name: A managed control plane has no machine template and no machineTemplate field.
  change:
    ClusterClass:
      spec:
        controlPlane: {templateRef: {kind: DemoControlPlaneTemplate}, machineInfrastructure: null}
        workers: null
    DemoControlPlaneTemplate:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: DemoControlPlaneTemplate
      metadata: {name: control-plane, namespace: default}
      spec: {template: {spec: {tier: free}}}
    Cluster: {spec: {topology: {controlPlane: null, workers: null}}}
    KubeadmControlPlaneTemplate: null
    DemoMachineTemplate: null
    KubeadmConfigTemplate: null
    DemoMachinePoolTemplate: null
  specs:
    controlPlane: {tier: free, kubeadmConfigSpec: null, machineTemplate: null, replicas: null}

- name: A pool takes failure domains from the topology.
  change:
    ClusterClass: {spec: {workers: {machineDeployments: null}}}
    Cluster:
      spec:
        topology:
          workers:
            machinePools: [{class: pool, name: mp-0, failureDomains: [a, b]}]
            machineDeployments: null
  specs: {machinePool/mp-0: {failureDomains: [a, b], replicas: null}}

- name: Durations come back in Go form, in whole seconds.
  change:
    ClusterClass:
      apiVersion: cluster.x-k8s.io/v1beta1
      spec:
        infrastructure:
          ref:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: DemoClusterTemplate
            name: infra
          templateRef: null
        controlPlane:
          ref:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta1
            kind: KubeadmControlPlaneTemplate
            name: control-plane
          machineInfrastructure:
            ref:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachineTemplate
              name: machine
            templateRef: null
          nodeDeletionTimeout: 1h
          nodeVolumeDetachTimeout: 1500ms
          templateRef: null
        workers: null
    KubeadmControlPlaneTemplate: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1}
    Cluster:
      apiVersion: cluster.x-k8s.io/v1beta1
      spec:
        topology: {class: class, controlPlane: {nodeDrainTimeout: 90s}, classRef: null, workers: null}
    KubeadmConfigTemplate: null
    DemoMachinePoolTemplate: null
  specs:
    controlPlane:
      machineTemplate:
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
          kind: DemoMachineTemplate
          name: demo-xxxxx
          namespace: default
        nodeDeletionTimeout: 1h0m0s
        nodeDrainTimeout: 1m30s
        nodeVolumeDetachTimeout: 1s
        spec: null

- name: 'Timeouts, failure domain and readiness gates: topology over class.'
  change:
    ClusterClass:
      spec:
        controlPlane: {deletion: {nodeDrainTimeoutSeconds: 10, nodeDeletionTimeoutSeconds: 3600}}
        workers:
          machineDeployments:
          - class: worker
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
            failureDomain: a
            minReadySeconds: 5
          machinePools: null
    Cluster:
      spec:
        topology:
          controlPlane: {deletion: {nodeDrainTimeoutSeconds: 90}, readinessGates: [{conditionType: Fine}]}
          workers:
            machineDeployments:
            - class: worker
              name: md-0
              failureDomain: b
              deletion: {nodeDrainTimeoutSeconds: 30}
            machinePools: null
    DemoMachinePoolTemplate: null
  specs:
    controlPlane:
      machineTemplate:
        spec:
          deletion: {nodeDeletionTimeoutSeconds: 3600, nodeDrainTimeoutSeconds: 90}
          readinessGates: [{conditionType: Fine}]
    machineDeployment/md-0:
      template: {spec: {deletion: {nodeDrainTimeoutSeconds: 30}, failureDomain: b, minReadySeconds: 5}}
      replicas: null

- name: The webhook puts a v before the version.
  change:
    ClusterClass:
      spec:
        workers: {machinePools: null}
        patches:
        - name: p1
          definitions:
          - selector:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoClusterTemplate
              matchResources: {infrastructureCluster: true}
            jsonPatches:
            - op: add
              path: /spec/template/spec/version
              valueFrom: {variable: builtin.cluster.topology.version}
    Cluster: {spec: {topology: {version: '1.33.4', workers: {machinePools: null}}}}
    DemoMachinePoolTemplate: null
  specs: {infrastructureCluster: {version: v1.33.4}}
