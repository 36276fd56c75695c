package studio

import (
	"errors"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
)

var errNoPlace = errors.New(`the step cannot be added to this flow: it needs "steps:" on a line of its own, with a list under it and no faults`)

// appendStep adds a step at the end of a flow's steps. It only inserts lines, so comments and
// layout stay, and it refuses unless the flow then reads as before with that one step more.
func appendStep(text string, step flow.Step) (string, error) {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "steps:") })
	if start < 0 {
		lines, start = append(lines, "steps:"), len(lines)
	}
	end, indent := endOfList(lines, start)
	alone := strings.Split(strings.TrimSpace(string((&flow.Flow{Steps: []flow.Step{step}}).Text())), "\n")[1:]
	for i, line := range alone {
		alone[i] = indent + strings.TrimPrefix(line, "  ")
	}
	edited := strings.Join(slices.Insert(lines, end, alone...), "\n") + "\n"

	wanted, _ := flow.Parse("", []byte(text)) // one with no steps has a fault
	wanted.Steps = append(wanted.Steps, step)
	got, faults := flow.Parse("", []byte(edited))
	if len(faults) > 0 || string(got.Text()) != string(wanted.Text()) {
		return "", errNoPlace
	}
	return edited, nil
}

// endOfList gives the index of the line after the list under the key at start, and the list's
// indentation. A comment at the margin that follows the list belongs to what comes next.
func endOfList(lines []string, start int) (end int, indent string) {
	end, indent = start+1, "  "
	found := false
	for i := start + 1; i < len(lines); i++ {
		content := strings.TrimLeft(lines[i], " ")
		margin, isItem := lines[i][:len(lines[i])-len(content)], content == "-" || strings.HasPrefix(content, "- ")
		switch {
		case strings.TrimSpace(content) == "", margin == "" && strings.HasPrefix(content, "#"):
			continue
		case margin == "" && !isItem:
			return end, indent
		case isItem && !found:
			indent, found = margin, true
		}
		end = i + 1
	}
	return end, indent
}
