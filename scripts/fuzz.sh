#!/bin/sh
# Runs each fuzz target in turn. What one finds is saved in its package's testdata/fuzz, where
# `go test` replays it. Usage: fuzz.sh [TIME [PATTERN]], as in fuzz.sh 5m 'flow .*Text'
set -eu
cd "$(dirname "$0")/.."

time=${1:-20s}
work=$PWD/bin/fuzz
failed=
# `go test -fuzz` would compile every dependency again with coverage, the providers' SDKs too.
coverage="$(go list -m)/...=-d=libfuzzer"

for target in $(grep -rEo '^func Fuzz\w+' --include='*_test.go' internal | sed 's|/[^/]*:func | |' | grep -E "${2:-.}" | sort | tr ' ' :); do
	package=${target%:*} name=${target#*:}
	go test -c -gcflags="$coverage" -o "$work/test" "./$package"
	if (cd "$package" && "$work/test" -test.run '^$' -test.fuzz "^$name\$" -test.fuzztime "$time" -test.fuzzminimizetime 2s \
		-test.parallel "${WORKERS:-1}" -test.fuzzcachedir "$work/$package" >"$work/log" 2>&1); then
		echo "ok   $package $name $(grep -o 'execs: [0-9]*' "$work/log" | tail -n 1)"
	else
		echo "FAIL $package $name"
		grep -v '^fuzz: ' "$work/log" | head -n 40
		failed=yes
	fi
done
[ -z "$failed" ]
