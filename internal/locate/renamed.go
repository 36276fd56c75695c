package locate

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// FitsRenamed reports whether a target would find the element if it had the element's label
// and id in place of its own. Its row, page, relations, position and states must all still
// hold. was is the label that the target found when it was recorded, which says how its
// description is meant.
func (f Finder) FitsRenamed(s *screen.Snapshot, target flow.Target, purpose Purpose, was string, e *screen.Element) bool {
	if target.Maestro != nil {
		return selectsRenamed(s, target, e)
	}
	all := readings(target)
	meant := slices.IndexFunc(all, func(q query) bool { return q.name != "" && words.Same(q.name, was) })
	if meant < 0 {
		// It was found by another of its labels; the fullest reading asks the most.
		meant = len(all) - 1
	}
	// A page prefix reads as a row first and as a page second, and either will do.
	return slices.ContainsFunc(all, func(q query) bool {
		if q.name != all[meant].name {
			return false
		}
		q.name, q.kind, q.Description, q.ID = "", "", "", ""
		if q.Label = e.Label(); q.Label == "" {
			q.ID = e.ID
		}
		if q == (query{Target: flow.Target{Label: q.Label, ID: q.ID, Point: q.Point}}) {
			return true
		}
		return slices.ContainsFunc(f.search(s, s.Elements, q, purpose), func(m Match) bool { return m.Element == e })
	})
}

// Hidden gives an element that has the target's words and that no person can reach, or nil.
func (f Finder) Hidden(s *screen.Snapshot, target flow.Target) *screen.Element {
	if target.Maestro != nil {
		if e := (&selection{s: s}).find(target.Maestro); e != nil && (e.Sight == screen.Covered || !e.Enabled()) {
			return e
		}
	}
	for _, q := range readings(target) {
		for _, m := range q.matching(s, s.Elements, Touch) {
			if m.Sight() == screen.Covered || !m.Element.Enabled() {
				return m.Element
			}
		}
	}
	return nil
}
