# `make release` builds all this into dist/. See docs/install.md.
version: 2
project_name: artemis

before:
  hooks:
    - scripts/release-files.sh

builds:
  - main: ./cmd/artemis
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    tags: [embedserver]
    ldflags: ["-s -w -X {{ .ModulePath }}/internal/cli.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - wrap_in_directory: true
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs
      - {src: bin/release/THIRD-PARTY-LICENSES, strip_parent: true}
      - {src: bin/release/completions/*, dst: completions, strip_parent: true}

nfpms:
  - formats: [deb]
    package_name: artemis-test # Debian has another program named artemis, which an upgrade would put in its place
    description: Test Android, iOS and mobile web apps from cases in plain English or Chinese
    homepage: https://github.com/artemis/artemis
    maintainer: The Artemis project <artemis@example.invalid>
    license: Apache-2.0
    section: devel
    recommends: ["chromium | chromium-browser | google-chrome-stable", fonts-noto-cjk, adb]
    suggests: [tesseract-ocr, tesseract-ocr-chi-sim]
    contents:
      - {src: LICENSE, dst: /usr/share/doc/artemis-test/copyright}
      - {src: bin/release/THIRD-PARTY-LICENSES, dst: /usr/share/doc/artemis-test/THIRD-PARTY-LICENSES}
      - {src: README.md, dst: /usr/share/doc/artemis-test/README.md}
      - {src: docs, dst: /usr/share/doc/artemis-test/docs, type: tree}
      - {src: bin/release/completions/artemis.bash, dst: /usr/share/bash-completion/completions/artemis}
      - {src: bin/release/completions/artemis.zsh, dst: /usr/share/zsh/vendor-completions/_artemis}
      - {src: bin/release/completions/artemis.fish, dst: /usr/share/fish/vendor_completions.d/artemis.fish}

checksum:
  name_template: checksums.txt

changelog:
  disable: true
