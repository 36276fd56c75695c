package explore

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/sight"
	"github.com/artemis/artemis/internal/words"
)

const (
	// A drawing that never rests would have a model asked without end.
	mostPictures = 40
	// perceived tags a control that only a model saw, which the engine can find by its place alone.
	perceived = "perceived"
)

// drawing is a picture of a screen, with the controls that a model saw on it.
type drawing struct {
	picture  []byte
	controls map[screen.Point]string
}

// withPerceived adds to a screen that is largely drawn the controls that a model sees there
// and that OCR has not read. The model is asked once for each look of the drawing.
func (c *crawler) withPerceived(ctx context.Context, s *screen.Snapshot) *screen.Snapshot {
	a := c.options.Advisor
	surface := slices.IndexFunc(s.Listed(), func(e *screen.Element) bool {
		return e.Traits.Has(screen.Drawn) && 3*screen.Area(e.Shown) > screen.Area(s.Bounds())
	})
	if a == nil || a.Perceive == nil || surface < 0 {
		return s
	}
	picture, err := c.live.Picture(ctx)
	if err != nil {
		return s
	}
	known := slices.IndexFunc(c.drawings, func(d drawing) bool {
		differs, err := sight.Differs(d.picture, picture, s.Listed()[surface].Shown, s.Size)
		return !differs && err == nil
	})
	if known >= 0 {
		return withControls(s, s.Listed()[surface], c.drawings[known].controls)
	}
	if len(c.drawings) >= mostPictures {
		return s
	}
	controls, err := a.Perceive(ctx, a.Model, c.recordCall, s, picture)
	if err != nil {
		a.Perceive = nil
		c.note("The crawl went on with no model to look at drawings. %s", words.Sentence(err.Error()))
	}
	c.drawings = append(c.drawings, drawing{picture, controls})
	return withControls(s, s.Listed()[surface], controls)
}

// withControls lays them on a drawing.
func withControls(s *screen.Snapshot, surface *screen.Element, controls map[screen.Point]string) *screen.Snapshot {
	tree := *s.Tree
	tree.Roots = slices.Clone(s.Roots)
	reach := screen.Point{X: s.Size.X / 50, Y: s.Size.X / 50}
	for _, at := range slices.SortedFunc(maps.Keys(controls), func(a, b screen.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }) {
		bounds, name := screen.Rect{Min: at.Sub(reach), Max: at.Add(reach)}, words.Shorten(controls[at], 60)
		isRead := slices.ContainsFunc(s.Sayers(), func(e *screen.Element) bool {
			return e.Class == drawnWords && (e.Bounds.Overlaps(bounds) || words.Same(e.Label(), name))
		})
		if !isRead && words.HasLetter(name) {
			tree.Roots = append(tree.Roots, &screen.Node{Class: drawnWords, Tags: perceived, Text: name, Bounds: bounds, Layer: surface.Layer})
		}
	}
	return screen.New(&tree)
}
