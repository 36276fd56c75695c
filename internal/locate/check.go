package locate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Sighting is where a target was seen: on an element, or in a message that has gone.
type Sighting struct {
	Element *screen.Element
	Message string
}

func (s Sighting) String() string {
	if s.Element != nil {
		return s.Element.String()
	}
	return "the passing message " + strconv.Quote(words.Shorten(s.Message, 60))
}

// Seen reports whether a person sees the target, or saw it in a message since the last action.
func (f Finder) Seen(s *screen.Snapshot, target flow.Target) (Sighting, bool) {
	for _, m := range f.Find(s, target, Check).Matches {
		if m.Sight() == screen.Visible {
			return Sighting{Element: m.Element}, true
		}
	}
	if target.Maestro != nil {
		return passingSelected(s, target.Maestro)
	}
	for _, q := range readings(target) {
		if tests := q.labelTests(Check); len(tests) > 0 && q.onlyWords() {
			for _, message := range passing(s) {
				if labelled(message, tests) != nil {
					return Sighting{Message: message.Text}, true
				}
			}
		}
	}
	return Sighting{}, false
}

// Trace reports whether anything breaks the target's absence. It is wider than Seen:
// plain words count wherever they stand whole, as "Error" does in "Error: no network".
func (f Finder) Trace(s *screen.Snapshot, target flow.Target) (Sighting, bool) {
	if sighting, ok := f.Seen(s, target); ok {
		return sighting, true
	}
	for _, q := range readings(target) {
		phrase := q.name + q.Label
		if phrase == "" || q.Contains+q.Matches != "" {
			continue
		}
		if q.onlyWords() {
			if sighting, ok := wordsAnywhere(s, phrase); ok {
				return sighting, true
			}
			continue
		}
		// The other keys still narrow it down, but the words need not be the whole label.
		q.name, q.Label, q.Contains = "", "", phrase
		for _, m := range f.search(s, s.Elements, q, Check) {
			whole := slices.ContainsFunc(m.Element.Labels(), func(l screen.Label) bool { return words.Within(l.Text, phrase) })
			if whole && m.Sight() == screen.Visible && !m.Element.IsControl() {
				return Sighting{Element: m.Element}, true
			}
		}
	}
	return Sighting{}, false
}

func wordsAnywhere(s *screen.Snapshot, phrase string) (Sighting, bool) {
	key := words.Key(phrase)
	has := func(l screen.Label) bool {
		return strings.Contains(l.Key, key) && l.From.Visible() && words.Within(l.Text, phrase)
	}
	for _, e := range slices.Backward(s.Elements) {
		typed := e.Value != "" && !e.Traits.Has(screen.Password) && !e.Role.IsToggle() && words.Within(e.Value, phrase)
		if e.Visible() && (typed || slices.ContainsFunc(e.Labels(), has)) {
			return Sighting{Element: e}, true
		}
	}
	for _, message := range passing(s) {
		if words.Within(message.Text, phrase) {
			return Sighting{Message: message.Text}, true
		}
	}
	return Sighting{}, false
}

// onlyWords reports whether a message with no element could satisfy the query.
func (q query) onlyWords() bool {
	isMessage := func(role screen.Role) bool { return role == "" || role == screen.Toast || role == screen.Text }
	return isMessage(screen.Role(q.Type)) && isMessage(q.kind) && q.ID == "" && q.page == "" && !q.isPlaced() && !q.HasStates()
}

// passing gives the messages that came and went as elements, so that they match as any text does.
func passing(s *screen.Snapshot) []*screen.Element {
	tree := &screen.Tree{Size: s.Size}
	for _, message := range s.Passing {
		if !screen.SaysLoading(words.Key(message)) {
			tree.Roots = append(tree.Roots, &screen.Node{Text: message})
		}
	}
	if len(tree.Roots) == 0 {
		return nil
	}
	return screen.New(tree).Elements
}
