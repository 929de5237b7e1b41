version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprintf # only ever to a buffer or a terminal
        - fmt.Fprintln
    exhaustive:
      default-signifies-exhaustive: true
    gocritic:
      disabled-checks:
        - mapKey # tables of what people type have keys with stray spaces
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: disable # generated code is held to the same standard
    rules:
      # The conversions carry every field, the deprecated ones too.
      - path: internal/protocol/convert/types_gen.go
        text: "SA1019:"

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/providermux/providermux
  exclusions:
    generated: strict

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
