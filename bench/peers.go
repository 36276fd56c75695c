package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/artemis/artemis/bench/apps"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/screen"
)

// peer is what a replay is timed against.
type peer struct {
	title             string
	npm, version      string // what to install, if anything
	folder, extension string // of its journeys; with none it has one for every app
	// run makes one journey, after Artemis has made its own. Library is the package's folder.
	run func(ctx context.Context, r *rig, library, journey string, ours outcome) (time.Duration, error)
}

func peerNamed(name string) (peer, error) {
	switch name {
	case "playwright":
		return peer{"Playwright", "playwright-core", "1.66.1", name, ".mjs", runOnNode}, nil
	case "webdriverio":
		return peer{"WebdriverIO", name, "9.33.1", name, ".mjs", runOnNode}, nil
	case "maestro-runner":
		return peer{name, name, "1.1.27", name, ".yaml", runMaestroRunner}, nil
	case "floor":
		return peer{title: "Floor", run: runFloor}, nil
	}
	return peer{}, fmt.Errorf("there is no peer %q; there are playwright, webdriverio, maestro-runner and floor", name)
}

func (p peer) journey(app string) string { return p.folder + "/" + app + p.extension }

func (p peer) lacks(app string) bool {
	_, err := fs.Stat(journeys, p.journey(app))
	return err != nil && p.folder != ""
}

func runOnNode(ctx context.Context, r *rig, library, journey string, _ outcome) (time.Duration, error) {
	driver, _ := exec.LookPath("chromedriver") // only WebdriverIO needs one
	if driver == "" && strings.HasPrefix(journey, "webdriverio") {
		return 0, fmt.Errorf("%s needs chromedriver on PATH", journey)
	}
	env := append(r.app.Variables(), "NODE_PATH="+filepath.Dir(library), "CHROMEDRIVER="+driver)
	p := r.execute(ctx, env, "node", journey, r.app.URL)
	return p.took, r.keepIfFailed(ctx, p, p.err)
}

// runMaestroRunner starts its binary, so that Node's start is not counted against it.
func runMaestroRunner(ctx context.Context, r *rig, library, journey string, _ outcome) (time.Duration, error) {
	build := "maestro-runner-" + runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	args := []string{"--platform", "web", "--browser", r.browser, "--window-size", "390x844", "test", "-e", "URL=" + r.app.URL}
	for _, pair := range r.app.Variables() {
		args = append(args, "-e", pair)
	}
	env := []string{"MAESTRO_NO_SANDBOX=1", "HTTPS_PROXY=http://127.0.0.1:1"} // its check for updates is to go nowhere
	p := r.execute(ctx, env, filepath.Join(library, "..", "@devicelab", build, "bin", "maestro-runner"), append(args, journey)...)
	return p.took, r.keepIfFailed(ctx, p, p.err)
}

// runFloor starts the browser on an empty page, and makes as many touches as the replay did.
func runFloor(ctx context.Context, r *rig, _, _ string, ours outcome) (time.Duration, error) {
	trace, err := os.ReadFile(filepath.Join(r.dir, ours.Trace))
	if err != nil {
		return 0, err
	}
	page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><meta name="viewport" content="width=device-width">`)
	}))
	defer page.Close()
	began := time.Now()
	browser, err := web.Start(web.Options{Browser: r.browser})
	if err != nil {
		return 0, err
	}
	err = browser.Launch(ctx, device.App{Ref: page.URL})
	for i := 0; i < bytes.Count(trace, []byte(`"tap at `)) && err == nil; i++ {
		err = browser.Touch(ctx, device.Gesture{Kind: device.Tap, From: screen.Point{X: 100, Y: 100 + i%2*400}})
	}
	err = errors.Join(err, browser.Close())
	return time.Since(began), err
}

// install gives the folder of the peer's package.
func (p peer) install(ctx context.Context) (string, error) {
	if p.npm == "" {
		return "", nil
	}
	return apps.NPM(ctx, p.npm, p.version)
}
