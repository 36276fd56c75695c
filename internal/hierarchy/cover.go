package hierarchy

import (
	"slices"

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
	controls screen.Rect // around all that takes touches
	keyboard bool
}

// survey fills in the contents of v and its descendants.
func survey(v *view, whole screen.Rect) {
	c := &v.contents
	for _, kid := range v.kids {
		survey(kid, whole)
		c.ink = c.ink.Union(kid.contents.ink)
		c.body = c.body.Union(kid.contents.body)
		c.controls = c.controls.Union(kid.contents.controls)
		c.keyboard = c.keyboard || kid.contents.keyboard
		if kid.lift >= dialog && !kid.contents.ink.Empty() && isIOS(v) {
			v.lift = max(v.lift, kid.lift)
		}
	}
	liftStrips(v)
	if shown := v.Bounds.Intersect(whole); !v.Traits.Has(screen.Hidden) && !shown.Empty() {
		c.add(v, shown)
	}
	if v.Role == screen.Bar || v.Role == screen.Toast || v.Role == screen.Tab {
		c.body = screen.Rect{}
	}
}

func isIOS(v *view) bool { return v.iosType() != v.Class }

func (c *contents) add(v *view, shown screen.Rect) {
	// Flutter and iOS give the words of a leaf as its description, as others do for an icon.
	described := v.Description != "" && len(v.kids) == 0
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
	if v.takesTouches() {
		c.controls = c.controls.Union(shown)
	}
	c.keyboard = c.keyboard || v.Role == screen.Keyboard
}

// liftStrips puts a header in front of the bare scrolling content that runs beneath it.
func liftStrips(v *view) {
	at := slices.IndexFunc(v.kids, func(kid *view) bool { return isScroller(kid) && fills(kid.Bounds, v.Bounds, 50) })
	for _, kid := range v.kids[:max(at, 0)] {
		if kid.lift == level && kid.Bounds.Dy()*4 <= v.Bounds.Dy() && kid.Bounds.Overlaps(v.kids[at].Bounds) && at == len(v.kids)-1 {
			kid.lift = bar
		}
	}
}

func isScroller(v *view) bool {
	for !v.clips && !v.Traits.Has(screen.ScrollsY) {
		if len(v.kids) != 1 {
			return false
		}
		v = v.kids[0]
	}
	return true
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
	var beneath contents
	for _, kid := range paintOrder(v) {
		markCover(kid, whole, isWidget && (composed || kid.Bounds.Overlaps(beneath.ink)))
		if isCardOverlay(kid, beneath, whole) {
			kid.Traits &^= screen.Opaque
			kid.set(screen.Solid, beneath.controls.Overlaps(kid.Bounds) && kid.order > 0)
		}
		beneath.ink = beneath.ink.Union(kid.contents.ink)
		beneath.controls = beneath.controls.Union(kid.contents.controls)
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
	case composed:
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
// It stops no touch that is meant for the card's texts: taking those is its job.
func isCardOverlay(v *view, beneath contents, whole screen.Rect) bool {
	if !v.takesTouches() || v.Role.IsField() || !v.Bounds.Overlaps(beneath.ink) || fills(v.Bounds, whole, scrimShare) {
		return false
	}
	bare := len(v.kids) == 0 && v.Text == ""
	return v.contents.ink.Empty() || bare && (v.Role == "" || fills(v.Bounds, beneath.ink, 80))
}
