{{- include "capi-policies.fillValues" . }}
{{- if .Values.enabled }}
{{- include "capi-policies.requireRegistry" . }}
{{- $annotations := dict "io.kubewarden.policy.category" "Cluster API" "io.kubewarden.policy.severity" "high" }}
{{- range $name, $policy := (include "capi-policies.plan" . | fromJson).policies }}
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
  {{- include "capi-policies.metadata" (dict "root" $ "annotations" $annotations) | nindent 2 }}
spec:
  policyServer: capi-policies
  module: {{ $policy.module | quote }}
  mutating: {{ $policy.mutating }}
  backgroundAudit: {{ and $policy.audited $.Values.auditScanner.enabled }}
  failurePolicy: Ignore
  matchPolicy: Equivalent
  timeoutSeconds: {{ $.Values.timeoutSeconds }}
  timeoutEvalSeconds: {{ $.Values.timeoutSeconds }}
  settings: {{ include "capi-policies.inline" $policy.settings }}
  matchConditions:
    - name: something-to-judge
      expression: {{ $policy.condition | quote }}
  {{- with $.Values.namespaceSelector.matchExpressions }}
  namespaceSelector:
    matchExpressions: {{ include "capi-policies.inline" . }}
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
    {{- range $kind := . }}
    {{- /* A ClusterClass names each template's API version, and its patches are written for that one. */}}
    {{- range ternary (list .version) .versions (empty $policy.composes) }}
    - {apiVersion: {{ $kind.group }}/{{ . }}, kind: {{ $kind.kind }}}
    {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
