package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// How long Maestro looks for an element, and how long after an action for one that may not come.
const maestroTimeout, maestroPatience = 17 * time.Second, 7 * time.Second

// withMaestroTimes gives a Maestro flow the waits that it was written for.
func withMaestroTimes(f *flow.Flow, settings engine.Settings) engine.Settings {
	if f.Maestro {
		settings.Timeout, settings.Patience = cmp.Or(settings.Timeout, maestroTimeout), maestroPatience
	}
	return settings
}

// begin does what comes before a case's first step. It reports whether the app is then to
// be launched, which a Maestro flow may do for itself.
func (r *run) begin(ctx context.Context, at place) (launches bool, outcome result) {
	event := trace.Step{File: at.flow.File, Line: 1, Phase: at.phase, Text: "launch"}
	if refusals := at.flow.Refusals(string(r.platform)); len(refusals) > 0 {
		event.File, event.Line = refusals[0].File, refusals[0].Line
		return false, r.unjudged(at, event, refusals[0].Message)
	}
	if !at.flow.Maestro {
		return true, goOn
	}
	if err := r.Variables.defineTop(ctx, at.flow); err != nil {
		return false, r.unjudged(at, event, err.Error())
	}
	first := firstOnApp(slices.Concat(at.flow.Before, at.flow.Steps))
	return !slices.Contains([]flow.Action{flow.Launch, flow.Stop, flow.ClearData}, first), goOn
}

// firstOnApp gives the action of the first step that needs an app, or that may be passed over.
func firstOnApp(steps []flow.Step) flow.Action {
	for _, step := range steps {
		first := step.Action
		switch step.Action {
		case flow.EvalScript, flow.RunScript, flow.ClearKeychain, flow.AddMedia, flow.Location, flow.Theme:
			first = ""
		case flow.Block, flow.Retry:
			first = firstOnApp(step.Body)
		case flow.Use:
			first = firstOnApp(slices.Concat(step.Sub.Before, step.Sub.Steps))
		default:
		}
		if first != "" {
			return first
		}
	}
	return ""
}

// expand gives a step as the engine takes it: with its variables replaced and its files found.
func (r *run) expand(ctx context.Context, at place, step flow.Step) (expanded flow.Step, err error) {
	if at.flow.Maestro {
		expanded, err = r.onOwnApp(at, step).Evaluate(func(text string) (string, error) { return r.Variables.interpolate(ctx, at.scope, text) })
	} else {
		expanded, err = step.Expand(r.Variables.lookup(at.scope))
	}
	if expanded.App == r.App.Ref || expanded.App == r.Variables.writtenApp {
		expanded.App = ""
	}
	switch expanded.Action {
	case flow.AddMedia:
		expanded.Arg = beside(at.flow, expanded.Arg)
	case flow.Launch:
		// A case's first launch is the platform's usual one, so that a browser starts clean.
		usual := expanded.Arg == string(flow.ResetRestart) || expanded.Arg == flow.Resume && r.platform == screen.Web
		if usual && !r.launched && r.Flow.Maestro && r.Flow.Reset == "" && expanded.App == "" {
			expanded.Arg = ""
		}
		r.launched = true
	default:
	}
	return expanded, err
}

// onOwnApp has a step that names no app take that of its own file, as it does in Maestro.
// The app of the case's own file stands for the case's, which --app may have replaced.
func (r *run) onOwnApp(at place, step flow.Step) flow.Step {
	appOf := func(f *flow.Flow) string { return cmp.Or(f.App[string(r.platform)], f.App[""]) }
	if step.Action == flow.Launch || step.Action == flow.Stop || step.Action == flow.ClearData {
		if step.App = cmp.Or(step.App, appOf(at.flow)); step.App == appOf(r.Flow) {
			step.App = ""
		}
	}
	return step
}

func beside(f *flow.Flow, path string) string {
	if path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.File), path)
}

// reference gives the picture that a Maestro flow compares the screen with.
func reference(f *flow.Flow, name string) func(screen.Point) ([]byte, error) {
	if !slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(name))) {
		name += ".png"
	}
	return func(screen.Point) ([]byte, error) {
		picture, err := os.ReadFile(beside(f, name))
		if errors.Is(err, os.ErrNotExist) {
			picture, err = os.ReadFile(name)
		}
		if errors.Is(err, os.ErrNotExist) {
			return nil, fmt.Errorf("there is no file %q", beside(f, name))
		}
		return picture, err
	}
}

func (r *run) block(ctx context.Context, at place, step *flow.Step) result {
	inner, err := r.enter(ctx, at, step)
	if err != nil {
		return r.unjudged(at, r.event(at, *step), err.Error())
	}
	at.scope = inner
	return r.steps(ctx, at, step.Body)
}

// javaScript carries out EvalScript and RunScript. One that throws fails, as a program that exits with an error does.
func (r *run) javaScript(ctx context.Context, at place, step *flow.Step) result {
	event, began := r.event(at, *step), time.Now()
	// A request that looks at what the last step did must not overtake it.
	if strings.Contains(step.Arg+step.Source, "http.") && r.launched {
		if _, outcome := r.engine.Look(ctx); !outcome.Verdict.Green() {
			return r.report(at, event, outcome)
		}
		r.engine.Forget()
		r.history.harmful = true // nothing is known of what it does
	}
	ended := trace.Step{Verdict: trace.Passed}
	if err := r.runScripts(ctx, at, step); err != nil {
		if ended.Verdict, ended.Message = trace.Error, asSentence(ctx, err); errors.Is(err, flow.ErrThrown) {
			ended.Verdict = trace.Failed
		}
	}
	if ended.Verdict == trace.Failed && at.optional != nil && *at.optional {
		ended.Verdict = trace.Skipped
	}
	ended.Log, ended.MS = r.Variables.interpreter.Log(), time.Since(began).Milliseconds()
	outcome := r.report(at, event, engine.Outcome{Step: ended})
	if ended.Verdict == trace.Skipped {
		return givenUp
	}
	return outcome
}

func asSentence(ctx context.Context, err error) string {
	if ctx.Err() != nil {
		return engine.Interrupted
	}
	return "The script " + strings.TrimSuffix(err.Error(), ".") + "."
}

func (r *run) runScripts(ctx context.Context, at place, step *flow.Step) error {
	inner, err := r.enter(ctx, at, step)
	if err != nil {
		return fmt.Errorf("has an env that fails: %w", err)
	}
	run := func(source string) (string, error) {
		if _, err := r.Variables.evaluate(ctx, inner, source); !errors.Is(err, flow.ErrNoValue) {
			return "", err
		}
		return "", nil
	}
	if step.Action == flow.RunScript {
		_, err = run(step.Source)
	} else {
		_, err = flow.Interpolate(step.Arg, run)
	}
	return err
}
