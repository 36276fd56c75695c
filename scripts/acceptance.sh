#!/bin/sh
# Runs the black-box acceptance cases, which are kept beside the checkout and not in it.
# Usage: acceptance.sh BINARY
set -eu

cases=$(dirname "$0")/../../shared/acceptance
if [ ! -e "$cases/run" ]; then
	echo "Skipped the acceptance cases: ../shared is not on this machine."
	exit 0
fi
python3 "$cases/run" "$1" "$cases/cases/run.txt" "$cases/cases/heal.txt" "$cases/cases/model.txt" -v
