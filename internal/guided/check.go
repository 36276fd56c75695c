package guided

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// term is a thing that a check clause names.
type term struct {
	core  []token // from its first naming word to its last
	whole []token // with the articles and type words around it
}

// readings are the checks that would each test the whole of a clause, by the move that picks them.
type readings struct {
	*menu
	attempt *attempt
	steps   map[move][]flow.Step
}

// check has the model pick one reading of a clause, and the engine judge it. There is no second opinion.
func (a *attempt) check(ctx context.Context, c *clause) error {
	v, err := a.look(ctx, c)
	if err != nil {
		return err
	}
	r := &readings{&menu{view: v}, a, map[move][]flow.Step{}}
	switch terms := termsOf(c); {
	case c.has(turnsOn|turnsOff) && len(terms) > 0 && r.ofState(terms):
	case c.has(turnsOff) || c.has(turnsOn) && !c.has(place):
	case len(terms) == 1:
		r.ofText(terms[0])
	case len(terms) == 2:
		r.ofValue(terms[0], terms[1])
		r.ofValue(terms[1], terms[0])
	}
	if len(r.moves) == 0 {
		return fmt.Errorf(`%q cannot be turned into a check on this screen: put the text to look for in quotes, as in: check that "Saved" is shown`, c)
	}
	picked, err := a.choose(ctx, r.menu, func(picked move) error { return a.run(ctx, r.menu, picked, r.steps[picked]...) })
	if err != nil {
		return err
	}
	return a.settle(func(since *screen.Snapshot) bool {
		return slices.ContainsFunc(r.steps[picked], func(step flow.Step) bool { return !v.held(since, step) })
	})
}

func termsOf(c *clause) []term {
	var terms []term
	for _, whole := range runs(c.tokens, func(t token) bool { return !t.sense.has(checks | links | turnsOn | turnsOff) }) {
		core := whole
		for len(core) > 0 && core[0].sense.has(filler) {
			core = core[1:]
		}
		for len(core) > 0 && core[len(core)-1].sense.has(filler) {
			core = core[:len(core)-1]
		}
		// In `the error message says "x"` the quotation is the whole check.
		describesQuote := len(core) == 1 && c.has(quoted) && senses(whole).has(describes) &&
			holdsAny(core[0].text, "error", "success", "warning", "confirmation")
		if len(core) > 0 && !describesQuote {
			terms = append(terms, term{core, whole})
		}
	}
	return terms
}

func (r *readings) add(element *screen.Element, text string, steps ...flow.Step) {
	m := move{flow.See, slices.Index(r.numbered, element) + 1, element, text}
	if steps[len(steps)-1].Action == flow.NotSee {
		m.action = flow.NotSee
	}
	r.steps[m] = steps
	r.offer(m)
}

func see(target *flow.Target) flow.Step { return flow.Step{Action: flow.See, Target: target} }

func onScreen(title string) flow.Step {
	return flow.Step{Action: flow.Assert, Condition: &flow.Condition{Test: flow.OnScreen, Args: []string{title}}}
}

// ofState reads "tracking is off" and "Save is disabled", and reports whether it could.
func (r *readings) ofState(terms []term) bool {
	c := r.clause
	wanted := c.has(turnsOn) != c.denied
	var name []token
	for _, t := range terms {
		name = append(name, slices.DeleteFunc(slices.Clone(t.core), func(t token) bool { return t.sense.has(filler) })...)
	}
	fitting := slices.DeleteFunc(slices.Clone(r.numbered), func(e *screen.Element) bool {
		return !e.IsControl() || !r.covers(append(r.labels(e), r.row(e)), name)
	})
	for _, e := range narrow(narrow(fitting, func(e *screen.Element) bool { return e.Role.IsToggle() }), r.exact) {
		target := r.target(e)
		switch {
		case e.Role.IsToggle():
			target.Checked = &wanted
		case holdsAny(c.String(), "enabled", "disabled", "启用", "禁用") && e.Role != screen.Link && !e.Repeated:
			target.Enabled = &wanted
		default:
			continue
		}
		r.add(e, "", see(target))
	}
	if len(r.moves) > 1 { // The clause fits several, and a pick among them could only be a guess.
		r.moves = nil
	}
	return len(r.moves) > 0
}

// narrow keeps the elements that pass a test, unless none does.
func narrow(elements []*screen.Element, test func(*screen.Element) bool) []*screen.Element {
	if !slices.ContainsFunc(elements, test) {
		return elements
	}
	return slices.DeleteFunc(elements, func(e *screen.Element) bool { return !test(e) })
}

// wording gives a term's text, with those of its small words that the screen has too, as in "My orders".
func (r *readings) wording(t term) (text string, shown bool) {
	first := slices.Index(t.whole, t.core[0])
	for from := 0; from <= first; from++ {
		for to := len(t.whole); to >= first+len(t.core); to-- {
			if text = r.clause.span(t.whole[from:to]); r.held(r.Snapshot, see(&flow.Target{Label: text})) {
				return text, true
			}
		}
	}
	return text, false
}

// ofText reads `"Saved" is shown`, "the mug is gone" and "I am on the settings page".
func (r *readings) ofText(t term) {
	c := r.clause
	if c.has(place) && !senses(t.core).has(quoted) && senses(t.whole[slices.Index(t.whole, t.core[0]):]).has(place) ||
		c.has(place) && senses(t.core).has(quoted) && c.follows(t.core[0], place) {
		if !c.denied {
			r.add(nil, c.span(t.core), onScreen(c.span(t.core)))
		}
		return
	}
	if step, text, ok := r.presence(t, c.has(shows)); ok {
		r.add(nil, text, step)
	}
}

func (c *clause) follows(t token, wanted sense) bool {
	next := slices.Index(c.tokens, t) + 1
	return next < len(c.tokens) && c.tokens[next].sense.has(wanted)
}

// presence gives the check that a term is on screen, or is not. Words outside quotes may only
// describe a thing, and so count as its text only where the sentence or a screen bears that out.
func (r *readings) presence(t term, saidToShow bool) (step flow.Step, text string, ok bool) {
	c := r.clause
	isLiteral := len(t.core) == 1 && senses(t.core).has(literal)
	if c.denied {
		text = c.span(t.core)
		wasThere := slices.ContainsFunc(append(slices.Clip(r.attempt.screens), r.Snapshot), func(s *screen.Snapshot) bool { return r.traces(s, text) })
		return flow.Step{Action: flow.NotSee, Target: &flow.Target{Label: text}}, text, text != "" && (isLiteral || wasThere)
	}
	text, shown := r.wording(t)
	if text == "" || !isLiteral && (!saidToShow || !shown && senses(t.whole).has(describes|counts)) {
		return step, text, false
	}
	target := &flow.Target{Label: text}
	if c.has(contains) && !shown && words.HasLetter(text) {
		target = &flow.Target{Contains: text}
	}
	if tapped := r.attempt.touched; tapped != nil && shown && words.Same(tapped.Label(), r.expand(text)) {
		// Seeing the control that was just tapped proves nothing. A heading of that name does.
		if r.titled(t.core) {
			return onScreen(text), text, true
		}
		return step, text, false
	}
	return see(target), text, true
}

// ofValue reads `Email holds "x"`, "the total is $12" and `the cart shows "Mug"`.
func (r *readings) ofValue(subject, value term) {
	c := r.clause
	name, text := c.span(subject.core), c.span(value.core)
	if senses(subject.core).has(literal) && !senses(value.core).has(literal) {
		return
	}
	if r.titled(subject.core) && (senses(value.core).has(literal) && words.HasLetter(text) || c.denied) {
		if step, text, ok := r.presence(value, true); ok {
			r.add(nil, text, onScreen(name), step)
		}
		return
	}
	if c.denied || !senses(value.core).has(literal) && subject.core[0].start > value.core[0].start {
		return
	}
	for _, e := range r.numbered {
		caption, _, joined := strings.Cut(words.Fold(e.Label()), ":")
		switch {
		case e.Role.IsField() && !e.Role.IsToggle() && r.covers(r.labels(e), subject.core):
			target := r.target(e)
			target.Value = &text
			r.add(e, text, see(target))
		case !senses(value.core).has(literal) || len(value.core) > 1 || !words.Same(caption, r.expand(name)):
		case joined && !strings.HasSuffix(words.Fold(e.Label()), ":"):
			r.add(e, text, see(&flow.Target{Label: name + ": " + text}))
		case !e.Role.IsToggle():
			r.add(e, text, see(&flow.Target{Label: text, In: r.target(e).Label}))
		}
	}
	r.moves = slices.DeleteFunc(r.moves, func(m move) bool {
		target := r.steps[m][len(r.steps[m])-1].Target
		unanchored := m.element != nil && target.Label == text && target.In == ""
		return unanchored || m.element != nil && m.element.Role.IsField() && len(r.moves) > 1 && !r.exact(m.element)
	})
}

// traces reports whether the words stand anywhere on a screen.
func (v *view) traces(s *screen.Snapshot, text string) bool {
	_, found := locate.Finder{}.Trace(s, flow.Target{Label: v.expand(text)})
	return found
}

// held reports whether a check would have passed on a screen. It never gives a verdict.
func (v *view) held(s *screen.Snapshot, step flow.Step) bool {
	if step.Condition != nil {
		return locate.Finder{}.OnScreen(s, v.expand(step.Condition.Args[0]))
	}
	target := *step.Target
	if step.Action == flow.NotSee {
		return !v.traces(s, target.Label)
	}
	target.Label, target.Contains, target.In = v.expand(target.Label), v.expand(target.Contains), v.expand(target.In)
	if target.Value != nil {
		target.Value = new(v.expand(*target.Value))
	}
	_, seen := locate.Finder{}.Seen(s, target)
	return seen
}
