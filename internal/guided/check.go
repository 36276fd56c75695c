package guided

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
)

// check turns a stage into checks, and has the engine judge them. There is no second opinion.
func (k *Case) check(ctx context.Context, p *progress) error {
	k.moves = nil
	if n := len(k.stages); n > 1 && k.stages[n-2].leadsIn && len(k.stages[n-2].deeds) > 0 {
		// The words before "should" have been spent on steps.
		p.tokens = p.tokens[slices.IndexFunc(p.tokens, having(checks)):]
	}
	steps, origin, err := k.checksFor(ctx, p)
	if _, isVague := errors.AsType[vague](err); isVague && p.glosses {
		next := k.clauses[p.number]
		next.remarks = slices.Concat(p.remarks, []string{p.String()})
		return nil
	} else if err != nil {
		return err
	}
	isNew := func(since *screen.Snapshot) bool {
		return slices.ContainsFunc(steps, func(step flow.Step) bool { return k.isNew(since, step) })
	}
	proves := k.proves(p, steps)
	for _, step := range steps {
		if k.liesFurther(step) {
			reveal := flow.Step{Action: flow.ScrollTo, Target: withoutStates(*step.Target)}
			if err := k.perform(ctx, p, move{Step: reveal, origin: origin, stage: p.number, seen: k.now}); err != nil {
				return err
			}
		}
		if err := k.perform(ctx, p, move{Step: step, origin: origin, stage: p.number, seen: k.now}); err != nil {
			return err
		}
	}
	k.proven = k.proven || proves
	k.bearOut(true, isNew)
	if p.number < len(k.clauses) {
		return k.look(ctx) // a check may have waited for the screen to change
	}
	return nil
}

func (k *Case) checksFor(ctx context.Context, p *progress) (steps []flow.Step, origin string, err error) {
	if step, found := k.directCheck(p); found {
		return []flow.Step{step}, byForm, nil
	}
	if steps, err := k.judge(p, k.plainClaims(p)); err == nil {
		return steps, byRule, nil
	}
	if moves := k.recall(p); len(moves) > 0 {
		for _, m := range moves {
			if m.Action != flow.ScrollTo {
				steps = append(steps, m.Step)
			}
		}
		return steps, moves[0].origin, nil
	}
	for {
		own := slices.DeleteFunc(slices.Clone(k.claims), func(c claim) bool { return c.stage != p.number })
		if len(own) > 0 {
			if steps, err = k.judge(p, own); k.noted(p, err) == nil {
				return steps, byModel, nil
			}
		}
		if err := k.consult(ctx, p, k.generate); err != nil && !isRefusal(err) {
			return nil, "", err
		}
	}
}

// directCheck reads a stage as a direct form. One that only describes a thing must find it.
func (k *Case) directCheck(p *progress) (flow.Step, bool) {
	step := flow.ParseSentence(p.String())
	if spec, _ := flow.Spec(step.Action); spec.Kind != flow.Checks || p.borrows || p.has(refers) {
		return step, false
	}
	return step, step.Target == nil || step.Target.Description == "" || k.held(k.now, step) && step.Action != flow.NotSee
}

// proves reports whether checks say something of the steps before them: they were false
// before the last stage, or on an earlier sight of this screen, or the case says "still".
func (k *Case) proves(p *progress, steps []flow.Step) bool {
	var before []*screen.Snapshot
	acts := slices.ContainsFunc(k.stages, func(earlier *progress) bool { return !earlier.isCheck && !earlier.leadsIn })
	for _, earlier := range slices.Backward(k.stages) {
		if earlier.isCheck || len(earlier.deeds) == 0 {
			continue
		}
		if len(before) == 0 {
			before = append(before, earlier.start)
		}
		for _, d := range earlier.deeds {
			if samePage(d.seen, k.now) || earlier.start == before[0] {
				before = append(before, d.seen)
			}
		}
	}
	return !acts && len(before) == 0 || p.has(persists) || slices.ContainsFunc(before, func(s *screen.Snapshot) bool {
		return slices.ContainsFunc(steps, func(step flow.Step) bool { return k.isNew(s, step) })
	})
}

// isNew reports whether a check was false on an earlier screen, or true there only of another
// element: a price in a list is not the price on the product's page.
func (k *Case) isNew(since *screen.Snapshot, step flow.Step) bool {
	if !k.held(since, step) {
		return true
	}
	expanded, err := k.expandStep(step)
	if err != nil || step.Action != flow.See || samePage(since, k.now) {
		return false
	}
	now, seen := k.finder.Seen(k.now, *expanded.Target)
	return seen && now.Element != nil && !offers(since, now.Element.Control())
}

// held reports whether a check would have passed on a screen, wherever that was scrolled.
// It never gives a verdict.
func (w wording) held(s *screen.Snapshot, step flow.Step) bool {
	step, err := w.expandStep(step)
	if err != nil {
		return true
	}
	c := step.Condition
	switch {
	case step.Action == flow.See:
		c = &flow.Condition{Test: flow.Visible, Target: step.Target}
	case step.Action == flow.NotSee:
		c = &flow.Condition{Test: flow.Absent, Target: step.Target}
	case c == nil:
		return true
	}
	switch c.Test {
	case flow.OnScreen:
		return w.finder.OnScreen(s, c.Args[0])
	case flow.Visible:
		_, seen := w.finder.Seen(s, *c.Target)
		return seen || w.present(s, *c.Target)
	case flow.Absent:
		_, traced := w.finder.Trace(s, *c.Target)
		return !traced && !w.present(s, *c.Target)
	}
	return c.Test != flow.Changed
}

func (w wording) present(s *screen.Snapshot, target flow.Target) bool {
	return slices.ContainsFunc(w.finder.Find(s, target, locate.Check).Matches, func(m locate.Match) bool { return s.Present(m.Element) })
}

// traces reports whether the words stand anywhere on a screen.
func (w wording) traces(s *screen.Snapshot, text string) bool {
	return !w.held(s, flow.Step{Action: flow.NotSee, Target: &flow.Target{Label: text}})
}

// liesFurther reports whether what a check is about must be scrolled to, since `see` never
// scrolls. That goes for what should be absent too: off screen is not gone.
func (k *Case) liesFurther(step flow.Step) bool {
	expanded, err := k.expandStep(step)
	if err != nil || step.Action != flow.See && step.Action != flow.NotSee {
		return false
	}
	subject := *withoutStates(*expanded.Target)
	if _, seen := k.finder.Seen(k.now, subject); seen {
		return false
	}
	return k.present(k.now, subject) || step.Action == flow.See && scrolls(k.now) && k.now.Dialog == nil
}

func withoutStates(t flow.Target) *flow.Target {
	t.Value, t.Enabled, t.Checked, t.Selected, t.Focused = nil, nil, nil, nil, nil
	return &t
}

func see(target flow.Target) flow.Step { return flow.Step{Action: flow.See, Target: &target} }

// vague is a check for which the model has no reading.
type vague struct{ *clause }

func (c vague) Error() string {
	return fmt.Sprintf(`%q cannot be turned into a check: put the text to look for in quotes, as in: check that "Saved" is shown`, c.clause)
}
