# Configs that look faulty and work, each beside the fault that it resembles.

- name: modes in decimal and in hexadecimal, and with a comment
  object: &config
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: KubeadmConfig
    metadata: {name: worker}
    spec:
      format: ignition
      files:
        - {path: /a, permissions: "420"}
        - {path: /b, permissions: "493"}
        - {path: /c, permissions: "0x1a4"}
        - {path: /d, permissions: "0640 # for the group"}
  expect: {verdict: allow}

- name: the generated YAML trims a filesystem's type
  object:
    <<: *config
    spec: {format: ignition, diskSetup: {filesystems: [&data {device: /dev/vdb, filesystem: "ext4 ", label: data, overwrite: false}]}}
  expect: {verdict: allow}

- name: it also trims a device, so that two are the same
  object: {<<: *config, spec: {format: ignition, diskSetup: {filesystems: [*data, {<<: *data, device: "/dev/vdb ", label: logs}]}}}
  expect: {verdict: deny, mentions: [has two filesystems]}

- name: a variant with no version is only dropped
  object: {<<: *config, spec: {format: ignition, ignition: {containerLinuxConfig: &variant {additionalConfig: "variant: flatcar"}}}}
  expect: {verdict: warn, mentions: [unknown-additional-key]}

- name: strict makes it fatal, and so a new fault
  oldObject: {<<: *config, spec: {format: ignition, ignition: {containerLinuxConfig: *variant}}}
  object: {<<: *config, spec: {format: ignition, ignition: {containerLinuxConfig: {<<: *variant, strict: true}}}}
  expect: {verdict: deny, mentions: [unknown-additional-key]}

- name: Ignition's own version, and empty keys of other formats, lose nothing
  object:
    <<: *config
    spec:
      format: ignition
      ignition: {containerLinuxConfig: {additionalConfig: '{"ignition": {"version": "2.3.0"}, "runcmd": [], "storage": {"luks": []}}'}}
  expect: {verdict: warn, mentions: ['"version"', '"runcmd"', '"luks"']}

- name: Cluster API drops the retrying join script
  object: {<<: *config, spec: {format: ignition, useExperimentalRetryJoin: true}}
  expect: {verdict: warn, mentions: [useExperimentalRetryJoin]}

- name: appending to a file that the image is unlikely to have
  object: {<<: *config, spec: {format: ignition, files: [{path: /etc/sysctl.d/90-site.conf, permissions: "0644", append: true}]}}
  expect: {verdict: warn, mentions: [cloud-init-key]}

- name: a drop-in from a Secret may fill a variable in
  object:
    <<: *config
    spec:
      format: ignition
      joinConfiguration: {nodeRegistration: {name: "${NODE_NAME}"}}
      files:
        - {path: /etc/systemd/system/kubeadm.service.d/fill.conf, permissions: "0644", contentFrom: {secret: {name: a, key: b}}}
  expect: {verdict: warn, mentions: [unsubstituted-variable]}

- name: RKE2 loses nothing with an empty runcmd
  object: &rke2
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: RKE2Config
    metadata: {name: agent}
    spec: {agentConfig: {additionalUserData: {config: "runcmd: []"}}}
  expect: {verdict: allow}

- name: RKE2 deletes runcmd from data too, and keeps other keys
  object: {<<: *rke2, spec: {agentConfig: {additionalUserData: {data: {runcmd: "[swapoff -a]", timezone: UTC}}}}}
  expect: {verdict: deny, mentions: [additionalUserData.data.runcmd, preRKE2Commands], never: [timezone, swapoff]}
