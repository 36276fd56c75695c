package runner

import (
	"context"
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// StepError is a step that did not pass, as the trace has it.
type StepError struct{ Step *trace.Step }

func (e *StepError) Error() string { return e.Step.Message }

// Live is a case whose steps come one at a time: from a person, a program or the explorer.
// They are run and judged as a flow's are, but no lock learns from them, and one that fails
// does not end the case. Its methods are called one at a time.
type Live struct {
	run   *run
	at    place
	lines int
}

// Start launches the case's app and runs its flow's own steps, which may be none. The Live
// must be closed, even when it comes with a *StepError.
func Start(ctx context.Context, c Case) (*Live, error) {
	c.MayRestart, c.MayRetry = false, false
	l := &Live{run: newRun(c), at: place{flow: c.Flow, scope: c.Variables.top}}
	c.Flow.Walk(func(step *flow.Step) { l.lines = max(l.lines, step.Line) })
	_, err := l.watch(func() {
		if l.run.launch(ctx, l.at) == goOn {
			l.run.steps(ctx, l.at, slices.Concat(c.Flow.Before, c.Flow.Steps, c.Flow.Assert))
		}
	})
	return l, err
}

// Do runs one step, which may be a sentence or hold others, and gives what the trace has of
// it. The error is a *StepError. A step with no line gets the next one.
func (l *Live) Do(ctx context.Context, step flow.Step) ([]*trace.Step, error) {
	if l.lines++; step.Line == 0 {
		step.Line = l.lines
	}
	alone := &flow.Flow{File: l.at.flow.File, Steps: []flow.Step{step}}
	alone.Walk(l.run.noteWritten)
	alone.Walk(l.run.Variables.noteLiteralSecrets)
	eachFlow(alone, func(f *flow.Flow) {
		if l.run.Books[f] == nil {
			l.run.Books[f] = NewBook(f, &lock.Lock{}, false)
		}
	})
	defer delete(l.run.Books, alone)
	l.run.lessons = nil
	return l.watch(func() { l.run.steps(ctx, place{flow: alone, scope: l.at.scope}, alone.Steps) })
}

// Resolved gives the steps that the last Do worked its sentence out to.
func (l *Live) Resolved() (steps []flow.Step) {
	for _, learned := range l.run.lessons {
		for _, one := range learned.entry.Resolved {
			steps = append(steps, one.Step)
		}
	}
	return steps
}

// Look gives the screen once it has come to rest. It may show secrets: see Mask.
// The error is a *StepError, as when the app has crashed.
func (l *Live) Look(ctx context.Context) (seen *screen.Snapshot, err error) {
	seen, outcome := l.run.engine.Look(ctx)
	if outcome.Verdict.Green() {
		return seen, nil
	}
	_, err = l.watch(func() { l.run.report(l.at, trace.Step{File: l.at.flow.File, Line: l.lines, Text: "look"}, outcome) })
	return seen, err
}

// Finish makes the implicit checks that end every flow. The error is a *StepError.
func (l *Live) Finish(ctx context.Context) error {
	closing := l.at
	closing.phase = trace.Closing
	_, err := l.watch(func() { l.run.finish(ctx, closing) })
	return err
}

// Picture gives the screen as a JPEG with its secrets painted over.
func (l *Live) Picture(ctx context.Context) ([]byte, error) { return l.run.engine.Picture(ctx) }

// Expand gives the text with its variables replaced. The result may hold secrets.
func (l *Live) Expand(text string) (string, error) { return l.run.Variables.Expand(text) }

// Mask gives the text with every secret hidden.
func (l *Live) Mask(text string) string { return l.run.Secrets.Mask(text) }

// Close ends the case, and gives it as the trace has it.
func (l *Live) Close() *trace.Case {
	l.run.engine.Close()
	l.run.end()
	return l.run.Trace.Case()
}

// watch gives the steps that the work adds to the trace, and the first that is red for good.
func (l *Live) watch(work func()) ([]*trace.Step, error) {
	before := l.run.Trace.Count()
	work()
	added := l.run.Trace.Since(before)
	if i := slices.IndexFunc(added, func(step *trace.Step) bool { return step.Red() && !step.Retried }); i >= 0 {
		return added, &StepError{added[i]}
	}
	return added, nil
}
