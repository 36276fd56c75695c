package remote

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devicelog"
	"github.com/artemis/artemis/internal/screen"
)

// State is an app's state, numbered as XCTest and Appium number it.
type State int

// Running reports whether the app has a process, in front or not.
func (s State) Running() bool { return s > 1 }

// Probe is how a driver asks after an app.
type Probe interface {
	State(ctx context.Context, app string) (State, error)
	// Reports gives the app's crashes and hangs that were logged since the last call.
	// When the app is known to be dead it may wait briefly for the report to be written.
	Reports(ctx context.Context, app string, dead bool) ([]device.Event, error)
}

// Event is what a logged crash means for a run.
func Event(crash devicelog.Crash) device.Event {
	kind := device.Crash
	if crash.Kind == devicelog.ANR {
		kind = device.Hang
	}
	return device.Event{Kind: kind, Message: crash.Message, Detail: crash.Detail}
}

// Watch notices the death of the app under test. While the app is in front it costs nothing.
type Watch struct {
	Probe Probe

	app     string
	dead    bool // and reported
	pending []device.Event
}

// Begin watches an app that has just been launched; with "" it watches none.
func (w *Watch) Begin(app string) { w.app, w.dead, w.pending = app, false, nil }

// App is the app that was last launched.
func (w *Watch) App() string { return w.app }

// Read reads the screen, and asks after the app when the read is refused or shows another.
func (w *Watch) Read(ctx context.Context, read func(context.Context) (*screen.Tree, error)) (*screen.Tree, error) {
	tree, err := read(ctx)
	if errors.Is(err, device.ErrNotReady) {
		return nil, errors.Join(err, w.Check(ctx))
	} else if err != nil {
		return nil, err
	}
	if tree.App == w.app {
		w.dead = false
	} else if err := w.Check(ctx); err != nil {
		return nil, err
	}
	return tree, nil
}

// Events is device.Device's.
func (w *Watch) Events(ctx context.Context, thorough bool) ([]device.Event, error) {
	if thorough {
		if err := w.Check(ctx); err != nil && len(w.pending) == 0 {
			return nil, err
		}
	}
	events := w.pending
	w.pending = nil
	return events, nil
}

// Check asks after the app, and keeps what it learns for Events. It reads the reports
// even of a living app, which may have hung, or crashed and been started again.
func (w *Watch) Check(ctx context.Context) error {
	if w.app == "" || w.dead {
		return nil
	}
	state, stateErr := w.Probe.State(ctx, w.app)
	dead := stateErr == nil && !state.Running()
	reports, reportsErr := w.Probe.Reports(ctx, w.app, dead)
	w.pending = append(w.pending, reports...)
	if !dead {
		if err := errors.Join(stateErr, reportsErr); err != nil {
			return fmt.Errorf("cannot tell whether %s has crashed: %w", w.app, err)
		}
		return nil
	}
	w.dead = true
	if !slices.ContainsFunc(w.pending, func(e device.Event) bool { return e.Kind == device.Crash }) {
		death := device.Event{Kind: device.Crash, Message: w.app + " is no longer running"}
		if reportsErr != nil {
			death.Detail = "Its crash report could not be read: " + reportsErr.Error()
		}
		w.pending = append(w.pending, death)
	}
	return nil
}
