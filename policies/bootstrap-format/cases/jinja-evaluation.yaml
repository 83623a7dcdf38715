# Jinja that parses, and what it then does.

- rule: undefined-jinja
  object: &config
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata: {name: worker}
    spec: {joinConfiguration: {nodeRegistration: {name: "{{ ds.meta_data.local-hostname }}"}}}
  expect: {verdict: warn, mentions: [nodeRegistration.name, minus sign]}
  passesWith: {object: {spec: {joinConfiguration: {nodeRegistration: {name: "{{ ds.meta_data.local_hostname }}"}}}}}

- name: names, filters and tests that stop rendering
  settings: &preview {preview: true}
  object:
    <<: *config
    spec:
      files: [{path: /a, content: "a\n{{ cluster.name }}\n"}]
      preKubeadmCommands: ["echo {{ v1.region | b64encode }}", "echo {{ v1.region is match('a') }}"]
  expect: {verdict: deny, mentions: ["line 2: a Jinja tag uses a variable", uses a filter, uses a test]}

- name: a name that is only printed warns
  settings: *preview
  object: {<<: *config, spec: {preKubeadmCommands: ["echo {{ cluster_name }}", "echo {{ v1.hostname }}"]}}
  expect: {verdict: warn, mentions: [uses a variable, v1 lacks, CI_MISSING_JINJA_VAR], never: [cluster_name]}

- name: but kubeadm refuses it as a node's name
  settings: *preview
  object: {<<: *config, spec: &node-name {joinConfiguration: {nodeRegistration: {name: "{{ hostname }}"}}}}
  expect: {verdict: deny, mentions: [CI_MISSING_JINJA_VAR]}

- name: unless a command edits kubeadm's file
  settings: *preview
  object: {<<: *config, spec: {<<: *node-name, preKubeadmCommands: [sed -i s/CI_.*/a/ /run/kubeadm/kubeadm-join-config.yaml]}}
  expect: &warned {verdict: warn, mentions: [undefined-jinja]}

- name: a fault that only some machines reach warns
  settings: *preview
  object: {<<: *config, spec: {preKubeadmCommands: ["echo {% if v1.distro == 'rhel' %}{{ a.b }}{% endif %}"]}}
  expect: *warned

- name: a file from a Secret may set the variable
  settings: *preview
  object: {<<: *config, spec: {files: [{path: /a, contentFrom: {secret: {name: a, key: b}}}], preKubeadmCommands: ["echo {{ a.b }}"]}}
  expect: *warned

- name: names that are set, guarded or given a default pass
  settings: *preview
  object:
    <<: *config
    spec:
      files: [{path: /a, content: "{% set meta = ds.meta_data %}a\n"}]
      preKubeadmCommands:
        - "echo {{ meta.hostname }} {{ zone | default('a') }} {{ v1['local-hostname'] }} {{ v1.get('a') }} {{ sys_info.dist }}"
        - "echo {% if site is defined %}{{ site.name }}{% endif %} {{ site is defined and site.name }}"
        - "echo {% for key in v1.public_ssh_keys %}{{ loop.index }} {{ key }}{% endfor %}"
  expect: &allowed {verdict: allow}

- name: a block may span commands
  settings: *preview
  object: {<<: *config, spec: {preKubeadmCommands: ["true {% if site is defined %}", "echo {{ site.name }}", "true {% endif %}"]}}
  expect: *allowed

- name: repairing the syntax does not make an undefined name new
  settings: *preview
  oldObject: {<<: *config, spec: {preKubeadmCommands: ["echo {{ .A }}"], postKubeadmCommands: ["echo {{ a.b }}"]}}
  object: {<<: *config, spec: {postKubeadmCommands: ["echo {{ a.b }}"]}}
  expect: *warned

- name: nothing is evaluated where the provider keeps Jinja from running
  settings: *preview
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: servers}
    spec:
      machineTemplate: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: NutanixMachineTemplate, name: a}}}
      kubeadmConfigSpec: {files: [{path: /a, content: "{{ a.b }}"}, &raw {path: /b, content: "{% raw %}{{.Name}}{% endraw %}"}]}
  expect: *allowed

# Quotes

- name: single quotes are doubled in a value of kubeadm's that starts with a tag
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {name: "{{ ds.meta_data['hostname'] }}"}}}}
  expect: {verdict: deny, mentions: [broken-jinja, use double quotes]}

- name: they are not in a value that starts with text
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {name: "n-{{ ds.meta_data['hostname'] }}"}}}}
  expect: *allowed

- name: doubled quotes that still parse change the tag's meaning
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {name: "{{ v1.public_ssh_keys | join('-') }}"}}}}
  expect: {verdict: warn, mentions: [use double quotes]}

- name: a path passes through Jinja too
  object: {<<: *config, spec: {files: [{path: "/etc/{{.Name}}.conf"}]}}
  expect: {verdict: deny, mentions: ["broken-jinja: spec.files[0].path"]}

- name: a backslash that is printed into a command
  settings: *preview
  object: {<<: *config, spec: {preKubeadmCommands: ['echo {{ ''\d'' }}']}}
  expect: {verdict: deny, mentions: [prints a backslash]}

# White space

- name: a block tag at a file's end merges the next file into it
  settings: *preview
  object: {<<: *config, spec: {files: [*raw]}}
  expect: {verdict: deny, mentions: [the next file is merged]}

- name: a statement on the first line indents the second
  settings: *preview
  object: {<<: *config, spec: {files: [{path: /a, content: "{% set a = 1 %}\nb: {{ a }}\nc: 2\n"}]}}
  expect: {verdict: deny, mentions: [broken-user-data, drops the whole config]}

- name: a block tag at a line's end joins two lines
  settings: *preview
  object: {<<: *config, spec: {files: [{path: /a, content: "n={% raw %}${#a[@]}{% endraw %}\necho $n\n"}]}}
  expect: {verdict: warn, mentions: [altered-value, joined]}

- name: raw on the first line puts a blank line before the interpreter
  object: {<<: *config, spec: {files: [{path: /a, content: "{% raw %}\n#!/bin/bash\necho ${#a}\n{% endraw %}\n"}]}}
  expect: {verdict: warn, mentions: [no longer on the first line]}

- name: a file in which every line follows a tag is indented evenly
  settings: *preview
  object: {<<: *config, spec: {files: [{path: /a, content: "{% if v1.distro == 'ubuntu' %}\napt\n{% else %}\ndnf\n{% endif %}\n"}]}}
  expect: *allowed

- name: a file that breaks only on some machines warns
  settings: *preview
  object: {<<: *config, spec: {files: [{path: /a, content: "{% if v1.region %}\na\nb\n{% endif %}\n"}]}}
  expect: {verdict: warn, mentions: [broken-user-data]}
