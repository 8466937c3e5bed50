version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(llms\.(CountTokens|CalculateMaxTokens)|memory\.NewConversationTokenBuffer|textsplitter\.NewTokenSplitter)$
          msg: downloads a vocabulary at run time
        - pattern: ^llms\.WithStreaming(Reasoning)?Func$
          msg: corrupts tool calls and hides a cut stream
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - litreview
