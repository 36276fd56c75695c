package export

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
)

// record is what the lock has of a step. It is never nil within.
type record struct {
	lock.Entry
	// native is set when it is from the platform of the export. Of another only the words hold.
	native bool
}

func recordOf(entry *lock.Entry, native bool) record {
	if entry == nil {
		return record{}
	}
	return record{*entry, native}
}

// steps notes a fault for each step that cannot be exported, and goes on.
func (c *compiler) steps(steps []flow.Step) []Step {
	var all []Step
	for i := range steps {
		step := &steps[i]
		calls, err := c.step(step)
		source := source{c.flow.File, step.Line, c.vault.mask(lock.Key(*step))}
		if err != nil {
			c.faults = append(c.faults, source.fault(err))
			continue
		}
		for j := range calls {
			if calls[j].source == nil {
				calls[j].source = &source
			}
		}
		if len(calls) > 0 && calls[0].Title == "" {
			calls[0].Title, calls[0].Timeout = fmt.Sprintf("%s:%d %s", filepath.Base(source.file), source.line, source.text), step.Timeout.Seconds()
		}
		all = append(all, calls...)
	}
	return all
}

// source is the step of a flow that a call comes from.
type source struct {
	file string
	line int
	text string
}

func (s source) fault(cause error) flow.Fault {
	return flow.Fault{File: s.file, Line: s.line, Message: fmt.Sprintf("%q cannot be exported: %v.", s.text, cause)}
}

// step follows the runner: what needs no model comes first, then what its sentences were resolved to.
func (c *compiler) step(step *flow.Step) (calls []Step, err error) {
	entry, native := c.books[c.flow].Entry(step, c.suite.Platform)
	known := recordOf(entry, native)
	direct, hasSentences := runner.Direct(*step)
	readsDirectly := step.Action == flow.Sentence && len(step.Body) > 0 && (entry != nil || step.StandsAlone()) && c.hasRun(&step.Body[0], known)
	switch {
	case readsDirectly: // the reading has the sentence's options, and an entry of its own
		return c.step(&step.Body[0])
	case hasSentences && len(known.Resolved) == 0:
		return nil, errors.New("the lock does not say what the sentence means. Run the flow once, with a model if it needs one")
	case step.Optional && (hasSentences || step.Sub != nil || step.Action != flow.Sentence && len(step.Body) > 0):
		return nil, errors.New("only a single action can be optional. Use when")
	case direct != nil && direct.Action != flow.Sentence:
		calls, err = c.optional(*direct, known)
		direct = nil
	}
	resolved, failed := c.resolved(step, known)
	calls, err = append(calls, resolved...), errors.Join(err, failed)
	if direct != nil && direct.Expect != nil && err == nil {
		var checks []Step
		checks, err = c.checks(*direct.Expect, false)
		calls = append(calls, checks...)
	}
	return calls, err
}

// hasRun reports whether a sentence was taken as its direct reading.
func (c *compiler) hasRun(reading *flow.Step, sentence record) bool {
	entry, _ := c.books[c.flow].Entry(reading, c.suite.Platform)
	return entry != nil || len(sentence.Resolved) == 0
}

func (c *compiler) resolved(step *flow.Step, known record) ([]Step, error) {
	if step.Action == flow.Sentence {
		_, passwords := flow.HidePasswords(step.Arg)
		for _, password := range passwords {
			c.vault.hide(c.text(password.Value), "PASSWORD")
		}
		c.bound = c.define(nil, passwords...)
		defer func() { c.bound = nil }()
	}
	var calls []Step
	for _, one := range known.Resolved {
		more, err := c.withExpect(one.Step, recordOf(one.Entry, known.native))
		if err != nil {
			return nil, fmt.Errorf("it stands for %q, and %w", c.vault.mask(lock.Key(one.Step)), err)
		}
		calls = append(calls, more...)
	}
	return calls, nil
}

// optional runs an optional action only if its target is there. An optional check cannot fail.
func (c *compiler) optional(step flow.Step, known record) ([]Step, error) {
	calls, err := c.withExpect(step, known)
	spec, _ := flow.Spec(step.Action)
	switch {
	case err != nil || !step.Optional || len(calls) == 0:
		return calls, err
	case calls[0].Element != nil && (spec.Kind == flow.Acts || step.Action == flow.Read || step.Action == flow.See && step.Expect != nil):
		return []Step{{Op: "when", Conditions: []Step{{Op: "see", Element: calls[0].Element}}, Body: calls}}, nil
	case spec.Kind == flow.Checks && step.Action != flow.Screenshot && step.Expect == nil:
		return []Step{{Op: "skip"}}, nil
	}
	return calls, nil
}

func (c *compiler) withExpect(step flow.Step, known record) ([]Step, error) {
	c.reach(known.Around)
	calls, err := c.calls(step, known)
	if known.Effect != nil {
		c.reach(known.Effect.Came)
	}
	if err != nil || step.Expect == nil {
		return calls, err
	}
	checks, err := c.checks(*step.Expect, false)
	return append(calls, checks...), err
}

func (c *compiler) calls(step flow.Step, known record) ([]Step, error) {
	switch step.Action {
	case flow.See:
		return c.checks(flow.Condition{Test: flow.Visible, Target: step.Target}, false)
	case flow.NotSee:
		return c.checks(flow.Condition{Test: flow.Absent, Target: step.Target}, false)
	case flow.Assert, flow.Wait:
		return c.checks(*step.Condition, step.Action == flow.Wait)
	case flow.Use:
		arguments := c.arguments(step.Env)
		return []Step{{Op: "use", Routine: c.routine(step.Sub), Variables: c.define(arguments, without(step.Sub.Env, step.Env)...)}}, nil
	case flow.When, flow.Repeat, flow.Retry:
		return c.block(step)
	}
	call, err := c.action(step, known)
	return []Step{call}, err
}

// arguments each see only the caller's variables.
func (c *compiler) arguments(variables []flow.Variable) (all []Definition) {
	for _, variable := range variables {
		all = append(all, c.define(nil, variable)...)
	}
	return all
}

func (c *compiler) action(step flow.Step, known record) (call Step, err error) {
	call = Step{Op: string(step.Action)}
	switch step.Action {
	case flow.Input:
		if isForPassword(step, known) {
			c.vault.hide(c.text(step.Arg), "PASSWORD")
		}
		call.Texts = []Text{c.text(step.Arg)}
	case flow.Open, flow.Append:
		call.Texts = []Text{c.text(step.Arg)}
	case flow.Set:
		if call.Word = step.Arg; step.Arg != flow.On && step.Arg != flow.Off {
			call.Op, call.Word, call.Texts = "choose", "", []Text{c.text(step.Arg)}
		}
	case flow.Screenshot:
		call.Word = orElse(fileName(c.vault.mask(step.Arg)), "screen").Snake()
	case flow.Read:
		call.Word, c.read[step.Arg] = step.Arg, true
	case flow.Script, flow.LooksLike:
	default:
		if call.Word = step.Arg; strings.Contains(step.Arg, "${") {
			return call, fmt.Errorf("%s cannot take a variable there", step.Action)
		}
	}
	if !reflect.ValueOf(step.Details).IsZero() || step.Action == flow.Launch && step.Arg == flow.Resume {
		return call, errors.New("it has options that only Artemis knows")
	}
	if step.Target != nil {
		if known.Scrolled != 0 && step.Target.Index != nil && c.suite.Platform != screen.Web {
			return call, errors.New("an index counts only what is on the screen, and this element was scrolled for")
		}
		call.Element, err = c.element(*step.Target, known, call.Op)
	}
	if known.Scrolled > 0 {
		call.Scroll = flow.Down
	} else if known.Scrolled < 0 {
		call.Scroll = flow.Up
	}
	if known.Effect != nil && known.native && !step.AnyEffect {
		call.Changes, call.Brings = true, c.brings(known.Effect)
	}
	return call, err
}

func isForPassword(step flow.Step, known record) bool {
	if known.Element != nil && strings.Contains(known.Element.State, "password") {
		return true
	}
	return step.Target != nil && slices.ContainsFunc(append(locate.Names(*step.Target), step.Target.ID), flow.IsSecretName)
}

// brings gives a label that came with an effect, a heading if there is one.
func (c *compiler) brings(effect *lock.Effect) string {
	heading, other := "", ""
	for _, m := range effect.Came {
		switch {
		case effect.Brief || !c.isPlain(m.Label) || m.State != "":
		case m.Type == screen.Heading:
			heading = cmp.Or(heading, m.Label)
		case m.Type == screen.Button:
			other = cmp.Or(other, m.Label)
		}
	}
	return cmp.Or(heading, other)
}
