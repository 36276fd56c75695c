// Package importer turns the cases that a team already has into flows. A reader for each
// format gives the same Case, and one function makes a flow of it. It uses no model.
package importer

import (
	"slices"
	"strings"
)

// Case is one test case in its author's words.
type Case struct {
	Place         string // where in its file it starts
	ID, Title     string
	Section       string
	Priority      string
	Tags          []string
	Preconditions string
	Data          string // for the whole case
	Notes         []Note
	Steps         []Step
	// Doubts are what the reader had to decide, and a person should look at.
	Doubts []string
}

// Note is a field that has no part in running the case.
type Note struct{ Label, Text string }

// Step is one thing to do, with what must hold after it. Either may be missing.
type Step struct {
	Do      string
	Expect  []string
	Data    string
	Caption string

	number string // as its list had it
}

// set keeps a field other than the steps and their results.
func (c *Case) set(as role, label, text string) {
	switch {
	case slices.Contains(c.Notes, Note{oneLine(label), text}):
	case isNothing(text) || as == roleRecord || as == roleNumber:
	case as == roleID && c.ID == "":
		c.ID = oneLine(text)
	case as == roleTitle && c.Title == "":
		c.Title = oneLine(text)
	case as == roleSection && c.Section == "":
		c.Section = oneLine(text)
	case as == rolePriority && c.Priority == "":
		c.Priority = oneLine(text)
	case as == roleTags:
		c.Tags = append(c.Tags, strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;，；、\n", r) })...)
	case as == rolePreconditions:
		c.Preconditions = addLine(c.Preconditions, text)
	case as == roleData:
		c.Data = addLine(c.Data, text)
	default:
		c.Notes = append(c.Notes, Note{oneLine(label), text})
	}
}

// isNothing reports whether a cell is empty, or holds what people write for empty.
func isNothing(text string) bool {
	switch strings.ToLower(strings.Trim(text, " \t\n\u00a0\u3000-–—/")) {
	case "", `""`, "n/a", "na", "无", "無":
		return true
	}
	return false
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func addLine(text, line string) string {
	if text == "" {
		return line
	}
	return text + "\n" + line
}
