# The chart's values.yaml in 0.1.0, as a user would have copied it.
registry: ""
tag: ""
digests: {}
imagePullSecret: ""
insecureSources: []
sourceAuthorities: {}
trial: false
policies: {}
capiVersion: ""
providers: {}
namespaceSelector:
  matchExpressions: []
timeoutSeconds: 5
kubewardenNamespace: kubewarden
auditScanner:
  enabled: true
  serviceAccount: audit-scanner
policyServer:
  image: ""
  replicas: 2
  requests: {}
  limits: {}
  affinity: {}
  tolerations: []
  env: []
  priorityClassName: ""
  verificationConfig: ""
