package align

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/words"
)

const mostNear = 8

// decide turns the pairs into the answer for the target.
func (a *alignment) decide(pairs []*pair) Match {
	own := map[*item]*pair{} // the pair that each item ended in
	for _, p := range pairs {
		if p.taken {
			own[p.old], own[p.now] = p, p
		}
	}
	best := own[a.target]
	// The target's pairs with what no neighbour has a clearly better claim to.
	open := slices.DeleteFunc(slices.Clone(pairs), func(p *pair) bool {
		other := own[p.now]
		return p.old != a.target || other != nil && other != p && other.score() >= p.score()+margin/2
	})
	var m Match
	if best == nil {
		m.Why = a.whyNone(open)
	} else if m.Why = a.objection(best, open, pairs, own); m.Why == "" {
		m.Element, m.Band, m.Why = best.now.element, best.band, a.account(best)
		if a.count(a.old, best.old) > 1 {
			m.Band = Likely
		}
	}
	for _, p := range open {
		e := p.now.element
		free := own[p.now] == nil || own[p.now] == p
		if len(m.Near) < mostNear && free && e != m.Element && p.identity > 0 && (a.Eligible == nil || a.Eligible(e)) {
			m.Near = append(m.Near, e)
		}
	}
	if len(open) > 0 {
		floor := [...]float64{0, 0.5, 0.8, 1}
		score := open[0].score()
		if best != nil {
			score = best.score()
		}
		m.Confidence = floor[m.Band] + (floor[m.Band+1]-floor[m.Band])*min(score/2, 0.99)
	}
	return m
}

// objection says why the target may not have its best pair, or is "".
func (a *alignment) objection(best *pair, open, pairs []*pair, own map[*item]*pair) string {
	e := best.now.element
	if (a.mark.Risky || lock.IsRisky(e)) && !a.keepsALabel(best) {
		return fmt.Sprintf("The %s was not taken: a control that pays, deletes or signs out heals only when one of its labels is unchanged.", e)
	}
	if was, is := a.count(a.old, best.old), a.count(a.now, best.now); is < was || is > was && !best.singled && was > 1 ||
		!best.singled && !best.sameRow && !best.ownID() && a.mark.Others.Has(best.now.name) && best.now.name != "" {
		return fmt.Sprintf("The %s was not taken: the recorded screen had several like it, and nothing tells which this is.", e)
	}
	for _, p := range open {
		other := p.now.element
		switch {
		case p == best, a.mark.Part && (other.Holds(e) || e.Holds(other)), p.band == Unsure:
		case p.barred && p.identity > best.identity+margin:
			return fmt.Sprintf("The %s is still there, but does not fit the rest of the step.", other)
		case !p.barred && (p.score() > best.score()-margin || own[p.now] == nil && p.identity >= best.identity && !twins(p.now, best.now) && p.label == best.label && p.label > unrelated),
			!p.barred && own[p.now] == nil && twins(p.now, best.now):
			if mine := own[p.now]; mine == nil || mine.score() <= p.score() {
				return fmt.Sprintf("The %s and the %s fit about equally well.", e, other)
			}
		}
	}
	for _, p := range pairs {
		rival := p.now == best.now && p != best && !p.barred && p.score() > best.score()-margin
		if mine := own[p.old]; rival && (mine == nil || mine.score() <= p.score()) {
			return fmt.Sprintf("The %s was not taken: it may as well be another element of the recorded screen.", e)
		}
	}
	return ""
}

// keepsALabel reports whether a pair has a label in common or, with none at all, its id.
func (a *alignment) keepsALabel(p *pair) bool {
	if p.old.name == "" && p.now.name == "" {
		return p.sameID
	}
	return p.label == unchanged || p.label >= synonymous && slices.ContainsFunc(p.old.also, p.now.has) ||
		p.ownID() && len(p.old.also) == 1 && p.now.has(p.old.also[0])
}

// count is how many items of a screen cannot be told from this one, itself included.
// Those that have no label or id are told by their places alone.
func (a *alignment) count(items []*item, it *item) (n int) {
	if it.name == "" && it.idName == "" {
		return 1
	}
	for _, other := range items {
		if twins(other, it) && !(a.called != a.target.name && !slices.Equal(other.also, it.also)) {
			n++
		}
	}
	return n
}

func (a *alignment) whyNone(open []*pair) string {
	for _, p := range open {
		switch e := p.now.element; {
		case p.barred:
			return fmt.Sprintf("The %s is like it, but does not fit the rest of the step.", e)
		case p.band > Unsure:
			return fmt.Sprintf("The %s was not taken: it may as well be another element of the recorded screen.", e)
		case p.refusal != "" && p.identity > 0 && (p.sameID || p.order == 1 || p.refusal != anotherMeaning):
			return fmt.Sprintf("The %s was not taken: it %s.", e, p.refusal)
		}
	}
	if len(open) == 0 || open[0].identity == 0 {
		return fmt.Sprintf("The %s is gone, and nothing new on the screen could be it.", a.mark)
	}
	return fmt.Sprintf("The %s is gone, and nothing new on the screen has its label, its id or its meaning.", a.mark)
}

// account says what stayed and what changed.
func (a *alignment) account(p *pair) string {
	var stayed, changed []string
	note := func(same, differs bool, what, how string) {
		if same {
			stayed = append(stayed, what)
		} else if differs {
			changed = append(changed, what+how)
		}
	}
	e := p.now.element
	note(p.label == unchanged, p.old.name != p.now.name, "label", fromTo(p.old.texts, p.now.texts))
	note(p.label == synonymous, false, "meaning", "")
	note(p.sameID, p.old.idName != p.now.idName, "id", "")
	note(p.sameRow, false, "row", "")
	note(p.old.role == e.Role, true, "type", fmt.Sprintf(" (%s to %s)", p.old.role, e.Role))
	note(p.order == 1, p.nearness < 0.6, "place", "")
	sentence := "its " + list(stayed) + " stayed"
	switch {
	case len(stayed) == 0:
		sentence = "its " + list(changed) + " changed"
	case len(changed) > 0:
		sentence += "; its " + list(changed) + " changed"
	}
	if a.translated {
		sentence = "the screen is in another language; " + sentence
	}
	return words.Sentence(sentence)
}

func fromTo(was, is []string) string {
	if len(was) == 0 || len(is) == 0 {
		return ""
	}
	return fmt.Sprintf(" (%q to %q)", words.Shorten(was[0], 40), words.Shorten(is[0], 40))
}

func list(things []string) string {
	if len(things) < 2 {
		return strings.Join(things, "")
	}
	return strings.Join(things[:len(things)-1], ", ") + " and " + things[len(things)-1]
}
