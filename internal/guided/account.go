package guided

import (
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// need is a part of an action clause that some step must account for: a verb, a value, or a
// whole name, so that "email notifications" is not met by "Email" and then "Push notifications".
type need []token

func needsOf(c *clause) (all []need) {
	for _, name := range runs(c.tokens, token.names) {
		all = append(all, name)
	}
	for i, t := range c.tokens {
		if t.is(verb|turnsOn|turnsOff|counts|ordinal) && !t.is(filler) {
			all = append(all, c.tokens[i:i+1])
		}
	}
	return all
}

// unmet gives the needs of a clause that the deeds do not account for.
func (k *Case) unmet(c *clause, deeds []*deed) []need {
	return slices.DeleteFunc(needsOf(c), func(n need) bool {
		switch t := n[0]; {
		case t.is(counts) && t.number > 0:
			return slices.ContainsFunc(deeds, func(d *deed) bool { return repeats(deeds, d.move) == t.number })
		case t.is(ordinal) && slices.ContainsFunc(deeds, func(d *deed) bool { return rowNumber(d.element) == t.number }):
			return true
		case t.is(turnsOn | turnsOff):
			return slices.ContainsFunc(deeds, func(d *deed) bool { return k.switches(c, d, t) })
		case t.is(gesture):
			return slices.ContainsFunc(deeds, func(d *deed) bool { return k.gestures(c, d, t) })
		case t.is(verb):
			return k.performs(c, deeds, t)
		}
		if at := slices.Index(c.tokens, n[0]); at > 0 && c.tokens[at-1].is(ordinal) && !n[0].is(literal) &&
			slices.ContainsFunc(deeds, func(d *deed) bool { return rowNumber(d.element) == c.tokens[at-1].number }) {
			return true // "the first result" names its row by its place
		}
		return len(deeds) == 0 && !c.has(types|submits) && k.covers(k.now.Titles(), n) ||
			slices.ContainsFunc(k.witnesses(c, deeds), func(d *deed) bool { return k.covers(k.evidence(c, d, n), n) })
	})
}

// witnesses gives the deeds that can account for a name. Touching a text does nothing to it,
// and in "add A and B" each must be there when something is added.
func (k *Case) witnesses(c *clause, deeds []*deed) []*deed {
	verbs := only(c.tokens, func(t token) bool { return t.is(commits) || t.is(verb) && words.Harm(t.text) != words.None })
	forEach := len(verbs) > 0 && len(c.segments()) > 1 && !c.has(types|submits|literal)
	return slices.DeleteFunc(slices.Clone(deeds), func(d *deed) bool {
		idle := d.after != nil && unchanged(d.seen, d.after) && d.touches() && d.element != nil && !d.element.IsControl()
		unset := d.element != nil && d.element.Role.IsToggle() && d.Action != flow.Set && !c.has(gesture)
		return idle || unset || d.Action == flow.ScrollTo && len(verbs) > 0 ||
			forEach && d.Action != flow.Set && !k.performs(c, []*deed{d}, verbs[0])
	})
}

// evidence gives the texts by which a deed can account for a name or a value.
func (k *Case) evidence(c *clause, d *deed, n need) []string {
	texts := k.own(c, d.move)
	if d.Action == flow.ScrollTo {
		texts = append(texts, k.expand(d.Target.Label))
	}
	if d.Action == flow.Input || d.Action == flow.Set {
		texts = append(texts, k.expand(d.Arg))
	}
	if d.element != nil {
		texts = append(texts, d.element.RowName())
	}
	if n[0].is(literal) && d.after != nil && samePage(d.seen, d.after) && k.shares(texts, c.tokens) {
		texts = append(texts, came(d)...) // a counter that was brought to the value
	}
	if texts = append(texts, d.seen.Titles()...); d.after != nil {
		texts = append(texts, d.after.Titles()...)
	}
	return texts
}

// own gives what a move's element is called, unless it would undo what the clause asks for.
func (k *Case) own(c *clause, m move) []string {
	if e := m.element; e != nil && e.Role == screen.Button && !agrees(e.Label()) && reverses(e.Label(), c.String()) {
		return nil
	}
	return m.labels()
}

// came gives the texts that a deed brought to the screen.
func came(d *deed) []string {
	texts := slices.Clone(d.after.Passing)
	for _, e := range screen.Compare(d.seen, d.after).Came {
		texts = append(texts, e.Label(), e.Content())
	}
	return texts
}

func (k *Case) switches(c *clause, d *deed, t token) bool {
	if d.Action == flow.Set {
		return d.Arg == state([]token{t})
	}
	closesDialog := strings.HasPrefix(t.text, "关") && d.seen.Dialog != nil && d.after != nil && d.after.Dialog == nil
	return closesDialog || d.touches() && k.covers(k.own(c, d.move), need{t})
}

func (k *Case) gestures(c *clause, d *deed, t token) bool {
	switch t.gesture {
	case d.Action:
		return true
	case flow.Scroll:
		return d.Target != nil // the engine scrolls to a target
	case flow.Back:
		return d.touches() && (holdsAny(strings.Join(d.labels(), " "), "back", "up", "返回") || k.shares(d.labels(), c.tokens))
	}
	return false
}

// performs reports whether the deeds do what a verb says. Only their last counts, or one that
// the last confirmed, so that the link to a form does not pass for sending the form.
func (k *Case) performs(c *clause, deeds []*deed, t token) bool {
	if len(deeds) == 0 {
		return false
	}
	last := deeds[len(deeds)-1]
	if !t.is(submits|commits) && slices.ContainsFunc(deeds, func(d *deed) bool { return k.covers(k.own(c, d.move), need{t}) }) {
		return true
	}
	if harm := words.Harm(t.text); harm != words.None && last.harm == harm || last.Action == flow.Press && k.sendsForm(deeds) {
		return true
	}
	if last.element != nil && last.element.Inside(screen.Dialog) != nil && agrees(last.element.Label()) {
		return k.performs(c, deeds[:len(deeds)-1], t) || holdsAny(t.text, "confirm", "accept", "agree", "确认", "同意")
	}
	if !last.touches() {
		return false
	}
	own := k.own(c, last.move)
	changesData := t.is(commits) && !t.is(submits) && senses(wordsOf(strings.Join(own, " "))).has(commits) && k.shares(own, c.tokens)
	return changesData || k.covers(own, need{t})
}

// sendsForm reports whether the last deed is a button or Enter, on a screen on which the case has typed.
func (k *Case) sendsForm(deeds []*deed) bool {
	if len(deeds) == 0 {
		return false
	}
	last := deeds[len(deeds)-1]
	isButton := last.Action == flow.Tap && last.element != nil && last.element.Control().Role == screen.Button && !reverses(last.element.Label(), "")
	return (isButton || last.Action == flow.Press) && slices.ContainsFunc(k.stages, func(p *progress) bool {
		return slices.ContainsFunc(p.deeds, func(d *deed) bool {
			return (d.Action == flow.Input || d.Action == flow.Set) && (samePage(d.seen, last.seen) || d.after == last.seen)
		})
	})
}

// ends reports whether the last deed belongs to the clause, so that the stage did not go past its goal.
func (k *Case) ends(c *clause, deeds []*deed) bool {
	last := deeds[len(deeds)-1]
	confirmed := last.element != nil && last.element.Inside(screen.Dialog) != nil && agrees(last.element.Label())
	reached := last.after != nil && k.isNamed(c, last.after)
	metMore := len(k.unmet(c, deeds[:len(deeds)-1])) > len(k.unmet(c, deeds))
	return last.stated || confirmed || reached || k.sendsForm(deeds) || metMore
}

// isNamed reports whether a screen goes by a name in the clause.
func (k *Case) isNamed(c *clause, s *screen.Snapshot) bool {
	return slices.ContainsFunc(runs(c.tokens, token.names), func(name []token) bool { return k.covers(s.Titles(), name) })
}

// arrived reports whether a stage that only leads somewhere, or only sets switches, has done so.
func (k *Case) arrived(p *progress) bool {
	last := p.latest()
	if last == nil || len(k.unmet(p.clause, p.deeds)) > 0 {
		return false
	}
	names := runs(p.tokens, token.names)
	if len(names) == 0 || slices.ContainsFunc(p.tokens, func(t token) bool { return t.is(verb) && !t.is(leads|turnsOn|turnsOff) }) {
		return false
	}
	return last.Action == flow.Set && p.has(turnsOn|turnsOff) ||
		!samePage(last.seen, last.after) && k.covers([]string{title(last.after)}, names[len(names)-1])
}

// openedForm reports whether the last step only brought up the form that the stage is to send.
func (k *Case) openedForm(p *progress) bool {
	last := p.latest()
	return last != nil && p.has(submits) && k.shares(last.labels(), only(p.tokens, having(submits))) &&
		!k.sendsForm(p.deeds) && !samePage(last.seen, last.after) && hasEmptyField(last.after)
}

func hasEmptyField(s *screen.Snapshot) bool { return len(emptyFields(s)) > 0 }

func emptyFields(s *screen.Snapshot) []*screen.Element {
	return slices.DeleteFunc(slices.Clone(s.Listed()), func(e *screen.Element) bool { return e.Role != screen.Input || e.Value != "" })
}

// binding gives the needs for which no later check can stand in: values, states, counts and
// gestures, and apart from them the verbs that change the app's data.
func (k *Case) binding(p *progress, open []need) (values, verbs []need) {
	for _, n := range open {
		switch t := n[0]; {
		case t.is(literal | turnsOn | turnsOff), t.is(counts) && t.number > 0, t.is(gesture) && t.gesture != flow.Back:
			values = append(values, n)
		case k.sendsForm(p.deeds):
		case t.is(commits), t.is(submits) && p.has(quoted), t.is(verb) && words.Harm(t.text) != words.None:
			verbs = append(verbs, n)
		}
	}
	return values, verbs
}

func (c *clause) spans(needs []need) (texts []string) {
	for _, n := range needs {
		texts = append(texts, c.span(n))
	}
	return texts
}

func quoteAll(texts []string) string {
	quotes := make([]string, len(texts))
	for i, text := range texts {
		quotes[i] = strconv.Quote(text)
	}
	return strings.Join(quotes, ", ")
}

// repeats counts the deeds that are the same as a move.
func repeats(deeds []*deed, m move) (n int) {
	for _, d := range deeds {
		if d.String() == m.String() {
			n++
		}
	}
	return n
}

// rowNumber counts an element's row among those of its list, from 1. It is 0 outside a list.
func rowNumber(e *screen.Element) int {
	for ; e != nil && e.Parent != nil; e = e.Parent {
		if e.IsRow() {
			rows := slices.DeleteFunc(slices.Collect(e.Parent.Kids()), func(kid *screen.Element) bool { return !kid.IsRow() })
			return slices.Index(rows, e) + 1
		}
	}
	return 0
}
