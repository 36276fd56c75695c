package project

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

const (
	maxDataRows    = 10_000
	maxDataColumns = 1000
	separators     = ",;\t|，"
)

// loadData fills f.Data from the CSV file that the flow names.
func loadData(f *flow.Flow) flow.Faults {
	path := beside(f.File, f.DataFile)
	if fault := checkNamed(f.File, f.DataLine, path); fault != nil {
		return flow.Faults{*fault}
	}
	text, err := ReadText(path)
	if err != nil {
		return flow.Faults{faultOf(path, err)}
	}
	table := &dataTable{Reader: flow.Reader{File: path}}
	f.Data = table.rows(string(text), f.DataLine)
	return table.Faults
}

// dataTable reads a CSV file whose first row names the variables.
type dataTable struct {
	flow.Reader
	names []string // "" for a column with no heading
}

// rows gives the variables of each row. They carry the flow's line, since that is the file that messages name.
func (t *dataTable) rows(text string, flowLine int) [][]flow.Variable {
	reader := newCSVReader(text)
	var rows [][]flow.Variable
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			t.Faultf(broken.StartLine, `The quotes are wrong. Put a value that holds " in quotes, and write its own as "".`)
			return nil
		}
		line, _ := reader.FieldPos(0)
		switch {
		case !slices.ContainsFunc(cells, isFilled):
		case t.names == nil:
			if t.readHeadings(line, cells); len(t.Faults) > 0 {
				return nil
			}
		case len(rows) == maxDataRows:
			t.Faultf(line, "There are more than %d rows. Split the file.", maxDataRows)
			return nil
		default:
			rows = append(rows, t.row(line, cells, flowLine))
		}
	}
	if len(rows) == 0 {
		t.Faultf(0, "There are no data rows, so the flow would never run. The first row names the variables.")
	}
	return rows
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

// newCSVReader takes the separator from the headings, which cannot hold one, or from
// the "sep=" line of a spreadsheet.
func newCSVReader(text string) *csv.Reader {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	first, _, _ := strings.Cut(strings.TrimLeft(text, " \r\n"), "\n")
	if strings.HasPrefix(first, "sep=") {
		text = strings.Replace(text, first, "", 1)
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = -1
	if at := strings.IndexAny(first, separators); at >= 0 {
		reader.Comma = []rune(first[at:])[0]
		reader.TrimLeadingSpace = reader.Comma != '\t' && strings.Contains(first, string(reader.Comma)+" ")
	}
	return reader
}

func (t *dataTable) readHeadings(line int, cells []string) {
	if len(cells) > maxDataColumns && slices.ContainsFunc(cells[maxDataColumns:], isFilled) {
		t.Faultf(line, "There are more than %d columns. Remove those that the flow does not use.", maxDataColumns)
		return
	}
	for column, cell := range cells {
		name := words.Tidy(cell)
		switch {
		case name == "":
		case !flow.IsName(name):
			// The cell is not shown: with no headings it is data, which may be secret.
			t.Faultf(line, "Column %d is not headed by a variable's name. The first row holds names of letters, digits and _, such as ORDER_ID.", column+1)
		case slices.Contains(t.names, name):
			t.Faultf(line, "Two columns are named %s.", name)
		}
		t.names = append(t.names, name)
	}
}

func (t *dataTable) row(line int, cells []string, flowLine int) []flow.Variable {
	var row []flow.Variable
	for column := range max(len(cells), len(t.names)) {
		named := column < len(t.names) && t.names[column] != ""
		switch {
		case named && column >= len(cells):
			t.Faultf(line, "The row ends before the column %s. Add a separator for each empty value.", t.names[column])
			return nil
		case named:
			// A cell is plain text, so what looks like a variable in it is escaped.
			row = append(row, flow.Variable{Name: t.names[column], Value: flow.Literal(cells[column]), Line: flowLine})
		case column < len(cells) && isFilled(cells[column]):
			t.Faultf(line, "Column %d has a value but no name. The first row names every column, and a value that holds the separator needs quotes.", column+1)
			return nil
		}
	}
	if !slices.ContainsFunc(row, func(v flow.Variable) bool { return v.Name != strings.TrimSpace(v.Value) }) {
		t.Faultf(line, "The row repeats the headings. Remove it.")
	}
	return row
}
