# What kubeadm itself refuses, and what only looks like it.

- rule: invalid-kubeadm-value
  object:
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: control-plane}}
    spec: &name-with-port
      version: v1.34.3
      kubeadmConfigSpec: {clusterConfiguration: {apiServer: {certSANs: ["api.example:6443"]}}}
  expect: {verdict: warn, mentions: ['kubeadm refuses "api.example:6443"']}
  passesWith: {object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {certSANs: [api.example]}}}}}}

- name: a value that kubeadm refuses is denied in preview
  settings: &preview {preview: true}
  object: {<<: *control-plane, spec: *name-with-port}
  expect: {verdict: deny, mentions: [invalid-kubeadm-value]}

- name: a running control plane only joins, and join does not validate clusterConfiguration
  settings: *preview
  oldObject: &running {<<: *control-plane, spec: {version: v1.34.3}, status: {initialization: {controlPlaneInitialized: true}}}
  object: {<<: *running, spec: *name-with-port}
  expect: {verdict: warn, mentions: [invalid-kubeadm-value]}

- name: an endpoint has no scheme, and a repository no final slash
  settings: *preview
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {clusterConfiguration: {controlPlaneEndpoint: "https://api.example", dns: {imageRepository: mirror.example/}}}}
  expect: {verdict: deny, mentions: [write host or host:port, final slash]}

- name: etcd's names are in lower case, and its folder is absolute
  settings: *preview
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {dataDir: etcd, peerCertSANs: [Etcd.example]}}}}}
  expect: {verdict: deny, mentions: [write an absolute path, lower-case DNS name]}

- name: an external etcd with certificates needs https
  settings: *preview
  object:
    <<: *control-plane
    spec:
      kubeadmConfigSpec:
        clusterConfiguration: {etcd: {external: {endpoints: ["http://etcd.example:2379"], caFile: /ca, certFile: /crt, keyFile: /key}}}
  expect: {verdict: deny, mentions: ["write https://host:port"]}

- name: an advertised address is no name, and a port has 16 bits
  settings: *preview
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {joinConfiguration: {controlPlane: {localAPIEndpoint: {advertiseAddress: api.example, bindPort: 66443}}}}}
  expect: {verdict: deny, mentions: [write one IP address, the port 66443]}

- name: a token's usages and groups are checked without repeating the token
  settings: *preview
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {initConfiguration: {bootstrapTokens: [{token: abcdef.0123456789abcdef, usages: [signing], groups: [admins]}]}}}
  expect: {verdict: deny, mentions: [add the usage authentication, "system:bootstrappers:"], never: [0123456789abcdef]}

- name: unusual values that kubeadm accepts
  settings: *preview
  object:
    <<: *control-plane
    spec:
      version: v1.34.3
      kubeadmConfigSpec:
        clusterConfiguration:
          controlPlaneEndpoint: "[2001:db8::1]:6443"
          imageRepository: Mirror.example:5000/k8s_images
          apiServer: {certSANs: [API.example, "*.example", "::", 010.0.0.1]}
        initConfiguration: {nodeRegistration: {name: Node-1}, localAPIEndpoint: {advertiseAddress: "::"}, skipPhases: [addon/all]}
  expect: &allowed {verdict: allow}

- name: placeholders of Jinja, of providers and of tools pass
  settings: *preview
  object:
    <<: *control-plane
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          controlPlaneEndpoint: ${ENDPOINT}:6443
          apiServer: {certSANs: ["{{ ds.meta_data.public_ipv4 }}", "[[[ .NodeIP ]]]", ds.meta_data.failuredomain]}
        initConfiguration: {nodeRegistration: {name: "{{ local_hostname }}"}, localAPIEndpoint: {bindPort: "${PORT}"}}
        joinConfiguration: {nodeRegistration: {name: "@@HOSTNAME@@", taints: [{key: id, value: "PROVIDER_ID:", effect: NoSchedule}]}}
  expect: *allowed

- name: nothing runs a command in a node name
  settings: *preview
  object:
    <<: &workers {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, metadata: {name: workers}}
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {name: $(hostname -f)}}}}}
  expect: {verdict: deny, mentions: [nothing fills in, "{{ local_hostname }}"]}

- name: cloud-init fills in no variable
  settings: *preview
  object: {<<: *workers, spec: {template: {spec: {joinConfiguration: &variable {nodeRegistration: {name: "${HOSTNAME}"}}}}}}
  expect: {verdict: deny, mentions: [nothing fills in]}
  passesWith:
    object: {spec: {template: {spec: {preKubeadmCommands: [cd /run/kubeadm && envsubst < kubeadm-join-config.yaml | sponge kubeadm-join-config.yaml]}}}}

- name: a script of the image may fill in a variable
  settings: *preview
  object: {<<: *workers, spec: {template: {spec: {joinConfiguration: *variable, preKubeadmCommands: [sudo /opt/site/prepare]}}}}
  expect: *allowed

- name: a command that edits kubeadm's file and names the value replaces it
  settings: *preview
  object:
    <<: *workers
    spec:
      template:
        spec:
          joinConfiguration: &underscore {nodeRegistration: {name: node_name}}
          preKubeadmCommands: ['sed -i "s/node_name/$(hostname)/" /run/kubeadm/kubeadm-join-config.yaml']
  expect: *allowed

- name: any other edit of kubeadm's file leaves a warning
  settings: *preview
  object:
    <<: *workers
    spec: {template: {spec: {joinConfiguration: *underscore, preKubeadmCommands: [sed -i -f /etc/edits /run/kubeadm/*]}}}
  expect: {verdict: warn, mentions: ['"node_name"']}

- name: machines are not judged by values that their template's commands may replace
  settings: *preview
  cluster: [{<<: *workers, spec: {template: {spec: {joinConfiguration: *underscore}}}}]
  object:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      template:
        spec: {version: v1.34.3, bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}}}
  expect: *allowed

- name: a worker reads neither of the other blocks
  settings: *preview
  object: {<<: *workers, spec: {template: {spec: {initConfiguration: *underscore, clusterConfiguration: {certificatesDir: pki}}}}}
  expect: *allowed

- name: no part of discovery is repeated, since it may hold a token
  settings: *preview
  object:
    <<: *workers
    spec:
      template:
        spec:
          joinConfiguration:
            discovery: {bootstrapToken: {token: abcdef-secretsecretsecr, apiServerEndpoint: api.example --token secretsecret}}
  expect: {verdict: deny, mentions: [refuses this token, write host:port], never: [secretsecr]}

- name: a node has one way of discovery
  settings: *preview
  object:
    <<: *workers
    spec: {template: {spec: {joinConfiguration: {discovery: {file: {kubeConfigPath: /etc/join}, bootstrapToken: {apiServerEndpoint: "a:1"}}}}}}
  expect: {verdict: deny, mentions: [both file and bootstrapToken]}

- name: a hash names its algorithm
  object: {<<: *workers, spec: {template: {spec: {joinConfiguration: {discovery: {bootstrapToken: {caCertHashes: [0a1b2c]}}}}}}}
  expect: {verdict: warn, mentions: [64 hexadecimal digits]}

- rule: worker-control-plane
  object: {<<: *workers, spec: {template: {spec: {joinConfiguration: {controlPlane: {localAPIEndpoint: {bindPort: 6443}}}}}}}
  expect: {verdict: warn, mentions: [renders no bootstrap data]}
  passesWith: {object: {spec: {template: {spec: {joinConfiguration: null}}}}}

- name: a lone config with controlPlane is a control plane machine's
  settings: *preview
  object: {<<: *workers, kind: KubeadmConfig, spec: {joinConfiguration: {controlPlane: {}}}}
  expect: *allowed

- name: a machine that joins has a copy of clusterConfiguration, and does not validate it
  settings: *preview
  object: {<<: *workers, kind: KubeadmConfig, spec: {joinConfiguration: {controlPlane: {}}, clusterConfiguration: {certificatesDir: pki}}}
  expect: {verdict: warn, mentions: [write an absolute path]}

- rule: invalid-taint
  object: {<<: *workers, spec: {template: {spec: {joinConfiguration: {nodeRegistration: {taints: [{key: gpu, effect: noschedule}]}}}}}}
  expect: {verdict: warn, mentions: [the kubelet exits on this taint]}
  passesWith: {object: {spec: {template: {spec: {joinConfiguration: {nodeRegistration: {taints: [{key: gpu, effect: NoSchedule}]}}}}}}}

- name: a taint's value is a label's, and no key comes twice with one effect
  settings: *preview
  object:
    <<: *workers
    spec:
      template:
        spec:
          joinConfiguration:
            nodeRegistration: {taints: [{key: a, value: b c, effect: NoSchedule}, {key: d, effect: NoExecute}, {key: d, effect: NoExecute}]}
  expect: {verdict: deny, mentions: ['"b c"', an earlier one has]}

- name: the kubelet gets a taint as one text, so its key may hold its value
  settings: *preview
  object: {<<: *workers, spec: {template: {spec: {joinConfiguration: {nodeRegistration: {taints: [{key: a=b, effect: NoSchedule}]}}}}}}
  expect: *allowed

- rule: unknown-phase
  object: {<<: *control-plane, spec: {version: v1.34.3, kubeadmConfigSpec: {initConfiguration: {skipPhases: [kube-proxy]}}}}
  expect: {verdict: warn, mentions: [write addon/kube-proxy]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {initConfiguration: {skipPhases: [addon/kube-proxy]}}}}}

- name: join has other phases than init
  settings: *preview
  object: {<<: *control-plane, spec: {version: v1.34.3, kubeadmConfigSpec: {joinConfiguration: {skipPhases: [addon/kube-proxy]}}}}
  expect: {verdict: deny, mentions: [kubeadm join has no phase]}

- name: a phase is unknown before the release that adds it
  settings: *preview
  object: {<<: *control-plane, spec: {version: v1.30.3, kubeadmConfigSpec: {joinConfiguration: {skipPhases: [etcd-join]}}}}
  expect: {verdict: deny, mentions: [before 1.31]}
  passesWith: {object: {spec: {version: v1.31.4}}}

- name: a newer release may have new phases
  settings: *preview
  object: {<<: *control-plane, spec: {version: v1.35.0, kubeadmConfigSpec: {joinConfiguration: {skipPhases: [something-new]}}}}
  expect: *allowed

- rule: invalid-volume
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraVolumes: [{name: audit_log, hostPath: /var/log, mountPath: /var/log}]}}}}
  expect: {verdict: warn, mentions: [cannot start kube-apiserver]}
  passesWith:
    object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraVolumes: [{name: audit-log, hostPath: /var/log, mountPath: /var/log}]}}}}}

- name: a volume takes the place of kubeadm's own only under the same name
  settings: *preview
  object:
    <<: *control-plane
    spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraVolumes: [{name: certs, hostPath: /opt/certs, mountPath: /etc/ssl/certs}]}}}}
  expect: {verdict: deny, mentions: [another is mounted at]}
  passesWith:
    object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {apiServer: {extraVolumes: [{name: ca-certs, hostPath: /opt/certs, mountPath: /etc/ssl/certs}]}}}}}

- name: a volume's type has to fit what the config writes
  settings: *preview
  object:
    <<: *control-plane
    spec:
      kubeadmConfigSpec:
        files: [{path: /etc/site/a.yaml, content: a}]
        clusterConfiguration:
          scheduler:
            extraVolumes:
              - {name: file, hostPath: /etc/site/a.yaml, mountPath: /a, pathType: DirectoryOrCreate}
              - {name: folder, hostPath: /etc/site, mountPath: /b, pathType: File}
  expect: {verdict: deny, mentions: [so write File, so write Directory]}

- name: of two volumes with one name the first is lost
  settings: *preview
  object:
    <<: *control-plane
    spec:
      kubeadmConfigSpec:
        clusterConfiguration: {apiServer: {extraVolumes: [{name: a, hostPath: /a, mountPath: /a}, {name: a, hostPath: /b, mountPath: /b}]}}
  expect: {verdict: warn, mentions: ["extraVolumes[0].name", replaces this one]}
