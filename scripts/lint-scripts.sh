#!/bin/sh
# Lints and type-checks all that is not Go: JavaScript, Python and shell.
set -eu
cd "$(dirname "$0")/.."
tools=bin/tools

[ -x $tools/js/node_modules/.bin/tsc ] || npm install --silent --no-audit --no-fund --ignore-scripts --prefix $tools/js \
	eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0 typescript@5.9.3
[ -x $tools/py/bin/mypy ] || { python3 -m venv $tools/py && $tools/py/bin/pip install --quiet --disable-pip-version-check ruff==0.14.5 mypy==1.18.2; }

NODE_PATH=$tools/js/node_modules $tools/js/node_modules/.bin/eslint --max-warnings 0
for project in internal/page internal/device/web/page internal/demo internal/script; do
	$tools/js/node_modules/.bin/tsc -p $project
done
$tools/py/bin/ruff check --quiet --no-cache bench internal
$tools/py/bin/mypy --no-error-summary --cache-dir $tools/py/cache --ignore-missing-imports --disallow-untyped-defs \
	internal/export/templates/appium-python bench/devices
shellcheck scripts/*.sh .ci/run
