package align

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// alignment is the work of matching one recorded screen to one present screen.
type alignment struct {
	Request
	mark     *lock.Mark
	target   *item
	called   string  // the hash of the label that the target goes by
	old, now []*item // old includes the target

	anchors    []*item // the recorded items that are still themselves
	familiar   bool    // enough stayed for this to be the same screen
	translated bool
	sameLayout bool // the screens have the same proportions, and as many peers of the target
	newIDs     bool // the ids were all made anew, so that a new one says nothing
}

func newAlignment(r Request) *alignment {
	a := &alignment{Request: r, mark: r.Recorded.Element}
	size, err := screen.ParseBounds(r.Recorded.Screen)
	if err != nil {
		size = r.Screen.Bounds()
	}
	a.sameLayout = size.Dx()*r.Screen.Size.Y/max(size.Dy(), 1) == r.Screen.Size.X && lock.CountPeers(r.Screen, a.mark.Type) == a.mark.Peers
	a.target = recordedItem(*a.mark, size)
	if a.called = a.target.name; a.mark.Called != "" {
		a.called = words.Digest(a.mark.Called)
	}
	for _, m := range r.Recorded.Around {
		a.old = append(a.old, recordedItem(m, size))
	}
	a.old = append(a.old, a.target)
	for _, e := range a.candidates() {
		a.now = append(a.now, presentItem(e, r.Screen.Bounds(), r.Veil))
	}
	noteSoleIDs(a.old, a.mark.Others)
	noteSoleIDs(a.now, "")
	return a
}

func (a *alignment) candidates() []*screen.Element {
	all := a.Screen.Contents()
	if a.mark.Part {
		for _, e := range a.Screen.Elements {
			if e.Role == a.mark.Type && (e.ID != "" || len(e.OwnLabels()) > 0) && a.Screen.Present(e) && !e.Matters() {
				all = append(all, e)
			}
		}
	}
	return slices.DeleteFunc(all, func(e *screen.Element) bool { return e.Role == screen.Dialog && a.mark.Type != screen.Dialog })
}

// anchor pairs the target's neighbours that are plainly still themselves, and sets aside
// what the recorded screen had further off.
func (a *alignment) anchor() {
	for _, old := range a.old {
		if old == a.target || old.name == "" && !old.hasOwnID() {
			continue
		}
		same := func(other *item) bool {
			if other.name != old.name || other.kind() != old.kind() || old.name == "" && other.idName != old.idName {
				return false
			}
			row, _ := other.within()
			return row == old.row
		}
		if now := only(a.now, same); now != nil && only(a.old, same) == old && !now.has(a.called) {
			old.partner, now.partner = now, old
			a.anchors = append(a.anchors, old)
		}
	}
	for _, now := range a.now {
		recorded := func(old *item) bool { return old.name == now.name && (now.name != "" || old.idName == now.idName) }
		byLabel := a.mark.Others.Has(now.name)
		byID := now.hasOwnID() && now.idName != a.target.idName && a.mark.Others.Has(now.idName)
		now.known = now.partner == nil && (byLabel || byID) && !slices.ContainsFunc(a.old, recorded)
	}
}

// only gives the one item for which a test holds, or nil.
func only(items []*item, holds func(*item) bool) (found *item) {
	for _, it := range items {
		if holds(it) {
			if found != nil {
				return nil
			}
			found = it
		}
	}
	return found
}

// survey works out what happened to the screen as a whole, and each item's place in it.
func (a *alignment) survey() {
	var labelled, kept, reworded int
	for _, old := range a.old {
		if old == a.target || old.name == "" {
			continue
		}
		labelled++
		sameID := func(now *item) bool { return now.idName == old.idName && now.soleID && now.kind() == old.kind() }
		switch {
		case slices.ContainsFunc(a.now, func(now *item) bool { return now.has(old.lead()) }):
			kept++
		case old.hasOwnID() && slices.ContainsFunc(a.now, sameID):
			reworded++
		}
	}
	was, is := mainScript(a.old), mainScript(a.now)
	newScript := was != nil && is != nil && was != is
	a.translated = newScript && (labelled > kept || labelled == 0) || reworded >= 2 && kept*4 <= reworded && reworded*2 > labelled
	a.familiar = a.translated || (kept+reworded)*3 >= labelled
	keptID := func(old *item) bool { return old.idName != "" && old.idName == old.partner.idName }
	hadID := func(old *item) bool { return old.idName != "" }
	a.newIDs = slices.ContainsFunc(a.anchors, hadID) && !slices.ContainsFunc(a.anchors, keptID)
	assignSlots(a.old, func(*item) bool { return true })
	assignSlots(a.now, func(it *item) bool { return !it.known && lock.IsPeer(it.element, a.mark.Type) })
}

// mainScript gives the script of most of the labels of the controls and headings that
// changed, provided that they are at least half of those that can be read.
func mainScript(items []*item) *unicode.RangeTable {
	scripts := []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Cyrillic, unicode.Arabic,
		unicode.Hebrew, unicode.Greek, unicode.Thai, unicode.Devanagari, unicode.Latin}
	counts, all := make([]int, len(scripts)), 0
	for _, it := range items {
		if len(it.texts) == 0 || it.kind() == static && it.role != screen.Heading || it.known {
			continue
		}
		script := slices.IndexFunc(scripts, func(script *unicode.RangeTable) bool {
			return strings.ContainsFunc(it.texts[0], func(r rune) bool { return unicode.Is(script, r) })
		})
		if script >= 0 {
			if all++; it.partner == nil {
				counts[script]++
			}
		}
	}
	if most := slices.Max(counts); most > 0 && most*2 >= all {
		return scripts[slices.Index(counts, most)]
	}
	return nil
}

// pairRest weighs each recorded item that is not anchored against each free element, and
// gives the pairs, best first. Those that were made are marked as taken.
func (a *alignment) pairRest() []*pair {
	free := slices.DeleteFunc(slices.Clone(a.now), func(now *item) bool { return now.partner != nil || now.known })
	var pairs, targets []*pair
	for _, now := range free {
		p := a.weigh(a.target, now)
		targets, now.wanted = append(targets, &p), p.band > Unsure
	}
	for _, old := range a.old {
		if old == a.target || old.partner != nil {
			continue
		}
		for _, now := range free {
			if p := a.weigh(old, now); p.band > Unsure || p.identity >= claims {
				pairs = append(pairs, new(p))
			}
		}
	}
	// Among equals the target comes last, so that a doubt goes against it.
	pairs = append(pairs, targets...)
	slices.SortStableFunc(pairs, func(p, q *pair) int { return cmp.Compare(q.score(), p.score()) })
	a.screenOut(pairs)
	busy := map[*item]bool{}
	for _, p := range pairs {
		if !busy[p.old] && !busy[p.now] && !p.barred && (p.old != a.target || p.band > Unsure) {
			p.taken, busy[p.old], busy[p.now] = true, true, true
		}
	}
	return pairs
}

// screenOut bars the target from what the step's other keys rule out. Where those keys single
// out one of several equal elements, such as by its row, the target's twins are barred from it.
func (a *alignment) screenOut(pairs []*pair) {
	if a.Eligible == nil {
		return
	}
	var allowed, barred []*pair
	for _, p := range pairs {
		if p.old != a.target || p.band == Unsure {
			continue
		}
		if p.barred = !a.Eligible(p.now.element); p.barred {
			barred = append(barred, p)
		} else {
			allowed = append(allowed, p)
		}
	}
	if len(allowed) != 1 || !slices.ContainsFunc(barred, func(p *pair) bool { return twins(p.now, allowed[0].now) }) {
		return
	}
	allowed[0].singled = true
	for _, p := range pairs {
		p.barred = p.barred || p.now == allowed[0].now && p.old != a.target && twins(p.old, a.target)
	}
}

// twins reports whether nothing but their places tells two items of one screen apart.
func twins(a, b *item) bool {
	if a.name != b.name || a.idName != b.idName || a.kind() != b.kind() {
		return false
	}
	rowA, _ := a.within()
	rowB, _ := b.within()
	return rowA == rowB
}
