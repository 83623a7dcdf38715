# Each rule's example, and its edges.

- rule: cloud-init-key
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: {name: worker}}
    spec: {format: ignition, bootCommands: [modprobe br_netfilter]}
  expect: {verdict: deny, mentions: ["spec.bootCommands"]}
  passesWith: {object: {spec: {bootCommands: null, preKubeadmCommands: [modprobe br_netfilter]}}}

- rule: ignition-jinja
  object: {<<: *config, spec: {format: ignition, joinConfiguration: {nodeRegistration: {name: "{{ v1.local_hostname }}"}}}}
  expect: {verdict: deny, mentions: ["nodeRegistration.name"]}
  passesWith: {object: {spec: {joinConfiguration: {nodeRegistration: {name: "${HOSTNAME}"}}, preKubeadmCommands: ["envsubst < /etc/kubeadm.yml > /tmp/k && mv /tmp/k /etc/kubeadm.yml"]}}}

- rule: unsubstituted-variable
  object: {<<: *config, spec: {format: ignition, joinConfiguration: {nodeRegistration: {name: "${HOSTNAME}"}}}}
  expect: {verdict: deny, mentions: ["envsubst"]}
  passesWith: {object: {spec: {preKubeadmCommands: ["envsubst < /etc/kubeadm.yml > /tmp/k && mv /tmp/k /etc/kubeadm.yml"]}}}

- rule: file-mode
  object: {<<: *config, spec: {format: ignition, files: [{path: /opt/run.sh, permissions: "755"}]}}
  expect: {verdict: deny, mentions: ["\"0755\""]}
  passesWith: {object: {spec: {files: [{path: /opt/run.sh, permissions: "0755"}]}}}

- rule: relative-path
  object: {<<: *config, spec: {format: ignition, files: [{path: etc/motd, permissions: "0644"}]}}
  expect: {verdict: deny, mentions: ["spec.files[0].path"]}
  passesWith: {object: {spec: {files: [{path: /etc/motd, permissions: "0644"}]}}}

- rule: invalid-base64
  object:
    <<: *config
    spec: {format: ignition, files: [{path: /etc/motd, permissions: "0644", encoding: base64, content: Hello!}]}
  expect: {verdict: warn, mentions: ["spec.files[0].content"], never: ["Hello"]}
  passesWith: {object: {spec: {files: [{path: /etc/motd, permissions: "0644", encoding: base64, content: SGVsbG8h}]}}}

- rule: path-collision
  object: {<<: *config, spec: {format: ignition, files: [{path: /etc/kubeadm.sh, permissions: "0700"}]}}
  expect: {verdict: deny, mentions: ["Cluster API writes"]}
  passesWith: {object: {spec: {files: [{path: /etc/prepare.sh, permissions: "0700"}]}}}

- rule: partition-layout
  object: {<<: *config, spec: {format: ignition, diskSetup: {partitions: [{device: /dev/vdb, layout: true}]}}}
  expect: {verdict: deny, mentions: ["partitions[0].layout"]}
  passesWith: {object: {spec: {diskSetup: null, ignition: {containerLinuxConfig: {additionalConfig: "storage:\n  disks:\n    - {device: /dev/vdb, partitions: [{number: 1}]}\n"}}}}}

- rule: missing-overwrite
  object: {<<: *config, spec: {format: ignition, diskSetup: {filesystems: [{device: /dev/vdb, filesystem: ext4, label: data}]}}}
  expect: {verdict: deny, mentions: ["filesystems[0].overwrite"]}
  passesWith: {object: {spec: {diskSetup: {filesystems: [{device: /dev/vdb, filesystem: ext4, label: data, overwrite: false}]}}}}

- rule: invalid-filesystem
  object:
    <<: *config
    spec: {format: ignition, diskSetup: {filesystems: [{device: /dev/vdb, filesystem: ext3, label: data, overwrite: false}]}}
  expect: {verdict: deny, mentions: ["\"ext3\""]}
  passesWith: {object: {spec: {diskSetup: {filesystems: [{device: /dev/vdb, filesystem: ext4, label: data, overwrite: false}]}}}}

- rule: mount-source
  object:
    <<: *config
    spec:
      format: ignition
      diskSetup: {filesystems: [{device: /dev/vdb, filesystem: ext4, label: data, overwrite: false}]}
      mounts: [[LABEL=data, /var/lib/data]]
  expect: {verdict: deny, mentions: ["the label alone, \"data\""]}
  passesWith: {object: {spec: {mounts: [[data, /var/lib/data]]}}}

- rule: mount-path
  object:
    <<: *config
    spec:
      format: ignition
      diskSetup: {filesystems: [{device: /dev/vdb, filesystem: ext4, label: data, overwrite: false}]}
      mounts: [[data, /var/lib/my-data]]
  expect: {verdict: deny, mentions: ["spec.mounts[0][1]"]}
  passesWith: {object: {spec: {mounts: [[data, /var/lib/my_data]]}}}

- rule: fstab-columns
  object:
    <<: *config
    spec:
      format: ignition
      diskSetup: {filesystems: [{device: /dev/vdb, filesystem: ext4, label: data, overwrite: false}]}
      mounts: [[data, /var/lib/data, ext4, noatime]]
  expect: {verdict: warn, mentions: ["spec.mounts[0][2]"]}
  passesWith: {object: {spec: {mounts: [[data, /var/lib/data, noatime]]}}}

- rule: duplicate-user
  object: {<<: *config, spec: {format: ignition, users: [{name: ops, groups: wheel}, {name: ops, shell: /bin/bash}]}}
  expect: {verdict: deny, mentions: ["spec.users[1].name"]}
  passesWith: {object: {spec: {users: [{name: ops, groups: wheel, shell: /bin/bash}]}}}

- rule: altered-user
  object: {<<: *config, spec: {format: ignition, users: [{name: ops, groups: "wheel,docker"}]}}
  expect: {verdict: warn, mentions: ["spec.users[0].groups"]}
  passesWith: {object: {spec: {users: [{name: ops, groups: "wheel, docker"}]}}}

- rule: altered-ntp
  object: {<<: *config, spec: {format: ignition, ntp: {servers: [time.example.com]}}}
  expect: {verdict: warn, mentions: ["spec.ntp.enabled"]}
  passesWith: {object: {spec: {ntp: {enabled: true}}}}

- rule: invalid-additional-config
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd:
              units:
                - name: fstrim
                  enabled: true
  expect: {verdict: deny, mentions: ["line 3: a unit's name"]}
  passesWith: {object: {spec: {ignition: {containerLinuxConfig: {additionalConfig: "systemd:\n  units:\n    - name: fstrim.timer\n      enabled: true\n"}}}}}

- rule: unknown-additional-key
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd:
              units:
                - name: fstrim.timer
                  enabeld: true
  expect: {verdict: warn, mentions: ["line 4: \"enabeld\""]}
  passesWith: {object: {spec: {ignition: {containerLinuxConfig: {additionalConfig: "systemd:\n  units:\n    - name: fstrim.timer\n      enabled: true\n"}}}}}

- rule: strict-additional-config
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          strict: true
          additionalConfig: |
            storage:
              directories:
                - path: /opt/bin
  expect: {verdict: deny, mentions: ["a missing mode"]}
  passesWith: {object: {spec: {ignition: {containerLinuxConfig: {additionalConfig: "storage:\n  directories:\n    - path: /opt/bin\n      mode: 0755\n"}}}}}

- rule: replaced-config
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            ignition:
              config:
                replace: {source: "https://example.com/node.ign"}
  expect: {verdict: warn, mentions: ["use append"]}
  passesWith: {object: {spec: {ignition: {containerLinuxConfig: {additionalConfig: "ignition:\n  config:\n    append: [{source: \"https://example.com/node.ign\"}]\n"}}}}}

- rule: broken-jinja
  object: {<<: *config, spec: {postKubeadmCommands: ["docker ps --format '{{.Names}}'"]}}
  expect: {verdict: deny, mentions: ["spec.postKubeadmCommands[0]"], never: ["Names"]}
  passesWith: {object: {spec: {postKubeadmCommands: ["docker ps --format '{% raw %}{{.Names}}{% endraw %}'"]}}}

- rule: ignition-idiom
  object: {<<: *config, spec: {joinConfiguration: {nodeRegistration: {name: "${COREOS_EC2_HOSTNAME}"}}}}
  expect: {verdict: deny, mentions: ["nodeRegistration.name"]}
  passesWith: {object: {spec: {joinConfiguration: {nodeRegistration: {name: "{{ v1.local_hostname }}"}}}}}

- rule: ignition-without-format
  settings: {rules: {ignition-without-format: deny}}
  object: {<<: *config, spec: {ignition: {containerLinuxConfig: {strict: true}}}}
  expect: {verdict: deny, mentions: ["spec.format"]}
  passesWith: {object: {spec: {format: ignition}}}

- rule: file-indent
  object: {<<: *config, spec: {files: [{path: /etc/motd, content: "  Welcome\nto the cluster\n"}]}}
  expect: {verdict: deny, mentions: ["spec.files[0].content"], never: ["Welcome"]}
  passesWith: {object: {spec: {files: [{path: /etc/motd, content: "Welcome\nto the cluster\n"}]}}}

- rule: unquoted-user-field
  object: {<<: *config, spec: {users: [{name: ops, sudo: "ALL=(ALL) NOPASSWD: ALL"}]}}
  expect: {verdict: deny, mentions: ["spec.users[0].sudo"]}
  passesWith: {object: {spec: {users: [{name: ops, sudo: "ALL=(ALL) NOPASSWD:ALL"}]}}}

- rule: misspelt-format
  object: {<<: *config, spec: {format: Ignition}}
  expect: {verdict: deny, mentions: [write ignition]}
  passesWith: {object: {spec: {format: ignition}}}

- rule: rke2-dropped-data
  object: {<<: *config, kind: RKE2Config, spec: {agentConfig: {additionalUserData: {config: "runcmd: [swapoff -a]"}}}}
  expect: {verdict: deny, mentions: [deletes runcmd], never: [swapoff]}
  passesWith: {object: {spec: {agentConfig: null, preRKE2Commands: [swapoff -a]}}}

# Placeholders

- name: a command that only repeats the expression does not replace it
  object:
    <<: *config
    spec:
      format: ignition
      joinConfiguration: {nodeRegistration: {name: "{{ ds.meta_data.hostname }}"}}
      preKubeadmCommands: ["hostname {{ ds.meta_data.hostname }}"]
  expect: {verdict: deny, mentions: ["ignition-jinja: spec.joinConfiguration", "ignition-jinja: spec.preKubeadmCommands[0]"]}

- name: a script from a Secret may edit the kubeadm config
  object:
    <<: *config
    spec:
      format: ignition
      joinConfiguration: {nodeRegistration: {name: "{{ ds.meta_data.hostname }}"}}
      files: [{path: /opt/prepare.sh, permissions: "0700", contentFrom: {secret: {name: s, key: k}}}]
      preKubeadmCommands: [bash /opt/prepare.sh]
  expect: {verdict: warn, mentions: ["ignition-jinja"]}

- name: workers never read the Jinja in initConfiguration
  object:
    <<: *config
    kind: KubeadmConfigTemplate
    spec: {template: {spec: {format: ignition, initConfiguration: {nodeRegistration: {name: "{{ v1.local_hostname }}"}}}}}
  expect: {verdict: allow}

- name: a command edits Ignition's kubeadm file under cloud-config
  object: {<<: *config, spec: {preKubeadmCommands: ["sed -i s/a/b/ /etc/kubeadm.yml"]}}
  expect: {verdict: warn, mentions: ["ignition-idiom: spec.preKubeadmCommands[0]"]}

- name: another expression in the same field is the same fault
  oldObject: {<<: *config, spec: {format: ignition, joinConfiguration: {nodeRegistration: {name: "{{ v1.instance_id }}"}}}}
  object: {<<: *config, spec: {format: ignition, joinConfiguration: {nodeRegistration: {name: "{{ v1.local_hostname }}"}}}}
  expect: {verdict: warn, mentions: [ignition-jinja]}

- name: the same expression in another flag is a new fault
  oldObject:
    <<: *config
    spec: {format: ignition, joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: a, value: "{{ v1.region }}"}]}}}
  object:
    <<: *config
    spec: {format: ignition, joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: b, value: "{{ v1.region }}"}]}}}
  expect: {verdict: deny, mentions: [ignition-jinja]}

# Jinja

- name: the Equinix provider renders Go templates before Jinja sees them
  object:
    <<: *config
    spec:
      joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: provider-id, value: "equinixmetal://{{ `{{ v1.instance_id }}` }}"}]}}
      preKubeadmCommands: ["echo {{ .controlPlaneEndpoint }}"]
  expect: {verdict: allow}

- name: each broken field is listed, with the line in a file
  object:
    <<: *config
    spec:
      files: [{path: /a, content: "one\n{{ .A }}\n"}]
      preKubeadmCommands: [ls, "echo ${#b}"]
  expect: {verdict: deny, mentions: ["spec.files[0].content: line 2: ", "spec.preKubeadmCommands[1]: {# opens"]}

- name: repairing the first fault does not make the second one new
  oldObject: {<<: *config, spec: {preKubeadmCommands: ["ls {{ .A }}"], postKubeadmCommands: ["echo ${#b}"]}}
  object: {<<: *config, spec: {preKubeadmCommands: [ls], postKubeadmCommands: ["echo ${#b}"]}}
  expect: {verdict: warn, mentions: ["spec.postKubeadmCommands[0]"]}

- name: a later comment closes what the shell opened
  object: {<<: *config, spec: {preKubeadmCommands: ["echo ${#a}", "true {# note #}"]}}
  expect: {verdict: warn, mentions: ["spec.preKubeadmCommands[0]: Jinja deletes"]}

- name: a raw block may span files and commands
  object: {<<: *config, spec: {files: [{path: /a, content: "{% raw %}{{ .A }}"}], preKubeadmCommands: ["{{ .B }}{% endraw %}"]}}
  expect: {verdict: allow}

- name: a block is never closed
  object: {<<: *config, spec: {files: [{path: /a, content: "{% if v1.region %}a"}], preKubeadmCommands: ["echo {{ v1.region }}"]}}
  expect: {verdict: deny, mentions: ["spec.files[0].content: line 1: a Jinja block"]}

- name: a file from a Secret may close the block
  object:
    <<: *config
    spec: {files: [{path: /a, content: "{% if v1.region %}a"}, {path: /b, contentFrom: {secret: {name: s, key: k}}}]}
  expect: {verdict: warn, mentions: ["broken-jinja"]}

- name: Jinja that only Jinja2 knows
  object: {<<: *config, spec: {files: [{path: /a, content: "{% print 1, 2 %}\n"}]}}
  expect: {verdict: allow}

# Ignition

- name: a file takes the path of a drop-in, spelt another way
  object:
    <<: *config
    spec:
      format: ignition
      files: [{path: /etc/systemd//system/./a.service.d/b.conf, permissions: "0644"}]
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd: {units: [{name: a.service, dropins: [{name: b.conf, contents: "[Unit]"}]}]}
  expect: {verdict: deny, mentions: ["path-collision: spec.files[0].path: a unit in additionalConfig"]}

- name: a file lies below a link, and its neighbour does not
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage:
              links: [{path: /opt/a, target: /b}]
              files:
                - path: /opt/a/c
                - path: /opt/a-b/c
  expect: {verdict: deny, mentions: ["line 4: \"/opt/a/c\" is below a link"], never: ["line 5"]}

- name: the same path on another filesystem
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage:
              filesystems: [{name: oem, mount: {device: /dev/disk/by-label/OEM, format: btrfs}}]
              files: [{path: /etc/kubeadm.sh, filesystem: oem}]
  expect: {verdict: allow}

- name: a mount whose unit additionalConfig defines
  object:
    <<: *config
    spec:
      format: ignition
      mounts: [["nas:/srv", /srv]]
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd: {units: [{name: srv.mount, contents: "[Mount]\nWhat=nas:/srv"}]}
  expect: {verdict: allow}

- name: a mount with one element
  object: {<<: *config, spec: {format: ignition, mounts: [[data]]}}
  expect: {verdict: deny, mentions: ["mount-source: spec.mounts[0]: "]}

- name: a user in both places
  object:
    <<: *config
    spec:
      format: ignition
      users: [{name: core}]
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            passwd: {users: [{name: core}]}
  expect: {verdict: deny, mentions: ["duplicate-user: spec.ignition"]}

- name: what the transpiler refuses in files
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage:
              files:
                - {path: a}
                - {path: /b, mode: "0644"}
                - {path: /c, contents: {local: c}}
                - {path: /d, contents: {remote: {url: "ftp://user:Zq7@example.com/d"}}}
  expect: {verdict: deny, mentions: ["line 3: Ignition refuses a relative", "line 4: mode needs a number", "line 5: the controller has no local", "line 6: Ignition fetches only"], never: ["Zq7"]}

- name: Butane's source leaves an empty file
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {source: "https://example.com/a"}}]}
  expect: {verdict: deny, mentions: ["\"source\" is a Butane key"]}

- name: anchors, merge keys and a key that only holds an anchor
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            x-file: &file {mode: 0644, overwrite: yes}
            storage: {files: [{<<: *file, path: /a}]}
            version: 0
  expect: {verdict: allow}

- name: content that turns up as a key is not repeated
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {token=Zq7: x}}]}
  expect: {verdict: warn, mentions: ["unknown-additional-key"], never: ["Zq7"]}

- name: a document that is no mapping
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            - a
  expect: {verdict: deny, mentions: ["the document needs a mapping"]}

- name: an alias bomb names its limit
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            a: &a [x, x, x, x, x, x, x, x, x, x]
            b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
            c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
            d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
            e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d]
            f: &f [*e, *e, *e, *e, *e, *e, *e, *e, *e, *e]
            g: &g [*f, *f, *f, *f, *f, *f, *f, *f, *f, *f]
  expect: {verdict: warn, mentions: ["alias expansion exceeds the limit of 1 MiB"]}

- name: a no-break space is white space to Jinja2
  object: {<<: *config, spec: {files: [{path: /a, content: "{% raw %}a{%\u00a0endraw %}\n"}]}}
  expect: {verdict: allow}
