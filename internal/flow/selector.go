package flow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// Selector picks an element by Maestro's rules, which package locate applies. It is a kind
// of target of its own: beside it, a Target has at most a Point.
type Selector struct {
	Text, ID string // each a words.JavaPattern

	// These are whole numbers, once their variables are replaced.
	Width, Height, Tolerance, Index string
	Traits                          string // any of SelectorTraits, with spaces between

	Enabled, Selected, Checked, Focused *bool

	Below, Above, LeftOf, RightOf, ContainsChild, ChildOf *Selector
	ContainsDescendants                                   []*Selector
}

// The traits that a selector may ask for.
const (
	HasText  = "text"
	Square   = "square"
	LongText = "long-text"
)

// selectorField is one key of a selector. As in targetField, the type of what field points
// to says how the key is read, written and expanded.
type selectorField struct {
	name, doc string
	field     func(*Selector) any
	tidy      Tidier
}

var selectorFields = []selectorField{
	{"text", "A Java regular expression for the whole text, hint or accessibility label, or that very text.", func(s *Selector) any { return &s.Text }, validJava},
	{"id", "The same, for the id.", func(s *Selector) any { return &s.ID }, validJava},
	{"width", "The width, in the screen's units.", func(s *Selector) any { return &s.Width }, validSize},
	{"height", "The height.", func(s *Selector) any { return &s.Height }, validSize},
	{"tolerance", "How far the width and height may be off.", func(s *Selector) any { return &s.Tolerance }, validSize},
	{"traits", "Any of text, square and long-text.", func(s *Selector) any { return &s.Traits }, validTraits},
	{"enabled", "Whether it, or the control that it is part of, can be used.", func(s *Selector) any { return &s.Enabled }, nil},
	{"selected", "Whether it is the chosen one.", func(s *Selector) any { return &s.Selected }, nil},
	{"checked", "Whether it is on. Only something that can be on is ever off.", func(s *Selector) any { return &s.Checked }, nil},
	{"focused", "Whether it has the focus.", func(s *Selector) any { return &s.Focused }, nil},
	{"index", "Which of the matches on screen, from 0, by top edge and then left edge. A negative one counts from the end.", func(s *Selector) any { return &s.Index }, validPlace},
	{"below", "Its top edge is lower than that of a match of this selector.", func(s *Selector) any { return &s.Below }, nil},
	{"above", "Its top edge is higher.", func(s *Selector) any { return &s.Above }, nil},
	{"leftOf", "Its left edge is further left.", func(s *Selector) any { return &s.LeftOf }, nil},
	{"rightOf", "Its left edge is further right.", func(s *Selector) any { return &s.RightOf }, nil},
	{"containsChild", "One of its direct children matches.", func(s *Selector) any { return &s.ContainsChild }, nil},
	{"containsDescendants", "Each selector of a list matches within it, at any depth.", func(s *Selector) any { return &s.ContainsDescendants }, nil},
	{"childOf", "It lies within the first match of this selector.", func(s *Selector) any { return &s.ChildOf }, nil},
}

// SelectorKeys gives the keys of a selector. The selectors within one take the keys in nested too.
func SelectorKeys(nested ...Key[Selector]) []Key[Selector] {
	keys := make([]Key[Selector], len(selectorFields))
	for i := range selectorFields {
		f := &selectorFields[i]
		keys[i] = Key[Selector]{f.name, f.doc, f.schemaShape(), func(r *Reader, s *Selector, n *Node) { f.read(r, s, n, nested) }}
	}
	return keys
}

func (f *selectorField) schemaShape() string {
	switch f.field(&Selector{}).(type) {
	case **Selector:
		return "selector"
	case *[]*Selector:
		return "selectors"
	case **bool:
		return "boolean"
	}
	return "text"
}

func (f *selectorField) read(r *Reader, s *Selector, n *Node, nested []Key[Selector]) {
	switch field := f.field(s).(type) {
	case **Selector:
		*field = r.selector(n, nested)
	case *[]*Selector:
		for _, item := range n.Items() {
			*field = append(*field, r.selector(item, nested))
		}
	case **bool:
		*field = new(r.Bool(n))
	case *string:
		*field = r.selectorText(n, f.tidy)
	}
}

func (r *Reader) selector(n *Node, nested []Key[Selector]) *Selector {
	return r.Selector(n, append(SelectorKeys(nested...), nested...))
}

// Selector is ReadSelector for one that must ask something.
func (r *Reader) Selector(n *Node, keys []Key[Selector]) *Selector {
	s, before := &Selector{}, len(r.Faults)
	r.ReadSelector(n, keys, s)
	if s.IsEmpty() && len(r.Faults) == before {
		r.Faultf(n.Line, "The selector is empty, so anything would match it. Give it a text or an id.")
	}
	return s
}

// ReadSelector reads a map by these keys, or a string as the selector's text.
func (r *Reader) ReadSelector(n *Node, keys []Key[Selector], into *Selector) {
	if n.form == mapping {
		ReadMap(r, n, "a selector", keys, into)
	} else {
		into.Text = r.selectorText(n, validJava)
	}
}

func (r *Reader) selectorText(n *Node, tidy Tidier) string {
	if n.form == scalar && isBlank(n.text) {
		r.Faultf(n.Line, "The value is empty. Every screen has an element with no text or id, so finding one proves nothing.")
		return ""
	}
	return r.Tidied(n, tidy)
}

// IsEmpty reports whether the selector asks nothing of an element.
func (s *Selector) IsEmpty() bool { return len(s.node().entries) == 0 }

// IsOnly reports whether the selector has just the one key.
func (s *Selector) IsOnly(key string) bool {
	entries := s.node().entries
	return len(entries) == 1 && entries[0].key == key
}

func (s *Selector) node() *Node {
	n := mapNode()
	for _, f := range selectorFields {
		if value := fieldNode(f.field(s)); value != nil {
			n.put(f.name, value)
		}
	}
	return n
}

// String gives the selector as a Maestro flow would have it.
func (s *Selector) String() string { return s.node().String() }

func (e *expander) selector(from *Selector) *Selector {
	if from == nil {
		return nil
	}
	s := *from
	for _, f := range selectorFields {
		switch field := f.field(&s).(type) {
		case **Selector:
			*field = e.selector(*field)
		case *[]*Selector:
			*field = slices.Clone(*field)
			for i, inner := range *field {
				(*field)[i] = e.selector(inner)
			}
		case *string:
			*field = e.filled(*field, f.tidy)
		}
	}
	return &s
}

func validJava(text string) (string, error) {
	if err := words.CheckJava(text); err != nil {
		return text, fmt.Errorf("in this regular expression, %w", err)
	}
	return text, nil
}

func validSize(text string) (string, error) { return WholeNumber(maxIndex)(text) }

func validPlace(text string) (string, error) {
	place, err := strconv.Atoi(words.Fold(text))
	if err != nil {
		return "", fmt.Errorf("expected a whole number, not %s", show(text))
	}
	return strconv.Itoa(place), nil
}

func validTraits(text string) (string, error) {
	traits := strings.Fields(strings.ReplaceAll(text, "_", "-"))
	for i := range traits {
		var err error
		if traits[i], err = OneOf("a trait", HasText, Square, LongText)(traits[i]); err != nil {
			return "", err
		}
	}
	return strings.Join(traits, " "), nil
}

// PlainID gives the one id that the target names, which is what may heal, or "".
func (t Target) PlainID() string {
	if t.Maestro == nil {
		return t.ID
	}
	if !words.IsPlain(t.Maestro.ID) {
		return ""
	}
	if _, short, found := strings.Cut(t.Maestro.ID, ":id/"); found {
		return short
	}
	return t.Maestro.ID
}

// PlainWords gives the description or label that the target names, which is what may heal, or "".
func (t Target) PlainWords() string {
	if t.Maestro != nil && words.IsPlain(t.Maestro.Text) {
		return t.Maestro.Text
	}
	return t.Description + t.Label
}

// HasWords reports whether the target asks anything of an element's text.
func (t Target) HasWords() bool {
	return t.Description+t.Label+t.Contains+t.Matches != "" || t.Maestro != nil && t.Maestro.Text != ""
}

// WithID gives the target with another id in place of its own.
func (t Target) WithID(id string) Target {
	if t.Maestro == nil {
		t.ID = id
		return t
	}
	t.Maestro = new(*t.Maestro)
	if t.Maestro.ID = id; t.Maestro.IsEmpty() {
		t.Maestro = nil
	}
	return t
}
