package locate

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/screen/screentest"
)

// checkLocators wants each locator of each listed element to find it and nothing else.
// It gives the number of elements that only a point names.
func checkLocators(t rapid.TB, name string, s *screen.Snapshot) (points int) {
	namer := NewNamer(s)
	for _, e := range s.Listed() {
		for _, target := range namer.Locators(e) {
			if target.Point != "" {
				points++
				if x, y, err := flow.ParsePoint(target.Point, s.Size.X, s.Size.Y); err != nil || !(screen.Point{X: x, Y: y}).In(e.Shown) {
					t.Errorf("%s: the point %s is not on %s (%v)", name, target.Point, e, err)
				}
			} else if m, one := (Finder{}).Find(s, target, Touch).One(); !one || m.Element != e {
				t.Errorf("%s: %s does not find just %s", name, target, e)
			}
		}
	}
	return points
}

func TestLocatorsOnRealCaptures(t *testing.T) {
	var files, elements, points int
	for path, s := range screentest.Captures(t) {
		files, elements, points = files+1, elements+len(s.Listed()), points+checkLocators(t, path, s)
	}
	if t.Logf("%d files, %d elements, %d named only by a point", files, elements, points); points*50 >= elements {
		t.Error("more than one element in fifty has only a point")
	}
}

func TestLocatorsAreTheMostStableFirst(t *testing.T) {
	s := screentest.Android(t, basket+`
Button 20,500,100,40 clickable #pay "Pay"`)
	for description, want := range map[string]string{
		"Pay":             `{id: pay} {label: Pay}`,
		"Remove in Plums": `{label: Remove, in: Plums} {label: Remove, type: button, index: 1}`,
	} {
		m, _ := Finder{}.Find(s, say(description), Touch).One()
		if got := strings.Trim(fmt.Sprint(NewNamer(s).Locators(m.Element)), "[]"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func drawNodes(t *rapid.T, depth int) []*screen.Node {
	texts := rapid.SampledFrom([]string{"", "", "", "Remove", "Pears", "pears", "a\nRemove", "删除", "12:30", "\ue000", " "})
	roles := rapid.SampledFrom([]screen.Role{"", "", "", screen.Button, screen.Input, screen.Switch, screen.Picker,
		screen.Heading, screen.Image, screen.Row, screen.List, screen.Bar, screen.Dialog, screen.Keyboard})
	traits := rapid.SampledFrom([]screen.Traits{0, 0, 0, screen.Clickable | screen.Solid, screen.Opaque, screen.Tinted | screen.Solid,
		screen.ScrollsY, screen.Confines, screen.Hidden, screen.Modal, screen.Pinned, screen.Fragment, screen.Disabled})
	length := rapid.SampledFrom([]int{40, 100, 200, 400, 0, 800, -40})
	nodes := make([]*screen.Node, rapid.IntRange(0, depth).Draw(t, "count"))
	for i := range nodes {
		left, top := length.Draw(t, "left")/2, length.Draw(t, "top")+40*i
		nodes[i] = &screen.Node{
			Role: roles.Draw(t, "role"), Text: texts.Draw(t, "text"), Description: texts.Draw(t, "description"),
			ID:     rapid.SampledFrom([]string{"", "", "pears", "row_1"}).Draw(t, "id"),
			Bounds: screen.Box(left, top, left+length.Draw(t, "width"), top+length.Draw(t, "height")),
			Traits: traits.Draw(t, "trait") | traits.Draw(t, "another"), Children: drawNodes(t, depth-1),
		}
	}
	return nodes
}

// The trees include empty ones, reversed bounds and screens of no size.
func TestAnyTreeCanBeSearchedAndNamed(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	sizes := rapid.SampledFrom([]screen.Point{{X: 400, Y: 800}, {X: 400, Y: 800}, {X: 400, Y: 800}, {}, {X: 1, Y: 1}, {X: -5, Y: 9}})
	phrase := rapid.SliceOfN(rapid.SampledFrom([]string{
		"the ", "last ", "Remove", "Pears", " in ", " below ", " button", " row", "->", "的", "第二", "行", `"`, "\xff",
	}), 1, 6)
	rapid.Check(t, func(t *rapid.T) {
		s := screen.New(&screen.Tree{Size: sizes.Draw(t, "size"), Roots: drawNodes(t, 5)})
		checkLocators(t, "generated", s)
		for _, e := range s.Elements {
			Describe(s, e)
		}
		s.Summary()
		s.Fingerprint()
		target := say(strings.Join(phrase.Draw(t, "description"), ""))
		for purpose := Touch; purpose <= Check; purpose++ {
			if reason, _ := (Finder{}).Miss(s, target, purpose); reason == "" {
				t.Errorf("%s has no explanation", target)
			}
		}
		_, seen := Finder{}.Seen(s, target)
		if _, traced := (Finder{}).Trace(s, target); seen && !traced {
			t.Errorf("%s is both seen and absent", target)
		}
	})
}
