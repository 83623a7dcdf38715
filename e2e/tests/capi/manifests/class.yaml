# A healthy cluster that is made from a ClusterClass.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DevClusterTemplate
metadata: {name: simulated}
spec:
  template:
    spec:
      backend: {inMemory: {}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: standard}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer:
            extraArgs: [{name: profiling, value: "false"}]
        initConfiguration: &node
          nodeRegistration: {name: "{{ ds.meta_data.local_hostname }}"}
        joinConfiguration: *node
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: workers}
spec:
  template:
    spec:
      files: [{path: /etc/sysctl.d/90-forward.conf, permissions: "0644", content: "net.ipv4.ip_forward = 1\n"}]
      preKubeadmCommands: [sysctl --system]
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs: [{name: v, value: "2"}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: standard}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DevClusterTemplate, name: simulated}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: standard}
    machineInfrastructure: &machines
      templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DevMachineTemplate, name: simulated}
  workers:
    machineDeployments:
      - class: worker
        bootstrap:
          templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: workers}
        infrastructure: *machines
  variables:
    - name: auditDays
      required: false
      schema: {openAPIV3Schema: {type: integer, default: 30}}
    - name: extraCommand
      required: false
      schema: {openAPIV3Schema: {type: string}}
  patches:
    - name: audit
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta2
            kind: KubeadmControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - op: add
              path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/-
              valueFrom:
                template: '{name: audit-log-maxage, value: {{ .auditDays | quote }}}'
    - name: labels
      definitions:
        - selector: &workers
            apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
            kind: KubeadmConfigTemplate
            matchResources: {machineDeploymentClass: {names: [worker]}}
          jsonPatches:
            - op: add
              path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/-
              valueFrom:
                template: |
                  name: node-labels
                  value: example.com/pool={{ .builtin.machineDeployment.topologyName }}
    - name: extra-command
      enabledIf: "{{ if .extraCommand }}true{{ end }}"
      definitions:
        - selector: *workers
          jsonPatches:
            - op: add
              path: /spec/template/spec/preKubeadmCommands/-
              valueFrom: {variable: extraCommand}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: demo}
spec:
  clusterNetwork:
    pods: {cidrBlocks: [192.168.0.0/16]}
    services: {cidrBlocks: [10.128.0.0/12]}
  topology:
    classRef: {name: standard}
    version: v1.33.4
    controlPlane: {replicas: 1}
    workers:
      machineDeployments: [{class: worker, name: workers, replicas: 1}]
