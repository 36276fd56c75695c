.DEFAULT_GOAL := build
.PHONY: build release fuzz demo test lint test-devices test-exports bench-devices model bench bench-heal test-heal bench-model grid test-grid test-ci-tools bench-suite bench-explore bench-commands

GO ?= go
# Tools that scripts/need.sh installs for this checkout alone.
export PATH := $(CURDIR)/bin/tools:$(PATH)

## build: bin/artemis, with the Android server inside when npm can fetch it
build:
	@if scripts/android-server.sh; then tags=embedserver; \
	else echo "Building without the Android server; see docs/android.md."; fi; \
	CGO_ENABLED=0 $(GO) build -trimpath -tags "$$tags" -ldflags '-s -w' -o bin/artemis ./cmd/artemis

## demo: run the example flows on the built-in shop
demo: build
	@scripts/need.sh chromium fonts
	bin/artemis demo

## release: archives for Linux, macOS and Windows, and .deb packages, in dist/
release:
	@scripts/need.sh goreleaser npm
	goreleaser release --clean $(if $(shell git tag --points-at HEAD),--skip=publish,--snapshot)

# The linters and the tests share one compilation. Two SDKs would take half of its time, so they
# are not optimised; and loops over pixels, which share nothing, are too slow when watched for races.
UNOPTIMISED = $(foreach p,openai anthropics,'-gcflags=github.com/$(p)/...=-N -l -dwarf=false')
UNWATCHED = $(foreach p,image/... golang.org/x/image/... github.com/artemis/artemis/internal/sight,-gcflags=$(p)=-race=false)
test lint: export GOFLAGS = -race $(UNOPTIMISED) $(UNWATCHED)
test: export GORACE = atexit_sleep_ms=0

## test: the linters, every test under the race detector, and the acceptance cases where they are
test:
	@scripts/need.sh cc
	@scripts/need.sh golangci-lint npm python shellcheck chromium fonts tesseract adb & $(GO) build ./... && wait $$!
	@$(MAKE) --no-print-directory lint
	$(GO) test -vet=off -p 3 -timeout 15m ./...
	@scripts/acceptance.sh

lint:
	@scripts/need.sh cc golangci-lint npm python shellcheck
	$(GO) vet ./...
	golangci-lint run
	scripts/lint-scripts.sh

## fuzz: each fuzz target for FUZZTIME; FUZZ='flow' runs those that match
FUZZTIME ?= 20s
fuzz:
	@scripts/fuzz.sh '$(FUZZTIME)' '$(FUZZ)'

## test-devices: every driver, and real Appium, on the stand-in phones; every fault on every call
test-devices:
	@scripts/need.sh chromium fonts adb aapt npm
	$(GO) test -tags devices -p 1 -timeout 60m ./internal/standin/... ./e2e/phones

## test-exports: run the exported tests with pytest, Maven and Playwright, on the good shop and the buggy one
test-exports:
	@scripts/need.sh chromium fonts adb aapt npm python mvn
	$(GO) test -tags exports -timeout 90m ./internal/export

## bench-devices: one flow on a stand-in phone, beside Appium's Python client; LATENCY=5ms or 200ms
LATENCY ?= 40ms
bench-devices:
	@scripts/need.sh adb aapt npm python
	$(GO) run ./bench/devices -latency $(LATENCY)

## model: fetch a small open model and serve it on loopback
model:
	@scripts/model.sh

## bench: replay on real apps beside Playwright, and the cost of a snapshot
bench: build
	@scripts/need.sh chromium fonts npm
	$(GO) run ./bench replay
	$(GO) test -run '^$$' -bench SnapshotAndLocate ./internal/locate

## bench-heal: how often a heal is right, refused and wrong
bench-heal: build
	@scripts/need.sh chromium fonts npm
	$(GO) test -run '^$$' -bench Find500 ./internal/align
	$(GO) run ./bench upgrade
	$(GO) run ./bench/heal

## test-heal: the demo shop's redesign, popups and planted bugs, in a browser
test-heal:
	@scripts/need.sh chromium fonts
	$(GO) test -tags long -run DemoShop ./e2e/healing

## bench-model: how well MODEL writes flows from prose; see docs/models.md for ARGS
bench-model: build
	@scripts/need.sh chromium fonts npm adb
	$(GO) run ./bench/model -model '$(or $(MODEL),scripted/right)' $(ARGS)

## grid: a Selenium Grid with two nodes, on loopback
grid:
	@scripts/need.sh chromium chromedriver mvn
	@scripts/grid.sh

## test-grid: a suite through a real Grid, one of whose nodes is killed
test-grid:
	@scripts/need.sh chromium chromedriver mvn
	$(GO) test -tags grid -run Grid ./e2e/suites

## test-ci-tools: our JUnit against its schema, our results in the real Allure, and MCP with the TypeScript SDK
test-ci-tools:
	@scripts/need.sh npm python mvn
	$(GO) test -tags long -run 'JUnit|Allure|MCP' ./e2e/suites

## bench-suite: eight stand-in phones against one, a phone's cost, 600 and 6,000 cases, and Playwright Test; ARGS=phones runs a part
bench-suite: build
	@scripts/need.sh chromium fonts npm adb
	$(GO) run ./bench/suite $(ARGS)

## bench-explore: the explorer beside two plain crawlers; ARGS="-apps demo -seeds 1" runs a part
bench-explore:
	@scripts/need.sh chromium fonts npm adb
	$(GO) run ./bench/explore $(ARGS)

## bench-commands: processor time and memory of each command, at three sizes of input; ARGS="import export" runs a part
bench-commands: build
	$(GO) run ./bench/commands $(ARGS)
