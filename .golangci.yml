version: "2"

run:
  build-tags: [devices, long, grid, exports]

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
          files: ["**/internal/{words,page}/**", "!$test", "!**/pagetest/**"]
          deny: &ours [{pkg: github.com/artemis/artemis/internal/, desc: imports point down only}]
        forms:
          list-mode: lax
          files: ["**/internal/{flow,screen}/**", "!$test", "!**/screentest/**"]
          allow:
            - github.com/artemis/artemis/internal/words
          deny: *ours
        readers:
          list-mode: lax
          files: ["**/internal/{hierarchy,devicelog,lock,locate,sight,trace}/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
          deny: *ours
        judges:
          list-mode: lax
          files: ["**/internal/{align,popup,appmap}/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/lock
            - github.com/artemis/artemis/internal/locate
            - github.com/artemis/artemis/internal/trace
          deny: *ours
        maestro:
          list-mode: lax
          files: ["**/internal/{maestro,script}/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/script
          deny: *ours
        drivers:
          list-mode: lax
          files: ["**/internal/{device,adb,w3c,devtools}/**", "!$test"]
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
          deny: *ours
        project:
          list-mode: lax
          files: ["**/internal/project/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/popup
            - github.com/artemis/artemis/internal/lock
            - github.com/artemis/artemis/internal/maestro
            - github.com/artemis/artemis/internal/script
          deny: *ours
        report:
          list-mode: lax
          files: ["**/internal/report/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/trace
            - github.com/artemis/artemis/internal/page
            - github.com/artemis/artemis/internal/words
          deny: *ours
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
          deny: *ours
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
          deny: *ours
        model:
          list-mode: lax
          files: ["**/internal/model/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/trace
            - github.com/artemis/artemis/internal/words
          deny: *ours
        guided:
          list-mode: lax
          files: ["**/internal/{guided,route}/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/locate
            - github.com/artemis/artemis/internal/lock
            - github.com/artemis/artemis/internal/popup
            - github.com/artemis/artemis/internal/trace
            - github.com/artemis/artemis/internal/runner
            - github.com/artemis/artemis/internal/model
            - github.com/artemis/artemis/internal/appmap
          deny: *ours
        explore:
          list-mode: lax
          files: ["**/internal/explore/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/locate
            - github.com/artemis/artemis/internal/sight
            - github.com/artemis/artemis/internal/trace
            - github.com/artemis/artemis/internal/engine
            - github.com/artemis/artemis/internal/runner
            - github.com/artemis/artemis/internal/model
            - github.com/artemis/artemis/internal/appmap
          deny: *ours
        beside:
          list-mode: lax
          files: ["**/internal/{history,review,runs,importer,export}/**", "!$test"]
          allow:
            - github.com/artemis/artemis/internal/flow
            - github.com/artemis/artemis/internal/screen
            - github.com/artemis/artemis/internal/words
            - github.com/artemis/artemis/internal/locate
            - github.com/artemis/artemis/internal/lock
            - github.com/artemis/artemis/internal/trace
            - github.com/artemis/artemis/internal/project
            - github.com/artemis/artemis/internal/maestro
            - github.com/artemis/artemis/internal/report
            - github.com/artemis/artemis/internal/review
            - github.com/artemis/artemis/internal/runner
            - github.com/artemis/artemis/internal/model
          deny: *ours
        pure:
          list-mode: lax
          files: ["**/internal/{words,flow,screen,hierarchy,lock,locate,align,popup,maestro}/**", "!$test", "!**/screentest/**"]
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
