# The order in which cloud-init writes files, mounts disks and runs commands.

- rule: unmounted-disk
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: {name: workers}}
    spec:
      diskSetup: &disk {filesystems: [{device: /dev/vdb, filesystem: ext4, label: data_disk}]}
      mounts: [[LABEL=data-disk, /var/lib/kubelet]]
  expect: {verdict: warn, mentions: ['write "LABEL=data_disk"']}
  passesWith: {object: {spec: {mounts: &mounts [[LABEL=data_disk, /var/lib/kubelet]]}}}

- name: a bare label is Ignition's way
  object: {<<: *config, spec: {diskSetup: *disk, mounts: [[data_disk, /data]]}}
  expect: {verdict: warn, mentions: [unmounted-disk]}

- name: another label may be the image's own
  object: {<<: *config, spec: {diskSetup: *disk, mounts: [[/dev/vdb, /data], [LABEL=scratch, /scratch]]}}
  expect: {verdict: allow}

- rule: hidden-file
  object:
    <<: *config
    spec: &hidden {diskSetup: *disk, mounts: *mounts, files: [{path: /var/lib/kubelet/providers.yaml, content: "providers: []"}]}
  expect: {verdict: warn, mentions: ['the disk at "/var/lib/kubelet" is mounted later']}
  passesWith: {object: {spec: {files: [{path: /etc/kubernetes/providers.yaml, content: "providers: []"}]}}}

- name: a boot command may mount the disk before files are written
  object: {<<: *config, spec: {<<: *hidden, bootCommands: [mount /dev/vdb /var/lib/kubelet]}}
  expect: {verdict: allow}

- rule: early-reboot
  object: {<<: *config, spec: {preKubeadmCommands: [update-grub, reboot]}}
  expect: {verdict: warn, mentions: [before kubeadm has run]}
  passesWith: {object: {spec: {preKubeadmCommands: [update-grub], postKubeadmCommands: [reboot]}}}

- name: a reboot under a condition may never happen
  object: {<<: *config, spec: {preKubeadmCommands: ["if ! modprobe vfio; then", reboot, fi]}}
  expect: {verdict: allow}
