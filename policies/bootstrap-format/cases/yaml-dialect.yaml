# Embedded YAML is read as go-yaml v3 reads it, where that differs from libyaml or from kubectl.

- name: an explicit key wins over a later merge, so two paths do not collide
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: {name: worker}}
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage:
              files:
                - &a {path: /etc/a, filesystem: root, mode: 0644}
                - path: /etc/b
                  <<: *a
  expect: {verdict: allow}

- name: a path that only a merge gives still collides
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            storage:
              files:
                - &a {path: /etc/a, filesystem: root, mode: 0644}
                - <<: *a
                  mode: 0600
  expect: {verdict: deny, mentions: ["/etc/a"]}

- name: an escaped single quote is read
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
                  contents: "[Service]\nExecStart=/bin/sh -c \'echo hi\'\n"
  expect: {verdict: allow}

- name: a fault after an escaped single quote keeps its line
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
                  contents: "# \'a\'"
                - name: b
  expect: {verdict: deny, mentions: ["line 5: a unit's name"]}

- name: a comment after a comment may be indented with a tab
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: "# a\n\t# b\nsystemd:\n  units:\n    - name: a.service\n"
  expect: {verdict: allow}

- name: a tab that indents a key is named
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: "systemd:\n\tunits: []\n"
  expect: {verdict: deny, mentions: ["line 2: no bootstrap data is rendered, since this is not valid YAML: a tab"]}

- name: a no-break space is named
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: "docker: {}\nsystemd:\u00a0{}\nstorage: {}\n"
  expect: {verdict: deny, mentions: ["line 2: no bootstrap data is rendered, since this is not valid YAML: a no-break space"]}

- name: an item in brackets may end in a colon
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            docker:
              flags: [--dns=2001:db8::, --debug]
  expect: {verdict: allow}

- name: an item in brackets may not hold a question mark
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            docker:
              flags: [--registry-mirror=https://a.example/?b]
  expect: {verdict: deny, mentions: ["line 2: no bootstrap data is rendered, since this is not valid YAML", "needs quotes"]}

- name: a slash may not be escaped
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
                  contents: "# \/etc"
  expect: {verdict: deny, mentions: ["line 4: no bootstrap data is rendered, since this is not valid YAML", "write / alone"]}

- name: YAML 1.2 may not be asked for
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            %YAML 1.2
            ---
            systemd:
              units:
                - name: a.service
  expect: {verdict: deny, mentions: ["line 1: no bootstrap data is rendered, since this is not valid YAML", "%YAML"]}

- name: YAML 1.1 may be asked for
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            %YAML 1.1
            ---
            systemd:
              units:
                - name: a.service
  expect: {verdict: allow}

- name: a repeated key under an unknown key is never decoded
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            notes: {a: 1, a: 2}
            systemd:
              units:
                - name: a.service
  expect: {verdict: warn, mentions: ["is not a known key here"], never: ["not valid YAML"]}

- name: a complex key under an unknown key is never decoded
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            notes: {{ a }}
            systemd:
              units:
                - name: a.service
  expect: {verdict: warn, mentions: ["is not a known key here"], never: ["not valid YAML"]}

- name: a repeated key counts once an alias brings it under a known key
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            notes: &a {name: a.service, name: b.service}
            systemd: {units: [*a]}
  expect: {verdict: deny, mentions: ["line 1: no bootstrap data is rendered, since this is not valid YAML: duplicate key"]}

- name: a repeated key under a known key is refused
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
                  name: b.service
  expect: {verdict: deny, mentions: ["line 4: no bootstrap data is rendered, since this is not valid YAML: duplicate key"]}

- name: a mapping may have only one merge key
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd:
              units:
                - <<: {name: a.service}
                  <<: {mask: true}
  expect: {verdict: deny, mentions: ["line 4: no bootstrap data is rendered, since this is not valid YAML: duplicate key"]}

- name: a binary value is decoded
  object:
    <<: *config
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd:
              units:
                - name: !!binary YS5zZXJ2aWNl
  expect: {verdict: allow}

- name: RKE2's additional user data is read with the same library
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: RKE2Config
    metadata: {name: worker}
    spec:
      agentConfig:
        additionalUserData:
          config: |
            runcmd: ["echo \'hi\'", ping 2001:db8::]
  expect: {verdict: deny, mentions: ["deletes runcmd"]}
