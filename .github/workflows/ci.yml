name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

env:
  # The compiler's version decides the modules' bytes, so a release names it too.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
          # `make test-cost check-interface` takes the released policies from the history.
          fetch-depth: 0
      - uses: kubewarden/github-actions/kwctl-installer@143b9e4b11ddc47370482267383586e6f1bc7efe # v7.0.1
        with:
          kwctl-version: latest
      - uses: azure/setup-helm@dda3372f752e03dde6b3237bc9431cdc2f7a02a2 # v5.0.0
      - name: Install Rust, a registry and Jinja2
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
          sudo apt-get update
          sudo apt-get install --yes docker-registry python3-jinja2
      - run: make lint
      - name: Test, with real kwctl
        run: |
          kwctl --version
          make test
      - run: make check-interface test-jinja test-shells test-chart test-package e2e-registry
