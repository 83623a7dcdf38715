- rule: metal3-unknown-link
  manifests: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3DataTemplate
    metadata: {name: tern}
    spec:
      networkData:
        links:
          ethernets: [{id: enp1s0, type: phy}]
        networks:
          ipv4DHCP: [{id: nodes, link: eth0}]
  passesWith: {eth0: enp1s0}
  finds: [warn metal3-unknown-link]
  says: ['no link has the id "eth0"']

- name: a VLAN on a bond that has an unknown member
  manifests: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3DataTemplate
    metadata: {name: tern}
    spec:
      networkData:
        links:
          ethernets: [{id: enp1s0, type: phy}]
          bonds: [{id: bond0, bondLinks: [enp1s0, enp2s0]}]
          vlans: [{id: storage, vlanLink: bond0}]
  finds: [warn metal3-unknown-link]
  says: ['"enp2s0"']

- rule: metal3-unknown-metadata
  manifests: &prints-metadata |
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: tern}
    spec:
      version: v1.33.4
      kubeadmConfigSpec: {preKubeadmCommands: ['ip addr add {{ ds.meta_data.storageIP }} dev eth1']}
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: tern}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3MachineTemplate
    metadata: {name: tern}
    spec: {template: {spec: {dataTemplate: {name: tern}}}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3DataTemplate
    metadata: {name: tern}
    spec: {metaData: {fromLabels: [{key: storage-ip, object: baremetalhost, label: storage}]}}
  passesWith: {storageIP: storage_ip}
  finds: [warn metal3-unknown-metadata]
  says: [prints ds.meta_data.storageIP]

- name: a key that every host gets, and one with a default
  manifests: |
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: tern}
    spec:
      version: v1.33.4
      kubeadmConfigSpec: {preKubeadmCommands: ['ip addr add {{ ds.meta_data.uuid }} {{ ds.meta_data.mask | default(24) }} dev eth1']}
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: tern}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3MachineTemplate
    metadata: {name: tern}
    spec: {template: {spec: {dataTemplate: {name: tern}}}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3DataTemplate
    metadata: {name: tern}
    spec: {metaData: {fromLabels: [{key: storage-ip, object: baremetalhost, label: storage}]}}

- name: hosts get a local_hostname and no hostname
  manifests: *prints-metadata
  edits: {storageIP: hostname}
  passesWith: {meta_data.hostname: meta_data.local_hostname}
  finds: [warn metal3-unknown-metadata]
  says: [prints ds.meta_data.hostname]
