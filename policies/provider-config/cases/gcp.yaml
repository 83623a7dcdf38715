# Google Cloud and GKE: each rule's example, and its look-alikes.

- rule: gcp-no-zones
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPCluster
    metadata: {name: demo}
    spec: {region: europe-west1, failureDomains: [europe-west10-a]}
  expect: {verdict: warn, mentions: [none of these is a zone]}
  passesWith: {object: {spec: {failureDomains: [europe-west1-b]}}}

- rule: gcp-balancer-without-subnet
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPCluster
    metadata: {name: demo}
    spec: {loadBalancer: {loadBalancerType: Internal}}
  expect: {verdict: deny, mentions: [needs a listed subnet]}
  passesWith: {object: {spec: {network: {subnets: [{name: nodes}]}}}}

- rule: gcp-cluster-name
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: demo.prod}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPCluster, name: demo}}
  expect: {verdict: warn, mentions: [use no dots]}
  passesWith: {object: {metadata: {name: demo-prod}}}

- name: other clouds take a dot
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: demo.prod}
    spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}}
  expect: {verdict: allow}

- rule: gcp-invalid-instance
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {imageFamily: nodes}}}
  expect: {verdict: warn, mentions: [projects/PROJECT/global/images/family/NAME]}
  passesWith: {object: {spec: {template: {spec: {imageFamily: projects/demo/global/images/family/nodes}}}}}

- name: an image waits for a patch
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {image: REPLACEME}}}
  expect: {verdict: allow}

- name: a subnet is given by its path
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {subnet: regions/europe-west1/subnetworks/nodes}}}
  expect: {verdict: warn, mentions: [gcp-invalid-instance, only the subnet's name]}

- name: a series has no standard disks
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {instanceType: n4-standard-2}}}
  expect: {verdict: warn, mentions: [gcp-invalid-instance, the n4 series cannot boot]}

- name: a Spot instance is to migrate
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {provisioningModel: Spot, onHostMaintenance: Migrate}}}
  expect: {verdict: warn, mentions: [gcp-invalid-instance, write Terminate]}

- name: a label has a capital
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {additionalLabels: {Team: blue}}}}
  expect: {verdict: warn, mentions: [gcp-invalid-instance, the label "Team"]}

- rule: gcp-unknown-zone
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPMachineTemplate, name: nodes}
          failureDomain: us-east1-b
  cluster:
    - &cluster
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPCluster, name: demo}}
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: GCPCluster
      metadata: {name: demo}
      spec: {region: europe-west1}
  expect: {verdict: warn, mentions: ['"us-east1-b" is no zone']}
  passesWith: {object: {spec: {template: {spec: {failureDomain: europe-west1-b}}}}}

- rule: gcp-pool-zones
  object: &machine-pool
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPMachinePool, name: nodes}}
  cluster:
    - *cluster
    - {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster, metadata: {name: demo}, spec: {}}
  expect: {verdict: warn, mentions: [name exactly one zone]}
  passesWith: {object: {spec: {failureDomains: [europe-west1-b]}}}

- name: the cluster has only one zone
  object: *machine-pool
  cluster:
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: GCPCluster
      metadata: {name: demo}
      spec: {failureDomains: [europe-west1-b]}
  expect: {verdict: allow}

- rule: gcp-missing-subnet
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPMachineTemplate, name: nodes}}
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: GCPMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {}}}
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: GCPCluster
      metadata: {name: demo}
      spec: {network: {autoCreateSubnetworks: false}}
  expect: {verdict: warn, mentions: [has no automatic subnets]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: GCPMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {subnet: nodes}}}
      - *cluster
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: GCPCluster
        metadata: {name: demo}
        spec: {network: {autoCreateSubnetworks: false}}

- rule: gke-uneven-replicas
  object: &machine-pool-2
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPManagedMachinePool, name: nodes}}
      replicas: 2
  cluster:
    - &gcpmanaged-machine-pool
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: GCPManagedMachinePool
      metadata: {name: nodes}
      spec: {}
    - &cluster-2
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPManagedCluster, name: demo}
        controlPlaneRef:
          apiGroup: infrastructure.cluster.x-k8s.io
          kind: GCPManagedControlPlane
          name: demo-control-plane
    - &gcpmanaged-control-plane
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: GCPManagedControlPlane
      metadata: {name: demo-control-plane}
      spec: {location: europe-west1}
  expect: {verdict: warn, mentions: [write a multiple of 3]}
  passesWith: {object: {spec: {replicas: 3}}}

- name: a pool names its zones
  object: *machine-pool-2
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: GCPManagedMachinePool
      metadata: {name: nodes}
      spec: {nodeLocations: [europe-west1-b, europe-west1-c]}
    - *cluster-2
    - *gcpmanaged-control-plane
  expect: {verdict: allow}

- name: a pool that exists may have any size
  oldObject:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPManagedMachinePool, name: nodes}}
      replicas: 3
  object: *machine-pool-2
  cluster:
    - *gcpmanaged-machine-pool
    - *cluster-2
    - *gcpmanaged-control-plane
  expect: {verdict: allow}

- rule: gke-pool-on-autopilot
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPManagedMachinePool, name: nodes}}
  cluster:
    - *cluster-2
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: GCPManagedControlPlane
      metadata: {name: demo-control-plane}
      spec: {enableAutopilot: true}
  expect: {verdict: deny, mentions: [Autopilot manages its own nodes]}
  passesWith:
    cluster:
      - *cluster-2
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: GCPManagedControlPlane
        metadata: {name: demo-control-plane}
        spec: {enableAutopilot: false}

- rule: gcp-changed-network
  oldObject: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster, metadata: {name: demo}, spec: {}}
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPCluster
    metadata: {name: demo}
    spec: {network: {name: other}}
  expect: {verdict: warn, mentions: [keep the network]}
  passesWith: {object: {spec: {network: {name: default}}}}

- name: a zone that its region does not have
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPCluster
    metadata: {name: demo}
    spec: {region: us-east1, failureDomains: [us-east1-a]}
  expect: {verdict: warn, mentions: [gcp-no-zones]}
