package importer

import (
	"slices"
	"strings"
)

// form gathers a case that is laid out as labels with their values beside them.
type form struct {
	Case
	rows []int
}

type field struct {
	role         role
	label, value string
}

// fieldsOf reads the pairs of a row, each in two cells or as "Label: value" in one.
func fieldsOf(row []cell) []field {
	cells := slices.DeleteFunc(slices.Clone(row), func(c cell) bool { return c.text == "" || c.merged })
	var fields []field
	for i := 0; i < len(cells); i++ {
		if m, known := meaningOf(cells[i].text); known && i+1 < len(cells) {
			fields = append(fields, field{m.role, cells[i].text, cells[i+1].text})
			i++
		} else if f, labelled := labelledField(cells[i].text); labelled && f.value != "" {
			fields = append(fields, f)
		} else if i+1 < len(cells) {
			fields = append(fields, field{"", cells[i].text, cells[i+1].text})
			i++
		}
	}
	return fields
}

// labelledField reads "Label: value", where the label is one of a case's fields.
func labelledField(text string) (field, bool) {
	at := strings.IndexAny(text, ":：")
	if at < 0 {
		return field{}, false
	}
	m, known := meaningOf(strings.TrimSpace(text[:at]))
	value := strings.TrimPrefix(strings.TrimPrefix(text[at:], ":"), "：")
	return field{m.role, text[:at], strings.TrimSpace(value)}, known
}

// isFormRow tells "Steps | 1. Tap… | Expected | …" from a header.
func isFormRow(row []cell) bool {
	return slices.ContainsFunc(row, func(c cell) bool { return startsList(c.text) && len(c.text) > longestName/4 })
}

// readForm takes a row that is under no header.
func (t *table) readForm(number int, row []cell) {
	t.ledger.mark(noTable, number)
	fields := fieldsOf(row)
	if len(fields) == 0 {
		return
	}
	if first := fields[0].role; first == roleID && t.heading.ID != "" || first == roleTitle && t.heading.Title != "" {
		t.closeForm()
	}
	h := &t.heading
	if h.rows = append(h.rows, number); h.Place == "" {
		h.Place = t.place(number)
	}
	for _, f := range fields {
		switch f.role {
		case roleSteps:
			h.addSteps(stepsOf(f.value), nil)
		case roleExpected:
			h.expect(0, f.value)
		default:
			h.set(f.role, f.label, f.value)
		}
	}
}

// closeForm keeps a form that has both a name and steps of its own.
func (t *table) closeForm() {
	h := t.heading
	t.heading = form{}
	if h.ID+h.Title != "" && slices.ContainsFunc(h.Steps, func(s Step) bool { return s.Do != "" }) {
		t.cases = append(t.cases, h.Case)
		t.ledger.mark(imported, h.rows...)
	}
}
