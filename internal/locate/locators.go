package locate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// generatedID matches ids that a framework made up, or that count rows.
var generatedID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d{3}|[-_]\d+$|^[:«_]r|^\w?\d+$|[0-9a-f]{8}|^(mui|ember|react|radix|headlessui|rc)[-_\d]`)
})

// StableID reports whether an id looks as if a person chose it, and so is likely to last.
func StableID(id string) bool { return id != "" && !generatedID().MatchString(id) }

// Namer gives targets for the elements of one snapshot.
type Namer struct {
	snapshot *screen.Snapshot
	pools    map[string][]*screen.Element // by label, id and type
}

// NewNamer indexes a snapshot, so that naming all of its elements is not quadratic.
func NewNamer(s *screen.Snapshot) *Namer {
	n := &Namer{snapshot: s, pools: map[string][]*screen.Element{}}
	add := func(key string, e *screen.Element) {
		if pool := n.pools[key]; len(pool) == 0 || pool[len(pool)-1] != e {
			n.pools[key] = append(pool, e)
		}
	}
	for _, e := range s.Elements {
		if e.Sight > screen.Covered {
			continue
		}
		add("#"+e.ID, e)
		add("#"+e.Alias, e)
		for _, label := range e.Labels() {
			add("="+label.Key, e)
		}
	}
	return n
}

// Beyond this many namesakes, finding one by row or index is not worth the search.
const mostNamesakes = 100

// Locators gives the targets that find exactly this element, the most stable first:
// its id, its label, its label in its row, and last its position.
func (n *Namer) Locators(e *screen.Element) []flow.Target {
	var found []flow.Target
	try := func(target flow.Target, pool []*screen.Element) bool {
		m, ok := Finder{}.first(n.snapshot, pool, []query{{Target: target}}, Touch).One()
		if ok = ok && m.Element == e; ok {
			found = append(found, target)
		}
		return ok
	}
	label, role := e.Label(), ""
	if slices.Contains(flow.Types, string(e.Role)) {
		role = string(e.Role)
	}
	byID, byLabel := n.pools["#"+e.ID], n.pools["="+words.Key(label)]
	if StableID(e.ID) && !e.Repeated && len(byID) <= mostNamesakes {
		try(flow.Target{ID: e.ID}, byID)
	}
	named, pool := flow.Target{Label: label}, byLabel
	if label == "" {
		named, pool = flow.Target{ID: e.ID}, byID
	}
	if named == (flow.Target{}) {
		named, pool = flow.Target{Type: role}, n.snapshot.Listed()
	}
	if len(pool) <= mostNamesakes && (label != "" || len(found) == 0) && named != (flow.Target{}) {
		typed, inRow := named, named
		typed.Type, inRow.In = role, e.RowName()
		if !try(named, pool) && (label == "" || !try(typed, pool)) {
			if inRow.In != "" {
				try(inRow, pool)
			}
			if named.Type != "" {
				pool = n.snapshot.Elements
			}
			if positional, ok := ByPosition(n.snapshot, pool, typed, e); ok {
				found = append(found, positional)
			}
		}
	}
	if len(found) == 0 {
		at, size := screen.Centre(e.Shown), n.snapshot.Size
		found = append(found, flow.Target{Point: fmt.Sprintf("%d%%,%d%%", at.X*100/size.X, at.Y*100/size.Y)})
	}
	return found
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
func Describe(s *screen.Snapshot, e *screen.Element) flow.Target {
	locators := NewNamer(s).Locators(e)
	for _, target := range locators {
		if target.Label != "" && !strings.ContainsAny(target.Label, "0123456789") {
			return target
		}
	}
	return locators[0]
}
