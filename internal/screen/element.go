package screen

import (
	"iter"
	"strconv"

	"github.com/artemis/artemis/internal/words"
)

// Element is a node with what has been worked out about it.
type Element struct {
	*Node
	Role Role
	// Number is its number in the compact text, from 1, or 0 when it is not listed there.
	Number int
	Parent *Element
	// Owner is the control that a touch on it would work: itself, an ancestor, or nil.
	Owner *Element
	// Repeated is set inside a list or a run of like rows, whose text is data.
	Repeated bool

	Sight Sight
	Shown Rect     // the part of it that is on screen and not clipped
	Cover *Element // what hides it, when it is Covered

	snapshot   *Snapshot
	index, end int // it and its descendants are snapshot.Elements[index:end]
	from, to   int // those that say something are snapshot.sayers[from:to]
	shape      uint64
	slot       uint64
	restless   bool
	clip       Rect
	pinned     bool
	own        []Label
	captions   []Label
	labels     []Label
	gathered   bool
}

// Sight says whether a person sees an element, and if not, why.
type Sight int

// The answers, from the most to the least within reach.
const (
	Visible   Sight = iota
	Offscreen       // scrolling can bring it into view
	Covered         // under a page, a modal layer, a bar or the keyboard
	Clipped         // outside the screen or its container, where no scrolling leads
	Unseen          // transparent, collapsed or of no size
)

func (s Sight) String() string {
	return [...]string{"visible", "off screen", "covered", "clipped", "hidden"}[s]
}

// Visible reports whether a person sees it.
func (e *Element) Visible() bool { return e.Sight == Visible }

// IsControl reports whether a person acts on it.
func (e *Element) IsControl() bool { return e.Owner == e }

// Control is the control that it is part of, or else the element itself.
func (e *Element) Control() *Element {
	if e.Owner != nil {
		return e.Owner
	}
	return e
}

// Enabled reports whether neither it nor its control is disabled.
func (e *Element) Enabled() bool { return !e.Shows(Disabled) }

// Shows reports whether a state is set on the element or on its control. An app may leave a
// disabled button or the selected tab with no control, so then a close wrapper counts.
func (e *Element) Shows(state Traits) bool {
	if (e.Traits | e.Control().Traits).Has(state) {
		return true
	}
	if e.Owner != nil && state != Selected {
		return false
	}
	for a := e.Control().Parent; a != nil && a.wraps(e); a = a.Parent {
		if a.Traits.Has(state) {
			return true
		}
	}
	return false
}

// wraps reports whether it is little more than a frame around inner, with an icon or a badge at most.
func (e *Element) wraps(inner *Element) bool {
	return e.says() <= inner.says()+2 && e.Bounds.Dy() <= 5*inner.Bounds.Dy() && e.Role != List && e.Role != Bar
}

// Holds reports whether other is this element or lies within it.
func (e *Element) Holds(other *Element) bool { return e.index <= other.index && other.index < e.end }

// Order is its place in the tree.
func (e *Element) Order() int { return e.index }

// Slot names its place in the tree, and is the same in the next snapshot unless the
// structure around it has changed.
func (e *Element) Slot() uint64 { return e.slot }

// Subtree gives the element and all within it, in tree order.
func (e *Element) Subtree() []*Element { return e.snapshot.Elements[e.index:e.end] }

// Sayers gives the elements of its subtree that have a label of their own.
func (e *Element) Sayers() []*Element { return e.snapshot.sayers[e.from:e.to] }

// says counts the things that it and its descendants say, and saysWithin only those of its descendants.
func (e *Element) says() int       { return e.to - e.from }
func (e *Element) saysWithin() int { return e.says() - min(len(e.own), 1) }

// Ancestors yields its parent, then that one's, up to a window.
func (e *Element) Ancestors() iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		for a := e.Parent; a != nil && yield(a); {
			a = a.Parent
		}
	}
}

// Kids yields the elements of its children.
func (e *Element) Kids() iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		for i := e.index + 1; i < e.end && yield(e.snapshot.Elements[i]); {
			i = e.snapshot.Elements[i].end
		}
	}
}

// Inside gives the nearest element of the role that holds it, or nil.
func (e *Element) Inside(role Role) *Element {
	for a := e; a != nil; a = a.Parent {
		if a.Role == role {
			return a
		}
	}
	return nil
}

// Alike reports whether two elements are built the same way, as rows of one list are.
func (e *Element) Alike(other *Element) bool { return e.shape == other.shape }

// Scroller gives the nearest ancestor that scrolls in one of the given ways and
// carries the element with it, or nil.
func (e *Element) Scroller(ways Traits) *Element {
	for a := e; a.Parent != nil && !a.Traits.Has(Pinned); a = a.Parent {
		if a.Parent.Traits.Has(ways) {
			return a.Parent
		}
	}
	return nil
}

// IsPinned reports whether it stays in place while the page scrolls.
func (e *Element) IsPinned() bool { return e.pinned }

func (e *Element) inFrontOf(other *Element) bool {
	if e.Layer != other.Layer {
		return e.Layer > other.Layer
	}
	return e.index > other.index
}

// String names it for a message: button "Sign in".
func (e *Element) String() string {
	switch label := e.Label(); {
	case label != "":
		return string(e.Role) + " " + strconv.Quote(words.Shorten(label, 60))
	case e.ID != "":
		return string(e.Role) + " #" + e.ID
	}
	return string(e.Role) + " at " + FormatBounds(e.Bounds)
}
