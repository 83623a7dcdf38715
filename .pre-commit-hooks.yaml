- id: capi-check
  name: capi-check
  description: Checks Cluster API manifests. capi-check must be on PATH.
  entry: capi-check
  language: system
  files: (?i)\.(ya?ml|json)$
  # Objects are judged against each other, so it reads whole folders and not just the changed files.
  pass_filenames: false
  args: [.]
