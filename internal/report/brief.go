package report

import (
	"strings"

	"github.com/artemis/artemis/internal/trace"
)

// Brief gives a step as a terminal shows it, less colours and padding, for a program's
// error or an agent's prompt.
func Brief(step *trace.Step) string {
	heading := oneLine(step.Text)
	if step.File != "" {
		heading = joinFacts(step.Place(), heading)
	}
	lines := []string{mark(shownAs(step)) + " " + heading}
	for _, texts := range [][]string{{step.Message}, step.Details, step.Notes} {
		for _, text := range texts {
			if text != "" {
				lines = append(lines, "  "+plain(text))
			}
		}
	}
	return strings.Join(lines, "\n")
}
