package screen

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// Label is one of the names that an element answers to.
type Label struct {
	Text string
	Key  string // the form in which labels compare
	Kind LabelKind
	// From is the element that shows it. The label is seen only if that is.
	From *Element
}

// LabelKind says where a label comes from.
type LabelKind int

// The kinds of label.
const (
	Written    LabelKind = iota // all of its text
	Line                        // one line of its text
	Piece                       // text that is only part of a phrase
	Accessible                  // its accessibility label, title or placeholder
	Beside                      // its caption
)

const (
	// A container that says more things than this is not named by them.
	mostLabelsGathered = 24
	mostTextsInLine    = 3
)

func ownLabels(e *Element) []Label {
	var labels []Label
	add := func(text string, kind LabelKind) {
		if text != "" {
			labels = addLabel(labels, newLabel(text, kind, e))
		}
	}
	addLines := func(text string, kind, lineKind LabelKind) {
		add(text, kind)
		if strings.Contains(text, "\n") {
			for line := range strings.Lines(text) {
				add(line, lineKind)
			}
		}
	}
	if e.Traits.Has(Fragment) {
		add(e.Text, Piece)
	} else {
		addLines(e.Text, Written, Line)
	}
	addLines(e.Description, Accessible, Accessible)
	add(e.Hint, Accessible)
	add(e.Title, Accessible)
	if e.Node.Role == Picker {
		add(e.Value, Line)
	}
	return labels
}

func newLabel(text string, kind LabelKind, from *Element) Label {
	text = words.Tidy(text)
	return Label{Text: text, Key: words.Key(text), Kind: kind, From: from}
}

func addLabel(labels []Label, label Label) []Label {
	known := func(l Label) bool { return l.Key == label.Key && l.From == label.From }
	if label.Key == "" || slices.ContainsFunc(labels[max(0, len(labels)-8):], known) {
		return labels
	}
	return append(labels, label)
}

// OwnLabels gives the labels that the node carries itself.
func (e *Element) OwnLabels() []Label { return e.own }

// Labels gives every name that it answers to: its text, whole and by line, including
// the text within it; its accessibility label, placeholder and title; and its caption.
func (e *Element) Labels() []Label {
	if !e.gathered {
		e.gathered = true
		e.labels = joinLabels(joinLabels(e.own, e.innerLabels()), e.captions)
	}
	return e.labels
}

// joinLabels copies only when both have something.
func joinLabels(a, b []Label) []Label {
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0:
		return a
	}
	return slices.Concat(a, b)
}

// innerLabels gives the labels within an element. A plain container has only the
// whole of a few texts, so that a line such as "Total | 30.00" can be named.
func (e *Element) innerLabels() []Label {
	count := e.saysWithin()
	plain := (e.Role == Group || e.Role == Text) && e.ID == ""
	isShortLine := e.Text == "" && 2 <= count && count <= mostTextsInLine
	if count == 0 || count > mostLabelsGathered || e.Role == Input || plain && !isShortLine {
		return nil
	}
	var labels []Label
	if whole, ok := e.wholeText(); ok && e.Text == "" {
		labels = append(labels, whole)
	}
	if plain {
		return labels
	}
	labels = slices.Grow(labels, count)
	for _, sayer := range e.Sayers() {
		if sayer != e && e.speaksFor(sayer) {
			labels = append(labels, sayer.own...)
		}
	}
	return labels
}

func (e *Element) speaksFor(sayer *Element) bool {
	return sayer.Sight <= max(e.Sight, Covered) && (!e.IsControl() || sayer.Owner == e)
}

// includes reports whether e's own text has the text of sayer, which lies within it, as a part.
func (e *Element) includes(sayer *Element) bool {
	return e.Text != "" && len(e.own) > 0 && strings.Contains(e.own[0].Key, sayer.own[0].Key)
}

// wholeText joins the texts within an element. It is seen only if each of them is.
func (e *Element) wholeText() (Label, bool) {
	parts := make([]*Element, 0, 8)
	for _, sayer := range e.Sayers() {
		if sayer.Text == "" || !e.speaksFor(sayer) {
			continue
		}
		if n := len(parts); n == 0 || !parts[n-1].Holds(sayer) || !parts[n-1].includes(sayer) {
			parts = append(parts, sayer)
		}
	}
	if len(parts) == 0 {
		return Label{}, false
	}
	whole := parts[0].own[0]
	if len(parts) > 1 {
		texts := make([]string, len(parts))
		for i, part := range parts {
			texts[i] = part.own[0].Text
		}
		leastSeen := slices.MaxFunc(parts, func(a, b *Element) int { return int(a.Sight - b.Sight) })
		whole = newLabel(strings.Join(texts, " "), Written, leastSeen)
	}
	if e.IsControl() {
		whole.Kind = Written
	}
	return whole, true
}

// Label is the name that a person would call it by, or "".
func (e *Element) Label() string {
	if e.Role == Dialog {
		return e.title()
	}
	order := [...]LabelKind{Written, Piece, Accessible, Beside, Line}
	if e.Role.IsField() {
		order = [...]LabelKind{Beside, Written, Accessible, Piece, Line}
	}
	for _, kind := range order {
		for _, label := range e.Labels() {
			if label.Kind == kind {
				return label.Text
			}
		}
	}
	return ""
}

// title is the first heading that shows within an element, or else its first text. The label
// of a control, such as the cross that closes a dialog, is its title only when it has no other.
func (e *Element) title() string {
	isProse := func(sayer *Element) bool {
		owner := sayer.Owner
		return sayer.Visible() && (owner == nil || owner.Holds(e) || owner.Label() != sayer.own[0].Text)
	}
	for _, inner := range e.Subtree() {
		if inner.Role == Heading && inner.Visible() && inner.Label() != "" && slices.ContainsFunc(inner.Sayers(), isProse) {
			return inner.Label()
		}
	}
	for _, fits := range []func(*Element) bool{isProse, (*Element).Visible} {
		if i := slices.IndexFunc(e.Sayers(), fits); i >= 0 {
			return e.Sayers()[i].own[0].Text
		}
	}
	return ""
}

// Content is what reading the element gives: a field's value, a toggle's state, or its text.
func (e *Element) Content() string {
	switch {
	case e.Role.IsToggle():
		return e.onOrOff()
	case e.Role == Input, e.Value != "" && (e.Role.IsField() || e.Role == Progress):
		return e.Value
	}
	if whole, ok := e.wholeText(); ok {
		return whole.Text
	}
	return e.Label()
}
