package hierarchy

import (
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// A native tree says nothing of backgrounds or opacity, so what hides what is judged from
// what a view holds and whether it takes touches. These are shares of the screen, in percent.
const (
	widgetShare = 25 // below it a view is a card, bar or control, and no page
	scrimShare  = 80 // from it on, an empty view that takes touches shuts off the page
)

// contents sums up a view and its descendants, as far as they are on screen.
type contents struct {
	ink      screen.Rect // around all that is drawn
	body     screen.Rect // around the text and fields, leaving out what floats: bars, toasts, icons
	vacancy  screen.Rect // around the lists that show nothing
	keyboard bool
}

// survey fills in the contents of v and its descendants.
func survey(v *view, whole screen.Rect) {
	c := &v.contents
	for _, kid := range v.kids {
		survey(kid, whole)
		c.ink = c.ink.Union(kid.contents.ink)
		c.body = c.body.Union(kid.contents.body)
		c.keyboard = c.keyboard || kid.contents.keyboard
		c.vacancy = c.vacancy.Union(kid.contents.vacancy)
	}
	liftFloating(v, whole)
	if shown := v.Bounds.Intersect(whole); !v.Traits.Has(screen.Hidden) && !shown.Empty() {
		c.add(v, shown, fills(shown, whole, widgetShare))
	}
	if v.Role == screen.Bar || v.Role == screen.Toast || v.Role == screen.Tab {
		c.body = screen.Rect{}
	}
}

func (c *contents) add(v *view, shown screen.Rect, large bool) {
	// Flutter and iOS give the words of a leaf as its description, as others do for an icon.
	// A large leaf with a description is a stand-in for screen readers, and draws nothing.
	described := v.Description != "" && len(v.kids) == 0 && !large
	wordy := v.Text != "" || v.Role.IsField() || described && v.Role != screen.Image && !squarish(v.Bounds)
	floating := v.takesTouches() && !v.Role.IsField() && squarish(v.Bounds) && len(v.kids) == 0
	blindPage := v.Traits.Has(screen.Drawn) && hasSuffix(v.Class, "WebView")
	if wordy && !floating || blindPage {
		c.body = c.body.Union(shown)
	}
	if wordy || described || v.Traits.Has(screen.Drawn) || v.Role.IsControl() ||
		v.Role == screen.Image || v.Role == screen.Spinner || v.Role == screen.Keyboard {
		c.ink = c.ink.Union(shown)
	}
	if v.Role == screen.List && c.ink.Empty() {
		c.vacancy = c.vacancy.Union(shown)
	}
	c.keyboard = c.keyboard || v.Role == screen.Keyboard
}

// markCover sets Opaque and Solid on v and its descendants. composed is set on the parts of
// a widget that lie over its other parts, which is by design and hides nothing.
func markCover(v *view, whole screen.Rect, composed bool) {
	c := v.contents
	switch {
	case v.Traits.Has(screen.Hidden) && c.ink.Empty():
		v.Traits &^= screen.Modal | screen.Opaque | screen.Solid
	case isModal(v) || v.Role == screen.Keyboard || v.Role == screen.Toast || hides(v, whole, composed):
		v.Traits |= screen.Opaque | screen.Solid
	case v.takesTouches():
		v.Traits |= screen.Solid
	}
	isWidget := !fills(v.Bounds, whole, widgetShare) || v.Role == screen.Row
	var beneath, vacancy screen.Rect
	for _, kid := range paintOrder(v) {
		markCover(kid, whole, isWidget && (composed || kid.Bounds.Overlaps(beneath)))
		if isCardOverlay(kid, beneath, whole) {
			kid.Traits &^= screen.Opaque
		}
		if isEmptyState(kid, vacancy) {
			kid.Traits &^= screen.Opaque | screen.Solid
		}
		beneath, vacancy = beneath.Union(kid.contents.ink), vacancy.Union(kid.contents.vacancy)
	}
}

// hides reports whether v is taken to have a background.
func hides(v *view, whole screen.Rect, composed bool) bool {
	c := v.contents
	switch {
	case c.keyboard || v.Role.IsField(): // a field's label floats within it
		return false
	case v.takesTouches():
		return fills(v.Bounds, whole, scrimShare) || !c.body.Empty() || !composed && !c.ink.Empty()
	case composed || holdsOneBar(v, whole):
		return false
	case !fills(v.Bounds, whole, 50) && c.ink.Dy()*4 < v.Bounds.Dy(): // mostly room to move in
		return false
	case !fills(v.Bounds, whole, widgetShare):
		// A line of text alone is often as wide as the bar that it shares with buttons.
		return len(v.kids) > 0 && (v.Role == screen.Bar && !c.ink.Empty() || !c.body.Empty())
	}
	// A page has words of its own above the place of bottom bars and floating buttons.
	shown := v.Bounds.Intersect(whole)
	return !c.body.Empty() && c.body.Min.Y < shown.Min.Y+shown.Dy()*3/4
}

// isCardOverlay reports whether v is a see-through view laid over a card to take its taps.
func isCardOverlay(v *view, beneath, whole screen.Rect) bool {
	if !v.takesTouches() || v.Role.IsField() || !v.Bounds.Overlaps(beneath) || fills(v.Bounds, whole, scrimShare) {
		return false
	}
	bare := len(v.kids) == 0 && v.Text == ""
	return v.contents.ink.Empty() || bare && (v.Role == "" || fills(v.Bounds, beneath, 80))
}

// holdsOneBar reports whether a large view is only a frame around one header.
func holdsOneBar(v *view, whole screen.Rect) bool {
	inner := v
	for len(inner.kids) == 1 && fills(inner.Bounds, whole, widgetShare) {
		inner = inner.kids[0]
	}
	if inner == v || len(inner.kids) == 0 || inner.Role != "" {
		return false
	}
	return inner.Bounds.Dx() >= v.Bounds.Dx() && inner.Bounds.Max.Y <= v.Bounds.Min.Y+v.Bounds.Dy()/4 &&
		countDrawn(inner) > 2
}

func countDrawn(v *view) (count int) {
	v.walk(func(d *view) bool {
		if len(d.kids) == 0 && !d.contents.ink.Empty() {
			count++
		}
		return true
	})
	return count
}

// isEmptyState reports whether v is the notice that stands in the middle of a list with no items.
// Its layout often spans the toolbar too.
func isEmptyState(v *view, vacancy screen.Rect) bool {
	ink := v.contents.ink
	if ink.Empty() || v.takesTouches() || v.Role != "" {
		return false
	}
	offCentre := screen.Centre(ink).Y - screen.Centre(v.Bounds).Y
	centred := max(offCentre, -offCentre)*8 < v.Bounds.Dy() && ink.Dy()*2 < v.Bounds.Dy()
	return centred && (ink.In(vacancy) || strings.Contains(strings.ToLower(v.ID), "empty"))
}
