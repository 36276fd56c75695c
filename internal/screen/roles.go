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
		markLikeRows(e)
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
	within := e.to - e.from - min(len(e.own), 1)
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
	case e.Traits.Has(Spinning) && e.Owner == nil && e.Text == "" && e.to-e.from <= 1:
		return Spinner
	case declared != "":
		return declared
	case len(e.own) > 0 && (e.Text != "" || e.end == e.index+1):
		return Text
	}
	return Group
}

// shapeOf hashes the classes from an element down to its first leaf, with ids less their digits.
func shapeOf(e *Element) uint64 {
	var shape uint64
	if e.end > e.index+1 {
		shape = e.snapshot.Elements[e.index+1].shape
	}
	return hashName(hashName(shape, e.Class), e.ID)
}

const hashPrime = 1099511628211

func hashName(hash uint64, name string) uint64 {
	for i := range len(name) {
		if name[i] < '0' || name[i] > '9' {
			hash = (hash ^ uint64(name[i])) * hashPrime
		}
	}
	return (hash + 1) * hashPrime
}

// markLikeRows finds the lists that the platform does not declare: neighbours that are built
// alike, being two or more that each say several things, or three or more that say one.
func markLikeRows(parent *Element) {
	if parent.Repeated || len(parent.Children) < 2 {
		return
	}
	var run []*Element
	finish := func() {
		if len(run) >= 3 || len(run) == 2 && len(run[0].Sayers()) > 1 && len(run[1].Sayers()) > 1 {
			for _, row := range run {
				row.Repeated = true
			}
		}
		run = run[:0]
	}
	for child := range parent.children() {
		if child.to == child.from || child.Node.Role == Heading {
			continue
		}
		if len(run) > 0 && !run[0].Alike(child) {
			finish()
		}
		run = append(run, child)
	}
	finish()
}
