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

{{/*
What to send a policy, as JSON. `settings` are the user's, with what the chart adds, and `unsent` lists what the module
would refuse. Takes root, name and release.
*/}}
{{- define "capi-policies.settings" -}}
{{- $policy := get .release.policies .name }}
{{- $values := get (.root.Values.policies | default dict) .name | default dict }}
{{- $settings := deepCopy ($values.settings | default dict) }}
{{- range $switch := list "trial" "preview" }}
  {{- if get $.root.Values $switch }}{{ $_ := set $settings $switch true }}{{ end }}
{{- end }}
{{- if and .release.providers (hasKey $policy.schema.properties "installedProviders") }}
  {{- $_ := set $settings "installedProviders" (concat .release.providers ($settings.installedProviders | default list) | uniq | sortAlpha) }}
{{- end }}
{{- $removed := dict }}
{{- include "capi-policies.removeUnknown" (dict "settings" $settings "schema" $policy.schema "path" "" "removed" $removed) }}

{{- /* A module has its own copy of the rules that it runs for others, so its own release says what those accept. */}}
{{- $others := dict }}
{{- range $other := $policy.composes }}
  {{- $_ := set $others $other false }}
  {{- if include "capi-policies.isEnabled" (dict "root" $.root "name" $other) }}
    {{- $_ := set $others $other (include "capi-policies.settings" (dict "root" $.root "name" $other "release" $.release) | fromJson).settings }}
  {{- end }}
{{- end }}
{{- if $others }}{{ $_ := set $settings "policies" $others }}{{ end }}
{{- toJson (dict "settings" $settings "unsent" (keys $removed | sortAlpha)) }}
{{- end }}

{{/* Text if the values leave a policy on, and nothing if they turn it off. Takes root and name. */}}
{{- define "capi-policies.isEnabled" -}}
{{- if dig "enabled" true (get (.root.Values.policies | default dict) .name | default dict) }}true{{ end }}
{{- end }}
