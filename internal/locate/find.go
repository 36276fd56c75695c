// Package locate finds the element that a target means on a snapshot, in English and
// Chinese, or says why it cannot. It does no I/O and reads no clock.
package locate

import (
	"cmp"
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// Purpose is what the element is wanted for, which decides among those that match.
type Purpose int

// The purposes.
const (
	Touch  Purpose = iota // a control beats plain text
	Fill                  // only a text field will do
	Choose                // a switch, checkbox or picker beats any other control
	Read                  // a field beats its caption
	Check                 // any will do, and states are judged after position
)

// Match is an element that a target fits.
type Match struct {
	Element *screen.Element
	// Aim is the part of it that shows the words asked for, and so where to touch.
	Aim *screen.Element

	byCaption bool
}

// Sight says whether a person sees the match.
func (m Match) Sight() screen.Sight { return max(m.Element.Sight, m.Aim.Sight) }

// Result is what a search found.
type Result struct {
	// Matches are the equally good elements, top to bottom. More than one is a tie.
	// They may be off screen or covered, when none is in view.
	Matches []Match
	// Synonym is the listed word that matched in place of the target's own.
	Synonym string
	// Positional is set when the choice was by index or ordinal.
	Positional bool
}

// One gives the match when there is exactly one.
func (r Result) One() (Match, bool) {
	if len(r.Matches) != 1 {
		return Match{}, false
	}
	return r.Matches[0], true
}

// Finder locates targets. Its zero value knows the built-in synonyms only.
type Finder struct {
	// Synonyms are groups of labels that mean the same in this project.
	Synonyms [][]string
}

// Find gives the elements that a target names exactly.
func (f Finder) Find(s *screen.Snapshot, target flow.Target, purpose Purpose) Result {
	if target.Maestro != nil {
		return findSelected(s, target, purpose)
	}
	return f.first(s, s.Elements, readings(target), purpose)
}

// first takes the first reading that finds something within reach, or failing that,
// the first that finds something covered.
func (f Finder) first(s *screen.Snapshot, pool []*screen.Element, queries []query, purpose Purpose) Result {
	var fallback Result
	for _, q := range queries {
		result := Result{Matches: f.search(s, pool, q, purpose), Positional: q.Index != nil}
		if len(result.Matches) > 0 && s.Present(result.Matches[0].Element) {
			return result
		}
		if fallback.Matches == nil {
			fallback = result
		}
	}
	return fallback
}

func (f Finder) search(s *screen.Snapshot, pool []*screen.Element, q query, purpose Purpose) []Match {
	return q.choose(s, f.ordered(s, pool, q, purpose), purpose)
}

// choose takes from the ordered matches the one at the index, or else the nearest to hand.
func (q query) choose(s *screen.Snapshot, matches []Match, purpose Purpose) []Match {
	if q.Index != nil {
		matches = at(matches, *q.Index)
	}
	if purpose == Check {
		matches = keep(matches, q.inState)
	}
	return best(matches, func(m Match) int { return distance(s, m, purpose) })
}

// ordered gives the matches that an index counts, top to bottom.
func (f Finder) ordered(s *screen.Snapshot, pool []*screen.Element, q query, purpose Purpose) []Match {
	matches := q.candidates(s, pool, purpose)
	if len(matches) == 0 || q.page != "" && !f.OnScreen(s, q.page) {
		return nil
	}
	if q.In != "" {
		matches = within(s, matches, s.Elements, q.In)
	}
	if q.inDialog {
		matches = keep(matches, func(m Match) bool { return s.Dialog != nil && s.Dialog.Holds(m.Element) })
	}
	if q.row != nil {
		matches = inRowNumber(matches, *q.row)
	}
	return f.ranked(s, matches, q, purpose)
}

// candidates gives the drawn elements that have the target's words and type, in tree order.
func (q query) candidates(s *screen.Snapshot, pool []*screen.Element, purpose Purpose) []Match {
	matches := keep(q.matching(s, pool, purpose), func(m Match) bool { return m.Sight() <= screen.Covered })
	return q.ofKind(s, fitFor(matches, purpose), purpose)
}

// ranked applies states and relations, and keeps the matches that best suit the purpose, top to bottom.
func (f Finder) ranked(s *screen.Snapshot, matches []Match, q query, purpose Purpose) []Match {
	if q.HasStates() {
		// A heading or a caption is always enabled; it must not answer for its control.
		matches = prefer(matches, func(m Match) bool { return m.Element.Owner != nil && s.Present(m.Element) })
	}
	if purpose != Check {
		matches = keep(matches, q.inState)
	}
	matches = prefer(matches, func(m Match) bool { return s.Present(m.Element) && rank(m, purpose) != rankTitle })
	matches = best(f.nearest(s, matches, q), func(m Match) int { return rank(m, purpose) })
	return withoutDoubles(slices.SortedStableFunc(slices.Values(matches), readingOrder))
}

// withoutDoubles keeps one of the texts that a tree reports twice in the same place, as iOS does.
func withoutDoubles(matches []Match) []Match {
	return slices.CompactFunc(matches, func(a, b Match) bool {
		x, y := a.Element, b.Element
		plain := x.Owner == nil && y.Owner == nil && x.Role == screen.Text && y.Role == screen.Text
		return plain && x.Bounds == y.Bounds && a.Sight() == b.Sight() && x.Label() == y.Label()
	})
}

const (
	rankWanted = iota
	rankControl
	rankCaptioned
	rankText
	rankTitle
)

// rank puts a control before plain text, and a control's own label before a caption.
func rank(m Match, purpose Purpose) int {
	e := m.Element
	switch {
	case purpose == Check:
		return rankWanted
	case purpose != Touch && e.Role.IsField():
		return rankWanted
	case purpose == Read:
		return rankText
	case e.Owner != nil && m.byCaption:
		return rankCaptioned
	case e.Owner != nil:
		return rankControl
	case e.Inside(screen.Heading) != nil || e.Role == screen.Dialog:
		return rankTitle
	}
	return rankText
}

// distance orders matches by how much stands between a person and them.
func distance(s *screen.Snapshot, m Match, purpose Purpose) int {
	const usable, disabled, scrolledAway, blocked = 0, 1, 2, 3
	acting := purpose < Read
	switch {
	case m.Sight() != screen.Visible && s.Present(m.Aim):
		return scrolledAway
	case m.Sight() != screen.Visible:
		return blocked
	case acting && !m.Element.Enabled():
		return disabled
	case acting:
		if points, _ := s.Reach(m.Aim); len(points) == 0 {
			return blocked
		}
	}
	return usable
}

// fitFor turns a row or wrapper into the one field that it holds, when a field is wanted.
func fitFor(matches []Match, purpose Purpose) []Match {
	if purpose != Fill && purpose != Choose {
		return matches
	}
	wanted := func(e *screen.Element) bool {
		return e.Role.IsField() && e.Sight <= screen.Covered && (e.Role == screen.Input) == (purpose == Fill)
	}
	var fit []Match
	for _, m := range matches {
		if !wanted(m.Element) {
			if inner := keep(m.Element.Subtree(), wanted); len(inner) == 1 {
				m = Match{Element: inner[0], Aim: inner[0]}
			} else if purpose == Fill {
				continue
			}
		}
		if !slices.ContainsFunc(fit[max(0, len(fit)-2):], func(other Match) bool { return other.Element == m.Element }) {
			fit = append(fit, m)
		}
	}
	return fit
}

func readingOrder(a, b Match) int {
	x, y := a.Aim.Bounds, b.Aim.Bounds
	if screen.SameLine(x, y) && screen.SameLine(y, x) && (x.Max.X <= y.Min.X || y.Max.X <= x.Min.X) {
		return cmp.Compare(x.Min.X, y.Min.X)
	}
	return cmp.Or(cmp.Compare(x.Min.Y, y.Min.Y), cmp.Compare(x.Min.X, y.Min.X))
}
