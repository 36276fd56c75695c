package guided

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// needs are the parts of an action clause that no step has accounted for. Each is a verb, or a
// whole name, so that "email notifications" is not met by "Email" and then "Push notifications".
type needs [][]token

const doing = verb | turnsOn | turnsOff | direction

func needsOf(c *clause) needs {
	all := runs(c.tokens, func(t token) bool { return !t.sense.has(filler | doing) })
	for i, t := range c.tokens {
		if t.sense.has(doing) && (!t.sense.has(filler) || t.sense.has(types)) {
			all = append(all, c.tokens[i:i+1])
		}
	}
	return all
}

func (n needs) without(met func([]token) bool) needs { return slices.DeleteFunc(slices.Clone(n), met) }

// binding gives the needs that no later check can stand in for: values, states, and verbs that
// change the app's data. "Buy" is met by any step that paid.
func (n needs) binding(done []words.HarmKind) needs {
	return n.without(func(need []token) bool {
		if harm := words.Harm(need[0].text); harm != words.None && need[0].sense.has(verb) {
			return slices.Contains(done, harm)
		}
		return !senses(need).has(literal | counts | types | commits | turnsOn | turnsOff | gesture)
	})
}

// awaitsVerb reports whether the names in a clause are there to have something done to them.
func (n needs) awaitsVerb(c *clause) bool {
	return c.has(types) || slices.ContainsFunc(n, func(need []token) bool {
		return need[0].sense.has(verb) && !need[0].sense.has(turnsOn|turnsOff|gesture)
	})
}

func (n needs) text(c *clause) string {
	var texts []string
	for _, need := range n {
		texts = append(texts, c.span(need))
	}
	return quoteAll(texts)
}

// after gives what would still be open after a move. A verb such as "save" is met only by the
// last step, so that the link to a form does not pass for sending the form.
func (v *view) after(open needs, m move, filled *screen.Element) needs {
	own := v.labels(m.element)
	if m.action == flow.Press && filled != nil {
		own = append(v.labels(filled), filled.ID)
	}
	context := slices.Clone(own)
	if m.text != "" && v.clause.has(types|submits) {
		context = append(context, v.expand(m.text))
	}
	taps := m.action == flow.Tap || m.action == flow.Press
	named := func(need []token) bool { return senses(need).has(doing) && taps && v.covers(own, need) }
	if taps && open.awaitsVerb(v.clause) && !slices.ContainsFunc(open, named) && !v.clause.asksFor(m.action) {
		return open // A tap on the mug's name does not add the mug.
	}
	rest := open.without(func(need []token) bool {
		return !senses(need).has(doing) && v.covers(context, need) || v.performs(m, need[0])
	})
	if m.element != nil && (len(rest) < len(open) || slices.ContainsFunc(open, named)) {
		context = append(context, m.element.RowName())
		rest = rest.without(func(need []token) bool {
			return !senses(need).has(doing) && (v.covers(context, need) || v.titled(need))
		})
	}
	if len(rest.without(named)) == 0 {
		return nil
	}
	return rest
}

// performs reports whether a move is the very thing that a word asks for.
func (v *view) performs(m move, t token) bool {
	switch m.action {
	case flow.Input:
		return t.sense.has(types)
	case flow.Set:
		return t.sense.has(types) || m.element.Role.IsToggle() && t.sense.has(turnsOn|turnsOff)
	case flow.ScrollTo:
		return t.gesture == flow.Scroll || t.sense.has(direction)
	case flow.Scroll, flow.Swipe:
		return t.gesture == m.action || t.way == v.clause.way()
	}
	return t.gesture == m.action
}

// titled reports whether the screen goes by the name.
func (v *view) titled(name []token) bool {
	return locate.Finder{}.OnScreen(v.Snapshot, v.expand(v.clause.span(name)))
}

func (c *clause) way() string {
	for _, t := range c.tokens {
		if t.way != "" {
			return t.way
		}
	}
	return flow.Down
}

func (c *clause) asksFor(action flow.Action) bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool { return t.gesture == action })
}

// values gives the parts of the clause that could be typed: those that are not a field's name.
func (v *view) values(fields []*screen.Element) [][]token {
	c := v.clause
	parts := runs(c.tokens, func(t token) bool { return !t.sense.has(filler | doing | links) })
	var found [][]token
	for _, part := range parts {
		at := slices.IndexFunc(c.tokens, func(t token) bool { return t.start == part[0].start })
		bare := senses(part).has(literal) || c.has(types|submits) && (!c.has(quoted) || at > 0 && c.tokens[at-1].sense.has(leadsIn))
		for _, field := range fields {
			if n := v.namePrefix(field, part); n > 0 {
				part = part[n:]
			}
		}
		if bare && len(part) > 0 && !v.titled(part) && !c.namesWhere(at) {
			found = append(found, part)
		}
	}
	return found
}

// namePrefix counts the tokens at the start of a run that name a field, as in "password ${PASSWORD}".
func (v *view) namePrefix(field *screen.Element, run []token) int {
	n := 0
	for n < len(run) && v.covers(v.labels(field), run[n:n+1]) {
		n++
	}
	if n < len(run) && !holdsAny(field.Label(), v.clause.span(run[:max(n, 1)])) || n == 1 && len(run) > 1 && words.HasHan(run[0].text) {
		return 0
	}
	return n
}

// namesWhere reports whether the token at an index follows "into", and so says where to type.
func (c *clause) namesWhere(at int) bool {
	for i := at - 1; i >= 0 && c.tokens[i].sense.has(filler); i-- {
		if holdsAny(c.tokens[i].text, "into", "in", "在") {
			return true
		}
	}
	return false
}

// pair ties each field that the clause names to its value: in order when there are as many of
// each, or else to the nearest.
func (v *view) pair(fields []*screen.Element, values [][]token) map[*screen.Element]int {
	var named []*screen.Element
	var places []int
	for _, part := range runs(v.clause.tokens, func(t token) bool { return !t.sense.has(filler | doing | links) }) {
		var best []*screen.Element
		longest := 1
		for _, field := range fields {
			if n := v.namePrefix(field, part); n > longest {
				best, longest = []*screen.Element{field}, n
			} else if n == longest {
				best = append(best, field)
			}
		}
		if len(best) == 1 {
			named, places = append(named, best[0]), append(places, part[longest-1].end)
		}
	}
	pairs := map[*screen.Element]int{}
	for i, field := range named {
		pairs[field] = i
		if len(named) != len(values) && len(values) > 0 {
			distance := func(value []token) int { return max(value[0].start-places[i], places[i]-value[len(value)-1].end) }
			nearest := slices.MinFunc(values, func(a, b []token) int { return distance(a) - distance(b) })
			pairs[field] = slices.IndexFunc(values, func(value []token) bool { return value[0] == nearest[0] })
		}
	}
	return pairs
}
