package guided

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// withoutDetours drops what a stage did not need: a scroll before a step that scrolls by
// itself, a touch that changed nothing, and a round of screens that came back to where it began.
func withoutDetours(deeds []*deed) []*deed {
	var kept []*deed
	for i := 0; i < len(deeds); i++ {
		d, isLast := deeds[i], i == len(deeds)-1
		switch back := roundTrip(deeds[i:]); {
		case back > 0 && i+back < len(deeds):
			i += back - 1
		case d.Action == flow.Scroll && !isLast && (deeds[i+1].Action == flow.Scroll || needsElement(deeds[i+1].Step)) && !d.stated:
		case d.touches() && !isLast && !d.stated && d.element != nil && unchanged(d.seen, d.after):
		default:
			kept = append(kept, d)
		}
	}
	return kept
}

// roundTrip counts the deeds that only go from screen to screen and end where the first began, or gives 0.
func roundTrip(deeds []*deed) int {
	end := slices.IndexFunc(deeds, func(d *deed) bool {
		onlyLeads := d.Action == flow.Back || d.Action == flow.Tap && !senses(wordsOf(d.Target.Label)).has(commits|submits) && d.harm == words.None
		return !onlyLeads || samePage(d.seen, d.after) || len(d.after.Passing) > 0
	})
	if end < 0 {
		end = len(deeds)
	}
	for n := end; n >= 2; n-- {
		if unchanged(deeds[0].seen, deeds[n-1].after) {
			return n
		}
	}
	return 0
}
