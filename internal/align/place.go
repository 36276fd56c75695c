package align

import (
	"cmp"
	"math"
	"slices"

	"github.com/artemis/artemis/internal/screen"
)

// slot is a place in the reading order: between two anchors, given as recorded items.
type slot struct {
	after, before *item
	rank, of      int // among the items of its kind in that gap
}

func assignSlots(items []*item, counts func(*item) bool) {
	ordered := slices.DeleteFunc(readingOrder(items), func(it *item) bool { return it.partner == nil && !counts(it) })
	var after *item
	var gap []*item
	closeGap := func(before *item) {
		var sizes [chosen + 1]int
		for _, it := range gap {
			it.slot = slot{after: after, before: before, rank: sizes[it.kind()]}
			sizes[it.kind()]++
		}
		for _, it := range gap {
			it.slot.of = sizes[it.kind()]
		}
		after, gap = before, nil
	}
	for _, it := range ordered {
		switch {
		case it.partner == nil:
			gap = append(gap, it)
		case it.element == nil:
			closeGap(it)
		default:
			closeGap(it.partner)
		}
	}
	closeGap(nil)
}

// readingOrder sorts by line, and within a line from left to right.
func readingOrder(items []*item) []*item {
	ordered := slices.Clone(items)
	slices.SortStableFunc(ordered, func(a, b *item) int { return cmp.Compare(a.y, b.y) })
	for start, end := 0, 0; start < len(ordered); start = end {
		first := ordered[start].bounds
		level := func(r screen.Rect) bool {
			return (screen.Centre(r).Y-screen.Centre(first).Y)*2 < min(r.Dy(), first.Dy())
		}
		for end = start + 1; end < len(ordered) && level(ordered[end].bounds); {
			end++
		}
		slices.SortStableFunc(ordered[start:end], func(a, b *item) int { return cmp.Compare(a.x, b.x) })
	}
	return ordered
}

// order scores, from 0 to 1, how far two items have the same neighbours.
func order(old, now *item) float64 {
	was, is := old.slot, now.slot
	after, before := was.after != nil && was.after == is.after, was.before != nil && was.before == is.before
	switch {
	case is.of == 0:
		return 0
	case was == is:
		return 1
	case after && before, after && was.rank == is.rank, before && was.of-was.rank == is.of-is.rank:
		return 0.6
	case after, before:
		return 0.3
	}
	return 0
}

// Further off than this share of the screen's width, nearness says nothing.
const reach = 0.35

// nearness scores, from 0 to 1, how close an item is to where the recorded one would be: in
// its old place, or moved along with one of its neighbours.
func nearness(old, now *item) float64 {
	distance := math.Hypot(now.x-old.x, now.y-old.y)
	for _, anchor := range [...]*item{old.slot.after, old.slot.before} {
		if anchor != nil {
			distance = min(distance, math.Hypot(now.x-anchor.partner.x-(old.x-anchor.x), now.y-anchor.partner.y-(old.y-anchor.y)))
		}
	}
	return max(0, 1-distance/reach)
}

// sameShape reports whether two items are of about one size, for their screens.
func sameShape(old, now *item) bool {
	about := func(was, is int) bool {
		a, b := float64(was)/old.width, float64(is)/now.width
		return min(a, b) >= 0.7*max(a, b)
	}
	return about(old.bounds.Dx(), now.bounds.Dx()) && about(old.bounds.Dy(), now.bounds.Dy())
}
