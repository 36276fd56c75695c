package screen

// shutter is a layer that shuts off all that is behind it, on screen or off.
type shutter struct {
	by    *Element
	level *Element // its content's place in the paint order
}

func (s *Snapshot) shutter() *shutter {
	var front *shutter
	for _, e := range s.Elements {
		var level *Element
		if e.Traits.Has(Modal) {
			level = firstShowing(e)
		} else if e.pinned && e.Sight == Visible && s.hides(e) && fills(e.Shown, s.Bounds(), 98) {
			level = e
		}
		if level != nil && (front == nil || level.inFrontOf(front.level)) {
			front = &shutter{by: e, level: level}
		}
	}
	return front
}

// firstShowing gives the hindmost thing that shows in a modal layer, or nil when it is empty.
func firstShowing(modal *Element) (first *Element) {
	for _, e := range modal.Subtree() {
		content := len(e.own) > 0 && e != modal || e.IsControl() || e.Role == Spinner || e.Text != ""
		if content && e.Sight == Visible && (first == nil || first.inFrontOf(e)) {
			first = e
		}
	}
	return first
}

func (sh *shutter) shuts(e *Element) bool {
	return sh.level.inFrontOf(e) && !sh.by.Holds(e) && !e.Holds(sh.by)
}
