- id: capi-check
  name: capi-check
  description: Checks Cluster API manifests. capi-check must be on PATH.
  entry: capi-check
  language: system
  files: (?i)\.(ya?ml|json)$
  # Objects are judged against each other, so it reads whole folders and not just the changed files.
  pass_filenames: false
  args: [.]

- id: capi-check-download
  name: capi-check
  description: Checks Cluster API manifests. It downloads the built capi-check of this revision's version once.
  entry: scripts/run-capi-check
  language: script
  files: (?i)\.(ya?ml|json)$
  pass_filenames: false
  args: [.]
