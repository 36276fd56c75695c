package studio

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// doRequest is one step for the open app: one that a person typed, or a click.
type doRequest struct {
	Flow   document
	Record bool
	Typed  string

	Pick  *pick
	Check bool   // the click checks the element, and does not work it
	Value string // for an element that takes one
}

// done has the flow's text with the step in it, or "" when the step was not recorded.
type done struct {
	Text string `json:"text"`
}

func (s *Studio) do(asked doRequest) (out done, err error) {
	err = s.job(acting, func(ctx context.Context) error {
		if s.bench == nil {
			return errors.New("no app is open: launch it first")
		}
		window := s.bench.live.Window()
		defer func() {
			_, _ = s.bench.live.Look(ctx) // a crash that follows the step is shown as a step of its own
			_ = s.show(ctx, window, false)
		}()
		step, err := s.stepFor(ctx, asked)
		if err != nil {
			return err
		}
		if asked.Record { // a step that could not be recorded is not done either
			if _, err := appendStep(asked.Flow.Text, flow.Step{Action: flow.Back}); err != nil {
				return err
			}
		}
		ran, _ := s.bench.live.Do(ctx, step) // the pages have been shown what became of it
		s.film(ctx, window)
		if asked.Record && (&trace.Case{Steps: ran, Ended: true}).Verdict().Green() {
			out.Text, err = s.record(asked.Flow, step)
		}
		return err
	})
	return out, err
}

func (s *Studio) stepFor(ctx context.Context, asked doRequest) (flow.Step, error) {
	if asked.Pick == nil {
		return s.typedStep(asked.Flow, asked.Typed)
	}
	e, target, err := s.picked(ctx, s.bench.live.Window(), *asked.Pick)
	switch {
	case err != nil:
		return flow.Step{}, err
	case asked.Check:
		return checkOf(e, target)
	}
	return actionOn(e, target.Literal(), asked.Value), nil
}

// typedStep is the only way for a script to reach the app or the flow, and its words are the person's own.
func (s *Studio) typedStep(d document, typed string) (flow.Step, error) {
	file, err := s.pathOf(d.Name)
	if err != nil {
		return flow.Step{}, err
	}
	step, err := flow.ParseStep(strings.TrimPrefix(strings.TrimSpace(typed), "- "), nil)
	if err != nil {
		return flow.Step{}, err
	}
	f := &flow.Flow{File: file, Steps: []flow.Step{step}}
	if err := s.confine(f); err != nil {
		return flow.Step{}, err
	}
	linked, err := project.Link(filepath.Dir(file), f.Steps)
	return linked[0], err
}

// actionOn gives what a click means. A switch is set, so that a replay cannot turn it the wrong way.
func actionOn(e *screen.Element, target flow.Target, value string) flow.Step {
	switch kind := takes(e); {
	case kind == "option":
		return flow.Step{Action: flow.Set, Target: &target, Arg: value}
	case kind == "password":
		return flow.Step{Action: flow.Input, Target: &target, Arg: passwordText(value)}
	case kind == "text":
		return flow.Step{Action: flow.Input, Target: &target, Arg: value}
	case e.Role.IsToggle() && e.Traits.Has(screen.Checked) && e.Role != screen.Radio:
		return flow.Step{Action: flow.Set, Target: &target, Arg: flow.Off}
	case e.Role.IsToggle():
		return flow.Step{Action: flow.Set, Target: &target, Arg: flow.On}
	}
	return flow.Step{Action: flow.Tap, Target: &target}
}

// passwordText takes a password as it is, whatever signs it has, unless the whole of it is ${NAME}.
func passwordText(typed string) string {
	name, opens := strings.CutPrefix(typed, "${")
	if name, closes := strings.CutSuffix(name, "}"); opens && closes && flow.IsName(name) {
		return typed
	}
	return flow.Literal(typed)
}

// checkOf checks what the element shows: its words, and its state or value.
func checkOf(e *screen.Element, target flow.Target) (flow.Step, error) {
	if target.Point != "" {
		return flow.Step{}, fmt.Errorf("the %s has nothing by which a check could know it", e)
	}
	target.Description, target.Label = "", e.Label()
	switch kind := takes(e); {
	case e.Role.IsToggle():
		target.Checked = new(e.Traits.Has(screen.Checked))
	case kind == "text" || kind == "option":
		target.Value = new(flow.Literal(e.Value))
	}
	return flow.Step{Action: flow.See, Target: new(target.Literal())}, nil
}

// record gives the flow's text with the step at its end. A password becomes a variable, whose
// value the studio keeps until it closes.
func (s *Studio) record(d document, step flow.Step) (string, error) {
	f, _ := flow.Parse(d.File, []byte(d.Text)) // for the names that it uses
	f.Steps = append(slices.Clip(f.Steps), step)
	given := s.bench.session.HidePasswords(f)
	s.update(func(*state) { maps.Copy(s.given, given) })
	step = f.Steps[len(f.Steps)-1]
	if s.bench.session.Secrets().In(exposed(step)) {
		return "", errors.New("the step was done but not recorded, since it spells out a secret: write that as ${NAME}")
	}
	return appendStep(d.Text, step)
}

// exposed gives the text of a step in which a secret could be. A field's name and a
// variable's are left out, since a test account's password may well be "password".
func exposed(step flow.Step) string {
	if step.Action == flow.Input {
		literal, _ := flow.ExpandText(step.Arg, func(string) (string, bool) { return " ", true }) // it has run, so it expands
		step.Target, step.Arg, step.Said = nil, literal, ""
	}
	return string((&flow.Flow{Steps: []flow.Step{step}}).Text())
}
