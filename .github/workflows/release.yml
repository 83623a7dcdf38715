name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  checker:
    strategy:
      matrix:
        include:
          # With musl the program is static, and runs on any distribution.
          - {runner: ubuntu-24.04, target: x86_64-unknown-linux-musl}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl}
          - {runner: macos-15-intel, target: x86_64-apple-darwin}
          - {runner: macos-15, target: aarch64-apple-darwin}
          - {runner: windows-2025, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      CHECKER_TARGET: ${{ matrix.target }}
    steps:
      # The program holds the rules' pages, and finds their sections by their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$CHECKER_TARGET"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: cargo run --locked --package xtask -- package-checker --target "$CHECKER_TARGET"
      - name: Try the archive through the action
        uses: ./
        with:
          download: dist/package
          paths: examples/before/upgrade-to-1.33.yaml
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ matrix.target }}
          path: dist/package/*.tar.gz
          if-no-files-found: error

  release:
    needs: [test, checker]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
      id-token: write
      packages: write
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: kubewarden/github-actions/syft-installer@143b9e4b11ddc47370482267383586e6f1bc7efe # v7.0.1
      - uses: sigstore/cosign-installer@6f9f17788090df1f26f669e9d70d6ae9567deba6 # v4.1.2
      - uses: azure/setup-helm@dda3372f752e03dde6b3237bc9431cdc2f7a02a2 # v5.0.0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Check the tag, and read the registry
        run: |
          metadata=$(cargo metadata --locked --no-deps --format-version 1)
          version=$(jq -r '.packages[0].version' <<<"$metadata")
          registry=$(jq -r '.metadata.release.registry' <<<"$metadata")
          if [[ "$GITHUB_REF_NAME" != "v$version" ]]; then
            echo "::error::the tag is $GITHUB_REF_NAME, but Cargo.toml has version $version"
            exit 1
          fi
          if [[ "$registry" == *example.com* ]]; then
            echo "::error::set workspace.metadata.release.registry in Cargo.toml"
            exit 1
          fi
          if [[ "$(jq -r '.packages[0].repository' <<<"$metadata")" != "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" ]]; then
            echo "::error::set the repository in Cargo.toml to this one, since the action and the hook download from it"
            exit 1
          fi
          echo "REGISTRY=$registry" >>"$GITHUB_ENV"

      - run: make build
      - name: Make and sign the SBOM
        run: |
          syft scan file:Cargo.lock --output spdx-json=dist/sbom.spdx.json
          cosign sign-blob --yes --bundle dist/sbom.spdx.json.sigstore.json dist/sbom.spdx.json

      - name: Log in
        env:
          USERNAME: ${{ secrets.REGISTRY_USERNAME || github.actor }}
          # The workflow's own token must go to GitHub's registry only.
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD || (startsWith(env.REGISTRY, 'ghcr.io/') && github.token) || '' }}
        run: |
          docker login "${REGISTRY%%/*}" --username "$USERNAME" --password-stdin <<<"$PASSWORD"
          helm registry login "${REGISTRY%%/*}" --username "$USERNAME" --password-stdin <<<"$PASSWORD"
      - run: make push REGISTRY="$REGISTRY"

      # Kubewarden's verifier finds only signatures in cosign's older format.
      - name: Sign each module in both formats
        run: |
          yq '.digests | to_entries | .[] | .key + "@" + .value' dist/published.yaml | while read -r module; do
            cosign sign --yes --new-bundle-format=false --use-signing-config=false "$REGISTRY/$module"
            cosign sign --yes --new-bundle-format=true --use-signing-config=true "$REGISTRY/$module"
          done

      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: dist/package
          merge-multiple: true
      - name: Pack the modules and the chart, and sign the checksums of all archives
        run: |
          make package-policies PUBLISHED=dist/published.yaml
          cosign sign-blob --yes --bundle dist/package/SHA256SUMS.sigstore.json dist/package/SHA256SUMS
      - name: Publish the chart, with the modules' digests as its defaults
        run: helm push dist/package/capi-policies-*.tgz "oci://$REGISTRY/charts"

      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/*.* dist/package/* --verify-tag --generate-notes
