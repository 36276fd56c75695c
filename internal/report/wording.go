// Package report shows a trace: on the terminal, as JSON, as JUnit XML and as a web page.
// It takes every verdict from package trace and makes none of its own.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// mark is the sign of a verdict, so that colour is never the only one.
func mark(v trace.Verdict) string {
	switch v {
	case trace.Passed:
		return "✓"
	case trace.Healed:
		return "~"
	case trace.Flaky:
		return "↻"
	case trace.Skipped:
		return "-"
	case trace.Review:
		return "?"
	case trace.Failed:
		return "✗"
	}
	return "!"
}

// shownAs is the verdict whose sign and colour a step takes.
func shownAs(step *trace.Step) trace.Verdict {
	if step.Retried && step.Red() {
		return trace.Flaky
	}
	return step.Verdict
}

func duration(ms int64) string {
	switch {
	case ms < 1000:
		return fmt.Sprintf("%dms", ms)
	case ms < 59950:
		return fmt.Sprintf("%.1fs", float64(ms)/1000)
	}
	return (time.Duration(ms) * time.Millisecond).Round(time.Second).String()
}

func count(n int, noun string) string {
	if n == 0 {
		return "no " + noun + "s"
	}
	return words.Count(n, noun)
}

// A share is how many cases had one verdict.
type share struct {
	Verdict trace.Verdict
	Text    string
}

// tally counts the cases by verdict, the most severe first.
func tally(run *trace.Run) []share {
	var shares []share
	cases := slices.DeleteFunc(worstFirst(run), func(c *trace.Case) bool { return c.Quarantined })
	for from, to := 0, 0; from < len(cases); from = to {
		verdict := cases[from].Verdict()
		for to < len(cases) && cases[to].Verdict() == verdict {
			to++
		}
		text := fmt.Sprintf("%d %s", to-from, verdict)
		switch verdict {
		case trace.Error:
			text = count(to-from, "error")
		case trace.Review:
			text = fmt.Sprintf("%d to review", to-from)
		}
		shares = append(shares, share{verdict, text})
	}
	if n := len(run.Quarantined()); n > 0 {
		shares = append(shares, share{trace.Skipped, fmt.Sprintf("%d quarantined", n)})
	}
	if run.Missing() > 0 {
		shares = append(shares, share{trace.Error, fmt.Sprintf("%d not started", run.Missing())})
	}
	if run.LeftOut > 0 {
		shares = append(shares, share{trace.Skipped, fmt.Sprintf("%d left out", run.LeftOut)})
	}
	return shares
}

func worstFirst(run *trace.Run) []*trace.Case {
	return slices.SortedStableFunc(slices.Values(run.Cases), func(a, b *trace.Case) int {
		switch first, second := a.Verdict(), b.Verdict(); {
		case first.Worse(second):
			return -1
		case second.Worse(first):
			return 1
		}
		return 0
	})
}

func anchor(step *trace.Step) string { return "step-" + strconv.Itoa(step.Number) }

// about says where a case comes from and where it ran.
func about(c *trace.Case) string { return joinFacts(c.File, c.Platform, c.Device) }

func joinFacts(facts ...string) string {
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}

func describeCall(call trace.ModelCall) string {
	tokens := fmt.Sprintf("%d tokens in, %d out", call.InputTokens, call.OutputTokens)
	return joinFacts(call.Role, call.Model, tokens, duration(call.MS), call.Error)
}

// plain spells out the characters that would steer a terminal or reorder the text around them.
// Line breaks stay.
func plain(text string) string {
	var safe strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case r == '\t':
			safe.WriteString("    ")
		case r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func oneLine(text string) string { return strings.ReplaceAll(plain(text), "\n", `\n`) }
