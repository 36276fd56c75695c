#!/bin/sh
# Makes what a release holds besides the program, in bin/release: the shells' completions, and the
# licences of all that is linked or embedded. It fails on a module that has no licence.
set -eu
cd "$(dirname "$0")/.."
export CGO_ENABLED=0 LC_ALL=C

out=bin/release
scripts/android-server.sh
rm -rf $out
mkdir -p $out/completions

for shell in bash zsh fish powershell; do
	go run -trimpath -tags embedserver ./cmd/artemis completion $shell >"$out/completions/artemis.$(echo $shell | sed s/powershell/ps1/)"
done

# notices NAME FOLDER...: what the folders hold of licences, under a heading.
notices() {
	name=$1
	shift
	files=$(find "$@" -maxdepth 1 -type f ! -name '*.go' \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \) | sort -u)
	[ -n "$files" ] || { echo "$name has no licence." >&2 && exit 1; }
	printf '\n================ %s\n' "$name"
	echo "$files" | while IFS= read -r file; do echo && cat "$file"; done
}

for system in linux darwin windows; do
	GOOS=$system go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' ./cmd/artemis
done >$out/packages

{
	echo "Artemis contains the following, under these licences."
	notices "The Go standard library" "$(go env GOROOT)"
	notices "Appium's UiAutomator2 server" internal/device/android/apks
	# A package may have a licence of its own beside its module's.
	cut -d'|' -f1 $out/packages | sort -u | while IFS= read -r module; do
		folders=$(grep -F "$module|" $out/packages | cut -d'|' -f2,3 | tr '|' '\n' | sort -u)
		# shellcheck disable=SC2086 # one argument for each line
		(IFS='
' && notices "$module" $folders)
	done
} >$out/THIRD-PARTY-LICENSES
rm $out/packages
