package screen

// Reach gives the points at which a touch would work the element, best first. When
// there is none it gives what is in the way.
func (s *Snapshot) Reach(e *Element) (points []Point, blocker *Element) {
	if e.Sight == Covered {
		return nil, e.Cover
	}
	if !e.Visible() {
		return nil, nil
	}
	for _, at := range probes(e.Shown) {
		if other := s.blockerAt(e, at); other == nil {
			points = append(points, at)
		} else if blocker == nil {
			blocker = other
		}
	}
	if len(points) > 0 {
		return points, nil
	}
	return nil, blocker
}

func (s *Snapshot) blockerAt(e *Element, at Point) *Element {
	for other := range s.layers.above(e, at) {
		if (other.Traits.Has(Solid) || s.hides(other)) && !s.Works(other, e) {
			return other
		}
	}
	return nil
}

// Works reports whether a touch that lands on hit does what a touch on e is meant to do.
func (s *Snapshot) Works(hit, e *Element) bool {
	control := e.Control()
	switch {
	case control.Holds(hit):
		// A button within a card is not the card.
		isBareWrapper := !e.IsControl() && len(e.own) == 0 && e.Holds(hit)
		return hit.Owner == control.Owner || isBareWrapper || hit.Owner.onlyPartOf(control)
	case hit.Holds(e):
		// Text often lets touches through to what holds it; a control must take its own.
		return e.Owner == nil
	case e.Role.IsField():
		return hit.isCaptionOf(e)
	}
	// Cards are often made touchable by a clear control laid over their text.
	isClearControl := hit.IsControl() && !s.hides(hit) && !fills(hit.Shown, s.Bounds(), 50)
	return e.Owner == nil && isClearControl && hit.Parent != nil && hit.Parent.Holds(e)
}

// onlyPartOf reports whether a control within another is all that the outer one shows.
func (e *Element) onlyPartOf(outer *Element) bool {
	return e != nil && (fills(e.Bounds, outer.Bounds, 80) || e.says() > 0 && e.says() == outer.says())
}

func (e *Element) isCaptionOf(field *Element) bool {
	if e.Owner != nil && !e.Owner.Holds(field) || len(e.Sayers()) == 0 || len(field.captions) == 0 {
		return false
	}
	key := e.Sayers()[0].own[0].Key
	return key == field.captions[0].Key || key == field.captions[len(field.captions)-1].Key
}

// Blame names the thing that a person would say is in the way, given the element that is.
func (s *Snapshot) Blame(blocker *Element) *Element {
	if keyboard := blocker.Inside(Keyboard); keyboard != nil {
		return keyboard
	}
	if s.Dialog != nil && (s.Dialog.Holds(blocker) || fills(blocker.Shown, s.Bounds(), 70)) {
		return s.Dialog
	}
	for _, e := range blocker.Control().Subtree() {
		if e.Number > 0 {
			return e
		}
	}
	return blocker
}

// Stays reports whether the element keeps its place while the other one scrolls.
func (e *Element) Stays(other *Element) bool {
	scroller := other.Scroller(ScrollsY)
	return scroller != nil && (e.pinned && !other.pinned || e.Scroller(ScrollsY) != scroller)
}
