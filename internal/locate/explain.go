package locate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const mostCandidatesListed = 6

// Name is a target as a message quotes it.
func Name(target flow.Target) string {
	text := cmp.Or(target.Description, target.Label)
	switch {
	case target.Maestro != nil && target.Maestro.IsOnly("text"):
		return `"` + target.Maestro.Text + `"`
	case target.Maestro != nil:
		return target.Maestro.String()
	case target != flow.Target{Description: text} && target != flow.Target{Label: text}:
		return target.String()
	case strings.ContainsAny(text, `"“`):
		return text
	}
	return `"` + text + `"`
}

// Miss says why a target is not in view, and lists what came closest.
func (f Finder) Miss(s *screen.Snapshot, target flow.Target, purpose Purpose) (reason string, candidates []string) {
	name := Name(target)
	if matches := f.Find(s, target, purpose).Matches; len(matches) > 0 {
		return name + " is " + Obstacle(s, matches[0]) + ".", nil
	}
	if target.Maestro != nil {
		return missSelected(s, target)
	}
	for _, q := range readings(target) {
		byWords := query{Target: flow.Target{Label: q.Label, Contains: q.Contains, Matches: q.Matches}, name: q.name}
		if q.ID != "" {
			byWords = query{Target: flow.Target{ID: q.ID}}
		} else if len(byWords.labelTests(purpose)) == 0 {
			byWords.Type = q.Type
		}
		named := best(byWords.matching(s, s.Elements, purpose), func(m Match) int { return int(max(m.Sight(), screen.Offscreen)) })
		switch {
		case len(named) == 0 || byWords == query{}:
		case q.In != "" && namesPage(q.In): // the next reading takes it for a page
		case named[0].Sight() > screen.Covered:
			return name + " is present but " + named[0].Sight().String() + ".", nil
		case q.page != "" && !f.OnScreen(s, q.page):
			return fmt.Sprintf("This is not the screen %q. %s", q.page, s.Summary()), nil
		case purpose == Fill && len(fitFor(named, purpose)) == 0:
			return name + " is not a text field.", append(List(s, named), nearMisses(s, target, purpose)...)
		default:
			return "Nothing on the screen fits all of " + name + ".", List(s, named)
		}
	}
	reason = name + " is not on the screen."
	if s.Dialog != nil {
		reason = fmt.Sprintf("%s is not on the screen, which shows the %s.", name, s.Dialog)
	}
	return reason, nearMisses(s, target, purpose)
}

// Obstacle says what keeps a person from a match: `covered by the dialog "Payment failed"`.
func Obstacle(s *screen.Snapshot, m Match) string {
	if m.Sight() == screen.Offscreen {
		return "present but off screen"
	}
	if _, blocker := s.Reach(m.Aim); blocker != nil {
		return "covered by " + Blocker(s, blocker)
	}
	return m.Sight().String()
}

// Blocker names something that is in the way.
func Blocker(s *screen.Snapshot, blocker *screen.Element) string {
	switch blamed := s.Blame(blocker); {
	case blamed.Role == screen.Keyboard:
		return "the keyboard"
	case blamed.Role == screen.Group:
		return "a layer (" + strings.TrimSpace(blamed.Class+" "+strings.TrimPrefix(blamed.String(), "group ")) + ")"
	case !blamed.Holds(blocker) && blamed.Role != screen.Dialog:
		return "a layer with the " + blamed.String()
	default:
		return "the " + blamed.String()
	}
}

// List describes matches for a person who has to choose among them.
func List(s *screen.Snapshot, matches []Match) []string {
	var lines []string
	for _, m := range matches[:min(len(matches), mostCandidatesListed)] {
		line := m.Element.Line()
		if row := m.Element.RowName(); row != "" {
			line += " in " + strconv.Quote(words.Shorten(row, 40))
		}
		line += " at " + screen.FormatBounds(m.Element.Bounds)
		if m.Sight() != screen.Visible {
			line += ", " + Obstacle(s, m)
		}
		lines = append(lines, line)
	}
	if more := len(matches) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return lines
}

// likeness scores a label against the closest of a target's names, from 0 to 1.
func likeness(label string, names []string) (score float64) {
	for _, name := range names {
		score = max(score, words.Similarity(name, words.Shorten(label, 80)))
		if words.Within(label, name) {
			score = max(score, 0.6)
		}
	}
	return score
}

func nearMisses(s *screen.Snapshot, target flow.Target, purpose Purpose) []string {
	type scored struct {
		Match
		score float64
	}
	var near []scored
	names, scores := Names(target), map[string]float64{}
	for _, e := range s.Elements {
		if !s.Present(e) || !e.Matters() || purpose == Fill && e.Role != screen.Input {
			continue
		}
		score, known := scores[e.Label()]
		if !known {
			score = likeness(e.Label(), names)
			scores[e.Label()] = score
		}
		if target.ID != "" && e.ID != "" {
			score = max(score, words.Similarity(target.ID, e.ID))
		}
		if score >= 0.35 || purpose == Fill {
			near = append(near, scored{Match{Element: e, Aim: e}, score})
		}
	}
	slices.SortStableFunc(near, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	var matches []Match
	for _, n := range near[:min(len(near), 4)] {
		matches = append(matches, n.Match)
	}
	return List(s, matches)
}
