# k0s: each rule's example, and its look-alikes.

- rule: k0s-foreign-argument
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: K0sWorkerConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {args: [--cloud-provider=external]}}}
  expect: {verdict: deny, mentions: [write --enable-cloud-provider]}
  passesWith: {object: {spec: {template: {spec: {args: [--enable-cloud-provider]}}}}}

- name: a flag of controllers on a worker
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: K0sWorkerConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {args: [--no-taints]}}}
  expect: {verdict: deny, mentions: [it is for controllers]}

- name: a flag inside quotes that an earlier item opened
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: K0sWorkerConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {args: [--labels="a=b, --node-ip=192.0.2.1"]}}}
  expect: {verdict: warn, mentions: [k0s-foreign-argument]}

- rule: k0s-version-spelling
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4-k0s.0}
  expect: {verdict: deny, mentions: [write "v1.33.4+k0s.0"]}
  passesWith: {object: {spec: {version: v1.33.4+k0s.0}}}

- name: a hosted control plane runs the image
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0smotronControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.4-k0s.0}
  expect: {verdict: allow}

- rule: k0s-single-controller
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: demo}
    spec: {replicas: 3, k0sConfigSpec: {args: [--single]}}
  expect: {verdict: warn, mentions: [runs with --single]}
  passesWith: {object: {spec: {replicas: 1}}}

- name: several controllers on SQLite
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: demo}
    spec: {replicas: 3, k0sConfigSpec: {k0s: {spec: {storage: {type: kine}}}}}
  expect: {verdict: warn, mentions: [give kine a dataSource]}

- rule: k0s-hosted-without-address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0smotronControlPlane
    metadata: {name: demo}
    spec: {service: {type: ClusterIP}}
  expect: {verdict: warn, mentions: [never gets an endpoint]}
  passesWith: {object: {spec: {service: {type: LoadBalancer}}}}

- name: an ingress gives the address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0smotronControlPlane
    metadata: {name: demo}
    spec: {service: {type: ClusterIP}, ingress: {apiHost: api.example.com}}
  expect: {verdict: allow}

- rule: k0s-hosted-node-port
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0smotronControlPlane
    metadata: {name: demo}
    spec: {service: {type: NodePort, apiPort: 6443}}
  expect: {verdict: warn, mentions: [6443 is no node port]}
  passesWith: {object: {spec: {service: {apiPort: 30443}}}}

- rule: k0s-invalid-network
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0smotronControlPlane
    metadata: {name: demo}
    spec: {k0sConfig: {spec: {network: {provider: cilium}}}}
  expect: {verdict: deny, mentions: [no network provider "cilium"]}
  passesWith: {object: {spec: {k0sConfig: {spec: {network: {provider: custom}}}}}}

- name: dual-stack Calico in its default mode
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: demo}
    spec: {k0sConfigSpec: {k0s: {spec: {network: {provider: calico, dualStack: {enabled: true}}}}}}
  expect: {verdict: warn, mentions: ['set calico.mode: bird']}

- rule: k0s-cluster-ranges
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {clusterNetwork: {pods: {cidrBlocks: [10.244.0.0/16, 'fd00::/108']}}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0smotronControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {}
  expect: {verdict: warn, mentions: [as its podCIDR]}
  passesWith: {object: {spec: {k0sConfig: {spec: {network: {podCIDR: 10.244.0.0/16}}}}}}

- name: the configuration wins over the Cluster
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {clusterNetwork: {services: {cidrBlocks: [10.128.0.0/12]}}}
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0smotronControlPlane
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
    spec: {k0sConfig: {spec: {network: {serviceCIDR: 10.96.0.0/12}}}}
  expect: {verdict: warn, mentions: [k0s will use "10.96.0.0/12"]}

- rule: k0s-pinned-version
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: K0sWorkerConfigTemplate, name: demo}}
            version: v1.33.5
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: K0sWorkerConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {version: v1.33.4+k0s.0}}}
  expect: {verdict: warn, mentions: [will install k0s 1.33.4]}
  passesWith: {object: {spec: {template: {spec: {version: null}}}}}

- name: an address names another release
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: K0sControlPlane
    metadata: {name: demo}
    spec: {version: v1.33.5+k0s.0, k0sConfigSpec: {downloadURL: 'https://example.com/k0s-v1.32.8+k0s.0-amd64'}}
  expect: {verdict: warn, mentions: [will install k0s 1.32.8], never: [example.com]}

- name: k0s comes with the image
  cluster:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: demo}
      spec:
        clusterName: demo
        template:
          spec:
            bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: K0sWorkerConfigTemplate, name: demo}}
            version: v1.33.5
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: K0sWorkerConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {version: v1.33.4+k0s.0, preInstalledK0s: true}}}
  expect: {verdict: allow}

- rule: k0s-workers-behind
  cluster:
    - apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
      kind: K0sWorkerConfigTemplate
      metadata: {name: demo}
      spec: {template: {spec: {}}}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: K0smotronControlPlane, name: demo}}
    - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
      kind: K0smotronControlPlane
      metadata: {name: demo}
      spec: {version: v1.33.4-k0s.0}
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: demo}
    spec:
      clusterName: demo
      template:
        spec:
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: K0sWorkerConfigTemplate, name: demo}}
          version: v1.32.8
  expect: {verdict: warn, mentions: [has no worker profile for 1.32]}
  passesWith: {object: {spec: {template: {spec: {version: v1.33.4}}}}}

- name: running workers are behind in an upgrade
  cluster:
    - apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
      kind: K0sWorkerConfigTemplate
      metadata: {name: demo}
      spec: {template: {spec: {}}}
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: K0smotronControlPlane, name: demo}}
    - apiVersion: controlplane.cluster.x-k8s.io/v1beta1
      kind: K0smotronControlPlane
      metadata: {name: demo}
      spec: {version: v1.33.4-k0s.0}
  oldObject:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: demo}
    spec:
      clusterName: demo
      template:
        spec:
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: K0sWorkerConfigTemplate, name: demo}}
          version: v1.32.7
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: demo}
    spec:
      clusterName: demo
      template:
        spec:
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: K0sWorkerConfigTemplate, name: demo}}
          version: v1.32.8
  expect: {verdict: allow}

- rule: k0s-ignored-kine
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: K0smotronControlPlane
    metadata: {name: hosted}
    spec:
      storage: {kine: {dataSourceSecretName: database}}
  expect: {verdict: warn, mentions: [set storage.type to kine]}
  passesWith: {object: {spec: {storage: {type: kine}}}}
