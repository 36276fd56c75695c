#!/usr/bin/env bash
# Starts a Selenium Grid on loopback, with Chromium on each node, until Ctrl-C.
#
#   PORT      the hub's port (default 4444); the next ones are its event bus and its nodes
#   NODES     how many nodes (default 2)
#   SESSIONS  how many browsers each may run (default 1)
set -euo pipefail

VERSION=4.47.0
cache=${XDG_CACHE_HOME:-$HOME/.cache}/artemis/grid-$VERSION
port=${PORT:-4444}
browser=${ARTEMIS_BROWSER:-$(command -v chromium)}

if [[ ! -e $cache/.complete ]]; then
	echo "Fetching Selenium Grid $VERSION" >&2
	mkdir -p "$cache"
	cat >"$cache/pom.xml" <<-EOF
		<project><modelVersion>4.0.0</modelVersion><groupId>artemis</groupId><artifactId>grid</artifactId><version>1</version>
		<dependencies><dependency>
		<groupId>org.seleniumhq.selenium</groupId><artifactId>selenium-grid</artifactId><version>$VERSION</version>
		</dependency></dependencies></project>
	EOF
	mvn -q -B -f "$cache/pom.xml" dependency:copy-dependencies -DoutputDirectory="$cache/lib" >&2
	touch "$cache/.complete"
fi

work=$(mktemp -d)
started=()
stop() {
	kill "${started[@]}" 2>/dev/null || true
	wait
	rm -rf "$work"
}
trap stop EXIT
trap 'exit 0' INT TERM HUP

# start NAME ARGS... runs one part of the Grid, and says which process it is.
start() {
	local name=$1
	shift
	java -XX:TieredStopAtLevel=1 -cp "$cache/lib/*" org.openqa.selenium.grid.Bootstrap "$@" --host 127.0.0.1 \
		--publish-events "tcp://127.0.0.1:$((port + 1))" --subscribe-events "tcp://127.0.0.1:$((port + 2))" >"$work/$name.log" 2>&1 &
	started+=($!)
	echo "$name is process $!"
}

sandbox=
[[ $(id -u) != 0 ]] || sandbox='"--no-sandbox"' # Chromium refuses to start as root without it
cat >"$work/node.toml" <<EOF
[node]
detect-drivers = false
selenium-manager = false
heartbeat-period = 2
[[node.driver-configuration]]
display-name = "Chromium"
webdriver-executable = "$(command -v chromedriver)"
max-sessions = ${SESSIONS:-1}
stereotype = '{"browserName": "chrome", "goog:chromeOptions": {"binary": "$browser", "args": [$sandbox]}}'
EOF

start hub hub --port "$port" --session-retry-interval 200
for node in $(seq "${NODES:-2}"); do
	start "node-$node" node --port $((port + 2 + node)) --config "$work/node.toml" --grid-url "http://127.0.0.1:$port"
done
until [[ $(curl -s --noproxy '*' "http://127.0.0.1:$port/status" | grep -c '"availability": "UP"') == "${NODES:-2}" ]]; do
	kill -0 "${started[@]}" 2>/dev/null || { cat "$work"/*.log >&2 && exit 1; }
	sleep 0.5
done
echo "The Grid is at http://127.0.0.1:$port until Ctrl-C."
wait "${started[0]}"
