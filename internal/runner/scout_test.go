package runner

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

func titledScreen(title string) *screen.Snapshot {
	return screen.New(&screen.Tree{Size: screen.Point{X: 400, Y: 800}, Roots: []*screen.Node{{Bounds: screen.Box(0, 0, 400, 800), Children: []*screen.Node{
		{Role: screen.Heading, Text: title, Bounds: screen.Box(0, 0, 400, 50)},
		{Role: screen.Tab, Text: "Account", Traits: screen.Clickable, Bounds: screen.Box(0, 750, 100, 800)},
	}}}})
}

func TestADetourDoesNotLeanOnWhereTheSearchHasBeen(t *testing.T) {
	stepOf := func(label string) flow.Step {
		if label == "back" {
			return flow.Step{Action: flow.Back}
		}
		return flow.Step{Action: flow.Tap, Target: &flow.Target{Description: label}}
	}
	for _, c := range []struct{ search, way, want string }{
		{"Home Search Results Home Home back Results Filters Filters", "back Filters", "tap: Search, tap: Filters"},
		{"Item back List Filters Filters", "back Filters", "back, tap: Filters"},
		{"Home Search Results Account Me About About", "Search Account About", "tap: Account, tap: About"},
	} {
		s, walk := &scout{run: &run{}}, strings.Fields(c.search) // screens, with a step between each two
		for i := 1; i < len(walk); i += 2 {
			s.taken = append(s.taken, stride{lock.Resolved{Step: stepOf(walk[i])}, titledScreen(walk[i-1]), titledScreen(walk[i+1])})
		}
		var way []flow.Step
		for label := range strings.FieldsSeq(c.way) {
			way = append(way, stepOf(label))
		}
		var got []string
		for _, one := range s.detour(way) {
			got = append(got, one.Step.String())
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("after %q the detour is %q, want %q", c.search, got, c.want)
		}
	}
}
