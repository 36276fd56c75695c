package flow

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

const maxIndex = 1_000_000

// targetField is one key of a target. field points into the target, and its type says
// how the key is read, written and expanded.
type targetField struct {
	name, doc string
	field     func(*Target) any
	shape     string // where the type does not tell it
	tidy      Tidier
}

var targetFields = []targetField{
	{name: "description", doc: "A description, as an action takes in place of a map.", field: func(t *Target) any { return &t.Description }},
	{name: "label", doc: "One whole label.", field: func(t *Target) any { return &t.Label }},
	{name: "contains", doc: "Part of a label.", field: func(t *Target) any { return &t.Contains }},
	{name: "matches", doc: "A regular expression (RE2) for a whole label, ignoring case.", field: func(t *Target) any { return &t.Matches }, tidy: validPattern},
	{name: "id", doc: "The resource id, accessibility identifier, test id or HTML id.", field: func(t *Target) any { return &t.ID }},
	{name: "type", doc: "The kind of element.", field: func(t *Target) any { return &t.Type }, shape: "type", tidy: validType},
	{name: "in", doc: "The nearest row, card or dialog that shows this whole text.", field: func(t *Target) any { return &t.In }},
	{name: "below", doc: "Lower than this other target.", field: func(t *Target) any { return &t.Below }},
	{name: "above", doc: "Higher than this other target.", field: func(t *Target) any { return &t.Above }},
	{name: "leftOf", doc: "To the left of this other target.", field: func(t *Target) any { return &t.LeftOf }},
	{name: "rightOf", doc: "To the right of this other target.", field: func(t *Target) any { return &t.RightOf }},
	{name: "index", doc: "Which of several matches, from 0, top to bottom.", field: func(t *Target) any { return &t.Index }},
	{name: "point", doc: `Where to touch, as "x,y" or "50%,90%": within the element, or on the screen when alone.`, field: func(t *Target) any { return &t.Point }, tidy: ValidPoint},
	{name: "value", doc: `What a field or picker holds; "" for an empty one.`, field: func(t *Target) any { return &t.Value }},
	{name: "enabled", doc: "Whether it can be used.", field: func(t *Target) any { return &t.Enabled }},
	{name: "checked", doc: "Whether a switch, checkbox or radio button is on.", field: func(t *Target) any { return &t.Checked }},
	{name: "selected", doc: "Whether a tab or row is the chosen one.", field: func(t *Target) any { return &t.Selected }},
	{name: "focused", doc: "Whether it has the keyboard's focus.", field: func(t *Target) any { return &t.Focused }},
	{name: "maestro", doc: "A selector with Maestro's meaning, in place of all the other keys but point.", field: func(t *Target) any { return &t.Maestro }},
}

func targetKeys() []Key[Target] {
	keys := make([]Key[Target], 0, len(targetFields)+1)
	for i := range targetFields {
		f := &targetFields[i]
		keys = append(keys, Key[Target]{f.name, f.doc, f.schemaShape(), f.read})
	}
	return append(keys, Key[Target]{"pick", "first takes the first of several matches, as index: 0 does.", "pick",
		func(r *Reader, t *Target, n *Node) {
			r.tidied(n, OneOf("a pick", "first"))
			t.Index = new(0)
		}})
}

var noTarget Target

func (f *targetField) schemaShape() string {
	switch f.field(&noTarget).(type) {
	case **Target:
		return "target"
	case **Selector:
		return "selector"
	case **int:
		return "index"
	case **bool:
		return "boolean"
	}
	if f.shape != "" {
		return f.shape
	}
	return "text"
}

func (f *targetField) read(r *Reader, t *Target, n *Node) {
	switch field := f.field(t).(type) {
	case **Target:
		*field = r.target(n, false)
	case **Selector:
		*field = r.selector(n, nil)
	case **int:
		index, _ := strconv.Atoi(r.tidied(n, WholeNumber(maxIndex)))
		*field = &index
	case **bool:
		*field = new(r.Bool(n))
	case **string:
		*field = new(r.template(n.Line, r.Text(n)))
	case *string:
		if f.tidy == nil || hasVariables(n.text) && f.name != "matches" {
			*field = r.template(n.Line, r.Words(n))
		} else {
			*field = r.tidied(n, f.tidy)
		}
	}
}

// target reads a map of target keys, or a string: a label if literal, else a description.
func (r *Reader) target(n *Node, literal bool) *Target {
	t := &Target{}
	switch {
	case n.form == mapping && len(n.entries) == 0:
		r.Faultf(n.Line, "The target is empty. Give it a label or an id.")
	case n.form == mapping:
		ReadMap(r, n, "a target", targetKeys(), t)
		if n.Get("pick") != nil && n.Get("index") != nil {
			r.Faultf(n.Line, "Give pick or index, not both.")
		}
		if t.Maestro != nil && *t != (Target{Maestro: t.Maestro, Point: t.Point}) {
			r.Faultf(n.Line, "Beside maestro a target takes only point. Put the other keys within it.")
		}
	case literal:
		t.Label = r.template(n.Line, r.Words(n))
	default:
		t.Description = r.template(n.Line, r.Words(n))
	}
	return t
}

// HasStates reports whether the target asks about a state or a value.
func (t Target) HasStates() bool {
	return t.Checked != nil || t.Enabled != nil || t.Selected != nil || t.Focused != nil || t.Value != nil
}

func validType(text string) (string, error) { return OneOf("a type", Types...)(text) }

func validPattern(text string) (string, error) {
	sample, err := expandText(text, anyValue, regexp.QuoteMeta)
	if err == nil {
		_, err = Target{Matches: sample}.Pattern()
	}
	return text, err
}

// Pattern compiles Matches so that it takes a whole label, ignoring case.
func (t Target) Pattern() (*regexp.Regexp, error) {
	// Parsed alone first, or "a)|(b" would break out of the group around it.
	_, err := syntax.Parse(t.Matches, syntax.Perl)
	var pattern *regexp.Regexp
	if err == nil {
		pattern, err = regexp.Compile(`(?is)^(?:` + t.Matches + `)$`)
	}
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("%s is not a regular expression in RE2 syntax: %s", show(t.Matches), fault.Code)
	}
	return pattern, err
}

// ValidPoint is a Tidier that takes "x,y" or "50%,90%".
func ValidPoint(text string) (string, error) {
	_, _, err := ParsePoint(text, math.MaxInt32, math.MaxInt32)
	return text, err
}

var pointPattern = words.Regexp(`^(\d+(?:\.\d+)?%?),(\d+(?:\.\d+)?%?)$`)

// ParsePoint reads "x,y" or "50%,90%" as a point within an area of that size.
func ParsePoint(s string, width, height int) (x, y int, err error) {
	parts := pointPattern().FindStringSubmatch(words.Key(s))
	if parts == nil {
		return 0, 0, fmt.Errorf(`%s is not a point. Write it in quotes, as "120,300" or "50%%,90%%"`, show(s))
	}
	x, withinX := coordinate(parts[1], width)
	y, withinY := coordinate(parts[2], height)
	switch {
	case withinX && withinY:
		return x, y, nil
	case width == math.MaxInt32:
		return 0, 0, fmt.Errorf("the point %s lies outside any screen", show(s))
	}
	return 0, 0, fmt.Errorf("the point %s lies outside the area of %d×%d", show(s), width, height)
}

func coordinate(text string, size int) (at int, within bool) {
	digits, percent := strings.CutSuffix(text, "%")
	value, _ := strconv.ParseFloat(digits, 64) // too large a number is infinite, and so outside
	if percent {
		return min(int(value*float64(size)/100), size-1), value <= 100 && size > 0
	}
	return int(value), value < float64(size)
}
