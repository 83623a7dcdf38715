# How Nodes get their provider IDs and names: each rule's example, and its look-alikes.

- rule: missing-provider-id
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {name: '{{ ds.meta_data.local_hostname }}'}}}}}
  expect: {verdict: warn, mentions: [nothing gives these Nodes a provider ID, set cloud-provider to external]}
  passesWith:
    object:
      spec:
        template:
          spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}}

- name: a blank cloud-provider in v1beta1
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VultrMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {cloud-provider: ''}}}}}}
  expect: {verdict: warn, mentions: [missing-provider-id]}

- name: a control plane whose later machines lack the flag
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: demo}}
      kubeadmConfigSpec:
        initConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}
  expect:
    verdict: warn
    mentions: ['missing-provider-id: spec.kubeadmConfigSpec.joinConfiguration']
    never: [initConfiguration]

- name: workers lack the flag that their control plane has
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: demo}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo}}
    - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlane
      metadata: {name: demo}
      spec:
        kubeadmConfigSpec:
          joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {}}}
  expect: {verdict: warn, mentions: [missing-provider-id]}

- name: the config of a pool
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachinePool
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata: {name: demo}
    spec: {joinConfiguration: {nodeRegistration: {name: '{{ ds.meta_data.local_hostname }}'}}}
  expect: {verdict: warn, mentions: [missing-provider-id]}

- name: CloudStack needs the ID from the kubelet
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: CloudStackMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}}
  expect: {verdict: warn, mentions: [give the kubelet a provider-id]}

- name: a command sets the provider ID
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration: {nodeRegistration: {name: '{{ ds.meta_data.local_hostname }}'}}
          preKubeadmCommands: [echo KUBELET_EXTRA_ARGS=--provider-id=$(id) > /etc/default/kubelet]
  expect: {verdict: allow}

- name: Docker writes the ID itself
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {name: '{{ ds.meta_data.local_hostname }}'}}}}}
  expect: {verdict: allow}

- name: a config that says nothing of its Nodes
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {}}}
  expect: {verdict: allow}

- name: a template whose machines are unknown
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {name: '{{ ds.meta_data.local_hostname }}'}}}}}
  expect: {verdict: allow}

- name: Talos asks for no cloud controller
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec:
      infrastructureTemplate:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: HCloudMachineTemplate
        name: demo
      controlPlaneConfig:
        controlplane:
          generateType: controlplane
          configPatches: [{op: add, path: /machine/install/disk, value: /dev/sda}]
  expect: {verdict: warn, mentions: [cluster.externalCloudProvider.enabled]}

- name: Talos has the flag as a key of a patch
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec:
      infrastructureTemplate:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: HCloudMachineTemplate
        name: demo
      controlPlaneConfig:
        controlplane:
          generateType: controlplane
          configPatches: [{op: add, path: /machine/kubelet/extraArgs, value: {cloud-provider: external}}]
  expect: {verdict: allow}

- name: RKE2 has neither its own cloud controller nor another
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: demo}}
      serverConfig: {disableComponents: {kubernetesComponents: [cloudController]}}
  expect: {verdict: warn, mentions: [serverConfig.cloudProviderName to external]}

- name: Canonical Kubernetes asks for no cloud controller
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: CK8sControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        infrastructureTemplate:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: AWSMachineTemplate
          name: demo
      spec: {}
  expect: {verdict: warn, mentions: [controlPlane.cloudProvider to external]}

- name: k0smotron writes the ID itself
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AWSMachineTemplate, name: demo}
      k0sConfigSpec: {args: [--enable-worker]}
  expect: {verdict: allow}

- rule: metal3-node-not-found
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: demo}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3Cluster, name: demo}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: Metal3Cluster
      metadata: {name: demo}
      spec: {cloudProviderEnabled: false}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {name: '{{ ds.meta_data.local_hostname }}'}}}}}
  expect: {verdict: warn, mentions: [Metal3 finds a Node by its label]}
  passesWith:
    object:
      spec:
        template:
          spec:
            joinConfiguration:
              nodeRegistration:
                kubeletExtraArgs: [{name: node-labels, value: 'metal3.io/uuid={{ ds.meta_data.uuid }}'}]

- name: Metal3 waits for a cloud controller
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: demo}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3Cluster, name: demo}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: Metal3Cluster
      metadata: {name: demo}
      spec: {noCloudProvider: false}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration: {kubeletExtraArgs: [{name: node-labels, value: 'metal3.io/uuid={{ ds.meta_data.uuid }}'}]}
  expect: {verdict: warn, mentions: ['set cloudProviderEnabled: false']}

- name: Metal3 waits for a cloud controller by default
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3Cluster, name: demo}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: Metal3Cluster
      metadata: {name: demo}
      spec: {}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: demo}}
      kubeadmConfigSpec:
        initConfiguration:
          nodeRegistration: {kubeletExtraArgs: [{name: node-labels, value: 'metal3.io/uuid={{ ds.meta_data.uuid }}'}]}
        joinConfiguration:
          nodeRegistration: {kubeletExtraArgs: [{name: node-labels, value: 'metal3.io/uuid={{ ds.meta_data.uuid }}'}]}
  expect: {verdict: warn, mentions: [up to v1.12]}

- name: Metal3 with a cloud controller
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: demo}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3Cluster, name: demo}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: Metal3Cluster
      metadata: {name: demo}
      spec: {cloudProviderEnabled: true}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}}
  expect: {verdict: allow}

- rule: built-in-cloud-controller
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: demo}}
      serverConfig: {cni: calico}
  expect: {verdict: warn, mentions: ['the ID rke2://NAME']}
  passesWith: {object: {spec: {serverConfig: {disableComponents: {kubernetesComponents: [cloudController]}}}}}

- name: workers lack the provider-id with which the built-in controller is harmless
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: RKE2ConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: demo}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlane, name: demo}}
    - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: RKE2ControlPlane
      metadata: {name: demo}
      spec: {agentConfig: {kubelet: {extraArgs: ['provider-id=openstack:///{{ instance_id }}']}}}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: RKE2ConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {}}}
  expect: {verdict: warn, mentions: [built-in-cloud-controller]}

- name: k3s in v1beta1 with its own cloud controller
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KThreesControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AWSMachineTemplate, name: demo}
      kthreesConfigSpec: {serverConfig: {disableExternalCloudProvider: true}}
  expect: {verdict: warn, mentions: ['k3s://NAME']}

- name: the kubelet has its ID before the built-in controller sees it
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: ProxmoxMachineTemplate
          name: demo
      kthreesConfigSpec:
        serverConfig: {disableCloudController: false}
        agentConfig: {kubeletArgs: ['provider-id=proxmox://{{ ds.meta_data.instance_id }}']}
  expect: {verdict: allow}

- name: Harvester adopts the ID of the Node
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HarvesterMachineTemplate, name: demo}
      serverConfig: {cni: calico}
  expect: {verdict: allow}

- rule: uninitialized-taint
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: TinkerbellMachineTemplate
          name: demo
      kthreesConfigSpec: {agentConfig: {kubeletArgs: [provider-id=PROVIDER_ID]}}
  expect: {verdict: warn, mentions: [Nodes stay tainted, set cloudProviderName to ""]}
  passesWith: {object: {spec: {kthreesConfigSpec: {serverConfig: {cloudProviderName: ''}}}}}

- name: a kubelet waits for a cloud controller on Metal3
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: demo}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3Cluster, name: demo}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: Metal3Cluster
      metadata: {name: demo}
      spec: {cloudProviderEnabled: false}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration:
              kubeletExtraArgs:
                - {name: cloud-provider, value: external}
                - {name: node-labels, value: 'metal3.io/uuid={{ ds.meta_data.uuid }}'}
  expect: {verdict: warn, mentions: [uninitialized-taint, remove this flag]}

- name: Docker takes the taint off
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: DockerMachineTemplate
          name: demo
      kthreesConfigSpec: {}
  expect: {verdict: allow}

- rule: foreign-provider-id
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration: {kubeletExtraArgs: [{name: provider-id, value: 'openstack:///{{ instance_id }}'}]}
  expect: {verdict: warn, mentions: ['begin it with proxmox://']}
  passesWith:
    object:
      spec:
        template:
          spec:
            joinConfiguration:
              nodeRegistration: {kubeletExtraArgs: [{name: provider-id, value: 'proxmox://{{ instance_id }}'}]}

- name: a slash too few for CloudStack
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: CloudStackMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration:
              kubeletExtraArgs: [{name: provider-id, value: 'cloudstack://{{ ds.meta_data.instance_id }}'}]
  expect: {verdict: warn, mentions: ['begin it with cloudstack:///']}

- name: a host name for an instance ID
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration: {kubeletExtraArgs: [{name: provider-id, value: 'hcloud://{{ local_hostname }}'}]}
  expect: {verdict: warn, mentions: [use the instance's ID]}

- name: the instance ID of vSphere
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration:
              kubeletExtraArgs: [{name: provider-id, value: 'vsphere://{{ ds.meta_data.instance_id }}'}]
  expect: {verdict: warn, mentions: [this instance ID is the host name]}

- name: KubeVirt has the name in its ID
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration: {kubeletExtraArgs: [{name: provider-id, value: 'kubevirt://{{ local_hostname }}'}]}
  expect: {verdict: allow}

- rule: quoted-provider-id
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: CK8sConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {extraKubeletArgs: {--provider-id: 'openstack:///''{{ instance_id }}'''}}}}
  expect: {verdict: warn, mentions: [these quotes stay]}
  passesWith:
    object:
      spec: {template: {spec: {extraKubeletArgs: {--provider-id: 'openstack:///{{ instance_id }}'}}}}

- name: quotes inside Jinja
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: RKE2ConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {agentConfig: {kubelet: {extraArgs: ['provider-id=oci://{{ ds[''id''] }}']}}}}}
  expect: {verdict: allow}

- rule: openstack-region-in-id
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: demo}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackMachineTemplate
      metadata: {name: demo}
      spec: {template: {spec: {identityRef: {region: east}}}}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration: {kubeletExtraArgs: [{name: provider-id, value: 'openstack:///{{ instance_id }}'}]}
  expect: {verdict: warn, mentions: ['begin it with openstack://REGION/']}
  passesWith:
    object:
      spec:
        template:
          spec:
            joinConfiguration:
              nodeRegistration: {kubeletExtraArgs: [{name: provider-id, value: 'openstack://east/{{ instance_id }}'}]}

- name: a region that the machines lack
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: demo}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackMachineTemplate
      metadata: {name: demo}
      spec: {template: {spec: {}}}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: demo}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackCluster
      metadata: {name: demo}
      spec: {}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration: {kubeletExtraArgs: [{name: provider-id, value: 'openstack://east/{{ instance_id }}'}]}
  expect: {verdict: warn, mentions: ['begin it with openstack:///']}

- name: a cloud controller that leaves the region out
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackMachineTemplate
      metadata: {name: demo}
      spec: {template: {spec: {identityRef: {region: east}}}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: OpenStackMachineTemplate
          name: demo
      k0sConfigSpec:
        k0s: {spec: {extensions: {helm: {charts: [{chartname: openstack/openstack-cloud-controller-manager}]}}}}
  expect: {verdict: warn, mentions: [OS_CCM_REGIONAL=true]}

- name: a regional cloud controller
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: OpenStackMachineTemplate
      metadata: {name: demo}
      spec: {template: {spec: {identityRef: {region: east}}}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: demo}
    spec:
      machineTemplate:
        infrastructureRef:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: OpenStackMachineTemplate
          name: demo
      k0sConfigSpec:
        k0s:
          spec:
            extensions:
              helm:
                charts:
                  - chartname: openstack/openstack-cloud-controller-manager
                    values: 'extraEnv: [{name: OS_CCM_REGIONAL}]'
  expect: {verdict: allow}

- rule: talos-proxmox-provider-id
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: ProxmoxMachineTemplate
      metadata: {name: demo}
      spec: {template: {spec: {}}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
    kind: TalosControlPlane
    metadata: {name: demo}
    spec:
      infrastructureTemplate:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: ProxmoxMachineTemplate
        name: demo
      controlPlaneConfig:
        controlplane:
          generateType: controlplane
          configPatches:
            - op: add
              path: /cluster/externalCloudProvider
              value: {enabled: true, manifests: ['https://example.com/talos-cloud-controller-manager.yaml']}
  expect: {verdict: warn, mentions: ['providerIDInjection: true']}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
        kind: ProxmoxMachineTemplate
        metadata: {name: demo}
        spec: {template: {spec: {metadataSettings: {providerIDInjection: true}}}}

- rule: shared-node-name
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KThreesConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KThreesConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {agentConfig: {nodeName: worker}}}}
  expect: {verdict: warn, mentions: [only the first can join]}
  passesWith: {object: {spec: {template: {spec: {agentConfig: null}}}}}

- name: a name that a command replaces
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KThreesConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KThreesConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec: {agentConfig: {nodeName: stub}, preK3sCommands: [sed -i s/stub/$(hostname)/ /etc/rancher/k3s/config.yaml]}
  expect: {verdict: allow}

- name: flags in the shape of another API version are not taken for absent
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration: {name: '{{ ds.meta_data.local_hostname }}', kubeletExtraArgs: {cloud-provider: external}}
  expect: {verdict: warn, mentions: [wrong-type], never: [missing-provider-id]}

- rule: unknown-node-name
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration:
              name: '{{ v1.local_hostname }}'
              kubeletExtraArgs: [{name: cloud-provider, value: external}]
  expect: {verdict: warn, mentions: [use the private DNS name]}
  passesWith:
    object:
      spec: {template: {spec: {joinConfiguration: {nodeRegistration: {name: '{{ ds.meta_data.local_hostname }}'}}}}}

- name: a name with a prefix on KubeVirt
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {name: 'gpu-{{ local_hostname }}'}}}}}
  expect: {verdict: warn, mentions: [use the host name alone]}

- name: a cloud controller finds any name by the provider ID
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: demo}}
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: demo}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration:
              name: gpu-{{ local_hostname }}
              kubeletExtraArgs: [{name: provider-id, value: 'hcloud://{{ instance_id }}'}]
  expect: {verdict: allow}
