# How a node is named, registered and installed.

- rule: unregistered-node
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, metadata: {name: workers}}
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {kubeletExtraArgs: [{name: register-node, value: "false"}]}}}}}
  expect: {verdict: warn, mentions: [will create no Node]}
  passesWith: {object: {spec: {template: {spec: {joinConfiguration: null}}}}}

- rule: shared-node-identity
  object: &named
    <<: *config
    spec: {template: {spec: {joinConfiguration: {nodeRegistration: {name: worker}}}}}
  cluster:
  - &deployment
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: {name: workers}
    spec:
      replicas: 3
      template: &machine
        spec:
          version: v1.34.3
          bootstrap: {configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}}
  expect: {verdict: warn, mentions: [every machine gets this node name]}
  passesWith: {object: {spec: {template: {spec: {joinConfiguration: {nodeRegistration: {name: "{{ local_hostname }}"}}}}}}}

- name: a single machine may have a fixed name
  object: *named
  cluster: [{<<: *deployment, spec: {replicas: 1, template: *machine}}]
  expect: {verdict: allow}

- name: control plane machines share an address, and etcd's name is the first one's even with Jinja
  object:
    <<: &control-plane {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, metadata: {name: control-plane}}
    spec:
      replicas: 3
      kubeadmConfigSpec:
        clusterConfiguration: {etcd: {local: {extraArgs: {name: "{{ local_hostname }}"}}}}
        joinConfiguration: {controlPlane: {localAPIEndpoint: {advertiseAddress: 192.0.2.10}}}
  expect: {verdict: warn, mentions: [gets this address, gets this etcd identity]}

- name: an unspecified address only chooses the family
  object:
    <<: *control-plane
    spec: {replicas: 3, kubeadmConfigSpec: {joinConfiguration: {controlPlane: {localAPIEndpoint: {advertiseAddress: "::"}}}}}
  expect: {verdict: allow}

- rule: init-join-mismatch
  object:
    <<: *control-plane
    spec:
      replicas: 3
      machineTemplate: &machines
        infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, name: control-plane}
      kubeadmConfigSpec: &init-only {initConfiguration: &more-pods {nodeRegistration: {kubeletExtraArgs: {max-pods: "200"}}}}
  expect: {verdict: warn, mentions: ['every machine after the first will lack "max-pods"']}
  passesWith: {object: {spec: {kubeadmConfigSpec: {joinConfiguration: *more-pods}}}}

- name: a control plane of one machine may leave joinConfiguration out
  object: {<<: *control-plane, spec: {replicas: 1, machineTemplate: *machines, kubeadmConfigSpec: *init-only}}
  expect: {verdict: allow}

- name: the first machine lacks what only joining ones get
  object: &join-only
    <<: *control-plane
    spec: {replicas: 3, machineTemplate: *machines, kubeadmConfigSpec: {joinConfiguration: {nodeRegistration: {name: "{{ local_hostname }}", taints: []}}}}
  expect: {verdict: warn, mentions: ['first machine will lack "nodeRegistration.name"', nodeRegistration.taints]}

- name: a running control plane has no first machine to come
  oldObject: {<<: *control-plane, status: {initialized: true}}
  object: {<<: *join-only, status: {initialized: true}}
  expect: {verdict: allow}

- rule: unread-init-configuration
  object:
    <<: *config
    spec: {template: {spec: {initConfiguration: &tainted {nodeRegistration: {taints: [{key: gpu, effect: NoSchedule}]}}}}}
  cluster: [*deployment]
  expect: {verdict: warn, mentions: [move it to joinConfiguration]}
  passesWith: {object: {spec: {template: {spec: {initConfiguration: null, joinConfiguration: *tainted}}}}}

- name: a worker's initConfiguration only repeats what it does read
  object: {<<: *config, spec: {template: {spec: {initConfiguration: *tainted, joinConfiguration: *tainted}}}}
  cluster: [*deployment]
  expect: {verdict: allow}

- rule: dockershim-socket
  object:
    <<: *control-plane
    spec: {version: v1.34.3, kubeadmConfigSpec: &shim {joinConfiguration: {nodeRegistration: {criSocket: "unix:///var/run/dockershim.sock"}}}}
  expect: {verdict: warn, mentions: [no runtime answers]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {joinConfiguration: null}}}}

- name: cri-dockerd may listen on dockershim's socket
  object: {<<: *control-plane, spec: {version: v1.34.3, kubeadmConfigSpec: {<<: *shim, preKubeadmCommands: [systemctl start cri-docker]}}}
  expect: {verdict: allow}

- rule: cgroup-driver-mismatch
  object:
    <<: *config
    spec: {template: {spec: {preKubeadmCommands: [&reset containerd config default > /etc/containerd/config.toml]}}}
  expect: {verdict: warn, mentions: [set SystemdCgroup = true]}
  passesWith:
    object:
      spec:
        template:
          spec: &systemd
            preKubeadmCommands: [*reset, sed -i 's/SystemdCgroup = false/SystemdCgroup = true/' /etc/containerd/config.toml]

- name: the kubelet is left on cgroupfs
  object:
    <<: *config
    spec: {template: {spec: {<<: *systemd, joinConfiguration: &cgroupfs {nodeRegistration: {kubeletExtraArgs: [{name: cgroup-driver, value: cgroupfs}]}}}}}
  expect: {verdict: warn, mentions: [containerd is set to the systemd driver]}

- name: both are on cgroupfs
  object: {<<: *config, spec: {template: {spec: {preKubeadmCommands: [*reset], joinConfiguration: *cgroupfs}}}}
  expect: {verdict: allow}

- name: containerd's driver may be in a file that it imports
  object: {<<: *config, spec: {template: {spec: {files: [{path: /etc/containerd/config.toml, content: 'imports = ["/etc/containerd/conf.d/*.toml"]'}]}}}}
  expect: {verdict: allow}

- rule: installer-version
  object:
    <<: *control-plane
    spec: {version: v1.34.3, kubeadmConfigSpec: {preKubeadmCommands: [apt-get install -y kubelet=1.33.4-1.1 kubeadm=1.33.4-1.1]}}
  expect: {verdict: warn, mentions: [installs Kubernetes 1.33 on machines that ask for 1.34], never: [apt-get]}
  passesWith: {object: {spec: {kubeadmConfigSpec: {preKubeadmCommands: [apt-get install -y kubelet=1.34.3-1.1 kubeadm=1.34.3-1.1]}}}}

- name: a worker's package repository is that of an earlier release
  object: {<<: *config, spec: {template: {spec: {files: [{path: /etc/apt/sources.list.d/k8s.list, content: "deb https://pkgs.k8s.io/core:/stable:/v1.33/deb/ /"}]}}}}
  cluster: [*deployment]
  expect: {verdict: warn, mentions: [installer-version]}

- name: a signing key, kubectl and a newer kubeadm need not be of a worker's version
  object:
    <<: *config
    spec:
      template:
        spec:
          preKubeadmCommands:
          - curl -O https://pkgs.k8s.io/core:/stable:/v1.30/deb/Release.key
          - curl -O https://dl.k8s.io/release/v1.33.0/bin/linux/amd64/kubectl
          - curl -O https://dl.k8s.io/release/v1.35.0/bin/linux/amd64/kubeadm
  cluster: [*deployment]
  expect: {verdict: allow}

- rule: retired-repository
  object: {<<: *config, spec: {template: {spec: {files: [{path: /etc/apt/sources.list.d/k8s.list, content: "deb https://apt.kubernetes.io/ kubernetes-xenial main"}]}}}}
  expect: {verdict: warn, mentions: [use pkgs.k8s.io]}
  passesWith:
    object: {spec: {template: {spec: {files: [{path: /etc/apt/sources.list.d/k8s.list, content: "deb https://pkgs.k8s.io/core:/stable:/v1.34/deb/ /"}]}}}}

- rule: proxy-without-exceptions
  object: {<<: *config, spec: {template: {spec: {preKubeadmCommands: [&proxy "export HTTPS_PROXY=http://proxy.example:3128"]}}}}
  expect: {verdict: warn, mentions: [export NO_PROXY], never: [proxy.example]}
  passesWith: {object: {spec: {template: {spec: {preKubeadmCommands: [*proxy, "export NO_PROXY=10.0.0.0/8,.svc,api.example"]}}}}}

- name: only the first machine is told its provider ID, and the others are left to a cloud controller
  object:
    <<: *control-plane
    spec:
      replicas: 3
      machineTemplate: *machines
      kubeadmConfigSpec:
        initConfiguration:
          nodeRegistration: {kubeletExtraArgs: {cloud-provider: external, provider-id: '{{ ds.meta_data.provider_id }}'}}
        joinConfiguration: {nodeRegistration: {kubeletExtraArgs: {cloud-provider: external}}}
  expect: {verdict: warn, mentions: ['every machine after the first will lack "provider-id"']}
