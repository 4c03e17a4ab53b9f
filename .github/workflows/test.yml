name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    # The tests install Debian's packages, and make network namespaces of their own.
    container:
      image: rust:1.95-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      # With CI set, a test that needs Linux would fail. Without it, the test says so and passes.
      - run: env -u CI cargo test --locked --workspace --no-fail-fast
        shell: bash

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: docker build -f server/Dockerfile -t parlor .
      - run: docker run --detach --name parlor --publish 127.0.0.1:7847:7847 parlor
      - run: curl --fail --retry 30 --retry-all-errors --retry-delay 1 http://127.0.0.1:7847/healthz
      - run: docker exec parlor parlor-server admin health
