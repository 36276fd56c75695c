package locate

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// labelTest says whether one label is what a key of the target asks for.
type labelTest func(screen.Label) bool

func (q query) labelTests(purpose Purpose) []labelTest {
	// Part of a phrase is no label for a check, unless the element is picked out by its id.
	whole := func(l screen.Label) bool { return l.Kind != screen.Piece || purpose != Check || q.ID != "" }
	var tests []labelTest
	for _, text := range []string{q.name, q.Label} {
		if words.IsDigest(text) {
			tests = append(tests, func(l screen.Label) bool { return words.Digest(l.Text) == text })
		} else if key := words.Key(text); text != "" {
			tests = append(tests, func(l screen.Label) bool { return l.Key == key && whole(l) })
		}
	}
	if key := words.Key(q.Contains); q.Contains != "" {
		tests = append(tests, func(l screen.Label) bool { return key != "" && strings.Contains(l.Key, key) })
	}
	if q.Matches != "" {
		pattern, err := q.Pattern()
		tests = append(tests, func(l screen.Label) bool { return err == nil && whole(l) && pattern.MatchString(l.Text) })
	}
	return tests
}

// matching gives the elements on which the target's own keys hold, states and position aside.
func (q query) matching(pool []*screen.Element, purpose Purpose) []Match {
	tests := q.labelTests(purpose)
	id, nameAsID := q.ID[strings.Index(q.ID, ":id/")+1:], idKey(q.name)
	if id != q.ID {
		id = strings.TrimPrefix(id, "id/")
	}
	var matches []Match
	for _, e := range pool {
		switch {
		case id != "" && e.ID != id && e.Alias != id, q.Type != "" && !Is(e, screen.Role(q.Type)):
		case len(tests) > 0:
			found := labelled(e, tests)
			if found == nil && len(tests) == 1 && nameAsID != "" && e.ID != "" && hasID(e, nameAsID) && e.Label() == "" {
				found = []Match{{Element: e, Aim: e}}
			}
			matches = append(matches, found...)
		case id != "" || q.Type != "" && (e.Role != screen.Text || e.Matters()) || e.Matters():
			matches = append(matches, Match{Element: e, Aim: e})
		}
	}
	if len(tests) == 0 {
		return matches
	}
	return innermost(matches)
}

// labelled matches an element when every test holds for one of its labels. A container that
// only listens for touches may show the words twice, and is then two matches.
func labelled(e *screen.Element, tests []labelTest) []Match {
	labels := e.Labels()
	for _, test := range tests {
		if !slices.ContainsFunc(labels, test) {
			return nil
		}
	}
	fitting := best(keep(labels, tests[0]), func(l screen.Label) int { return int(l.From.Sight) })
	matches := []Match{{Element: e, Aim: fitting[0].From, byCaption: fitting[0].Kind == screen.Beside}}
	if e.Node.Role.IsControl() || e.Role.IsField() {
		if matches[0].Aim.Sight == e.Sight || e.Visible() && matches[0].Aim.Sight == screen.Covered && !e.Traits.Has(screen.Hidden) {
			matches[0].Aim = e
		}
		return matches
	}
	for _, l := range fitting[1:] {
		last := matches[len(matches)-1].Aim
		if e.IsControl() && l.Kind == screen.Written && last.Text != "" && !last.Holds(l.From) && !l.From.Bounds.Overlaps(last.Bounds) {
			matches = append(matches, Match{Element: e, Aim: l.From})
		}
	}
	return matches
}

// innermost drops a container in favour of a match within it, but keeps a control in favour
// of its own text. The matches are in tree order.
func innermost(matches []Match) []Match {
	var kept []Match
	for _, m := range matches {
		if n := len(kept); n > 0 && kept[n-1].Element != m.Element && kept[n-1].Element.Holds(m.Element) {
			outer := kept[n-1]
			if m.Element.Owner == outer.Element || outer.Element.Role == screen.Heading && m.Element.Owner == outer.Element.Owner ||
				outer.Sight() < m.Sight() {
				continue
			}
			kept = kept[:n-1]
		}
		kept = append(kept, m)
	}
	return kept
}

// idKey lets "search button" name the id search_button or searchButton.
func idKey(id string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return r
	}, words.Key(id))
}

func hasID(e *screen.Element, key string) bool {
	return len(e.ID)+len(e.Alias) >= len(key) && (idKey(e.ID) == key || idKey(e.Alias) == key)
}

// Is reports whether an element is of a type. Platforms draw the same setting as a switch
// or a checkbox, and the same button as a row, so those count as one.
func Is(e *screen.Element, role screen.Role) bool {
	switch role {
	case screen.Switch, screen.Checkbox:
		return e.Role == screen.Switch || e.Role == screen.Checkbox
	case screen.Button:
		return e.Role == role || e.Role == screen.Row && e.IsControl()
	case screen.Text:
		return e.Role == role && e.Owner == nil || e.Role == screen.Heading
	case screen.Row:
		return e.Role == role || e.Repeated && (e.Parent == nil || !e.Parent.Repeated)
	case screen.Image:
		return e.Node.Role == role
	}
	return e.Role == role
}

// ofKind applies a description's type word. Apps seldom mark their controls as people name
// them, so any control will do for "button", and for a touch so will plain text.
func (q query) ofKind(matches []Match, purpose Purpose) []Match {
	if q.kind == "" {
		return matches
	}
	exact := keep(matches, func(m Match) bool { return Is(m.Element, q.kind) && m.Sight() <= screen.Offscreen })
	if len(exact) > 0 || q.name == "" {
		return exact
	}
	return keep(matches, func(m Match) bool {
		switch e := m.Element; {
		case q.kind == screen.Dialog:
			return e.Inside(screen.Dialog) != nil
		case !q.kind.IsControl():
			return true
		case purpose == Check:
			return e.Owner != nil && q.kind.IsField() == e.Owner.Role.IsField()
		default:
			return e.Owner != nil || e.Inside(screen.Heading) == nil
		}
	})
}

func (q query) inState(m Match) bool {
	e := m.Element
	traits := e.Traits | e.Control().Traits
	if q.Selected != nil && e.Parent != nil && len(e.Parent.Sayers()) == len(e.Sayers()) {
		traits |= e.Parent.Traits & screen.Selected
	}
	// Only something that can be on is ever off; a caption is neither.
	checkable := e.Control().Role.IsToggle() || traits.Has(screen.Checkable|screen.Checked)
	holds := func(wanted *bool, actual bool) bool { return wanted == nil || *wanted == actual }
	return (q.Checked == nil || checkable) && holds(q.Checked, traits.Has(screen.Checked)) &&
		holds(q.Enabled, e.Enabled()) &&
		holds(q.Selected, traits.Has(screen.Selected)) &&
		holds(q.Focused, traits.Has(screen.Focused)) &&
		(q.Value == nil || words.Tidy(*q.Value) == words.Tidy(e.Content()))
}

// hasStates reports whether the target asks about a state, which only a control can answer.
func (q query) hasStates() bool {
	return q.Checked != nil || q.Enabled != nil || q.Selected != nil || q.Focused != nil || q.Value != nil
}
