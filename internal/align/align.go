// Package align finds where a recorded element went on a screen that has changed. It matches
// the whole recorded screen to the present one, one to one, so that what is still itself is
// never taken for what is lost. It does no I/O.
package align

import (
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// Band says how far a match can be trusted.
type Band int

// The bands.
const (
	Unsure Band = iota // there is no match
	Likely             // act only if the recorded effect can confirm it
	Sure
)

func (b Band) String() string { return [...]string{"unsure", "likely", "sure"}[b] }

// Request asks where the element of an entry is now.
type Request struct {
	Recorded *lock.Entry
	Screen   *screen.Snapshot
	// Veil marks the present screen the way the recorded one was.
	Veil *lock.Veil
	// Eligible holds the keys that never heal, such as the row and the states. Nil allows all.
	Eligible func(*screen.Element) bool
}

// Match is the answer to a Request.
type Match struct {
	// Element is nil when the band is Unsure.
	Element *screen.Element
	// Confidence is below 0.5 when Unsure, and from 0.8 when Sure. It ranks; it is no probability.
	Confidence float64
	Band       Band
	// Why is one sentence: what stayed and what changed, or why there is no match.
	Why string
	// Translated is set when the screen is in another language than the recorded one.
	Translated bool
	// Near has the unclaimed near misses, best first.
	Near []*screen.Element
	// Possible has the unclaimed elements that nothing rules out and that only lack evidence. It is
	// empty when the target had a match that was refused, as in a tie.
	Possible []*screen.Element
}

// Find gives the element that is the recorded one, or says why none is.
func Find(r Request) Match {
	if r.Recorded == nil || r.Recorded.Element == nil {
		return Match{Why: "No element was recorded for this step."}
	}
	a := newAlignment(r)
	a.anchor()
	a.survey()
	return a.decide(a.pairRest())
}
