# The mux knows some of the SDKs' diagnostics by their text. This finds a release that
# rewords one, or that adds an RPC or a field, while go.mod still has the older version.
name: Newest SDKs

on:
  schedule:
    - cron: "17 5 * * 1" # on Mondays
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable # a new SDK may need a new Go
          cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: PROVIDERMUX_CLIS=$(scripts/clis.sh --all) make test-newest-sdks
        env:
          PROVIDERMUX_NO_SKIP: "1"
