package webdriver

import (
	"context"
	"fmt"
	"strings"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/devicelog"
	"github.com/artemis/artemis/internal/screen"
)

// logs asks after the app. The endpoint gives each log entry once, so a request for them is never repeated.
type logs struct {
	session  mobile
	platform screen.Platform
	path     string // the route that answered
	withheld bool
	gap      error // why some entries since the launch were lost
	scanner  devicelog.Scanner
}

type entry struct{ Message string }

func (l *logs) State(ctx context.Context, app string) (state remote.State, err error) {
	err = l.session.Query(ctx, executePath, command("queryAppState", appArgs(l.platform, app)), &state)
	return state, err
}

// discard drops what was logged before a launch, and finds the route that gives logs, if any does.
func (l *logs) discard(ctx context.Context) error {
	l.gap, l.scanner = nil, devicelog.Scanner{}
	if l.withheld {
		return nil
	}
	if l.path != "" {
		return l.session.Query(ctx, l.path, l.request(), nil)
	}
	for _, path := range []string{"/se/log", "/log"} {
		err := l.session.Query(ctx, path, l.request(), nil)
		if err == nil {
			l.path = path
		}
		if !remote.Refused(err) {
			return err
		}
	}
	l.withheld = true
	return nil
}

func (l *logs) request() map[string]any {
	if l.platform == screen.IOS {
		return map[string]any{"type": "crashlog"}
	}
	return map[string]any{"type": "logcat"}
}

func (l *logs) Reports(ctx context.Context, app string, _ bool) ([]device.Event, error) {
	if l.withheld {
		return nil, nil
	}
	var entries []entry
	if err := l.session.Act(ctx, l.path, l.request(), &entries); remote.Refused(err) {
		return nil, err
	} else if err != nil {
		l.gap = fmt.Errorf("part of the device's log was lost: %w", err)
	}
	var events []device.Event
	for _, crash := range l.read(entries) {
		if crash.Of(app) {
			events = append(events, remote.Event(crash))
		}
	}
	return events, l.gap
}

// read takes entries that are lines of logcat, or whole iOS reports.
func (l *logs) read(entries []entry) (crashes []devicelog.Crash) {
	for _, entry := range entries {
		if l.platform == screen.IOS {
			found, _ := devicelog.Read(strings.NewReader(entry.Message)) // the app's state tells of a death all the same
			crashes = append(crashes, found...)
			continue
		}
		for line := range strings.Lines(entry.Message) {
			l.scanner.Line(line)
		}
	}
	return append(crashes, l.scanner.Flush()...)
}
