package align

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// pair is the case for a present item being a recorded one.
type pair struct {
	old, now *item

	label    likeness
	sameID   bool
	likeID   bool // the words of one's id are the other's id or label
	sameRow  bool
	order    float64
	nearness float64

	identity float64 // the evidence apart from its place
	band     Band    // the most that the evidence allows, were there no rival
	refusal  string  // completes "it …" when something rules it out

	barred  bool // by the keys that never heal
	singled bool // those keys chose it among equals
	taken   bool
}

// What each kind of evidence weighs. An unchanged label outweighs all the rest together
// with any label short of a synonym.
var labelWeights = [...]float64{unrelated: 0, overlapping: 0.1, kindred: 0.2, extended: 0.3, synonymous: 0.65, unchanged: 1.2}

const (
	ownIDWeight  = 0.45
	likeIDWeight = 0.15
	rowWeight    = 0.3
	kindWeight   = 0.12
	roleWeight   = 0.03
	placeWeight  = 0.25

	// From this much identity a neighbour claims an element, even one that it could not heal to.
	claims = ownIDWeight
	// A match must lead its rivals by this much.
	margin = 0.1
)

func (p *pair) place() float64 { return 0.55*p.order + 0.45*p.nearness }
func (p *pair) score() float64 { return p.identity + placeWeight*p.place() }
func (p *pair) ownID() bool    { return p.sameID && p.old.hasOwnID() && p.now.hasOwnID() }

func (a *alignment) weigh(old, now *item) pair {
	p := pair{old: old, now: now, sameID: old.idName != "" && old.idName == now.idName, order: order(old, now), nearness: nearness(old, now)}
	if p.refusal = roleClash(old, now); p.refusal != "" {
		return p
	}
	// A neighbour is read closely only where it could be: the search is for the target.
	if old != a.target && !p.sameID && !now.has(old.lead()) && p.place() < 0.3 {
		return p
	}
	p.label, p.refusal = a.compareLabels(old, now)
	p.likeID = !p.sameID && old == a.target && idsAgree(old, now)
	p.identity = labelWeights[p.label]
	if p.label > unrelated || p.sameID || p.likeID || p.place() >= 0.5 {
		if refusal := a.compareRows(&p); refusal != "" {
			return pair{old: old, now: now, refusal: refusal, identity: p.identity / 4}
		}
	}
	for _, evidence := range [...]struct {
		holds  bool
		weight float64
	}{
		{p.ownID(), ownIDWeight}, {p.likeID || p.sameID && !p.ownID(), likeIDWeight}, {p.sameRow, rowWeight},
		{old.kind() == now.kind(), kindWeight}, {old.role == now.role, roleWeight},
	} {
		if evidence.holds {
			p.identity += evidence.weight
		}
	}
	if p.refusal == "" {
		p.band = min(a.band(&p), a.ceiling(&p))
	}
	return p
}

func roleClash(old, now *item) string {
	was, is := old.kind(), now.kind()
	switch {
	case was == typed && is == typed && old.password != now.password:
		return "is a field with another purpose"
	case was == is:
		return ""
	case was == static && old.role != screen.Heading && is == pressed,
		was == pressed && is == static && now.role != screen.Heading,
		was == pressed && is != static, is == pressed && was != static,
		was == chosen && is == typed, was == typed && is == chosen:
		return ""
	}
	return "is another kind of element"
}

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
	if len(old.texts) == 0 {
		if stayed || old.lead() == now.lead() || old.lead() == now.name {
			return unchanged, ""
		}
		return unrelated, ""
	}
	was, all := old.said()[0], now.said()
	best, clash := compare(was, all[0], a.translated)
	if stayed {
		return sameWords(was, now, clash)
	}
	for _, is := range all[1:] {
		switch like, refusal := compare(was, is, a.translated); {
		case like > best && (clash == "" || now.joins(is)):
			best, clash = like, ""
		case best <= overlapping && clash == "" && refusal != anotherMeaning:
			clash = refusal
		}
	}
	// The title of a row stayed, and the value that it shows changed.
	if len(old.also) > 0 && old.lead() != called && old.lead() == now.lead() && (clash == "" || called != old.name && clash == anotherMeaning) {
		return max(best, extended), ""
	}
	return best, clash
}

// sameWords judges an element that has a label with the recorded hash, which leaves out numbers.
func sameWords(was phrase, now *item, mainClash string) (likeness, string) {
	agrees := func(is phrase) bool { return was.numbers == "" || was.numbers == is.numbers }
	switch main := now.said()[0]; {
	case !slices.ContainsFunc(now.said(), agrees):
		return unrelated, anotherNumber
	case mainClash != "" && mainClash != anotherMeaning && !now.joins(was) && main.numbers == was.numbers:
		// What it shows has turned against an accessibility label that was left behind.
		return unrelated, mainClash
	}
	return unchanged, ""
}

// joins reports whether its main label is only several texts put together, this one among them.
func (it *item) joins(part phrase) bool {
	if it.element == nil || len(it.texts) < 2 {
		return false
	}
	for _, label := range it.element.Labels() {
		if label.Kind != screen.Accessible && label.Text != it.texts[0] && strings.EqualFold(label.Text, part.text) {
			return true
		}
	}
	return false
}

// idsAgree reports whether the words of one's id say what the other's id or label says.
func idsAgree(old, now *item) bool {
	stem := func(it *item) phrase { return parse(strings.Join(lock.Stem(it.id), " ")) }
	agree := func(a, b phrase) bool {
		like, _ := compare(a, b, false)
		return like >= extended
	}
	switch {
	case old.name != "" && now.name != "":
		return false
	case old.name != "":
		return len(old.texts) > 0 && now.hasOwnID() && agree(old.said()[0], stem(now))
	case !old.hasOwnID():
		return false
	}
	return now.hasOwnID() && agree(stem(old), stem(now)) || now.name != "" && agree(stem(old), now.said()[0])
}

// compareRows notes whether the row is the same, and refuses another one.
func (a *alignment) compareRows(p *pair) string {
	was, _ := p.old.within()
	is, _ := p.now.within()
	if was == is {
		p.sameRow = was != ""
		return ""
	}
	shows := func(items []*item, row string) bool {
		return row != "" && slices.ContainsFunc(items, func(it *item) bool { return it.has(row) })
	}
	namesake := func(it *item) func(*item) bool {
		return func(other *item) bool {
			return other != it && other.kind() == it.kind() && other.name == it.name && (it.name != "" || other.idName == it.idName)
		}
	}
	oneOfMany := slices.ContainsFunc(a.old, namesake(p.old)) || slices.ContainsFunc(a.now, namesake(p.now))
	switch {
	case oneOfMany && !(a.translated && p.ownID()):
	case was == "" || is == "":
		return "" // a layout became a list, or the reverse
	case p.old.role.IsField() && p.label >= synonymous:
		return "" // a field's caption is the name of its row
	case a.translated && !shows(a.now, was):
		return ""
	case shows(a.old, is) && shows(a.now, was) && p.label >= extended:
		return "" // the controls of one bar, in another order
	}
	return "is in another row"
}

// band gives what the evidence for a pair is worth.
func (a *alignment) band(p *pair) Band {
	inPlace := p.order >= 0.6 || p.nearness >= 0.6
	sameSlot := p.order == 1 && p.nearness >= 0.4 && p.old.role == p.now.role
	bare := p.old.name == "" && p.now.name == ""
	switch {
	case p.label == unchanged,
		p.label == synonymous && (p.ownID() || a.familiar),
		p.ownID() && (bare || a.translated):
		return Sure
	case p.label == synonymous, p.ownID():
		return Likely
	case p.label == extended:
		return likelyIf(inPlace || a.familiar && (p.sameID || p.sameRow || p.order > 0))
	case p.label == kindred:
		return likelyIf(a.familiar && (sameSlot || p.sameRow && inPlace))
	case p.likeID:
		return likelyIf(a.familiar && inPlace)
	case bare && p.sameID && p.sameRow:
		return Sure
	case bare:
		renamed := p.old.hasOwnID() && p.now.hasOwnID()
		return likelyIf(!renamed && a.familiar && sameShape(p.old, p.now) && (sameSlot && len(a.anchors) > 0 || p.sameID && inPlace || p.sameRow && inPlace))
	case a.translated && p.old.name != "" && p.now.name != "":
		renamed := p.old.hasOwnID() && p.now.hasOwnID()
		return likelyIf(!renamed && len(a.old) > 1 && (sameSlot || p.sameRow && inPlace || p.nearness > 0.97 && sameShape(p.old, p.now)))
	}
	return Unsure
}

func likelyIf(holds bool) Band {
	if holds {
		return Likely
	}
	return Unsure
}

// ceiling is the highest band that a change of kind or of dialog allows.
func (a *alignment) ceiling(p *pair) Band {
	_, was := p.old.within()
	_, is := p.now.within()
	switch sameKind := p.old.kind() == p.now.kind(); {
	case !sameKind && p.now.kind() == static:
		return likelyIf(p.label == unchanged && (p.sameID || a.familiar && p.place() >= 0.5))
	case !sameKind && p.label < synonymous:
		return likelyIf(p.ownID() || p.label == extended && p.order >= 0.6)
	case !sameKind && p.label < unchanged:
		return Likely
	case was != is && !a.translated && p.label < unchanged:
		return likelyIf(p.label >= extended || p.ownID())
	}
	return Sure
}
