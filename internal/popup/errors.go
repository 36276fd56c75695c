package popup

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// longestReport is the number of sentences within which an error dialog says what is wrong.
const longestReport = 4

// ErrorDialog gives the dialog in front when it surely reports an error, a crash or a hang.
func ErrorDialog(s *screen.Snapshot) (*screen.Element, bool) {
	if s.Dialog == nil {
		return nil, false
	}
	l := readLayer(s.Dialog)
	if l.isForm() || len(l.fields) > 1 || len(l.choices) > 5 || l.isDrawer(s.Size) {
		return nil, false
	}
	sentences := l.sentences()
	if len(l.choices) == 0 && len(l.prose) > longestReport || len(sentences) > 3*longestReport {
		sentences = sentences[:min(1, len(sentences))] // a list or an article: only its title counts
	}
	if slices.ContainsFunc(sentences[:min(longestReport, len(sentences))], reportsError) {
		return s.Dialog, true
	}
	return nil, false
}

// reportsError reports whether a sentence states that something has gone wrong.
func reportsError(sentence string) bool {
	x := expressions()
	if x.supposition.MatchString(sentence) || x.releaseNote.MatchString(sentence) {
		return false
	}
	clauses := x.clauseEnd.Split(x.aboutErrors.ReplaceAllString(sentence, "_"), -1)
	if x.question.MatchString(sentence) {
		clauses = clauses[:len(clauses)-1] // "Upload failed, try again?" still states its first part
	}
	return slices.ContainsFunc(clauses, func(clause string) bool {
		return x.failure.MatchString(strings.Trim(clause, " .!。…⚠❌❗"))
	})
}

// mentionsTrouble errs the other way from ErrorDialog: what may be an error is not closed.
func (l *layer) mentionsTrouble() bool {
	x := expressions()
	return slices.ContainsFunc(l.sentences(), func(sentence string) bool {
		return reportsError(sentence) ||
			!x.releaseNote.MatchString(sentence) && x.trouble.MatchString(x.aboutErrors.ReplaceAllString(sentence, "_"))
	}) || slices.ContainsFunc(l.choices, func(e *screen.Element) bool { return x.retry.MatchString(buttonKey(e.Label())) })
}
