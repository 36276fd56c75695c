package screen

import (
	"cmp"
	"iter"
	"slices"
)

const gridColumns, fewestGridRows, mostGridRows = 8, 24, 512

// layers answers "what is in front of this element here?" from a coarse grid, so that
// the cost of a screen grows with its size and not with its square.
type layers struct {
	size  Point
	rows  int
	cells [][]*Element // each from front to back
}

func newLayers(s *Snapshot) *layers {
	var fronts []*Element
	for _, e := range s.Elements {
		if !e.Shown.Empty() && e.Traits.Has(Opaque|Solid) {
			fronts = append(fronts, e)
		}
	}
	slices.SortFunc(fronts, func(a, b *Element) int {
		return cmp.Or(cmp.Compare(b.Layer, a.Layer), cmp.Compare(b.index, a.index))
	})
	rows := min(max(len(fronts)/8, fewestGridRows), mostGridRows)
	l := &layers{size: s.Size, rows: rows, cells: make([][]*Element, rows*gridColumns)}
	for _, e := range fronts {
		first, last := l.cell(e.Shown.Min), l.cell(e.Shown.Max.Sub(Point{X: 1, Y: 1}))
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				l.cells[y*gridColumns+x] = append(l.cells[y*gridColumns+x], e)
			}
		}
	}
	return l
}

func (l *layers) cell(p Point) Point {
	return Point{X: p.X * gridColumns / l.size.X, Y: p.Y * l.rows / l.size.Y}
}

// above yields what lies in front of e at a point on the screen, from front to back.
func (l *layers) above(e *Element, at Point) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		cell := l.cell(at)
		for _, other := range l.cells[cell.Y*gridColumns+cell.X] {
			if !other.inFrontOf(e) {
				return
			}
			if at.In(other.Shown) && !other.Holds(e) && !yield(other) {
				return
			}
		}
	}
}

// probes are nine points spread over a rectangle, the middle first.
func probes(r Rect) [9]Point {
	var points [9]Point
	for i, sixths := range [9]Point{{X: 3, Y: 3}, {X: 1, Y: 3}, {X: 5, Y: 3}, {X: 3, Y: 1}, {X: 3, Y: 5},
		{X: 1, Y: 1}, {X: 5, Y: 1}, {X: 1, Y: 5}, {X: 5, Y: 5}} {
		points[i] = Point{X: r.Min.X + r.Dx()*sixths.X/6, Y: r.Min.Y + r.Dy()*sixths.Y/6}
	}
	return points
}
