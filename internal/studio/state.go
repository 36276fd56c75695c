package studio

import (
	"context"
	"slices"

	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

// mostSteps is how many of the latest steps a page is shown. The run's report has them all.
const mostSteps = 300

// activity is what the studio is doing with the device.
type activity string

const (
	idle      activity = ""
	launching activity = "launching"
	acting    activity = "acting"
	running   activity = "running"
	writing   activity = "writing"
)

// state is all that pages are told, and is masked. What it points to is never changed.
// desk/server.js has the same types.
type state struct {
	Version int           `json:"version"`
	Doing   activity      `json:"doing"`
	Live    bool          `json:"live"` // an app is open, and takes steps one at a time
	Screen  *screenView   `json:"screen"`
	Steps   []*trace.Step `json:"steps"`
	Running *trace.Step   `json:"running"`
	Asking  *question     `json:"asking"`
	Result  *result       `json:"result"`
}

// result is how the last run ended.
type result struct {
	Verdict trace.Verdict   `json:"verdict"`
	Message string          `json:"message"`
	Run     string          `json:"run"`     // the name of its folder
	Changes int             `json:"changes"` // how many things it proposes
	Written []suite.Written `json:"written,omitempty"`
}

func (s *Studio) update(change func(*state)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.state)
	s.state.Version++
	close(s.changed)
	s.changed = make(chan struct{})
}

// stateAfter waits until the state is no longer that version.
func (s *Studio) stateAfter(ctx context.Context, version int) (state, error) {
	for {
		s.mu.Lock()
		now, changed := s.state, s.changed
		s.mu.Unlock()
		if now.Version != version {
			return now, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return now, ctx.Err()
		}
	}
}

// follower puts the steps of a trace into the state. It is a trace.Listener.
type follower struct{ *Studio }

func (f follower) RunBegan(*trace.Run) {
	f.update(func(now *state) { now.Steps, now.Result = nil, nil })
}

func (f follower) StepStarting(_ *trace.Case, step *trace.Step) {
	f.update(func(now *state) { now.Running = step })
}

func (f follower) StepEnded(_ *trace.Case, step *trace.Step) {
	f.update(func(now *state) {
		now.Running, now.Steps = nil, slices.Concat(now.Steps[max(0, len(now.Steps)+1-mostSteps):], []*trace.Step{step})
	})
}

func (follower) CaseBegan(*trace.Case) {}
func (follower) CaseEnded(*trace.Case) {}
func (follower) RunEnded(*trace.Run)   {}
