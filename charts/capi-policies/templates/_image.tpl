{{/*
The PolicyServer's image, as JSON with the keys `image` and `remark`, which the notes print.

Kubewarden wants its controller and its servers at one version. A newer server can be broken outright: from 1.35 it
denies every look-up unless the controller writes `hostCapabilities`, which older controllers do not. An older server
ignores that key, so with no knowledge of the controller the oldest one that runs the modules is taken.
*/}}
{{- define "capi-policies.image" -}}
{{- $oldest := "v1.33.1" }}
{{- $image := .Values.policyServer.image }}
{{- $remark := "" }}
{{- if not $image }}
  {{- $seesKubewarden := .Capabilities.APIVersions.Has "policies.kubewarden.io/v1/PolicyServer" }}
  {{- $controller := dict }}
  {{- if .Values.kubewardenVersion }}
    {{- $controller = dict "version" (print "v" (trimPrefix "v" .Values.kubewardenVersion)) }}
  {{- else if $seesKubewarden }}
    {{- $controller = include "capi-policies.controller" . | fromJson }}
  {{- end }}
  {{- $default := dict }}
  {{- if $seesKubewarden }}
    {{- with lookup "policies.kubewarden.io/v1" "PolicyServer" "" "default" }}
      {{- $default = include "capi-policies.program" (dict "image" .spec.image "object" .) | fromJson }}
    {{- end }}
  {{- end }}

  {{- if $controller.version }}
    {{- $version := semver $controller.version }}
    {{- if semverCompare "<1.33.0-0" $controller.version }}
      {{- fail (printf "these policies need Kubewarden 1.33 or later, and its controller is %s; upgrade Kubewarden first" $controller.version) }}
    {{- end }}
    {{- if hasPrefix (printf "v%d.%d." $version.Major $version.Minor) ($default.version | default "") }}
      {{- $image = $default.image }}
    {{- else }}
      {{- $image = include "capi-policies.imageBeside" $controller }}
    {{- end }}
  {{- else if $default.image }}
    {{- $image = $default.image }}
    {{- $remark = "The version of Kubewarden's controller is not known, so this is the image of the PolicyServer `default`." }}
  {{- else }}
    {{- $image = include "capi-policies.imageBeside" (dict "version" $oldest) }}
    {{- $remark = "The version of Kubewarden's controller is not known, so this is the oldest image that runs the policies." }}
  {{- end }}
{{- end }}
{{- toJson (dict "image" $image "remark" $remark) }}
{{- end }}

{{/* Kubewarden's controller as a program, or an empty mapping if Helm cannot see it. */}}
{{- define "capi-policies.controller" -}}
{{- $found := "{}" }}
{{- range $deployment := (lookup "apps/v1" "Deployment" .Values.kubewardenNamespace "").items }}
  {{- $labels := $deployment.metadata.labels | default dict }}
  {{- if and (eq (get $labels "app.kubernetes.io/part-of") "kubewarden") (eq (get $labels "app.kubernetes.io/component") "controller") }}
    {{- $image := (first $deployment.spec.template.spec.containers).image }}
    {{- $found = include "capi-policies.program" (dict "image" $image "object" $deployment) }}
  {{- end }}
{{- end }}
{{- $found }}
{{- end }}

{{/*
A program, as JSON with its `image`, that image's `repository`, and a `version` such as v1.34.0 if it can be told. Takes
image and object, whose version label stands in for the tag of an image that is named only by its digest.
*/}}
{{- define "capi-policies.program" -}}
{{- $name := first (splitList "@" .image) }}
{{- $tag := regexFind ":[^:/]+$" $name }}
{{- $text := trimPrefix ":" $tag | default (get (.object.metadata.labels | default dict) "app.kubernetes.io/version") }}
{{- $version := regexFind `^v?[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$` $text | trimPrefix "v" }}
{{- toJson (dict "image" .image "repository" (trimSuffix $tag $name) "version" (and $version (print "v" $version))) }}
{{- end }}

{{/* The server's image that was released with a controller, in the controller's registry. Takes a program. */}}
{{- define "capi-policies.imageBeside" -}}
{{- /* The images moved in 1.36. */}}
{{- $folder := ternary "ghcr.io/kubewarden" "ghcr.io/kubewarden/adm-controller" (semverCompare "<1.36.0-0" .version) }}
{{- if regexMatch "/(kubewarden-)?controller$" (.repository | default "") }}{{ $folder = dir .repository }}{{ end }}
{{- printf "%s/policy-server:%s" $folder .version }}
{{- end }}
