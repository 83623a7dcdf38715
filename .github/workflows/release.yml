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

  release:
    needs: test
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

      - name: Publish the chart, with the modules' digests as its defaults
        run: |
          cp dist/published.yaml charts/capi-policies/
          helm package charts/capi-policies --destination dist
          helm push dist/capi-policies-*.tgz "oci://$REGISTRY/charts"

      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
