package guided

import (
	"context"
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// errand is the work on one action clause.
type errand struct {
	*attempt
	later []*clause
	open  needs
	made  []move
	harms []words.HarmKind // of the moves made
	tried map[string]bool  // each move with the screen that it was made on
	// confirming is set while a dialog asks whether the last step was meant.
	confirming bool
}

// act carries a clause out. It ends when the steps account for all of the clause's words, or
// when the model says so and a later clause can bear that out.
func (a *attempt) act(ctx context.Context, c *clause, later []*clause) error {
	v, err := a.look(ctx, c)
	if err != nil {
		return err
	}
	e, first := &errand{attempt: a, later: later, open: needsOf(c), tried: map[string]bool{}}, v
	namesSomething := len(e.open) > 0
	for range stepsPerClause {
		m := e.menu(v)
		picked, err := a.choose(ctx, m, func(picked move) error { return e.carryOut(ctx, m, picked) })
		if err != nil {
			return err
		}
		if picked.action == done {
			a.doubt = &doubt{first.Snapshot, e.unproven(c)}
			return nil
		}
		before := v
		if v, err = a.look(ctx, c); err != nil {
			return err
		}
		if e.advance(before, v, picked); len(e.open) == 0 && namesSomething && !e.confirming {
			return a.settle(func(old *screen.Snapshot) bool { return picked.element != nil && !offers(old, picked.element) })
		}
	}
	return fmt.Errorf("%q was not carried out in %d steps: write it as several steps", c, stepsPerClause)
}

func offers(snapshot *screen.Snapshot, e *screen.Element) bool {
	return slices.ContainsFunc(snapshot.Elements, func(old *screen.Element) bool {
		return snapshot.Present(old) && old.Role == e.Role && old.ID == e.ID && old.Label() == e.Label() && old.Enabled()
	})
}

// settle ends the doubt about the clause before, if what this one found is new since then.
func (a *attempt) settle(isNew func(since *screen.Snapshot) bool) error {
	if a.doubt != nil && !isNew(a.doubt.before) {
		return a.doubt.err
	}
	a.doubt = nil
	return nil
}

func (e *errand) unproven(c *clause) error {
	lacking := e.open.text(c)
	if lacking == "" {
		lacking = fmt.Sprintf("%q", c)
	}
	return refuse("nothing that was done accounts for %s; use the app's own words, or end the sentence with a check of what should appear", lacking)
}

func (e *errand) advance(before, now *view, picked move) {
	reached := func(need []token) bool { return now.titled(need) && !before.titled(need) }
	openedForm := slices.ContainsFunc(e.open, func(need []token) bool { return need[0].sense.has(submits) && reached(need) })
	if !openedForm || e.filled() != nil {
		e.open = before.after(e.open, picked, e.filled())
	}
	if !e.open.awaitsVerb(now.clause) {
		e.open = e.open.without(func(need []token) bool { return !senses(need).has(doing) && reached(need) })
	}
	harm := before.harm(picked)
	e.made, e.harms, e.touched = append(e.made, picked), append(e.harms, harm), picked.element
	answeredLater := len(e.later) > 0 && (!e.later[0].isCheck || e.later[0].has(quoted) && mentions(now, e.later[0]))
	e.confirming = len(e.open) == 0 && before.Dialog == nil && now.Dialog != nil && !answeredLater &&
		harm != words.None && slices.ContainsFunc(now.numbered, func(b *screen.Element) bool { return confirms(b, harm) })
}

// mentions reports whether the screen shows one of a clause's quotations.
func mentions(v *view, c *clause) bool {
	return !c.denied && slices.ContainsFunc(c.tokens, func(t token) bool { return t.sense.has(quoted) && v.traces(v.Snapshot, t.text) })
}

func confirms(button *screen.Element, harm words.HarmKind) bool {
	return button.IsControl() && button.Inside(screen.Dialog) != nil &&
		(agrees(button.Label()) || words.Harm(button.Label()) == harm && !reverses(button.Label(), ""))
}

// filled is the field that the last step typed into, if it did.
func (e *errand) filled() *screen.Element {
	if n := len(e.made); n > 0 && e.made[n-1].action == flow.Input {
		return e.made[n-1].element
	}
	return nil
}

func (e *errand) carryOut(ctx context.Context, m *menu, picked move) error {
	c := m.clause
	if picked.action == done {
		if binding := e.open.binding(e.harms); len(binding) > 0 {
			return refuse("no step has used %s", binding.text(c))
		}
		if len(e.later) == 0 {
			return e.unproven(c)
		}
		return nil
	}
	if err := e.judge(m, picked); err != nil {
		return err
	}
	step := flow.Step{Action: picked.action, Arg: picked.text}
	switch {
	case picked.action == flow.Set && picked.element.Role.IsToggle():
		step.Arg = map[bool]string{true: "off", false: "on"}[c.has(turnsOff)]
	case picked.action == flow.Scroll || picked.action == flow.Swipe:
		step.Arg = c.way()
	case picked.action == flow.Press:
		step.Arg = "Enter"
	}
	if picked.element != nil {
		step.Target = m.target(picked.element)
		if !m.exact(picked.element) {
			step.Reason = "the model's pick for: " + c.String()
		}
	}
	return e.run(ctx, m, picked, step)
}
