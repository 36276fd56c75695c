package screen

import (
	"cmp"
	"slices"

	"github.com/artemis/artemis/internal/words"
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

// aspect is all that a person would notice of an element, but for its place and the focus.
type aspect struct {
	role        Role
	name, value string
	states      Traits
}

func (e *Element) aspect() aspect {
	states := e.Traits & (Checked | Password | Selected | Drawn)
	if !e.Enabled() {
		states |= Disabled
	}
	return aspect{e.Role, cmp.Or(e.Label(), e.ID), e.Value, states}
}

func (s *Snapshot) contentsByAspect() map[aspect][]*Element {
	if s.contents == nil {
		all := s.Contents()
		s.contents = make(map[aspect][]*Element, len(all))
		for _, e := range all {
			key := e.aspect()
			s.contents[key] = append(s.contents[key], e)
		}
	}
	return s.contents
}

// beyond gives the elements that s has and other has not.
func (s *Snapshot) beyond(other *Snapshot) []*Element {
	var extra []*Element
	for key, mine := range s.contentsByAspect() {
		if theirs := other.contentsByAspect()[key]; len(mine) > len(theirs) {
			extra = append(extra, surplus(mine, theirs)...)
		}
	}
	slices.SortFunc(extra, func(a, b *Element) int { return a.index - b.index })
	return extra
}

// surplus says which of several namesakes are the extra ones: those whose row the others lack, else the last.
func surplus(mine, theirs []*Element) []*Element {
	rows := map[string]int{}
	for _, e := range theirs {
		rows[e.RowName()]++
	}
	var unpaired []*Element
	for _, e := range mine {
		if row := e.RowName(); rows[row] > 0 {
			rows[row]--
		} else {
			unpaired = append(unpaired, e)
		}
	}
	return unpaired[len(unpaired)-(len(mine)-len(theirs)):]
}

var clockFace = words.Regexp(`\d:\d\d:\d\d|^\D{0,3}\d\d?:\d\d\D{0,3}$|\d\s*(seconds? ago|秒前)`)

// ChangesByItself reports whether it is known to change with no action, as a clock does.
func (e *Element) ChangesByItself() bool {
	if e.restless {
		return true
	}
	return !e.IsControl() && words.HasDigit(e.Label()) && clockFace().MatchString(e.Label())
}
