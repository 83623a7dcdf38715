{{- include "capi-policies.fillValues" . }}
{{- if .Values.enabled }}
{{- /* One bad setting stops a whole PolicyServer, so these policies share theirs with no others. */}}
apiVersion: policies.kubewarden.io/v1
kind: PolicyServer
metadata:
  name: capi-policies
  {{- include "capi-policies.metadata" (dict "root" .) | nindent 2 }}
spec:
  image: {{ (include "capi-policies.image" . | fromJson).image | quote }}
  serviceAccountName: capi-policies
  {{- $sources := pick .Values "imagePullSecret" "insecureSources" "sourceAuthorities" }}
  {{- range $key, $value := merge $sources (omit .Values.policyServer "image") }}
  {{- if $value }}
  {{ $key }}: {{ include "capi-policies.inline" $value }}
  {{- end }}
  {{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: capi-policies
  namespace: {{ .Values.kubewardenNamespace | quote }}
  {{- include "capi-policies.metadata" (dict "root" .) | nindent 2 }}
{{- end }}
