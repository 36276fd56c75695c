package align

import (
	"slices"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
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
	wholeWeight  = 0.15 // all of its text stayed, not just the part that names it
	numberWeight = 0.3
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

// numbered reports whether a number that the flow wrote, and that no hash keeps, is still there.
func (p *pair) numbered() bool {
	return p.label == unchanged && len(p.old.texts) > 0 && p.old.said()[0].numbers != ""
}

func (a *alignment) weigh(old, now *item) pair {
	p := pair{old: old, now: now, sameID: a.shareAnID(old, now), order: order(old, now), nearness: nearness(old, now)}
	if p.refusal = roleClash(old, now); p.refusal != "" {
		return p
	}
	// A neighbour is read closely only where it could be, or the target could: the search is for the target.
	if old != a.target && !now.wanted && !p.sameID && !now.has(old.lead()) && p.place() < 0.3 {
		return p
	}
	p.label, p.refusal = a.compareLabels(old, now)
	if p.refusal == anotherScope && p.sameID && old.kind() == pressed && lostAQualifier(old, now) {
		p.label, p.refusal = extended, ""
	}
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
		{p.label == unchanged && old.name == now.name, wholeWeight}, {p.numbered(), numberWeight},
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
	case oneOfMany && (!a.translated || !p.ownID()):
	case was == "", is == "" && shows(a.now, was):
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
	otherID := p.old.hasOwnID() && p.now.hasOwnID() && !a.newIDs
	switch {
	case p.label == unchanged,
		p.label == synonymous && (p.ownID() || p.sameRow || a.familiar),
		p.ownID() && (bare || a.translated):
		return Sure
	case p.label == synonymous:
		return Likely
	case p.ownID():
		// The only row of a list has an id of its own, whatever data it shows.
		return likelyIf(p.label >= kindred || p.old.role != screen.Row)
	case p.label == extended:
		return likelyIf(inPlace || a.familiar && (p.sameID || p.sameRow || p.order > 0))
	case p.label == kindred:
		return likelyIf(a.familiar && (sameSlot || p.sameRow && inPlace))
	case p.likeID:
		return likelyIf(a.familiar && inPlace)
	case bare && p.sameID && p.sameRow:
		return Sure
	case bare:
		alone := sameSlot && p.old.slot.of == 1 && len(a.anchors) > 0
		return likelyIf(!otherID && a.familiar && sameShape(p.old, p.now) && (alone || p.sameID && p.old.soleID && p.now.soleID && inPlace))
	case a.translated && p.old.name != "" && p.now.name != "":
		return likelyIf(!otherID && len(a.old) > 1 && (sameSlot || p.sameRow && inPlace || p.nearness > 0.97 && a.sameLayout && sameShape(p.old, p.now)))
	}
	return Unsure
}

func likelyIf(holds bool) Band {
	if holds {
		return Likely
	}
	return Unsure
}

// isAnyNumber reports whether a pair's labels agree only in being numbers, with no id, row or
// caption to say that it is the same number.
func (p *pair) isAnyNumber() bool {
	if p.label != unchanged || p.numbered() || words.HasLetter(p.now.texts[0]) || !words.HasDigit(p.now.texts[0]) {
		return false
	}
	was, is := p.old.slot, p.now.slot
	sameCaption := was.after != nil && was.after == is.after && was.rank == 0 && is.rank == 0
	return !p.ownID() && !p.sameRow && !sameCaption
}

// ceiling is the highest band that a change of kind or of dialog, or a bare number, allows.
func (a *alignment) ceiling(p *pair) Band {
	_, was := p.old.within()
	_, is := p.now.within()
	switch sameKind := p.old.kind() == p.now.kind(); {
	case !sameKind && p.now.kind() == static:
		return likelyIf(p.label == unchanged && (p.sameID || a.familiar && p.place() >= 0.5))
	case p.isAnyNumber():
		return Likely
	case !sameKind && p.label < synonymous:
		return likelyIf(p.ownID() || p.label == extended && p.order >= 0.6)
	case !sameKind && p.label < unchanged:
		return Likely
	case was != is && !a.translated && p.label < unchanged:
		return likelyIf(p.label >= extended || p.ownID())
	}
	return Sure
}
