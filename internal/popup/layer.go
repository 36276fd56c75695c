package popup

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// layerOf gives the dialog, sheet or bar of which the blocker is a part, or nil.
func layerOf(s *screen.Snapshot, blocker *screen.Element) *screen.Element {
	if blocker == nil || s.Dialog != nil && s.Blame(blocker) == s.Dialog {
		return s.Dialog
	}
	if blocker.Inside(screen.Keyboard) != nil {
		return nil
	}
	if dialog := blocker.Inside(screen.Dialog); dialog != nil {
		return dialog
	}
	root := blocker
	for root.Parent != nil && floatsWith(s, root, root.Parent) {
		root = root.Parent
	}
	if len(root.Sayers()) == 0 && fillsScreen(s, root) {
		return sheetAfter(s, root)
	}
	return root
}

func fillsScreen(s *screen.Snapshot, e *screen.Element) bool {
	return screen.Area(e.Shown)*10 >= screen.Area(s.Bounds())*7
}

// floatsWith reports whether the parent belongs to the same layer, and not to the page beneath.
func floatsWith(s *screen.Snapshot, part, parent *screen.Element) bool {
	if !parent.IsPinned() && (part.IsPinned() || fillsScreen(s, parent)) {
		return false
	}
	return !slices.ContainsFunc(parent.Subtree(), func(e *screen.Element) bool {
		if part.Holds(e) || !e.Matters() || e == parent {
			return false
		}
		_, blocker := s.Reach(e)
		return blocker != nil && part.Holds(blocker)
	})
}

// sheetAfter gives what stands on a backdrop that is its sibling, or nil.
func sheetAfter(s *screen.Snapshot, backdrop *screen.Element) *screen.Element {
	for _, e := range s.Elements[backdrop.Order()+1:] {
		if e.Parent == backdrop.Parent && e.Visible() && len(e.Sayers()) > 0 && e.Layer >= backdrop.Layer {
			return e
		}
	}
	return nil
}

// layer is a popup, sorted into what it says and what it offers.
type layer struct {
	root    *screen.Element
	prose   []*screen.Element
	choices []*screen.Element // buttons, links and rows
	fields  []*screen.Element
	texts   []string // of the prose, folded; the title comes first
	spaced  string   // all the words of the prose, with a space on both sides of each
}

// longestChoice is the length in bytes past which a touchable text is prose, not a button's label.
const longestChoice = 45

func readLayer(root *screen.Element) *layer {
	l := &layer{root: root}
	var choice *screen.Element
	for _, e := range root.Subtree() {
		switch {
		case e.Sight > screen.Offscreen:
		case choice != nil && choice.Holds(e):
			if e.Role == screen.Image && len(e.OwnLabels()) > 0 && screen.Area(e.Shown)*4 > screen.Area(root.Shown) {
				l.addProse(e, e.OwnLabels()[0].Text) // a poster
			}
		case e.Role == screen.Input && (e.Traits.Has(screen.ReadOnly) || len(e.Value) > 4*longestChoice):
			l.addProse(e, e.Value) // iOS shows long notices in text views
		case e.Role.IsField():
			l.fields = append(l.fields, e)
		case e != root && isChoice(e):
			choice, l.choices = e, append(l.choices, e)
		case len(e.OwnLabels()) > 0 && (e != root || e.Text != "" || e.Role == screen.Dialog):
			l.addProse(e, e.OwnLabels()[0].Text)
		}
	}
	l.spaced = words.Spaced(strings.Join(l.texts, " "))
	return l
}

func isChoice(e *screen.Element) bool {
	return e.IsControl() && len(e.Label()) <= longestChoice &&
		!slices.ContainsFunc(e.Subtree()[1:], func(inner *screen.Element) bool { return inner.IsControl() && inner.Label() != e.Label() })
}

func (l *layer) addProse(e *screen.Element, text string) {
	l.prose = append(l.prose, e)
	for line := range strings.Lines(text) {
		if line = words.Fold(line); words.HasLetter(line) && !slices.Contains(l.texts, line) {
			l.texts = append(l.texts, line)
		}
	}
}

func (l *layer) title() string {
	if len(l.texts) == 0 {
		return ""
	}
	return l.texts[0]
}

// sentences gives each sentence of the prose, with the mark that ends it.
func (l *layer) sentences() (all []string) {
	for _, text := range l.texts {
		for _, sentence := range expressions().sentence.FindAllString(text, -1) {
			all = append(all, strings.TrimSpace(sentence))
		}
	}
	return all
}
