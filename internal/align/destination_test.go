package align

import (
	"testing"

	"github.com/artemis/artemis/internal/screen"
)

func TestAllWidensADeedAndNotAPlace(t *testing.T) {
	for _, c := range []struct {
		label, led, relabelled string
		heals                  bool
	}{
		{"Reviews", "heading:Customer reviews", "All reviews", true},
		{"All recipes", "heading:All recipes", "Recipes", true},
		{"评价", "heading:用户评价", "全部评价", true},
		{"Reviews", "heading:Customer reviews", "Other reviews", false},
		{"Reviews", "heading:Thank you", "All reviews", false},
		{"Reviews", "heading:Reviews|Reviews", "All reviews", false},
		{"Archive", "heading:Archive", "Archive all", false},
		{"Purge", "heading:Purge", "Purge all", false},
		{"作废", "heading:作废成功", "全部作废", false},
		{"作废", "heading:确认作废", "全部作废", false},
	} {
		old, target := page("heading:Lamp|*" + c.label + "#go|Help")
		after, _ := page(c.led)
		now, _ := page("heading:Lamp|" + c.relabelled + "#go|Help")
		r := request(t, old, target, now)
		r.Recorded.Opens = Opens(c.label, after, screen.Compare(old, after))
		if m := Find(r); (m.Element != nil) != c.heals || m.Band == Sure {
			t.Errorf("%q, which led to %q, as %q: %s: %s", c.label, c.led, c.relabelled, m.Band, m.Why)
		}
	}
}
