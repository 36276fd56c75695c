package locate

import (
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// generatedID matches ids that a framework made up, or that count rows.
var generatedID = words.Regexp(`\d{3}|[-_]\d+$|^[:«_]r|^\w?\d+$|[0-9a-f]{8}|^(mui|ember|react|radix|headlessui|rc)[-_\d]`)

// StableID reports whether an id looks as if a person chose it, and so is likely to last.
func StableID(id string) bool { return id != "" && !generatedID().MatchString(id) }

// Namer gives targets for the elements of one snapshot. It indexes the snapshot and remembers
// its searches, so that naming all of the elements is not quadratic.
type Namer struct {
	snapshot      *screen.Snapshot
	byID, byLabel map[string][]*screen.Element
	searches      map[flow.Target]*search
}

// search is what a tap on one target would find.
type search struct {
	candidates []Match
	only       *screen.Element // nil for a miss or a tie
	places     map[*screen.Element]int
}

// NewNamer indexes a snapshot.
func NewNamer(s *screen.Snapshot) *Namer {
	n := &Namer{
		snapshot: s, searches: map[flow.Target]*search{},
		byID: map[string][]*screen.Element{}, byLabel: map[string][]*screen.Element{},
	}
	add := func(index map[string][]*screen.Element, key string, e *screen.Element) {
		if pool := index[key]; key != "" && (len(pool) == 0 || pool[len(pool)-1] != e) {
			index[key] = append(pool, e)
		}
	}
	for _, e := range s.Elements {
		add(n.byID, e.ID, e)
		add(n.byID, e.Alias, e)
		for _, label := range e.Labels() {
			add(n.byLabel, label.Key, e)
		}
	}
	return n
}

// search does what Find does for a target of label, id, type and row.
func (n *Namer) search(target flow.Target) *search {
	if known := n.searches[target]; known != nil {
		return known
	}
	s, q, found := n.snapshot, query{Target: target}, &search{}
	switch {
	case target.In != "":
		anywhere := target
		anywhere.In = ""
		key := words.Key(target.In)
		found.candidates = within(s, n.search(anywhere).candidates, n.byLabel[key], target.In)
	case target.Label != "":
		found.candidates = q.candidates(s, n.byLabel[words.Key(target.Label)], Touch)
	case target.ID != "":
		found.candidates = q.candidates(s, n.byID[target.ID], Touch)
	default:
		found.candidates = q.candidates(s, s.Elements, Touch)
	}
	ordered := Finder{}.ranked(s, found.candidates, q, Touch)
	if chosen := q.choose(s, ordered, Touch); len(chosen) == 1 {
		found.only = chosen[0].Element
	}
	found.places = make(map[*screen.Element]int, len(ordered))
	for i, m := range slices.Backward(ordered) {
		found.places[m.Element] = i
	}
	n.searches[target] = found
	return found
}

// Locators gives the targets that find exactly this element, the most stable first:
// its id, its label, its label in its row, and last its position.
func (n *Namer) Locators(e *screen.Element) []flow.Target {
	var found []flow.Target
	if byID := (flow.Target{ID: e.ID}); StableID(e.ID) && !e.Repeated && n.search(byID).only == e {
		found = append(found, byID)
	}
	if e.Label() != "" || len(found) == 0 {
		found = append(found, n.byName(e)...)
	}
	if len(found) == 0 {
		found = append(found, flow.Target{Point: pointOn(n.snapshot, e)})
	}
	return found
}

// byName names an element by its label, or else its id or its type, narrowed down as far as needed.
func (n *Namer) byName(e *screen.Element) []flow.Target {
	var role string
	if slices.Contains(flow.Types, string(e.Role)) {
		role = string(e.Role)
	}
	var named flow.Target
	switch {
	case e.Label() != "":
		named.Label = e.Label()
	case e.ID != "":
		named.ID = e.ID
	case role != "":
		named.Type = role
	default:
		return nil
	}
	typed, inRow := named, named
	typed.Type, inRow.In = role, e.RowName()
	for _, target := range []flow.Target{named, typed} {
		if n.search(target).only == e {
			return []flow.Target{target}
		}
	}
	var found []flow.Target
	if inRow.In != "" && n.search(inRow).only == e {
		found = append(found, inRow)
	}
	if index, counted := n.search(typed).places[e]; counted {
		typed.Index = &index
		found = append(found, typed)
	}
	return found
}

// pointOn gives the middle of an element in percent of the screen, or exactly when that is too coarse.
func pointOn(s *screen.Snapshot, e *screen.Element) string {
	at := screen.Centre(e.Shown)
	if !e.Shown.Empty() {
		point := fmt.Sprintf("%d%%,%d%%", at.X*100/s.Size.X, at.Y*100/s.Size.Y)
		if x, y, err := flow.ParsePoint(point, s.Size.X, s.Size.Y); err == nil && (screen.Point{X: x, Y: y}).In(e.Shown) {
			return point
		}
	}
	return fmt.Sprintf("%d,%d", at.X, at.Y)
}

// ByPosition gives the target with the index at which it finds the element.
func ByPosition(s *screen.Snapshot, pool []*screen.Element, target flow.Target, e *screen.Element) (flow.Target, bool) {
	ordered := Finder{}.ordered(s, pool, query{Target: target}, Touch)
	index := slices.IndexFunc(ordered, func(m Match) bool { return m.Element == e })
	target.Index = &index
	return target, index >= 0
}

// Describe gives the target that a person would write for an element: by its words where
// they are free of digits, else the most stable locator.
func Describe(s *screen.Snapshot, e *screen.Element) flow.Target { return NewNamer(s).Describe(e) }

// Describe is the function Describe, for naming many elements of one snapshot.
func (n *Namer) Describe(e *screen.Element) flow.Target {
	locators := n.Locators(e)
	for _, target := range locators {
		if target.Label != "" && !words.HasDigit(target.Label) {
			return target
		}
	}
	return locators[0]
}
