package align

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/artemis/artemis/internal/screen"
)

func check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

// views draws a screen that is full of look-alikes: synonyms, twins, rows and shared ids.
func views(t *rapid.T, name string) []string {
	view := rapid.Custom(func(t *rapid.T) string {
		of := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "part") }
		return of("", "", "", "Pears>", "Plums>", "Order 7>") + of("", "", "link:", "input:", "switch:") +
			of("Next", "Continue", "Save", "Save changes", "Done", "Help", "Help centre", "City", "Town", "保存", "Groom", "") +
			of("#", "#", "#b1", "#b2", "#go", "#btn_go", "#save")
	})
	return rapid.SliceOfN(view, 2, 16).Draw(t, name)
}

func controls(s *screen.Snapshot) []*screen.Element {
	return slices.DeleteFunc(s.Contents(), func(e *screen.Element) bool { return !e.IsControl() })
}

func TestARemovedTargetNeverHeals(t *testing.T) {
	check(t, func(r *rapid.T) {
		all := views(r, "old")
		gone := rapid.IntRange(0, len(all)-1).Draw(r, "gone")
		old, _ := page(strings.Join(all, "|"))
		rest := slices.Delete(slices.Clone(all), gone, gone+1)
		if rapid.Bool().Draw(r, "shuffled") {
			rest = rapid.Permutation(rest).Draw(r, "rest")
		}
		now, _ := page(strings.Join(rest, "|"))
		if m := Find(request(t, old, controls(old)[gone], now)); m.Element != nil {
			r.Fatalf("%q, less %d, healed onto %v at %v: %s", all, gone, m.Element, m.Element.Bounds, m.Why)
		}
	})
}

func TestNoTwoElementsHealOntoOne(t *testing.T) {
	check(t, func(r *rapid.T) {
		before, after := views(r, "old"), views(r, "now")
		// Within this many, each entry describes all the other controls.
		before = before[:min(len(before), 11)]
		old, _ := page(strings.Join(before, "|"))
		now, _ := page(strings.Join(after, "|"))
		takenBy := map[*screen.Element]int{}
		for i, target := range controls(old) {
			m := Find(request(t, old, target, now))
			if other, taken := takenBy[m.Element]; taken && m.Element != nil {
				r.Fatalf("%d and %d of %q both healed onto %v of %q", other, i, before, m.Element, after)
			}
			takenBy[m.Element] = i
		}
	})
}
