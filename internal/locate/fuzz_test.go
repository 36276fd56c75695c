package locate

import (
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen/screentest"
)

// No description finds what a person cannot see, and every miss has a reason.
func FuzzDescription(f *testing.F) {
	for _, seed := range []string{"the second Open button below Home", "登录页->“Wi-Fi”右边的第2个开关", "Finish", "the last field in the Cart (2) row"} {
		f.Add(seed)
	}
	s := screentest.Android(f, selectorScreen)
	f.Fuzz(func(t *testing.T, description string) {
		target := flow.Target{Description: description}
		Finder{}.FindSynonym(s, target, Touch)
		Finder{}.Trace(s, target)
		if sighting, seen := (Finder{}).Seen(s, target); seen && sighting.Element.ID == "finish" {
			t.Error("it is seen outside its scroller")
		}
		if reason, _ := (Finder{}).Miss(s, target, Touch); reason == "" {
			t.Error("a miss has no reason")
		}
	})
}
