package align

import (
	"slices"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Opens reports whether a control only led somewhere: it went, and a screen came that it is
// the name of, as "Reviews" is of "Customer reviews". A dialog is no place, since it may be
// asking about a deed.
func Opens(label string, after *screen.Snapshot, change screen.Change) bool {
	name := parse(label)
	went := slices.ContainsFunc(change.Went, func(e *screen.Element) bool { return e.IsControl() && words.Within(e.Label(), label) })
	if !went || !name.isName() || after.Dialog != nil {
		return false
	}
	return slices.ContainsFunc(change.Came, func(e *screen.Element) bool {
		if e.Role != screen.Heading && (e.IsControl() || e.Inside(screen.Bar) == nil) {
			return false
		}
		// In English and in Chinese, a name ends with the thing that it names.
		title := parse(e.Label())
		extra := len(title.terms) - len(name.terms)
		return title.isName() && extra >= 0 && slices.Equal(title.terms[extra:], name.terms)
	})
}

// isName reports whether a phrase says something, and has no word that is known to be a verb.
func (p phrase) isName() bool {
	return len(p.terms) > 0 && !having(p.terms, action, forward, backward, negation)
}

// differByAll reports whether one name is the other with "all" in front. Of a place that says
// nothing new; of a deed it says that more is done.
func differByAll(a, b phrase) bool {
	if len(a.terms) > len(b.terms) {
		a, b = b, a
	}
	return a.isName() && a.numbers == b.numbers && slices.Equal(slices.Insert(slices.Clone(a.terms), 0, vocabulary().term("all")), b.terms)
}
