package align

import (
	"fmt"
	"slices"

	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Like gives where the element of old that has these bounds is on another screen. It sees
// of old only what a lock would keep, had a flow named the element by its label.
func Like(old *screen.Snapshot, bounds screen.Rect, now *screen.Snapshot) (Match, error) {
	picked := at(old, bounds)
	if picked == nil {
		return Match{}, fmt.Errorf("no element of the old screen has the bounds %s", screen.FormatBounds(bounds))
	}
	used := picked.Control()
	veil := &lock.Veil{Secret: func(string) bool { return false }}
	veil.Written(nameOf(picked))
	m := Find(Request{Recorded: veil.Record(old, used), Screen: now, Veil: veil})
	if m.Element != nil && picked != used {
		m.Element = partLike(picked, m.Element)
	}
	return m, nil
}

// at gives the element with these bounds that a person would mean, or nil.
func at(s *screen.Snapshot, bounds screen.Rect) (best *screen.Element) {
	most := -1
	for _, e := range s.Elements {
		if e.Bounds != bounds {
			continue
		}
		worth := 0
		for _, holds := range [...]bool{s.Present(e), e.IsControl(), len(e.OwnLabels()) > 0, e.ID != ""} {
			if worth *= 2; holds {
				worth++
			}
		}
		if worth >= most {
			best, most = e, worth
		}
	}
	return best
}

// nameOf is the label by which a flow would name an element: the text that it shows, or the
// first text of the control that it is or is part of.
func nameOf(e *screen.Element) string {
	control := e.Control()
	switch {
	case control.Role.IsField():
		return control.Label()
	case e.Text != "" && len(e.OwnLabels()) > 0:
		return e.OwnLabels()[0].Text
	}
	for _, label := range control.Labels() {
		if label.From.Text != "" && words.HasLetter(label.Text) && words.Same(label.Text, label.From.Text) {
			return label.Text
		}
	}
	return control.Label()
}

// partLike gives the piece of a control that answers to a piece of its older self, or else the control.
func partLike(part, control *screen.Element) *screen.Element {
	label := part.Label()
	pieces := slices.DeleteFunc(slices.Clone(control.Subtree()), func(e *screen.Element) bool { return e.Control() != control.Control() })
	for _, fits := range []func(*screen.Element) bool{
		func(e *screen.Element) bool { return e.ID != "" && e.ID == part.ID && words.Same(e.Label(), label) },
		func(e *screen.Element) bool { return e.Text != "" && words.Same(e.Label(), label) },
		func(e *screen.Element) bool { return len(e.OwnLabels()) > 0 && words.Same(e.Label(), label) },
		func(e *screen.Element) bool { return e.ID != "" && e.ID == part.ID },
		func(e *screen.Element) bool {
			like, _ := compare(parse(label), parse(e.Label()), false)
			return len(e.OwnLabels()) > 0 && like >= extended
		},
		func(e *screen.Element) bool {
			return e.Class == part.Class && len(e.Children) == len(part.Children) && (e.Text == "") == (part.Text == "")
		},
		func(e *screen.Element) bool { return e.Text != "" },
	} {
		if i := slices.IndexFunc(pieces, fits); i >= 0 {
			return pieces[i]
		}
	}
	return control
}
