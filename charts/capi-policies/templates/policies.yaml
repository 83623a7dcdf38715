{{- range $name, $policy := (include "capi-policies.plan" . | fromYaml).policies }}
{{- $resources := dict }}
{{- range $policy.judges }}
  {{- $api := printf "%s/%s" .group .version }}
  {{- $_ := set $resources $api (append (get $resources $api | default list) .resource) }}
{{- end }}
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: capi-policies-{{ $name }}
  labels: {{- include "capi-policies.labels" $ | nindent 4 }}
  annotations:
    io.kubewarden.policy.category: Cluster API
    io.kubewarden.policy.severity: high
spec:
  policyServer: capi-policies
  module: {{ $policy.module | quote }}
  mutating: {{ $policy.mutating }}
  backgroundAudit: {{ and $policy.audited $.Values.auditScanner.enabled }}
  failurePolicy: Ignore
  matchPolicy: Equivalent
  timeoutSeconds: {{ $.Values.timeoutSeconds }}
  timeoutEvalSeconds: {{ $.Values.timeoutSeconds }}
  settings: {{ toJson $policy.settings }}
  matchConditions:
    - name: something-to-judge
      expression: {{ $policy.condition | quote }}
  {{- with $.Values.namespaceSelector.matchExpressions }}
  namespaceSelector:
    matchExpressions: {{- toYaml . | nindent 6 }}
  {{- end }}
  rules:
    {{- range $api, $names := $resources }}
    - apiGroups: [{{ dir $api }}]
      apiVersions: [{{ base $api }}]
      resources: {{ toJson $names }}
      operations: {{ toJson $policy.operations }}
    {{- end }}
  {{- with $policy.reads }}
  contextAwareResources:
    {{- range . }}
    - {apiVersion: {{ .group }}/{{ .version }}, kind: {{ .kind }}}
    {{- end }}
  {{- end }}
{{- end }}
