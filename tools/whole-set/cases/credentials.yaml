- rule: identity-empty-selector
  manifests: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSClusterRoleIdentity
    metadata: {name: ops}
    spec:
      allowedNamespaces: {selector: {matchLabels: {}}}
  passesWith: {"{selector: {matchLabels: {}}}": "{}"}
  finds: [warn identity-empty-selector]
  says: [this allows no namespace]

- name: a bare selector allows all on AWS and vSphere, and none on Azure
  manifests: |
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterRoleIdentity, metadata: {name: a}, spec: {allowedNamespaces: {list: null, selector: {}}}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: VSphereClusterIdentity, metadata: {name: a}, spec: {allowedNamespaces: {selector: {matchLabels: {}}}}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureClusterIdentity, metadata: {name: a}, spec: {allowedNamespaces: {selector: {}}}}
  finds: [warn identity-empty-selector]
  says: ['no cluster can use AzureClusterIdentity "a"']

- rule: identity-forbids-namespace
  manifests: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: {name: prod, namespace: fleet}
    spec:
      identityRef: {kind: AWSClusterRoleIdentity, name: ops}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSClusterRoleIdentity
    metadata: {name: ops}
    spec:
      allowedNamespaces: {list: [staging]}
  passesWith: {"[staging]": "[staging, fleet]"}
  finds: [warn identity-forbids-namespace]
  says: ['does not allow the namespace "fleet"']

- name: a selector is compared only with a Namespace that is there
  withCluster: true
  edits: {"kind: Secret, name: tern-login": "kind: VSphereClusterIdentity, name: ops"}
  manifests: |
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: VSphereClusterIdentity, metadata: {name: ops}, spec: {allowedNamespaces: {selector: {matchLabels: {team: a}}}}}
    ---
    {apiVersion: v1, kind: Namespace, metadata: {name: fleet, labels: {team: b}}}
  passesWith: {"Namespace, metadata: {name: fleet": "Namespace, metadata: {name: other"}
  finds: [warn identity-forbids-namespace]
  says: ['VSphereClusterIdentity "ops" does not allow']

- name: an identity without allowedNamespaces does not allow its own
  manifests: |
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster, metadata: {name: a}, spec: {identityRef: {kind: AzureClusterIdentity, name: a}}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureClusterIdentity, metadata: {name: a}, spec: {type: WorkloadIdentity}}
  finds: [warn identity-forbids-namespace]
  says: ['does not allow the namespace "default"']

- rule: identity-secret-namespace
  manifests: |
    {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: prod, namespace: fleet}}
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSClusterStaticIdentity
    metadata: {name: ops}
    spec: {secretRef: keys}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: keys, namespace: fleet}
  passesWith: {"keys, namespace: fleet": "keys, namespace: capa-system"}
  finds: [warn identity-secret-namespace]
  says: ['usually to "capa-system"']

- rule: missing-key
  manifests: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackCluster
    metadata: {name: prod}
    spec:
      identityRef: {name: cloud, cloudName: main}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: cloud}
    stringData:
      cloud.yaml: "clouds: {}"
  passesWith: {cloud.yaml: clouds.yaml}
  finds: [warn missing-key]
  says: ['has no key "clouds.yaml"', 'it has "cloud.yaml"']

- name: the key of a file, of a Hetzner token and of an AWS identity, and a Secret that is filled in later
  manifests: |
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata: {name: a}
    spec:
      files:
        - {path: /a, contentFrom: {secret: {name: files, key: audit.yaml}}}
        - {path: /b, contentFrom: {secret: {name: later, key: b}}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HetznerCluster, metadata: {name: a}, spec: {hetznerSecretRef: {name: files, key: {hcloudToken: hcloud}}}}
    ---
    {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterStaticIdentity, metadata: {name: a}, spec: {secretRef: files}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: files}, data: {AccessKeyId: YQ==}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: later}}
  finds: [warn missing-key, warn missing-key, warn missing-key]
  says: ['no key "audit.yaml"', 'no key "hcloud"', 'no key "AccessKeyID"']

- rule: missing-identity
  withCluster: true
  edits: {VSphereCluster: AzureCluster, "identityRef: {kind: Secret, name: tern-login}": "subscriptionID: shop"}
  passesWith: {"subscriptionID: shop": "subscriptionID: shop\n  identityRef: {kind: AzureClusterIdentity, name: shop}"}
  finds: [warn missing-identity]
  says: ['no credentials for AzureCluster "tern"']
