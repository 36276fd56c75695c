package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

const (
	// A probe's target was on the screen a moment ago, so it gets only this long, and a few reads.
	probeAimTime = 800 * time.Millisecond
	// Where requests, timers and animations can be seen, a probe takes this for calm once the screen has answered.
	shortCalm = 20 * time.Millisecond
	// A drawing that fills this much of the screen, in percent, is read by sight after a probe.
	leastShareToRead = 30
)

// Probe is a step that is taken to see what it does. It decides no verdict, so it takes no
// picture, never heals, and gives up at once on a target that is not there.
type Probe struct {
	// Step has no action for a look alone.
	Step flow.Step
	// Veto is asked about the very element that is about to be touched. If it gives a reason, nothing is.
	Veto func(*screen.Snapshot, *screen.Element) string
	// Within names the app, as its snapshots do, that a device which can is to keep to.
	Within string
	// Patient waits for all that the step started, as for an absence.
	Patient bool
	// Loads is set for a step that is known to load without end, which is then not waited for.
	Loads bool
}

// Probed is what a probe led to.
type Probed struct {
	// Step is green when the probe was carried out and the implicit checks found nothing.
	trace.Step
	Acted bool
	// Answered is set when the screen showed anything of it. A request alone may only be analytics.
	Answered bool
	// After is the screen at rest with its popups closed, or nil when it cannot be read.
	// The words on a large drawing are texts in it, of the class "sight".
	After          *screen.Snapshot
	FailedRequests []string
}

// Probe takes a step and waits for the app to finish with it. The implicit checks start anew with each.
func (e *Engine) Probe(ctx context.Context, p Probe) Probed {
	e.probe, e.camera.off = &p, true
	defer func() { e.probe, e.camera.off = nil, false }()
	e.health.failedRequests, e.health.loading, e.popups = nil, nil, popups{}
	task := Task{Step: p.Step}
	task.Optional, task.Exact = true, true

	var probed Probed
	outcome := e.attempt(ctx, task, func(a *attempt) error {
		if confiner, ok := e.device.(device.Confiner); ok && p.Within != "" {
			if err := confiner.Confine(ctx, p.Within); err != nil {
				return err
			}
		}
		if handle := handler(task.Action); handle != nil {
			a.deadline = time.Now().Add(min(a.timeout, probeAimTime+8*a.slowest))
			if err := handle(a); err != nil {
				return err
			}
		}
		a.task.Optional = false
		a.extend()
		return a.settle(p)
	})
	probed.Step, probed.Acted, probed.FailedRequests = outcome.Step, outcome.Acted, e.health.failedRequests
	if outcome.Blame == trace.Environment || outcome.Fault == trace.Hang || ctx.Err() != nil {
		return probed
	}
	_ = e.aside(ctx, Task{}, func(a *attempt) (err error) {
		if outcome.Fatal && outcome.Fault == trace.FailedRequests {
			a.health.failedRequests = nil
			err = a.awaitRest(thorough)
		} else if a.stale || a.now == nil {
			err = a.look()
		}
		if err == nil {
			probed.After, probed.Answered = a.withDrawnWords(a.now), outcome.Acted && a.wasAnswered()
		}
		return err
	})
	return probed
}

// settle makes the checks that end a flow, once the app has finished with the last action.
func (a *attempt) settle(p Probe) error {
	if p.Loads {
		a.last.at = a.last.at.Add(-longestLoading)
	}
	err := a.await(func(s *screen.Snapshot) error {
		care := thorough
		if p.Patient {
			care = exhaustive
		}
		if err := a.whenRested(s, care); err != nil {
			return err
		}
		if s.Dialog != nil {
			if err := a.closePopup(s, nil); err != nil {
				return err
			}
		}
		if p.Loads || !a.out.Acted {
			return nil
		}
		return a.whenLoaded(s)
	})
	if err != nil {
		return err
	}
	a.camera.of(a.now)
	// A phone may be slow to report the crash that took the app off the screen.
	if left := a.last.before != nil && a.last.before.App != a.now.App; left || p.Patient {
		if err := a.checkHealth(true); err != nil {
			return err
		}
	}
	if fault := a.unexcusedError(); fault != nil {
		return fault
	}
	return nil
}

func (e *Engine) wasAnswered() bool {
	last, s := e.last, e.now
	return last.before == nil || last.answered || len(s.Passing) > 0 || len(e.popups.rules) > 0 ||
		!samePlace(last.before, s) || last.before.Focused() == nil && s.Focused() != nil
}

// calmFor is how long the screen must go unchanged for the app to have finished.
func (a *attempt) calmFor(s *screen.Snapshot) time.Duration {
	if a.probe != nil && !a.probe.Patient && s != nil && s.Activity != nil && a.last.answered {
		return shortCalm
	}
	return calm
}

// apartFromLastProbe puts first a point that is not where the last probe touched, since a
// second touch there would have to wait, lest it make a double tap.
func (f *search) apartFromLastProbe(points []screen.Point) []screen.Point {
	if f.probe == nil {
		return points
	}
	apart := slices.IndexFunc(points, func(at screen.Point) bool {
		by := at.Sub(f.probedAt)
		return max(by.X, -by.X, by.Y, -by.Y) > f.now.Size.X/15
	})
	if apart > 0 {
		points[0], points[apart] = points[apart], points[0]
	}
	f.probedAt = points[0]
	return points
}

// vetoed gives the failure of a probe that must not touch the element, or nil.
func (f *search) vetoed(s *screen.Snapshot, e *screen.Element) *failure {
	if f.probe == nil || f.probe.Veto == nil {
		return nil
	}
	if reason := f.probe.Veto(cmp.Or(f.seen.snapshot, s), e); reason != "" {
		return failed("%s", reason)
	}
	return nil
}

// withDrawnWords reads in Chinese when the rest of the screen has any.
func (a *attempt) withDrawnWords(s *screen.Snapshot) *screen.Snapshot {
	isLarge := func(e *screen.Element) bool {
		return screen.Area(e.Shown)*100 >= screen.Area(s.Bounds())*leastShareToRead
	}
	if !slices.ContainsFunc(blindParts(s), isLarge) {
		return s
	}
	sample := "text"
	if words.HasHan(s.Title + s.Text()) {
		sample = "文字"
	}
	return cmp.Or(a.bySight(s, flow.Target{Label: sample}), s)
}
