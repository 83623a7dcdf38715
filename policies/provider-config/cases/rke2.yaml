# RKE2: each rule's example, and its look-alikes.

- rule: rke2-reference-without-namespace
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {serverConfig: {auditPolicySecret: {name: audit}}}
  expect: {verdict: deny, mentions: [without a namespace "audit" is never found]}
  passesWith: {object: {spec: {serverConfig: {auditPolicySecret: {namespace: default}}}}}

- name: the credentials of a registry
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: RKE2ConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {privateRegistriesConfig: {configs: {example.com: {authSecret: {name: pull}}}}}}}
  expect: {verdict: deny, mentions: [without a namespace "pull"]}

- name: a file needs no namespace
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: RKE2ConfigTemplate
    metadata: {name: demo}
    spec: {template: {spec: {files: [{path: /etc/a, contentFrom: {secret: {name: a, key: a}}}]}}}
  expect: {verdict: allow}

- rule: rke2-registration-address
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {replicas: 3, registrationMethod: address, registrationAddress: 'api.example.com:9345'}
  expect: {verdict: deny, mentions: [write the host alone]}
  passesWith: {object: {spec: {registrationAddress: api.example.com}}}

- name: an address that is ignored
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {registrationMethod: internal-first, registrationAddress: 192.0.2.1}
  expect: {verdict: warn, mentions: ['set registrationMethod: address']}

- name: an IPv6 address has no port
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {registrationMethod: address, registrationAddress: '[2001:db8::1]'}
  expect: {verdict: allow}

- name: a single machine joins nothing
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {replicas: 1, registrationMethod: address, registrationAddress: 'api.example.com:9345'}
  expect: {verdict: warn, mentions: [write the host alone]}

- rule: rke2-cloud-config-without-name
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {serverConfig: {cloudProviderConfigMap: {name: cloud, namespace: default}}}
  expect: {verdict: deny, mentions: [set cloudProviderName]}
  passesWith: {object: {spec: {serverConfig: {cloudProviderName: external}}}}

- rule: rke2-no-service-proxy
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {serverConfig: {disableComponents: {kubernetesComponents: [kubeProxy]}}}
  expect: {verdict: warn, mentions: [Canal needs kube-proxy]}
  passesWith: {object: {spec: {serverConfig: {cni: cilium}}}}

- rule: rke2-retired-cis-profile
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {version: v1.30.4+rke2r1, agentConfig: {cisProfile: cis-1.23}}
  expect: {verdict: deny, mentions: [was removed in 1.30]}
  passesWith: {object: {spec: {agentConfig: {cisProfile: cis}}}}

- name: the last version with the profile
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: RKE2ControlPlane
    metadata: {name: demo}
    spec: {version: v1.29.9+rke2r1, agentConfig: {cisProfile: cis-1.23}}
  expect: {verdict: allow}

- name: workers are raised past their profile
  cluster:
    - apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
      kind: RKE2ConfigTemplate
      metadata: {name: demo}
      spec: {template: {spec: {agentConfig: {cisProfile: cis-1.23}}}}
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: demo}
    spec:
      clusterName: demo
      template:
        spec:
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: RKE2ConfigTemplate, name: demo}}
          version: v1.30.4+rke2r1
  expect: {verdict: warn, mentions: [rke2-retired-cis-profile]}

- rule: rke2-lost-registry
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: RKE2ConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          privateRegistriesConfig:
            configs:
              a.example.com: {authSecret: {name: a, namespace: default}}
              b.example.com: {authSecret: {name: b, namespace: default}}
  expect: {verdict: warn, mentions: [only one of these 2 entries]}
  passesWith: {object: {spec: {template: {spec: {privateRegistriesConfig: {configs: {b.example.com: null}}}}}}}

- rule: rke2-registry-without-secret
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: RKE2ConfigTemplate
    metadata: {name: demo}
    spec:
      template:
        spec:
          privateRegistriesConfig:
            configs:
              example.com: {tls: {insecureSkipVerify: true}}
  expect: {verdict: warn, mentions: [reads tlsConfigSecret even with this set]}
  passesWith:
    object:
      spec:
        template:
          spec:
            privateRegistriesConfig: {configs: {example.com: {tls: {tlsConfigSecret: {name: empty, namespace: default}}}}}
