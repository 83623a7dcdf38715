# The script that the commands become.

- rule: broken-script
  object:
    <<: &config {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfig, metadata: {name: worker}}
    spec:
      preKubeadmCommands:
        - |
          cat <<EOF >/etc/modules-load.d/kubernetes.conf
            br_netfilter
            EOF
  expect: {verdict: warn, mentions: ["spec.preKubeadmCommands[0]", "here-document never ends"]}
  passesWith: {object: {spec: {preKubeadmCommands: ["cat <<EOF >/etc/modules-load.d/kubernetes.conf\nbr_netfilter\nEOF\n"]}}}

- name: an apostrophe
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["swapoff -a", "a\necho don't secret"]
  expect: {verdict: deny, mentions: ["preKubeadmCommands[1]", "line 2: the quote ' is not closed", "never started"], never: ["secret"]}

- name: the quote that runs on is blamed, and not the last one
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["echo don't", "echo 'a'"]
  expect: {verdict: deny, mentions: ["preKubeadmCommands[0]"], never: ["[1]"]}

- name: a loop without its semicolon, under Ignition
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: "ignition"
      preKubeadmCommands: ["for a in 1 2; do echo $a done"]
  expect: {verdict: deny, mentions: ["`for` has no `done`"]}

- name: bare parentheses
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["echo a (b)"]
  expect: {verdict: deny, mentions: ["does not expect `(`"]}

- name: a keyword too many
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["if a; then b; fi", "fi"]
  expect: {verdict: deny, mentions: ["does not expect `fi`"]}

- name: a here-document that was folded onto one line
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["sudo tee /a <<EOF a b EOF"]
  expect: {verdict: deny, mentions: ["here-document never ends"]}

- name: a shell may run the rest from its here-document
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["bash <<EOF\n  a\n  EOF"]
  expect: {verdict: warn, mentions: ["here-document never ends"]}

- name: a later here-document ends an earlier one
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["cat <<EOF >/a\n  EOF"]
      postKubeadmCommands: ["cat <<EOF >/b\nb\nEOF"]
  expect: {verdict: warn, mentions: ["preKubeadmCommands[0]", "runs on into"]}

- name: two apostrophes around kubeadm
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["echo don't"]
      postKubeadmCommands: ["echo won't"]
  expect: {verdict: warn, mentions: ["preKubeadmCommands[0]", "runs on into"]}

- name: a final backslash
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["apt-get install a \\"]
  expect: {verdict: warn, mentions: ["runs on into"]}

- name: Ignition leaves a blank line after a final backslash
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: "ignition"
      preKubeadmCommands: ["apt-get install a \\"]
  expect: {verdict: allow}

- name: a pasted script that ends in exit
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["a\nexit 0"]
  expect: {verdict: warn, mentions: ["line 2: exit or exec ends the script"]}

- name: constructs may span items, and kubeadm too
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands:
        - "if [ ! -f /a ]; then"
        - "cat <<EOF >/a"
        - "don't"
        - "EOF"
        - "a || exit 1"
        - "exec >/b"
      postKubeadmCommands: ["fi", "exit 0"]
  expect: {verdict: allow}

- name: kubeadm may be put into a script on purpose
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["cat <<EOF >/run/join.sh"]
      postKubeadmCommands: ["EOF", "sh /run/join.sh"]
  expect: {verdict: allow}

- name: a fault after kubeadm
  settings: {preview: true}
  object:
    <<: *config
    spec:
      postKubeadmCommands: ["echo (a)"]
  expect: {verdict: warn, mentions: ["postKubeadmCommands[0]", "the script stops here"]}

- name: bootCommands are a script of their own
  settings: {preview: true}
  object:
    <<: *config
    spec:
      bootCommands: ["if a; then"]
      preKubeadmCommands: ["b"]
  expect: {verdict: warn, mentions: ["bootCommands[0]", "`if` has no `fi`"], never: ["never started"]}

- name: what only bash knows
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands:
        - "a=(b c)"
        - "diff <(a) <(b)"
        - "a <<<b"
        - "function f { a; }"
        - "[[ $a =~ ^(b|c)$ ]]"
        - "shopt -s extglob"
        - "rm !(a)"
  expect: {verdict: allow}

- name: Jinja is not shell
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["echo {{ (v1.region ~ 'a') | upper }}", "{# don't #}"]
  expect: {verdict: allow}

- name: Jinja chooses a branch
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["{% if v1.region %}if a; then{% else %}if b; then{% endif %}", "c; fi"]
  expect: {verdict: allow}

- name: Scaleway's placeholders and an escaped substitution
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["echo [[[ (.NodeIP) ]]] $$(hostname)"]
  expect: {verdict: allow}

- name: the instance's name hides no fault
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["hostname {{ ds.meta_data.hostname }}", "echo don't"]
  expect: {verdict: deny, mentions: ["never started"]}

- name: another expression might mend the fault
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["echo {{ v1.region | upper }} don't"]
  expect: {verdict: warn, mentions: ["never started"]}

- name: commands of cmd.exe
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["if exist a (echo b)"]
  expect: {verdict: allow}

- name: a config for Windows
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands: ["echo don't"]
      joinConfiguration: {"nodeRegistration": {"criSocket": "npipe:////./pipe/containerd-containerd"}}
  expect: {verdict: allow}

- name: Ignition drops carriage returns
  settings: {preview: true}
  object:
    <<: *config
    spec:
      format: "ignition"
      preKubeadmCommands: ["if a; then\r\nb\r\nfi\r\n"]
  expect: {verdict: warn, mentions: [altered-value], never: [broken-script]}

- name: past the depth limit
  settings: {preview: true}
  object:
    <<: *config
    spec:
      preKubeadmCommands:
        - "( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( ( a ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) ) )"
  expect: {verdict: warn, mentions: ["not checked", "64 levels"]}

- name: RKE2's commands
  settings: {preview: true}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
    kind: RKE2Config
    metadata: {name: worker}
    spec:
      agentConfig: {"format": "ignition"}
      preRKE2Commands: ["echo \"a"]
  expect: {verdict: deny, mentions: ["preRKE2Commands[0]", "never started"]}

- name: k3s's commands
  settings: {preview: true}
  object:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KThreesConfig
    metadata: {name: worker}
    spec:
      preK3sCommands: ["echo $(a"]
  expect: {verdict: deny, mentions: ["preK3sCommands[0]", "never started"]}
