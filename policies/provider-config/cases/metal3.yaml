# Metal3: each rule's example, and its look-alikes.

- rule: metal3-checksum-type
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: Metal3MachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {image: {checksum: 'http://example.com/node.raw.sha256sum', checksumType: md5}}}}
  expect: {verdict: warn, mentions: [write sha256]}
  passesWith: {object: {spec: {template: {spec: {image: {checksumType: sha256}}}}}}

- name: a checksum is too short for its type
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: Metal3MachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {image: {checksum: abababababababababababababababab, checksumType: sha256}}}}
  expect: {verdict: warn, mentions: [write md5]}

- name: a file of checksums does not tell its algorithm
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: Metal3MachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {image: {checksum: 'http://example.com/CHECKSUMS', checksumType: sha512}}}}
  expect: {verdict: allow}

- rule: metal3-image-format
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: Metal3MachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {image: {url: 'http://example.com/node.qcow2', diskFormat: raw}}}}
  expect: {verdict: warn, mentions: [write qcow2]}
  passesWith: {object: {spec: {template: {spec: {image: {diskFormat: qcow2}}}}}}

- name: v1beta1 calls the field format
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: Metal3MachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {image: {url: 'http://example.com/node.qcow2', format: raw}}}}
  expect: {verdict: warn, mentions: [image.format, write qcow2]}

- name: a qcow2 image was converted
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: Metal3MachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {image: {url: 'http://example.com/node.qcow2.raw', diskFormat: raw}}}}
  expect: {verdict: allow}

- rule: metal3-live-iso
  object:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: Metal3MachineTemplate
    metadata: {name: nodes}
    spec: {template: {spec: {image: {url: 'http://example.com/node.iso', diskFormat: live-iso}}}}
  expect: {verdict: warn, mentions: [gets no bootstrap data]}
  passesWith: {object: {spec: {template: {spec: {image: {url: 'http://example.com/node.qcow2', diskFormat: qcow2}}}}}}
