version: "2"

run:
  build-tags: [devices, long]

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    misspell:
      mode: restricted
    # Imports point down only: see docs/architecture.md. Each rule lists what its packages may use of ours.
    depguard:
      rules:
        words:
          list-mode: lax
          files: ["**/internal/words/**", "!$test"]
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        forms:
          list-mode: lax
          files: ["**/internal/flow/**", "**/internal/screen/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/words
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        readers:
          list-mode: lax
          files: ["**/internal/hierarchy/**", "**/internal/devicelog/**", "**/internal/lock/**", "**/internal/locate/**", "**/internal/sight/**", "**/internal/trace/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        judges:
          list-mode: lax
          files: ["**/internal/align/**", "**/internal/popup/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/lock
            - github.com/artemis/artemis/internal/locate
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        drivers:
          list-mode: lax
          files: ["**/internal/device/**", "**/internal/adb/**", "**/internal/w3c/**", "**/internal/devtools/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/device
            - github.com/artemis/artemis/internal/adb
            - github.com/artemis/artemis/internal/w3c
            - github.com/artemis/artemis/internal/devtools
            - github.com/artemis/artemis/internal/hierarchy
            - github.com/artemis/artemis/internal/devicelog
            - github.com/artemis/artemis/internal/project
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        page:
          list-mode: lax
          files: ["**/internal/page/*.go", "!$test"]
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        runs:
          list-mode: lax
          files: ["**/internal/runs/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/project
            - github.com/artemis/artemis/internal/report
            - github.com/artemis/artemis/internal/review
            - github.com/artemis/artemis/internal/runner
            - github.com/artemis/artemis/internal/trace
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        report:
          list-mode: lax
          files: ["**/internal/report/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/page$
            - github.com/artemis/artemis/internal/trace
            - github.com/artemis/artemis/internal/words
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        project:
          list-mode: lax
          files: ["**/internal/project/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/popup
            - github.com/artemis/artemis/internal/lock
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        engine:
          list-mode: lax
          files: ["**/internal/engine/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/device$
            - github.com/artemis/artemis/internal/lock
            - github.com/artemis/artemis/internal/locate
            - github.com/artemis/artemis/internal/align
            - github.com/artemis/artemis/internal/popup
            - github.com/artemis/artemis/internal/sight
            - github.com/artemis/artemis/internal/trace
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        runner:
          list-mode: lax
          files: ["**/internal/runner/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/device$
            - github.com/artemis/artemis/internal/lock
            - github.com/artemis/artemis/internal/locate
            - github.com/artemis/artemis/internal/trace
            - github.com/artemis/artemis/internal/engine
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        model:
          list-mode: lax
          files: ["**/internal/model/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/trace
            - github.com/artemis/artemis/internal/words
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        guided:
          list-mode: lax
          files: ["**/internal/guided/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/locate
            - github.com/artemis/artemis/internal/model
            - github.com/artemis/artemis/internal/runner
            - github.com/artemis/artemis/internal/trace
          deny: [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        pure:
          list-mode: lax
          files: ["**/internal/words/**", "**/internal/flow/**", "**/internal/screen/**", "**/internal/hierarchy/**", "**/internal/lock/**", "**/internal/locate/**", "**/internal/align/**", "**/internal/popup/**", "!$test"]
          deny:
            - {pkg: os, desc: this package does no I/O}
            - {pkg: net, desc: this package does no I/O}
        product:
          list-mode: lax
          files: ["**/internal/suite/**", "**/internal/studio/**", "**/internal/demo/**", "!$test"]
          deny:
            - {pkg: github.com/artemis/artemis/internal/cli, desc: imports point down only}
            - {pkg: github.com/artemis/artemis/internal/standin, desc: the stand-in phone is for tests}
        front-ends:
          list-mode: lax
          files: ["**/internal/cli/**", "**/internal/mcp/**", "**/cmd/artemis/**", "!$test"]
          deny: [{pkg: github.com/artemis/artemis/internal/standin, desc: the stand-in phone is for tests}]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/artemis/artemis]
