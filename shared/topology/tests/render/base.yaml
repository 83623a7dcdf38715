# What every case starts from: a class without patches, its templates, a Cluster, and each rendered spec.
objects:
  ClusterClass:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
    metadata: {name: class, namespace: default}
    spec:
      infrastructure:
        templateRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
          kind: DemoClusterTemplate
          name: infra
      controlPlane:
        templateRef:
          apiVersion: controlplane.cluster.x-k8s.io/v1beta2
          kind: KubeadmControlPlaneTemplate
          name: control-plane
        machineInfrastructure:
          templateRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: DemoMachineTemplate
            name: machine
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
        machinePools:
        - class: pool
          bootstrap:
            templateRef:
              apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
              kind: KubeadmConfigTemplate
              name: bootstrap
          infrastructure:
            templateRef:
              apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
              kind: DemoMachinePoolTemplate
              name: pool
  DemoClusterTemplate:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: DemoClusterTemplate
    metadata: {name: infra, namespace: default}
    spec: {template: {spec: {region: north, zones: [a, b], network: {mtu: 1500}}}}
  KubeadmControlPlaneTemplate:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlaneTemplate
    metadata: {name: control-plane, namespace: default}
    spec: {template: {spec: {kubeadmConfigSpec: {preKubeadmCommands: [echo one]}}}}
  DemoMachineTemplate:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: DemoMachineTemplate
    metadata: {name: machine, namespace: default}
    spec: {template: {spec: {image: base}}}
  KubeadmConfigTemplate:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: bootstrap, namespace: default}
    spec: {template: {spec: {preKubeadmCommands: [echo one]}}}
  DemoMachinePoolTemplate:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: DemoMachinePoolTemplate
    metadata: {name: pool, namespace: default}
    spec: {template: {spec: {image: base}}}
  Cluster:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: demo, namespace: default}
    spec:
      topology:
        classRef: {name: class}
        version: v1.33.4
        controlPlane: {replicas: 3}
        workers:
          machineDeployments: [{class: worker, name: md-0, replicas: 2}]
          machinePools: [{class: pool, name: mp-0, replicas: 2}]
specs:
  infrastructureCluster: {network: {mtu: 1500}, region: north, zones: [a, b]}
  controlPlane:
    kubeadmConfigSpec: {preKubeadmCommands: [echo one]}
    machineTemplate:
      metadata: {labels: {cluster.x-k8s.io/cluster-name: demo, topology.cluster.x-k8s.io/owned: ''}}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DemoMachineTemplate, name: demo-xxxxx}
    replicas: 3
    version: v1.33.4
  controlPlaneMachineTemplate: {template: {spec: {image: base}}}
  machineDeployment/md-0:
    clusterName: demo
    replicas: 2
    selector:
      matchLabels:
        cluster.x-k8s.io/cluster-name: demo
        topology.cluster.x-k8s.io/deployment-name: md-0
        topology.cluster.x-k8s.io/owned: ''
    template:
      metadata:
        labels:
          cluster.x-k8s.io/cluster-name: demo
          topology.cluster.x-k8s.io/deployment-name: md-0
          topology.cluster.x-k8s.io/owned: ''
      spec:
        bootstrap:
          configRef:
            apiGroup: bootstrap.cluster.x-k8s.io
            kind: KubeadmConfigTemplate
            name: demo-md-0-xxxxx
        clusterName: demo
        infrastructureRef:
          apiGroup: infrastructure.cluster.x-k8s.io
          kind: DemoMachineTemplate
          name: demo-md-0-xxxxx
        version: v1.33.4
  machineDeployment/md-0/bootstrap: {template: {spec: {preKubeadmCommands: [echo one]}}}
  machineDeployment/md-0/infrastructure: {template: {spec: {image: base}}}
  machinePool/mp-0:
    clusterName: demo
    replicas: 2
    template:
      metadata:
        labels:
          cluster.x-k8s.io/cluster-name: demo
          topology.cluster.x-k8s.io/owned: ''
          topology.cluster.x-k8s.io/pool-name: mp-0
      spec:
        bootstrap:
          configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: demo-mp-0-xxxxx}
        clusterName: demo
        infrastructureRef:
          apiGroup: infrastructure.cluster.x-k8s.io
          kind: DemoMachinePool
          name: demo-mp-0-xxxxx
        version: v1.33.4
  machinePool/mp-0/bootstrap: {preKubeadmCommands: [echo one]}
  machinePool/mp-0/infrastructure: {image: base}
