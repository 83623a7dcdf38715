# Machines that look faulty and work, each beside the fault that it resembles.

- name: an AWS pool ignores its ignition block under cloud-config, and so needs no bucket
  cluster:
    - &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: &named {name: batch}}
    - &aws-pool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachinePool, metadata: *named, spec: {ignition: {version: "3.4"}}}
    - &cluster
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: prod}
      spec: {infrastructureRef: &infrastructure {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: prod}}
    - &aws-cluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {name: prod}}
  object: &pool
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    metadata: *named
    spec:
      clusterName: prod
      template:
        spec:
          bootstrap: &bootstrap {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfig, name: batch}}
          infrastructureRef: {<<: *infrastructure, kind: AWSMachinePool, name: batch}
  expect: {verdict: allow}

- name: under Ignition that pool needs the bucket
  cluster: [{<<: *config, spec: {format: ignition}}, *aws-pool, *cluster, *aws-cluster]
  object: *pool
  expect: {verdict: deny, mentions: [aws-ignition-bucket]}

- name: an Ubuntu image in a resource group that is named after Flatcar
  cluster:
    - *config
    - &azure-pool
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachinePool
      metadata: *named
      spec: {template: {image: {id: /subscriptions/a/resourceGroups/flatcar-and-more/providers/Microsoft.Compute/images/ubuntu}}}
  object: &on-azure
    <<: *pool
    spec: {template: {spec: {bootstrap: *bootstrap, infrastructureRef: {<<: *infrastructure, kind: AzureMachinePool, name: batch}}}}
  expect: {verdict: allow}

- name: a site's own pattern may mean that group
  settings: {ignitionOnlyImages: ["*flatcar-and-more*"]}
  cluster: [*config, *azure-pool]
  object: *on-azure
  expect: {verdict: deny, mentions: [image-format]}

- name: an organisation for the image look-up overrides the EKS one
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: *named
    spec: {template: {spec: {imageLookupOrg: "111122223333", ami: {eksLookupType: AmazonLinux2023}}}}
  expect: {verdict: warn, mentions: [amazon-linux-2023]}
