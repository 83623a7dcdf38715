# Oracle Cloud: each rule's example, and its look-alikes.

- rule: oci-shape-config
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCIMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {shape: VM.GPU3.2, shapeConfig: {ocpus: '10'}}}}
  expect: {verdict: warn, mentions: [always has 12 OCPUs]}
  passesWith: {object: {spec: {template: {spec: {shapeConfig: null}}}}}

- name: the count is the shape's own
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCIMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {shape: BM.Standard2.52, shapeConfig: {ocpus: '52'}}}}
  expect: {verdict: allow}

- name: a flexible shape has no count
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCIManagedMachinePool
    metadata: {name: nodes}
    spec: {nodeShape: VM.Standard.E4.Flex}
  expect: {verdict: warn, mentions: [oci-shape-config, needs a count of OCPUs]}

- name: a flexible shape has too little memory
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OCIMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {shape: VM.Standard.E4.Flex, shapeConfig: {ocpus: '8', memoryInGBs: '4'}}}}
  expect: {verdict: warn, mentions: [oci-shape-config, at least 1 GB for each]}

- rule: oci-invalid-number
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCIMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {shapeConfig: {memoryInGBs: 16Gi}}}}
  expect: {verdict: deny, mentions: [a number without a unit]}
  passesWith: {object: {spec: {template: {spec: {shapeConfig: {memoryInGBs: '16'}}}}}}

- name: a number that is yet to be filled in
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCIMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {shapeConfig: {memoryInGBs: '${MEMORY}'}}}}
  expect: {verdict: allow}

- rule: oci-invalid-boot-volume
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCIMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {bootVolumeSizeInGBs: '40'}}}
  expect: {verdict: warn, mentions: [write at least 50]}
  passesWith: {object: {spec: {template: {spec: {bootVolumeSizeInGBs: '50'}}}}}

- name: bare metal with encryption in transit
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCIMachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {shape: BM.Standard2.52, isPvEncryptionInTransitEnabled: true}}}
  expect: {verdict: warn, mentions: [oci-invalid-boot-volume, a bare metal shape]}

- rule: oci-unknown-failure-domain
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: nodes}
    spec:
      clusterName: demo
      template:
        spec:
          infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OCIMachineTemplate, name: nodes}
          failureDomain: AD-1
  expect: {verdict: deny, mentions: [no failure domain "AD-1"]}
  passesWith: {object: {spec: {template: {spec: {failureDomain: '1'}}}}}

- rule: oci-closed-path
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCICluster
    metadata: {name: demo}
    spec:
      networkSpec:
        vcn:
          subnets: [{name: nodes, role: worker, cidr: 10.0.1.0/24}]
  expect: {verdict: warn, mentions: [the worker subnet 10.0.1.0/24 is shut out from the API server]}
  passesWith: {object: {spec: {networkSpec: {vcn: {subnets: [{name: nodes, role: worker, cidr: 10.0.64.0/24}]}}}}}

- name: OKE's default rules leave out a subnet
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCIManagedCluster
    metadata: {name: demo}
    spec:
      networkSpec:
        vcn:
          subnets: [{name: nodes, role: worker, cidr: 10.0.1.0/24}]
  expect: {verdict: warn, mentions: [oci-closed-path, port 12250]}

- name: a group of one's own admits the whole VCN
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCICluster
    metadata: {name: demo}
    spec:
      networkSpec:
        vcn:
          subnets: [{name: nodes, role: worker, cidr: 10.0.1.0/24}]
          networkSecurityGroup:
            list:
              - role: control-plane
                ingressRules:
                  - ingressRule:
                      protocol: '6'
                      source: 10.0.0.0/16
                      tcpOptions: {destinationPortRange: {min: 6443, max: 10250}}
  expect: {verdict: allow}

- name: a group of one's own leaves out the kubelet
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCICluster
    metadata: {name: demo}
    spec:
      networkSpec:
        vcn:
          networkSecurityGroup:
            list:
              - role: control-plane
                ingressRules:
                  - ingressRule:
                      protocol: '6'
                      source: 10.0.0.0/16
                      tcpOptions: {destinationPortRange: {min: 6443, max: 6443}}
  expect: {verdict: warn, mentions: [control-plane subnet 10.0.0.0/29 is shut out from port 10250]}

- name: the same in v1beta1
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OCICluster
    metadata: {name: demo}
    spec:
      networkSpec:
        vcn:
          networkSecurityGroups:
              - role: control-plane
                ingressRules:
                  - ingressRule:
                      protocol: '6'
                      source: 10.0.0.0/16
                      tcpOptions: {destinationPortRange: {min: 6443, max: 6443}}
  expect: {verdict: warn, mentions: [control-plane subnet 10.0.0.0/29 is shut out from port 10250]}

- name: a rule's source is another group
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCICluster
    metadata: {name: demo}
    spec:
      networkSpec:
        vcn:
          subnets: [{name: nodes, role: worker, cidr: 10.0.1.0/24}]
          networkSecurityGroup:
            list:
              - role: control-plane
                ingressRules:
                  - ingressRule:
                      protocol: '6'
                      source: ocid1.networksecuritygroup.oc1..example
                      tcpOptions: {destinationPortRange: {min: 6443, max: 10250}}
  expect: {verdict: allow}

- name: the groups are skipped
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCICluster
    metadata: {name: demo}
    spec:
      networkSpec:
        vcn:
          subnets: [{name: nodes, role: worker, cidr: 10.0.1.0/24}]
          networkSecurityGroup: {skip: true}
  expect: {verdict: allow}

- name: a security list may admit the workers
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCICluster
    metadata: {name: demo}
    spec:
      networkSpec:
        vcn:
          subnets:
            - {name: nodes, role: worker, cidr: 10.0.1.0/24}
            - {name: control, role: control-plane, securityList: {name: own}}
  expect: {verdict: allow}

- rule: oci-overlapping-subnets
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: OCICluster
    metadata: {name: demo}
    spec:
      networkSpec:
        vcn:
          subnets:
            - {name: nodes, role: worker, cidr: 10.0.64.0/20}
            - {name: services, role: service-lb, cidr: 10.0.65.0/24}
  expect: {verdict: warn, mentions: [so Oracle Cloud refuses it]}
  passesWith: {object: {spec: {networkSpec: {skipNetworkManagement: true}}}}
