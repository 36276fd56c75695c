package hierarchy

import (
	"fmt"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// document is a hierarchy as it was written, before any meaning is given to it.
type document struct {
	platform  screen.Platform
	roots     []*view
	size      screen.Point // as it states, or zero
	depth     int
	count     int
	truncated bool
}

// view is a node together with the facts that only this package needs.
type view struct {
	screen.Node
	kids []*view

	app       string // package or bundle id
	order     int    // Android's drawing order among siblings, from 1; 0 when unknown
	window    int    // Android's window id, which grows with each new window
	problem   string // the error that an Android field shows
	hintState answer // whether an Android field shows its hint
	scrolls   bool   // by the platform's word
	heading   bool   // by the platform's word
	iosTraits string

	lift     lift
	isTitle  bool // names the screen
	contents contents
}

// answer is a flag that a hierarchy may leave out.
type answer uint8

const (
	unstated answer = iota
	yes
	no
)

// admit counts a view at the given depth, from 1, against the limits.
func (d *document) admit(depth int) error {
	d.count++
	d.depth = max(d.depth, depth)
	switch {
	case depth > MaxDepth:
		return fmt.Errorf("%w: the limit is %d levels", ErrTooLarge, MaxDepth)
	case d.count > MaxNodes:
		return fmt.Errorf("%w: the limit is %d nodes", ErrTooLarge, MaxNodes)
	}
	return nil
}

// screenSize is the least size that holds the windows. The size that Android states leaves
// out the system bars, which a window may lie under.
func (d *document) screenSize() screen.Point {
	size := d.size
	for _, root := range d.roots {
		root.walk(func(v *view) bool {
			if v.Bounds.Empty() {
				return true
			}
			size.X, size.Y = max(size.X, v.Bounds.Max.X), max(size.Y, v.Bounds.Max.Y)
			return false
		})
	}
	return size
}

// isEmpty reports whether no view has a place on the screen, as when a read fails without saying so.
func (d *document) isEmpty() bool {
	top := view{kids: d.roots}
	return top.find(func(v *view) bool { return !v.Bounds.Empty() }) == nil
}

func (v *view) set(trait screen.Traits, on bool) {
	if on {
		v.Traits |= trait
	} else {
		v.Traits &^= trait
	}
}

// walk visits v and, for as long as visit says to go in, its descendants.
func (v *view) walk(visit func(*view) bool) {
	if visit(v) {
		for _, kid := range v.kids {
			kid.walk(visit)
		}
	}
}

// find gives the first of v and its descendants that matches, or nil.
func (v *view) find(matches func(*view) bool) *view {
	if matches(v) {
		return v
	}
	for _, kid := range v.kids {
		if found := kid.find(matches); found != nil {
			return found
		}
	}
	return nil
}

func (v *view) showsText() bool { return v.Text != "" && !v.Traits.Has(screen.Hidden) }

func (v *view) takesTouches() bool { return v.Traits.Has(screen.Clickable) || v.Role.IsControl() }

// scrollAxis tells which way a container scrolls from how its items are laid out.
func (v *view) scrollAxis() screen.Traits {
	for len(v.kids) == 1 {
		v = v.kids[0]
	}
	var first *view
	axis := screen.ScrollsY
	for _, kid := range v.kids {
		switch {
		case kid.Bounds.Empty() || isScrollBar(kid):
		case first == nil:
			first = kid
		case !screen.SameLine(first.Bounds, kid.Bounds):
			return screen.ScrollsY
		case kid.Bounds.Min.X >= first.Bounds.Max.X:
			axis = screen.ScrollsX
		}
	}
	return axis
}

// isScrollBar knows the indicators that iOS lists among a container's items.
func isScrollBar(v *view) bool {
	return v.Class == iosPrefix+"Other" && strings.HasSuffix(v.Value, "%") &&
		(v.Traits.Has(screen.Hidden) || contains(v.Description, "scroll bar", "滚动条", "捲軸", "スクロールバー"))
}

// squarish reports whether r has the shape of an icon rather than of a line of text.
func squarish(r screen.Rect) bool { return r.Dx()*2 <= r.Dy()*3 && r.Dy()*2 <= r.Dx()*3 }

// fills reports whether r takes up at least percent of whole.
func fills(r, whole screen.Rect, percent int) bool {
	return screen.Area(r.Intersect(whole))*100 >= screen.Area(whole)*percent
}

// nodes links the views' nodes into a tree.
func nodes(views []*view) []*screen.Node {
	if len(views) == 0 {
		return nil
	}
	linked := make([]*screen.Node, len(views))
	for i, v := range views {
		v.Children = nodes(v.kids)
		linked[i] = &v.Node
	}
	return linked
}
