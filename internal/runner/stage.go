package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

var errStepEnded = errors.New("a step of the sentence did not pass")

// stage runs the steps of one sentence, whether a lock or a Resolver gives them.
type stage struct {
	*run
	at       place
	source   *flow.Step
	slot     *lock.Slot
	sentence string
	seen     *screen.Snapshot
	// part is the words that the present steps are for, and begins is set until the first has run.
	part   string
	begins bool

	done    []lock.Resolved
	outcome result
}

// allows reports whether a sentence may stand for a step. An address must be its own.
func (s *stage) allows(step flow.Step) bool {
	spec, known := flow.Spec(step.Action)
	return known && (spec.ForModel || spec.Kind == flow.Checks) || step.Action == flow.Launch && step.Arg == string(flow.ResetRestart) ||
		step.Action == flow.Open && strings.Contains(s.at.within, step.Arg)
}

func (s *stage) perform(ctx context.Context, step flow.Step, recorded *lock.Entry) error {
	run := step
	run.Line, run.Timeout, run.AnyEffect = s.source.Line, cmp.Or(s.source.Timeout, step.Timeout), s.source.AnyEffect
	var entry *lock.Entry
	if entry, s.outcome = s.replay(ctx, s.at, run, origin{s.slot, len(s.done) + 1}, recorded); s.outcome != goOn {
		return errStepEnded
	}
	resolved := lock.Resolved{Step: step, Entry: entry}
	if s.begins {
		resolved.Begins, s.begins = s.part, false
	}
	s.done = append(s.done, resolved)
	return nil
}

// A screen that is new is looked at again after a pause, since steps are chosen from all of
// it, and a part that loads late would change the choice.
const (
	secondLookAfter = 350 * time.Millisecond
	mostLooks       = 4
)

func (s *stage) Look(ctx context.Context) (*screen.Snapshot, error) {
	for looks := 1; ; looks++ {
		seen, outcome := s.engine.Look(ctx)
		if !outcome.Verdict.Green() {
			s.outcome = s.report(s.at, s.event(s.at, *s.source), outcome)
			return nil, errStepEnded
		}
		before := s.seen
		if s.seen = seen; looks == mostLooks || before != nil && before.Fingerprint() == seen.Fingerprint() {
			return seen, nil
		}
		select {
		case <-time.After(secondLookAfter):
		case <-ctx.Done():
		}
	}
}

func (s *stage) Picture(ctx context.Context) ([]byte, error) { return s.engine.Picture(ctx) }

func (s *stage) Begin(words string) { s.part, s.begins = words, true }

func (s *stage) Do(ctx context.Context, step flow.Step) (flow.Step, error) {
	if s.outcome != goOn {
		return step, errStepEnded
	}
	if !s.allows(step) || step.Optional {
		return step, fmt.Errorf("%w: a sentence cannot stand for %s", ErrRefused, step.Action)
	}
	if spec, _ := flow.Spec(step.Action); spec.Kind == flow.Acts && step.Target != nil && s.seen != nil {
		m, found := locate.Finder{}.Find(s.seen, *step.Target, locate.Touch).One()
		if found && m.Element.Traits.Has(screen.Password) && !onlyVariables().MatchString(step.Arg) {
			s.Secrets.Add(step.Arg)
			return step, errors.New("the sentence spells out a password; write it as a variable, such as ${PASSWORD}")
		}
		if found {
			step.Target = new(s.general(*step.Target, m.Element))
		}
	}
	return step, s.perform(ctx, step, nil)
}

var (
	byPosition  = words.Regexp(`(?i)\b(first|second|third|top|topmost|latest|newest|\d+(st|nd|rd|th))\b|第.{1,3}[个条项张]|最新|最上|最前`)
	variableUse = words.Regexp(`\$\{[^}]+\}`)
)

// general makes a target that was read off the screen fit for a lock: a variable for its
// value, a position for "the first…" and for numbers, and a digest for other data.
func (s *stage) general(target flow.Target, e *screen.Element) flow.Target {
	positional := false
	for _, text := range []*string{&target.Label, &target.In} {
		variable := slices.IndexFunc(variableUse().FindAllString(s.sentence, -1), func(use string) bool {
			value, err := s.Expand(use)
			return err == nil && words.Same(value, *text)
		})
		hasDigits := strings.ContainsAny(*text, "0123456789")
		switch {
		case *text == "", words.IsDigest(*text):
		case variable >= 0:
			*text = variableUse().FindAllString(s.sentence, -1)[variable]
		case words.Within(s.sentence, *text):
		case e.Repeated && (hasDigits || byPosition().MatchString(s.part)):
			*text, positional = "", true
		case e.Repeated || hasDigits || s.Secrets.In(*text):
			*text = words.Digest(*text)
		}
	}
	if !positional {
		return target
	}
	if target.Index = nil; target.Label == "" {
		target.Type, target.Label = string(e.Role), ""
		if label := e.Label(); words.HasLetter(label) && strings.ContainsAny(label, "0123456789") && !byPosition().MatchString(s.part) {
			target.Label = words.Digest(label)
		}
	}
	target, _ = locate.ByPosition(s.seen, s.seen.Elements, target, e)
	return target
}

func (s *stage) Expand(text string) (string, error) {
	return flow.ExpandText(text, s.run.Variables.lookup(s.at.scope))
}

// Variables leaves the environment's out, since they are not the case's, but for PASSWORD.
func (s *stage) Variables() []string {
	var names []string
	for _, source := range []map[string]string{s.run.Variables.kept, s.run.Variables.Given, s.at.scope} {
		for name := range source {
			names = append(names, strings.TrimPrefix(name, argumentMark))
		}
	}
	if _, set := s.run.Variables.outside["PASSWORD"]; set {
		names = append(names, "PASSWORD")
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *stage) Keep(name, value string) { s.run.Variables.keep(name, value) }

func (s *stage) Popups() (notes []string) {
	for _, step := range s.Trace.Since(0) {
		for _, note := range step.Notes {
			if strings.HasPrefix(note, "Closed the ") {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

func (s *stage) Mask(text string) string { return s.Secrets.Mask(text) }

func (s *stage) Called(call trace.ModelCall) { s.modelCalls = append(s.modelCalls, call) }

// flushModelCalls puts on record the calls that no step followed.
func (s *stage) flushModelCalls(event trace.Step) {
	if len(s.modelCalls) > 0 {
		s.report(s.at, event, engine.Outcome{Step: trace.Step{Verdict: trace.Passed}})
	}
}
