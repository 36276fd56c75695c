package runner

import (
	"context"
	"fmt"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// Adviser is what a named model may do on a miss or a failure. Nothing that it says turns a
// red step green. Only Judge decides anything, and only where a flow asks for that by name.
type Adviser interface {
	// Pick gives the candidate that a lost element has become, or nil.
	Pick(ctx context.Context, e Evidence, lost string, candidates []*screen.Element) *screen.Element
	// Explain says in a sentence or two why a step may have failed, or gives "".
	Explain(ctx context.Context, e Evidence, step trace.Step) string
	// ProposeRule gives, as YAML, a popup rule that would close the dialog in front, or "".
	ProposeRule(ctx context.Context, e Evidence) string
	// Judge says whether a statement is true of the screen, and why. No answer is an error.
	Judge(ctx context.Context, e Evidence, statement string) (holds bool, why string, err error)
}

// Evidence is what an Adviser may use.
type Evidence struct {
	Screen *screen.Snapshot
	// Picture has its secrets painted over. It is nil unless the question is about looks.
	Picture []byte
	// Mask hides every secret. All that goes to a model passes through it.
	Mask   func(text string) string
	Called func(call trace.ModelCall)
}

func (r *run) evidence(s *screen.Snapshot) Evidence {
	return Evidence{Screen: s, Mask: r.Secrets.Mask, Called: func(call trace.ModelCall) { r.modelCalls = append(r.modelCalls, call) }}
}

// picker lends the Adviser to the engine.
type picker struct{ *run }

func (p picker) Pick(ctx context.Context, lost string, s *screen.Snapshot, candidates []*screen.Element) *screen.Element {
	return p.Adviser.Pick(ctx, p.evidence(s), lost, candidates)
}

// advise adds to a failure what a model makes of it. A popup that no rule knows may make it a matter for review.
func (r *run) advise(ctx context.Context, event trace.Step, step flow.Step, outcome *engine.Outcome) {
	s := r.engine.Seen()
	if r.Adviser == nil || s == nil || ctx.Err() != nil {
		return
	}
	if !outcome.Fatal && !outcome.Acted && outcome.Blame == "" && isShutOut(s, step) {
		if rule := r.Adviser.ProposeRule(ctx, r.evidence(s)); rule != "" {
			outcome.Verdict, outcome.Fatal = trace.Review, true
			outcome.Details = append(outcome.Details, "A model takes the dialog for a popup. If it is one, add this under popups: rules: in artemis.yaml:", rule)
			return
		}
	}
	event.Message, event.Details = outcome.Message, outcome.Details
	if guess := r.Adviser.Explain(ctx, r.evidence(s), event); guess != "" {
		outcome.Details = append(outcome.Details, "A model's guess, which is no part of the verdict: "+guess)
	}
}

// isShutOut reports whether a dialog stands between an action and its target.
func isShutOut(s *screen.Snapshot, step flow.Step) bool {
	if spec, _ := flow.Spec(step.Action); s.Dialog == nil || step.Target == nil || spec.Kind != flow.Acts {
		return false
	}
	matches := locate.Finder{}.Find(s, *step.Target, locate.Touch).Matches
	for _, m := range matches {
		if s.Dialog.Holds(m.Element) {
			return false
		}
	}
	return len(matches) > 0 || !s.Whole
}

// modelCheck is the one check that code does not judge.
func (r *run) modelCheck(ctx context.Context, at place, step *flow.Step) result {
	event := r.event(at, *step)
	expanded, err := r.expand(ctx, at, *step)
	if err != nil {
		return r.unjudged(at, event, err.Error())
	}
	if r.Adviser == nil {
		return r.unjudged(at, event, "only a model can make this check. "+r.NoResolver)
	}
	r.Trace.Starting(event)
	s, outcome := r.engine.LookWell(ctx)
	if !outcome.Verdict.Green() {
		return r.report(at, event, outcome)
	}
	evidence := r.evidence(s)
	if evidence.Picture, err = r.engine.Picture(ctx); err != nil {
		return r.unjudged(at, event, err.Error())
	}
	holds, why, err := r.Adviser.Judge(ctx, evidence, expanded.Arg)
	if err != nil {
		return r.unjudged(at, event, err.Error())
	}
	outcome.Notes = append(outcome.Notes, fmt.Sprint("Judged by a model, and not by code: ", words.Sentence(why)))
	if !holds {
		outcome.Verdict, outcome.Message = trace.Failed, "A model finds that this is not so."
	}
	if !holds && at.optional != nil && *at.optional {
		outcome.Verdict = trace.Skipped
		r.report(at, event, outcome)
		return givenUp
	}
	return r.report(at, event, outcome)
}
