package engine

import (
	"context"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/align"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// pickConfidence is the least that a likely match has.
const pickConfidence = 0.5

// Picker chooses what a lost element has become, where aligning the screens could not tell.
type Picker interface {
	// Pick gives one of the candidates, or nil. Lost names the recorded element.
	Pick(ctx context.Context, lost string, s *screen.Snapshot, candidates []*screen.Element) *screen.Element
}

// picking is a step's one question to the Picker. It is put only for a touch whose recorded effect can confirm the answer.
type picking struct {
	recorded *lock.Entry
	among    []*screen.Element // of the latest snapshot
	asked    bool
	chosen   *screen.Element
}

// picked gives the Picker's choice, once a later look has found it still among the candidates.
func (f *search) picked(s *screen.Snapshot) *screen.Element {
	p := &f.picking
	if f.settings.Picker == nil || len(p.among) == 0 || time.Since(f.missedAt) < healPatience {
		return nil
	}
	if !p.asked {
		began := time.Now()
		p.asked, p.chosen = true, f.settings.Picker.Pick(f.ctx, p.recorded.Element.String(), s, p.among)
		f.deadline = f.deadline.Add(time.Since(began) + healPatience)
		return nil
	}
	if p.chosen == nil {
		return nil
	}
	e := s.Twin(p.chosen)
	if !slices.Contains(p.among, e) || e.Label() != p.chosen.Label() {
		return nil
	}
	f.healing = &healing{
		recorded: p.recorded, band: align.Likely, confidence: pickConfidence,
		why: "A model picked it among the elements that the recorded screen did not have.",
	}
	return e
}

// Seen gives the latest snapshot, or nil. It reads nothing.
func (e *Engine) Seen() *screen.Snapshot { return e.now }
