package align

import (
	"slices"

	"github.com/artemis/artemis/internal/screen"
)

// compareLabels gives how the label changed and, if it took another meaning, how.
func (a *alignment) compareLabels(old, now *item) (likeness, string) {
	if old.name == "" || now.name == "" {
		return unrelated, ""
	}
	called := old.name
	if old == a.target {
		called = a.called
	}
	stayed := now.name == old.name || now.has(called)
	switch {
	case len(old.texts) == 0 && (stayed || a.sharesTitle(old, now)):
		return unchanged, ""
	case len(old.texts) == 0:
		return unrelated, ""
	case stayed:
		return sameWords(old, now)
	}
	like, clash := a.closest(old.said()[0], now)
	leadsToAPlace := old == a.target && (a.Recorded.Opens || old.role == screen.Tab && now.role == screen.Tab)
	if clash == anotherScope && leadsToAPlace && differByAll(old.said()[0], now.said()[0]) {
		return extended, ""
	}
	if old.lead() != called && a.sharesTitle(old, now) && (clash == "" || clash == anotherMeaning && called != old.name) {
		// Its title stayed, and the value or the remark beside it changed.
		return max(like, extended), ""
	}
	return like, clash
}

// lostAQualifier reports whether a label only lost words of no known force, as "Classic editor"
// does once it is the only editor. With the same id that is no worse than a wholly new label.
func lostAQualifier(old, now *item) bool {
	was, is := old.said()[0], now.said()[0]
	return len(is.without(was)) == 0 && len(less(was.without(is), unlisted)) == 0
}

// sharesTitle reports whether two items lead with a label that nothing else on either screen has.
func (a *alignment) sharesTitle(old, now *item) bool {
	title := old.lead()
	has := func(it *item) bool { return it.kind() == old.kind() && it.has(title) }
	return (title == now.lead() || title == now.name) && only(a.old, has) == old && only(a.now, has) == now
}

// closest compares a label with each of an item's. One that turned against it outweighs
// any that merely resembles it.
func (a *alignment) closest(was phrase, now *item) (best likeness, clash string) {
	all := now.said()
	if now.pieces > 0 {
		like, refusal := compare(was, all[0], a.translated)
		touches := func(is phrase) bool { return len(was.without(is)) < len(was.terms) }
		if like == synonymous || refusal != "" && touches(all[0]) && !slices.ContainsFunc(all[1:], touches) {
			return like, refusal
		}
		all = all[1:]
	}
	for i, is := range all {
		like, refusal := compare(was, is, a.translated)
		best = max(best, like)
		related := refusal == opposite || len(was.without(is)) < len(was.terms)
		if clash == "" && (best < synonymous && related || i == 0) {
			clash = refusal
		}
	}
	if best == synonymous && (now.pieces > 0 || clash == anotherMeaning && len(was.without(all[0])) == len(was.terms)) {
		return best, ""
	}
	return best, clash
}

// sameWords judges an item that has a label with the recorded hash, which leaves out numbers.
func sameWords(old, now *item) (likeness, string) {
	was := old.said()[0]
	if was.numbers != "" && !slices.ContainsFunc(now.said(), func(is phrase) bool { return is.numbers == was.numbers }) {
		return unrelated, anotherNumber
	}
	// What it shows may have turned against an accessibility label that was left behind.
	if _, clash := compare(was, now.said()[0], false); now.name != old.name && now.pieces == 0 && (clash == opposite || clash == anotherScope) {
		return unrelated, clash
	}
	return unchanged, ""
}

// shareAnID reports whether two items have the same id, or a second id that nothing else has.
func (a *alignment) shareAnID(old, now *item) bool {
	if old.idName != "" && old.idName == now.idName {
		return true
	}
	hasAlias := func(it *item) bool { return it.alias == old.alias }
	return old.alias != "" && hasAlias(now) && only(a.old, hasAlias) == old && only(a.now, hasAlias) == now
}

// idsAgree reports whether the words of one's id say what the other's id or label says,
// where one of the two has no label.
func idsAgree(old, now *item) bool {
	agree := func(a, b phrase) bool {
		lost, gained := a.without(b), b.without(a)
		extra := slices.Concat(lost, gained)
		return len(lost) < len(a.terms) && (len(lost) == 0 || len(gained) == 0) && !having(extra, negation, scope, action, forward, backward)
	}
	switch {
	case old.name != "" && now.name != "":
		return false
	case old.name != "":
		return len(old.texts) > 0 && now.soleID && agree(old.said()[0], now.stem())
	}
	return old.hasOwnID() && (now.soleID && agree(old.stem(), now.stem()) || now.name != "" && agree(old.stem(), now.said()[0]))
}

// resemblance scores, from 0 to 1, the words that two items' labels and ids have in common.
// It is no evidence; it orders the near misses.
func resemblance(old, now *item) float64 {
	found := func(of, in *item) (share float64) {
		for _, p := range append(slices.Clip(of.said()), of.stem()) {
			missing := p.without(in.stem())
			for _, q := range in.said() {
				missing = phrase{terms: missing}.without(q)
			}
			share += float64(len(p.terms)-len(missing)) / float64(max(len(p.terms), 1))
		}
		return share / float64(len(of.said())+1)
	}
	return (found(old, now) + found(now, old)) / 2
}
