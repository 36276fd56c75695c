package appmap

import (
	"slices"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const (
	// A route that has failed this often in a row is not taken again until it has been seen to work.
	mostFailures = 2
	// What one failure adds to the length of a route, in steps.
	failureCost = 5
)

// Graph is a map as it was read. It does no I/O.
type Graph struct {
	App     App
	Screens []*Screen
	Routes  []Route
	Hazards []Hazard
}

// Screen gives the one that has a fingerprint, or nil.
func (g *Graph) Screen(fingerprint string) *Screen {
	for _, s := range g.Screens {
		if slices.Contains(s.Fingerprints, fingerprint) {
			return s
		}
	}
	return nil
}

// Named gives the screens with a name, or when there is none, those with such an alias.
func (g *Graph) Named(name string) []*Screen {
	var named, aliased []*Screen
	for _, s := range g.Screens {
		if words.Same(s.Name, name) {
			named = append(named, s)
		} else if slices.ContainsFunc(s.Aliases, func(alias string) bool { return words.Same(alias, name) }) {
			aliased = append(aliased, s)
		}
	}
	if len(named) > 0 {
		return named
	}
	return aliased
}

// At gives the screen that is showing, or nil. One with an unknown fingerprint, as of
// another product's page, is taken for the only screen with its title that has most of its controls.
func (g *Graph) At(live *screen.Snapshot) *Screen {
	if known := g.Screen(live.Fingerprint()); known != nil {
		return known
	}
	keys := fixedControls(live)
	alike := slices.DeleteFunc(g.Named(NameOf(live)), func(s *Screen) bool { return s.shares(keys)*3 < len(keys)*2 })
	if len(alike) != 1 {
		return nil
	}
	return alike[0]
}

// Template gives the first screen that has nearly the same controls as a live one outside its lists, whatever its title, or nil.
func (g *Graph) Template(live *screen.Snapshot) *Screen {
	keys := fixedControls(live)
	for _, s := range g.Screens {
		fixed := slices.DeleteFunc(slices.Clone(s.Controls), func(c Control) bool { return c.InList })
		if len(keys) > 0 && s.shares(keys)*10 >= max(len(keys), len(fixed))*9 {
			return s
		}
	}
	return nil
}

func fixedControls(live *screen.Snapshot) (keys []string) {
	for _, e := range live.Contents() {
		if e.IsControl() && !e.Repeated {
			keys = append(keys, KeyOf(e))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (s *Screen) shares(keys []string) (shared int) {
	for _, c := range s.Controls {
		if slices.Contains(keys, c.Key) {
			shared++
		}
	}
	return shared
}

// Hazard gives what speaks against taking a route, or nil.
func (g *Graph) Hazard(route Route) *Hazard {
	for i, h := range g.Hazards {
		if h.Screen == route.From && h.Control == route.Control {
			return &g.Hazards[i]
		}
	}
	return nil
}

// Path gives the routes with the fewest steps from one screen to another, by their IDs. It
// takes none that has a hazard or keeps failing, and goes round one that failed if it can.
func (g *Graph) Path(from, to string) (path []Route, found bool) { return g.PathsFrom(from)(to) }

// PathsFrom searches once, and gives Path for any screen from this one.
func (g *Graph) PathsFrom(from string) func(to string) (path []Route, found bool) {
	exits := map[string][]*Route{}
	for i, r := range g.Routes {
		if r.Failed < mostFailures && g.Hazard(r) == nil {
			exits[r.From] = append(exits[r.From], &g.Routes[i])
		}
	}
	type way struct {
		cost int
		last *Route
	}
	ways := map[string]way{from: {}}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		for _, r := range exits[queue[0]] {
			cost := ways[r.From].cost + len(r.Steps) + failureCost*r.Failed
			if known, reached := ways[r.To]; !reached || cost < known.cost {
				ways[r.To], queue = way{cost, r}, append(queue, r.To)
			}
		}
	}
	return func(to string) (path []Route, found bool) {
		for last := ways[to].last; last != nil; last = ways[last.From].last {
			path = append(path, *last)
		}
		slices.Reverse(path)
		_, found = ways[to]
		return path, found
	}
}
