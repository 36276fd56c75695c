package engine

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// More new texts than this, or any that went, make a new state of the screen and not a message.
const mostInMessage = 3

// messages remembers what came and went since the last action. A toast that has gone was
// still seen; a screen that was only passed through, or a value on its way, was not.
type messages struct {
	shown   []*screen.Element
	gone    []string
	checked []string // those that a check has seen, and that therefore surprise no later one
}

// collect adds to a snapshot the messages that have passed.
func (m *messages) collect(before, s *screen.Snapshot) {
	for _, text := range s.Passing {
		m.addGone(text)
	}
	m.shown = slices.DeleteFunc(m.shown, func(e *screen.Element) bool {
		stillThere := slices.ContainsFunc(s.Contents(), func(other *screen.Element) bool { return other.Label() == e.Label() })
		if twin := s.Twin(e); !stillThere && (e.Inside(screen.Toast) != nil || twin == nil || !twin.Visible() || twin.Label() == "") {
			m.addGone(e.Label())
		}
		return !stillThere
	})
	if before != nil {
		m.notice(screen.Compare(before, s).Without((*screen.Element).ChangesByItself))
	}
	s.Passing = slices.Clone(m.gone)
}

func (m *messages) notice(change screen.Change) {
	small := len(change.Came) <= mostInMessage && !slices.ContainsFunc(change.Went, func(e *screen.Element) bool { return e.Owner == nil })
	for _, e := range change.Came {
		floats := e.IsPinned() && e.Inside(screen.Dialog) == nil && len(change.Came) <= mostInMessage
		isMessage := e.Inside(screen.Toast) != nil || e.Owner == nil && !e.Repeated && (small || floats)
		known := slices.ContainsFunc(m.shown, func(other *screen.Element) bool { return other.Label() == e.Label() })
		if isMessage && e.Visible() && !known && !e.IsLoadingSign() && e.Label() != "" {
			m.shown = append(m.shown, e)
		}
	}
}

func (m *messages) addGone(text string) {
	// "Saving…" is a loading sign by its form.
	unfinished := strings.HasSuffix(words.Fold(text), "...")
	if !unfinished && !slices.Contains(m.gone, text) {
		m.gone = append(m.gone, text)
	}
}

// unchecked gives the passing messages that no check has seen.
func (m *messages) unchecked() []string {
	return slices.DeleteFunc(slices.Clone(m.gone), func(text string) bool {
		return slices.ContainsFunc(m.checked, func(seen string) bool { return words.Within(text, seen) || words.Within(seen, text) })
	})
}
