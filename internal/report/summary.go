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
	failure := cause.Cases[0].Failure()
	sameStep := failure != nil && !slices.ContainsFunc(cause.Cases, func(c *trace.Case) bool { return c.Failure() == nil || c.Failure().Text != failure.Text })
	if sameStep {
		return fmt.Sprintf("%d cases stop at %s", len(cause.Cases), failure.Text)
	}
	return fmt.Sprintf("%d cases stop in the same way", len(cause.Cases))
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
	var devices, keys []string
	rows := map[string][]*trace.Case{}
	for _, c := range run.Cases {
		if rows[c.Key] = append(rows[c.Key], c); len(rows[c.Key]) == 2 && c.Key != "" {
			keys = append(keys, c.Key)
		}
		if !slices.Contains(devices, c.Device) {
			devices = append(devices, c.Device)
		}
	}
	if len(keys) == 0 || len(devices) < 2 {
		return
	}
	slices.Sort(devices)
	slices.Sort(keys)
	for i, device := range devices {
		t.line(t.paint(faint, strings.Repeat("│ ", i)+oneLine(device)))
	}
	passed := 0
	for _, key := range keys {
		if !slices.ContainsFunc(rows[key], func(c *trace.Case) bool { return c.Verdict() != trace.Passed }) {
			passed++
			continue
		}
		cells := slices.Repeat([]string{" "}, len(devices))
		for _, c := range rows[key] {
			cells[slices.Index(devices, c.Device)] = t.paint(styleOf(c.Verdict()), mark(c.Verdict()))
		}
		t.line(strings.Join(cells, " ") + "  " + oneLine(rows[key][0].Name))
	}
	if passed > 0 {
		t.line(strings.Repeat(t.paint(styleOf(trace.Passed), mark(trace.Passed))+" ", len(devices)) + " " + count(passed, "case") + " passed on every device")
	}
	t.line("")
}
