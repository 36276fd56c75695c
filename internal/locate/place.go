package locate

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// within keeps the matches in the nearest row, card or dialog that shows the whole text.
func within(s *screen.Snapshot, matches []Match, text string) []Match {
	var kept []Match
	seen := map[Match]bool{}
	for _, anchor := range (query{name: text}).matching(s.Elements, Touch) {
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

// nearestInScope climbs from the anchor until it holds a match, or leaves the anchor's row.
func nearestInScope(s *screen.Snapshot, matches []Match, anchor *screen.Element) []Match {
	branch := anchor
	for scope := anchor; scope != nil; branch, scope = scope, scope.Parent {
		inside := keep(holding(matches, scope), func(m Match) bool { return !inAnotherRow(m.Aim, branch, scope) })
		if len(inside) > 0 {
			return narrowFlat(s, inside, anchor, scope)
		}
		if scope.Role == screen.Dialog || scope.Role == screen.Row && len(scope.Sayers()) > 0 && !isOnlyChild(scope) {
			break
		}
	}
	return nil
}

func isOnlyChild(e *screen.Element) bool {
	return e.Parent != nil && len(e.Parent.Children) == 1 && e.Parent.Role != screen.List
}

// holding gives the matches within scope. The matches are in tree order.
func holding(matches []Match, scope *screen.Element) []Match {
	byOrder := func(m Match, order int) int { return m.Element.Order() - order }
	from, _ := slices.BinarySearchFunc(matches, scope.Order(), byOrder)
	to, _ := slices.BinarySearchFunc(matches, scope.Order()+len(scope.Subtree()), byOrder)
	return matches[from:to]
}

// inAnotherRow reports whether e lies in a sibling of the anchor's branch that is a row of
// the same kind with words of its own.
func inAnotherRow(e, branch, scope *screen.Element) bool {
	if branch == scope {
		return false
	}
	sibling := e
	for sibling.Parent != nil && sibling.Parent != scope {
		sibling = sibling.Parent
	}
	hasOwnWords := len(sibling.Sayers()) > len(e.Control().Sayers())
	return sibling.Alike(branch) && hasOwnWords && !screen.SameLine(sibling.Bounds, branch.Bounds) ||
		sibling.Alike(branch) && hasOwnWords && len(branch.Sayers()) > 1
}

// narrowFlat copes with rows that have no container of their own: there, a row is a line
// of the screen, and a section runs from one heading to the next.
func narrowFlat(s *screen.Snapshot, inside []Match, anchor, scope *screen.Element) []Match {
	onLine := keep(inside, func(m Match) bool { return screen.SameLine(m.Aim.Bounds, anchor.Bounds) })
	if len(onLine) > 0 {
		return onLine
	}
	if heading := anchor.Inside(screen.Heading); heading != nil {
		end := len(s.Elements)
		for _, e := range s.Elements[heading.Order()+1 : scope.Order()+len(scope.Subtree())] {
			if e.Role == screen.Heading && e.Class == heading.Class && e.ID == heading.ID || e.Role == screen.Heading && e.Alike(heading) {
				end = e.Order()
				break
			}
		}
		if section := keep(inside, func(m Match) bool { return m.Aim.Order() > heading.Order() && m.Aim.Order() < end }); len(section) > 0 || end < len(s.Elements) {
			return section
		}
	}
	isPage := scope.Parent == nil || scope.Parent.Parent == nil || scope.Role == screen.List || scope.Bounds.Dy()*10 > s.Size.Y*7
	if isPage && scope.Inside(screen.Dialog) == nil && !scope.Repeated {
		return nil
	}
	// A match that shares its line with a peer of the anchor belongs to that peer.
	return keep(inside, func(m Match) bool {
		return !slices.ContainsFunc(scope.Sayers(), func(peer *screen.Element) bool {
			return peer.Owner != m.Element && isPeer(peer, anchor, scope) && screen.SameLine(peer.Bounds, m.Aim.Bounds)
		})
	})
}

// isPeer reports whether two texts are built alike and lie directly in the scope.
func isPeer(a, b, scope *screen.Element) bool {
	for a.Parent != scope && b.Parent != scope && a.Parent != nil && b.Parent != nil && len(a.Parent.Children) == 1 {
		a, b = a.Parent, b.Parent
	}
	return a != b && a.Parent == scope && b.Parent == scope && a.Alike(b)
}

type relation struct {
	anchor *flow.Target
	holds  func(e, anchor screen.Rect) bool
}

func (q query) relations() []relation {
	level := func(a, b screen.Rect) bool { return a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y }
	left := func(e, a screen.Rect) bool { return level(e, a) && screen.Centre(e).X < a.Min.X }
	right := func(e, a screen.Rect) bool { return level(e, a) && screen.Centre(e).X > a.Max.X }
	return keep([]relation{
		{q.Below, func(e, a screen.Rect) bool { return screen.Centre(e).Y > a.Max.Y && !screen.SameLine(e, a) }},
		{q.Above, func(e, a screen.Rect) bool { return screen.Centre(e).Y < a.Min.Y && !screen.SameLine(e, a) }},
		{q.LeftOf, left},
		{q.RightOf, right},
		{q.beside, func(e, a screen.Rect) bool { return left(e, a) || right(e, a) }},
	}, func(r relation) bool { return r.anchor != nil })
}

// nearest keeps the matches that stand in every relation, and of those the nearest to the
// anchor, unless an index is to count them.
func (f Finder) nearest(s *screen.Snapshot, matches []Match, q query) []Match {
	relations := q.relations()
	if len(relations) == 0 {
		return matches
	}
	var firstAnchors []screen.Rect
	for i, r := range relations {
		anchors := f.anchors(s, *r.anchor)
		matches = keep(matches, func(m Match) bool {
			return slices.ContainsFunc(anchors, func(a screen.Rect) bool { return r.holds(m.Aim.Bounds, a) })
		})
		if i == 0 {
			firstAnchors = anchors
		}
	}
	if q.Index != nil {
		return matches
	}
	chosen := map[Match]bool{}
	for _, a := range firstAnchors {
		related := keep(matches, func(m Match) bool { return relations[0].holds(m.Aim.Bounds, a) })
		for _, m := range best(related, func(m Match) int { return remoteness(m.Aim.Bounds, a) }) {
			chosen[m] = true
		}
	}
	return keep(matches, func(m Match) bool { return chosen[m] })
}

// remoteness is mostly the distance down the screen, since a row's control may stand
// far to the side of the text above it.
func remoteness(e, anchor screen.Rect) int {
	down := max(0, e.Min.Y-anchor.Max.Y, anchor.Min.Y-e.Max.Y)
	return down*16 + screen.Gap(e, anchor)
}

// anchors gives where the words of a target are drawn. A field's caption counts, not the field.
func (f Finder) anchors(s *screen.Snapshot, target flow.Target) []screen.Rect {
	var places []screen.Rect
	for _, m := range prefer(f.Find(s, target, Check).Matches, func(m Match) bool { return !m.byCaption }) {
		if s.Present(m.Aim) {
			places = append(places, m.Aim.Bounds)
		}
	}
	return places
}

// OnScreen reports whether the screen goes by a name, such as "Settings" or "登录页".
func (f Finder) OnScreen(s *screen.Snapshot, name string) bool {
	names := append([]string{name, holderName(name)}, f.synonymsOf(holderName(name))...)
	for _, title := range s.Titles() {
		if slices.ContainsFunc(names, func(name string) bool { return titled(title, name) }) {
			return true
		}
	}
	if slices.ContainsFunc(s.Listed(), func(e *screen.Element) bool { return e.Role == screen.Heading }) {
		return false
	}
	// A form with no heading is named by the button that sends it.
	isForm := slices.ContainsFunc(s.Listed(), func(e *screen.Element) bool { return e.Role == screen.Input })
	return isForm && slices.ContainsFunc(s.Listed(), func(e *screen.Element) bool {
		return e.Role == screen.Button && slices.ContainsFunc(names, func(name string) bool { return words.Same(e.Label(), name) })
	})
}

// titled accepts "Sign in to Shop", "Cart (2)" and "用户登录", but not "Sign in failed" or "退出登录".
func titled(title, name string) bool {
	if !words.Within(title, name) {
		return false
	}
	return words.Same(title, name) || !slices.ContainsFunc(turnsMeaning, func(word string) bool {
		return words.Within(title, word) && !words.Within(name, word)
	})
}

var turnsMeaning = []string{"not", "no", "failed", "error", "unavailable", "cannot", "失败", "错误", "异常", "退出", "未", "不", "无", "取消"}
