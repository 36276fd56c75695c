package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/trace"
)

// Of the cases that share a cause, the terminal names this many.
const mostNamed = 5

func (t *Terminal) listCauses(run *trace.Run) {
	for _, cause := range run.Causes() {
		first := cause.Cases[0]
		verdict, place := first.Verdict(), first.File
		line := row{sign: mark(verdict), signStyle: styleOf(verdict), text: causeTitle(cause), textStyle: bold}
		if failure := first.Failure(); failure != nil {
			place = cmp.Or(failure.Place(), place)
		}
		line.place = place
		t.line(t.layout(line))
		t.block(2, normal, first.Message())
		if len(cause.Cases) > 1 {
			t.block(2, faint, nameSome(cause.Cases))
		}
		t.line("")
	}
}

func causeTitle(cause trace.Cause) string {
	if len(cause.Cases) == 1 {
		return cause.Cases[0].Name
	}
	if text := sharedStep(cause); text != "" {
		return fmt.Sprintf("%d cases stop at %s", len(cause.Cases), text)
	}
	return fmt.Sprintf("%d cases stop in the same way", len(cause.Cases))
}

// sharedStep gives the step at which all the cases stop, or "" when they do not stop at one.
func sharedStep(cause trace.Cause) string {
	failure := cause.Cases[0].Failure()
	if failure == nil || slices.ContainsFunc(cause.Cases, func(c *trace.Case) bool { return c.Failure() == nil || c.Failure().Text != failure.Text }) {
		return ""
	}
	return failure.Text
}

func nameSome(cases []*trace.Case) string {
	var names []string
	for _, c := range cases[:min(len(cases), mostNamed)] {
		names = append(names, oneLine(c.Name))
	}
	if more := len(cases) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, "; ")
}

func (t *Terminal) listQuarantined(run *trace.Run) {
	quarantined := run.Quarantined()
	for _, c := range quarantined {
		t.line(t.layout(row{sign: mark(trace.Skipped), signStyle: faint, place: c.File, text: c.Name, end: "quarantined, " + string(c.Verdict())}))
	}
	if len(quarantined) > 0 {
		t.line("")
	}
}

// showMatrix has a row for each case that ran on several devices and did not pass on all.
func (t *Terminal) showMatrix(run *trace.Run) {
	m := matrixOf(run)
	if len(m.Rows) == 0 {
		return
	}
	for i, device := range m.Devices {
		t.line(t.paint(faint, strings.Repeat("│ ", i)+oneLine(device)))
	}
	passed := 0
	for _, cases := range m.Rows {
		if cases.passedEverywhere() {
			passed++
			continue
		}
		cells := slices.Repeat([]string{" "}, len(cases))
		for i, c := range cases {
			if c != nil {
				cells[i] = t.paint(styleOf(c.Verdict()), mark(c.Verdict()))
			}
		}
		t.line(strings.Join(cells, " ") + "  " + oneLine(cases.first().Name))
	}
	if passed > 0 {
		t.line(strings.Repeat(t.paint(styleOf(trace.Passed), mark(trace.Passed))+" ", len(m.Devices)) + " " + count(passed, "case") + " passed on every device")
	}
	t.line("")
}
