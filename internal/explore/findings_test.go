package explore_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// counted is an app whose counters start anew with it.
type counted struct {
	*standin.Memory
	changes, beta atomic.Int32
	fixed         atomic.Bool
}

func (c *counted) Start(ctx context.Context, fresh bool) error {
	c.changes.Store(0)
	c.beta.Store(0)
	return c.Memory.Start(ctx, fresh)
}

func TestCrashesAreShrunkToFlows(t *testing.T) {
	app := &counted{}
	crashIf := func(m *standin.Memory, due bool, message string) {
		if due && !app.fixed.Load() {
			m.Crash(message)
		} else {
			m.Toast("Done")
		}
	}
	question := standin.Column(&standin.View{Role: screen.Text, Text: "Start from nothing?"}, button("Cancel", to("profile")), button("OK", nil))
	question.Bounds = screen.Box(8, 90, 382, 270)
	profile := titled("Profile", button("Change avatar", func(m *standin.Memory) { crashIf(m, app.changes.Add(1) == 3, "cache overflow") }),
		&standin.View{Role: screen.Button, ID: "b1", OnTap: to("question")})
	app.Memory = standin.NewMemory("home", map[string]standin.Frame{
		"home":     titled("Home", button("Profile", to("profile")), &standin.View{Role: screen.Text, Text: "or"}, button("Sign out", nil)),
		"profile":  profile,
		"question": {Root: profile.Root, Dialog: question},
	})
	r := onPhone(t, rig.Android, app)
	x := crawl(t.Context(), t, r.Options(), suite.ExploreOptions{})
	if taps := app.Taps(); slices.Contains(taps, "OK") || slices.Contains(taps, "Sign out") || !slices.Contains(taps, "Cancel") || len(x.HeldBack) != 2 {
		t.Errorf("it tapped %q and held back from %+v", taps, x.HeldBack)
	}
	for _, held := range x.HeldBack {
		if _, err := os.Stat(filepath.Join(x.Folder.Dir, held.Picture)); err != nil || held.Element.Bounds == [4]int{} {
			t.Errorf("%+v has no picture: %v", held, err)
		}
	}
	want := []string{"tap: Profile", "tap: Change avatar", "tap: Change avatar", "tap: Change avatar"}
	if x.Verdict() != trace.Failed || len(x.Findings) != 1 || !slices.Equal(x.Findings[0].Steps, want) {
		t.Fatalf("%+v", x.Exploration)
	}
	path, _ := filepath.Abs(filepath.Join(x.Folder.Dir, x.Findings[0].Flow))
	for _, want := range []trace.Verdict{trace.Failed, trace.Passed} {
		options := r.Options(path)
		options.Frozen = true
		app.fixed.Store(want == trace.Passed)
		if run, err := rig.Run(t.Context(), options); err != nil || run.Verdict() != want {
			t.Errorf("its flow is not %s: %+v, %v", want, run, err)
		}
	}
}

func TestACrashThatNeedsAnEarlierMove(t *testing.T) {
	app := &counted{}
	app.Memory = standin.NewMemory("home", map[string]standin.Frame{
		"home": titled("Home", button("Labs", to("labs"))),
		"labs": titled("Labs",
			button("Join beta", func(m *standin.Memory) { app.beta.Store(1); m.Toast("Joined") }),
			&standin.View{Role: screen.Text, Text: "and"},
			button("Statistics", func(m *standin.Memory) {
				if m.Toast("None yet"); app.beta.Load() == 1 {
					m.Crash("no beta data")
				}
			})),
	})
	x := crawl(t.Context(), t, onPhone(t, rig.Android, app).Options(), suite.ExploreOptions{})
	if want := []string{"tap: Labs", "tap: Join beta", "tap: Statistics"}; len(x.Findings) != 1 || !slices.Equal(x.Findings[0].Steps, want) {
		t.Errorf("%+v", x.Findings)
	}
}

func TestACrashThatDoesNotRecurIsOnlySuspected(t *testing.T) {
	var taps atomic.Int32
	app := standin.NewMemory("home", map[string]standin.Frame{"home": titled("Home", button("Sync", func(m *standin.Memory) {
		if m.Toast("Synced"); taps.Add(1) == 1 {
			m.Crash("a race")
		}
	}))})
	x := crawl(t.Context(), t, onPhone(t, rig.Android, app).Options(), suite.ExploreOptions{})
	if x.Verdict() != trace.Passed || len(x.Findings) != 1 || x.Findings[0].Standing != trace.Suspected || x.Findings[0].Flow != "" {
		t.Errorf("%+v", x.Exploration)
	}
}

func TestACrashThatNeedsASetting(t *testing.T) {
	app := &counted{}
	app.Memory = standin.NewMemory("home", map[string]standin.Frame{
		"home": titled("Home", button("Calculator", func(m *standin.Memory) {
			if m.Show("calculator"); app.beta.Load()%2 == 1 {
				m.Crash("unknown unit")
			}
		}), &standin.View{Role: screen.Switch, Text: "Imperial units", OnTap: func(*standin.Memory) { app.beta.Add(1) }}),
		"calculator": titled("Pot sizes"),
	})
	x := crawl(t.Context(), t, onPhone(t, rig.IOS, app).Options(), suite.ExploreOptions{})
	if want := []string{"tap: Imperial units", "tap: Calculator"}; len(x.Findings) != 1 || !slices.Equal(x.Findings[0].Steps, want) {
		t.Errorf("%+v", x.Findings)
	}
}
