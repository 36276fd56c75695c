package locate

import (
	"cmp"
	"slices"

	"github.com/artemis/artemis/internal/screen"
)

// within keeps the matches, which are in tree order, that lie in the nearest row, card or dialog
// that shows the whole text. The text is looked for in pool.
func within(s *screen.Snapshot, matches []Match, pool []*screen.Element, text string) []Match {
	var kept []Match
	seen := map[Match]bool{}
	for _, anchor := range (query{name: text}).matching(s, pool, Read) {
		if anchor.Sight() > screen.Covered {
			continue
		}
		for _, m := range nearestInScope(s, matches, anchor.Aim) {
			if !seen[m] {
				seen[m] = true
				kept = append(kept, m)
			}
		}
	}
	return kept
}

// scope is a container that may be the anchor's row. Its child branch holds the anchor.
type scope struct {
	*screen.Element
	anchor, branch *screen.Element
	// isOneItem is set when all that it holds is known to belong together.
	isOneItem bool
}

// nearestInScope climbs from the anchor until it holds a match, or leaves the anchor's row.
func nearestInScope(s *screen.Snapshot, matches []Match, anchor *screen.Element) []Match {
	for sc := (scope{Element: anchor, anchor: anchor, branch: anchor}); sc.Element != nil; sc.branch, sc.Element = sc.Element, sc.Parent {
		if inside := holding(matches, sc.Element); len(inside) > 0 {
			sc.isOneItem = len(inside) == 1 && (sc.Role == screen.Row || hasTwinCard(sc.Element, matches)) || titlesDialog(anchor)
			return sc.narrowFlat(s, keep(inside, func(m Match) bool { return !sc.inAnotherRow(m) }))
		}
		if sc.Role == screen.Dialog || sc.Role == screen.Row && !isOnlyChild(sc.Element) {
			break
		}
	}
	return nil
}

func isOnlyChild(e *screen.Element) bool {
	return e.Parent != nil && len(e.Parent.Children) == 1 && e.Parent.Role != screen.List
}

func titlesDialog(anchor *screen.Element) bool {
	dialog := anchor.Inside(screen.Dialog)
	return dialog != nil && !anchor.Repeated && dialog.Label() == anchor.Label()
}

// hasTwinCard reports whether a neighbour is built just like the card, with one match of its own.
func hasTwinCard(card *screen.Element, matches []Match) bool {
	if !card.IsRow() || card.Parent == nil {
		return false
	}
	for other := range card.Parent.Kids() {
		if other != card && other.Alike(card) && len(other.Subtree()) == len(card.Subtree()) && len(holding(matches, other)) == 1 {
			return true
		}
	}
	return false
}

// holding gives the matches within a container. The matches are in tree order.
func holding(matches []Match, container *screen.Element) []Match {
	byOrder := func(m Match, order int) int { return m.Element.Order() - order }
	from, _ := slices.BinarySearchFunc(matches, container.Order(), byOrder)
	to, _ := slices.BinarySearchFunc(matches, container.Order()+len(container.Subtree()), byOrder)
	return matches[from:to]
}

// inAnotherRow reports whether the match lies in a neighbour of the anchor's branch that is
// an item in its own right: the same kind of container, with a name of its own.
func (sc scope) inAnotherRow(m Match) bool {
	other := m.Aim
	for other != nil && other.Parent != sc.Element {
		other = other.Parent
	}
	if other == nil || other == sc.branch || sc.branch == sc.Element {
		return false
	}
	if other.Role == screen.Row && sc.branch.Role == screen.Row {
		return true
	}
	sameKind := other.Class == sc.branch.Class && sc.isNamed(other, m)
	if !screen.SameLine(other.Bounds, sc.branch.Bounds) {
		return sameKind && !sc.isOneItem
	}
	// Side by side, cards are of one width. The columns of a row are not, or hold one line each.
	spare := other.Bounds.Dx() - sc.branch.Bounds.Dx()
	sameWidth := max(spare, -spare)*20 <= other.Bounds.Dx()
	isCell := len(sc.branch.Sayers()) == 1 && screen.SameLine(m.Aim.Bounds, sc.anchor.Bounds)
	return sameKind && sameWidth && !isCell
}

// isNamed reports whether a container has words that could name it as the anchor names its own.
// The other buttons of a card's footer do not, and plain text is no rival to a heading.
func (sc scope) isNamed(container *screen.Element, m Match) bool {
	isHeading := func(e *screen.Element) bool { return e.Inside(screen.Heading) != nil }
	return slices.ContainsFunc(container.Sayers(), func(text *screen.Element) bool {
		ownControl := text.Owner != nil && !text.Owner.Holds(m.Element)
		switch {
		case text == m.Aim, text.Owner == m.Element && m.Element != container:
			return false
		case isHeading(sc.anchor):
			return isHeading(text)
		case ownControl:
			return text.Owner.Role == sc.anchor.Control().Role
		}
		return true
	})
}

// narrowFlat copes with rows that have no container of their own: there, a row is a line
// of the screen, and a section runs from one title to the next.
func (sc scope) narrowFlat(s *screen.Snapshot, inside []Match) []Match {
	if onLine := keep(inside, func(m Match) bool { return screen.SameLine(m.Aim.Bounds, sc.anchor.Bounds) }); len(onLine) > 0 {
		return onLine
	}
	if title, others := sc.titles(); title != nil {
		section := sectionOf(title, others, inside)
		if len(section) > 0 || len(others) > 0 {
			return section
		}
	}
	switch {
	case sc.isOneItem:
		return inside
	case sc.isPage(s):
		return nil
	}
	// A match that shares its line with a peer of the anchor belongs to that peer.
	peers := keep(sc.Sayers(), sc.isPeer)
	return keep(inside, func(m Match) bool {
		return !slices.ContainsFunc(peers, func(peer *screen.Element) bool {
			return peer.Owner != m.Element && screen.SameLine(peer.Bounds, m.Aim.Bounds)
		})
	})
}

// titles gives the title that the anchor is, and the others like it in the scope. A title is a
// heading, or a text whose id recurs.
func (sc scope) titles() (title *screen.Element, others []*screen.Element) {
	title = sc.anchor.Inside(screen.Heading)
	if title == nil && sc.anchor.ID == "" {
		return nil, nil
	}
	like := cmp.Or(title, sc.anchor)
	others = keep(sc.Subtree(), func(e *screen.Element) bool {
		return e != like && e.Role == like.Role && e.Class == like.Class && (e.ID == like.ID || e.Alike(like) || title != nil)
	})
	if title == nil && len(others) == 0 {
		return nil, nil
	}
	return like, others
}

// sectionOf keeps the matches between a title and the next of the others.
func sectionOf(title *screen.Element, others []*screen.Element, matches []Match) []Match {
	next := slices.IndexFunc(others, func(e *screen.Element) bool { return e.Order() > title.Order() })
	return keep(matches, func(m Match) bool {
		return m.Aim.Order() > title.Order() && (next < 0 || m.Aim.Order() < others[next].Order())
	})
}

// isPage reports whether the scope is too wide to tie what it holds to the anchor.
func (sc scope) isPage(s *screen.Snapshot) bool {
	if sc.Repeated || sc.Inside(screen.Dialog) != nil {
		return false
	}
	isRoot := sc.Parent == nil || sc.Parent.Parent == nil && sc.Bounds.Dy()*2 > s.Size.Y
	return isRoot || sc.Role == screen.List || sc.Bounds.Dy()*10 > s.Size.Y*7
}

// isPeer reports whether a text is built like the anchor, and both lie directly in the scope.
func (sc scope) isPeer(text *screen.Element) bool {
	a, b := text, sc.anchor
	for a.Parent != sc.Element && b.Parent != sc.Element && a.Parent != nil && b.Parent != nil && len(a.Parent.Children) == 1 {
		a, b = a.Parent, b.Parent
	}
	return a != b && a.Parent == sc.Element && b.Parent == sc.Element && a.Alike(b)
}

// inRowNumber keeps the matches whose row has that place in its list. The last has the number -1.
func inRowNumber(matches []Match, number int) []Match {
	chosen := map[*screen.Element]*screen.Element{} // by list
	return keep(matches, func(m Match) bool {
		row := m.Aim
		for row != nil && !row.IsRow() {
			row = row.Parent
		}
		if row == nil || row.Parent == nil {
			return false
		}
		if _, known := chosen[row.Parent]; !known {
			chosen[row.Parent] = cmp.Or(at(rowsOf(row.Parent), number)...)
		}
		return chosen[row.Parent] == row
	})
}

// rowsOf gives the rows of a list, less a header: a first row that is unlike the next and has no control.
func rowsOf(list *screen.Element) []*screen.Element {
	rows := keep(slices.Collect(list.Kids()), func(e *screen.Element) bool { return e.IsRow() && e.Sight <= screen.Covered })
	if len(rows) > 1 && !rows[0].Alike(rows[1]) && !slices.ContainsFunc(rows[0].Subtree(), (*screen.Element).IsControl) {
		return rows[1:]
	}
	return rows
}
