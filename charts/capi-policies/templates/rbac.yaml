{{- include "capi-policies.fillValues" . }}
{{- if .Values.enabled }}
{{- $read := list }}
{{- $listed := list }}
{{- $audited := list }}
{{- range (include "capi-policies.plan" . | fromJson).policies }}
  {{- $read = concat $read (.reads | default list) }}
  {{- $listed = concat $listed (.lists | default list) }}
  {{- if and .audited $.Values.auditScanner.enabled }}{{ $audited = concat $audited .judges }}{{ end }}
{{- end }}
{{- include "capi-policies.access" (dict "root" . "name" "capi-policies" "account" "capi-policies" "verb" "get" "kinds" $read) }}
{{- /* Kubewarden answers a list from a cache that it keeps by watching. */}}
{{- include "capi-policies.access" (dict "root" . "name" "capi-policies-list" "account" "capi-policies" "verb" "list, watch" "kinds" $listed) }}
{{- $scanner := .Values.auditScanner.serviceAccount }}
{{- include "capi-policies.access" (dict "root" . "name" "capi-policies-audit" "account" $scanner "verb" "get, list" "kinds" $audited) }}
{{- end }}
