#!/bin/sh
# Lints and type-checks all that is not Go: JavaScript, Python and shell.
set -eu
cd "$(dirname "$0")/.."
js=bin/tools/js
py=bin/tools/py

from_npm="eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0 typescript@5.9.3 @playwright/test@1.66.1 @types/node@22.20.8"
from_pip="ruff==0.14.5 mypy==1.18.2 Appium-Python-Client==6.0.9 selenium==4.51.0 pytest==9.2.0"

# shellcheck disable=SC2086 # one word for each package
if ! grep -qsxF "$from_npm $from_pip" bin/tools/linters; then
	npm install --silent --no-audit --no-fund --ignore-scripts --prefix $js $from_npm
	python3 -m venv $py
	$py/bin/pip install --quiet --disable-pip-version-check $from_pip
	echo "$from_npm $from_pip" >bin/tools/linters
fi

# An export's own code needs its settings, so it is checked in a copy whose template is filled with blanks.
exported=$js/exported
rm -rf $exported
mkdir $exported
cp -R internal/export/templates/appium-python internal/export/templates/playwright $exported
for template in "$exported"/*/support/settings.*.tmpl; do
	sed 's/{{range.*}}//; s/{{quote.*}}/""/; s/{{.*}}/0.0/' "$template" >"${template%.tmpl}"
done

NODE_PATH=$js/node_modules $js/node_modules/.bin/eslint --max-warnings 0
for project in internal/page internal/device/web/page internal/demo internal/script bench; do
	$js/node_modules/.bin/tsc -p $project
done
$js/node_modules/.bin/tsc --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2023 --module preserve \
	--types node --typeRoots $js/node_modules/@types $exported/playwright/*.js $exported/playwright/support/*.js

$py/bin/ruff check --quiet --no-cache bench internal
$py/bin/mypy --no-error-summary --cache-dir $py/cache --disallow-untyped-defs $exported/appium-python bench/devices
shellcheck scripts/*.sh .ci/run
