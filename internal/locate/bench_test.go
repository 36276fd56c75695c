package locate

import (
	"fmt"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

const nodesInRow = 5

// catalogue is a list whose rows each have a picture, a name, a price and a Remove button.
// The screen shows ten rows, or with fits all of them.
func catalogue(nodes int, fits bool) *screen.Tree {
	const width, height = 1080, 200
	rows := nodes / nodesInRow
	tree := &screen.Tree{Platform: screen.Android, Size: screen.Point{X: width, Y: 10 * height}, Whole: true}
	if fits {
		tree.Size.Y = rows * height
	}
	list := &screen.Node{Class: "RecyclerView", Role: screen.List, Bounds: screen.Rect{Max: tree.Size}, Traits: screen.ScrollsY}
	const touchable = screen.Clickable | screen.Solid | screen.Opaque
	for i := range rows {
		box := func(left, right int) screen.Rect { return screen.Box(left, i*height+20, right, (i+1)*height-20) }
		list.Children = append(list.Children, &screen.Node{
			Class: "LinearLayout", Role: screen.Row, Bounds: screen.Box(0, i*height, width, (i+1)*height), Traits: touchable,
			Children: []*screen.Node{
				{Class: "ImageView", Role: screen.Image, ID: "picture", Bounds: box(0, 160)},
				{Class: "TextView", ID: "name", Text: fmt.Sprintf("Product %d", i), Bounds: box(180, 600)},
				{Class: "TextView", ID: "price", Text: fmt.Sprintf("$%d.99", i), Bounds: box(620, 800)},
				{Class: "Button", Role: screen.Button, ID: "remove", Text: "Remove", Bounds: box(820, 1060), Traits: touchable},
			},
		})
	}
	tree.Roots = []*screen.Node{list}
	return tree
}

func eachCatalogue(b *testing.B, name string, work func(*testing.B, *screen.Tree)) {
	for _, layout := range []string{"scrolled", "onscreen"} {
		for _, nodes := range []int{500, 5000} {
			tree := catalogue(nodes, layout == "onscreen")
			b.Run(fmt.Sprintf("%s/%s/%d", name, layout, nodes), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					work(b, tree)
				}
			})
		}
	}
}

func BenchmarkSnapshotAndLocate(b *testing.B) {
	for _, c := range []struct {
		name    string
		target  flow.Target
		matches int
	}{
		{"label", flow.Target{Label: "Product 77"}, 1},
		{"description", flow.Target{Description: "the Remove button in the Product 77 row"}, 1},
		{"in", flow.Target{Label: "Remove", In: "Product 77"}, 1},
		{"relation", flow.Target{Label: "Remove", RightOf: &flow.Target{Label: "Product 77"}}, 1},
		{"manyAnchors", flow.Target{ID: "price", LeftOf: &flow.Target{Label: "Remove"}, Index: new(7)}, 1},
		{"miss", flow.Target{Description: "the Checkout button at the bottom of the page"}, 0},
	} {
		eachCatalogue(b, c.name, func(b *testing.B, tree *screen.Tree) {
			if got := (Finder{}).Find(screen.New(tree), c.target, Touch).Matches; len(got) != c.matches {
				b.Fatalf("%d matches", len(got))
			}
		})
	}
}

// Each of these includes making the snapshots.
func BenchmarkWholeScreen(b *testing.B) {
	eachCatalogue(b, "Compare", func(_ *testing.B, tree *screen.Tree) { screen.Compare(screen.New(tree), screen.New(tree)) })
	eachCatalogue(b, "Contents", func(_ *testing.B, tree *screen.Tree) { screen.New(tree).Contents() })
	eachCatalogue(b, "Summary", func(_ *testing.B, tree *screen.Tree) { screen.New(tree).Summary() })
	eachCatalogue(b, "Fingerprint", func(_ *testing.B, tree *screen.Tree) { screen.New(tree).Fingerprint() })
	eachCatalogue(b, "Twin", func(_ *testing.B, tree *screen.Tree) {
		s := screen.New(tree)
		for _, e := range s.Elements {
			s.Twin(e)
		}
	})
	eachCatalogue(b, "Locators", func(_ *testing.B, tree *screen.Tree) {
		s := screen.New(tree)
		namer := NewNamer(s)
		for _, e := range s.Listed() {
			namer.Locators(e)
		}
	})
	eachCatalogue(b, "Miss", func(_ *testing.B, tree *screen.Tree) {
		Finder{}.Miss(screen.New(tree), flow.Target{Description: "the Checkout button"}, Touch)
	})
}
