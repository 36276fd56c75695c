package engine

import (
	"fmt"

	"github.com/artemis/artemis/internal/trace"
)

// failure is a judgement that a step did not succeed. Any other error means that the
// engine could not judge.
type failure struct {
	verdict trace.Verdict
	message string
	details []string
	fatal   bool        // no retry can make it good
	binding bool        // not even an optional step gets past it
	blame   trace.Blame // "" when the step alone cannot tell
	kind    trace.FaultKind
}

func (f *failure) Error() string { return f.message }

func failed(format string, args ...any) *failure {
	return &failure{verdict: trace.Failed, message: fmt.Sprintf(format, args...)}
}

func unjudged(format string, args ...any) *failure {
	return &failure{verdict: trace.Error, message: fmt.Sprintf(format, args...)}
}

// unreachable is an error of the device or the way to it.
func unreachable(format string, args ...any) *failure {
	return &failure{verdict: trace.Error, message: fmt.Sprintf(format, args...), fatal: true, blame: trace.Environment}
}

// appFault is a failure that no mistake in a test could cause.
func appFault(format string, args ...any) *failure {
	return &failure{verdict: trace.Failed, message: fmt.Sprintf(format, args...), blame: trace.App}
}

// as names the implicit check that the failure comes from.
func (f *failure) as(kind trace.FaultKind) *failure {
	f.kind = kind
	return f
}

func (f *failure) with(details ...string) *failure {
	f.details = append(f.details, details...)
	return f
}

// notYet asks for another look. It becomes a failure when the deadline has passed.
type notYet struct {
	waitingFor string
	explain    func() *failure
	atOnce     bool // the engine has just changed the screen, so there is nothing to wait for
	onApp      bool // only a change that the app makes can end the wait
}

func (n *notYet) Error() string { return "waiting for " + n.waitingFor }

func waiting(what string, explain func() *failure) *notYet {
	return &notYet{waitingFor: what, explain: explain}
}

// forApp marks a wait that only a change made by the app can end.
func (n *notYet) forApp() *notYet {
	n.onApp = true
	return n
}

func waitingf(what, format string, args ...any) *notYet {
	return waiting(what, func() *failure { return failed(format, args...) })
}

// callLog is what a step did and waited for, with repeats folded.
type callLog struct {
	entries []logEntry
}

type logEntry struct {
	text  string
	times int
}

const longestLog = 40

func (l *callLog) add(text string) {
	n := len(l.entries)
	for i := max(0, n-2); i < n; i++ {
		if l.entries[i].text == text {
			l.entries[i].times++
			return
		}
	}
	if n == longestLog {
		l.entries = append(l.entries[:longestLog/2], l.entries[longestLog/2+1:]...)
	}
	l.entries = append(l.entries, logEntry{text, 1})
}

func (l *callLog) lines() []string {
	var lines []string
	for _, entry := range l.entries {
		if entry.times > 1 {
			entry.text += fmt.Sprintf(" (×%d)", entry.times)
		}
		lines = append(lines, entry.text)
	}
	return lines
}
