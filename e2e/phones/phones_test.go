// Package phones tests the drivers, and whole runs through them, on the stand-in phones.
// Plain `go test` runs the quick part. The build tag "devices" adds the real Appium server,
// all of the demo shop's flows, and every fault on every call.
package phones

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/artemis/artemis/internal/cli"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

// asArtemis is the variable that makes the test binary the command line, to be interrupted or killed.
const asArtemis = "RUN_AS_ARTEMIS"

func TestMain(m *testing.M) {
	if os.Getenv(asArtemis) != "" {
		os.Exit(cli.Main(cli.ThisProcess()))
	}
	m.Run()
	for _, server := range servers {
		server.Close()
	}
}

// All the tests share one server of each kind, since those are slow to start.
var (
	servers []interface{ Close() }
	appium  = shared(standin.NewAppium)
	adb     = shared(standin.NewADBServer)
)

func shared[Server interface{ Close() }](start func() (Server, error)) func(*testing.T) Server {
	once := sync.OnceValues(func() (Server, error) {
		server, err := start()
		if err == nil {
			servers = append(servers, server)
		}
		return server, err
	})
	return func(t *testing.T) Server {
		server, err := once()
		standin.Need(t, err)
		return server
	}
}

// The ways to test, in sets.
var (
	bothPhones = []rig.Way{rig.Android, rig.IOS}
	ownDrivers = []rig.Way{rig.Android, rig.Fallback, rig.IOS}
	viaAppium  = []rig.Way{rig.AppiumAndroid, rig.AppiumIOS}
	allPhones  = slices.Concat(ownDrivers, viaAppium)
	allWays    = slices.Concat([]rig.Way{rig.Web}, allPhones)
)

// eachWay runs a subtest for each way. The quick part leaves Appium out.
func eachWay(t *testing.T, ways []rig.Way, test func(t *testing.T, way rig.Way)) {
	for _, way := range ways {
		if full || !slices.Contains(viaAppium, way) {
			t.Run(string(way), func(t *testing.T) { test(t, way) })
		}
	}
}

func start(t *testing.T, options rig.Options) *rig.Rig {
	t.Helper()
	if slices.Contains(viaAppium, options.Way) {
		options.Appium = appium(t)
	}
	if slices.Contains([]rig.Way{rig.Android, rig.Fallback, rig.AppiumAndroid}, options.Way) {
		options.ADB = adb(t)
	}
	options.Phone.SmallPictures = true
	return rig.Start(t, options)
}

// startApp puts screens on a phone.
func startApp(t *testing.T, way rig.Way, app standin.Screens) *rig.Rig {
	t.Helper()
	return start(t, rig.Options{Way: way, Phone: standin.Options{Screens: app}})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// save writes steps, one to a line, as the rig's flow, and gives its path.
func save(t *testing.T, r *rig.Rig, steps ...string) string {
	t.Helper()
	path := filepath.Join(r.Dir, "case.yaml")
	must(t, os.WriteFile(path, []byte("steps:\n  - "+strings.Join(steps, "\n  - ")+"\n"), 0o600))
	return path
}

// play runs steps as a flow. Playing the same steps again replays their lock.
func play(t *testing.T, r *rig.Rig, steps ...string) *trace.Case {
	t.Helper()
	run, err := r.Run(t.Context(), save(t, r, steps...))
	must(t, err)
	return run.Cases[0]
}

// expect checks a case's verdict, and that its message holds the phrases.
func expect(t *testing.T, c *trace.Case, verdict trace.Verdict, phrases ...string) {
	t.Helper()
	lacks := func(phrase string) bool { return !strings.Contains(c.Message(), phrase) }
	if c.Verdict() != verdict || slices.ContainsFunc(phrases, lacks) {
		t.Errorf("want %s %q, got %s", verdict, phrases, account(c))
	}
}

// account tells what became of a case.
func account(c *trace.Case) string {
	text := fmt.Sprintf("%s: %s: %s", filepath.Base(c.File), c.Verdict(), c.Message())
	if step := c.Failure(); step != nil {
		text += "\n" + step.Text + "\n" + strings.Join(slices.Concat(step.Details, step.Log, step.Listing), "\n")
	}
	return text
}

func expectTaps(t *testing.T, app *standin.Memory, want ...string) {
	t.Helper()
	if got := app.Taps(); !slices.Equal(got, want) {
		t.Errorf("tapped %q, want %q", got, want)
	}
}

func heading(words string) *standin.View { return &standin.View{Role: screen.Heading, Text: words} }

func label(words string) *standin.View { return &standin.View{Role: screen.Text, Text: words} }

func field(id, hint string) *standin.View {
	return &standin.View{Role: screen.Input, ID: id, Hint: hint}
}

// button leads to the named screen, or nowhere for "".
func button(words, to string) *standin.View {
	view := &standin.View{Role: screen.Button, Text: words}
	if to != "" {
		view.OnTap = func(m *standin.Memory) { m.Show(to) }
	}
	return view
}

func at(view *standin.View, left, top, right, bottom int) *standin.View {
	view.Bounds = screen.Box(left, top, right, bottom)
	return view
}

func page(views ...*standin.View) standin.Frame {
	return standin.Frame{Root: standin.Column(views...)}
}

// onePage is an app of one screen.
func onePage(views ...*standin.View) *standin.Memory {
	return standin.NewMemory("first", map[string]standin.Frame{"first": page(views...)})
}
