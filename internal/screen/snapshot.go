package screen

// Snapshot is a screen as the engine sees it. It works some things out on first use,
// and so belongs to one goroutine.
type Snapshot struct {
	*Tree
	// Elements has one element for each node, in tree order.
	Elements []*Element
	// Dialog is the dialog in front, and Keyboard the keyboard, when one shows.
	Dialog, Keyboard *Element

	sayers []*Element
	listed []*Element
	layers *layers

	// Indexes that are made on first use.
	contents       map[aspect][]*Element
	slots, handles map[identity]*Element
}

// New works out the roles, labels and visibility of a tree's nodes.
func New(tree *Tree) *Snapshot {
	s := &Snapshot{Tree: tree}
	store := make([]Element, countNodes(tree.Roots))
	s.Elements, s.sayers = make([]*Element, 0, len(store)), make([]*Element, 0, len(store))
	for i, root := range tree.Roots {
		s.add(root, nil, i, store)
	}
	s.assignRoles()
	s.assignSight()
	s.findDialog()
	s.assignCaptions()
	s.number()
	return s
}

// Bounds is the whole screen.
func (s *Snapshot) Bounds() Rect { return Rect{Max: s.Size} }

// Listed gives the visible elements that matter to a person, in the order of their numbers.
func (s *Snapshot) Listed() []*Element { return s.listed }

// Sayers gives every element that has a label of its own, seen or not.
func (s *Snapshot) Sayers() []*Element { return s.sayers }

// Focused gives the field that has the focus, or nil.
func (s *Snapshot) Focused() *Element {
	for _, e := range s.Elements {
		if e.Role == Input && e.Traits.Has(Focused) {
			return e
		}
	}
	return nil
}

func countNodes(nodes []*Node) int {
	total := len(nodes)
	for _, n := range nodes {
		total += countNodes(n.Children)
	}
	return total
}

func (s *Snapshot) add(node *Node, parent *Element, place int, store []Element) {
	e := &store[len(s.Elements)]
	*e = Element{Node: node, Parent: parent, snapshot: s, index: len(s.Elements), from: len(s.sayers)}
	e.slot, e.restless = uint64(place), node.Traits.Has(Restless)
	if parent != nil {
		e.slot, e.restless = parent.slot*hashPrime+uint64(place), e.restless || parent.restless
	}
	e.slot = hashName(e.slot, node.Class)
	s.Elements = append(s.Elements, e)
	if e.own = ownLabels(e); len(e.own) > 0 {
		s.sayers = append(s.sayers, e)
	}
	for i, child := range node.Children {
		s.add(child, e, i, store)
	}
	e.end, e.to = len(s.Elements), len(s.sayers)
	e.shape = shapeOf(e)
}

func (s *Snapshot) number() {
	for _, e := range s.Elements {
		if e.Visible() && e.Matters() {
			s.listed = append(s.listed, e)
			e.Number = len(s.listed)
		}
	}
}

// Matters reports whether a person would name it apart from the things around it.
// The text of a control, heading or caption is part of that.
func (e *Element) Matters() bool {
	if e.snapshot.Keyboard != nil && e.snapshot.Keyboard.Holds(e) {
		return e.Role == Keyboard
	}
	switch {
	case e.IsControl(), e.Role == Dialog, e.Role == Spinner, e.Role == Progress, e.Traits.Has(Drawn):
		return true
	case e.Owner != nil, e.spokenFor():
		return false
	case e.Role == Heading, e.Role == Toast:
		return e.says() > 0
	}
	return len(e.own) > 0 && (e.Text != "" || e.says() == 1)
}

// spokenFor reports whether an ancestor's text already includes this element's.
func (e *Element) spokenFor() bool {
	if len(e.own) == 0 {
		return false
	}
	for a := range e.Ancestors() {
		if a.Role == Heading || a.Role == Toast || a.includes(e) {
			return true
		}
	}
	return false
}
