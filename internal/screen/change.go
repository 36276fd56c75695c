package screen

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Change is what came and went between two snapshots. Scrolling, moving and the focus
// are no change; an element whose text, value or state differs has both gone and come.
type Change struct {
	Came, Went []*Element
}

// Compare gives the change from one snapshot to another, each list in tree order.
func Compare(before, after *Snapshot) Change {
	return Change{Came: after.beyond(before), Went: before.beyond(after)}
}

// Empty reports whether nothing changed.
func (c Change) Empty() bool { return len(c.Came)+len(c.Went) == 0 }

// Without drops the elements for which ignore holds.
func (c Change) Without(ignore func(*Element) bool) Change {
	return Change{Came: slices.DeleteFunc(slices.Clone(c.Came), ignore), Went: slices.DeleteFunc(slices.Clone(c.Went), ignore)}
}

// Contents gives the elements that matter on the screen in front, wherever it is scrolled.
func (s *Snapshot) Contents() []*Element {
	var all []*Element
	for _, e := range s.Elements {
		if s.Present(e) && e.Matters() && e.Role != Keyboard {
			all = append(all, e)
		}
	}
	return all
}

func (s *Snapshot) contentsByAspect() map[string][]*Element {
	if s.contents == nil {
		s.contents = map[string][]*Element{}
		for _, e := range s.Contents() {
			aspect := e.aspect()
			s.contents[aspect] = append(s.contents[aspect], e)
		}
	}
	return s.contents
}

func (e *Element) aspect() string {
	states := slices.DeleteFunc(e.States(), func(state string) bool { return state == "focused" })
	name := e.Label()
	if name == "" {
		name = e.ID
	}
	return string(e.Role) + "\x00" + name + "\x00" + e.Value + "\x00" + strings.Join(states, " ")
}

// beyond gives the elements that s has and other has not.
func (s *Snapshot) beyond(other *Snapshot) []*Element {
	var extra []*Element
	for aspect, mine := range s.contentsByAspect() {
		theirs := other.contentsByAspect()[aspect]
		if surplus := len(mine) - len(theirs); surplus > 0 {
			extra = append(extra, mine[len(theirs):]...)
		}
	}
	slices.SortFunc(extra, func(a, b *Element) int { return a.index - b.index })
	return extra
}

var clockFace = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d:\d\d:\d\d|^\D{0,3}\d\d?:\d\d\D{0,3}$|\d\s*(seconds? ago|秒前)`)
})

// ChangesByItself reports whether it is known to change with no action, as a clock does.
func (e *Element) ChangesByItself() bool {
	if e.restless {
		return true
	}
	return !e.IsControl() && strings.ContainsAny(e.Label(), "0123456789") && clockFace().MatchString(e.Label())
}

// Twin gives the element of this snapshot that is the same node as one of an earlier snapshot, or nil.
func (s *Snapshot) Twin(earlier *Element) *Element {
	var bySlot *Element
	for _, e := range s.Elements {
		if earlier.Handle != 0 && e.Handle == earlier.Handle && e.Class == earlier.Class && e.ID == earlier.ID {
			return e
		}
		if e.slot == earlier.slot && e.ID == earlier.ID && e.Role == earlier.Role {
			bySlot = e
		}
	}
	return bySlot
}

// IsPinned reports whether it stays in place while the page scrolls.
func (e *Element) IsPinned() bool { return e.pinned }
