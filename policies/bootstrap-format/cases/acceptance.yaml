# What the policy must do.

# Fields that only cloud-init honours

- name: boot commands under Ignition
  object:
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: &keepers {name: keepers, namespace: farm}}
    spec:
      <<: &control-plane-spec
        version: v1.33.4
        machineTemplate: {spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: keepers}}}
      kubeadmConfigSpec: {format: ignition, bootCommands: [modprobe br_netfilter]}
  expect: {verdict: deny, mentions: ["cloud-init-key: spec.kubeadmConfigSpec.bootCommands"], never: [br_netfilter]}

- name: retried join and an inactive user under Ignition, in v1beta1
  object:
    <<: &config1 {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfig, metadata: &pickers {name: pickers, namespace: farm}}
    spec: {format: ignition, useExperimentalRetryJoin: true, users: [{name: seasonal, inactive: true}]}
  expect: {verdict: deny, mentions: [cloud-init-key, spec.useExperimentalRetryJoin, spec.users]}

- name: a gzipped file under Ignition
  object:
    <<: &template {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, metadata: *pickers}
    spec:
      template:
        spec:
          format: ignition
          files: [&gzipped {path: /etc/crop, permissions: "0644", encoding: gzip+base64, content: H4sIAAAAAAACAwMAAAAAAAAAAAA=}]
  expect: {verdict: deny, mentions: [cloud-init-key, spec.template.spec.files]}

- name: appending to a file under Ignition overwrites it, but a patch may still change a control plane template
  object:
    <<: &class-template {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, metadata: *keepers}
    spec:
      template:
        spec:
          kubeadmConfigSpec:
            format: ignition
            files: [&appended {path: /etc/hosts, permissions: "0644", append: true, content: 192.0.2.14 silo}]
  expect: {verdict: warn, mentions: [cloud-init-key, spec.template.spec.kubeadmConfigSpec.files]}

- name: a disk layout under Ignition makes no partitions
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: *pickers}
    spec: {format: ignition, diskSetup: {partitions: [&halves {device: /dev/vdc, diskLayout: [{percentage: 50}, {percentage: 50}]}]}}
  expect: {verdict: deny, mentions: [cloud-init-key, spec.diskSetup.partitions]}

- name: a filesystem's partition under Ignition
  object:
    <<: *config
    spec:
      format: ignition
      diskSetup:
        filesystems:
          - <<: &grain {device: /dev/vdb, filesystem: ext4, label: grain, overwrite: false}
            partition: auto
  expect: {verdict: deny, mentions: [cloud-init-key, spec.diskSetup.filesystems]}

- name: the same fields with no format, which means cloud-config
  object:
    <<: *config
    spec:
      bootCommands: [modprobe br_netfilter]
      users: [{name: seasonal, inactive: true}]
      files: [*gzipped, *appended]
      diskSetup: {partitions: [*halves], filesystems: [{<<: *grain, partition: auto}]}
  expect: {verdict: allow}

- name: cloud-init's fields set to false under Ignition
  object:
    <<: *config1
    spec:
      format: ignition
      useExperimentalRetryJoin: false
      users: [{name: seasonal, inactive: false}]
      files: [{<<: *appended, append: false}]
  expect: {verdict: allow}

# Placeholders under Ignition

- name: nothing expands a Jinja node name under Ignition
  object:
    <<: &control-plane1 {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: *keepers}
    spec:
      <<: &control-plane-spec1
        version: v1.33.4
        machineTemplate: {infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, name: keepers}}
      kubeadmConfigSpec:
        format: ignition
        initConfiguration: &jinja-name {nodeRegistration: {name: "{{ ds.meta_data.local_hostname }}"}}
        joinConfiguration: *jinja-name
  expect:
    verdict: deny
    mentions:
      - ignition-jinja
      - spec.kubeadmConfigSpec.initConfiguration.nodeRegistration.name
      - spec.kubeadmConfigSpec.joinConfiguration.nodeRegistration.name

- name: nothing expands Jinja in a kubelet argument under Ignition, in the list form
  object:
    <<: *template
    spec:
      template:
        spec:
          format: ignition
          joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: provider-id, value: "openstack:///{{instance_id}}"}]}}
  expect: {verdict: deny, mentions: [ignition-jinja, spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs]}

- name: a command replaces the very expression
  object:
    <<: *config
    spec:
      format: ignition
      joinConfiguration: *jinja-name
      preKubeadmCommands: ['sed -i "s/{{ ds.meta_data.local_hostname }}/$(uname -n)/" /etc/kubeadm.yml']
  expect: {verdict: [allow, warn]}

- name: a command edits the kubeadm config, but perhaps not that expression
  object: {<<: *config, spec: {format: ignition, joinConfiguration: *jinja-name, preKubeadmCommands: [/opt/bin/fill-in /etc/kubeadm.yml]}}
  expect: {verdict: warn, mentions: [spec.joinConfiguration.nodeRegistration.name]}

- name: Jinja in a command stays literal under Ignition
  object: {<<: *config, spec: {format: ignition, preKubeadmCommands: ["hostnamectl set-hostname {{ v1.local_hostname }}"]}}
  expect: {verdict: warn, mentions: [spec.preKubeadmCommands], never: [hostnamectl]}

- name: Go templates and shell lengths are harmless under Ignition
  object:
    <<: *config
    spec:
      format: ignition
      preKubeadmCommands: [&shell-length 'test ${#HOSTNAME} -lt 64']
      postKubeadmCommands: [&go-template "crictl info -o go-template --template '{{.status}}'"]
  expect: {verdict: allow}

- name: a variable that nothing substitutes
  object: {<<: *config, spec: {format: ignition, joinConfiguration: &variable-name {nodeRegistration: {name: "${COREOS_EC2_HOSTNAME}"}}}}
  expect: {verdict: deny, mentions: [spec.joinConfiguration.nodeRegistration.name]}

- name: a variable that envsubst fills in, with a drop-in for the generated unit
  object:
    <<: *control-plane1
    spec:
      <<: *control-plane-spec1
      kubeadmConfigSpec:
        format: ignition
        initConfiguration: *variable-name
        joinConfiguration: *variable-name
        preKubeadmCommands: [cp /etc/kubeadm.yml /run/unfilled.yml, envsubst < /run/unfilled.yml > /etc/kubeadm.yml]
        ignition:
          containerLinuxConfig:
            additionalConfig: |
              systemd:
                units:
                  - name: kubeadm.service
                    dropins:
                      - name: 30-facts.conf
                        contents: |
                          [Unit]
                          Wants=coreos-metadata.service
                          After=coreos-metadata.service containerd.service
                          [Service]
                          EnvironmentFile=/run/metadata/flatcar
  expect: {verdict: allow}

# Files under Ignition

- name: a file with no permissions cannot be rendered
  object: {<<: *config, spec: {format: ignition, files: [&no-mode {path: /etc/crop, content: apples}]}}
  expect: &file-denied {verdict: deny, mentions: [spec.files]}

- name: permissions with no leading zero are read as decimal
  object: {<<: *config1, spec: {format: ignition, files: [&decimal {path: /opt/harvest, permissions: "755", content: "#!/bin/sh"}]}}
  expect: *file-denied

- name: a relative path
  object: {<<: *config, spec: {format: ignition, files: [{path: etc/crop, permissions: "0644", content: apples}]}}
  expect: *file-denied

- name: a file at a path that CAPI writes too
  object:
    <<: *config
    spec:
      format: ignition
      users: [{name: foreman, sudo: "ALL=(ALL) NOPASSWD:ALL"}]
      files: [&sudoers {path: /etc/sudoers.d/foreman, permissions: "0440", content: "Defaults:foreman !lecture"}]
  expect: {verdict: deny, mentions: [spec.files]}

- name: content whose first line is indented deeper than a later one
  object: {<<: *config, spec: {format: ignition, files: [{path: /etc/motd, permissions: "0644", content: "    Welcome\nto the orchard\n"}]}}
  expect: *file-denied

- name: files that Ignition renders
  object:
    <<: *class-template
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    spec:
      template:
        spec:
          kubeadmConfigSpec:
            format: ignition
            users: [{name: foreman}]
            files:
              - *sudoers
              - {path: /opt/bin/weigh, permissions: "04755", encoding: base64, content: IyEvYmluL3NoCg==}
              - {path: /etc/rows.yaml, permissions: "0644", content: "\nrows:\n  - north\n"}
              - {path: /etc/silo.key, permissions: "0600", contentFrom: {secret: {name: silo, key: key}}}
              - {path: /etc/systemd/system/kubeadm.service.d/40-slow.conf, permissions: "0644", content: "[Service]\nTimeoutStartSec=900\n"}
  expect: {verdict: allow}

- name: cloud-init needs neither permissions nor a leading zero
  object: {<<: *config1, spec: {format: cloud-config, files: [*no-mode, *decimal]}}
  expect: {verdict: allow}

# Disks and mounts under Ignition

- name: a partition with neither number nor label stops the boot
  object: {<<: *config1, spec: {format: ignition, diskSetup: {partitions: [&whole-disk {device: /dev/vdb, layout: true, tableType: gpt}]}}}
  expect: {verdict: deny, mentions: [spec.diskSetup.partitions]}

- name: a filesystem that does not say whether to overwrite
  object: {<<: *config, spec: {format: ignition, diskSetup: {filesystems: [{device: /dev/vdb, filesystem: ext4, label: grain}]}}}
  expect: &filesystem-denied {verdict: deny, mentions: [spec.diskSetup.filesystems]}

- name: a label too long for XFS
  object: {<<: *config, spec: {format: ignition, diskSetup: {filesystems: [{<<: *grain, filesystem: xfs, label: winter_storage}]}}}
  expect: *filesystem-denied

- name: a mount source in cloud-init's form is never mounted
  object: {<<: *config, spec: {format: ignition, diskSetup: &grain-disk {filesystems: [*grain]}, mounts: [[LABEL=grain, /var/lib/grain]]}}
  expect: &mount-denied {verdict: deny, mentions: [spec.mounts]}

- name: a hyphen in a mount path gives a unit that systemd refuses
  object: {<<: *config, spec: {format: ignition, diskSetup: *grain-disk, mounts: [[grain, /var/lib/grain-store]]}}
  expect: *mount-denied

- name: fstab columns become mount options
  object: {<<: *config, spec: {format: ignition, diskSetup: *grain-disk, mounts: [[grain, /var/lib/grain, ext4, defaults, "0", "2"]]}}
  expect: {verdict: warn, mentions: [spec.mounts]}

- name: a disk that Ignition formats and mounts
  object:
    <<: *control-plane
    spec:
      <<: *control-plane-spec
      kubeadmConfigSpec:
        format: ignition
        diskSetup: {filesystems: [{<<: *grain, label: winter_storage}]}
        mounts: [[winter_storage, /var/lib/grain_store, noatime]]
  expect: {verdict: allow}

- name: cloud-init's own way with disks
  object:
    <<: &template1 {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, metadata: *pickers}
    spec:
      template:
        spec:
          diskSetup: {partitions: [*whole-disk], filesystems: [{device: ephemeral0.1, filesystem: ext3, label: grain, replaceFS: ntfs}]}
          mounts: [[LABEL=grain, /var/lib/grain-store, ext3, defaults, "0", "2"]]
  expect: {verdict: allow}

# Users and time under Ignition

- name: one SSH key twice for one user
  object: {<<: *config, spec: {format: ignition, users: [{name: foreman, sshAuthorizedKeys: [&key ssh-ed25519 AAAAC3madeUpKey foreman, *key]}]}}
  expect: {verdict: deny, mentions: [spec.users]}

- name: settings that Ignition alters on the way
  object: {<<: *config, spec: {format: ignition, users: [{name: foreman, groups: "wheel,docker"}], ntp: {enabled: false}}}
  expect: {verdict: warn, mentions: [spec.users, spec.ntp]}

- name: one key for two users, spaced groups and NTP turned on
  object:
    <<: *config
    spec:
      format: ignition
      users: [{name: foreman, groups: "wheel, docker", sshAuthorizedKeys: [*key]}, {name: deputy, sshAuthorizedKeys: [*key]}]
      ntp: {enabled: true, servers: [time.example.com]}
  expect: {verdict: allow}

# additionalConfig

- name: a cloud-config key is dropped from additionalConfig
  object: {<<: *config, spec: {format: ignition, ignition: {containerLinuxConfig: {additionalConfig: "runcmd: [modprobe br_netfilter]"}}}}
  expect: {verdict: deny, mentions: [cloud-init-key, spec.ignition.containerLinuxConfig.additionalConfig], never: [br_netfilter]}

- name: cloud-config words as text, and the users of a Container Linux Config
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            passwd:
              users: [{name: deputy}]
            storage:
              files:
                - path: /opt/guest/user-data
                  filesystem: root
                  mode: 0644
                  append: true
                  contents:
                    inline: |
                      #cloud-config
                      runcmd: [reboot]
                      write_files: []
  expect: {verdict: allow}

- name: Butane where a Container Linux Config belongs
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: &butane |
            variant: fcos
            version: 1.4.0
            systemd:
              units: [{name: fstrim.timer, enabled: true}]
  expect: &additional-denied {verdict: deny, mentions: [spec.ignition.containerLinuxConfig]}

- name: a misspelled key is dropped
  object:
    <<: *config
    spec: {format: ignition, ignition: {containerLinuxConfig: {additionalConfig: "systemd: {units: [{name: fstrim.timer, enabeld: true}]}"}}}
  expect: {verdict: warn, mentions: [spec.ignition.containerLinuxConfig.additionalConfig]}

- name: a file with no mode in additionalConfig
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig: &modeless
          additionalConfig: "storage: {files: [{path: /etc/crop, filesystem: root, contents: {inline: apples}}]}"
  expect: {verdict: allow}

- name: the same file under strict parsing
  object: {<<: *config, spec: {format: ignition, ignition: {containerLinuxConfig: {<<: *modeless, strict: true}}}}
  expect: *additional-denied

- name: one path in both files and additionalConfig
  object: {<<: *config, spec: {format: ignition, files: [{<<: *no-mode, permissions: "0644"}], ignition: {containerLinuxConfig: *modeless}}}
  expect: {verdict: deny, mentions: [spec.]}

# Jinja under cloud-config

- name: a Go template in a command makes cloud-init drop everything
  object: {<<: *template1, spec: {template: {spec: {postKubeadmCommands: [*go-template]}}}}
  expect: {verdict: deny, mentions: [spec.template.spec.postKubeadmCommands], never: [crictl]}

- name: a shell length opens a Jinja comment that never closes
  object: {<<: *config, spec: {format: cloud-config, files: [{path: /opt/check.sh, content: *shell-length}]}}
  expect: {verdict: deny, mentions: [spec.files], never: [-lt 64]}

- name: CAPI escapes the double quotes of a command, which breaks the expression
  object: {<<: *config, spec: {preKubeadmCommands: [&double-quoted 'echo {{ ds.meta_data["instance_id"] }} > /run/instance']}}
  expect: {verdict: deny, mentions: [spec.preKubeadmCommands]}

- name: double quotes in a file, and single quotes in a command
  object:
    <<: *config
    spec:
      joinConfiguration: *jinja-name
      files: [{path: /opt/note.sh, content: *double-quoted}]
      preKubeadmCommands: ["echo {{ ds.meta_data['instance_id'] }} > /run/instance"]
  expect: {verdict: allow}

- name: braces that Jinja leaves alone
  object:
    <<: *config
    spec:
      preKubeadmCommands: ['echo ${RELEASE%.*} ${RELEASE#v}', "echo {{ '{{' }}"]
      files:
        - {path: /etc/limits.json, content: '{"crate": {"weight": {"max": 20}}}'}
        - {path: /etc/alert.tmpl, content: "{% raw %}{{ .Labels.row }} ${#rows[@]}{% endraw %} rows"}
        - {path: /etc/encoded.tmpl, encoding: base64, content: e3sgLlJvdyB9fQo=}
  expect: {verdict: allow}

- name: a Jinja block may span commands, since the whole document is one template
  object: {<<: *config, spec: {preKubeadmCommands: ["{% if v1.distro == 'ubuntu' %}true", ufw disable, "true{% endif %}"]}}
  expect: {verdict: [allow, warn]}

- name: a Go template that the controller renders first (CAPI v1.14)
  object: {<<: *config, spec: {files: [{path: /etc/release, contentFormat: Template, content: "{{ .controlPlane.version }}"}]}}
  expect: {verdict: allow}

- name: a Flatcar variable as node name under cloud-config
  object: {<<: *config, spec: {joinConfiguration: *variable-name}}
  expect: {verdict: deny, mentions: [spec.joinConfiguration.nodeRegistration.name]}

# RKE2

- name: RKE2 deletes runcmd from additional cloud-config
  object:
    <<: &rke2-template {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: RKE2ConfigTemplate, metadata: *pickers}
    spec: {template: {spec: {agentConfig: {additionalUserData: {config: "runcmd: [modprobe br_netfilter]"}}}}}
  expect: {verdict: deny, mentions: [spec.template.spec.agentConfig.additionalUserData], never: [br_netfilter]}

- name: RKE2 keeps other cloud-config keys
  object: {<<: *rke2-template, spec: {template: {spec: {agentConfig: {additionalUserData: {config: "packages: [nfs-common]"}}}}}}
  expect: {verdict: allow}

- name: RKE2 never reads data under Ignition
  object:
    <<: &rke2-config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: RKE2Config, metadata: *pickers}
    spec: {agentConfig: {format: ignition, additionalUserData: {data: {timezone: UTC}}}}
  expect: {verdict: deny, mentions: [spec.agentConfig.additionalUserData]}

- name: Butane is RKE2's dialect
  object: {<<: *rke2-config, spec: {agentConfig: {format: ignition, additionalUserData: {config: *butane}}}}
  expect: {verdict: allow}
