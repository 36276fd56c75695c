package runner

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// Overseer is a person who may step in during a run. Whatever they alter has the verdict
// "review", so the case is not green and no lock learns from it.
type Overseer interface {
	// Decide is called before each step, and after a failure that a person could make good.
	// It may wait as long as it likes, and stops the run by ending the context.
	Decide(ctx context.Context, m Moment) Decision
}

// Moment is a point at which a run can be held. It is of use only until Decide returns.
type Moment struct {
	// Step is masked. It has a verdict and a message when Failed is set.
	Step   *trace.Step
	Failed bool
	// Part is set for a step that a sentence was worked out to.
	Part bool
	// Points is set when the step has an element, for which a Decision may name another.
	Points bool
	Window
}

// Window shows a case's screen to a person, and changes no verdict.
type Window struct{ run *run }

// Glimpse reads the screen, at once or when it has come to rest.
func (w Window) Glimpse(ctx context.Context, atRest bool) (engine.Glimpse, error) {
	return w.run.engine.Glimpse(ctx, atRest)
}

// Read gives the screen as it is now, with no picture. It may show secrets.
func (w Window) Read(ctx context.Context) (*screen.Snapshot, error) {
	return w.run.engine.Peek(ctx, false)
}

// Mask gives the text with every secret hidden.
func (w Window) Mask(text string) string { return w.run.Secrets.Mask(text) }

// Window gives the window on the case.
func (l *Live) Window() Window { return Window{l.run} }

// Decision is what to do at a Moment. The zero value alters nothing.
type Decision struct {
	// Skip leaves the step out. After a failure the run goes on, and the case still fails.
	Skip bool
	// Again runs a step that failed once more.
	Again bool
	// Target is the element to take in place of the step's own. It has no variables.
	Target *flow.Target
}

// Breakpoint is a line of a flow. With no file, it is that line of any.
type Breakpoint struct {
	File string
	Line int
}

// Reaches reports whether the run has come to one of the breakpoints.
func (m Moment) Reaches(breakpoints []Breakpoint) bool {
	return !m.Part && slices.ContainsFunc(breakpoints, func(b Breakpoint) bool {
		theirs, _ := filepath.Abs(b.File) // it fails only with no working directory
		ours, _ := filepath.Abs(m.Step.File)
		return b.Line == m.Step.Line && (b.File == "" || theirs == ours)
	})
}

func (r *run) consult(ctx context.Context, step trace.Step, m Moment) Decision {
	if r.Overseer == nil || step.Phase == trace.Launching || ctx.Err() != nil {
		return Decision{}
	}
	m.Step, m.Window = r.Secrets.Step(step), Window{r}
	decision := r.Overseer.Decide(ctx, m)
	if !m.Points {
		decision.Target = nil
	}
	if decision != (Decision{}) {
		r.MayRetry = false // a case that a person has altered is theirs to run again
	}
	return decision
}

func altered(message string) engine.Outcome {
	return engine.Outcome{Step: trace.Step{Verdict: trace.Review, Message: message}}
}

const skippedByPerson = "A person skipped this step."

func interrupted() engine.Outcome {
	return engine.Outcome{Step: trace.Step{Verdict: trace.Error, Message: engine.Interrupted}, Fatal: true}
}

// overseeBlock asks about a step that the engine does not run itself. It reports whether that has ended the step.
func (r *run) overseeBlock(ctx context.Context, at place, step flow.Step) (result, bool) {
	if r.Overseer == nil {
		return goOn, false
	}
	event := r.event(at, step)
	switch decision := r.consult(ctx, event, Moment{}); {
	case ctx.Err() != nil:
		return r.report(at, event, interrupted()), true
	case decision.Skip:
		return r.report(at, event, altered(skippedByPerson)), true
	}
	return goOn, false
}

// oversee has the engine do a task, as the Overseer decides.
func (r *run) oversee(ctx context.Context, at place, event trace.Step, task engine.Task, isPart bool) engine.Outcome {
	if r.Overseer == nil {
		return r.engine.Do(ctx, task)
	}
	moment := Moment{Part: isPart, Points: task.Target != nil && task.Action != flow.NotSee}
	decision := r.consult(ctx, event, moment)
	switch {
	case ctx.Err() != nil:
		return interrupted()
	case decision.Skip:
		return altered(skippedByPerson)
	}
	for alteration := ""; ; {
		if decision.Target != nil {
			alteration = fmt.Sprintf("A person pointed at another element: %s.", decision.Target)
			task = pointedAt(task, *decision.Target)
		} else if decision.Again && alteration == "" {
			alteration = "A person had this step run again."
		}
		outcome := r.engine.Do(ctx, task)
		if alteration != "" {
			r.ownUp(task, &outcome, alteration)
		}
		if outcome.Verdict != trace.Failed || outcome.Fatal || at.canRetry {
			return outcome
		}
		failure := event
		failure.Verdict, failure.Message, failure.Details, moment.Failed = outcome.Verdict, outcome.Message, outcome.Details, true
		if decision = r.consult(ctx, failure, moment); decision == (Decision{}) || ctx.Err() != nil {
			return outcome
		}
		forgiven := at
		forgiven.canRetry = !decision.Skip
		if r.report(forgiven, event, outcome); decision.Skip {
			return altered("A person had the run go on after this step failed.")
		}
	}
}

// pointedAt gives the task with another element, of which it asks the same state.
func pointedAt(task engine.Task, target flow.Target) engine.Task {
	own := task.Target
	target.Value, target.Enabled, target.Checked, target.Selected, target.Focused = own.Value, own.Enabled, own.Checked, own.Selected, own.Focused
	task.Target, task.Recorded, task.Elsewhere = &target, nil, nil
	return task
}

// ownUp makes the outcome of an altered step say so, and keeps it from passing.
func (r *run) ownUp(task engine.Task, outcome *engine.Outcome, alteration string) {
	if outcome.Red() {
		outcome.Notes = append(outcome.Notes, alteration)
		return
	}
	if task.Action == flow.Read && outcome.Verdict.Green() {
		r.Variables.keep(task.Arg, outcome.Value)
	}
	outcome.Verdict, outcome.Message, outcome.Learned, outcome.Healed = trace.Review, alteration, nil, nil
}
