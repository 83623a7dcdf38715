# With false, the chart installs nothing. A parent chart can use this as its dependency's `condition`.
enabled: true
# Labels and annotations for every object of the chart, such as argocd.argoproj.io/sync-wave.
commonLabels: {}
commonAnnotations: {}

# Where the modules are, such as registry.example.com/capi-policies. Empty means the project's own registry.
# `make push` writes this, the digests and their version to dist/published.yaml.
registry: ""
# The modules' tag. Empty means that of `moduleVersion`, or else the chart's version.
tag: ""
# A policy's name, and the digest to use in place of the tag.
digests: {}
# The version of the modules, such as 0.2.0, which decides the settings that they are sent. Empty means 0.1.0 for
# digests, and for a tag that is not a version.
moduleVersion: ""
# A Secret of type kubernetes.io/dockerconfigjson in Kubewarden's namespace, with which to pull the modules.
imagePullSecret: ""
# Registries to reach without TLS or without checking their certificate, as host:port.
insecureSources: []
# A registry, and the PEM certificates to trust for it.
sourceAuthorities: {}

# Deny nothing and change nothing, in every policy: each finding is a warning.
trial: false
# Give the rules that only warn for now the action that they will have in a later release, in every policy.
preview: false

# Every policy is on unless it is turned off here. Its README lists its settings.
#   machine-image:
#     enabled: false
#   kubeadm-config:
#     settings:
#       rules: {dropped-field: deny}
policies: {}

# v1beta1 or v1beta2. Empty means the newest that the cluster serves, or v1beta2 where Helm cannot see the cluster.
capiVersion: ""
# Providers are detected where Helm can see the cluster. Name one to decide for it: true, false or an API version.
#   aws: true
#   outscale: v1beta1
providers: {}

# The namespaces to guard; all by default. Kubewarden ignores matchLabels here, so there is none.
namespaceSelector:
  matchExpressions: []

# How long a write waits for a policy before it passes unchecked.
timeoutSeconds: 5

# Where Kubewarden's controller runs. The PolicyServer's pods and ServiceAccount live there.
kubewardenNamespace: kubewarden
# The version of Kubewarden's controller, such as v1.35.0, which decides the PolicyServer's image. Empty means that it is
# read from the controller's Deployment. Set it where Helm cannot see the cluster, as under Argo CD.
kubewardenVersion: ""

auditScanner:
  # Let Kubewarden's audit scanner read Cluster API objects and report on them.
  enabled: true
  serviceAccount: audit-scanner

policyServer:
  # Empty means the image that fits Kubewarden's controller, or that of 1.33 if its version is not known.
  image: ""
  replicas: 2
  # The rest is passed to the PolicyServer as it is.
  requests: {}
  limits: {}
  affinity: {}
  tolerations: []
  env: []
  priorityClassName: ""
  verificationConfig: ""
