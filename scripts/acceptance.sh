#!/bin/sh
# Runs the black-box acceptance cases, which are kept beside the checkout and not in it.
set -eu
cd "$(dirname "$0")/.."

cases=../shared/acceptance
if [ ! -e "$cases/run" ]; then
	echo "Skipped the acceptance cases: ../shared is not on this machine."
	exit 0
fi
go build -o bin/artemis-accepted ./cmd/artemis
python3 "$cases/run" bin/artemis-accepted "$cases"/cases/*.txt -v
