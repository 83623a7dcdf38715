# Fields as they arrive on the node. The first cases are the rules' examples.

- rule: broken-user-data
  object: &config
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    metadata: {name: worker}
    spec: {users: [{name: ops, sshAuthorizedKeys: ["ssh-ed25519 AAAAC3a\nssh-ed25519 AAAAC3b"]}]}
  expect: {verdict: warn, mentions: ["spec.users[0].sshAuthorizedKeys[0]", drops the whole config], never: [AAAA]}
  passesWith: {object: {spec: {users: [{name: ops, sshAuthorizedKeys: [ssh-ed25519 AAAAC3a, ssh-ed25519 AAAAC3b]}]}}}

- rule: altered-value
  object: {<<: *config, spec: {diskSetup: {filesystems: [&data {device: /dev/vdb, filesystem: ext4, label: data, extraOpts: [-m, "0"]}]}}}
  expect: {verdict: warn, mentions: ["extraOpts[1]", the filesystem is not made]}
  passesWith: {object: {spec: {diskSetup: {filesystems: [{<<: *data, extraOpts: [-m, "'0'"]}]}}}}

- rule: unknown-owner
  object: {<<: *config, spec: &numeric {files: [{path: /etc/motd, owner: "1000:1000", content: Welcome}]}}
  expect: {verdict: warn, mentions: ["spec.files[0].owner", cannot be a number]}
  passesWith: {object: {spec: {files: [{path: /etc/motd, owner: "root:adm", content: Welcome}]}}}

- name: each value that breaks a cloud-config is found, and none is repeated
  settings: &preview {preview: true}
  object:
    <<: *config
    spec:
      files: [{path: /a, owner: "root:", content: "one\n\e[1mbanner"}]
      users: [{name: ops, passwd: "!$6$salt$hash"}]
  expect:
    verdict: deny
    mentions: ["files[0].owner", "files[0].content: line 2 has a character that YAML refuses (U+001B)", "users[0].passwd"]
    never: [salt, banner]

- name: NTP servers and mounts are pasted too
  settings: *preview
  object: {<<: *config, spec: {ntp: {servers: ["*.pool.example"]}, mounts: [["[2001:db8::1]:/srv", /srv, nfs]]}}
  expect: {verdict: deny, mentions: ["ntp.servers[0]", "mounts[0][0]"]}

- name: the author's own YAML passes
  settings: *preview
  object:
    <<: *config
    spec:
      mounts: [[LABEL=data, /data, auto, defaults, "0", "2"]]
      users:
        - {name: a, gecos: '"Ops: night"', groups: "[adm, docker]", sudo: "['ALL=(ALL) NOPASSWD: ALL']"}
        - {name: b, gecos: "B\n    uid: 1234", sudo: "false", sshAuthorizedKeys: ["ssh-ed25519 AAAAC3a #laptop\n"]}
        - {name: c, sudo: "\n      - ALL=(ALL) /bin/a\n      - ALL=(ALL) /bin/b"}
  expect: &allowed {verdict: allow}

- name: a colon in a key's comment costs the user all keys
  settings: *preview
  object: {<<: *config, spec: &comment {users: [{name: ops, sshAuthorizedKeys: ["ssh-ed25519 AAAAC3a pat: laptop"]}]}}
  expect: {verdict: deny, mentions: [altered-value, none of this user's keys]}

- name: under Ignition it stops rendering
  settings: *preview
  object: {<<: *config, spec: {<<: *comment, format: ignition}}
  expect: {verdict: deny, mentions: [broken-user-data, no bootstrap data]}

- name: a final line break does not hide the colon in sudo
  object: {<<: *config, spec: {users: [{name: ops, sudo: "ALL=(ALL) NOPASSWD: ALL\n"}]}}
  expect: {verdict: deny, mentions: [unquoted-user-field]}

- name: small changes only warn
  settings: *preview
  object: {<<: *config, spec: {files: [{path: /a, permissions: u+x, content: "a\r\nb\r\n"}], users: [{name: ops, gecos: "Team #1", passwd: "123456"}]}}
  expect: {verdict: warn, mentions: [uses 0644, CRLF, cut short, as a number], never: ["123456"]}

- name: PyYAML lets a file start with a tab
  settings: *preview
  object: {<<: *config, spec: &tab {files: [{path: /a, permissions: "0644", content: "\ta\n"}]}}
  expect: *allowed

- name: Go does not
  settings: *preview
  object: {<<: *config, spec: {<<: *tab, format: ignition}}
  expect: {verdict: deny, mentions: [starts with a tab]}

- name: under Ignition, numbers stay text and owners are split
  settings: *preview
  object:
    <<: *config
    spec: {format: ignition, users: [{name: ops, passwd: "123456"}], files: [{path: /a, permissions: "0644", owner: "ops: ops"}]}
  expect: *allowed

- name: under Ignition, lists are not understood and commands are not quoted
  settings: *preview
  object: {<<: *config, spec: {format: ignition, users: [{name: ops, groups: "[adm]", sudo: "['ALL=(ALL) ALL']"}], preKubeadmCommands: ["echo \a"]}}
  expect: {verdict: deny, mentions: [written as a list, goes into sudoers, "preKubeadmCommands[0]: line 1 has"]}

- name: RKE2's files are pasted in the same way
  settings: *preview
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: RKE2Config
    metadata: {name: agent}
    spec: {agentConfig: {format: ignition}, files: [{path: /a, content: "  a\nb"}, {path: /b, permissions: "644", content: b}]}
  expect: {verdict: deny, mentions: ["file-indent: spec.files[0]", "file-mode: spec.files[1]"], never: ["files[0].permissions"]}

- name: and so are k3s's
  settings: *preview
  object: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KThreesConfig, metadata: {name: agent}, spec: *numeric}
  expect: {verdict: deny, mentions: [unknown-owner]}

- name: an old fault only warns after its file has moved
  settings: *preview
  oldObject: {<<: *config, spec: {files: [&bell {path: /a, content: "\a"}]}}
  object: {<<: *config, spec: {files: [{path: /b, content: b}, *bell]}}
  expect: {verdict: warn, mentions: [broken-user-data]}

# Owners

- name: an owner that is no user and group
  settings: *preview
  object: {<<: *config, spec: {files: [{path: /a, owner: root.root}, {path: /b, owner: first.last}, {path: /c, owner: "0"}]}}
  expect: {verdict: deny, mentions: ["files[0].owner"], never: ["files[1]", "files[2]"]}

- name: an owner that is made later may be in the image
  settings: *preview
  object: {<<: *config, spec: &later {files: [{path: /a, owner: "ops:ops"}], users: [{name: ops}]}}
  expect: {verdict: warn, mentions: [made only after the files]}

- name: a boot command may make it first
  object: {<<: *config, spec: {<<: *later, bootCommands: [useradd ops]}}
  expect: *allowed

- name: Windows ignores owners
  object: {<<: *config, spec: {files: [{path: "C:/k/a.ps1", owner: "0:0"}]}}
  expect: *allowed

- name: the Docker provider runs chown itself
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: servers}
    spec:
      machineTemplate: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: a}}}
      kubeadmConfigSpec: *numeric
  expect: *allowed

# Encodings

- name: content that cloud-init cannot decode
  settings: *preview
  object:
    <<: *config
    spec:
      files:
        - {path: /a, encoding: base64, content: cGVhcgo}
        - {path: /b, encoding: gzip, content: pear}
        - {path: /c, encoding: gzip+base64, content: cGVhcgo=}
  expect: {verdict: deny, mentions: [is not base64, text and not gzip, is not compressed]}

- name: cloud-init takes spaces in base64
  settings: *preview
  object: {<<: *config, spec: &folded {files: [{path: /a, permissions: "0644", encoding: base64, content: "cGVh cgo=\n"}]}}
  expect: *allowed

- name: Ignition does not
  settings: *preview
  object: {<<: *config, spec: {<<: *folded, format: ignition}}
  expect: {verdict: deny, mentions: [has spaces in it]}

- name: but it takes line breaks and an even indent
  settings: *preview
  object: {<<: *config, spec: {format: ignition, files: [{path: /a, permissions: "0644", encoding: base64, content: "  cGVh\n  cgo=\n"}]}}
  expect: *allowed

# Disks and idioms under the released rules

- name: mount points whose units systemd refuses
  object:
    <<: *config
    spec:
      format: ignition
      diskSetup: {filesystems: [{<<: *data, overwrite: false}]}
      mounts: [[data, /.data], [data, /var//data], [data, /home/a/.cache]]
  expect: {verdict: deny, mentions: ["mounts[0][1]", "mounts[1][1]"], never: ["mounts[2]"]}

- name: layout false works before Cluster API v1.11, whose release cannot be seen
  settings: *preview
  object: {<<: *config, spec: {format: ignition, diskSetup: {partitions: [{device: /dev/vdb, layout: false}]}}}
  expect: {verdict: warn, mentions: [partition-layout]}

- name: commands that edit only Ignition's file cannot fill a node's name in
  object:
    <<: *config
    spec:
      joinConfiguration: {nodeRegistration: {name: "${COREOS_EC2_HOSTNAME}"}}
      preKubeadmCommands: [envsubst < /etc/kubeadm.yml > /etc/kubeadm.yml.tmp, mv /etc/kubeadm.yml.tmp /etc/kubeadm.yml]
  expect: {verdict: deny, mentions: ["ignition-idiom: spec.joinConfiguration"]}

- name: Ignition expands no Jinja in a path
  object: {<<: *config, spec: {format: ignition, files: [{path: "/etc/{{ v1.region }}", permissions: "0644"}]}}
  expect: {verdict: warn, mentions: ["ignition-jinja: spec.files[0].path"]}
