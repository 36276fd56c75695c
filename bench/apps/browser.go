package apps

import (
	"errors"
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
	for _, name := range []string{os.Getenv("ARTEMIS_BROWSER"), "chromium", "chromium-browser", "google-chrome"} {
		if name == "" {
			continue
		}
		chromium, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		path := filepath.Join(dir, "browser")
		script := fmt.Sprintf(browserScript, strings.ReplaceAll(chromium, `'`, `'\''`))
		return path, os.WriteFile(path, []byte(script), 0o755)
	}
	return "", errors.New("found no Chromium; put it on PATH or set ARTEMIS_BROWSER")
}
