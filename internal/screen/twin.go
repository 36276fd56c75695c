package screen

// identity is what tells a node from the others of its screen: its handle and class, or its slot and role.
type identity struct {
	number   uint64
	kind, id string
}

func (e *Element) byHandle() identity { return identity{uint64(e.Handle), e.Class, e.ID} }
func (e *Element) bySlot() identity   { return identity{e.slot, string(e.Role), e.ID} }

// Twin gives the element of this snapshot that is the same node as one of an earlier snapshot, or nil.
func (s *Snapshot) Twin(earlier *Element) *Element {
	if s.slots == nil {
		s.slots, s.handles = make(map[identity]*Element, len(s.Elements)), map[identity]*Element{}
		for _, e := range s.Elements {
			s.slots[e.bySlot()] = e
			if e.Handle != 0 && s.handles[e.byHandle()] == nil {
				s.handles[e.byHandle()] = e
			}
		}
	}
	if twin := s.handles[earlier.byHandle()]; twin != nil {
		return twin
	}
	return s.slots[earlier.bySlot()]
}
