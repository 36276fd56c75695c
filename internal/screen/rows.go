package screen

import (
	"slices"

	"github.com/artemis/artemis/internal/words"
)

const (
	mostButtonsInStrip = 5
	// How many of a row's texts are tried for its name.
	rowNameReach = 8
)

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

// markLikeRows finds the lists that the platform does not declare: runs of neighbours that are built alike.
func (s *Snapshot) markLikeRows(parent *Element) {
	if parent.Repeated || len(parent.Children) < 2 || parent.Inside(Bar) != nil {
		return
	}
	var run []*Element
	finish := func() {
		if isLongEnough(run) && !isButtonStrip(run) && !isForm(run) {
			for _, row := range run {
				row.Repeated = true
			}
		}
		run = run[:0]
	}
	for child := range parent.Kids() {
		if child.says() == 0 || child.Node.Role == Heading {
			continue
		}
		if n := len(run); n > 0 && (!run[0].Alike(child) || s.arePageParts(run[n-1], child)) {
			finish()
		}
		run = append(run, child)
	}
	finish()
}

// isLongEnough wants three rows, or two that each say several things.
func isLongEnough(run []*Element) bool {
	return len(run) >= 3 || len(run) == 2 && run[0].says() > 1 && run[1].says() > 1
}

// arePageParts reports whether two neighbours are layers, or a page's body and its header or footer.
func (s *Snapshot) arePageParts(a, b *Element) bool {
	if Area(a.Bounds) < Area(b.Bounds) {
		a, b = b, a
	}
	if !fills(a.Bounds, s.Bounds(), 40) {
		return false
	}
	stacked := !b.Bounds.Empty() && fills(a.Bounds, b.Bounds, 50)
	dwarfs := Area(a.Bounds) > 3*Area(b.Bounds) && !a.Parent.Traits.Has(ScrollsX|ScrollsY)
	return stacked || dwarfs
}

// isButtonStrip reports whether a run is a few buttons or tabs on one line that does not scroll.
func isButtonStrip(run []*Element) bool {
	if len(run) > mostButtonsInStrip || run[0].Parent.Traits.Has(ScrollsX) {
		return false
	}
	isButton := func(e *Element) bool {
		return e.Node.Role == Button || e.Node.Role == Tab || e.Node.Role != Link && e.Traits.Has(Clickable|Selected)
	}
	return !slices.ContainsFunc(run, func(e *Element) bool {
		return !SameLine(e.Bounds, run[0].Bounds) || !e.saysOneThing() || !slices.ContainsFunc(e.Subtree(), isButton)
	})
}

// saysOneThing allows for an icon that repeats the text beside it.
func (e *Element) saysOneThing() bool {
	sayers := e.Sayers()
	return !slices.ContainsFunc(sayers, func(sayer *Element) bool { return sayer.own[0].Key != sayers[0].own[0].Key })
}

// isForm reports whether each row is a caption and a field of its own. The rows of a cart
// have fields too, but these share their name, or stand beside a price or a button.
func isForm(run []*Element) bool {
	names := map[string]bool{}
	for _, row := range run {
		field := row.soleField()
		if field == nil {
			return false
		}
		name := words.WithoutDigits(field.ID + field.Hint + field.Description)
		if name == "" && field.Node.Role.IsToggle() || name != "" && names[name] {
			return false
		}
		names[name] = true
	}
	return true
}

// soleField gives the field of a row that has only that and its caption, or nil.
func (e *Element) soleField() (field *Element) {
	texts := 0
	for _, inner := range e.Subtree() {
		switch role := inner.Node.Role; {
		case field != nil && field.Holds(inner):
		case role.IsField() && field == nil:
			field = inner
		case role.IsControl():
			return nil
		case words.HasLetter(inner.Text) || words.HasDigit(inner.Text):
			texts++
		}
	}
	if texts > 1 {
		return nil
	}
	return field
}

// IsRow reports whether it is one item of a list, declared or not.
func (e *Element) IsRow() bool {
	return e.Role == Row || e.Repeated && (e.Parent == nil || !e.Parent.Repeated)
}

// RowName is the first text of the row, card or dialog that holds it, or "".
func (e *Element) RowName() string {
	if !e.Repeated && e.Inside(Dialog) == nil {
		return ""
	}
	key := words.Key(e.Label())
	names := func(sayer *Element) bool {
		label := sayer.own[0]
		return !e.Holds(sayer) && sayer.Sight <= Covered && sayer.Text != "" && label.Key != key && words.HasLetter(label.Text)
	}
	for holder := range e.Ancestors() {
		if e.Repeated && !holder.Repeated {
			break
		}
		first := holder.Sayers()[:min(holder.says(), rowNameReach)]
		if i := slices.IndexFunc(first, names); i >= 0 {
			return first[i].own[0].Text
		}
		if holder.Role == Dialog {
			break
		}
	}
	return ""
}
