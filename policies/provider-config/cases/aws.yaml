# AWS: each rule's example, and its look-alikes.

- rule: aws-no-public-subnet
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec: {network: {subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.0.1.0/24}]}}
  expect: {verdict: deny, mentions: ['add a subnet with isPublic: true']}
  passesWith:
    object:
      spec:
        network:
          subnets:
            - {availabilityZone: eu-west-1a, cidrBlock: 10.0.0.0/24, isPublic: true}
            - {availabilityZone: eu-west-1a, cidrBlock: 10.0.1.0/24}

- name: an existing VPC needs no public subnet
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec: {network: {subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.0.1.0/24}], vpc: {id: vpc-1}}}
  expect: {verdict: allow}

- name: an externally managed cluster builds no VPC
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo, annotations: {cluster.x-k8s.io/managed-by: other}}
    spec: {network: {subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.0.1.0/24}]}}
  expect: {verdict: allow}

- name: an operator may build the VPC while the cluster is paused
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo, annotations: {cluster.x-k8s.io/paused: 'true'}}
    spec: {network: {subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.0.1.0/24}]}}
  expect: {verdict: allow}

- name: a private subnet needs a public one in its zone
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec:
      network:
        subnets:
          - {availabilityZone: eu-west-1a, cidrBlock: 10.0.0.0/24, isPublic: true}
          - {availabilityZone: eu-west-1b, cidrBlock: 10.0.2.0/24}
  expect: {verdict: deny, mentions: [aws-no-public-subnet, '"eu-west-1b" has no public subnet']}

- name: a Local Zone uses its parent's gateway
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec:
      network:
        subnets:
          - {availabilityZone: eu-west-1a, cidrBlock: 10.0.0.0/24, isPublic: true}
          - {availabilityZone: eu-west-1-abc-1a, cidrBlock: 10.0.2.0/24}
  expect: {verdict: allow}

- rule: aws-subnet-range
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec: {network: {subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.50.0.0/24, isPublic: true}]}}
  expect: {verdict: warn, mentions: [outside the VPC's "10.0.0.0/16"]}
  passesWith: {object: {spec: {network: {vpc: {cidrBlock: 10.50.0.0/16}}}}}

- name: a secondary range holds subnets too
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec:
      network:
        subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.50.0.0/24, isPublic: true}]
        vpc: {secondaryCidrBlocks: [{ipv4CidrBlock: 10.50.0.0/16}]}
  expect: {verdict: allow}

- name: the range from an IPAM pool is not known
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec:
      network:
        subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.50.0.0/24, isPublic: true}]
        vpc: {ipamPool: {name: shared}}
  expect: {verdict: allow}

- name: subnets overlap
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec:
      network:
        subnets:
          - {availabilityZone: eu-west-1a, cidrBlock: 10.0.0.0/20, isPublic: true}
          - {availabilityZone: eu-west-1a, cidrBlock: 10.0.1.0/24}
  expect: {verdict: warn, mentions: [aws-subnet-range, overlaps another subnet's "10.0.0.0/20"]}

- name: a VPC is too large
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec:
      network:
        subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.50.0.0/24, isPublic: true}]
        vpc: {cidrBlock: 10.0.0.0/8}
  expect: {verdict: warn, mentions: [aws-subnet-range, AWS refuses 10.0.0.0/8]}

- name: an existing subnet is named without its VPC
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec: {network: {subnets: [{id: subnet-1, isPublic: true}]}}
  expect: {verdict: warn, mentions: [aws-subnet-range, name the subnet's VPC]}

- rule: aws-subnet-zone
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec:
      region: us-east-1
      network: {subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.0.0.0/24, isPublic: true}]}
  expect: {verdict: deny, mentions: [such as "us-east-1a"]}
  passesWith: {object: {spec: {region: eu-west-1}}}

- name: a region that is yet to be filled in
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec:
      region: ${AWS_REGION}
      network: {subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.0.0.0/24, isPublic: true}]}
  expect: {verdict: allow}

- rule: aws-vpc-without-subnets
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec: {network: {vpc: {id: vpc-1}}}
  expect: {verdict: warn, mentions: [list their ids]}
  passesWith: {object: {spec: {network: {subnets: [{id: subnet-1}]}}}}

- name: the provider has just created the VPC
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec: {network: {vpc: {id: vpc-1, tags: {sigs.k8s.io/cluster-api-provider-aws/cluster/demo: owned}}}}
  expect: {verdict: allow}

- rule: aws-overrides-in-new-vpc
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec: {network: {securityGroupOverrides: {node: sg-1}}}
  expect: {verdict: deny, mentions: [refuses these in a VPC that it creates]}
  passesWith: {object: {spec: {network: {vpc: {id: vpc-1}, subnets: [{id: subnet-1}]}}}}

- rule: aws-invalid-instance
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {elasticIpPool: {publicIpv4Pool: ipv4pool-ec2-1}}}}
  expect: {verdict: deny, mentions: ['set publicIP: true']}
  passesWith: {object: {spec: {template: {spec: {publicIP: true}}}}}

- name: Spot options on demand
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {marketType: OnDemand, spotMarketOptions: {}}}}
  expect: {verdict: deny, mentions: [aws-invalid-instance, does not go with spotMarketOptions]}

- name: Spot with a reservation
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {marketType: Spot, capacityReservationId: cr-1}}}
  expect: {verdict: deny, mentions: [aws-invalid-instance, cannot use a capacity reservation]}

- name: a capacity block without a reservation
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {marketType: CapacityBlock}}}
  expect: {verdict: deny, mentions: [aws-invalid-instance, set capacityReservationId]}

- name: a partition without a group
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {placementGroupPartition: 2}}}
  expect: {verdict: deny, mentions: [aws-invalid-instance, set placementGroupName]}

- name: a profile given as an ARN
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachinePool
    metadata: {name: nodes}
    spec: {awsLaunchTemplate: {iamInstanceProfile: 'arn:aws:iam::1:instance-profile/nodes'}}
  expect: {verdict: warn, mentions: [aws-invalid-instance, only the profile's name]}

- name: no metadata endpoint
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {instanceMetadataOptions: {httpEndpoint: disabled}}}}
  expect: {verdict: warn, mentions: [aws-invalid-instance, reads its bootstrap data from this endpoint]}

- rule: aws-small-root-volume
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {imageLookupBaseOS: flatcar-stable, rootVolume: {size: 10}}}}
  expect: {verdict: warn, mentions: [needs 15 GiB]}
  passesWith: {object: {spec: {template: {spec: {rootVolume: {size: 16}}}}}}

- name: the size of an image named by id is not known
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {imageLookupBaseOS: flatcar-stable, rootVolume: {size: 10}, ami: {id: ami-1}}}}
  expect: {verdict: allow}

- rule: aws-pool-replicas
  object: &machine-pool
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: nodes}}
      replicas: 10
  cluster:
    - &awsmachine-pool
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachinePool
      metadata: {name: nodes}
      spec: {maxSize: 5}
  expect: {verdict: deny, mentions: ['replicas is 10, above the maxSize of 5']}
  passesWith: {object: {spec: {replicas: 5}}}

- name: replicas default to 1
  object: &machine-pool-2
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: nodes}}
  cluster:
    - &awsmachine-pool-2
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachinePool
      metadata: {name: nodes}
      spec: {maxSize: 5, minSize: 2}
  expect: {verdict: deny, mentions: [aws-pool-replicas, 'replicas is 1, below the minSize of 2']}

- name: replicas default to the autoscaler's minimum
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes, annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: '2'}}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: nodes}}
  cluster:
    - *awsmachine-pool-2
  expect: {verdict: allow}

- name: an autoscaler manages the group's replicas
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes, annotations: {cluster.x-k8s.io/replicas-managed-by: autoscaler}}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: nodes}}
      replicas: 10
  cluster:
    - *awsmachine-pool
  expect: {verdict: allow}

- name: an update may be followed by that of the group
  oldObject:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachinePool, name: nodes}}
      replicas: 5
  object: *machine-pool
  cluster:
    - *awsmachine-pool
  expect: {verdict: warn, mentions: [aws-pool-replicas, above the maxSize]}

- name: the group is applied after its pool
  object: *awsmachine-pool
  cluster:
    - *machine-pool
  expect: {verdict: deny, mentions: [aws-pool-replicas, above the maxSize]}

- name: an autoscaled node group is still sent the replicas
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes, annotations: {cluster.x-k8s.io/replicas-managed-by: autoscaler}}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedMachinePool, name: nodes}}
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSManagedMachinePool
      metadata: {name: nodes}
      spec: {scaling: {minSize: 2, maxSize: 4}}
  expect: {verdict: warn, mentions: [aws-pool-replicas, below the minSize of 2]}

- name: the provider leaves a node group's sizes to EKS
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: {name: nodes}
    spec:
      clusterName: demo
      replicas: 10
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedMachinePool, name: nodes}}
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSManagedMachinePool
      metadata: {name: nodes}
      spec: {scaling: {minSize: 1, maxSize: 5}}
  expect: {verdict: warn, mentions: [aws-pool-replicas, above the maxSize]}

- rule: aws-control-plane-profile
  object: &kubeadm-control-plane
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {iamInstanceProfile: controllers.cluster-api-provider-aws.sigs.k8s.io}}}
  expect: {verdict: warn, mentions: [the controllers profile lacks rights]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {iamInstanceProfile: control-plane.cluster-api-provider-aws.sigs.k8s.io}}}

- name: workers have the nodes' profile
  object: &machine-deployment
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io}}}
  expect: {verdict: allow}

- rule: aws-missing-profile
  object: *machine-deployment
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {sshKeyName: ops}}}
  expect: {verdict: warn, mentions: [no instance can read Secrets Manager]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {sshKeyName: ops, iamInstanceProfile: nodes}}}

- name: machines that skip the secret store need no profile
  object: *machine-deployment
  cluster:
    - &awsmachine-template
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {sshKeyName: ops, cloudInit: {insecureSkipSecretsManager: true}}}}
  expect: {verdict: allow}

- name: EKS nodes always need a profile
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: NodeadmConfigTemplate, name: nodes}}
          version: v1.33.0
  cluster:
    - *awsmachine-template
  expect: {verdict: warn, mentions: [aws-missing-profile, no instance can sign in to EKS]}

- rule: aws-unknown-zone
  object: *machine-pool-2
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachinePool
      metadata: {name: nodes}
      spec: {availabilityZones: [eu-west-1]}
    - &cluster
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}}
    - &awscluster
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {region: eu-west-1}
  expect: {verdict: deny, mentions: ['"eu-west-1" is no zone']}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSMachinePool
        metadata: {name: nodes}
        spec: {availabilityZones: [eu-west-1a]}
      - *cluster
      - *awscluster

- name: a pool that names subnets ignores its zones
  object: *machine-pool-2
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachinePool
      metadata: {name: nodes}
      spec: {availabilityZones: [eu-west-1], subnets: [{id: subnet-1}]}
    - *cluster
    - *awscluster
  expect: {verdict: allow}

- name: a deployment asks for a zone of another region
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
          failureDomain: us-east-1a
  cluster:
    - &awsmachine-template-2
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {}}}
    - *cluster
    - *awscluster
  expect: {verdict: deny, mentions: [aws-unknown-zone, '"us-east-1a" is no zone']}

- rule: aws-no-subnet-for-machines
  object: &machine-deployment-2
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
          failureDomain: eu-west-1b
  cluster:
    - *awsmachine-template-2
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec:
        region: eu-west-1
        network:
          subnets:
            - {availabilityZone: eu-west-1a, cidrBlock: 10.0.0.0/24, isPublic: true}
            - {availabilityZone: eu-west-1a, cidrBlock: 10.0.1.0/24}
  expect: {verdict: warn, mentions: [no subnet for these machines in "eu-west-1b"]}
  passesWith: {object: {spec: {template: {spec: {failureDomain: eu-west-1a}}}}}

- name: the zones of existing subnets are not known
  object: *machine-deployment-2
  cluster:
    - *awsmachine-template-2
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {region: eu-west-1, network: {subnets: [{id: subnet-1}], vpc: {id: vpc-1}}}
  expect: {verdict: allow}

- name: the default subnets end at the limit
  object: *machine-deployment-2
  cluster:
    - *awsmachine-template-2
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {region: eu-west-1, network: {vpc: {availabilityZoneUsageLimit: 1}}}
  expect: {verdict: warn, mentions: [aws-no-subnet-for-machines, in "eu-west-1b"]}

- name: the default subnets span three zones
  object: *machine-deployment-2
  cluster:
    - *awsmachine-template-2
    - *cluster
    - *awscluster
  expect: {verdict: allow}

- name: a VPC has only public subnets
  object: *machine-deployment-2
  cluster:
    - *awsmachine-template-2
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec:
        region: eu-west-1
        network: {subnets: [{availabilityZone: eu-west-1a, cidrBlock: 10.0.0.0/24, isPublic: true}]}
  expect: {verdict: warn, mentions: [aws-no-subnet-for-machines, 'set publicIP: true']}

- rule: aws-short-node-name
  object: &kubeadm-config-template
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}}
  cluster:
    - &machine-deployment-3
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: nodes}
      spec:
        clusterName: demo
        template:
          spec:
            infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: nodes}}
    - *awsmachine-template-2
    - *cluster
    - &awscluster-2
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {}
  expect: {verdict: warn, mentions: [finds no instance by the short host name]}
  passesWith:
    object:
      spec: {template: {spec: {joinConfiguration: {nodeRegistration: {name: '{{ ds.meta_data.local_hostname }}'}}}}}

- name: a command sets the host name
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: nodes}
    spec:
      template:
        spec:
          joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}
          preKubeadmCommands: [hostnamectl set-hostname $(hostname -f)]
  cluster:
    - *machine-deployment-3
    - *awsmachine-template-2
    - *cluster
    - *awscluster-2
  expect: {verdict: allow}

- name: instances are named by their ids
  object: *kubeadm-config-template
  cluster:
    - *machine-deployment-3
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {privateDnsName: {hostnameType: resource-name}}}}
    - *cluster
    - *awscluster-2
  expect: {verdict: allow}

- rule: aws-failing-health-check
  object: &kubeadm-control-plane-2
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec: {version: v1.30.0}
  cluster:
    - &cluster-2
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: demo-control-plane}
    - &awscluster-3
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {controlPlaneLoadBalancer: {healthCheckProtocol: SSL}}
  expect: {verdict: warn, mentions: [shares no cipher]}
  passesWith:
    cluster:
      - *cluster-2
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSCluster
        metadata: {name: demo}
        spec: {controlPlaneLoadBalancer: {healthCheckProtocol: TCP}}

- name: Kubernetes 1.29 still has RSA ciphers
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec: {version: v1.29.9}
  cluster:
    - *cluster-2
    - *awscluster-3
  expect: {verdict: allow}

- name: an RSA cipher is turned on again
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec:
      version: v1.30.0
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer: {extraArgs: [{name: tls-cipher-suites, value: TLS_RSA_WITH_AES_128_GCM_SHA256}]}
  cluster:
    - *cluster-2
    - *awscluster-3
  expect: {verdict: allow}

- name: a network balancer speaks modern TLS
  object: *kubeadm-control-plane-2
  cluster:
    - *cluster-2
    - &awscluster-4
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {controlPlaneLoadBalancer: {healthCheckProtocol: HTTPS, loadBalancerType: nlb}}
  expect: {verdict: allow}

- name: an HTTPS check needs anonymous access
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec:
      version: v1.30.0
      kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraArgs: [{name: anonymous-auth, value: 'false'}]}}}
  cluster:
    - *cluster-2
    - *awscluster-4
  expect: {verdict: warn, mentions: [aws-failing-health-check, refuses anonymous requests]}

- name: k3s's provider allows anonymous access
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
    metadata: {name: demo-control-plane, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {version: v1.30.0+k3s1}
  cluster:
    - *cluster-2
    - *awscluster-4
  expect: {verdict: allow}

- rule: aws-balancer-type
  object: &kubeadm-control-plane-3
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec: {}
  cluster:
    - *cluster-2
    - &awscluster-5
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {controlPlaneLoadBalancer: {loadBalancerType: disabled}}
  expect: {verdict: warn, mentions: [without a balancer of its own]}
  passesWith:
    cluster:
      - *cluster-2
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSCluster
        metadata: {name: demo}
        spec: {controlPlaneLoadBalancer: {loadBalancerType: nlb}}

- name: a hosted control plane needs no balancer
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KamajiControlPlane
    metadata: {name: demo-control-plane}
    spec: {}
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}
        controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KamajiControlPlane, name: demo-control-plane}
    - *awscluster-5
  expect: {verdict: allow}

- rule: aws-unreachable-balancer
  object: *kubeadm-control-plane-3
  cluster:
    - *cluster-2
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {network: {vpc: {id: vpc-1}, subnets: [{id: subnet-1, isPublic: false}]}}
  expect: {verdict: warn, mentions: [needs a public subnet]}
  passesWith:
    cluster:
      - *cluster-2
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSCluster
        metadata: {name: demo}
        spec:
          network: {vpc: {id: vpc-1}, subnets: [{id: subnet-1, isPublic: false}]}
          controlPlaneLoadBalancer: {scheme: internal}

- name: an existing subnet may be public
  object: *kubeadm-control-plane-3
  cluster:
    - *cluster-2
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {network: {vpc: {id: vpc-1}, subnets: [{id: subnet-1}]}}
  expect: {verdict: allow}

- name: an internal balancer keeps the address
  object: *kubeadm-control-plane-3
  cluster:
    - *cluster-2
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec:
        network: {vpc: {id: vpc-1}, subnets: [{id: subnet-1, isPublic: false}]}
        controlPlaneLoadBalancer: {scheme: internal, loadBalancerType: nlb, preserveClientIP: true}
  expect: {verdict: warn, mentions: [aws-unreachable-balancer, cannot reach itself]}

- name: a balancer's rules leave the API out
  object: *kubeadm-control-plane-3
  cluster:
    - *cluster-2
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {controlPlaneLoadBalancer: {ingressRules: [{protocol: tcp, fromPort: 443, toPort: 443}]}}
  expect: {verdict: warn, mentions: [aws-unreachable-balancer, reach port 6443]}

- rule: aws-contested-replicas
  object: *machine-pool-2
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachinePool
      metadata: {name: nodes}
      spec: {additionalTags: {k8s.io/cluster-autoscaler/enabled: 'true'}}
  expect: {verdict: warn, mentions: [will undo each scaling]}
  passesWith: {object: {metadata: {annotations: {cluster.x-k8s.io/replicas-managed-by: autoscaler}}}}

- rule: aws-profile-outside-bucket
  object: *machine-deployment
  cluster:
    - &awsmachine-template-3
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {iamInstanceProfile: gpu, ignition: {version: '3.4'}}}}
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {s3Bucket: {name: demo, nodesIAMInstanceProfiles: [nodes]}}
  expect: {verdict: warn, mentions: [name it in s3Bucket.nodesIAMInstanceProfiles]}
  passesWith:
    cluster:
      - *awsmachine-template-3
      - *cluster
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSCluster
        metadata: {name: demo}
        spec: {s3Bucket: {name: demo, nodesIAMInstanceProfiles: [nodes, gpu]}}

- name: presigned URLs need no profile
  object: *machine-deployment
  cluster:
    - *awsmachine-template-3
    - *cluster
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo}
      spec: {s3Bucket: {name: demo, nodesIAMInstanceProfiles: [nodes], presignedURLDuration: 1h}}
  expect: {verdict: allow}

- rule: aws-talos-secret-store
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: TalosConfigTemplate, name: nodes}}
  cluster:
    - *awsmachine-template-2
  expect: {verdict: warn, mentions: [Talos cannot read Secrets Manager]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {cloudInit: {insecureSkipSecretsManager: true}}}}

- rule: small-instance-type
  object: *kubeadm-control-plane
  cluster:
    - &awsmachine-template-4
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {instanceType: t2.small}}}
  expect: {verdict: warn, mentions: [refuses to start a control plane on "t2.small"]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {instanceType: t3.medium}}}

- name: kubeadm's check is ignored
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
      kubeadmConfigSpec: {initConfiguration: {nodeRegistration: {ignorePreflightErrors: [NumCPU]}}}
  cluster:
    - *awsmachine-template-4
  expect: {verdict: allow}

- rule: aws-changed-balancer
  oldObject: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {name: demo}, spec: {}}
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec: {controlPlaneLoadBalancer: {loadBalancerType: nlb}}
  expect: {verdict: warn, mentions: [keep the type]}
  passesWith: {object: {spec: {controlPlaneLoadBalancer: {loadBalancerType: classic}}}}

- rule: aws-large-user-data
  object: &kubeadm-control-plane-4
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: demo-control-plane}
    spec:
      machineTemplate:
        spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: nodes}}
      kubeadmConfigSpec:
        preKubeadmCommands:
          [
            &line '# This line only takes up room in the user data. It is repeated so that the files pass the limit of EC2.',
            *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line,
            *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line,
            *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line,
            *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line, *line,
            *line, *line, *line, *line, *line,
          ]
  cluster:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSMachineTemplate
      metadata: {name: nodes}
      spec: {template: {spec: {cloudInit: {insecureSkipSecretsManager: true}}}}
  expect: {verdict: warn, mentions: [will pass EC2's 16 KiB]}
  passesWith:
    cluster:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
        kind: AWSMachineTemplate
        metadata: {name: nodes}
        spec: {template: {spec: {cloudInit: {insecureSkipSecretsManager: true}, uncompressedUserData: false}}}

- name: the secret store has no such limit
  object: *kubeadm-control-plane-4
  cluster:
    - *awsmachine-template-2
  expect: {verdict: allow}

- rule: aws-invalid-filter
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: demo}
    spec: {template: {spec: {subnet: {filters: [{name: Name, values: [nodes]}]}}}}
  expect: {verdict: warn, mentions: ['write "tag:Name"']}
  passesWith: {object: {spec: {template: {spec: {subnet: {filters: [{name: 'tag:Name', values: [nodes]}]}}}}}}

- name: a pool's subnets are filtered by a bare tag
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachinePool
    metadata: {name: demo}
    spec: {subnets: [{filters: [{name: example.com/role, values: [nodes]}]}]}
  expect: {verdict: warn, mentions: [aws-invalid-filter]}

- name: a launch template's groups are filtered with a misspelt prefix
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachinePool
    metadata: {name: demo}
    spec: {awsLaunchTemplate: {additionalSecurityGroups: [{filters: [{name: 'tags:role', values: [nodes]}]}]}}
  expect: {verdict: warn, mentions: ['write "tag:role"']}

- name: a filter of EC2's own
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: {name: demo}
    spec: {template: {spec: {subnet: {filters: [{name: availabilityZone, values: [nodes]}]}}}}
  expect: {verdict: allow}

- rule: aws-repeated-ingress-rule
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec:
      controlPlaneLoadBalancer:
        ingressRules: &office [{description: rule, protocol: tcp, fromPort: 6443, toPort: 6443, cidrBlocks: [192.0.2.0/24]}]
      secondaryControlPlaneLoadBalancer: {ingressRules: *office}
  expect: {verdict: warn, mentions: [already admits this range]}
  passesWith: {object: {spec: {secondaryControlPlaneLoadBalancer: {ingressRules: null}}}}

- name: two groups admit one range
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec:
      network:
        additionalControlPlaneIngressRules: *office
        additionalNodeIngressRules: *office
  expect: {verdict: allow}

- name: a CNI rule repeats the provider's rule for the kubelet
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec: {network: {cni: {cniIngressRules: [{description: rule, protocol: tcp, fromPort: 10250, toPort: 10250}]}}}
  expect: {verdict: warn, mentions: [already opens port 10250]}

- name: a CNI rule overlaps the provider's rules for etcd
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: demo}
    spec: {network: {cni: {cniIngressRules: [{description: etcd, protocol: tcp, fromPort: 2379, toPort: 2381}]}}}
  expect: {verdict: allow}
