# Settings of etcd, CoreDNS and the API server that kubeadm accepts, and that strand a control plane.

- rule: etcd-data-not-empty
  object:
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: control-plane}}
    spec:
      kubeadmConfigSpec: &etcd-disk
        diskSetup: {filesystems: [{device: /dev/vdb, filesystem: ext4, label: etcd}]}
        mounts: [[LABEL=etcd, /var/lib/etcd]]
  expect: {verdict: warn, mentions: [etcd-data-not-empty, lost+found]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {preKubeadmCommands: [rm -rf /var/lib/etcd/lost+found]}}}}

- name: etcd's data lies in a folder of its disk
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {<<: *etcd-disk, clusterConfiguration: {etcd: {local: {dataDir: /var/lib/etcd/data}}}}}}
  expect: {verdict: allow}

- name: xfs has no lost+found
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {<<: *etcd-disk, diskSetup: {filesystems: [{device: /dev/vdb, filesystem: xfs, label: etcd}]}}}}
  expect: {verdict: allow}

- name: kubeadm is told not to mind what is in etcd's folder
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {<<: *etcd-disk, initConfiguration: {nodeRegistration: {ignorePreflightErrors: [DirAvailable--var-lib-etcd]}}}}
  expect: {verdict: allow}

- rule: invalid-etcd-flag
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: quota-backend-bytes, value: 8Gi}]}}}}}
  expect: {verdict: warn, mentions: [a whole number with no unit]}
  passesWith:
    object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: quota-backend-bytes, value: "8589934592"}]}}}}}}

- name: etcd's flags are judged at the version that kubeadm installs, in v1beta1 too
  settings: &preview {preview: true}
  object:
    <<: &old-control-plane {<<: *control-plane, apiVersion: controlplane.cluster.x-k8s.io/v1beta1}
    spec:
      version: v1.34.3
      kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: {enable-v2: "false", heartbeat-interval: "250", data-dir: /data}}}}}
  expect: {verdict: deny, mentions: ['etcd 3.6 has no flag "enable-v2"', at least five times, set etcd.local.dataDir]}

- name: a pinned etcd keeps its own flags
  settings: *preview
  object:
    <<: *old-control-plane
    spec:
      version: v1.34.3
      kubeadmConfigSpec:
        clusterConfiguration:
          etcd: {local: {imageTag: 3.5.21-0, extraArgs: {enable-v2: "false", heartbeat-interval: "250", election-timeout: "2500", data-dir: /var/lib/etcd}}}
  expect: {verdict: allow}

- name: etcd 3.5 has a flag only under its experimental name
  object:
    <<: *old-control-plane
    spec: {version: v1.33.4, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: {corrupt-check-time: 1h}}}}}}
  expect: {verdict: warn, mentions: [put experimental- before its name]}

- rule: etcd-version
  object:
    <<: *control-plane
    spec: {version: v1.36.1, kubeadmConfigSpec: &etcd-3-5 {clusterConfiguration: {etcd: {local: {imageTag: 3.5.21-0}}}}}
  expect: {verdict: warn, mentions: [etcd 3.5 will exit on the flags of kubeadm 1.36]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: null}}}}

- name: a running etcd cannot be pinned below the version that kubeadm gave it
  oldObject: &running {<<: *control-plane, spec: {version: v1.34.3}, status: {initialization: {controlPlaneInitialized: true}}}
  object: {<<: *running, spec: {version: v1.34.3, kubeadmConfigSpec: *etcd-3-5}}
  expect: {verdict: warn, mentions: [etcd 3.5 cannot join the running 3.6]}

- name: an upgrade may hold etcd back
  oldObject: {<<: *running, spec: {version: v1.33.4}}
  object: {<<: *running, spec: {version: v1.34.3, kubeadmConfigSpec: *etcd-3-5}}
  expect: {verdict: allow}

- rule: missing-image
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {clusterConfiguration: {dns: {imageTag: 1.12.1}}}}}
  expect: {verdict: warn, mentions: ['write "v1.12.1"']}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {dns: {imageTag: v1.12.1}}}}}}

- name: a mirror tags CoreDNS as it likes
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {clusterConfiguration: {imageRepository: mirror.example, dns: {imageTag: 1.12.1}}}}}
  expect: {verdict: allow}

- name: a repository is given with the image's name
  object: {<<: *control-plane, spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {imageRepository: registry.k8s.io/etcd}}}}}}
  expect: {verdict: warn, mentions: [missing-image, 'write "registry.k8s.io"']}

- rule: blocked-join
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {clusterConfiguration: {controllerManager: {extraArgs: [{name: controllers, value: "*,-ttl"}]}}}}
  expect: {verdict: warn, mentions: [add bootstrapsigner]}
  passesWith:
    object:
      spec:
        kubeadmConfigSpec:
          clusterConfiguration: {controllerManager: {extraArgs: [{name: controllers, value: "*,-ttl,bootstrapsigner,tokencleaner"}]}}

- name: hardening the API server shuts its own nodes out
  object:
    <<: *old-control-plane
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer: {extraArgs: {anonymous-auth: "false", authorization-mode: RBAC, bind-address: 127.0.0.1, enable-bootstrap-token-auth: "false"}}
  expect: {verdict: warn, mentions: [ask anonymously, "write Node,RBAC", loopback alone, refuse the token]}

- name: nodes that join with a file need no anonymous access
  object:
    <<: *old-control-plane
    spec:
      kubeadmConfigSpec:
        clusterConfiguration: {apiServer: {extraArgs: {anonymous-auth: "false", authorization-mode: "Node,RBAC"}}}
        joinConfiguration: {discovery: {file: {kubeConfigPath: /etc/kubernetes/discovery.conf}}}
  expect: {verdict: allow}

- rule: unreachable-etcd
  object:
    <<: *control-plane
    spec:
      replicas: 3
      kubeadmConfigSpec:
        clusterConfiguration: &verifies-kubelets
          apiServer: {extraArgs: [{name: kubelet-certificate-authority, value: /etc/kubernetes/pki/ca.crt}]}
  expect: {verdict: warn, mentions: [will not reach etcd, certificates signed]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: null}}}}

- name: kubelets that ask for a certificate can be verified
  object:
    <<: *control-plane
    spec:
      replicas: 3
      kubeadmConfigSpec:
        clusterConfiguration: *verifies-kubelets
        initConfiguration: &asks {nodeRegistration: {kubeletExtraArgs: [{name: rotate-server-certificates, value: "true"}]}}
        joinConfiguration: *asks
  expect: {verdict: allow}

- name: etcd does not listen on loopback, and the kubelet forwards no port
  object:
    <<: *old-control-plane
    spec:
      kubeadmConfigSpec:
        clusterConfiguration: {etcd: {local: {extraArgs: {listen-client-urls: "https://192.0.2.5:2379"}}}}
        joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {enable-debugging-handlers: "false"}}}
  expect: {verdict: warn, mentions: ["add https://127.0.0.1:2379", "cannot scale or roll; remove this flag"]}

- rule: lost-audit-log
  object:
    <<: *control-plane
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer:
            extraArgs: [{name: audit-log-path, value: /var/log/audit/api.log}]
            extraVolumes: [{name: audit, hostPath: /var/log/audit, mountPath: /var/log/audit, readOnly: true}]
  expect: {verdict: warn, mentions: [read-only volume]}
  passesWith:
    object:
      spec:
        kubeadmConfigSpec:
          clusterConfiguration: {apiServer: {extraVolumes: [{name: audit, hostPath: /var/log/audit, mountPath: /var/log/audit}]}}

- name: an audit log that is mounted alone cannot be rotated
  object:
    <<: *old-control-plane
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer:
            extraArgs: {audit-log-path: /var/log/api.log, audit-log-maxsize: "100"}
            extraVolumes: [{name: audit, hostPath: /var/log/api.log, mountPath: /var/log/api.log, pathType: FileOrCreate}]
  expect: {verdict: warn, mentions: [cannot be rotated]}

- name: an audit log without a volume stays in the container
  object:
    <<: *old-control-plane
    spec:
      kubeadmConfigSpec:
        files: [{path: /etc/kubernetes/pki/audit.yaml, content: "rules: []"}]
        clusterConfiguration: {apiServer: {extraArgs: {audit-log-path: /var/log/api.log, audit-policy-file: /etc/kubernetes/pki/audit.yaml}}}
  expect: {verdict: warn, mentions: [lost on restart]}

- rule: endless-rollout
  object: {<<: *control-plane, spec: {rollout: &a-year {before: {certificatesExpiryDays: 365}}}}
  expect: {verdict: warn, mentions: [replaced at once]}
  passesWith: {object: {spec: {rollout: {before: {certificatesExpiryDays: 30}}}}}

- name: v1beta1 rolls without end too
  object: {<<: *old-control-plane, spec: {rolloutBefore: {certificatesExpiryDays: 400}}}
  expect: {verdict: warn, mentions: [endless-rollout]}

- name: certificates that last longer may be renewed a year ahead
  object: {<<: *control-plane, spec: {rollout: *a-year, kubeadmConfigSpec: {clusterConfiguration: {certificateValidityPeriodDays: 1000}}}}
  expect: {verdict: allow}
