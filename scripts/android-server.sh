#!/bin/sh
# Fetches Appium's UiAutomator2 server through npm and checks it, for `go build -tags embedserver`
# or for ARTEMIS_ANDROID_SERVER. Usage: android-server.sh [FOLDER]
set -eu

# These are pinned in internal/device/android/serverfiles.go too.
version=10.6.6
sums="8ff760a2a86b487f53090fbdcd5b0360e67d02bb811887d527a9557b0d59c80d  appium-uiautomator2-server-v$version.apk
e6f729287d72351388fd66597c35b69988b9091a7011954bf92a55d416cb1e1c  appium-uiautomator2-server-debug-androidTest.apk"

folder=${1:-$(dirname "$0")/../internal/device/android/apks}

sha256=sha256sum
command -v sha256sum >/dev/null || sha256="shasum -a 256"
intact() { (cd "$1" && echo "$sums" | $sha256 -c - >/dev/null 2>&1); }

if [ -f "$folder/LICENSE" ] && intact "$folder"; then
	exit 0
fi
if ! command -v npm >/dev/null; then
	echo "npm is needed to fetch the UiAutomator2 server. Install it, or build without -tags embedserver." >&2
	exit 1
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
(cd "$scratch" && npm pack --ignore-scripts --loglevel=error "appium-uiautomator2-server@$version" >/dev/null && tar -xzf ./*.tgz)
if ! intact "$scratch/package/apks"; then
	echo "The UiAutomator2 server that npm gave has the wrong checksum. Check npm's registry setting." >&2
	exit 1
fi
mkdir -p "$folder"
rm -f "$folder"/appium-uiautomator2-server-*.apk
cp "$scratch"/package/apks/*.apk "$scratch/package/LICENSE" "$folder"
