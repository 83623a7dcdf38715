# The files that flags name under distributions other than kubeadm.

- rule: outdated-program-file
  object:
    <<: &rke2 {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: RKE2ControlPlane, metadata: {name: control-plane}}
    spec: &audited
      version: v1.33.4+rke2r1
      serverConfig: {kubeAPIServer: {extraArgs: [audit-policy-file=/etc/audit.yaml]}}
      files: &old-policy
      - {path: /etc/audit.yaml, content: "apiVersion: audit.k8s.io/v1beta1\nkind: Policy\nrules: [{level: Metadata}]"}
  expect: {verdict: warn, mentions: [does not read Policy v1beta1]}
  passesWith:
    object:
      spec:
        files: [{path: /etc/audit.yaml, content: "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: Metadata}]"}]

- name: a command may convert RKE2's audit policy
  object: {<<: *rke2, spec: {<<: *audited, preRKE2Commands: [sed -i s/v1beta1/v1/ /etc/audit.yaml]}}
  expect: {verdict: allow}

- name: k3s gives the old policy to its API server too
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KThreesControlPlane
    metadata: {name: control-plane}
    spec:
      version: v1.33.4+k3s1
      kthreesConfigSpec: {serverConfig: {kubeAPIServerArg: [audit-policy-file=/etc/audit.yaml]}, files: *old-policy}
  expect: {verdict: warn, mentions: [does not read Policy v1beta1]}
