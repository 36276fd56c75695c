#!/bin/sh
# Makes sure that the named tools are here. On Debian and Ubuntu it installs those that are
# not; elsewhere it names them and fails.
# Usage: need.sh [cc] [chromium] [chromedriver] [fonts] [tesseract] [adb] [aapt] [npm] [python] [mvn] [shellcheck] [golangci-lint] [goreleaser]
set -eu

tools=$(cd "$(dirname "$0")/.." && pwd)/bin/tools
PATH=$tools:$PATH

has() { command -v "$1" >/dev/null 2>&1; }

has_browser() {
	[ -n "${ARTEMIS_BROWSER:-}" ] || has chromium || has chromium-browser || has google-chrome ||
		[ -d "/Applications/Google Chrome.app" ] || [ -d "/Applications/Chromium.app" ]
}

has_chinese_font() { [ "$(uname)" = Darwin ] || { has fc-list && [ -n "$(fc-list :lang=zh)" ]; }; }

# install_go_tool NAME VERSION MODULE: a ready build takes seconds, where compiling takes minutes.
install_go_tool() {
	mkdir -p "$tools"
	if has micromamba && micromamba create -y -q -p "$tools/.$1" -c conda-forge "$1=$2"; then
		ln -sf ".$1/bin/$1" "$tools/$1"
	else
		GOFLAGS='' GOBIN=$tools go install "$3"
	fi
}

packages=
for tool in "$@"; do
	case $tool in
	cc) has cc || packages="$packages gcc libc6-dev" ;; # for the race detector
	chromium) has_browser || packages="$packages chromium" ;;
	chromedriver) has chromedriver || packages="$packages chromium-driver" ;;
	fonts) has_chinese_font || packages="$packages fontconfig fonts-noto-cjk" ;;
	tesseract) { has tesseract && tesseract --list-langs 2>&1 | grep -q chi_sim; } || packages="$packages tesseract-ocr tesseract-ocr-chi-sim" ;;
	aapt) has aapt2 || packages="$packages aapt" ;;
	python) python3 -c 'import ensurepip' 2>/dev/null || packages="$packages python3-venv" ;;
	mvn) { has mvn && has javac; } || packages="$packages maven default-jdk-headless" ;;
	adb | npm | shellcheck) has "$tool" || packages="$packages $tool" ;;
	golangci-lint) has "$tool" || install_go_tool "$tool" 2.12.2 github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 ;;
	goreleaser) has "$tool" || install_go_tool "$tool" 2.11.2 github.com/goreleaser/goreleaser/v2@v2.11.2 ;;
	*) echo "need.sh does not know $tool" >&2 && exit 2 ;;
	esac
done
[ -n "$packages" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
if ! has apt-get || { [ -n "$sudo" ] && ! has sudo; }; then
	echo "Install these, by their Debian names, and run this again:$packages" >&2
	exit 1
fi
echo "Installing:$packages" >&2
$sudo apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages >/dev/null
