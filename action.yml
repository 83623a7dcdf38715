name: capi-check
description: Checks Cluster API manifests with a built capi-check, which is verified against its checksum.

inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  old:
    description: The earlier revision of those files and folders, one on each line.
    default: ""
  settings:
    description: The chart's values file, or just its `policies` part.
    default: ""
  format:
    description: How to print the findings. The default annotates the pull request.
    default: github
  output:
    description: A file for the findings, in place of the log.
    default: ""
  args:
    description: Further arguments, one on each line, such as `--deny-warnings` or `--upgrade-to=v1.34.0`.
    default: ""
  version:
    description: The release of capi-check. By default it is that of the action.
    default: ""
  download:
    description: The address or folder that has the release's files, such as a mirror.
    default: ""
  sha256:
    description: The archive's checksum, or one for each platform. By default the release's SHA256SUMS gives it.
    default: ""

runs:
  using: composite
  steps:
    # An expression inside `run` would become shell code, so the inputs go through the environment.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/github-action"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_OLD: ${{ inputs.old }}
        INPUT_SETTINGS: ${{ inputs.settings }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_ARGS: ${{ inputs.args }}
        CAPI_CHECK_VERSION: ${{ inputs.version }}
        CAPI_CHECK_DOWNLOAD: ${{ inputs.download }}
        CAPI_CHECK_SHA256: ${{ inputs.sha256 }}
