package runner

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// splitSentences parts a step into what the engine can do, which is nil when that is
// nothing, and the sentences that must be worked out.
func splitSentences(step flow.Step) (*flow.Step, []Request) {
	var requests []Request
	if step.Action == flow.Sentence {
		requests = append(requests, Request{Sentence: step.Arg})
	}
	direct := func(c *flow.Condition) *flow.Condition {
		all := parts(c)
		left := slices.DeleteFunc(slices.Clone(all), func(part flow.Condition) bool {
			if part.Test == flow.Stated {
				requests = append(requests, Request{Sentence: part.Args[0], CheckOnly: true})
			}
			return part.Test == flow.Stated
		})
		switch len(left) {
		case len(all):
			return c
		case 0:
			return nil
		}
		return &flow.Condition{Test: flow.All, Parts: left}
	}
	isCheck := step.Action == flow.Assert || step.Action == flow.Wait
	if isCheck {
		step.Condition = direct(step.Condition)
	}
	if step.Expect = direct(step.Expect); isCheck && step.Condition == nil {
		if step.Condition, step.Expect = step.Expect, nil; step.Condition == nil {
			return nil, requests
		}
	}
	return &step, requests
}

// readsDirectly reports whether a sentence such as "Tap Terms and conditions" is a direct
// one, which it is when an element has exactly that label.
func (r *run) readsDirectly(ctx context.Context, at place, step *flow.Step, slot *lock.Slot) bool {
	if len(step.Body) == 0 {
		return false
	}
	if entry := r.knownEntry(at, slot); entry != nil {
		return len(entry.Resolved) == 0
	}
	if step.StandsAlone() && !r.resolves(step.Arg) {
		return true
	}
	reading, err := step.Body[0].Expand(r.Variables.lookup(at.scope))
	if err != nil {
		return false
	}
	target := reading.Target
	if target == nil && reading.Condition != nil {
		target = reading.Condition.Target
	}
	if target == nil {
		return false
	}
	r.Trace.Starting(r.event(at, *step))
	element := r.engine.Has(ctx, *target, !r.resolves(step.Arg))
	// "Open X" must not tap a switch, which may turn it off.
	opens := strings.HasPrefix(strings.ToLower(step.Arg), "open") || strings.Contains(step.Arg, "打开")
	if element != nil && opens && reading.Action == flow.Tap {
		return !element.Control().Role.IsToggle()
	}
	return element != nil
}

// knownEntry gives what a step was resolved to: by an earlier run, another row, or an earlier round.
func (r *run) knownEntry(at place, slot *lock.Slot) *lock.Entry {
	if entry, _ := r.Books[at.flow].entry(slot, r.platform); entry != nil {
		return entry
	}
	if i := slices.IndexFunc(r.lessons, func(l lesson) bool { return l.slot == slot && len(l.entry.Resolved) > 0 }); i >= 0 {
		return r.lessons[i].entry
	}
	return nil
}

// sentences replays what a step's sentences were resolved to, or has them resolved.
func (r *run) sentences(ctx context.Context, at place, step *flow.Step, requests []Request, slot *lock.Slot, entry *lock.Entry) result {
	at.scope = r.hidePasswords(at.scope, requests)
	at.within = requests[0].Sentence
	known, recorded := r.knownEntry(at, slot), r.Books[at.flow].recorded(slot, r.platform)
	stage := &stage{run: r, at: at, source: step, slot: slot}
	if known != nil && len(known.Resolved) > 0 {
		stage.replayAll(ctx, known.Resolved, known == recorded)
	} else {
		stage.resolveAll(ctx, requests)
	}
	if stage.outcome == goOn && recorded == nil {
		if entry == nil {
			entry = &lock.Entry{}
			r.learn(slot, entry)
		}
		entry.Resolved = stage.done
	}
	return stage.outcome
}

// hidePasswords puts variables in place of the passwords that sentences spell out.
func (r *run) hidePasswords(in scope, requests []Request) scope {
	inner := maps.Clone(in)
	for i := range requests {
		var hidden []flow.Variable
		requests[i].Sentence, hidden = flow.HidePasswords(requests[i].Sentence)
		for _, password := range hidden {
			inner[argumentMark+password.Name] = password.Value
			r.Secrets.Add(password.Value)
		}
	}
	return inner
}

func (s *stage) replayAll(ctx context.Context, resolved []lock.Resolved, asRecorded bool) {
	for _, one := range resolved {
		if !asRecorded {
			one.Entry = nil
		}
		if !s.allows(one.Step) {
			s.outcome = s.unjudged(s.at, s.event(s.at, *s.source), "the lock has a "+string(one.Step.Action)+" step here, which no sentence may stand for", "Run with --record.")
			return
		}
		if s.perform(ctx, one.Step, one.Entry) != nil {
			return
		}
	}
}

func (s *stage) resolveAll(ctx context.Context, requests []Request) {
	event := s.event(place{flow: s.at.flow, phase: s.at.phase}, *s.source)
	if slices.ContainsFunc(requests, func(request Request) bool { return !s.resolves(request.Sentence) }) {
		s.outcome = s.unjudged(s.at, event, "this sentence is not one of the direct forms, and the lock does not have it. "+s.NoResolver,
			"Reword it as direct steps, or run it once with --model and commit the lock.")
		return
	}
	for i, request := range requests {
		s.sentence, request.MustCheck = request.Sentence, s.source.Action == flow.Sentence && s.isLastWord(s.source)
		if request.Next = s.following(); i+1 < len(requests) {
			request.Next = &flow.Step{Action: flow.Sentence, Arg: requests[i+1].Sentence}
		}
		s.Trace.Starting(event)
		before := len(s.done)
		err := s.Resolver.Resolve(ctx, request, s)
		switch {
		case s.outcome != goOn:
			return
		case ctx.Err() != nil:
			err = errors.New("the run was interrupted")
		case err == nil && len(s.done) == before:
			err = errors.New("the model made no step of this sentence")
		}
		if err != nil {
			failure := trace.Step{Verdict: trace.Error, Message: words.Sentence(err.Error())}
			if n := len(s.modelCalls); n > 0 && s.modelCalls[n-1].Error != "" && ctx.Err() == nil {
				failure.Blame = trace.Environment
			}
			if _, doubted := errors.AsType[Doubt](err); doubted {
				failure.Verdict = trace.Review
			}
			s.report(s.at, event, engine.Outcome{Step: failure})
			s.outcome = aborted
			return
		}
	}
	s.flushModelCalls(event)
}

// following gives what the flow is sure to run after the sentence: its expectation, or the next step.
func (s *stage) following() *flow.Step {
	if s.source.Action == flow.Sentence && s.source.Expect != nil {
		return &flow.Step{Action: flow.Assert, Condition: s.source.Expect}
	}
	f := s.at.flow
	for i := range f.Steps {
		switch {
		case s.source != &f.Steps[i]:
		case i+1 < len(f.Steps):
			return s.firstOf(&f.Steps[i+1])
		case len(f.Assert) > 0:
			return s.firstOf(&f.Assert[0])
		}
	}
	return nil
}

// firstOf gives the step that will run first for one of the flow's. That is a sentence only if the Resolver is sure to get it.
func (s *stage) firstOf(step *flow.Step) *flow.Step {
	switch known := s.knownEntry(s.at, s.Books[s.at.flow].slots[step]); {
	case step.Optional:
		return nil
	case known != nil && len(known.Resolved) > 0:
		return &known.Resolved[0].Step
	case step.Action == flow.Sentence && len(step.Body) > 0:
		return &step.Body[0]
	}
	return step
}

// isLastWord reports whether a sentence ends a case in which nothing else checks anything.
func (r *run) isLastWord(sentence *flow.Step) bool {
	steps := r.Flow.Steps
	if len(steps) == 0 || sentence != &steps[len(steps)-1] {
		return false
	}
	return !HasCheck(r.Flow)
}

// HasCheck reports whether a flow or one of its sub-flows has a step that checks something.
func HasCheck(top *flow.Flow) (checks bool) {
	eachFlow(top, func(f *flow.Flow) {
		f.Walk(func(step *flow.Step) {
			spec, _ := flow.Spec(step.Action)
			checks = checks || step.Expect != nil || spec.Kind == flow.Checks && step.Action != flow.Screenshot && step.Action != flow.Read
		})
	})
	return checks
}
