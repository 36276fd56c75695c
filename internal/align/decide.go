package align

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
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
	m := Match{Translated: a.translated}
	if best == nil {
		m.Why = a.whyNone(open)
	} else if m.Why = a.objection(best, pairs, own); m.Why == "" {
		m.Element, m.Band, m.Why = best.now.element, best.band, a.account(best)
		if best.singled {
			m.Band = Likely
		}
	}
	m.Near = a.nearMisses(slices.DeleteFunc(slices.Clone(open), func(p *pair) bool {
		return p.now.element == m.Element || own[p.now] != nil && !p.taken && own[p.now].identity >= claims
	}))
	for _, p := range open {
		e := p.now.element
		isFree := best == nil && own[p.now] == nil && p.refusal == "" && !a.fitsALostNeighbour(p.now, own)
		if isFree && !a.mark.Risky && !lock.IsRisky(e) && len(m.Possible) < mostNear && (a.Eligible == nil || a.Eligible(e)) {
			m.Possible = append(m.Possible, e)
		}
	}
	if best == nil && len(open) > 0 {
		best = open[0]
	}
	if best != nil {
		floors := [...]float64{0, 0.5, 0.8, 1}
		m.Confidence = floors[m.Band] + (floors[m.Band+1]-floors[m.Band])*min(best.score()/2, 0.99)
	}
	return m
}

// nearMisses gives the elements most like the target that the step's other keys allow.
func (a *alignment) nearMisses(free []*pair) (near []*screen.Element) {
	likeness := make(map[*pair]float64, len(free))
	for _, p := range free {
		likeness[p] = p.score() + resemblance(p.old, p.now)
	}
	slices.SortStableFunc(free, func(p, q *pair) int { return cmp.Compare(likeness[q], likeness[p]) })
	// Eligible may be slow, so only the first few are put to it.
	for _, p := range free[:min(len(free), 3*mostNear)] {
		if e := p.now.element; len(near) < mostNear && p.identity > 0 && (a.Eligible == nil || a.Eligible(e)) {
			near = append(near, e)
		}
	}
	return near
}

// objection says why the target may not have its best pair, or is "".
func (a *alignment) objection(best *pair, pairs []*pair, own map[*item]*pair) string {
	e := best.now.element
	if (a.mark.Risky || lock.IsRisky(e)) && !a.keepsALabel(best) {
		return fmt.Sprintf("The %s was not taken: a control that pays, deletes or signs out heals only when one of its labels is unchanged.", e)
	}
	if a.isOneOfSeveral(best) {
		return fmt.Sprintf("The %s was not taken: the recorded screen had several like it, and nothing tells which this is.", e)
	}
	if best.label < unchanged && a.fitsALostNeighbour(best.now, own) {
		return fmt.Sprintf(contested, e)
	}
	for _, p := range pairs {
		other := p.now.element
		switch {
		case p == best:
		case p.now == best.now:
			hasItsID := p.ownID() && own[p.old] == nil && best.label < unchanged
			if !p.barred && (hasItsID || rivals(p, best, own[p.old])) {
				return fmt.Sprintf(contested, e)
			}
		case p.old != a.target, p.band == Unsure, a.mark.Part && (other.Holds(e) || e.Holds(other)):
		case p.barred && p.identity > best.identity+margin:
			return fmt.Sprintf("The %s is still there, but does not fit the rest of the step.", other)
		case !p.barred && rivals(p, best, own[p.now]):
			return fmt.Sprintf("The %s and the %s fit about equally well.", e, other)
		}
	}
	return ""
}

// fitsALostNeighbour reports whether an item has the very label, or is in the very row, of a
// recorded neighbour of its kind that has found no partner.
func (a *alignment) fitsALostNeighbour(now *item, own map[*item]*pair) bool {
	row, _ := now.within()
	return slices.ContainsFunc(a.old, func(old *item) bool {
		lost := old != a.target && old.partner == nil && own[old] == nil && old.kind() == now.kind()
		return lost && (old.name != "" && old.name == now.name || row != "" && row == old.row && row != a.target.row)
	})
}

const contested = "The %s was not taken: it may as well be another element of the recorded screen."

// rivals reports whether a pair is as good as the best one, and its other item has found
// nothing better. Between equal labels or ids, place alone does not decide.
func rivals(p, best, found *pair) bool {
	if (best.label > unrelated || best.sameID && best.old.name == "") && p.label == best.label && p.identity >= best.identity {
		return found == nil || found.identity <= p.identity
	}
	return p.score() > best.score()-margin && (found == nil || found.score() <= p.score())
}

// isOneOfSeveral reports whether the element could be a namesake of the target's that the lock did not describe.
func (a *alignment) isOneOfSeveral(p *pair) bool {
	count := func(items []*item, it *item) (n int) {
		for _, other := range items {
			if twins(other, it) {
				n++
			}
		}
		return n
	}
	if p.singled {
		return count(a.now, p.now) < count(a.old, p.old)
	}
	inItsRow := p.sameRow && p.label == unchanged
	return a.mark.Others.Has(p.now.name) && !inItsRow && !p.ownID() && !p.numbered()
}

// keepsALabel reports whether a pair has a label in common or, with none at all, its id.
func (a *alignment) keepsALabel(p *pair) bool {
	if p.old.name == "" && p.now.name == "" {
		return p.sameID
	}
	return p.label == unchanged || p.label >= synonymous && slices.ContainsFunc(p.old.also, p.now.has) ||
		p.ownID() && len(p.old.also) == 1 && p.now.has(p.old.also[0])
}

func (a *alignment) whyNone(open []*pair) string {
	for _, p := range open {
		switch e := p.now.element; {
		case p.barred:
			return fmt.Sprintf("The %s is like it, but does not fit the rest of the step.", e)
		case p.band > Unsure:
			return fmt.Sprintf(contested, e)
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
	newID := p.old.idName != p.now.idName
	note(p.sameID && !newID, newID, "id", "")
	note(p.sameID && newID, false, "second id", "")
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
