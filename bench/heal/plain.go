package main

import (
	"math"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// The plain healer takes the best candidate that scores at least this.
const plainThreshold = 0.5

// plainHeal is the usual way to heal: it scores the lost element alone against every candidate.
func plainHeal(old *screen.Snapshot, target *screen.Element, now *screen.Snapshot) (best *screen.Element) {
	most := plainThreshold
	for _, e := range now.Elements {
		if score := similarity(old, target, now, e); score >= most && now.Present(e) {
			best, most = e, score
		}
	}
	return best
}

// similarity is the mean likeness of label, id, class and place, over those that either has.
func similarity(old *screen.Snapshot, a *screen.Element, now *screen.Snapshot, b *screen.Element) float64 {
	place := func(s *screen.Snapshot, e *screen.Element) (x, y float64) {
		middle := screen.Centre(e.Bounds)
		return float64(middle.X) / float64(max(s.Size.X, 1)), float64(middle.Y) / float64(max(s.Size.Y, 1))
	}
	ax, ay := place(old, a)
	bx, by := place(now, b)
	sum, weights := max(0, 1-math.Hypot(ax-bx, ay-by)), 2.0
	if a.Class == b.Class {
		sum++
	}
	for _, two := range [][2]string{{a.Label(), b.Label()}, {a.ID, b.ID}} {
		if two[0]+two[1] != "" {
			sum, weights = sum+2*words.Similarity(two[0], two[1]), weights+2
		}
	}
	return sum / weights
}
