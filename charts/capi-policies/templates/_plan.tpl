{{/*
What to install, as JSON, since Helm's YAML functions fail silently on some characters that a setting may hold.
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
  {{- if not (include "capi-policies.isEnabled" (dict "root" $ "name" $name)) }}
  {{- else if not $policy }}
    {{- $missing = append $missing $name }}
  {{- else }}
    {{- $sent := include "capi-policies.settings" (dict "root" $ "name" $name "release" $release) | fromJson }}
    {{- $entry := omit $policy "schema" }}
    {{- if not (dig "lookups" true $sent.settings) }}{{ $entry = omit $entry "reads" "lists" }}{{ end }}
    {{- if not (dig "listClusters" true $sent.settings) }}{{ $entry = omit $entry "lists" }}{{ end }}
    {{- range $use := list "judges" "reads" "lists" }}
      {{- $present := list }}
      {{- range $id := get $entry $use | default list }}
        {{- with get $release.kinds $id }}{{ $present = append $present . }}{{ end }}
      {{- end }}
      {{- $_ := set $entry $use $present }}
    {{- end }}
    {{- if $entry.judges }}
      {{- $_ := set $entry "module" $module.address }}
      {{- $_ := set $entry "release" $module.release }}
      {{- $_ := set $entry "settings" $sent.settings }}
      {{- $_ := set $entry "unsent" $sent.unsent }}
      {{- $_ := set $policies $name $entry }}
    {{- end }}
  {{- end }}
{{- end }}
{{- toJson (dict "policies" $policies "missing" (sortAlpha $missing) "providers" ($providers | uniq | sortAlpha)) }}
{{- end }}
