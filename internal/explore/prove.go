package explore

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/sight"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

const (
	// Of the findings that can only be suspected, so many get a flow.
	mostSuspectsProved = 12
	// A check that is added to a flow to make it red waits this long.
	checkTime = 3 * time.Second
)

func riskOf(f *finding) trace.Risk {
	switch {
	case f.Standing == trace.Confirmed:
		return trace.HighRisk
	case f.Excused, f.Standing == trace.Environmental, f.Kind == trace.DeadControl:
		return trace.LowRisk
	}
	return trace.MediumRisk
}

// urgency orders findings, the lowest first.
func urgency(f *finding) int {
	order := []trace.FaultKind{trace.Crash, trace.Hang, trace.ErrorDialog, trace.EndlessLoading,
		trace.WhiteScreen, trace.FailedRequests, trace.RawValue, trace.DeadControl}
	return slices.Index([]trace.Risk{trace.HighRisk, trace.MediumRisk, trace.LowRisk}, riskOf(f))*len(order) + slices.Index(order, f.Kind)
}

func byUrgency(a, b *finding) int { return cmp.Compare(urgency(a), urgency(b)) }

// isCleared reports whether a control that seemed dead has answered since.
func (c *crawler) isCleared(f *finding) bool {
	return f.Kind == trace.DeadControl && len(f.Trail) > 0 && c.Moves[f.Trail[len(f.Trail)-1]].Answered
}

// proveAll reproduces each finding from a fresh start, and saves the shortest flow that shows it.
func (c *crawler) proveAll(ctx context.Context) {
	c.proving = true
	suspects := 0
	for _, f := range slices.SortedStableFunc(slices.Values(c.Findings), byUrgency) {
		if ctx.Err() != nil {
			return
		}
		if f.Settled || c.isCleared(f) {
			continue
		}
		if !f.Kind.IsCertain() || f.Excused {
			if suspects++; suspects > mostSuspectsProved {
				continue
			}
		}
		c.tell(Event{Proving: f.Message})
		if c.prove(ctx, f); ctx.Err() != nil {
			return
		}
		switch f.Settled = true; {
		case f.Excused:
		case f.Reproduced && f.Kind.IsCertain():
			f.Standing, f.Reason = trace.Confirmed, ""
		case !f.Reproduced:
			f.Reason = "It did not happen again from a fresh start."
		}
		c.triage(ctx, f)
		c.save()
	}
}

func (c *crawler) prove(ctx context.Context, f *finding) {
	r, found := c.shrink(ctx, f)
	if !found || f.Kind == trace.DeadControl && (c.changesPicture(ctx, r) || c.wasChosen(ctx)) {
		return
	}
	c.live = nil
	candidates := [][]flow.Step{withoutScrolls(r.direct), withoutScrolls(r.steps), r.steps}
	for _, steps := range slices.CompactFunc(candidates, func(a, b []flow.Step) bool { return len(a) == len(b) }) {
		proof := proofOf(f, steps, r.late)
		path, number, err := c.host.Prove(ctx, proof)
		if err != nil && ctx.Err() == nil {
			c.note("The flow for a finding could not be made. %s", words.Sentence(err.Error()))
		}
		if f.Flow, f.Case, f.Reproduced = path, number, path != ""; f.Reproduced {
			for _, step := range proof.Steps {
				f.Steps = append(f.Steps, step.String())
			}
			return
		}
	}
}

// changesPicture taps a seemingly dead control once more, since an icon may change in nothing
// but its colour. The first tap has already moved the focus to it.
func (c *crawler) changesPicture(ctx context.Context, r reproduction) bool {
	m := c.Moves[c.history[len(c.history)-1].move]
	before, err := c.live.Picture(ctx)
	done := c.live.Probe(ctx, engine.Probe{Step: r.steps[len(r.steps)-1], Veto: c.veto, Patient: true})
	after, afterErr := c.live.Picture(ctx)
	if m.Answered = done.Answered; err == nil && afterErr == nil && done.After != nil && !m.Answered {
		difference, err := sight.Compare(before, after, clocks(done.After), done.After.Size)
		m.Answered = err == nil && !difference.Same
	}
	return m.Answered
}

// clocks gives the places of what changes by itself, with room to grow.
func clocks(s *screen.Snapshot) (places []screen.Rect) {
	for _, e := range s.Listed() {
		if e.ChangesByItself() {
			places = append(places, e.Shown.Inset(-e.Shown.Dy()/2))
		}
	}
	return places
}

// wasChosen taps a seemingly dead control after one of its like, since it may be the choice that already held.
func (c *crawler) wasChosen(ctx context.Context) bool {
	dead := c.history[len(c.history)-1].move
	m := c.Moves[dead]
	for _, index := range slices.Sorted(maps.Keys(c.offered)) {
		other := c.Moves[index]
		if index == dead || other.Group != m.Group || !other.Answered || other.Faulty || other.Opened && !c.standsBeside(index, dead) {
			continue
		}
		if c.make(ctx, index, nowhere); c.page != nil {
			m.Answered = c.live.Probe(ctx, engine.Probe{Step: m.Steps[0], Veto: c.veto}).Answered
		}
		break
	}
	return m.Answered
}

// standsBeside reports whether two moves on offer work controls on one line, as tabs are.
func (c *crawler) standsBeside(one, other int) bool {
	a, b := c.offered[one].element, c.offered[other].element
	return a != nil && b != nil && screen.SameLine(a.Bounds, b.Bounds)
}

func proofOf(f *finding, steps []flow.Step, late bool) Proof {
	p := Proof{Steps: slices.Clone(steps), Lead: max(0, len(steps)-1), Name: string(f.Kind) + " at the start"}
	p.Comment = "Found by artemis explore. It fails until this is fixed:\n" + f.Message
	if len(steps) > 0 {
		p.Name = fmt.Sprintf("%s after %s", f.Kind, words.Shorten(nameOfStep(steps[p.Lead]), 40))
	}
	check := func(c flow.Condition) flow.Step { return flow.Step{Action: flow.Assert, Condition: &c} }
	switch {
	case f.Kind == trace.DeadControl:
		p.Steps = append(p.Steps, check(flow.Condition{Test: flow.Changed}))
	case f.Check != nil:
		p.Steps = append(p.Steps, *f.Check)
	case late:
		p.Steps = append(p.Steps, check(flow.Condition{Test: flow.NetworkIdle}))
	case len(steps) == 0:
		p.Steps = append(p.Steps, check(flow.Condition{Test: flow.NotBlank}))
	}
	if f.Kind != trace.DeadControl && f.Check == nil {
		p.Fails = func(red *trace.Step) bool {
			return red.Fault == f.Kind && (f.Kind != trace.Crash && f.Kind != trace.ErrorDialog || gist(red.Message) == gist(f.Message))
		}
		return p
	}
	last := &p.Steps[len(p.Steps)-1]
	last.Timeout = checkTime
	p.Fails = func(red *trace.Step) bool {
		return red.Verdict == trace.Failed && red.Fault == "" && red.Text == last.String()
	}
	return p
}

func nameOfStep(step flow.Step) string {
	if t := step.Target; t != nil {
		return strings.ReplaceAll(cmp.Or(t.Description, t.Label, t.ID, t.Type, "a tap"), "${", "{")
	}
	return strings.TrimSpace(string(step.Action) + " " + step.Arg)
}
