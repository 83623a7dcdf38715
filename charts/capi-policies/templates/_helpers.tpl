{{/* The labels and annotations of an object. Takes root, and optionally annotations of the object's own. */}}
{{- define "capi-policies.metadata" -}}
{{- $labels := dict
  "app.kubernetes.io/name" "capi-policies"
  "app.kubernetes.io/instance" .root.Release.Name
  "app.kubernetes.io/version" .root.Chart.AppVersion
  "app.kubernetes.io/managed-by" .root.Release.Service
-}}
labels: {{- merge $labels (.root.Values.commonLabels | default dict) | toYaml | nindent 2 }}
{{- with merge dict (.root.Values.commonAnnotations | default dict) (.annotations | default dict) }}
annotations: {{ include "capi-policies.inline" . }}
{{- end }}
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
  {{- include "capi-policies.metadata" (dict "root" .root) | nindent 2 }}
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
  {{- include "capi-policies.metadata" (dict "root" .root) | nindent 2 }}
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
