package locate

import (
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// inState reports whether every state that the target asks about holds on the match.
func (q query) inState(m Match) bool {
	if !q.HasStates() {
		return true
	}
	e := m.Element
	holds := func(wanted *bool, state screen.Traits) bool {
		return wanted == nil || *wanted == (e.Shows(state) || m.Aim.Traits.Has(state))
	}
	// Only something that can be on is ever off; a caption is neither.
	checkable := e.Control().Role.IsToggle() || e.Shows(screen.Checkable|screen.Checked)
	return (q.Checked == nil || checkable) && holds(q.Checked, screen.Checked) &&
		holds(q.Selected, screen.Selected) &&
		holds(q.Focused, screen.Focused) &&
		(q.Enabled == nil || *q.Enabled == e.Enabled()) &&
		(q.Value == nil || words.Tidy(*q.Value) == words.Tidy(e.Content()))
}
