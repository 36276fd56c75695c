package android

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/devicelog"
)

const (
	longestLogLine = 64 << 10
	displaysAPI    = 29 // from which the focus is told with the displays, not with the windows
)

func logcat(options ...string) []string {
	return append([]string{"logcat", "-b", "crash", "-b", "events", "-v", "epoch"}, options...)
}

// watch follows the device's log from one launch of an app.
type watch struct {
	app    string
	since  string // the launch, by the device's clock
	cancel context.CancelFunc

	mu      sync.Mutex
	partial []byte
	scanner devicelog.Scanner

	streamed []devicelog.Crash
	given    int // how many of the app's crashes in the log have been handed out
	told     map[device.EventKind]bool
}

func startWatch(ctx context.Context, sh shell, app string) (*watch, error) {
	since, err := sh.now(ctx)
	if err != nil {
		return nil, err
	}
	following, cancel := context.WithCancel(context.Background())
	w := &watch{app: app, since: since, cancel: cancel, told: map[device.EventKind]bool{}}
	// If the stream breaks, a thorough look still reads the whole log.
	go func() { _, _ = sh.Stream(following, w, io.Discard, logcat("-T", since)...) }()
	return w, nil
}

// now gives the device's time as logcat takes it.
func (s shell) now(ctx context.Context) (string, error) {
	text, err := s.read(ctx, "date", "+%s.%N")
	if exact := capture(`^\d+\.\d{3}`, text); exact != "" || err != nil {
		return exact, err
	}
	// An old `date` knows only seconds, so the launch waits for the next one.
	seconds, err := strconv.ParseInt(capture(`^\d+`, text), 10, 64)
	if err != nil {
		return "", fmt.Errorf("the device does not tell the time: %s", reason(text))
	}
	return fmt.Sprintf("%d.000", seconds+1), remote.Sleep(ctx, time.Second)
}

func (w *watch) stop() {
	if w != nil {
		w.cancel()
	}
}

// Write takes the log as it arrives.
func (w *watch) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for line := range bytes.Lines(data) {
		if w.partial = append(w.partial, line...); bytes.HasSuffix(line, []byte("\n")) || len(w.partial) > longestLogLine {
			w.scanner.Line(string(w.partial))
			w.partial = w.partial[:0]
		}
	}
	return len(data), nil
}

func (w *watch) own(crashes []devicelog.Crash) []devicelog.Crash {
	return slices.DeleteFunc(crashes, func(c devicelog.Crash) bool { return !c.Of(w.app) })
}

// news gives what is new among all the app's crashes since the launch.
func (w *watch) news(all []devicelog.Crash) (events []device.Event) {
	for ; w.given < len(all); w.given++ {
		event := remote.Event(all[w.given])
		events, w.told[event.Kind] = append(events, event), true
	}
	return events
}

// Events gives the launched app's crashes and ANRs. A thorough call reads the log afresh,
// and also notices an app that failed without a word in it.
func (d *Device) Events(ctx context.Context, thorough bool) ([]device.Event, error) {
	w := d.watch
	if w == nil {
		return nil, nil
	}
	w.mu.Lock()
	w.streamed = append(w.streamed, w.own(w.scanner.Take())...)
	w.mu.Unlock()
	if !thorough {
		return w.news(w.streamed), nil
	}
	// The app is looked at before the log, so that a crash between the two is told by its stack.
	silent, lookErr := d.silentFault(ctx)
	log, err := d.shell.read(ctx, logcat("-d", "-T", w.since)...)
	var whole devicelog.Scanner
	for line := range strings.Lines(log) {
		whole.Line(line)
	}
	events := append(w.news(w.own(whole.Flush())), w.news(w.streamed)...)
	if silent != nil && !w.told[silent.Kind] {
		events, w.told[silent.Kind] = append(events, *silent), true
	}
	if err == nil {
		err = lookErr
	}
	return events, err
}

// silentFault looks for the system's dialog about the app, and for an app whose process has gone.
func (d *Device) silentFault(ctx context.Context) (*device.Event, error) {
	part := "displays"
	if d.api < displaysAPI {
		part = "windows"
	}
	windows, err := d.shell.read(ctx, "dumpsys", "window", part)
	if err != nil {
		return nil, err
	}
	if crash, shown := devicelog.FaultDialog(windows); shown && crash.Of(d.app) {
		return new(remote.Event(crash)), nil
	}
	if pids, err := d.shell.pids(ctx, d.app); err != nil || len(pids) > 0 {
		return nil, err
	}
	// An app may run all its screens in a process of another name, such as com.example.shop:ui.
	processes, err := d.shell.query(ctx, "ps", "-A", "-o", "NAME")
	if err != nil {
		return nil, err
	}
	if front, _ := devicelog.Foreground(windows); front.Package == d.app && strings.Contains("\n"+processes.Stdout, "\n"+d.app+":") {
		return nil, nil
	}
	return &device.Event{Kind: device.Crash, Message: d.app + " is no longer running. It exited or was killed, and logged no crash"}, nil
}

// pids gives the ids of the processes with exactly that name.
func (s shell) pids(ctx context.Context, name string) ([]string, error) {
	result, err := s.query(ctx, "pidof", name)
	if err == nil && result.Code > 1 {
		err = &refusal{"pidof", reason(result.Text())}
	}
	return strings.Fields(result.Stdout), err
}
