{{/*
Makes a key with no value mean its default, as it does for capi-check and the modules. Every template includes this
first. Helm deletes the default of such a key, and a template cannot read values.yaml, so those that are not empty are
repeated here.
*/}}
{{- define "capi-policies.fillValues" -}}
{{- $defaults := dict
  "enabled" true
  "timeoutSeconds" 5
  "kubewardenNamespace" "kubewarden"
  "namespaceSelector" dict
  "auditScanner" (dict "enabled" true "serviceAccount" "audit-scanner")
  "policyServer" (dict "replicas" 2)
}}
{{- include "capi-policies.fill" (dict "values" .Values "defaults" $defaults) }}
{{- end }}

{{/* Removes the nulls from a mapping, and adds the defaults that it then lacks. Takes values and defaults. */}}
{{- define "capi-policies.fill" -}}
{{- range $key := keys .values }}
  {{- if kindIs "invalid" (index $.values $key) }}{{ $_ := unset $.values $key }}{{ end }}
{{- end }}
{{- range $key, $default := .defaults }}
  {{- if not (hasKey $.values $key) }}{{ $_ := set $.values $key $default }}{{ end }}
{{- end }}
{{- /* `global` belongs to the parent chart. */}}
{{- range $key, $value := omit .values "global" }}
  {{- if kindIs "map" $value }}
    {{- include "capi-policies.fill" (dict "values" $value "defaults" (get $.defaults $key | default dict)) }}
  {{- end }}
{{- end }}
{{- end }}

{{/* A value as one line of YAML. JSON leaves DEL and some other characters bare, which YAML refuses or changes. */}}
{{- define "capi-policies.inline" -}}
{{- $text := toJson . }}
{{- range $character := regexFindAll `[\x{7f}-\x{9f}\x{fffe}\x{ffff}]` $text -1 | uniq }}
  {{- $text = replace $character (printf "%+q" $character | trimAll `"`) $text }}
{{- end }}
{{- $text }}
{{- end }}
