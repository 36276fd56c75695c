package apps

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const browserScript = `#!/bin/sh
exec '%s' --disable-quic --no-first-run --disable-background-networking \
  --disable-component-update --disable-sync --no-proxy-server \
  --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost" "$@"
`

// Browser writes into dir a script that starts Chromium with no way out of loopback,
// and returns its path. The apps name outside hosts, so open them only with it.
func Browser(dir string) (string, error) {
	chromium, err := Chromium()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "browser")
	script := fmt.Sprintf(browserScript, strings.ReplaceAll(chromium, `'`, `'\''`))
	return path, os.WriteFile(path, []byte(script), 0o755)
}

// Chromium returns the path of the browser that Browser wraps.
func Chromium() (string, error) {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	if chosen := os.Getenv("ARTEMIS_BROWSER"); chosen != "" {
		names = []string{chosen}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fmt.Errorf("found no %s; set ARTEMIS_BROWSER to the path of a Chromium", strings.Join(names, " or "))
}
