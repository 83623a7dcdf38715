{{/*
Removes from a mapping of settings what a JSON Schema does not accept, since one unknown setting stops the whole
PolicyServer. Takes settings, schema, path and removed, a dict that gains a key for each thing that was removed.
*/}}
{{- define "capi-policies.removeUnknown" -}}
{{- range $key := keys .settings }}
  {{- $value := get $.settings $key }}
  {{- $schema := get $.schema.properties $key }}
  {{- $path := print $.path $key }}
  {{- if not $schema }}
    {{- $_ := unset $.settings $key }}
    {{- $_ := set $.removed $path true }}
  {{- else if kindIs "map" $value }}
    {{- include "capi-policies.removeUnknown" (dict "settings" $value "schema" $schema "path" (print $path ".") "removed" $.removed) }}
  {{- else if kindIs "slice" $value }}
    {{- $accepted := list }}
    {{- range $item := $value }}
      {{- if regexMatch $schema.items.pattern $item }}
        {{- $accepted = append $accepted $item }}
      {{- else }}
        {{- $_ := set $.removed (printf "%s: %s" $path $item) true }}
      {{- end }}
    {{- end }}
    {{- $_ := set $.settings $key $accepted }}
  {{- else if or (and $schema.enum (not (has $value $schema.enum))) (not (regexMatch ($schema.pattern | default "") (toString $value))) }}
    {{- $_ := unset $.settings $key }}
    {{- $_ := set $.removed (printf "%s: %v" $path $value) true }}
  {{- end }}
{{- end }}
{{- end }}

{{/* A policy's settings as YAML: the user's, with what the chart adds. Takes root, name, schema and providers. */}}
{{- define "capi-policies.settings" -}}
{{- $values := get (.root.Values.policies | default dict) .name | default dict }}
{{- $settings := deepCopy ($values.settings | default dict) }}
{{- range $switch := list "trial" "preview" }}
  {{- if get $.root.Values $switch }}{{ $_ := set $settings $switch true }}{{ end }}
{{- end }}
{{- if and .providers (hasKey .schema.properties "installedProviders") }}
  {{- $_ := set $settings "installedProviders" (concat .providers ($settings.installedProviders | default list) | uniq | sortAlpha) }}
{{- end }}
{{- toYaml $settings }}
{{- end }}
