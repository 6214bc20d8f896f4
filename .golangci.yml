version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, nilerr, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # It has recorded the finding already, and returns it only so that a hint can be added.
      exclude-functions: ["(*github.com/dshgen/dshgen/internal/diag.List).Errorf"]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
