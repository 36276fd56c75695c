package engine

import (
	"slices"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// committing words do not say what is done, only that it is now done for good.
var committing = []string{"submit", "confirm", "提交", "确认"}

// mayHarm reports whether working an element may pay, delete or send, and so must not be
// done again when the case has lost its device. What does not say what it does may.
func mayHarm(e *screen.Element) bool {
	if e == nil || e.Inside(screen.Dialog) != nil {
		return true
	}
	control := e.Control()
	says := func(word string) bool { return words.Within(control.Label(), word) }
	return control.Label() == "" || words.Harm(control.Label()+" , "+control.ID) != words.None || slices.ContainsFunc(committing, says)
}
