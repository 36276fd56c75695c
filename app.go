package artemis

import (
	"context"
	"errors"
	"fmt"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/suite"
)

// App is a running app that takes one step at a time, from one goroutine. Its steps have
// no lock, so they do not heal.
type App struct {
	session *suite.Session
	live    *runner.Live // nil once closed
}

var errClosed = errors.New("the app is closed")

// Launch starts the app afresh.
func Launch(ctx context.Context, options Options) (*App, error) {
	wanted, err := options.forSuite(nil)
	if err != nil {
		return nil, err
	}
	app := &App{}
	if app.session, err = suite.OpenSession(wanted, options.terminal()); err != nil {
		return nil, err
	}
	if app.live, err = app.session.Start(ctx, &flow.Flow{Name: "Go"}); err == nil {
		return app, nil
	}
	if app.live != nil {
		app.live.Close()
	}
	_, closing := app.session.Close()
	return nil, errors.Join(stepError(err), closing)
}

func stepError(err error) error {
	if failure, is := errors.AsType[*runner.StepError](err); is {
		return fmt.Errorf("%w: %s", ErrNotPassed, report.Brief(failure.Step))
	}
	return err
}

// Do runs steps up to the first that fails. Each is a line of a flow, such as "tap: Sign in" or
// `Turn off Push notifications`. For texts that a program has made, use the other methods.
func (a *App) Do(ctx context.Context, steps ...string) error {
	var parsed []flow.Step
	for i, text := range steps {
		step, err := flow.ParseStep(text, nil)
		if err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		parsed = append(parsed, step)
	}
	parsed, err := project.Link(".", parsed)
	if err != nil {
		return err
	}
	return a.do(ctx, parsed...)
}

func (a *App) do(ctx context.Context, steps ...flow.Step) error {
	if a.live == nil {
		return errClosed
	}
	for _, step := range steps {
		if _, err := a.live.Do(ctx, step); err != nil {
			return stepError(err)
		}
	}
	return nil
}

func (a *App) on(ctx context.Context, action flow.Action, label, arg string) error {
	if label == "" {
		return fmt.Errorf("%s needs a label", action)
	}
	return a.do(ctx, flow.Step{Action: action, Target: &flow.Target{Label: flow.Literal(label)}, Arg: flow.Literal(arg)})
}

// Tap taps the element that has this label.
func (a *App) Tap(ctx context.Context, label string) error { return a.on(ctx, flow.Tap, label, "") }

// Input makes the field that has this label hold exactly the text.
func (a *App) Input(ctx context.Context, label, text string) error {
	return a.on(ctx, flow.Input, label, text)
}

// See waits until an element with this whole label is visible.
func (a *App) See(ctx context.Context, label string) error { return a.on(ctx, flow.See, label, "") }

// NotSee waits until these words are nowhere on the screen.
func (a *App) NotSee(ctx context.Context, words string) error {
	return a.on(ctx, flow.NotSee, words, "")
}

// Variable gives the value of a variable, such as one that a read step has kept.
func (a *App) Variable(name string) (string, error) {
	if a.live == nil {
		return "", errClosed
	}
	return a.live.Expand("${" + name + "}")
}

// Screen gives the screen as "artemis inspect" lists it, once it is at rest.
func (a *App) Screen(ctx context.Context) (string, error) {
	if a.live == nil {
		return "", errClosed
	}
	seen, err := a.live.Look(ctx)
	if err != nil {
		return "", stepError(err)
	}
	return a.live.Mask(seen.Text()), nil
}

// Close checks for a crash, a hang or endless loading, lets the device go and writes the
// report. Its error also covers every step that failed before, so none can go unnoticed.
func (a *App) Close() (*Result, error) {
	if a.live == nil {
		return nil, errClosed
	}
	_ = a.live.Finish(context.Background()) // the run has its verdict
	a.live.Close()
	a.live = nil
	run, err := a.session.Close()
	return conclude(run, a.session.Folder, err)
}
