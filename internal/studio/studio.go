// Package studio is a local page for recording, running and reviewing flows. It runs steps
// on the same runner as the command line, and takes every verdict from the trace.
package studio

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/suite"
)

// Studio is one project on one device, with whichever pages are watching it.
type Studio struct {
	options suite.Options
	dir     string   // the project's, absolute
	root    *os.Root // which every path that a page names must stay within
	ctx     context.Context
	quit    context.CancelFunc
	// answers carries a person's answer to the job that waits for one.
	answers chan answer

	// turn is held by whatever uses the device, and guards what follows it.
	turn    sync.Mutex
	bench   *bench
	screens []*shownScreen // the latest few, since a click may come from one that has just been replaced

	mu          sync.Mutex
	state       state
	changed     chan struct{} // closed and replaced with each new state
	stopJob     context.CancelFunc
	given       map[string]string // written with turn held too
	stepping    bool
	breakpoints []runner.Breakpoint
}

// Open gives a studio for the project of the options, whose Paths are not used. It touches no device yet.
func Open(options suite.Options) (*Studio, error) {
	dir, err := filepath.Abs(options.Config.Dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	s := &Studio{options: options, dir: dir, root: root, answers: make(chan answer), changed: make(chan struct{}), given: map[string]string{}}
	maps.Copy(s.given, options.Given)
	s.options.Given = s.given
	s.ctx, s.quit = context.WithCancel(context.Background())
	return s, nil
}

// Close stops what is under way and lets the device go.
func (s *Studio) Close() error {
	s.quit()
	s.turn.Lock()
	defer s.turn.Unlock()
	return errors.Join(s.letGo(), s.root.Close())
}

var errBusy = errors.New("the studio is busy: wait, or stop what it is doing")

// job does one piece of work on the device. It outlives the request that asked for it, so
// that a page may be reloaded during a run.
func (s *Studio) job(doing activity, work func(context.Context) error) error {
	ctx, stop := context.WithCancel(s.ctx)
	defer stop()
	free := false
	s.update(func(now *state) {
		if free = now.Doing == idle; free {
			now.Doing, s.stopJob = doing, stop
		}
	})
	if !free {
		return errBusy
	}
	defer s.update(func(now *state) { now.Doing, now.Running, s.stopJob = idle, nil, nil })
	s.turn.Lock()
	defer s.turn.Unlock()
	if ctx.Err() != nil {
		return errors.New("it was stopped")
	}
	return work(ctx)
}

func (s *Studio) stop(nothing) (nothing, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopJob != nil {
		s.stopJob()
	}
	return nothing{}, nil
}
