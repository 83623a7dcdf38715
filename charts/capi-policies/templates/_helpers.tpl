{{- define "capi-policies.labels" -}}
app.kubernetes.io/name: capi-policies
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* A ClusterRole and its binding. Takes root, name, account, verb and kinds. */}}
{{- define "capi-policies.access" -}}
{{- $resources := dict }}
{{- range .kinds }}
  {{- $_ := set $resources .group (append (get $resources .group | default list) .resource) }}
{{- end }}
{{- if $resources }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .name }}
  labels: {{- include "capi-policies.labels" .root | nindent 4 }}
rules:
  {{- range $group, $names := $resources }}
  - apiGroups: [{{ $group }}]
    resources: {{ $names | uniq | sortAlpha | toJson }}
    verbs: [{{ $.verb }}]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ .name }}
  labels: {{- include "capi-policies.labels" .root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ .name }}
subjects:
  - kind: ServiceAccount
    name: {{ .account | quote }}
    namespace: {{ .root.Values.kubewardenNamespace | quote }}
{{- end }}
{{- end }}

{{- define "capi-policies.image" -}}
{{- $image := .Values.policyServer.image }}
{{- if and (not $image) (.Capabilities.APIVersions.Has "policies.kubewarden.io/v1/PolicyServer") }}
  {{- $image = dig "spec" "image" "" (lookup "policies.kubewarden.io/v1" "PolicyServer" "" "default") }}
{{- end }}
{{- $image | default "ghcr.io/kubewarden/adm-controller/policy-server:v1.36.0" }}
{{- end }}
