{{/*
The kinds of a release that this cluster has, each with one API version, as YAML. Takes root and kinds. A rule for an
absent CRD would make the audit scanner skip the whole policy, and a grant names an exact version.
*/}}
{{- define "capi-policies.kinds" -}}
{{- $values := .root.Values }}
{{- $served := dict }}
{{- $seenProviders := dict }}
{{- range $id, $kind := .kinds }}
  {{- range $version := reverse $kind.versions }}
    {{- if $.root.Capabilities.APIVersions.Has (printf "%s/%s/%s" $kind.group $version $kind.kind) }}
      {{- $_ := set $served $id $version }}
      {{- $_ := set $seenProviders $kind.provider true }}
    {{- end }}
  {{- end }}
{{- end }}
{{- $firstRelease := first (.root.Files.Get "catalog.yaml" | fromYaml).releases }}
{{- $firstKinds := (.root.Files.Get (printf "releases/%s.yaml" $firstRelease) | fromYaml).kinds }}
{{- $kinds := dict }}
{{- range $id, $kind := .kinds }}
  {{- $choice := toString (get ($values.providers | default dict) $kind.provider) }}
  {{- if $kind.builtIn }}
    {{- /* A cluster that has Cluster API without the kubeadm providers must not get their rules. */}}
    {{- $choice = ternary "" "true" (hasKey $seenProviders "core") }}
    {{- if and $values.capiVersion (or $choice (hasKey $served $id)) }}{{ $choice = $values.capiVersion }}{{ end }}
  {{- end }}
  {{- $version := get $served $id }}
  {{- if eq $choice "false" }}
    {{- $version = "" }}
  {{- else if and $choice (or $version (not (hasKey $seenProviders $kind.provider))) }}
    {{- /* `true` keeps the version that it first meant, since an older provider would not serve a later one. */}}
    {{- $version = $version | default (first (get $firstKinds $id | default $kind).versions) }}
    {{- /* A provider's kinds need not all have the chosen version. */}}
    {{- if has $choice $kind.versions }}{{ $version = $choice }}{{ end }}
  {{- end }}
  {{- if has $version $kind.versions }}
    {{- $_ := set $kinds $id (merge (dict "version" $version) $kind) }}
  {{- end }}
{{- end }}
{{- toYaml $kinds }}
{{- end }}
