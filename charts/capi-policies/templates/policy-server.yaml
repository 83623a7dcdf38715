{{- /* One bad setting stops a whole PolicyServer, so these policies share theirs with no others. */ -}}
apiVersion: policies.kubewarden.io/v1
kind: PolicyServer
metadata:
  name: capi-policies
  labels: {{- include "capi-policies.labels" . | nindent 4 }}
spec:
  image: {{ include "capi-policies.image" . | quote }}
  serviceAccountName: capi-policies
  {{- $sources := pick .Values "imagePullSecret" "insecureSources" "sourceAuthorities" }}
  {{- range $key, $value := merge $sources (omit .Values.policyServer "image") }}
  {{- if $value }}
  {{- dict $key $value | toYaml | nindent 2 }}
  {{- end }}
  {{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: capi-policies
  namespace: {{ .Values.kubewardenNamespace | quote }}
  labels: {{- include "capi-policies.labels" . | nindent 4 }}
