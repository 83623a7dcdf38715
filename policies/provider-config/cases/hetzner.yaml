# Hetzner: each rule's example, and its look-alikes.

- rule: hetzner-network-zone
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {controlPlaneRegions: [ash], hcloudNetwork: {enabled: true}}
  expect: {verdict: warn, mentions: [the network is in "eu-central", 'set networkZone: us-east']}
  passesWith: {object: {spec: {hcloudNetwork: {networkZone: us-east}}}}

- name: without a network its zone does not count
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {controlPlaneRegions: [ash], hcloudNetwork: {enabled: false, networkZone: eu-central}}
  expect: {verdict: allow}

- name: the zone is still a variable
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {controlPlaneRegions: [ash], hcloudNetwork: {enabled: true, networkZone: '${ZONE}'}}
  expect: {verdict: allow}

- rule: hetzner-balancer-zone
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {controlPlaneRegions: [ash], controlPlaneLoadBalancer: {region: fsn1}}
  expect: {verdict: warn, mentions: [in fsn1 cannot reach servers in ash]}
  passesWith: {object: {spec: {controlPlaneLoadBalancer: {region: ash}}}}

- name: a balancer reaches its whole zone
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {controlPlaneRegions: [hel1], controlPlaneLoadBalancer: {region: fsn1}}
  expect: {verdict: allow}

- rule: hetzner-subnet-outside-network
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {hcloudNetwork: {enabled: true, cidrBlock: 172.16.0.0/16}}
  expect: {verdict: warn, mentions: [10.0.0.0/24 is outside the network 172.16.0.0/16]}
  passesWith: {object: {spec: {hcloudNetwork: {subnetCidrBlock: 172.16.0.0/24}}}}

- rule: hetzner-unknown-placement-group
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HCloudMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {placementGroupName: md-0}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {hcloudPlacementGroups: [{name: workers}]}
  expect: {verdict: warn, mentions: [has no placement group "md-0"]}
  passesWith: {object: {spec: {template: {spec: {placementGroupName: workers}}}}}

- rule: hetzner-full-placement-group
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      replicas: 11
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HCloudMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {placementGroupName: workers}}}
  expect: {verdict: warn, mentions: [holds ten servers]}
  passesWith: {object: {spec: {replicas: 10}}}

- rule: hetzner-worker-location
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
          failureDomain: ash
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {hcloudNetwork: {enabled: true}}
  expect: {verdict: warn, mentions: [servers in ash cannot join the cluster's network]}
  passesWith: {object: {spec: {template: {spec: {failureDomain: hel1}}}}}

- name: a data centre is no location
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
          failureDomain: fsn1-dc14
  expect: {verdict: warn, mentions: [is no location, such as fsn1]}

- name: a location may be newer than the table
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
          failureDomain: xyz1
  expect: {verdict: allow}

- name: without a network workers may be anywhere
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
          failureDomain: ash
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {hcloudNetwork: {enabled: false}}
  expect: {verdict: allow}

- rule: hetzner-no-rescue-key
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef:
            apiGroup: infrastructure.cluster.x-k8s.io
            kind: HetznerBareMetalMachineTemplate
            name: nodes
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {sshKeys: {hcloud: [{name: ops}]}}
  expect: {verdict: warn, mentions: [no key for the rescue system]}
  passesWith:
    cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: shop}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: HetznerCluster
      metadata: {name: shop}
      spec: {sshKeys: {robotRescueSecretRef: {name: robot-ssh}}}

- rule: hetzner-bare-metal-network
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef:
            apiGroup: infrastructure.cluster.x-k8s.io
            kind: HetznerBareMetalMachineTemplate
            name: nodes
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {sshKeys: {robotRescueSecretRef: {name: robot-ssh}}, hcloudNetwork: {enabled: true}}
  expect: {verdict: warn, mentions: [does not attach bare metal hosts]}
  passesWith:
    cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: shop}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: HetznerCluster
      metadata: {name: shop}
      spec: {sshKeys: {robotRescueSecretRef: {name: robot-ssh}}}

- rule: hetzner-refused-image
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerBareMetalMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {installImage: {image: {name: node, url: 'https://example.com/node.qcow2'}}}}}
  expect: {verdict: warn, mentions: [ends in .tar.gz]}
  passesWith: {object: {spec: {template: {spec: {installImage: {image: {url: 'https://example.com/node.tar.gz'}}}}}}}

- name: an image has a URL and no name
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerBareMetalMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {installImage: {image: {url: 'oci://example.com/node:1'}}}}}
  expect: {verdict: warn, mentions: [both a name and a url]}

- name: a command of your own takes any image
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerBareMetalMachineTemplate
    metadata: {name: nodes}
    spec:
      template: {spec: {installImage: {imageURLCommand: write-raw, image: {url: 'https://example.com/node.raw'}}}}
  expect: {verdict: allow}

- rule: hetzner-invalid-partitions
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerBareMetalMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {installImage: {partitions: [{mount: /, size: all}, {mount: /boot, size: 1G}]}}}}
  expect: {verdict: deny, mentions: [only the last partition can take all space]}
  passesWith:
    object:
      spec: {template: {spec: {installImage: {partitions: [{mount: /boot, size: 1G}, {mount: /, size: all}]}}}}

- name: the root is a logical volume
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerBareMetalMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          installImage:
            partitions: [{mount: lvm, fileSystem: vg0, size: all}]
            logicalVolumeDefinitions: [{vg: vg0, mount: /}]
  expect: {verdict: allow}

- name: there is no root, and no such volume group
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerBareMetalMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          installImage:
            partitions: [{mount: lvm, fileSystem: vg0, size: all}]
            logicalVolumeDefinitions: [{vg: vg1, mount: /var}]
  expect: {verdict: deny, mentions: [nothing is mounted at /, volume group "vg1"]}

- name: the controller's own command installs the host
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerBareMetalMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          installImage:
            image: {url: 'https://example.com/node.raw', useCustomImageURLCommand: true}
            partitions: [{mount: /boot, size: 1G}]
  expect: {verdict: allow}

- name: a variable stands for the logical volumes
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerBareMetalMachineTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          installImage: {partitions: [{mount: lvm, fileSystem: vg0, size: all}], logicalVolumeDefinitions: '${VOLUMES}'}
  expect: {verdict: allow}

- rule: hetzner-retired-server-type
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HCloudMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {type: cx31}}}
  expect: {verdict: warn, mentions: [can no longer be ordered, write cx33]}
  passesWith: {object: {spec: {template: {spec: {type: cx33}}}}}

- rule: hetzner-no-public-address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HCloudMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {publicNetwork: {enableIPv4: false}}}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {hcloudNetwork: {enabled: true}}
  expect: {verdict: warn, mentions: [cannot reach the endpoint]}
  passesWith:
    cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: HCloudMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {publicNetwork: {enableIPv4: true}}}}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: shop}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: HetznerCluster
      metadata: {name: shop}
      spec: {hcloudNetwork: {enabled: true}}

- name: workers have no public address
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {preKubeadmCommands: [swapoff -a]}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: nodes}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HCloudMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {publicNetwork: {enableIPv4: false}}}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {hcloudNetwork: {enabled: true}}
  expect: {verdict: warn, mentions: [cannot reach the endpoint]}

- name: workers have a route to a gateway
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {preKubeadmCommands: [ip route add default via 10.0.0.1]}}}
  cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: shop
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: nodes}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HCloudMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {publicNetwork: {enableIPv4: false}}}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {hcloudNetwork: {enabled: true}}
  expect: {verdict: allow}

- name: without a private network the switch is ignored
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
    spec:
      machineTemplate:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: nodes}
  cluster:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HCloudMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {publicNetwork: {enableIPv4: false}}}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: shop}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}}
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: HetznerCluster
    metadata: {name: shop}
    spec: {hcloudNetwork: {enabled: false}}
  expect: {verdict: allow}
