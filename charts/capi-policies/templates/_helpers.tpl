{{- define "capi-policies.labels" -}}
app.kubernetes.io/name: capi-policies
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/*
The kinds that this cluster has, each with one API version, as YAML. A rule for an absent CRD would make the audit
scanner skip the whole policy, and a grant names an exact version.
*/}}
{{- define "capi-policies.kinds" -}}
{{- $catalog := .Files.Get "catalog.yaml" | fromYaml }}
{{- $served := dict }}
{{- $seenProviders := dict }}
{{- range $id, $kind := $catalog.kinds }}
  {{- range $version := reverse $kind.versions }}
    {{- if $.Capabilities.APIVersions.Has (printf "%s/%s/%s" $kind.group $version $kind.kind) }}
      {{- $_ := set $served $id $version }}
      {{- $_ := set $seenProviders $kind.provider true }}
    {{- end }}
  {{- end }}
{{- end }}
{{- $kinds := dict }}
{{- range $id, $kind := $catalog.kinds }}
  {{- $choice := toString (get ($.Values.providers | default dict) $kind.provider) }}
  {{- if $kind.builtIn }}
    {{- /* A cluster that has Cluster API without the kubeadm providers must not get their rules. */}}
    {{- $choice = ternary "" "true" (hasKey $seenProviders "core") }}
    {{- if and $.Values.capiVersion (or $choice (hasKey $served $id)) }}{{ $choice = $.Values.capiVersion }}{{ end }}
  {{- end }}
  {{- $version := get $served $id }}
  {{- if eq $choice "false" }}
    {{- $version = "" }}
  {{- else if and $choice (or $version (not (hasKey $seenProviders $kind.provider))) }}
    {{- $version = ternary ($version | default (first $kind.versions)) $choice (eq $choice "true") }}
  {{- end }}
  {{- if $version }}
    {{- $_ := set $kinds $id (set $kind "version" $version) }}
  {{- end }}
{{- end }}
{{- toYaml $kinds }}
{{- end }}

{{/* The enabled policies as YAML: their catalog entries with settings, and with only this cluster's kinds. */}}
{{- define "capi-policies.policies" -}}
{{- $catalog := .Files.Get "catalog.yaml" | fromYaml }}
{{- $kinds := include "capi-policies.kinds" . | fromYaml }}
{{- $policies := dict }}
{{- range $name, $policy := $catalog.policies }}
  {{- $values := get ($.Values.policies | default dict) $name | default dict }}
  {{- if dig "enabled" true $values }}
    {{- $settings := deepCopy ($values.settings | default dict) }}
    {{- if $.Values.trial }}{{ $_ := set $settings "trial" true }}{{ end }}
    {{- if not (dig "lookups" true $settings) }}{{ $_ := set $policy "reads" list }}{{ end }}
    {{- range $use := list "judges" "reads" }}
      {{- $present := list }}
      {{- range $id := get $policy $use }}
        {{- with get $kinds $id }}{{ $present = append $present . }}{{ end }}
      {{- end }}
      {{- $_ := set $policy $use $present }}
    {{- end }}
    {{- $module := printf "registry://%s/%s" ($.Values.registry | default $catalog.registry) $name }}
    {{- $digest := get ($.Values.digests | default dict) $name }}
    {{- $tag := $.Values.tag | default (printf "v%s" $.Chart.AppVersion) }}
    {{- $_ := set $policy "module" (ternary (printf "%s:%s" $module $tag) (printf "%s@%s" $module $digest) (empty $digest)) }}
    {{- if $policy.judges }}{{ $_ := set $policies $name (set $policy "settings" $settings) }}{{ end }}
  {{- end }}
{{- end }}
{{- toYaml $policies }}
{{- end }}

{{/* A ClusterRole and its binding. Takes root, name, account, verb and kinds. */}}
{{- define "capi-policies.access" -}}
{{- $resources := dict }}
{{- range .kinds }}
  {{- $_ := set $resources .group (append (get $resources .group | default list) .resource) }}
{{- end }}
{{- if $resources }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .name }}
  labels: {{- include "capi-policies.labels" .root | nindent 4 }}
rules:
  {{- range $group, $names := $resources }}
  - apiGroups: [{{ $group }}]
    resources: {{ $names | uniq | sortAlpha | toJson }}
    verbs: [{{ $.verb }}]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ .name }}
  labels: {{- include "capi-policies.labels" .root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ .name }}
subjects:
  - kind: ServiceAccount
    name: {{ .account | quote }}
    namespace: {{ .root.Values.kubewardenNamespace | quote }}
{{- end }}
{{- end }}

{{- define "capi-policies.image" -}}
{{- $image := .Values.policyServer.image }}
{{- if and (not $image) (.Capabilities.APIVersions.Has "policies.kubewarden.io/v1/PolicyServer") }}
  {{- $image = dig "spec" "image" "" (lookup "policies.kubewarden.io/v1" "PolicyServer" "" "default") }}
{{- end }}
{{- $image | default "ghcr.io/kubewarden/adm-controller/policy-server:v1.36.0" }}
{{- end }}
