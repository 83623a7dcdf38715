{{/*
What to install, as YAML.
  policies:  each one's entry in its module's release, with only this cluster's kinds. It also has its `module`, its
             `release`, its `settings`, and the list `unsent` of the settings that its module does not know.
  missing:   the names of the enabled policies that have no module.
  providers: the providers that this cluster has, with `core` and `kubeadm`.
*/}}
{{- define "capi-policies.plan" -}}
{{- $modules := include "capi-policies.modules" . | fromYaml }}
{{- $releases := dict }}
{{- $providers := list }}
{{- range $module := $modules }}
  {{- if not (hasKey $releases $module.release) }}
    {{- $release := $.Files.Get (printf "releases/%s.yaml" $module.release) | fromYaml }}
    {{- $_ := set $release "kinds" (include "capi-policies.kinds" (dict "root" $ "kinds" $release.kinds) | fromYaml) }}
    {{- $_ := set $release "providers" list }}
    {{- range $release.kinds }}
      {{- $providers = append $providers .provider }}
      {{- if not .builtIn }}{{ $_ := set $release "providers" (append $release.providers .provider) }}{{ end }}
    {{- end }}
    {{- $_ := set $releases $module.release $release }}
  {{- end }}
{{- end }}

{{- $policies := dict }}
{{- $missing := list }}
{{- range $name := (.Files.Get "catalog.yaml" | fromYaml).policies }}
  {{- $module := get $modules $name }}
  {{- $release := and $module (get $releases $module.release) }}
  {{- $policy := and $release (get $release.policies $name) }}
  {{- if not (dig "enabled" true (get ($.Values.policies | default dict) $name | default dict)) }}
  {{- else if not $policy }}
    {{- $missing = append $missing $name }}
  {{- else }}
    {{- $settings := include "capi-policies.settings" (dict "root" $ "name" $name "schema" $policy.schema "providers" $release.providers) | fromYaml }}
    {{- $removed := dict }}
    {{- include "capi-policies.removeUnknown" (dict "settings" $settings "schema" $policy.schema "path" "" "removed" $removed) }}
    {{- $entry := omit $policy "schema" }}
    {{- if not (dig "lookups" true $settings) }}{{ $_ := set $entry "reads" list }}{{ end }}
    {{- range $use := list "judges" "reads" }}
      {{- $present := list }}
      {{- range $id := get $entry $use }}
        {{- with get $release.kinds $id }}{{ $present = append $present . }}{{ end }}
      {{- end }}
      {{- $_ := set $entry $use $present }}
    {{- end }}
    {{- if $entry.judges }}
      {{- $_ := set $entry "module" $module.address }}
      {{- $_ := set $entry "release" $module.release }}
      {{- $_ := set $entry "settings" $settings }}
      {{- $_ := set $entry "unsent" (keys $removed | sortAlpha) }}
      {{- $_ := set $policies $name $entry }}
    {{- end }}
  {{- end }}
{{- end }}
{{- toYaml (dict "policies" $policies "missing" (sortAlpha $missing) "providers" ($providers | uniq | sortAlpha)) }}
{{- end }}
