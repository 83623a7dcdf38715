# The values inside additionalConfig: what the transpiler refuses or alters, and what Flatcar refuses at boot.

- rule: altered-additional-config
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: {name: worker}}
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage:
              directories:
                - {path: /opt/bin, mode: 755}
  expect: {verdict: warn, mentions: ["line 3", "01363"]}
  passesWith: {object: {spec: {ignition: {containerLinuxConfig: {additionalConfig: "storage:\n  directories:\n    - {path: /opt/bin, mode: 0755}\n"}}}}}

- rule: refused-at-boot
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage:
              disks:
                - {device: /dev/vdb, partitions: [{size: 10GiB}]}
  expect: {verdict: warn, mentions: ["neither number nor label"]}
  passesWith: {object: {spec: {ignition: {containerLinuxConfig: {additionalConfig: "storage:\n  disks:\n    - {device: /dev/vdb, partitions: [{number: 1, size: 10GiB}]}\n"}}}}}

- name: values that look odd and work
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          strict: true
          additionalConfig: |
            storage:
              files:
                - {path: /a, mode: 420, user: {id: 0, name: ""}, contents: {remote: {url: &url "HTTPS://[::1]:8443/a%20b?c=%"}}}
                - {path: /b, mode: 0, contents: {remote: {url: *url, compression: gzip}}}
                - {path: /c, mode: 0o600, contents: {remote: {url: "data:text/plain;charset=utf-8;base64,YQ=="}}}
                - {path: /etc/kubeadm.sh, mode: 0644, filesystem: oem}
              filesystems: [{name: oem, mount: {device: /dev/disk/by-label/OEM, format: btrfs}}]
              disks:
                - device: /dev/vdb
                  partitions:
                    - {number: 1, start: 1MiB, size: 1.5GB, type_guid: swap_partition}
                    - {label: data, start: 1537MiB, size: 0}
            systemd:
              units:
                - {name: a.service, enabled: "yes", contents: "# Only a comment.\n"}
                - {name: b.service, contents: "[Service]\r\n; a \\\nb\n ExecStart = a \\\n  [b] c\n"}
                - {name: kubeadm.service, dropins: [{name: a.conf}]}
                - {name: kubeadm.service, dropins: [{name: a.conf}]}
            locksmith: {reboot_strategy: off, window_start: "sun 4:00", window_length: 1h30m}
            etcd: {version: 3.2.0, auto_compaction_retention: 1}
            ---
            # Nothing follows.
  expect: {verdict: allow}

- name: a value that goes on without a backslash
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd:
              units:
                - name: a.service
                  contents: "[Service]\nExecStart=/bin/a\n  --secret\n"
  expect: {verdict: deny, mentions: ["line 4: line 3 of these contents has no ="], never: ["secret"]}

- name: a comment after a section
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd:
              units:
                - name: a.service
                  contents: "[Service] # a\n"
  expect: {verdict: deny, mentions: ["text after its [Section]"]}

- name: a section that is not closed, in a drop-in
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            networkd: {units: [{name: a.network, dropins: [{name: a.conf, contents: "[Match"}]}]}
  expect: {verdict: deny, mentions: ["a [ without a ]"]}

- name: a variable that may become lines of a unit
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd:
              units:
                - name: a.service
                  contents: "[Service]\n${MORE}\n"
  expect: {verdict: warn, mentions: ["has no ="]}

- name: a hash that Ignition 2 lacks
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {remote: {url: "https://a.example", verification: {hash: {function: sha256, sum: ab}}}}}]}
  expect: {verdict: deny, mentions: ["only hash function is sha512"]}

- name: a short sum
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {remote: {url: "https://a.example", verification: {hash: {function: sha512, sum: ab}}}}}]}
  expect: {verdict: deny, mentions: ["128 hexadecimal digits"]}

- name: a sum without its function
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {remote: {url: "https://a.example", verification: {hash: {sum: ab}}}}}]}
  expect: {verdict: warn, mentions: ["is not verified"]}

- name: an unknown compression
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {remote: {url: "https://a.example", compression: xz}}}]}
  expect: {verdict: deny, mentions: ["only compression is gzip"]}

- name: a port that is no number
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {remote: {url: "https://me:secret@a.example:http/"}}}]}
  expect: {verdict: deny, mentions: ["port is not a number"], never: ["secret"]}

- name: a variable in a host may yet be filled in
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {remote: {url: "https://${HOST}/a"}}}]}
  expect: {verdict: warn, mentions: ["URL's host"]}

- name: a bare percent sign
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {remote: {url: "https://a.example/100%"}}}]}
  expect: {verdict: deny, mentions: ["write %25"]}

- name: a space in a data URL
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {remote: {url: "data:,a b"}}}]}
  expect: {verdict: deny, mentions: ["needs a % escape"]}

- name: a data URL that is not base64
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {remote: {url: "data:;base64,YQ"}}}]}
  expect: {verdict: deny, mentions: ["not base64"]}

- name: a certificate without a scheme
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            ignition: {security: {tls: {certificate_authorities: [{source: /etc/ca.pem}]}}}
  expect: {verdict: deny, mentions: ["fetches only"]}

- name: a remote that an alias brings
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage:
              files:
                - {path: /a, contents: &contents {remote: {url: "https://a.example"}}}
                - {path: /b, contents: *contents}
  expect: {verdict: deny, mentions: ["line 4: the transpiler crashes"], never: ["line 3"]}

- name: an owner with an id and a name
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {links: [{path: /a, target: /b, group: {id: 0, name: root}}]}
  expect: {verdict: deny, mentions: ["an id or a name"]}

- name: a size as Kubernetes writes it
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {disks: [{device: /dev/vdb, partitions: [{number: 1, size: 10Gi}]}]}
  expect: {verdict: deny, mentions: ["size needs a unit"]}

- name: a start within a MiB
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {disks: [{device: /dev/vdb, partitions: [{number: 1, start: 512KiB}]}]}
  expect: {verdict: deny, mentions: ["whole number of MiB"]}

- name: a partition number twice
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {disks: [{device: /dev/vdb, partitions: [{number: 1}, {number: 1}]}]}
  expect: {verdict: deny, mentions: ["same number"]}

- name: gdisk's code for a type
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {disks: [{device: /dev/vdb, partitions: [{number: 1, type_guid: 8300}]}]}
  expect: {verdict: deny, mentions: ["must be a GUID"]}

- name: an unknown format
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {filesystems: [{name: data, mount: {device: /dev/vdb, format: ext3}}]}
  expect: {verdict: deny, mentions: ["format must be"]}

- name: a long label on a relative device
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {filesystems: [{name: data, mount: {device: vdb, format: xfs, label: thirteen-long}}]}
  expect: {verdict: deny, mentions: ["at most 12 bytes", "device needs an absolute path"]}

- name: both mount and path
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {filesystems: [{name: data, path: /data, mount: {device: /dev/vdb, format: xfs}}]}
  expect: {verdict: deny, mentions: ["cannot have a path"]}

- name: spares in a stripe
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {raid: [{name: a, level: stripe, spares: 1, devices: [/dev/vdb]}]}
  expect: {verdict: deny, mentions: ["cannot have spares"]}

- name: create beside what replaces it
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            passwd: {users: [{name: a, shell: /bin/sh, create: {}}]}
  expect: {verdict: deny, mentions: ["create cannot stand beside"]}

- name: a bad reboot strategy and window
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            locksmith: {reboot_strategy: best-effort, window_start: Sunday 04:00, window_length: 1d}
  expect: {verdict: deny, mentions: ["reboot_strategy must", "window_start must", "window_length must"]}

- name: a platform's data in etcd
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            etcd: {name: "{HOSTNAME}"}
  expect: {verdict: deny, mentions: ["names no platform"]}

- name: a key that this etcd lacks is only dropped
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            etcd: {version: 3.0.0, metrics: "{a}"}
  expect: {verdict: warn, mentions: ["is not a known key here"]}

- name: flannel's version and network
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            flannel: {version: "0.7", network_config: "Network: a"}
  expect: {verdict: deny, mentions: ["three numbers", "JSON object"]}

- name: an empty Install section under strict
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          strict: true
          additionalConfig: |
            systemd:
              units:
                - name: a.service
                  enabled: true
                  contents: "[Unit]\nA=b\n[Install]\n# WantedBy=a\n"
  expect: {verdict: deny, mentions: ["nothing under [Install]"]}

- name: a merge key under strict
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          strict: true
          additionalConfig: |
            storage:
              files:
                - &file {path: /a, mode: 0644}
                - {<<: *file, path: /b}
  expect: {verdict: deny, mentions: ["line 4: with strict, the merge key"]}

- name: diskSetup's filesystem is not defined for strict
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      diskSetup: {filesystems: [{device: /dev/vdb, filesystem: xfs, label: data, overwrite: false}]}
      ignition:
        containerLinuxConfig:
          strict: true
          additionalConfig: |
            storage: {files: [{path: /a, mode: 0644, filesystem: data}]}
  expect: {verdict: deny, mentions: ["does not define"]}

- name: diskSetup's filesystem is defined at boot
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      diskSetup: {filesystems: [{device: /dev/vdb, filesystem: xfs, label: data, overwrite: false}]}
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /etc/kubeadm.sh, filesystem: data}]}
  expect: {verdict: allow}

- name: the LTS group under strict
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          strict: true
          additionalConfig: |
            update: {group: lts}
  expect: {verdict: deny, mentions: ["an update group other than"]}

- name: a device that diskSetup formats too
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      diskSetup: {filesystems: [{device: /dev/vdb, filesystem: xfs, label: data, overwrite: false}]}
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {filesystems: [{name: other, mount: {device: /dev/vdb, format: xfs}}]}
  expect: {verdict: deny, mentions: ["is set up twice"]}

- name: a device with a final slash
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {disks: [{device: /dev/vdb/}]}
  expect: {verdict: deny, mentions: ["write \"/dev/vdb\""]}

- name: a filesystem with only a path
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {filesystems: [{name: data, path: /data}]}
  expect: {verdict: deny, mentions: ["only a path"]}

- name: create without force
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {filesystems: [{name: data, mount: {device: /dev/vdb, format: xfs, create: {}}}]}
  expect: {verdict: deny, mentions: ["without force"]}

- name: an empty partition, and a label twice
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {disks: [{device: /dev/vdb, partitions: [{}, {label: a}, {label: a}]}]}
  expect: {verdict: deny, mentions: ["neither number nor label", "this label is listed twice"]}

- name: partitions that overlap
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {disks: [{device: /dev/vdb, partitions: [{number: 1, start: 1MiB, size: 1GiB}, {number: 2, start: 1GiB, size: 0}]}]}
  expect: {verdict: deny, mentions: ["overlaps"]}

- name: a drop-in twice
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd: {units: [{name: a.service, dropins: [{name: a.conf}, {name: a.conf}]}]}
  expect: {verdict: deny, mentions: ["this drop-in is listed twice"]}

- name: a group twice in a user's groups
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      users: [{name: a, groups: "docker, docker"}]
  expect: {verdict: deny, mentions: ["spec.users[0].groups", "listed twice"]}

- name: a config to append that has no source
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            ignition: {config: {append: [{source: ""}]}}
  expect: {verdict: deny, mentions: ["without a source"]}

- name: a hard link to a directory
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {directories: [{path: /a}], links: [{path: /b, target: /a, hard: true}]}
  expect: {verdict: deny, mentions: ["hard link to a directory"]}

- name: a second document
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {}
            ---
            systemd: {}
  expect: {verdict: deny, mentions: ["line 3: only the first YAML document"]}

- name: a drop-in without a section
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd: {units: [{name: a.service, dropins: [{name: a.conf, contents: Restart=always}]}]}
  expect: {verdict: warn, mentions: ["before the first section"]}

- name: Jinja in additionalConfig
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /a, contents: {inline: "{{ v1.region }}"}}]}
  expect: {verdict: warn, mentions: ["does not expand Jinja"]}

- name: a filesystem that nothing defines
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /grub.cfg, filesystem: oem}]}
  expect: {verdict: warn, mentions: ["uses the root"]}

- name: a filesystem that nothing defines is the root
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {files: [{path: /etc/kubeadm.sh, filesystem: oem}]}
  expect: {verdict: deny, mentions: ["Cluster API writes \"/etc/kubeadm.sh\" too"]}

- name: a network unit that is a file too
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      files: [{path: /etc/systemd/network/a.network, permissions: "0644"}]
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            networkd: {units: [{name: a.network, contents: "[Match]"}]}
  expect: {verdict: deny, mentions: ["files writes \"/etc/systemd/network/a.network\" too"]}

- name: a link above a file of Cluster API's
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: ignition
      users: [{name: a, sudo: ALL=(ALL) ALL}]
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage: {links: [{path: /etc/sudoers.d, target: /opt/sudo}]}
  expect: {verdict: deny, mentions: ["below this link"]}

- name: local etcd's CA
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: control}
    spec:
      kubeadmConfigSpec:
        format: ignition
        clusterConfiguration: {}
        files: [{path: /etc/kubernetes/pki/etcd/ca.crt, permissions: "0644"}]
  expect: {verdict: deny, mentions: ["Cluster API writes"]}

- name: external etcd's CA
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: control}
    spec:
      kubeadmConfigSpec:
        format: ignition
        clusterConfiguration: {etcd: {external: {endpoints: ["https://a.example"]}}}
        files: [{path: /etc/kubernetes/pki/etcd/ca.crt, permissions: "0644"}]
  expect: {verdict: allow}

- name: a CA in a folder of its own
  object:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlane
    metadata: {name: control}
    spec:
      kubeadmConfigSpec:
        format: ignition
        clusterConfiguration: {certificatesDir: /opt/pki/}
        files: [{path: /opt/pki/ca.crt, permissions: "0644"}]
  expect: {verdict: deny, mentions: ["Cluster API writes"]}
