package locate

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// relation is a place on the screen, such as below, relative to another target.
type relation struct {
	anchor *flow.Target
	holds  func(e, anchor screen.Rect) bool
}

func (q query) relations() []relation {
	level := func(a, b screen.Rect) bool { return a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y }
	left := func(e, a screen.Rect) bool { return level(e, a) && screen.Centre(e).X < a.Min.X }
	right := func(e, a screen.Rect) bool { return level(e, a) && screen.Centre(e).X > a.Max.X }
	return keep([]relation{
		{q.Below, func(e, a screen.Rect) bool { return screen.Centre(e).Y > a.Max.Y && !screen.SameLine(e, a) }},
		{q.Above, func(e, a screen.Rect) bool { return screen.Centre(e).Y < a.Min.Y && !screen.SameLine(e, a) }},
		{q.LeftOf, left},
		{q.RightOf, right},
		{q.beside, func(e, a screen.Rect) bool { return left(e, a) || right(e, a) }},
	}, func(r relation) bool { return r.anchor != nil })
}

// nearest keeps the matches that stand in every relation, and of those the nearest to the
// anchor, unless an index is to count them.
func (f Finder) nearest(s *screen.Snapshot, matches []Match, q query) []Match {
	relations := q.relations()
	if len(relations) == 0 {
		return matches
	}
	var firstAnchors []screen.Rect
	for i, r := range relations {
		anchors := f.anchors(s, *r.anchor)
		matches = keep(matches, func(m Match) bool {
			return slices.ContainsFunc(anchors, func(a screen.Rect) bool { return r.holds(m.Aim.Bounds, a) })
		})
		if i == 0 {
			firstAnchors = anchors
		}
	}
	if q.Index != nil {
		return matches
	}
	chosen := map[Match]bool{}
	for _, a := range firstAnchors {
		related := keep(matches, func(m Match) bool { return relations[0].holds(m.Aim.Bounds, a) })
		for _, m := range best(related, func(m Match) int { return remoteness(m.Aim.Bounds, a) }) {
			chosen[m] = true
		}
	}
	return keep(matches, func(m Match) bool { return chosen[m] })
}

// remoteness is mostly the distance down the screen, since a row's control may stand
// far to the side of the text above it.
func remoteness(e, anchor screen.Rect) int {
	down := max(0, e.Min.Y-anchor.Max.Y, anchor.Min.Y-e.Max.Y)
	return down*16 + screen.Gap(e, anchor)
}

// anchors gives where the words of a target are drawn. A field's caption counts, not the field.
func (f Finder) anchors(s *screen.Snapshot, target flow.Target) []screen.Rect {
	var places []screen.Rect
	for _, m := range prefer(f.Find(s, target, Check).Matches, func(m Match) bool { return !m.byCaption }) {
		if s.Present(m.Aim) {
			places = append(places, placeOfWords(s, m))
		}
	}
	return places
}

// placeOfWords finds the text of a caption that matched only without its colon or asterisk.
func placeOfWords(s *screen.Snapshot, m Match) screen.Rect {
	if !m.byCaption {
		return m.Aim.Bounds
	}
	texts := keep(s.Sayers(), func(e *screen.Element) bool {
		return !e.Role.IsField() && slices.ContainsFunc(m.Element.Labels(), func(l screen.Label) bool { return l.Kind == screen.Beside && l.Text == e.Label() })
	})
	if len(texts) == 0 {
		return m.Aim.Bounds
	}
	return slices.MinFunc(texts, func(a, b *screen.Element) int {
		return screen.Gap(a.Bounds, m.Aim.Bounds) - screen.Gap(b.Bounds, m.Aim.Bounds)
	}).Bounds
}
