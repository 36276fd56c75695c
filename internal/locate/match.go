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
func (q query) matching(s *screen.Snapshot, pool []*screen.Element, purpose Purpose) []Match {
	tests, nameAsID := q.labelTests(purpose), idKey(q.name)
	id := q.ID
	if _, short, qualified := strings.Cut(id, ":id/"); qualified && short != "" {
		id = short
	}
	var matches []Match
	for _, e := range pool {
		otherID := id != "" && e.ID != id && e.Alias != id
		otherType := q.Type != "" && !Is(e, screen.Role(q.Type))
		switch {
		case otherID, otherType:
		case len(tests) == 0:
			if id != "" || q.isOfType(e) || e.Matters() {
				matches = append(matches, Match{Element: e, Aim: e})
			}
		case len(e.Labels()) > 0:
			matches = append(matches, labelled(e, tests)...)
		case len(tests) == 1 && hasID(e, nameAsID):
			matches = append(matches, Match{Element: e, Aim: e})
		}
	}
	if len(tests) == 0 {
		return matches
	}
	return innermost(s, matches, purpose)
}

// isOfType reports whether the target asks for a type that counts even with nothing to say, as a picture does.
func (q query) isOfType(e *screen.Element) bool {
	return q.Type != "" && e.Role != screen.Text || (q.kind == screen.Row || q.kind == screen.Image) && Is(e, q.kind)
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
		aim := matches[0].Aim
		// A control often lays a ripple or a frame over its own text.
		underOwnParts := e.Visible() && aim.Sight == screen.Covered && !e.Traits.Has(screen.Hidden)
		if aim.Sight == e.Sight || underOwnParts {
			matches[0].Aim = e
		}
		return matches
	}
	for _, l := range fitting[1:] {
		last := matches[len(matches)-1].Aim
		elsewhere := !last.Holds(l.From) && !l.From.Bounds.Overlaps(last.Bounds)
		if e.IsControl() && l.Kind == screen.Written && last.Text != "" && elsewhere {
			matches = append(matches, Match{Element: e, Aim: l.From})
		}
	}
	return matches
}

// innermost drops a container in favour of a match within it, but keeps a control in favour
// of its own text. The matches are in tree order.
func innermost(s *screen.Snapshot, matches []Match, purpose Purpose) []Match {
	var kept []Match
	for _, m := range matches {
		if n := len(kept); n > 0 && kept[n-1].Element != m.Element && kept[n-1].Element.Holds(m.Element) {
			outer := kept[n-1]
			if isTextOf(m.Element, outer.Element) || outer.Sight() < m.Sight() {
				continue
			}
			if purpose != Touch || !isSplitRow(s, outer, m) {
				kept = kept[:n-1]
			}
		}
		kept = append(kept, m)
	}
	return kept
}

// isTextOf reports whether inner only draws the words of a control or a heading.
func isTextOf(inner, outer *screen.Element) bool {
	return inner.Owner == outer || outer.Role == screen.Heading && inner.Owner == outer.Owner
}

// isSplitRow reports whether a row and the switch that it names each take their own taps: the
// row opens a page. Only Android says so truly; elsewhere every row claims to take taps.
func isSplitRow(s *screen.Snapshot, row, toggle Match) bool {
	return s.Platform == screen.Android && row.Element.IsControl() &&
		toggle.byCaption && toggle.Element.Role.IsToggle() && toggle.Element.Traits.Has(screen.Clickable)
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
	return key != "" && max(len(e.ID), len(e.Alias)) >= len(key) && (idKey(e.ID) == key || idKey(e.Alias) == key)
}
