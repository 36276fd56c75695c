package importer

import (
	"errors"
	"fmt"
	"slices"
)

// cell is one cell of any table.
type cell struct {
	text   string
	merged bool // it shows the text of the cell above
	bold   bool
}

func at(row []cell, column int) cell {
	if column < 0 || column >= len(row) {
		return cell{}
	}
	return row[column]
}

// own is the text that was written in this very cell.
func (c cell) own() string {
	if c.merged || isNothing(c.text) {
		return ""
	}
	return c.text
}

// grid is a sheet, a CSV file or a table of Markdown.
type grid struct {
	rows  [][]cell
	first int // the number of rows[0]
	place func(row int) string
	// delimited rows lose their columns when a separator strays into a cell.
	delimited bool
}

// table reads the cases of a grid, row by row.
type table struct {
	grid
	chosen Columns
	ledger ledger

	layout  layout
	layouts []string
	width   int // of the header
	section Case
	// heading holds what stood above a table that lists the steps of one case.
	heading form

	open     *Case
	openRows []int
	firstRow []cell
	cases    []Case
}

// read gives an error that starts with the place of the fault.
func (t *table) read() error {
	for i, row := range t.rows {
		number := t.first + i
		if !slices.ContainsFunc(row, func(c cell) bool { return c.text != "" && !c.merged }) {
			continue
		}
		var err error
		switch next := t.headerAt(i); {
		case next != nil:
			err = t.startTable(number, next, len(row))
		case t.layout == nil || !t.namesCases() && t.leavesTable(row):
			t.close()
			t.layout = nil
			t.readForm(number, row)
		default:
			err = t.readRow(number, row)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t.place(number), err)
		}
	}
	t.close()
	t.closeForm()
	return nil
}

// headerAt gives the layout that a row names, or nil if it is no header.
func (t *table) headerAt(i int) layout {
	row, share := t.rows[i], 2
	if t.layout == nil {
		share = 6 // a first header may have many columns of the team's own
	}
	if !namesRoles(row, share) && !t.isChosenHeader(i) {
		return nil
	}
	var above []cell
	if i > 0 {
		above = t.rows[i-1]
	}
	if l := newLayout(above, row, t.rows[i+1:], t.chosen); l.holdsCases() && !isFormRow(row) {
		return l
	}
	return nil
}

// isChosenHeader takes the first row that has the user's columns, unless a plainer header follows.
func (t *table) isChosenHeader(i int) bool {
	const reach = 30
	following := t.rows[i+1 : min(len(t.rows), i+reach)]
	return t.layout == nil && t.chosen.fit(t.rows[i]) &&
		!slices.ContainsFunc(following, func(row []cell) bool { return namesRoles(row, 2) && t.chosen.fit(row) })
}

func (t *table) startTable(number int, l layout, width int) error {
	if doubt := l.ambiguity(); doubt != "" {
		return errors.New(doubt)
	}
	t.close()
	t.layout, t.width = l, width
	t.layouts = append(t.layouts, l.String())
	t.ledger.mark(header, number)
	if t.namesCases() {
		t.closeForm()
	}
	return nil
}

// namesCases reports whether the table lists cases, and not the steps of one.
func (t *table) namesCases() bool { return t.layout.has(roleID) || t.layout.has(roleTitle) }

// leavesTable reports whether a row beneath the steps of one case starts the next.
func (t *table) leavesTable(row []cell) bool {
	fields := fieldsOf(row)
	return len(fields) > 0 && (fields[0].role == roleID || fields[0].role == roleTitle)
}
