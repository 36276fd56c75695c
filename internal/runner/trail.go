package runner

import (
	"slices"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

const longestTrail = 400

// Trail is where a case went. It is made of reads that its steps needed anyway, and may show secrets.
type Trail struct {
	Footprints []Footprint
	// Cut is set when the case was too long for all of it to be kept.
	Cut bool
}

// Footprint is a screen on which a step passed.
type Footprint struct {
	Screen *screen.Snapshot
	// Action is "" for a step that only looked.
	Action flow.Action
	// Element is what the step used, or nil.
	Element *trace.Element
	// Varies is set when the screen is titled by a variable's value, and so may be another on each run.
	Varies bool
}

// tread adds a step to the trail.
func (r *run) tread(action flow.Action, outcome engine.Outcome) {
	if !r.KeepsTrail || !outcome.Verdict.Green() {
		return
	}
	before, now := r.engine.Around()
	footprint := Footprint{Screen: now, Element: outcome.Element}
	if outcome.Acted {
		footprint.Screen, footprint.Action = before, action
	}
	footprint.Varies = footprint.Screen != nil && slices.ContainsFunc(footprint.Screen.Titles(), r.veil.HasVariable)
	if r.trail.Cut = len(r.trail.Footprints) == longestTrail; !r.trail.Cut {
		r.trail.Footprints = append(r.trail.Footprints, footprint)
	}
}
