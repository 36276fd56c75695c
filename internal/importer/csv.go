package importer

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

// readCSV takes the separator that gives the file its best header, since a title may stand above that.
func (s *Source) readCSV(text string, o Options) error {
	separator, best := ',', 0
	for _, candidate := range ",;\t|，；" {
		const sample = 64 << 10
		rows, _ := csvRows(text[:min(len(text), sample)], candidate) // the rows before any fault will do
		if score := headerScore(rows, o.Columns); score > best {
			separator, best = candidate, score
		}
	}
	rows, err := csvRows(text, separator)
	if err != nil {
		return err
	}
	return s.readGrid("", grid{rows: rows, first: 1, delimited: true, place: func(row int) string { return fmt.Sprint("row ", row) }}, o)
}

func headerScore(rows [][]cell, chosen Columns) (best int) {
	for _, row := range rows[:min(len(rows), 100)] {
		score := 0
		for _, c := range row {
			if _, known := meaningOf(c.text); known {
				score++
			}
		}
		if chosen.fit(row) {
			score += len(chosen)
		}
		if len(row) > 1 {
			best = max(best, score)
		}
	}
	return best
}

// quotedWell reports whether a cell that starts with a quote also ends with it. If not, it
// swallows the cells after it. Quotes within a cell, as people type them, are no fault.
func quotedWell(source, value string) bool {
	return !strings.HasPrefix(source, `"`) || strings.HasPrefix(source[1:], strings.ReplaceAll(value, `"`, `""`)+`"`)
}

// csvRows numbers the rows as a spreadsheet would, the empty ones too.
func csvRows(text string, separator rune) ([][]cell, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	starts := lineStarts(text)
	var rows [][]cell
	for nextLine := 1; ; {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		line, _ := reader.FieldPos(0)
		if len(rows)+line-nextLine >= maxRows {
			return rows, errTooManyRows
		}
		if len(record) > maxColumns {
			return rows, fmt.Errorf("line %d has more than %d cells", line, maxColumns)
		}
		for i, value := range record {
			if line, column := reader.FieldPos(i); !quotedWell(text[min(len(text), starts[line-1]+column-1):], value) {
				return rows, fmt.Errorf(`line %d: the quotes are wrong. Put a cell that starts with " in quotes, and write its own as ""`, line)
			}
		}
		rows = append(append(rows, make([][]cell, line-nextLine)...), cellsOf(record))
		last, _ := reader.FieldPos(len(record) - 1)
		nextLine = last + strings.Count(record[len(record)-1], "\n") + 1
	}
}
