# Angle quotes mark the text that --fix adds.
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: standard}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DevClusterTemplate, name: standard}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: standard}
  variables:
  - {name: mode, required: true, schema: {openAPIV3Schema: {type: string}}}
  patches:
  - name: files
    definitions:
    - selector: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, matchResources: {controlPlane: true}}
      jsonPatches:
      - {op: add, path: /spec/template/spec/kubeadmConfigSpec/files/-, value: {path: /d, permissions: '‹0›600'}}
      - {op: add, path: /spec/template/spec/kubeadmConfigSpec/files/-, valueFrom: {template: "{path: /e, permissions: '640'}"}}
      - {op: add, path: /spec/template/spec/kubeadmConfigSpec/files/1/permissions, valueFrom: {variable: mode}}
      - {op: add, path: /spec/template/spec/kubeadmConfigSpec/files/2/permissions, value: '‹0›700'}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DevClusterTemplate
metadata: {name: standard}
spec: {template: {spec: {}}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: standard}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        format: ignition
        files:
        - {path: /a, permissions: '‹0›644'}
        - {path: /b}
        - {path: /c}
        ntp:
          servers: [a]‹
          enabled: true›
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: prod}
spec:
  topology:
    classRef: {name: standard}
    version: v1.33.4
    variables: [{name: mode, value: '755'}]
