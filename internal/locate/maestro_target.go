package locate

import (
	"regexp"
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// This file answers a Finder's questions for a target that is a Maestro selector.

// findSelected never gives a tie, since for Maestro the first match wins.
func findSelected(s *screen.Snapshot, target flow.Target, purpose Purpose) Result {
	e := (&selection{s: s}).find(target.Maestro)
	if e == nil {
		return Result{}
	}
	m := Match{Element: e, Aim: e}
	if purpose < Read && target.Point == "" {
		m.Element = e.Control()
	}
	return Result{Matches: fitFor([]Match{m}, purpose), Positional: target.Maestro.Index != ""}
}

// passingSelected gives a message that has gone and that a selector of text alone picks.
func passingSelected(s *screen.Snapshot, selector *flow.Selector) (Sighting, bool) {
	if selector.IsOnly("text") {
		matches := (&selection{s: s}).matcher(selector.Text)
		for _, message := range passing(s) {
			if matches(message.Text) {
				return Sighting{Message: message.Text}, true
			}
		}
	}
	return Sighting{}, false
}

// Undecided reports whether a target's pattern takes too long to match, so that finding
// nothing for it proves nothing.
func Undecided(s *screen.Snapshot, target flow.Target) bool {
	if target.Maestro == nil || words.IsPlain(target.Maestro.Text) && target.Maestro.IsOnly("text") {
		return false
	}
	x := &selection{s: s}
	x.find(target.Maestro)
	return x.tooSlow
}

// missSelected is Miss for a selector that picks nothing.
func missSelected(s *screen.Snapshot, target flow.Target) (reason string, candidates []string) {
	name, selector := Name(target), target.Maestro
	named := &flow.Selector{Text: selector.Text}
	if selector.ID != "" {
		named = &flow.Selector{ID: selector.ID}
	}
	var matches []Match
	if !named.IsEmpty() {
		for _, e := range (&selection{s: s}).filter(named, s.Elements) {
			matches = append(matches, Match{Element: e, Aim: e})
		}
	}
	switch matches = best(matches, func(m Match) int { return int(max(m.Sight(), screen.Covered)) }); {
	case len(matches) == 0:
		return name + " is not on the screen.", nearMisses(s, flow.Target{Label: selector.Text, ID: target.PlainID()}, Touch)
	case matches[0].Sight() > screen.Covered:
		return name + " is present but " + matches[0].Sight().String() + ".", nil
	}
	return "Nothing on the screen fits all of " + name + ".", List(s, matches)
}

// selectsRenamed is FitsRenamed for a selector. Only a plain text or id may have changed.
func selectsRenamed(s *screen.Snapshot, target flow.Target, e *screen.Element) bool {
	selector := *target.Maestro
	if target.PlainID() != "" {
		selector.ID = ""
	}
	if target.PlainWords() != "" {
		selector.Text = ""
	}
	if selector.IsEmpty() {
		return true
	}
	// The other keys are asked of the element under its new name, which an index counts by.
	switch {
	case target.PlainID() != "" && e.ID != "":
		selector.ID = regexp.QuoteMeta(e.ID)
	case selector.Text == "":
		selector.Text = regexp.QuoteMeta(e.Label())
	}
	x := &selection{s: s}
	return slices.ContainsFunc(x.filter(&selector, keep(s.Elements, x.isOnScreen)), func(m *screen.Element) bool { return m == e || m.Control() == e })
}
