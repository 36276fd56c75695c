package runner

import (
	"context"
	"strings"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// control gives the code for an action that the runner carries out itself, or nil.
func control(action flow.Action) func(*run, context.Context, place, *flow.Step) result {
	switch action {
	case flow.Use:
		return (*run).use
	case flow.Repeat:
		return (*run).repeat
	case flow.Retry:
		return (*run).retry
	case flow.When:
		return (*run).when
	case flow.Script:
		return (*run).script
	case flow.Block:
		return (*run).block
	case flow.ModelCheck:
		return (*run).modelCheck
	case flow.EvalScript, flow.RunScript:
		return (*run).javaScript
	}
	return nil
}

func (r *run) step(ctx context.Context, at place, step *flow.Step) result {
	slot := r.Books[at.flow].slots[step]
	direct, requests := splitSentences(*step)
	r.history.known = r.Books[at.flow].hasPassed(slot, r.platform)
	handle, owned := control(step.Action), at.optional == nil && step.Optional && (control(step.Action) != nil || len(requests) > 0)
	if owned {
		at.optional = new(true)
	}
	isBlock := handle != nil || step.Action == flow.Sentence
	if isBlock {
		if outcome, ended := r.overseeBlock(ctx, at, *step); ended {
			return outcome
		}
	}
	outcome := goOn
	var entry *lock.Entry
	switch {
	case step.Action == flow.Sentence && r.readsDirectly(ctx, at, step, slot):
		outcome = r.step(ctx, at, &step.Body[0])
		if requests = requests[1:]; step.Body[0].Expect != nil {
			direct, requests = nil, nil // the reading has the same expectation, and has seen to it
		}
		r.learn(slot, &lock.Entry{})
	case handle != nil:
		outcome = handle(r, ctx, at, step)
	case direct != nil && direct.Action != flow.Sentence:
		entry, outcome = r.perform(ctx, at, *direct, slot)
	}
	if outcome == goOn && len(requests) > 0 {
		outcome = r.sentences(ctx, at, step, requests, slot, entry)
	}
	if outcome == goOn && isBlock && direct != nil && direct.Expect != nil {
		check := flow.Step{Action: flow.Assert, Line: step.Line, Condition: direct.Expect, Options: flow.Options{Timeout: step.Timeout}}
		_, outcome = r.perform(ctx, at, check, nil)
	}
	if owned && outcome == givenUp {
		return goOn
	}
	return outcome
}

// perform runs one step on the engine, and has its slot learn from it.
func (r *run) perform(ctx context.Context, at place, step flow.Step, slot *lock.Slot) (*lock.Entry, result) {
	entry, outcome := r.replay(ctx, at, step, origin{slot: slot}, r.Books[at.flow].recorded(slot, r.platform))
	r.learn(slot, entry)
	return entry, outcome
}

// replay runs one step on the engine, and gives what was learned of it if it had no entry.
func (r *run) replay(ctx context.Context, at place, step flow.Step, from origin, recorded *lock.Entry) (*lock.Entry, result) {
	event := r.event(at, step)
	expanded, err := r.expand(ctx, at, step)
	if err != nil {
		return nil, r.unjudged(at, event, err.Error())
	}
	inOptionalBlock := at.optional != nil && *at.optional
	expanded.Optional = expanded.Optional || inOptionalBlock
	r.Trace.Starting(event)
	task := engine.Task{Step: expanded, Recorded: recorded, Baseline: r.baseline(at.flow, expanded.Arg)}
	if step.Action == flow.AssertScreenshot {
		task.Baseline = reference(at.flow, expanded.Arg)
	}
	if recorded == nil && from.part == 0 {
		task.Elsewhere = r.Books[at.flow].elsewhere(from.slot, r.platform)
	}
	outcome := r.repair(ctx, at, event, task, from, r.oversee(ctx, at, event, task, from.part > 0))
	r.tread(step.Action, outcome)
	if outcome.Verdict == trace.Failed && !at.canRetry {
		r.advise(ctx, event, expanded, &outcome)
	}
	r.propose(at, expanded, from, recorded, outcome)
	if outcome.PlainText {
		event.Text = shown(step)
	}
	if step.Action == flow.Read && outcome.Verdict.Green() {
		r.Variables.keep(step.Arg, outcome.Value)
	}
	if outcome.Acted && at.optional != nil {
		*at.optional = false
	}
	next := r.report(at, event, outcome)
	if outcome.Verdict == trace.Skipped && !step.Optional {
		next = givenUp
	}
	return outcome.Learned, next
}

var onlyVariables = words.Regexp(`^(\$\{[^}]+\})*$`)

// event starts a step's record. Typed text is left out until its field is known not to be for a password.
func (r *run) event(at place, step flow.Step) trace.Step {
	if step.Types() && !onlyVariables().MatchString(step.Arg) {
		if said := strings.Replace(step.Said, step.Arg, trace.Masked, 1); !strings.Contains(said, step.Arg) && said != step.Said {
			step.Said = said
		} else {
			step.Said = ""
		}
		step.Arg = trace.Masked
	}
	return trace.Step{File: at.flow.File, Line: step.Line, Phase: at.phase, Within: at.within, Reason: step.Reason, Text: shown(step)}
}

func shown(step flow.Step) string {
	switch {
	case step.Action == flow.Sentence:
		text, _ := flow.HidePasswords(step.Arg)
		return text
	case step.Said != "":
		return step.Said
	case step.Action == flow.Use:
		step.Env = nil // its values may be typed into a password field later
	}
	return step.String()
}

// report records how a step ended.
func (r *run) report(at place, event trace.Step, outcome engine.Outcome) result {
	ended := outcome.Step
	ended.File, ended.Line, ended.Phase, ended.Within, ended.Reason, ended.Text = event.File, event.Line, event.Phase, event.Within, event.Reason, event.Text
	ended.ModelCalls, r.modelCalls = r.modelCalls, nil
	next := goOn
	switch {
	case ended.Verdict == trace.Failed && !outcome.Fatal:
		next, ended.Retried = stopped, at.canRetry
	case ended.Verdict == trace.Review && !outcome.Fatal:
	case ended.Red():
		next = aborted
	}
	if outcome.Strayed {
		r.history.stray()
	}
	r.history.harmful = r.history.harmful || outcome.Harmful && outcome.Acted
	if ended.Red() {
		r.history.attribute(&ended, outcome.Acted)
		r.considerAnotherTry(at, &ended, outcome)
	} else {
		r.history.add(ended, outcome.Acted)
	}
	if r.Note != "" {
		ended.Notes, r.Note = append(ended.Notes, r.Note), ""
	}
	r.history.failed = r.history.failed || ended.Red() && !ended.Retried
	r.Trace.Step(ended)
	return next
}

// considerAnotherTry has the case start again after a red step, if that lost the device or
// retries were asked for, and nothing that pays, deletes or sends may have arrived.
func (r *run) considerAnotherTry(at place, ended *trace.Step, outcome engine.Outcome) {
	restart := r.MayRestart && outcome.Blame == trace.Environment && outcome.Fatal
	retry := r.MayRetry && ended.Verdict == trace.Failed && !outcome.Fatal && !ended.Retried
	switch {
	case at.phase == trace.After:
	case retry && r.history.harmful:
		ended.Notes = append(ended.Notes, "Not retried, since a step that pays, deletes or sends may have arrived.")
	case r.history.harmful, r.history.failed:
	case restart:
		r.restart, ended.Retried = true, true
	case retry:
		r.retrying, ended.Retried = true, true
	}
}

func (r *run) unjudged(at place, event trace.Step, reason string, details ...string) result {
	return r.report(at, event, engine.Outcome{Step: trace.Step{Verdict: trace.Error, Message: words.Sentence(reason), Details: details}})
}
