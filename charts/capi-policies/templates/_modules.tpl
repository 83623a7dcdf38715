{{/*
The newest release that is no newer than a version. Its file in releases/ says what modules of that version accept.
Takes root and version. Without a version it gives the first release, whose settings every module accepts.
*/}}
{{- define "capi-policies.release" -}}
{{- $releases := (.root.Files.Get "catalog.yaml" | fromYaml).releases }}
{{- $found := first $releases }}
{{- range $release := $releases }}
  {{- if and $.version (ge ((semver $.version).Compare (semver $release)) 0) }}{{ $found = $release }}{{ end }}
{{- end }}
{{- $found }}
{{- end }}

{{/*
The modules that the values name, as YAML. Each policy's name has an `address` and a `release`. A policy that was not
pushed is absent.
*/}}
{{- define "capi-policies.modules" -}}
{{- $catalog := .Files.Get "catalog.yaml" | fromYaml }}
{{- $source := pick .Values "registry" "tag" "digests" "moduleVersion" | deepCopy }}
{{- if not (or $source.tag $source.digests $source.moduleVersion) }}
  {{- /* A packaged chart carries its digests here. In values.yaml, Helm would mix them with those of another push. */}}
  {{- $source = merge $source (.Files.Get "published.yaml" | fromYaml) }}
{{- end }}
{{- $digests := $source.digests | default dict }}

{{- /* 0.1.0 wrote digests with no version. */}}
{{- $version := $source.moduleVersion | default (ternary .Chart.AppVersion (first $catalog.releases) (empty (or $digests $source.tag))) }}
{{- $tag := $source.tag | default (printf "v%s" $version) }}
{{- $tagVersion := regexFind "^v?[0-9]+\\.[0-9]+\\.[0-9]+" ($source.tag | default "") | default $version }}
{{- $digestRelease := include "capi-policies.release" (dict "root" . "version" $version) }}
{{- $tagRelease := include "capi-policies.release" (dict "root" . "version" $tagVersion) }}

{{- /*
`make push` writes a registry and the digests in a fixed order, up to the push that failed, so nothing else is in that
registry. Any other set of digests was chosen by hand, and the other modules are then found by their tag.
*/}}
{{- $order := (.Files.Get (printf "releases/%s.yaml" $digestRelease) | fromYaml).pushOrder }}
{{- $isWrittenByPush := and $source.registry $digests (not $source.tag) }}
{{- range $position, $name := $order }}
  {{- if and (lt $position (len $digests)) (not (hasKey $digests $name)) }}{{ $isWrittenByPush = false }}{{ end }}
{{- end }}

{{- $modules := dict }}
{{- range $name := $catalog.policies }}
  {{- $repository := printf "registry://%s/%s" ($source.registry | default $catalog.registry) $name }}
  {{- if hasKey $digests $name }}
    {{- $_ := set $modules $name (dict "address" (printf "%s@%s" $repository (get $digests $name)) "release" $digestRelease) }}
  {{- else if not $isWrittenByPush }}
    {{- $_ := set $modules $name (dict "address" (printf "%s:%s" $repository $tag) "release" $tagRelease) }}
  {{- end }}
{{- end }}
{{- toYaml $modules }}
{{- end }}

{{/*
Stops an upgrade whose values have lost their registry. Helm forgets all earlier values as soon as it is given one, and
the PolicyServer could then pull no module.
*/}}
{{- define "capi-policies.requireRegistry" -}}
{{- if and .Release.IsUpgrade (not .Values.registry) (.Capabilities.APIVersions.Has "policies.kubewarden.io/v1/ClusterAdmissionPolicy") }}
  {{- range $name, $module := include "capi-policies.modules" . | fromYaml }}
    {{- $installed := dig "spec" "module" "" (lookup "policies.kubewarden.io/v1" "ClusterAdmissionPolicy" "" (print "capi-policies-" $name)) }}
    {{- $old := regexReplaceAll "^registry://|/[^/]*$" $installed "" }}
    {{- $new := regexReplaceAll "^registry://|/[^/]*$" $module.address "" }}
    {{- if and $old (ne $old $new) }}
      {{- fail (printf "the installed modules come from %s, but these values name no registry; give all your values again, such as --values dist/published.yaml, or add --reset-then-reuse-values. To move on purpose, set registry=%s" $old $new) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
