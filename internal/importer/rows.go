package importer

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

func (t *table) cell(row []cell, r role) cell { return at(row, t.layout.best(r)) }

func (t *table) readRow(number int, row []cell) error {
	if t.delimited && len(row) > t.width && slices.ContainsFunc(row[t.width:], func(c cell) bool { return c.text != "" }) {
		return errors.New("the row has more cells than the header, so its columns are out of place. Put quotes around a cell that holds the separator")
	}
	if title := t.cell(row, roleTitle); title.bold && t.cell(row, roleExpected).text == "" && !startsList(t.cell(row, roleSteps).text) {
		t.close()
		t.section = Case{Section: oneLine(title.text), Preconditions: t.cell(row, roleSteps).text}
		t.ledger.mark(header, number)
		return nil
	}
	starts := t.open == nil || t.startsCase(row)
	if starts {
		t.close()
		t.start(number, row)
	}
	t.openRows = append(t.openRows, number)
	t.addRow(row, starts)
	return nil
}

func (t *table) startsCase(row []cell) bool {
	differs := func(r role, known string) bool {
		text := t.cell(row, r).own()
		return text != "" && oneLine(text) != known
	}
	number, steps := numberIn(t.cell(row, roleNumber).own()), t.cell(row, roleSteps).own()
	switch {
	case differs(roleTitle, t.open.Title):
		return true
	case number != "" && number != "1":
		return false
	case differs(roleID, t.open.ID):
		return true
	case len(t.open.Steps) == 0:
		return false
	case steps == "" && t.cell(row, roleExpected).own() == "":
		return t.cell(row, roleSection).own() != "" || t.cell(row, roleSerial).own() != "" // a banner
	}
	// The same name again: numbering that starts afresh tells a second case from a further step.
	return number == "1" || startsList(steps) || t.cell(row, roleDescription).own() != "" && t.cell(row, roleTitle).merged ||
		t.cell(row, roleTitle).own() != "" && !t.layout.has(roleID) && differs(roleSerial, t.open.ID)
}

func (t *table) start(number int, row []cell) {
	t.open, t.firstRow = &Case{Place: t.place(number)}, row
	if !t.namesCases() {
		*t.open, t.openRows = t.heading.Case, t.heading.rows
		t.open.Place = cmp.Or(t.open.Place, t.place(number))
		t.heading = form{}
	}
	if !t.layout.has(roleID) {
		t.open.set(roleID, "", t.cell(row, roleSerial).text)
	}
	if !t.layout.has(roleExpected) {
		t.open.Doubts = append(t.open.Doubts, "No column was taken for expected results. If there is one, name it with --columns expected=NAME.")
	}
}

// addRow takes every cell of a row. A case's first row also takes the cells merged from above.
func (t *table) addRow(row []cell, first bool) {
	text := func(column int) string {
		if c := at(row, column); first && !isNothing(c.text) {
			return c.text
		}
		return at(row, column).own()
	}
	filled := func(r role) []int {
		return slices.DeleteFunc(t.layout.all(r), func(column int) bool { return text(column) == "" })
	}
	var do string
	taken := map[int]bool{}
	if columns := filled(roleSteps); len(columns) > 0 {
		do, taken[columns[0]] = t.layout[columns[0]].plain(text(columns[0])), true
	}
	var expected []string
	for _, column := range filled(roleExpected) {
		expected, taken[column] = append(expected, t.layout[column].plain(text(column))), true
	}
	steps := stepsOf(do)
	if column := t.layout.best(roleData); len(steps) == 1 {
		steps[0].Data, taken[column] = text(column), true
	}
	t.open.addSteps(steps, expected)
	for column := range row {
		if value := text(column); value != "" && !taken[column] && (first || !t.repeats(row, column)) {
			t.keep(column, value)
		}
	}
}

// repeats reports whether a further row of a case only says again what its first did.
func (t *table) repeats(row []cell, column int) bool {
	return at(t.firstRow, column).text == row[column].text
}

func (t *table) keep(column int, value string) {
	if column >= len(t.layout) || t.layout[column].name == "" {
		t.open.set("", "Column "+letter(column), value)
		return
	}
	switch c := t.layout[column]; {
	case c.role == roleSerial:
	case column == t.layout.best(c.role) || c.role == roleRecord || c.role == rolePreconditions || c.role == roleTags:
		t.open.set(c.role, c.name, value)
	default:
		t.open.set("", c.name, value)
	}
}

func (t *table) close() {
	c, rows := t.open, t.openRows
	t.open, t.openRows = nil, nil
	switch {
	case c == nil:
	case len(c.Steps) > 0:
		c.Section = cmp.Or(c.Section, t.section.Section)
		c.Preconditions = strings.TrimSpace(t.section.Preconditions + "\n" + c.Preconditions)
		t.cases = append(t.cases, *c)
		t.ledger.mark(imported, rows...)
	case t.isBanner(rows):
		t.section = Case{Section: c.ID + c.Title + c.Section}
		t.ledger.mark(isSection, rows...)
	default:
		t.ledger.mark(noSteps, rows...)
	}
}

func (t *table) isBanner(rows []int) bool {
	if len(rows) != 1 {
		return false
	}
	filled := slices.DeleteFunc(slices.Clone(t.firstRow), func(c cell) bool { return c.own() == "" })
	return len(filled) == 1 && strings.Count(filled[0].text, " ") < 6
}
