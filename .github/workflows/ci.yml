name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# A new push to a pull request makes its earlier run pointless.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: examples/go.mod # the module that needs the newest Go
          cache-dependency-path: "**/go.sum"
      - uses: mamba-org/setup-micromamba@v2 # .ci/run installs the CLIs with it
        with:
          init-shell: none
      - run: .ci/run
