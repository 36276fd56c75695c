//go:build long

package healing

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/artemis/artemis/bench/apps"
	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// TestDemoShop records the shop's flows in a browser, and replays them on its other builds.
func TestDemoShop(t *testing.T) {
	flows := folder{t, t.TempDir()}
	flows.must(os.CopyFS(flows.dir, demo.Flows()))
	for _, c := range runShop(flows, "", demo.Options{}, false) {
		if c.Verdict() != trace.Passed {
			t.Fatalf("%s is %s: %s", c.File, c.Verdict(), c.Message())
		}
	}
	for name, options := range map[string]demo.Options{"redesign": {Build: demo.Redesign}, "popups": {Popups: demo.Popups()}} {
		t.Run(name, func(t *testing.T) {
			for _, c := range runShop(folder{t, flows.dir}, "", options, true) {
				if c.Verdict() != trace.Passed && (c.Verdict() != trace.Healed || options.Build != demo.Redesign) {
					t.Errorf("%s is %s:\n%s", c.File, c.Verdict(), ran{Case: c}.account())
				}
			}
		})
	}
	for _, planted := range demo.Bugs() {
		t.Run(string(planted.Bug), func(t *testing.T) {
			c := runShop(folder{t, flows.dir}, planted.Flow, demo.Options{Bugs: []demo.Bug{planted.Bug}}, true)[0]
			if c.Verdict() != trace.Failed || c.Failure().Blame != trace.App {
				t.Fatalf("the case is %s:\n%s", c.Verdict(), ran{Case: c}.account())
			}
			t.Log(c.Failure().Text, c.Message(), c.Failure().Details)
		})
	}
}

// runShop runs one flow, or with "" all. Each bug that is on must have been met.
func runShop(flows folder, name string, options demo.Options, frozen bool) []*trace.Case {
	url, shop, stop, err := demo.Serve(options)
	flows.must(err)
	defer stop()
	browser, err := apps.Browser(flows.TempDir())
	flows.must(err)
	plan, err := suite.Prepare(suite.Options{
		Paths: []string{filepath.Join(flows.dir, name)}, App: url, Out: flows.TempDir(), Frozen: frozen, Timeout: 4 * time.Second,
		Given: map[string]string{"PASSWORD": demo.Password}, Config: project.Config{Dir: flows.dir},
		Environment: append(os.Environ(), web.BrowserVariable+"="+browser),
	})
	flows.must(err)
	run, err := plan.Run(flows.Context(), plan.NewFolder())
	flows.must(err)
	if slices.ContainsFunc(options.Bugs, func(bug demo.Bug) bool { return !shop.State().Triggered[bug] }) {
		flows.Errorf("the case ended before it met the bug: %s", run.Cases[0].Message())
	}
	for i, c := range run.Cases {
		run.Cases[i], err = run.Whole(c)
		flows.must(err)
	}
	return run.Cases
}
