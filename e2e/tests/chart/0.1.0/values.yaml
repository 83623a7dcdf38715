# Values as a user of 0.1.0 would have them, beside published.yaml.
trial: true
kubewardenNamespace: cattle-kubewarden-system
capiVersion: v1beta1
providers: {aws: true, nutanix: true, outscale: v1beta1, docker: false}
namespaceSelector:
  matchExpressions:
    - {key: kubernetes.io/metadata.name, operator: NotIn, values: [sandbox]}
policies:
  bootstrap-format:
    settings:
      allowExemptions: false
      rules: {altered-ntp: off, broken-jinja: warn}
  cluster-wiring:
    settings:
      reservedCidrs: [10.96.0.0/12, "fd00::/48"]
  deletion-guard:
    settings:
      rules: {stranded-machines: deny}
  kubeadm-config:
    settings:
      kubernetesVersion: v1.33.4
      rules: {dropped-field: deny}
  machine-image:
    settings:
      lookups: false
