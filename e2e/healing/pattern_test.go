package healing

import (
	"testing"

	"github.com/artemis/artemis/internal/trace"
)

func TestASpaceInAPatternTakesANoBreakSpace(t *testing.T) {
	prices := shop("text:9:41\u202fAM|text:5\u00a0€")
	scenario(t, "see", `[see: {matches: '\d:\d+\sAM'}, see: {matches: '\d €'}]`, func(f folder) { f.run(prices, trace.Passed) })
	scenario(t, "notSee", `[notSee: {matches: '\d\s€'}]`, func(f folder) { f.run(prices, trace.Failed) })
}

func TestAPatternThatAVariableBreaksProvesNoAbsence(t *testing.T) {
	scenario(t, "ours", "[notSee: {matches: '[${FROM}-z]'}]\nenv: {FROM: é}", func(f folder) { f.run(shop("Next"), trace.Error) })
}

func TestALoopDoesNotSeeWhatIsScrolledOut(t *testing.T) {
	scenario(t, "while", "[repeat: {while: Yew, steps: [tap: Alder]}]", func(f folder) {
		f.run(shop("Alder|Beech|Cedar|Elm|Fir|Hazel|Holly|Larch|Lime|Maple|Oak|Pine|Rowan|Spruce|Teak|Walnut|Willow|Yew"), trace.Passed)
	})
}
