package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/runs"
	"github.com/artemis/artemis/internal/trace"
)

// ErrNoDevice is wrapped by an error that the device, not the arguments, is to blame for.
var ErrNoDevice = errors.New("the device could not be opened")

// Session is a run whose cases are not known at its start, as when a flow is being written
// or an app explored. It keeps its device open between them, runs one at a time, and
// writes no flow and no lock.
type Session struct {
	Folder Folder

	plan     *Plan
	devices  *Devices
	where    Destination // of the latest case
	recorder *trace.Recorder
	// unrecorded keeps the next cases out of the trace.
	unrecorded bool
}

// OpenSession touches no device yet. The options' Paths are not used.
func OpenSession(options Options, listeners ...trace.Listener) (*Session, error) {
	p := newPlan(options)
	if err := errors.Join(p.equip(), p.nameModel()); err != nil {
		return nil, err
	}
	s := &Session{Folder: p.NewFolder(), plan: p, devices: NewDevices(p.Config, p.Environment, p.secrets)}
	var err error
	s.recorder, err = runs.Begin(s.Folder.Dir, trace.Run{ID: s.Folder.ID, Tool: p.Version, Strict: p.Strict, Started: time.Now()}, p.secrets, listeners...)
	return s, err
}

// Start begins a case whose steps come one at a time, after those of the flow. A Live that
// is not nil must be closed before the next case, even when it comes with an error.
func (s *Session) Start(ctx context.Context, f *flow.Flow) (*runner.Live, error) {
	return s.StartFrom(ctx, f, nil)
}

// StartFrom is Start for a flow whose own steps replay from a lock.
func (s *Session) StartFrom(ctx context.Context, f *flow.Flow, l *lock.Lock) (*runner.Live, error) {
	c, err := s.begin(ctx, f, l)
	if err != nil {
		return nil, err
	}
	return runner.Start(ctx, c)
}

// Trial is what became of a flow that need not be on disk.
type Trial struct {
	Case *trace.Case
	// Lock is the flow's lock, with what a green case has added to it.
	Lock *lock.Lock
}

// Try runs a flow from a fresh start, with its first row of data. With a nil lock it is a
// first run. When frozen it is lent no model.
func (s *Session) Try(ctx context.Context, f *flow.Flow, l *lock.Lock, frozen bool) (Trial, error) {
	if l == nil {
		l = &lock.Lock{}
	}
	c, err := s.begin(ctx, f, l)
	if err != nil {
		return Trial{}, err
	}
	if frozen {
		c.Resolver, c.Adviser, c.NoResolver = nil, nil, "A replay uses no model."
	}
	runner.Run(ctx, c)
	return Trial{Case: c.Trace.Case(), Lock: l}, nil
}

func (s *Session) begin(ctx context.Context, f *flow.Flow, l *lock.Lock) (runner.Case, error) {
	p, w := s.plan, s.plan.workers[0]
	c, err := p.readyAlone(f)
	if err != nil {
		return runner.Case{}, err
	}
	if c.books, err = newShelf(false).borrow(slices.DeleteFunc(runner.Flows(f, p.setUp), func(other *flow.Flow) bool { return other == f })); err != nil {
		return runner.Case{}, err
	}
	c.books[f] = runner.NewBook(f, cmp.Or(l, &lock.Lock{}), false)
	d, err := s.devices.Open(ctx, c.where)
	if err != nil {
		return runner.Case{}, fmt.Errorf("%w: %s", ErrNoDevice, p.secrets.Mask(err.Error()))
	}
	var record *trace.CaseRecorder
	if s.unrecorded {
		record = trace.Unrecorded(c.heading(d), p.secrets)
	} else {
		record = s.recorder.Begin(c.heading(d))
	}
	s.where = c.where
	run := p.runnerCase(c, d, record)
	p.useSetUp(ctx, w, &run)
	return run, nil
}

// readyAlone readies a flow that is no job of the plan, with its first row of data.
func (p *Plan) readyAlone(f *flow.Flow) (readied, error) {
	if err := p.unset(f).Err(); err != nil {
		return readied{}, err
	}
	c, err := p.ready(p.casesOf(f)[0], p.workers[0])
	return c, p.asFaults(f, err).Err()
}

// Device gives the device of the latest case, or nil.
func (s *Session) Device() device.Device { return s.devices.open[s.where.key()] }

// DropDevice closes the device, so that the next case opens it anew.
func (s *Session) DropDevice() error { return s.devices.Close() }

// Secrets are those known so far.
func (s *Session) Secrets() *trace.Secrets { return s.plan.secrets }

// Close lets the device go and writes the reports. It gives the run even with an error.
func (s *Session) Close() (*trace.Run, error) {
	s.plan.atlas.Close()
	project.HideFromGit(s.plan.Config)
	run, err := s.recorder.Close()
	return run, errors.Join(err, report.Write(s.Folder.Dir, run), s.devices.Close())
}
