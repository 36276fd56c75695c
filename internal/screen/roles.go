package screen

// A clickable container with more labels than this only listens for touches on what it holds.
const mostLabelsInControl = 16

func (s *Snapshot) assignRoles() {
	for _, e := range s.Elements {
		if e.Parent != nil {
			e.Owner = e.Parent.Owner
			e.Repeated = e.Repeated || e.Parent.Repeated
		}
		control := e.Node.Role.IsControl() || s.actsAsControl(e)
		if control {
			e.Owner = e
		}
		e.Role = inferRole(e, control)
		e.Repeated = e.Repeated || e.Role == Row
		s.markLikeRows(e)
	}
}

func (s *Snapshot) actsAsControl(e *Element) bool {
	if !e.Traits.Has(Clickable | LongClickable | Checkable) {
		return false
	}
	switch e.Node.Role {
	case List, Bar, Dialog, Keyboard:
		return false
	}
	if e.Owner != nil && e.Owner.Role.IsField() {
		return false
	}
	within := e.saysWithin()
	return within <= mostLabelsInControl && (within == 0 || !fills(e.Bounds, s.Bounds(), 75))
}

func inferRole(e *Element, control bool) Role {
	declared := e.Node.Role
	plain := declared == "" || declared == Group || declared == Text || declared == Image
	switch {
	case !plain:
		return declared
	case control && e.Traits.Has(Checkable):
		return Checkbox
	case control:
		return Button
	case e.Traits.Has(Spinning) && e.Owner == nil && e.Text == "" && e.says() <= 1:
		return Spinner
	case declared != "":
		return declared
	case len(e.own) > 0 && (e.Text != "" || len(e.Children) == 0):
		return Text
	}
	return Group
}
