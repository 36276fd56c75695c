package screen

import "slices"

// assignSight works out what a person sees: first by geometry, then by what lies in front.
func (s *Snapshot) assignSight() {
	for _, e := range s.Elements {
		s.clipElement(e)
	}
	s.layers = newLayers(s)
	shutter := s.shutter()
	for _, e := range s.Elements {
		switch {
		case e.Sight == Unseen:
		case shutter != nil && shutter.shuts(e):
			e.Sight, e.Cover = Covered, shutter.by
		case e.Sight == Visible:
			s.findCover(e)
		default:
			e.Sight, e.Cover = s.sightBeyondEdge(e)
		}
	}
	for _, e := range slices.Backward(s.Elements) {
		isContent := e.says() > 0 || e.IsControl() || e.Role == Spinner
		if p := e.Parent; p != nil && isContent && e.Sight < p.Sight && p.Text == "" {
			// A container is seen through what it holds, whatever its own size or flag says.
			p.Sight, p.Cover, p.Shown = e.Sight, e.Cover, p.Shown.Union(e.Shown)
		}
	}
	for _, e := range s.Elements {
		if e.Role == Keyboard && e.Visible() {
			s.Keyboard = e
		}
	}
}

// Present reports whether the element belongs to the screen in front, wherever that is
// scrolled: it shows, is off screen, or has only slid under a bar or the keyboard.
func (s *Snapshot) Present(e *Element) bool {
	if e.Sight != Covered {
		return e.Sight <= Offscreen
	}
	cover := e.Cover
	underBar := cover.Stays(e) && !cover.Traits.Has(Modal) && !s.isOnLargeCover(cover, e)
	behindDialog := s.Dialog != nil && !s.Dialog.Holds(e)
	return cover.Inside(Keyboard) != nil || underBar && !behindDialog
}

// isOnLargeCover reports whether a cover is more than a bar, or lies on something that is, as a card does on a page.
func (s *Snapshot) isOnLargeCover(cover, covered *Element) bool {
	for sheet := cover.Parent; sheet != nil && !sheet.Holds(covered); sheet = sheet.Parent {
		if s.hides(sheet) && fills(sheet.Shown, s.Bounds(), 40) {
			return true
		}
	}
	return fills(cover.Shown, s.Bounds(), 40)
}

func (s *Snapshot) clipElement(e *Element) {
	e.clip, e.pinned = s.Bounds(), e.Traits.Has(Pinned)
	if p := e.Parent; p != nil {
		e.clip, e.pinned = p.clip, e.pinned || p.pinned
		if p.Traits.Has(ScrollsX|ScrollsY) && !p.Bounds.Empty() {
			e.clip = e.clip.Intersect(p.Bounds)
		}
	}
	if e.Clip != nil {
		e.clip = e.Clip.Intersect(s.Bounds())
	}
	e.Shown = e.Bounds.Intersect(e.clip)
	switch {
	case e.Traits.Has(Hidden) || e.Bounds.Dx() < 2 || e.Bounds.Dy() < 2:
		e.Sight = Unseen
	case !s.showsEnough(e.Shown.Dx(), e.Bounds.Dx()) || !s.showsEnough(e.Shown.Dy(), e.Bounds.Dy()):
		e.Sight = Clipped
	}
}

// showsEnough wants half of a length, or for a long one about a line of text.
func (s *Snapshot) showsEnough(shown, whole int) bool {
	return shown >= 2 && shown >= min(whole/2, max(s.Size.X, s.Size.Y)/50)
}

// hides reports whether nothing beneath the element can be made out: it is opaque, or
// it is the dimmed layer behind a dialog.
func (s *Snapshot) hides(e *Element) bool {
	isScrim := e.Traits.Has(Tinted) && e.Traits.Has(Solid) && fills(e.Shown, s.Bounds(), 70)
	return !e.Traits.Has(Hidden) && (e.Traits.Has(Opaque) || isScrim)
}

// findCover wants most of a text to be clear, and any part of anything else.
func (s *Snapshot) findCover(e *Element) {
	needed := 1
	if e.Text != "" && !e.IsControl() {
		needed = 5
	}
	var cover *Element
	for _, at := range probes(e.Shown) {
		free := true
		for other := range s.layers.above(e, at) {
			if s.hides(other) && !e.Holds(other) {
				cover, free = other, false
				break
			}
		}
		if free {
			if needed--; needed == 0 {
				return
			}
		}
	}
	e.Sight, e.Cover = Covered, cover
}

// sightBeyondEdge says whether scrolling could bring a clipped element into view.
func (s *Snapshot) sightBeyondEdge(e *Element) (Sight, *Element) {
	// Follow it outwards: each scroller can bring it anywhere within its own window.
	place := e.Bounds
	var outermost *Element
	for a := e; a.Parent != nil && !a.Traits.Has(Pinned); a = a.Parent {
		p := a.Parent
		scrolled := place
		if p.Traits.Has(ScrollsX) {
			scrolled.Min.X, scrolled.Max.X = p.Bounds.Min.X, p.Bounds.Max.X
		}
		if p.Traits.Has(ScrollsY) {
			scrolled.Min.Y, scrolled.Max.Y = p.Bounds.Min.Y, p.Bounds.Max.Y
		}
		if p.Traits.Has(ScrollsX | ScrollsY) {
			if p.Sight >= Covered && !p.Traits.Has(Hidden) {
				return p.Sight, p.Cover
			}
			outermost = p
		}
		if place = scrolled; p.Traits.Has(Confines) && !place.Overlaps(p.Bounds) {
			return Clipped, nil
		}
	}
	if outermost == nil || !place.Overlaps(s.Bounds()) {
		return Clipped, nil
	}
	return Offscreen, nil
}
