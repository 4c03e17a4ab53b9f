name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      matrix:
        include:
          - { system: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-24.04, target: aarch64-unknown-linux-gnu }
          - { system: ubuntu-24.04, target: x86_64-pc-windows-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag names this version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      # Without it the build would succeed, but need this machine's new glibc.
      - if: runner.os == 'Linux'
        run: micromamba --version
      - run: .ci/release ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/parlor*

  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum parlor* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." parlor* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
