package appmap

import (
	"slices"
)

// Comparison is how one build differs from another.
type Comparison struct {
	Added   []string       `json:"added"`
	Removed []string       `json:"removed"`
	Changed []ScreenChange `json:"changed"`
	// Same has the screens in which nothing differs.
	Same []*Screen `json:"-"`
}

// ScreenChange is how a screen differs between two builds.
type ScreenChange struct {
	Screen string   `json:"screen"`
	Lines  []string `json:"changes"` // what came starts with +, and what went with -
}

// Compare pairs the screens of two builds by their identity, and those left over by their names.
func Compare(old, now *Graph) Comparison {
	c := Comparison{Added: []string{}, Removed: []string{}, Changed: []ScreenChange{}}
	unpaired := slices.DeleteFunc(slices.Clone(now.Screens), func(s *Screen) bool { return old.Screen(s.ID) != nil })
	for _, was := range old.Screens {
		is := now.Screen(was.ID)
		if i := slices.IndexFunc(unpaired, func(s *Screen) bool { return s.Name == was.Name }); is == nil && i >= 0 {
			is, unpaired = unpaired[i], slices.Delete(unpaired, i, i+1)
		}
		if is == nil {
			c.Removed = append(c.Removed, was.Name)
			continue
		}
		lines := difference(old.facts(was, now, is), now.facts(is, old, was))
		if lines == nil && is.ID != was.ID {
			lines = []string{"its headings or layout differ"}
		}
		if lines == nil {
			c.Same = append(c.Same, is)
		} else {
			c.Changed = append(c.Changed, ScreenChange{is.Name, lines})
		}
	}
	for _, s := range unpaired {
		c.Added = append(c.Added, s.Name)
	}
	return c
}

// facts words what a build has of a screen. A route counts only if its control was tried in
// the other build too, since an exploration need not try everything.
func (g *Graph) facts(s *Screen, other *Graph, twin *Screen) (facts []string) {
	for _, c := range s.Controls {
		facts = append(facts, c.String())
	}
	for _, r := range g.Routes {
		wasTried := slices.ContainsFunc(twin.Controls, func(c Control) bool { return c.Key == r.Control && c.Tried }) ||
			slices.ContainsFunc(other.Routes, func(theirs Route) bool { return theirs.From == twin.ID && theirs.Control == r.Control })
		if r.From == s.ID && r.Control != "" && wasTried {
			facts = append(facts, s.nameOf(r.Control)+" → "+g.Screen(r.To).Name)
		}
	}
	for _, h := range g.Hazards {
		if h.Screen == s.ID && !h.Harm {
			facts = append(facts, h.Kind+" at "+s.nameOf(h.Control))
		}
	}
	return facts
}

func difference(old, now []string) (lines []string) {
	for _, side := range []struct {
		sign       string
		has, lacks []string
	}{{"- ", old, now}, {"+ ", now, old}} {
		for _, fact := range side.has {
			if !slices.Contains(side.lacks, fact) && !slices.Contains(lines, side.sign+fact) {
				lines = append(lines, side.sign+fact)
			}
		}
	}
	return lines
}
