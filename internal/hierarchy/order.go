package hierarchy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// lift puts a view in front of its siblings where the hierarchy gives no drawing order.
// Both platforms then list views more by their position than by their depth.
type lift uint8

const (
	level lift = iota
	bar
	dialog
	keyboard
	systemWindow
)

// makeDialog marks a modal window. It is one dialog, whatever panels it is built from.
func makeDialog(v *view) {
	v.walk(func(d *view) bool {
		if d.Role == screen.Dialog {
			d.Role = ""
			d.Traits &^= screen.Modal
		}
		d.isTitle = false
		return true
	})
	v.Role, v.lift = screen.Dialog, dialog
	v.Traits = v.Traits&^screen.Clickable | screen.Modal
}

// makeKeyboard drops the keys, which are no part of the app.
func makeKeyboard(v *view) {
	v.Role, v.kids, v.lift = screen.Keyboard, nil, keyboard
}

// dropStatus empties a status bar, whose clock and notification icons are no part of the app.
func dropStatus(v *view, whole screen.Rect) {
	if v.Bounds.Max.Y*12 <= whole.Dy() && v.find((*view).takesTouches) == nil {
		v.kids = nil
	}
}

// liftFloating raises those children of v that are known to float: a header over bare
// scrolling content, a floating button, and on iOS what holds an alert or the keyboard.
func liftFloating(v *view, whole screen.Rect) {
	if len(v.kids) == 0 {
		return
	}
	last := v.kids[len(v.kids)-1]
	overContent := len(v.kids) > 1 && fills(last.Bounds, v.Bounds, 50) && isScroller(last)
	for _, kid := range v.kids {
		isHeader := overContent && kid.Bounds.Dy()*4 <= v.Bounds.Dy() && kid.Bounds.Overlaps(last.Bounds)
		if isHeader || len(v.kids) > 1 && isFloatingButton(kid, whole) {
			kid.lift = max(kid.lift, bar)
		}
		if kid.lift >= dialog && !kid.contents.ink.Empty() && strings.HasPrefix(v.Class, iosPrefix) {
			v.lift = max(v.lift, kid.lift)
		}
	}
}

func isScroller(v *view) bool {
	for !v.Traits.Has(screen.Confines | screen.ScrollsY) {
		if len(v.kids) != 1 {
			return false
		}
		v = v.kids[0]
	}
	return true
}

// isFloatingButton reports whether v is one, or holds nothing else.
func isFloatingButton(v *view, whole screen.Rect) bool {
	for len(v.kids) == 1 && !v.takesTouches() {
		v = v.kids[0]
	}
	named := v.ID == "fab" || strings.HasPrefix(v.ID, "fab_") || hasSuffix(v.ID, "_fab", "Fab") || hasSuffix(v.Class, "FloatingActionButton")
	return named && v.takesTouches() && !fills(v.Bounds, whole, 5)
}

// painter numbers the views from back to front.
type painter struct {
	layer int
	title *view // of the screen, while nothing has been painted over it
}

// stack works out what lies over what: Layer, Clip, Opaque and Solid, and the screen's title.
func stack(windows []*view, tree *screen.Tree) {
	whole := screen.Rect{Max: tree.Size}
	for _, w := range windows {
		survey(w, whole)
		confine(w, whole, false)
	}
	var p painter
	for _, w := range windows {
		markCover(w, whole, false)
		p.paint(w)
	}
	if p.title != nil {
		tree.Title = p.title.Text
	}
}

func (p *painter) paint(v *view) {
	p.layer++
	v.Layer = p.layer
	if p.title != nil && (isModal(v) || v.Traits.Has(screen.Opaque) && p.title.Bounds.In(v.Bounds)) {
		p.title = nil
	}
	if v.isTitle && (p.title == nil || v.Bounds.Min.Y < p.title.Bounds.Max.Y) && !v.contents.ink.Empty() {
		p.title = v
	}
	for _, kid := range paintOrder(v) {
		p.paint(kid)
	}
}

// paintOrder gives the children of v from back to front.
func paintOrder(v *view) []*view {
	compare := func(a, b *view) int { return cmp.Compare(a.lift, b.lift) }
	if !slices.ContainsFunc(v.kids, func(kid *view) bool { return kid.order <= 0 }) {
		compare = func(a, b *view) int { return cmp.Compare(a.order, b.order) }
	}
	if slices.IsSortedFunc(v.kids, compare) {
		return v.kids
	}
	return slices.SortedStableFunc(slices.Values(v.kids), compare)
}

// confine sets Clip on the views that stick out of a scroll container with nothing to
// scroll to. Clipping by the containers that do scroll needs no telling.
func confine(v *view, clip screen.Rect, untold bool) {
	if untold && !v.Bounds.In(clip) {
		own := clip
		v.Clip = &own
	}
	if v.Traits.Has(screen.Confines | screen.ScrollsX | screen.ScrollsY) {
		clip, untold = clip.Intersect(v.Bounds), untold || v.Traits.Has(screen.Confines)
	}
	for _, kid := range v.kids {
		confine(kid, clip, untold)
	}
}
