package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// A case that needs more repairs than this needs to be written anew.
const mostRepairs = 3

// Repairer looks for another way to the element of a step that has failed.
type Repairer interface {
	// Seek explores from the present screen until it is on one that has the element, and gives
	// the steps that lead there. It does no harm, and ends at no element that would.
	// Its error says why it found none.
	Seek(ctx context.Context, scout Scout, lost Lost) ([]flow.Step, error)
}

// Scout is the live app as a Repairer may use it. Nothing that it does is in the trace.
type Scout interface {
	Probe(ctx context.Context, p engine.Probe) engine.Probed
	Picture(ctx context.Context) ([]byte, error)
}

// Lost is an element that is not where its step expects it.
type Lost struct {
	// Names are the words that it may go by.
	Names []string
	// Find gives the element if a screen has it, else nil.
	Find func(*screen.Snapshot) *screen.Element
}

// Repair is the steps that are to come before a step that failed.
type Repair struct {
	Detour []lock.Resolved `json:"detour"`
	// Before is that step, as it is shown.
	Before string `json:"before"`
}

// Diff gives the repair as lines of a flow, the new ones with a plus.
func (r Repair) Diff() (lines []string) {
	for _, one := range r.Detour {
		lines = append(lines, "+ - "+one.Step.String())
	}
	return append(lines, "  - "+r.Before)
}

// mayRepair allows only an action whose element is nowhere on a screen that is otherwise in order.
func (r *run) mayRepair(at place, task engine.Task, failure engine.Outcome) bool {
	spec, _ := flow.Spec(task.Action)
	_, now := r.engine.Around()
	switch {
	case failure.Verdict != trace.Failed, failure.Fatal, failure.Acted, failure.Fault != "", failure.Blame != "":
		return false
	case spec.Kind != flow.Acts, task.Target == nil, task.Target.Index != nil, len(locate.Names(*task.Target)) == 0 && task.Target.ID == "":
		return false
	case at.flow.Maestro, at.canRetry, at.phase == trace.After, r.repairs == mostRepairs:
		return false
	case now == nil, now.IsBlank(), len(now.Loading()) > 0:
		return false
	case now.Dialog != nil && (elementOf(task.Recorded) == nil || task.Recorded.Element.Dialog == ""):
		return false // a dialog that the step does not expect may be what is wrong
	}
	return len(r.finder().Find(now, *task.Target, locate.Touch).Matches) == 0
}

func (r *run) finder() locate.Finder { return locate.Finder{Synonyms: r.Settings.Synonyms} }

func elementOf(entry *lock.Entry) *lock.Mark {
	if entry == nil {
		return nil
	}
	return entry.Element
}

// lost takes only a control, and for a field only a field: a heading with the same words is not the element.
func (r *run) lost(task engine.Task) Lost {
	return Lost{Names: locate.Names(*task.Target), Find: func(s *screen.Snapshot) *screen.Element {
		m, one := r.finder().Find(s, *task.Target, locate.Touch).One()
		if !one || !s.Present(m.Element) {
			return nil
		}
		control, wantsField := m.Element.Control(), task.Action == flow.Input || task.Action == flow.Set
		if was := elementOf(task.Recorded); was != nil {
			wantsField = was.Type.IsField()
		}
		if !control.IsControl() || control.Role.IsField() != wantsField {
			return nil
		}
		return control
	}}
}

// repair looks for another way to a failed step's element, and runs the step there. It gives
// the failure, with a word on what was tried, unless the step then does what it used to.
func (r *run) repair(ctx context.Context, at place, event trace.Step, task engine.Task, from origin, failure engine.Outcome) engine.Outcome {
	if r.Repairer == nil || from.slot == nil || from.part > 0 && task.Recorded == nil || !r.mayRepair(at, task, failure) {
		return failure
	}
	s := &scout{run: r, at: at}
	way, err := r.Repairer.Seek(ctx, s, r.lost(task))
	detour := s.detour(way)
	var outcome engine.Outcome
	if err == nil && len(detour) == 0 {
		err = errors.New("it came by itself later, on the same screen, so there is no other way to propose")
	} else if err == nil {
		outcome, err = r.tryElsewhere(ctx, task)
	}
	if err != nil {
		failure.Details = append(failure.Details, "Not repaired. "+words.Sentence(err.Error()))
		failure.Harmful, failure.Acted = outcome.Harmful, outcome.Acted
		return failure
	}
	repair := &Repair{Detour: detour, Before: r.Secrets.Mask(event.Text)}
	p := Proposal{
		File: at.flow.File, Line: task.Line, Platform: r.platform, Step: from.slot.Step, Nth: r.Books[at.flow].nth(from.slot), Part: from.part,
		Repair: repair, Was: elementOf(task.Recorded), Entry: outcome.Learned,
	}
	if r.repairs++; !slices.ContainsFunc(r.proposals, p.Repeats) {
		r.proposals = append(r.proposals, p)
	}
	outcome.Verdict, outcome.Learned, outcome.MS = trace.Review, nil, outcome.MS+failure.MS
	outcome.Message, outcome.Details = failure.Message+" It was found by another way, which a person must accept.", repair.Diff()
	return outcome
}

// tryElsewhere runs a step as if for the first time, and then demands its recorded effect.
func (r *run) tryElsewhere(ctx context.Context, task engine.Task) (engine.Outcome, error) {
	recorded, name, names := task.Recorded, locate.Name(*task.Target), locate.Names(*task.Target)
	task.Recorded, task.Elsewhere, task.Exact = nil, nil, true
	outcome := r.engine.Do(ctx, task)
	if outcome.Verdict != trace.Passed {
		return outcome, fmt.Errorf("another screen has %s, and the step failed there too: %s", name, outcome.Message)
	}
	if recorded == nil || recorded.Effect == nil || task.AnyEffect {
		return outcome, nil
	}
	now, look := r.engine.Look(ctx)
	if !look.Verdict.Green() {
		return outcome, fmt.Errorf("another screen has %s, and this came of it: %s", name, look.Message)
	}
	isTitle := func(name string) bool { return r.finder().OnScreen(now, name) }
	opensAnother := recorded.Opens && len(names) > 0 && !slices.ContainsFunc(names, isTitle)
	if opensAnother || !recorded.Effect.Brief && !recorded.Effect.MostlyCame(r.veil.Census(now)) {
		return outcome, fmt.Errorf("another screen has %s, but there it does not do what it did when recorded", name)
	}
	return outcome, nil
}

// failedBesidesRepairs reports whether any step is red that was not repaired.
func (r *run) failedBesidesRepairs() bool {
	red := slices.DeleteFunc(slices.Clone(r.Trace.Since(0)), func(step *trace.Step) bool { return !step.Red() || step.Retried })
	return len(red) > r.repairs
}
